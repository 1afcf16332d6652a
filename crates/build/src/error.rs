//! Why a build could not run. Mistakes in the source are findings, not errors.

use std::path::PathBuf;

use liege_reader::MANIFEST;

use crate::compile::CompileError;

/// Why a [`Project`](crate::Project) could not be read or built.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The folder at this path has no manifest.
    #[error("`{}` is not a module's folder: it has no {MANIFEST}", .0.display())]
    NoManifest(PathBuf),
    /// The manifest is there and cannot be read, as this message says.
    #[error("{0}")]
    UnreadableManifest(String),
    /// The module with this name could not be put together.
    #[error("cannot compile `{0}`")]
    Compile(String, #[source] CompileError),
    /// The module that was just built cannot be opened.
    #[error(transparent)]
    Reopen(#[from] liege_vassal::Error),
}
