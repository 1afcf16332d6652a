//! A module's folder: the one way by which source and art are read.

mod journal;

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io;
use std::path::{Component, Path, PathBuf};

use liege_rules::{Text, say};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use journal::Question;
pub use journal::{Basis, Journal};

/// The file that makes a folder a module.
pub const MANIFEST: &str = "module.toml";

/// Tells whether bytes have changed between builds. SHA-256 would take a twentieth of a large one.
pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes))
}

/// Why a file of a module cannot be read.
#[derive(Debug)]
pub enum ReadError {
    Missing,
    /// The path, or a link on it, leads out of the folder.
    Outside,
    NotText,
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

/// A folder of source. Nothing outside it can be read through it.
#[derive(Clone, Debug)]
pub struct Folder {
    /// As the user named it, for messages.
    named: PathBuf,
    real: PathBuf,
    journals: Vec<Journal>,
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
            journals: Vec::new(),
        })
    }

    /// The same folder, and a journal of what is asked of it from now on.
    pub fn journalled(&self) -> (Self, Journal) {
        let (mut folder, journal) = (self.clone(), Journal::new());
        folder.journals.push(journal.clone());
        (folder, journal)
    }

    fn noted<T>(
        &self,
        question: Question,
        path: &str,
        answer: Result<T, ReadError>,
        digest: fn(&T) -> String,
    ) -> Result<T, ReadError> {
        if !self.journals.is_empty() {
            let digest = answer
                .as_ref()
                .map_or_else(|error| format!("{error:?}"), digest);
            (self.journals.iter()).for_each(|journal| journal.note(question, path, &digest));
        }
        answer
    }

    /// The folder's own name, which its module takes.
    pub fn name(&self) -> String {
        let name = self.named.file_name().or(self.real.file_name());
        name.map_or("module".into(), composed)
    }

    /// How the user would reach one of its files.
    pub fn path(&self, file: &str) -> PathBuf {
        self.named.join(file)
    }

    pub fn read(&self, file: &str) -> Result<Vec<u8>, ReadError> {
        let bytes = self
            .plain_file(file)
            .and_then(|path| Ok(std::fs::read(path)?));
        self.noted(Question::Read, file, bytes, |bytes| fingerprint(bytes))
    }

    pub fn has_file(&self, file: &str) -> Result<(), ReadError> {
        let found = self.plain_file(file).map(drop);
        self.noted(Question::HasFile, file, found, |()| String::new())
    }

    pub fn has_folder(&self, path: &str) -> bool {
        let found = self.resolve(path).map(|path| path.is_dir());
        self.noted(Question::HasFolder, path, found, bool::to_string)
            .unwrap_or(false)
    }

    /// The files under `path` but for hidden ones, with the same names and order on every system.
    pub fn files(&self, path: &str) -> Result<Vec<String>, ReadError> {
        let digest = |files: &Vec<String>| fingerprint(files.join("\0").as_bytes());
        self.noted(Question::Files, path, self.walk(path), digest)
    }

    /// Reading a pipe or a device would never end.
    fn plain_file(&self, file: &str) -> Result<PathBuf, ReadError> {
        let path = self.resolve(file)?;
        path.is_file().then_some(path).ok_or(ReadError::Missing)
    }

    fn walk(&self, path: &str) -> Result<Vec<String>, ReadError> {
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
        // Two files whose names differ only in how an accent is stored keep them.
        let mut taken: HashSet<_> = files.iter().cloned().collect();
        files.sort();
        for file in &mut files {
            let name = composed(file.as_ref());
            if taken.insert(name.clone()) {
                *file = name;
            }
        }
        files.sort_by(|a, b| a.split('/').cmp(b.split('/')));
        Ok(files)
    }

    fn resolve(&self, file: &str) -> Result<PathBuf, ReadError> {
        // Refused before touching the disk, so that the answer says nothing of what is out there.
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        let has_drive = matches!(file.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..]);
        if has_drive || !Path::new(file).components().all(stays) {
            return Err(ReadError::Outside);
        }
        let parts = Path::new(file).iter();
        let path = parts.fold(self.real.clone(), |folder, name| entry_in(&folder, name));
        let real = path.canonicalize()?;
        if real.starts_with(&self.real) {
            Ok(real)
        } else {
            Err(ReadError::Outside)
        }
    }
}

/// A name with each accent joined to its letter. A Mac may store them apart.
fn composed(name: &OsStr) -> String {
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
    let wanted = composed(name);
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let same = entries.filter(|entry| composed(&entry.file_name()) == wanted);
    same.map(|entry| entry.path()).min().unwrap_or(exact)
}
