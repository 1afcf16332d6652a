//! Records what a build read from a folder, so that the next can tell whether any of it changed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::Folder;

/// The method of [`Folder`] that was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum FileQuery {
    Read,
    HasFile,
    HasFolder,
    Files,
}

/// A digest of the answer to each query about each path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InputFingerprint(BTreeMap<FileQuery, BTreeMap<String, String>>);

/// Records each file read during a build. Invalid if a file changed in mid-build.
#[derive(Clone, Debug)]
pub struct Journal(Arc<Mutex<Option<InputFingerprint>>>);

impl Journal {
    pub(super) fn new() -> Self {
        Self(Arc::new(Mutex::new(Some(InputFingerprint::default()))))
    }

    pub(super) fn record(&self, query: FileQuery, path: &str, answer: &str) {
        let mut inputs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        inputs.take_if(|InputFingerprint(answers)| {
            let earlier = (answers.entry(query).or_default()).insert(path.into(), answer.into());
            earlier.is_some_and(|earlier| earlier != answer)
        });
    }

    /// The fingerprint of everything read so far, or `None` if the journal is invalid.
    pub fn inputs(&self) -> Option<InputFingerprint> {
        let inputs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        inputs.clone()
    }
}

impl InputFingerprint {
    /// Whether `folder` still gives the same answer to every query.
    pub fn matches(&self, folder: &Folder) -> bool {
        let (folder, journal) = folder.journalled();
        for (query, paths) in &self.0 {
            for path in paths.keys() {
                match query {
                    FileQuery::Read => drop(folder.read(path)),
                    FileQuery::HasFile => drop(folder.has_file(path)),
                    FileQuery::HasFolder => drop(folder.has_folder(path)),
                    FileQuery::Files => drop(folder.files(path)),
                }
            }
        }
        journal.inputs().as_ref() == Some(self)
    }
}
