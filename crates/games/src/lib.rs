//! The rules of the games that Liege can referee, each as a [`Ruleset`](liege_rules::Ruleset).
//!
//! ```
//! let go = liege_games::ruleset("go").unwrap();
//! assert!(go.pages().iter().any(|page| page.id == "go/ko"));
//! ```
//!
//! # Adding a game
//!
//! Rules that fit in one expression need no Rust: a module declares them as
//! [house rules](liege_rules::house). For the others:
//!
//! 1. Add a module to this crate, with a `RULESET` constant built by
//!    [`Ruleset::new`](liege_rules::Ruleset::new). Its documentation has an example.
//! 2. List the tables, fields and rows that the rules read in `Requirements`, which reports any
//!    that a module lacks. Read every number from those tables, so that a designer can change it.
//! 3. Write the rules. If each checks one piece or one step at a time, list them in a `Checklist`,
//!    as `combate` does. If they must remember earlier steps, implement
//!    [`Audit`](liege_rules::audit::Audit), as `go` does.
//! 4. Give each rule an id that starts with the ruleset's name, and a
//!    [`RulePage`](liege_rules::RulePage) for `liege explain`.
//! 5. Add the constant to [`RULESETS`], in `registry.rs`. A module can then name it.

mod checklist;
mod combate;
mod confrontation;
mod corlud;
pub mod go;
mod poniente;
mod registry;
mod requirements;
mod row_ref;
mod skirmish;

pub use registry::{RULESETS, ruleset};
