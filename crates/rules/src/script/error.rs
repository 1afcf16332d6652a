//! The errors of scripts: those found by parsing, and those of a run.

use std::ops::Range;

use crate::Text;

/// A mistake in a script.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptError {
    /// The bytes at fault.
    pub span: Range<usize>,
    /// The error message.
    pub message: Text,
    /// How to fix the mistake.
    pub hint: Text,
    /// For a name that is defined twice, the index of its first file, and its byte there.
    pub first: Option<(usize, usize)>,
}

/// Why an action cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// A script does not pass the checks of this release.
    #[error("a script has a mistake: {0}")]
    Invalid(String),
    /// The piece, or the game, has no such action.
    #[error("there is no action `{0}` here")]
    NoSuchAction(String),
    /// The script looped or calculated for too long.
    #[error("the script takes too many steps")]
    TooLong,
    /// Routines called one another too deeply.
    #[error("the script's routines are nested too deeply")]
    TooDeep,
    /// A number in a rule grew past what can be held exactly.
    #[error("a number is too large")]
    TooLarge,
}
