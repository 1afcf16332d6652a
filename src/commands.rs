//! One file for each command, with its `Args` and a `run` function that `cli` calls.
//!
//! The doc comments on `Args` and its fields are the command's `--help` text.

pub mod build;
pub mod check;
pub mod completions;
pub mod cut;
pub mod diff;
pub mod digest;
pub mod explain;
pub mod export;
pub mod grid;
pub mod import;
pub mod init;
pub mod preview;
pub mod report;
pub mod roll;
pub mod seats;
pub mod simulate;
pub mod upgrade;
pub mod uses;
pub mod validate;
