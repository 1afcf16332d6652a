//! Reads the files that the user names, and writes files so that a failure or a kill leaves the old
//! one whole.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use liege_reader::fingerprint_of;
use tempfile::NamedTempFile;

/// The start of a temporary file's name, while it is being written.
const TEMP_PREFIX: &str = ".liege-";
const TEMP_SUFFIX: &str = ".tmp";

/// Writes a file atomically, creating its folder if need be.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    Replacement::write(path, |out| out.write_all(bytes))?.put_in_place()
}

/// A file that is safely on the disk, beside the one that it is to replace. Dropping it deletes it.
pub struct Replacement {
    pub path: PathBuf,
    file: NamedTempFile,
}

impl Replacement {
    pub fn write(path: &Path, contents: impl Contents) -> Result<Self> {
        let file = create_beside(path).with_context(|| cannot_write(path))?;
        Self {
            path: path.to_owned(),
            file,
        }
        .append(contents)
    }

    pub fn append(self, contents: impl Contents) -> Result<Self> {
        let file = self.file.as_file();
        let written = write_buffered(file, contents).and_then(|()| file.sync_all());
        written.with_context(|| cannot_write(&self.path))?;
        Ok(self)
    }

    pub fn put_in_place(self) -> Result<()> {
        let renamed = self.file.persist(&self.path).map_err(|error| error.error);
        renamed.with_context(|| cannot_write(&self.path))?;
        Ok(())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write `{}`", path.display())
}

/// A function that writes the bytes of a file.
pub trait Contents: FnOnce(&mut dyn Write) -> io::Result<()> {}

impl<F: FnOnce(&mut dyn Write) -> io::Result<()>> Contents for F {}

/// As [`replace`], for a file that can be made again, such as a cache. Does not wait for the disk,
/// and ignores failure.
pub fn try_replace(path: &Path, contents: impl Contents) {
    if let Ok(file) = create_beside(path)
        && write_buffered(file.as_file(), contents).is_ok()
    {
        let _ = file.persist(path);
    }
}

/// The bytes at `path`, if it is a regular file that can be read.
pub fn try_read(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

/// The fingerprint of the file at `path`, if it is a regular file that can be read.
pub fn try_fingerprint(path: &Path) -> Option<String> {
    let mut file =
        BufReader::with_capacity(1 << 16, path.is_file().then(|| File::open(path).ok())??);
    fingerprint_of(|out| io::copy(&mut file, out).map(drop)).ok()
}

/// Makes a temporary file beside `path`.
fn create_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    remove_stale_temp_files(folder);
    // Made by `File`, since a temporary file would otherwise be readable by its owner alone.
    let file = tempfile::Builder::new()
        .prefix(TEMP_PREFIX)
        .suffix(TEMP_SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    // A failure to lock is harmless: where files cannot be locked, none is removed as stale.
    let _ = file.as_file().lock();
    Ok(file)
}

fn write_buffered(file: &File, contents: impl Contents) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 18, file);
    contents(&mut out)?;
    out.flush()
}

/// Removes the temporary files that killed runs left behind. A live run locks its file before it
/// writes the first byte, so a file that is unlocked and not empty is stale.
pub fn remove_stale_temp_files(folder: &Path) {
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
    write().with_context(|| cannot_write(path))
}
