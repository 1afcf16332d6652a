//! The files that drawing can read.

use std::io;

use liege_reader::{Folder, ReadError};

/// The module's files, falling back on the built-in templates.
pub struct ArtFiles(pub Folder);

impl liege_art::Files for ArtFiles {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        or_built_in(self.0.read(path), path)
    }

    fn read_start(&self, path: &str) -> io::Result<Vec<u8>> {
        or_built_in(self.0.read_start(path), path)
    }
}

fn or_built_in(own: Result<Vec<u8>, ReadError>, path: &str) -> io::Result<Vec<u8>> {
    own.or_else(|error| match error {
        ReadError::Missing => liege_templates::read(path)
            .map(Vec::from)
            .ok_or_else(|| io::ErrorKind::NotFound.into()),
        ReadError::Outside => Err(io::Error::other("it is outside the module's folder")),
        ReadError::NotText => Err(io::ErrorKind::InvalidData.into()),
        ReadError::Io(error) => Err(error),
    })
}
