//! A file that holds a game: a save, a log or exported JSON, told apart by their content.

use std::path::{Path, PathBuf};

use liege_rules::ModuleId;
use liege_vassal::save::Recording;

use crate::error::{Error, FileError, Result};
use crate::export::json;
use crate::position::Position;

/// A parsed save, log or JSON export.
pub struct GameFile {
    /// The file's path, which is never opened here.
    pub path: PathBuf,
    /// The game in the file.
    pub content: Content,
}

/// The game in a [`GameFile`].
pub enum Content {
    /// A save or log that Vassal wrote.
    Recorded(Box<Recording>),
    /// A position read from exported JSON.
    Exported(Box<Position>),
}

impl GameFile {
    /// Parses a save, a log or exported JSON. `path` is only used to name the file.
    pub fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        let content =
            parse_content(bytes).map_err(|why| Error::Unreadable(path.to_owned(), why))?;
        Ok(Self {
            path: path.to_owned(),
            content,
        })
    }

    /// The save or log, or `None` if the file is JSON.
    pub fn recording(&self) -> Option<&Recording> {
        match &self.content {
            Content::Recorded(recording) => Some(recording),
            Content::Exported(_) => None,
        }
    }

    /// The module that the file says it was played with. Old files do not say.
    pub fn module_id(&self) -> Option<ModuleId> {
        let id = match &self.content {
            Content::Recorded(recording) => {
                let module = recording.module()?;
                ModuleId {
                    name: module.name.clone(),
                    version: module.version.clone(),
                }
            }
            Content::Exported(position) => position.module.clone(),
        };
        (!id.name.is_empty()).then_some(id)
    }
}

fn parse_content(bytes: Vec<u8>) -> Result<Content, FileError> {
    if let Some(text) = json::detect(&bytes) {
        return Ok(Content::Exported(Box::new(json::parse(&text)?)));
    }
    match Recording::open(bytes) {
        Ok(recording) => Ok(Content::Recorded(Box::new(recording))),
        Err(liege_vassal::Error::NotAnArchive) => Err(FileError::NotAGame),
        Err(error) => Err(FileError::Vassal(error)),
    }
}
