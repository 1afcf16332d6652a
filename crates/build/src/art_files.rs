//! The files that drawing can read.

use std::io;

use liege_reader::{Folder, ReadError};

/// The module's files, falling back on the built-in templates.
pub struct ArtFiles(pub Folder);

impl liege_art::Files for ArtFiles {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match self.0.read(path) {
            Ok(bytes) => Ok(bytes),
            Err(ReadError::Missing) => liege_templates::read(path)
                .map(Vec::from)
                .ok_or_else(|| io::ErrorKind::NotFound.into()),
            Err(ReadError::Outside) => Err(io::Error::other("it is outside the module's folder")),
            Err(ReadError::NotText) => Err(io::ErrorKind::InvalidData.into()),
            Err(ReadError::Io(error)) => Err(error),
        }
    }
}
