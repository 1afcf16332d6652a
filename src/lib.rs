//! Liege compiles, lints and referees Vassal games.
//!
//! This crate is the command line. Programs that want its parts use `liege-vassal`, `liege-rules`
//! and `liege-art`.

mod cli;
mod commands;
mod compile;
mod diff;
mod disk;
mod drawing;
mod facts;
mod folder;
mod game;
mod import;
pub mod lint;
mod manual;
mod native;
mod output;
mod overwrite;
mod play;
mod preview;
mod project;
mod receipt;
mod report;
mod roll;
mod rule_data;
mod source;
mod templates;
mod waivers;
mod watch;
mod wildcards;

pub use cli::run;
