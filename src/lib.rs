//! The command line of Liege, which compiles, lints and referees Vassal games.
//!
//! This crate handles arguments, files and the terminal. The work is done by the libraries under
//! `crates/`, which take bytes and give values.

mod build_record;
mod cli;
mod commands;
mod disk;
mod disk_folder;
mod game_args;
mod module_check;
mod module_files;
mod module_finder;
mod module_writer;
mod output;
mod overwrite;
mod progress;
mod project;
mod rules_file;
mod watch;
mod wildcards;

pub use cli::run;
pub use module_check::check_file;
