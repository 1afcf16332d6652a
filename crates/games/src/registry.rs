//! The list of built-in rulesets.

use liege_rules::Ruleset;

use crate::{combate, confrontation, corlud, go, poniente, skirmish};

/// The ruleset of every game that has one. [`Ruleset::HOUSE`] is not among them.
pub const RULESETS: &[Ruleset] = &[
    corlud::RULESET,
    poniente::RULESET,
    combate::RULESET,
    go::RULESET,
    skirmish::RULESET,
    confrontation::RULESET,
];

/// The ruleset with this name: one of [`RULESETS`], or [`Ruleset::HOUSE`].
pub fn ruleset(name: &str) -> Option<&'static Ruleset> {
    Ruleset::find(RULESETS, name)
}
