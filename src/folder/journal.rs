//! What was asked of a folder, and its answers. While they stay the same, so does whatever was made from them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Folder;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Question {
    Read,
    HasFile,
    HasFolder,
    Files,
}

/// A digest of the answer to each question about each path.
type Answers = BTreeMap<Question, BTreeMap<String, String>>;

/// It is void once a file changes as it is being kept, since nobody knows what saw which version.
#[derive(Clone, Debug)]
pub struct Journal(Arc<Mutex<Option<Answers>>>);

/// All that something was made from.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    /// The version, and the size and date of the program, which tell two builds of a version apart.
    liege: (String, u64, SystemTime),
    answers: Answers,
}

impl Journal {
    pub(super) fn new() -> Self {
        Self(Arc::new(Mutex::new(Some(Answers::new()))))
    }

    pub(super) fn note(&self, question: Question, path: &str, answer: &str) {
        let mut answers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        answers.take_if(|answers| {
            let earlier = answers
                .entry(question)
                .or_default()
                .insert(path.into(), answer.into());
            earlier.is_some_and(|earlier| earlier != answer)
        });
    }

    pub fn basis(&self) -> Option<Basis> {
        let program = std::env::current_exe().and_then(std::fs::metadata).ok()?;
        let version = env!("CARGO_PKG_VERSION").into();
        Some(Basis {
            liege: (version, program.len(), program.modified().ok()?),
            answers: self
                .0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .clone()?,
        })
    }
}

impl Basis {
    /// Asks `folder` everything again.
    pub fn holds_in(&self, folder: &Folder) -> bool {
        let (folder, journal) = folder.journalled();
        for (question, paths) in &self.answers {
            for path in paths.keys() {
                match question {
                    Question::Read => drop(folder.read(path)),
                    Question::HasFile => drop(folder.has_file(path)),
                    Question::HasFolder => drop(folder.has_folder(path)),
                    Question::Files => drop(folder.files(path)),
                }
            }
        }
        journal.basis().as_ref() == Some(self)
    }
}
