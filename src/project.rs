//! A module folder on its way to a module: read, checked, drawn, compiled.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use liege_rules::{Finding, GameData, Lang, Severity};
use liege_vassal::module::Module;

use crate::drawing::{self, Artwork, Cache, Effort, Medium};
use crate::folder::{Folder, MANIFEST, ReadError};
use crate::game::Game;
use crate::output::Progress;
use crate::source::{IDS_LOCK, Source};
use crate::{compile, disk, import, lint};

/// Where a repository of several games keeps them.
const MODULE_SRC: &str = "module-src";

/// `paths`, or if there are none, the module folders that the current folder stands for.
pub fn or_default(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    if !paths.is_empty() {
        return Ok(paths.to_vec());
    }
    if Path::new(MANIFEST).exists() {
        return Ok(vec![".".into()]);
    }
    let entries = std::fs::read_dir(MODULE_SRC)
        .into_iter()
        .flatten()
        .flatten();
    let mut folders: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|path| path.join(MANIFEST).exists())
        .collect();
    if folders.is_empty() {
        bail!(
            "there is no {MANIFEST} here, nor in any folder of {MODULE_SRC}/; name a module's folder"
        );
    }
    folders.sort();
    Ok(folders)
}

/// `path`, or else the one module folder that the current folder stands for.
pub fn or_only(path: Option<&Path>) -> Result<PathBuf> {
    let mut paths = or_default(Vec::from_iter(path.map(Path::to_owned)).as_slice())?;
    if let [first, second, ..] = &paths[..] {
        bail!(
            "there are several modules here, such as `{}` and `{}`; name one",
            first.display(),
            second.display()
        );
    }
    Ok(paths.swap_remove(0))
}

/// Naming the manifest is a natural way to name its folder.
pub fn folder_at(path: &Path) -> PathBuf {
    match path.parent() {
        Some(folder) if path.ends_with(MANIFEST) && path.is_file() => Path::new(".").join(folder),
        _ => path.to_owned(),
    }
}

pub fn open_folder(path: &Path) -> Result<Folder> {
    let path = folder_at(path);
    Folder::open(&path).with_context(|| format!("cannot open `{}`", path.display()))
}

/// The bytes of the module that the folder at `path` builds, for a command that only reads it.
pub fn build_in_memory(path: &Path) -> Result<Vec<u8>> {
    let module = Project::open(path)?.compile()?;
    module.with_context(|| {
        format!(
            "the source has errors, which `liege check {}` lists",
            path.display()
        )
    })
}

pub struct Project {
    folder: Folder,
    source: Source,
}

