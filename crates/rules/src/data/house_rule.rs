//! A rule that a module declares for itself, as the source text that the module carries.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Severity, Text};

/// A rule as its designer wrote it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HouseRule {
    /// What it is tried on.
    pub each: Subject,
    /// What must be true of each.
    pub holds: String,
    /// How much a breach matters.
    pub severity: Severity,
    /// What to say of a breach, with values in braces.
    pub message: Text,
    /// What `/` gives in it.
    #[serde(default, skip_serializing_if = "Division::rounds_down")]
    pub division: Division,
}

/// What a [`HouseRule`] is tried on.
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
    /// Where each piece of a kind has gone on a map, within one step of the turn tracker.
    Move {
        /// The kind's id.
        kind: String,
        /// The map's id.
        map: String,
        /// What it costs to enter a place.
        cost: String,
    },
}

impl HouseRule {
    /// An error, unless told otherwise.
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

/// What `/` gives in a rule.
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
