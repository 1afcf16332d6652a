//! A GAME on the command line: a save, a log or exported JSON, told apart by what is in it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use liege_rules::ModuleId;
use liege_vassal::Error;
use liege_vassal::save::Recording;

use super::{Position, edited};

pub struct GameFile {
    pub path: PathBuf,
    pub content: Content,
}

pub enum Content {
    Recorded(Box<Recording>),
    Exported(Box<Position>),
}

impl GameFile {
    pub fn open(path: &Path) -> Result<Self> {
        Self::from_bytes(path, read(path)?)
    }

    pub fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        let content =
            content(bytes).with_context(|| format!("cannot read `{}`", path.display()))?;
        Ok(Self {
            path: path.to_owned(),
            content,
        })
    }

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

fn content(bytes: Vec<u8>) -> Result<Content> {
    if let Some(json) = edited::text_of(&bytes) {
        return Ok(Content::Exported(Box::new(edited::parse(&json)?)));
    }
    match Recording::open(bytes) {
        Ok(recording) => Ok(Content::Recorded(Box::new(recording))),
        Err(Error::NotAnArchive) => bail!("the file is not a saved game, a log or exported JSON"),
        Err(error) => Err(error.into()),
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