impl Project {
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(path, open_folder(path)?)
    }

    /// `folder` is the one at `path`.
    pub fn read(path: &Path, folder: Folder) -> Result<Self> {
        let path = folder_at(path);
        let shown = path.display();
        let source = Source::read(&folder).map_err(|error| match error {
            ReadError::Missing => {
                anyhow!("`{shown}` is not a module's folder: it has no {MANIFEST}")
            }
            error => anyhow!(
                "{}",
                error
                    .explain(&folder.path(MANIFEST).to_string_lossy())
                    .get(Lang::En)
            ),
        })?;
        Ok(Self { folder, source })
    }

    /// The name that its module takes.
    pub fn name(&self) -> String {
        self.folder.name()
    }

    /// The name of its module's file.
    pub fn file_name(&self) -> String {
        let is_extension = self.source.native.is_extension();
        format!(
            "{}.{}",
            self.name(),
            if is_extension { "vmdx" } else { "vmod" }
        )
    }

    /// Everything that a build would find. It is a build whose module is thrown away, so the two cannot disagree.
    pub fn check(mut self) -> Result<Vec<Finding>> {
        self.compile()?;
        Ok(self
            .findings()
            .into_iter()
            .chain(self.stale_lock())
            .collect())
    }

    /// The module, unless [`findings`](Self::findings) then has an error.
    pub fn compile(&mut self) -> Result<Option<Vec<u8>>> {
        self.draw(Effort::Draw, None)
            .map_or(Ok(None), |artwork| self.emit(&artwork))
    }

    /// As [`compile`](Self::compile), with the pictures kept at `cache`. Also gives what to keep there next.
    pub fn recompile(&mut self, cache: &Path) -> Result<[Option<Vec<u8>>; 2]> {
        let cache = Cache::open(cache, self.game(), &self.folder);
        let Some(artwork) = self.draw(Effort::Draw, Some(&cache)) else {
            return Ok([None, None]);
        };
        let (module, kept) = rayon::join(|| self.emit(&artwork), || cache.renewed(&artwork));
        Ok([module?, kept?])
    }

    /// Whole only if [`findings`](Self::findings) has no error.
    pub fn game(&self) -> &Game {
        &self.source.game
    }

    /// Its figures, unless the source has errors. Nothing is drawn.
    pub fn into_data(self) -> Option<GameData> {
        (!self.source.has_errors()).then_some(self.source.game.data)
    }

    /// `wanted`, if the game has that language, or else its own.
    pub fn language_for(&self, wanted: Lang) -> Lang {
        let has_it = self.game().languages.contains(&wanted);
        if has_it {
            wanted
        } else {
            self.game().language()
        }
    }

    /// Every picture, for a preview, unless [`findings`](Self::findings) then has an error.
    pub fn proof(&mut self, lang: Lang, medium: Medium) -> Option<Artwork> {
        self.draw(Effort::Proof(lang, medium), None)
    }

    fn draw(&mut self, effort: Effort, cache: Option<&Cache>) -> Option<Artwork> {
        let is_whole = !self.source.has_errors();
        let (game, progress) = (&self.source.game, Progress::new(&self.name()));
        let (artwork, findings) =
            drawing::draw(game, &self.folder, effort, is_whole, cache, &progress);
        for finding in findings {
            self.source.report(finding);
        }
        (!self.source.has_errors()).then_some(artwork)
    }

    fn emit(&mut self, artwork: &Artwork) -> Result<Option<Vec<u8>>> {
        let Source {
            game, ids, native, ..
        } = &self.source;
        match compile::module(game, ids, native, artwork).map_err(anyhow::Error::downcast) {
            Ok(module) if native.is_used() => {
                // What is written in Vassal's own terms can only be checked in the whole module.
                let path = PathBuf::from(self.file_name());
                let built = Module::open(module.clone())?;
                let password = import::real_passwords(&built);
                let mut findings = lint::check_built(&path, built, &native.inherited);
                findings.extend(password);
                self.source.report_built(findings);
                Ok((!self.source.has_errors()).then_some(module))
            }
            Ok(module) => Ok(Some(module)),
            Err(Ok(compile::Refusal(finding))) => {
                self.source.report(*finding);
                Ok(None)
            }
            Err(Err(error)) => Err(error.context(format!("cannot compile `{}`", self.name()))),
        }
    }

    /// What is wrong with the source, in the order of its files and lines.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = self.source.findings.clone();
        findings.sort_by_cached_key(|finding| {
            (
                finding.file.clone(),
                finding
                    .position
                    .as_ref()
                    .map(|position| (position.line, position.column)),
            )
        });
        findings.dedup();
        findings
    }

    /// A warning, if a build would change the record of piece ids.
    pub fn stale_lock(&self) -> Option<Finding> {
        // Rows that could not be read would look retired.
        let is_whole = self
            .source
            .findings
            .iter()
            .all(|finding| finding.severity != Severity::Error);
        self.source
            .ids
            .staleness(&self.folder.path(IDS_LOCK).to_string_lossy())
            .filter(|_| is_whole)
    }

    pub fn write_lock(&self) -> Result<()> {
        disk::replace(
            &self.folder.path(IDS_LOCK),
            self.source.ids.text().as_bytes(),
        )
    }
}
