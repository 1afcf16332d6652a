//! Finds the module that a game was played with.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use liege_referee::{GameFile, LoadedModule, module_id_of};
use liege_rules::{ModuleId, Text, say};
use liege_vassal::Metadata;
use liege_vassal::module::Module;

use crate::module_files::{extensions_folder, files_in, files_with_suffix};
use crate::{disk, project};

/// The folder where `build` puts modules by default.
const DIST_FOLDER: &str = "dist";
const MAX_METADATA_BYTES: u64 = 1 << 20;

/// Finds the module for each game: the one that the user named, or one nearby.
pub struct ModuleFinder {
    /// The path given with `--module`.
    named: Option<PathBuf>,
    /// The module at that path, cached because it may have had to be built.
    opened: Option<Module>,
    /// The last module found, cached because the games of one command nearly always share it.
    last: Option<(ModuleKey, Arc<LoadedModule>)>,
}

/// The module that a game asks for, and the names of its extensions.
type ModuleKey = (Option<ModuleId>, BTreeSet<String>);

/// Why a game has no module.
enum MissingModule {
    Unnamed(PathBuf),
    NotNearby {
        wanted: ModuleId,
        other_version: Option<(PathBuf, String)>,
    },
}

impl ModuleFinder {
    pub fn new(named: Option<PathBuf>) -> Self {
        Self {
            named,
            opened: None,
            last: None,
        }
    }

    /// The module of a game, with the extensions that the game was played with, or else the reason
    /// why none was found.
    pub fn module_for(&mut self, game: &GameFile) -> Result<Result<Arc<LoadedModule>, Text>> {
        let extensions = game
            .recording()
            .into_iter()
            .flat_map(|recording| recording.extensions());
        let wanted: ModuleKey = (
            game.module_id(),
            extensions.map(|(name, _)| name.to_owned()).collect(),
        );
        if let Some((_, loaded)) = self.last.as_ref().filter(|(last, _)| *last == wanted) {
            return Ok(Ok(Arc::clone(loaded)));
        }
        let (path, mut module) = match (&self.named, &wanted.0) {
            (Some(path), _) => {
                let module = self.opened.take().map_or_else(|| open_module(path), Ok)?;
                (path.clone(), self.opened.insert(module).clone())
            }
            (None, Some(id)) => match find_nearby(id, folder_of(&game.path))? {
                Ok(found) => found,
                Err(missing) => return Ok(Err(missing.explain())),
            },
            (None, None) => return Ok(Err(MissingModule::Unnamed(game.path.clone()).explain())),
        };
        if module.is_extension() {
            bail!(
                "`{}` is an extension of `{}`; give that module instead",
                path.display(),
                module.name()
            );
        }
        let mut missing = Vec::new();
        for name in &wanted.1 {
            match find_extension(name, &path, &game.path) {
                Some(file) => module = module.with_extension(&open_module(&file)?),
                None => missing.push(name.clone()),
            }
        }
        let loaded = Arc::new(LoadedModule::new(path, module, missing));
        self.last = Some((wanted, Arc::clone(&loaded)));
        Ok(Ok(loaded))
    }
}

/// Reads a `.vmod` or `.vmdx`, or builds a module folder.
pub fn open_module(path: &Path) -> Result<Module> {
    let bytes = if path.is_dir() {
        project::build_in_memory(path)?
    } else {
        disk::read(path)?
    };
    Module::open(bytes).with_context(|| format!("cannot read `{}`", path.display()))
}

/// The module beside the game or in `dist` that has this name and version.
fn find_nearby(
    wanted: &ModuleId,
    folder: &Path,
) -> Result<Result<(PathBuf, Module), MissingModule>> {
    let mut seen = HashSet::new();
    let mut found: Option<(PathBuf, Module)> = None;
    let mut other_version = None;
    let folders = [folder, Path::new(DIST_FOLDER)];
    for path in folders.map(|it| files_with_suffix(it, "vmod")).concat() {
        if !seen.insert(fs::canonicalize(&path).ok()) {
            continue;
        }
        // A save copies the module's metadata, or where there is none, its build file's.
        let id = match metadata_of(&path) {
            Some(Metadata { name, version, .. }) => ModuleId { name, version },
            None => match open_module(&path) {
                Ok(module) => module_id_of(&module),
                Err(_) => continue,
            },
        };
        if id == *wanted {
            if let Some((first, _)) = &found {
                if disk::read(first)? == disk::read(&path)? {
                    continue;
                }
                let (first, second) = (first.display(), path.display());
                bail!(
                    "`{first}` and `{second}` are both {} {}; choose one with --module",
                    id.name,
                    id.version
                );
            }
            let module = open_module(&path).context("the game's module is damaged")?;
            found = Some((path, module));
        } else if id.name == wanted.name {
            other_version = Some((path, id.version));
        }
    }
    Ok(found.ok_or_else(|| MissingModule::NotNearby {
        wanted: wanted.clone(),
        other_version,
    }))
}

/// Reads a module's metadata entry and nothing else, since a player's folder may hold gigabytes of
/// modules.
fn metadata_of(module: &Path) -> Option<Metadata> {
    let mut archive = zip::ZipArchive::new(File::open(module).ok()?).ok()?;
    let mut bytes = Vec::new();
    archive
        .by_name("moduledata")
        .ok()?
        .take(MAX_METADATA_BYTES)
        .read_to_end(&mut bytes)
        .ok()?;
    Metadata::parse(&bytes)
        .ok()
        .filter(|metadata| !metadata.name.is_empty())
}

/// Finds an extension's file. The name comes from the save and is not trusted, so it is compared
/// with the listed files and never used as a path.
fn find_extension(name: &str, module: &Path, game: &Path) -> Option<PathBuf> {
    let installed = extensions_folder(module);
    let beside = [module, game]
        .into_iter()
        .flat_map(|file| files_with_suffix(folder_of(file), "vmdx"));
    let mut files = files_in(&installed)
        .into_iter()
        .chain(files_in(&installed.join("inactive")))
        .chain(beside);
    files.find(|path| path.file_stem().is_some_and(|stem| stem == name))
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

impl MissingModule {
    /// The problem and how to fix it, as a sentence with no full stop.
    fn explain(&self) -> Text {
        match self {
            Self::Unnamed(game) => {
                let game = game.display();
                say!(
                    "`{game}` does not say which module it was played with; give it with --module",
                    "`{game}` no dice con qué módulo se jugó; indícalo con --module",
                )
            }
            Self::NotNearby {
                wanted: ModuleId { name, version },
                other_version: None,
            } => say!(
                "the game's module, {name} {version}, is neither beside it nor in {DIST_FOLDER}/; give it with --module",
                "el módulo de la partida, {name} {version}, no está junto a ella ni en {DIST_FOLDER}/; indícalo con --module",
            ),
            Self::NotNearby {
                wanted: ModuleId { name, version },
                other_version: Some((path, other)),
            } => {
                let path = path.display();
                say!(
                    "the game's module is {name} {version}, but `{path}` is version {other}; choose a module with --module",
                    "el módulo de la partida es {name} {version}, pero `{path}` es la versión {other}; elige un módulo con --module",
                )
            }
        }
    }
}
