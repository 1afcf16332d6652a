//! A rule that a module declares for itself, as the source text that the module carries.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Severity, Text};

/// A rule as its designer wrote it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HouseRule {
    /// The things that the rule is checked for.
    pub each: Subject,
    /// The condition that must be true of each.
    pub holds: String,
    /// The severity of a violation.
    pub severity: Severity,
    /// The message for a violation, with values in braces.
    pub message: Text,
    /// How `/` divides in this rule.
    #[serde(default, skip_serializing_if = "Division::rounds_down")]
    pub division: Division,
}

/// The things that a [`HouseRule`] is checked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Subject {
    /// Each piece of this kind.
    Piece(String),
    /// Each place of this map that has pieces.
    Location(String),
    /// Each side that a player can take.
    Side,
    /// Each move of a piece of a kind on a map, within one step of the turn tracker.
    Move {
        /// The kind's id.
        kind: String,
        /// The map's id.
        map: String,
        /// The expression for the cost of entering a place.
        cost: String,
        /// The steps that it may not take.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        limits: Vec<Limit>,
    },
    /// Each arrival of a piece of a kind on a map, from a box, another map or the palette.
    Entry {
        /// The kind's id.
        kind: String,
        /// The map's id.
        map: String,
    },
}

impl Subject {
    /// The id of the map that the rule is about, if it is about one.
    pub fn map(&self) -> Option<&str> {
        match self {
            Self::Location(map) | Self::Move { map, .. } | Self::Entry { map, .. } => Some(map),
            Self::Piece(_) | Self::Side => None,
        }
    }
}

/// A limit on the steps of a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    /// The condition that makes it apply to a step.
    pub when: String,
    /// Whether such a step may be taken as the last of a move. Otherwise it is never allowed.
    pub stops: bool,
    /// The reason that a finding gives.
    pub because: Option<Text>,
}

impl HouseRule {
    /// A rule whose violations are errors, and whose divisions round down.
    pub fn new(each: Subject, holds: impl Into<String>, message: Text) -> Self {
        Self {
            each,
            holds: holds.into(),
            severity: Severity::Error,
            message,
            division: Division::default(),
        }
    }
}

/// How `/` divides in a rule.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Division {
    /// A whole number, as in a script.
    #[default]
    RoundsDown,
    /// A fraction.
    Exact {
        /// The formulas that round down all the same, since scripts use them too.
        except: BTreeSet<String>,
    },
}

impl Division {
    pub(crate) fn rounds_down(&self) -> bool {
        *self == Self::RoundsDown
    }
}
