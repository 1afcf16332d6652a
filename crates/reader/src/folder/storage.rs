//! The storage behind a folder: the disk for the command line, or memory.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read};

use liege_rules::{Text, say};

/// The files behind a [`Folder`](super::Folder), which passes on only relative paths with no `..`.
pub trait Storage: fmt::Debug + Send + Sync {
    /// Opens a file for reading.
    fn open(&self, file: &str) -> Result<Box<dyn Read + '_>, ReadError>;

    /// Succeeds if `file` is a regular file.
    fn has_file(&self, file: &str) -> Result<(), ReadError>;

    /// Whether `path` is a folder.
    fn is_folder(&self, path: &str) -> Result<bool, ReadError>;

    /// The files at any depth under `path`, except hidden ones, as paths from the root with `/`.
    fn files(&self, path: &str) -> Result<Vec<String>, ReadError>;
}

/// Files in memory, by paths such as `help/playing.md`.
impl Storage for BTreeMap<String, Vec<u8>> {
    fn open(&self, file: &str) -> Result<Box<dyn Read + '_>, ReadError> {
        let bytes = self.get(&normalize(file)).ok_or(ReadError::Missing)?;
        Ok(Box::new(bytes.as_slice()))
    }

    fn has_file(&self, file: &str) -> Result<(), ReadError> {
        self.get(&normalize(file))
            .map(drop)
            .ok_or(ReadError::Missing)
    }

    fn is_folder(&self, path: &str) -> Result<bool, ReadError> {
        let prefix = prefix(path);
        Ok(self.keys().any(|file| file.starts_with(&prefix)))
    }

    fn files(&self, path: &str) -> Result<Vec<String>, ReadError> {
        if !self.is_folder(path)? {
            return self.has_file(path).map(|()| vec![normalize(path)]);
        }
        let prefix = prefix(path);
        let is_listed = |file: &&String| {
            let inside = file.strip_prefix(&prefix);
            inside.is_some_and(|it| !it.split('/').any(|part| part.starts_with('.')))
        };
        Ok(self.keys().filter(is_listed).cloned().collect())
    }
}

/// `path` without its empty and `.` parts.
fn normalize(path: &str) -> String {
    let parts = path.split('/').filter(|part| !matches!(*part, "" | "."));
    parts.collect::<Vec<_>>().join("/")
}

/// The prefix shared by the paths of all files in the folder `path`.
fn prefix(path: &str) -> String {
    (normalize(path) + "/").trim_start_matches('/').to_owned()
}

/// An error in reading a module's file. [`explain`](Self::explain) words it for users.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// There is no such file.
    #[error("there is no such file")]
    Missing,
    /// The path, or a link on it, leads out of the folder.
    #[error("the path leads out of the module's folder")]
    Outside,
    /// The file should be text, but is not.
    #[error("the file is not text")]
    NotText,
    /// Any other error from the operating system.
    #[error(transparent)]
    Io(io::Error),
}

impl ReadError {
    /// The message for the file at `path`.
    pub fn explain(&self, path: &str) -> Text {
        match self {
            Self::Missing => say!("there is no file `{path}`", "no existe el archivo `{path}`"),
            Self::Outside => say!(
                "`{path}` is outside the module's folder",
                "`{path}` está fuera de la carpeta del módulo"
            ),
            Self::NotText => say!(
                "`{path}` is not text, or is UTF-16 with no byte order mark",
                "`{path}` no es texto, o es UTF-16 sin marca de orden de bytes"
            ),
            Self::Io(error) => say!(
                "cannot read `{path}`: {error}",
                "no se puede leer `{path}`: {error}"
            ),
        }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            _ => Self::Io(error),
        }
    }
}
