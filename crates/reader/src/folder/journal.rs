//! Records what a build read from a folder, so that the next can tell whether any of it changed.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Read};
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::{Folder, ReadError, fingerprint, fingerprint_of};

/// The method of [`Folder`] that was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum FileQuery {
    Read,
    ReadStart,
    HasFile,
    HasFolder,
    Files,
}

/// What a query gave, in short.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Answer {
    size: u64,
    fingerprint: String,
}

impl Answer {
    pub(super) fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self {
            size: bytes.as_ref().len() as u64,
            fingerprint: fingerprint(bytes.as_ref()),
        }
    }

    /// As [`of`](Self::of), for all that is left in `file`.
    pub(super) fn of_all(file: impl Read) -> io::Result<Self> {
        let (mut file, mut size) = (BufReader::with_capacity(1 << 16, file), 0);
        let fingerprint = fingerprint_of(|out| io::copy(&mut file, out).map(|all| size = all))?;
        Ok(Self { size, fingerprint })
    }

    /// The answer that is an error, which no file's bytes can be taken for.
    pub(super) fn failure(error: &ReadError) -> Self {
        Self {
            size: 0,
            fingerprint: format!("{error:?}"),
        }
    }
}

/// The answer to each query about each path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InputFingerprint(BTreeMap<FileQuery, BTreeMap<String, Answer>>);

/// Records each file read during a build. Invalid if a file changed in mid-build.
#[derive(Clone, Debug)]
pub struct Journal(Arc<Mutex<Option<InputFingerprint>>>);

impl Journal {
    pub(super) fn new() -> Self {
        Self(Arc::new(Mutex::new(Some(InputFingerprint::default()))))
    }

    pub(super) fn record(&self, query: FileQuery, path: &str, answer: &Answer) {
        let mut inputs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        inputs.take_if(|InputFingerprint(answers)| {
            let earlier = (answers.entry(query).or_default()).insert(path.into(), answer.clone());
            earlier.is_some_and(|earlier| earlier != *answer)
        });
    }

    fn answer(&self, query: FileQuery, path: &str) -> Option<Answer> {
        let inputs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        inputs.as_ref()?.0.get(&query)?.get(path).cloned()
    }

    /// The fingerprint of everything read so far, or `None` if the journal is invalid.
    pub fn inputs(&self) -> Option<InputFingerprint> {
        let inputs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        inputs.clone()
    }
}

impl InputFingerprint {
    /// Whether `folder` still gives the same answer to every query. It is not asked again what one of
    /// its journals knows, and it is asked for the largest files last, since a scan is slow to read.
    pub fn matches(&self, folder: &Folder) -> bool {
        let (folder, own) = folder.journalled();
        let queries = self.0.iter().flat_map(|(&query, paths)| {
            (paths.iter()).map(move |(path, answer)| (query, path, answer))
        });
        let mut queries = Vec::from_iter(queries);
        queries.sort_by_key(|(.., answer)| answer.size);
        queries.into_iter().all(|(query, path, answer)| {
            let known = folder.journals.iter().find_map(|it| it.answer(query, path));
            match (known, query) {
                (Some(known), _) => {
                    (folder.journals.iter()).for_each(|it| it.record(query, path, &known));
                }
                (None, FileQuery::Read) => folder.record_file(path),
                (None, FileQuery::ReadStart) => drop(folder.read_start(path)),
                (None, FileQuery::HasFile) => drop(folder.has_file(path)),
                (None, FileQuery::HasFolder) => drop(folder.has_folder(path)),
                (None, FileQuery::Files) => drop(folder.files(path)),
            }
            own.answer(query, path).as_ref() == Some(answer)
        })
    }
}
