//! Reads the files that the user names, and writes files so that a failure or a kill leaves the old
//! one whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow};

/// The start of a temporary file's name, while it is being written.
const TEMP_PREFIX: &str = ".liege-";
const TEMP_SUFFIX: &str = ".tmp";

/// Writes a file atomically, creating its folder if need be.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    write_and_rename(path, bytes, File::sync_all)
        .with_context(|| format!("cannot write `{}`", path.display()))
}

/// As [`replace`], for a file that can be made again, such as a cache. Does not wait for the disk,
/// and ignores failure.
pub fn try_replace(path: &Path, bytes: &[u8]) {
    let _ = write_and_rename(path, bytes, |_| Ok(()));
}

/// The bytes at `path`, if it is a regular file that can be read.
pub fn try_read(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

/// Writes a temporary file beside `path`, calls `sync` on it, and renames it to `path`.
fn write_and_rename(
    path: &Path,
    bytes: &[u8],
    sync: fn(&File) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    remove_stale_temp_files(folder);
    // Made by `File`, since a temporary file would otherwise be readable by its owner alone.
    let mut file = tempfile::Builder::new()
        .prefix(TEMP_PREFIX)
        .suffix(TEMP_SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    // A failure to lock is harmless: where files cannot be locked, none is removed as stale.
    let _ = file.as_file().lock();
    file.as_file_mut().write_all(bytes)?;
    sync(file.as_file())?;
    file.persist(path).map_err(|error| error.error)?;
    Ok(())
}

/// Removes the temporary files that killed runs left behind. A live run locks its file before it
/// writes the first byte, so a file that is unlocked and not empty is stale.
fn remove_stale_temp_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let has_content = |metadata: fs::Metadata| metadata.is_file() && metadata.len() > 0;
        if name.starts_with(TEMP_PREFIX)
            && name.ends_with(TEMP_SUFFIX)
            && entry.metadata().is_ok_and(has_content)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The file that writing to `path` would reach, with links followed. The folders on the way need not
/// exist yet, as in `new/../game.vsav`.
pub fn resolve(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::from(".");
    for part in path.components() {
        if part == Component::ParentDir && !resolved.exists() {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    resolved
}

/// The bytes of a file that the user named.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let shown = path.display();
    fs::read(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::InvalidFilename if shown.to_string().contains('*') => {
            anyhow!("no file matches `{shown}`")
        }
        ErrorKind::NotFound => anyhow!("there is no file `{shown}`"),
        _ if path.is_dir() => anyhow!("`{shown}` is a folder, not a file"),
        _ => anyhow!("cannot read `{shown}`: {error}"),
    })
}

/// Writes a new file, making its folder if need be. Fails if there is one already.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create_new(path)?.write_all(bytes)
    };
    write().with_context(|| format!("cannot write `{}`", path.display()))
}
