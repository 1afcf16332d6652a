//! The trait through which all templates, images and fonts are read.

use std::collections::BTreeMap;
use std::io;

use crate::ErrorKind;

/// The source of a [`Renderer`](crate::Renderer)'s templates, images and fonts.
pub trait Files: Send + Sync {
    /// The bytes of a file. The path is relative, separated by `/`, and never contains `..`.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// As [`read`](Self::read), but it may leave out the end of a large file.
    fn read_start(&self, path: &str) -> io::Result<Vec<u8>> {
        self.read(path)
    }
}

impl Files for BTreeMap<String, Vec<u8>> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let bytes = self.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes.clone())
    }
}

/// A path without its `./` parts, so that one file is not cached under endless names.
pub(crate) fn normalize(path: &str) -> String {
    Vec::from_iter(path.split('/').filter(|part| *part != ".")).join("/")
}

/// Reads a whole file.
pub(crate) fn read(files: &dyn Files, path: &str) -> Result<Vec<u8>, ErrorKind> {
    read_with(|path| files.read(path), path)
}

/// Reads a file, and refuses any path that could lead out of the module's folder.
pub(crate) fn read_with(
    read: impl FnOnce(&str) -> io::Result<Vec<u8>>,
    path: &str,
) -> Result<Vec<u8>, ErrorKind> {
    if path.contains([':', '\\']) || path.split('/').any(|part| matches!(part, "" | "..")) {
        return Err(ErrorKind::PathOutsideFolder(path.to_owned()));
    }
    read(&normalize(path)).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => ErrorKind::MissingFile(path.to_owned()),
        _ => ErrorKind::bad_file(path, error),
    })
}
