//! The interface for rules about changes, which check each step of a game and not only its last
//! position.
//!
//! Rules implement [`Audit`]. An [`Auditor`](crate::auditor::Auditor) keeps the state, shows them each [`Step`] and
//! [`Gap`], and marks their findings with the step, the turn and the side.

use std::collections::BTreeMap;

use crate::{Finding, Piece, Record, State};

/// The rules about a single position, ready to check any number of states.
pub type StateCheck<'d> = Box<dyn Fn(&State) -> Vec<Finding> + 'd>;

/// The rules about changes, ready to follow one game from its first known state.
pub type Audits<'d> = Vec<Box<dyn Audit + 'd>>;

/// Rules about changes. One instance follows one game, and may keep any state of its own.
pub trait Audit {
    /// Checks one step. A step that was undone is never shown.
    fn step(&mut self, step: &Step<'_>) -> Vec<Finding>;

    /// Checks a stretch of play that has no log. Returns what is certainly wrong, and notes on what
    /// could not be checked. Any remembered state must restart from [`Gap::after`].
    fn gap(&mut self, _gap: &Gap<'_>) -> Vec<Finding> {
        Vec::new()
    }

    /// Returns the findings that have been held back. Called at the end of each file, so that no
    /// finding names a step of another file.
    fn flush(&mut self) -> Vec<Finding> {
        Vec::new()
    }

    /// Makes the final checks, after the last known state. That may be in the middle of a turn.
    fn finish(&mut self, _state: &State) -> Vec<Finding> {
        Vec::new()
    }
}

/// One thing that a player did: a drag, or a menu entry with all that followed from it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The step's number in its log, from 1.
    pub number: usize,
    /// The id of the side at the controls, if the step says.
    pub side: Option<&'a str>,
    /// The game after the step.
    pub state: &'a State,
    /// The game's global properties before the step.
    pub properties_before: &'a BTreeMap<String, String>,
    /// Whether the step moved the turn tracker.
    pub is_new_turn: bool,
    /// The pieces that the step changed, each once.
    pub changes: &'a [Change],
    /// The records that the step's scripts wrote, in order.
    pub records: &'a [Record],
}

/// Two moments of a game, with no steps to lead from one to the other.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Gap<'a> {
    /// The last known state before the gap.
    pub before: &'a State,
    /// The first known state after the gap.
    pub after: &'a State,
    /// The pieces that differ, each once.
    pub changes: &'a [Change],
    /// How many times the turn tracker moved on. Below zero if it went back.
    pub turns: i64,
    /// How many records were written and not seen. Below zero if the count went back.
    pub records: i64,
}

/// A change to one piece, which is tracked by its [serial](Piece::serial). A new instance id alone is
/// no change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The piece before, unless it arrived.
    pub before: Option<Piece>,
    /// The piece after, unless it left.
    pub after: Option<Piece>,
}

impl Change {
    /// The piece's [serial](Piece::serial).
    pub fn serial(&self) -> Option<&str> {
        self.after
            .as_ref()
            .or(self.before.as_ref())
            .map(Piece::serial)
    }

    /// Whether the piece stayed in play and changed its map or its named place.
    pub fn is_move(&self) -> bool {
        let both = self.before.as_ref().zip(self.after.as_ref());
        both.is_some_and(|(old, new)| (&old.map, &old.location) != (&new.map, &new.location))
    }

    /// A property's values before and after, if the piece stayed in play and they differ.
    pub fn of(&self, property: &str) -> Option<(&str, &str)> {
        let old = self.before.as_ref()?.property(property).unwrap_or_default();
        let new = self.after.as_ref()?.property(property).unwrap_or_default();
        (old != new).then_some((old, new))
    }
}
