//! Saved games and logs, as files. [`crate::game`] plays them.

mod anonymize;
pub(crate) mod command;
mod encoding;
mod passwords;
mod recording;
mod writer;

pub use anonymize::Anonymizer;
pub use recording::Recording;
pub use writer::{SaveWriter, TurnLevelState};

pub use crate::board_setup::BoardSetup;
pub use crate::scope::Scope;
