//! Saved games and logs, as files. [`crate::game`] plays them.

pub(crate) mod command;
mod encoding;
mod passwords;
mod recording;
mod writer;

pub(crate) use passwords::holds_password;
pub use recording::Recording;
pub use writer::{BoardSetup, SaveWriter, Scope, TurnLevelState};
