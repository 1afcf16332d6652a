//! Gives the libraries read access to a module's folder on disk.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use liege_reader::{Folder, ReadError, Storage};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

/// Opens the folder at `path`. Nothing outside it can be read through it, even by a link.
pub fn open(path: &Path) -> io::Result<Folder> {
    let parts = path.components();
    let shown: PathBuf = parts.filter(|part| *part != Component::CurDir).collect();
    let real = path.canonicalize()?;
    let name = shown.file_name().or(real.file_name());
    let name = name.map_or("module".into(), compose_accents);
    Ok(Folder::new(name, shown, DiskFolder { real }))
}

#[derive(Debug)]
struct DiskFolder {
    /// The folder's path, with links resolved.
    real: PathBuf,
}

impl Storage for DiskFolder {
    fn open(&self, file: &str) -> Result<Box<dyn Read + '_>, ReadError> {
        Ok(Box::new(File::open(self.regular_file(file)?)?))
    }

    fn has_file(&self, file: &str) -> Result<(), ReadError> {
        self.regular_file(file).map(drop)
    }

    fn is_folder(&self, path: &str) -> Result<bool, ReadError> {
        Ok(self.resolve(path)?.is_dir())
    }

    fn files(&self, path: &str) -> Result<Vec<String>, ReadError> {
        let walk = WalkDir::new(self.resolve(path)?).into_iter();
        let mut files = Vec::new();
        for entry in walk.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        }) {
            let entry = entry.map_err(|error| ReadError::Io(error.into()))?;
            if let (false, Ok(inside)) = (
                entry.file_type().is_dir(),
                entry.path().strip_prefix(&self.real),
            ) {
                let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
                files.push(parts.join("/"));
            }
        }
        // Accents are composed, except where that would give two files the same name.
        let mut taken: HashSet<_> = files.iter().cloned().collect();
        files.sort();
        for file in &mut files {
            let name = compose_accents(file.as_ref());
            if taken.insert(name.clone()) {
                *file = name;
            }
        }
        Ok(files)
    }
}

impl DiskFolder {
    /// The path of a regular file. Reading a pipe or a device would never end.
    fn regular_file(&self, file: &str) -> Result<PathBuf, ReadError> {
        let path = self.resolve(file)?;
        path.is_file().then_some(path).ok_or(ReadError::Missing)
    }

    /// The real path of `file`, unless a link leads it out of the folder.
    fn resolve(&self, file: &str) -> Result<PathBuf, ReadError> {
        let parts = Path::new(file).iter();
        let path = parts.fold(self.real.clone(), |folder, name| entry_in(&folder, name));
        // Most files that are asked for are built-in templates, and this finds them missing in one call.
        path.metadata()?;
        let real = path.canonicalize()?;
        if real.starts_with(&self.real) {
            Ok(real)
        } else {
            Err(ReadError::Outside)
        }
    }
}

/// The name in Unicode NFC, with each accent joined to its letter. A Mac may store them apart.
fn compose_accents(name: &OsStr) -> String {
    name.to_string_lossy().nfc().collect()
}

/// The path of `name` in `folder`, however the disk stores its accents.
fn entry_in(folder: &Path, name: &OsStr) -> PathBuf {
    let exact = folder.join(name);
    if name.is_ascii() || exact.exists() {
        return exact;
    }
    let decomposed = folder.join(name.to_string_lossy().nfd().collect::<String>());
    if decomposed.exists() {
        return decomposed;
    }
    let wanted = compose_accents(name);
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let same = entries.filter(|entry| compose_accents(&entry.file_name()) == wanted);
    same.map(|entry| entry.path()).min().unwrap_or(exact)
}
