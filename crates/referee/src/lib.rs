//! Reads saves and logs, and judges them by their module's rules.
//!
//! A [`GameFile`] and its [`LoadedModule`] make a [`GameView`], which gives the [`Position`] and
//! history that one viewer may know. [`export`] writes those as JSON or CSV, [`validate()`] audits
//! the files of a game in order, [`digest`] tells what happened in them, [`report`] lays that out as a web
//! page with the [`Verdict`] and a replay, and [`diff`]
//! compares two games or two modules. [`upgrade`] rewrites a game for a new version of its module.

mod change;
mod deeds;
mod dice;
pub mod diff;
pub mod digest;
mod error;
pub mod export;
mod game_file;
mod game_view;
mod history;
mod loaded_module;
mod places;
mod position;
mod records;
pub mod report;
pub mod rule_data;
pub mod scenario_source;
pub mod seats;
mod timeline;
pub mod upgrade;
mod validate;
mod wording;

pub use dice::{DiceTally, Luck, PlayerDice};
pub use error::{Error, FileError};
pub use game_file::GameFile;
pub use game_view::{GameView, ViewOptions};
pub use history::Step;
pub use loaded_module::{LoadedModule, module_id_of};
pub use position::Position;
pub use validate::{Books, ValidateOptions, Verdict, Waivers, validate};
