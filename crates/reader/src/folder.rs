//! A module's folder. All source and art is read through it.

mod journal;
mod storage;

use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use journal::{Answer, FileQuery};
pub use journal::{InputFingerprint, Journal};
pub use storage::{ReadError, Storage};

/// The file that makes a folder a module.
pub const MANIFEST: &str = "module.toml";

/// A quick hash, to tell whether bytes have changed between builds. SHA-256 would take a twentieth
/// of a large build.
pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes))
}

/// The [`fingerprint`] of all that `write` writes, which is never held whole.
pub fn fingerprint_of(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut out = BufWriter::with_capacity(1 << 16, xxhash_rust::xxh3::Xxh3Default::new());
    write(&mut out)?;
    out.flush()?;
    Ok(format!("{:032x}", out.get_ref().digest128()))
}

/// A folder of source. Nothing outside it can be read through it.
#[derive(Clone, Debug)]
pub struct Folder {
    name: String,
    /// Its path as the user gave it, for messages.
    shown: PathBuf,
    storage: Arc<dyn Storage>,
    journals: Vec<Journal>,
}

impl Folder {
    /// A folder whose module is called `name`, and whose files messages show under `shown`.
    pub fn new(name: String, shown: PathBuf, storage: impl Storage + 'static) -> Self {
        Self {
            name,
            shown,
            storage: Arc::new(storage),
            journals: Vec::new(),
        }
    }

    /// A copy of the folder, and a journal that records every read through that copy.
    pub fn journalled(&self) -> (Self, Journal) {
        let (mut folder, journal) = (self.clone(), Journal::new());
        folder.journals.push(journal.clone());
        (folder, journal)
    }

    /// The folder's own name, which its module takes.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path of one of its files, as the user would type it.
    pub fn path(&self, file: &str) -> PathBuf {
        self.shown.join(file)
    }

    /// The bytes of a file.
    pub fn read(&self, file: &str) -> Result<Vec<u8>, ReadError> {
        let bytes = self.open(file).and_then(read_all);
        self.record(FileQuery::Read, file, bytes, |bytes| Answer::of(bytes))
    }

    /// The start of a file, which holds nearly any picture's header.
    pub fn read_start(&self, file: &str) -> Result<Vec<u8>, ReadError> {
        let bytes = self.open(file).and_then(|it| read_all(it.take(1 << 17)));
        self.record(FileQuery::ReadStart, file, bytes, |bytes| Answer::of(bytes))
    }

    /// Records a file as [`read`](Self::read) does, without ever holding it whole.
    fn record_file(&self, file: &str) {
        let answer = self.open(file).and_then(|it| Ok(Answer::of_all(it)?));
        let _ = self.record(FileQuery::Read, file, answer, Answer::clone);
    }

    fn open(&self, file: &str) -> Result<Box<dyn Read + '_>, ReadError> {
        check_inside(file)?;
        self.storage.open(file)
    }

    /// Succeeds if `file` is a regular file.
    pub fn has_file(&self, file: &str) -> Result<(), ReadError> {
        let found = check_inside(file).and_then(|()| self.storage.has_file(file));
        self.record(FileQuery::HasFile, file, found, |()| Answer::of([]))
    }

    /// Whether `path` is a folder.
    pub fn has_folder(&self, path: &str) -> bool {
        let found = check_inside(path).and_then(|()| self.storage.is_folder(path));
        self.record(FileQuery::HasFolder, path, found, |&it| {
            Answer::of([it.into()])
        })
        .unwrap_or(false)
    }

    /// The files under `path`, except hidden ones, with the same names and order on every system.
    pub fn files(&self, path: &str) -> Result<Vec<String>, ReadError> {
        let mut files = check_inside(path).and_then(|()| self.storage.files(path));
        if let Ok(files) = &mut files {
            files.sort_by(|a, b| a.split('/').cmp(b.split('/')));
        }
        let digest = |files: &Vec<String>| Answer::of(files.join("\0"));
        self.record(FileQuery::Files, path, files, digest)
    }

    /// Writes a query and a digest of its answer in every journal, and passes the answer on.
    fn record<T>(
        &self,
        query: FileQuery,
        path: &str,
        answer: Result<T, ReadError>,
        digest: fn(&T) -> Answer,
    ) -> Result<T, ReadError> {
        if !self.journals.is_empty() {
            let digest = answer.as_ref().map_or_else(Answer::failure, digest);
            (self.journals.iter()).for_each(|journal| journal.record(query, path, &digest));
        }
        answer
    }
}

fn read_all(mut file: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Refuses a path that leads out of the folder. The storage is not asked, so that the error does
/// not reveal which files exist outside.
fn check_inside(path: &str) -> Result<(), ReadError> {
    let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let has_drive = matches!(path.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..]);
    if has_drive || !Path::new(path).components().all(stays) {
        return Err(ReadError::Outside);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn folder(files: &[(&str, &str)]) -> Folder {
        let files = files.iter().map(|&(path, text)| (path.into(), text.into()));
        let files: BTreeMap<String, Vec<u8>> = files.collect();
        Folder::new("game".into(), PathBuf::new(), files)
    }

    #[test]
    fn a_folder_in_memory_answers_as_one_on_disk() {
        let folder = folder(&[("a-b", ""), ("a/x", "1"), ("a/.git/y", ""), ("ab/z", "")]);
        assert_eq!(folder.read("./a//x").unwrap(), b"1");
        assert_eq!(folder.files(".").unwrap(), ["a/x", "a-b", "ab/z"]);
        assert_eq!(folder.files("a/").unwrap(), ["a/x"]);
        assert!(folder.has_folder("a") && !folder.has_folder("a/x"));
        assert!(matches!(folder.has_file("a"), Err(ReadError::Missing)));
        assert!(matches!(folder.files("b"), Err(ReadError::Missing)));
        assert!(matches!(folder.read("a/../a/x"), Err(ReadError::Outside)));
    }

    #[test]
    fn a_fingerprint_matches_until_a_file_that_was_read_changes() {
        let (first, journal) = folder(&[("a", "1"), ("b", "1")]).journalled();
        first.read("a").unwrap();
        let inputs = journal.inputs().unwrap();
        assert!(inputs.matches(&folder(&[("a", "1"), ("b", "2")])));
        assert!(!inputs.matches(&folder(&[("a", "2"), ("b", "1")])));
    }
}
