//! Saved games and logs, as files. [`crate::game`] plays them.

mod anonymize;
pub(crate) mod command;
mod encoding;
mod passwords;
mod recording;
mod writer;

pub use anonymize::Anonymizer;
pub use recording::Recording;
pub use writer::{BoardSetup, SaveWriter, Scope, TurnLevelState};
