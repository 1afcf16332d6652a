//! How much a finding matters.

use serde::{Deserialize, Serialize};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing; nothing is wrong.
    Note,
    /// Probably a mistake, or allowed only on occasion.
    Warning,
    /// Wrong.
    Error,
}

impl Severity {
    /// The words by which a source names each severity.
    pub const NAMES: [&str; 3] = ["error", "warning", "note"];

    /// The severity that one of [`NAMES`](Self::NAMES) stands for.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "error" => Some(Self::Error),
            "warning" => Some(Self::Warning),
            "note" => Some(Self::Note),
            _ => None,
        }
    }
}
