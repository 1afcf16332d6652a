//! Checks anyone's module or extension for faults that Vassal opens in silence.
//!
//! [`check_bytes`] runs every [`Rule`]. Each rule has a file in `rules/`.

mod atlas;
mod check;
mod companions;
mod files;
mod report;
mod rule;
mod rules;
mod scenario;
mod script;
mod subject;
mod wiring;

pub use check::{Faults, check_built, check_bytes, check_bytes_with, errors};
pub use companions::Companions;
pub use rule::Rule;
