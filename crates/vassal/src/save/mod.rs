//! Saved games and logs.

mod writer;

pub use writer::{BoardSetup, SaveWriter, Scope, TurnLevelState};
