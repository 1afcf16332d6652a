//! Finds module folders on disk, and opens them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use liege_build::Project;
use liege_reader::{Folder, MANIFEST};

use crate::progress::Progress;
use crate::{disk, disk_folder};

/// The folder in which a repository of several games keeps them.
const MODULE_SRC: &str = "module-src";

/// Returns `paths`. If it is empty, returns the current folder if that has a manifest, or else
/// every module folder in `module-src`.
pub fn folders_or_default(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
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

/// As [`folders_or_default`], for a command that takes one folder. Fails if there are several.
pub fn folder_or_default(path: Option<&Path>) -> Result<PathBuf> {
    let mut paths = folders_or_default(Vec::from_iter(path.map(Path::to_owned)).as_slice())?;
    if let [first, second, ..] = &paths[..] {
        bail!(
            "there are several modules here, such as `{}` and `{}`; name one",
            first.display(),
            second.display()
        );
    }
    Ok(paths.swap_remove(0))
}

/// The module folder that `path` names. The path may be that of the folder or of its manifest.
pub fn folder_at(path: &Path) -> PathBuf {
    match path.parent() {
        Some(folder) if path.ends_with(MANIFEST) && path.is_file() => Path::new(".").join(folder),
        _ => path.to_owned(),
    }
}

/// The folder at `path`, or the one whose manifest is there.
pub fn open_folder(path: &Path) -> Result<Folder> {
    let path = folder_at(path);
    disk_folder::open(&path).with_context(|| format!("cannot open `{}`", path.display()))
}

/// The bytes of the module that the folder at `path` builds, for a command that only reads it.
pub fn build_in_memory(path: &Path) -> Result<Vec<u8>> {
    let module = compile(&mut open(path)?)?;
    module.with_context(|| {
        format!(
            "the source has errors, which `liege check {}` lists",
            path.display()
        )
    })
}

/// Reads and checks the source at `path`.
pub fn open(path: &Path) -> Result<Project> {
    read(path, open_folder(path)?)
}

/// As [`open`], when the `folder` at `path` is already open.
pub fn read(path: &Path, folder: Folder) -> Result<Project> {
    Ok(Project::read(
        &folder_at(path),
        folder,
        liege_games::RULESETS,
    )?)
}

/// Builds the module with a progress bar. `None` if the source has errors.
pub fn compile(project: &mut Project) -> Result<Option<Vec<u8>>> {
    let progress = Progress::new(project.name());
    Ok(project.compile(&|total| progress.advance(total))?)
}

/// Writes `ids.lock`, the record of piece ids.
pub fn write_lock(project: &Project) -> Result<()> {
    let (path, text) = project.lock_file();
    disk::replace(&path, text.as_bytes())
}
