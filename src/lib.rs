//! The command line of Liege, which compiles, lints and referees Vassal games.
//!
//! This crate handles arguments, files and the terminal. The work is done by the libraries under
//! `crates/`, which take bytes and give values.

mod cli;
mod commands;
mod companions;
mod disk;
mod disk_folder;
mod games;
mod module_finder;
mod output;
mod overwrite;
mod progress;
mod project;
mod receipt;
mod watch;
mod wildcards;

pub use cli::run;
pub use companions::check_file;
