//! Checks any Vassal module or extension for problems that Vassal does not report on opening it.
//!
//! [`check_bytes`] runs every [`Rule`]. The rules are in `rules/`, and `rules.rs` lists them. Each
//! is a function that reads a `LintContext` and adds a `Problem` to a `Report` for each thing
//! wrong.

mod archive_files;
mod check;
mod companions;
mod component;
mod context;
mod definition;
mod expression_fields;
mod key_index;
mod map_index;
mod property_index;
mod report;
mod rule;
mod rules;
mod scenario;
mod trait_fields;
mod uses;

pub use check::{
    FaultsByRule, Inherited, check_built, check_bytes, check_bytes_with, faults_by_rule,
};
pub use companions::Companions;
pub use rule::Rule;
pub use uses::{Role, Use, uses};
