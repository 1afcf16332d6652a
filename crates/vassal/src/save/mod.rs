//! Reads, writes and anonymizes the files of saved games and logs. [`crate::game`] replays them.

mod anonymize;
mod carry;
pub(crate) mod command;
mod empty_stacks;
mod encoding;
mod passwords;
mod recording;
mod refresh;
mod saved_game;
mod seats;
pub(crate) mod undo;
mod writer;

pub use anonymize::Anonymizer;
pub(crate) use carry::degrees;
pub use recording::Recording;
pub use refresh::Refreshed;
pub use saved_game::{RosterEntry, SavedGame};
pub use seats::{hand_over, strip_passwords};
pub use undo::{Fate, speaker};
pub use writer::{SaveWriter, TurnLevelState};

pub use crate::board_setup::BoardSetup;
pub use crate::group::Group;
pub use crate::scope::Scope;
