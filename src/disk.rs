//! Reads the files that the user names, and writes files so that a failure or a kill leaves the old
//! one whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow};

/// How the name of a file that is being written starts and ends.
const DRAFT: [&str; 2] = [".liege-", ".tmp"];

/// Puts `bytes` at `path` in one step, making its folder if need be.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    write_beside(path, bytes, File::sync_all)
        .with_context(|| format!("cannot write `{}`", path.display()))
}

/// As [`replace`], for what can be made again: it does not wait for the disk, and may fail.
pub fn keep(path: &Path, bytes: &[u8]) {
    let _ = write_beside(path, bytes, |_| Ok(()));
}

/// What is at `path`, if it is a plain file that can be read.
pub fn kept(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

fn write_beside(path: &Path, bytes: &[u8], settle: fn(&File) -> io::Result<()>) -> io::Result<()> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    sweep(folder);
    // Made by `File`, since a temporary file would otherwise be readable by its owner alone.
    let mut file = tempfile::Builder::new()
        .prefix(DRAFT[0])
        .suffix(DRAFT[1])
        .make_in(folder, |path| File::create_new(path))?;
    // Where files cannot be locked, none is swept either.
    let _ = file.as_file().lock();
    file.as_file_mut().write_all(bytes)?;
    settle(file.as_file())?;
    file.persist(path).map_err(|error| error.error)?;
    Ok(())
}

/// Removes what killed runs left half written. A live run locks its file before the first byte.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let is_begun = |about: fs::Metadata| about.is_file() && about.len() > 0;
        if name.starts_with(DRAFT[0])
            && name.ends_with(DRAFT[1])
            && entry.metadata().is_ok_and(is_begun)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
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
