//! A module's folder: the one way by which source and art are read.

use std::io;
use std::path::{Component, Path, PathBuf};

use liege_rules::{Text, say};
use walkdir::WalkDir;

/// The file that makes a folder a module.
pub const MANIFEST: &str = "module.toml";

/// Why a file of a module cannot be read.
#[derive(Debug)]
pub enum ReadError {
    Missing,
    /// The path, or a link on it, leads out of the folder.
    Outside,
    Io(io::Error),
}

impl ReadError {
    pub fn explain(&self, path: &str) -> Text {
        match self {
            Self::Missing => say!("there is no file `{path}`", "no existe el archivo `{path}`"),
            Self::Outside => say!(
                "`{path}` is outside the module's folder",
                "`{path}` está fuera de la carpeta del módulo"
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

/// A folder of source. Nothing outside it can be read through it.
#[derive(Clone, Debug)]
pub struct Folder {
    /// As the user named it, for messages.
    named: PathBuf,
    real: PathBuf,
}

impl Folder {
    pub fn open(path: &Path) -> io::Result<Self> {
        let named = path
            .components()
            .filter(|part| *part != Component::CurDir)
            .collect();
        Ok(Self {
            named,
            real: path.canonicalize()?,
        })
    }

    /// The folder's own name, which its module takes.
    pub fn name(&self) -> String {
        let name = self.named.file_name().or(self.real.file_name());
        name.map_or("module".into(), |name| name.to_string_lossy().into_owned())
    }

    /// How the user would reach one of its files.
    pub fn path(&self, file: &str) -> PathBuf {
        self.named.join(file)
    }

    pub fn read(&self, file: &str) -> Result<Vec<u8>, ReadError> {
        let path = self.resolve(file)?;
        // Reading a pipe or a device would never end.
        if !path.is_file() {
            return Err(ReadError::Missing);
        }
        Ok(std::fs::read(path)?)
    }

    pub fn has_file(&self, file: &str) -> Result<(), ReadError> {
        self.resolve(file)?
            .is_file()
            .then_some(())
            .ok_or(ReadError::Missing)
    }

    pub fn has_folder(&self, path: &str) -> bool {
        self.resolve(path).is_ok_and(|path| path.is_dir())
    }

    /// The files under `path` but for hidden ones, in the same order on every system.
    pub fn files(&self, path: &str) -> Result<Vec<String>, ReadError> {
        let walk = WalkDir::new(self.resolve(path)?)
            .sort_by_file_name()
            .into_iter();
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
        Ok(files)
    }

    fn resolve(&self, file: &str) -> Result<PathBuf, ReadError> {
        // Refused before touching the disk, so that the answer says nothing of what is out there.
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(file).components().all(stays) {
            return Err(ReadError::Outside);
        }
        let real = self.real.join(file).canonicalize()?;
        if real.starts_with(&self.real) {
            Ok(real)
        } else {
            Err(ReadError::Outside)
        }
    }
}
