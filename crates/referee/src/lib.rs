//! Reads saves and logs, and judges them by their module's rules.
//!
//! A [`GameFile`] and its module make a [`Play`], which gives the [`Position`] and history that one
//! viewer may know. [`validate`] audits the files of a game in order, [`report`] lays the
//! [`Verdict`] out as a web page, and [`diff`] compares two games or two modules.

pub mod diff;
mod error;
mod play;
pub mod report;
pub mod rule_data;
mod waivers;

pub use error::{Error, FileError};
pub use play::{
    Books, Edition, GameFile, Play, Position, Step, ValidateOptions, Verdict, ViewOptions,
    history_sheet, id_of, piece_sheet, validate,
};
pub use waivers::Waivers;
