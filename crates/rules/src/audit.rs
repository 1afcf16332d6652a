//! Judging a game as it is played: what each step changed, and not only where it ended.
//!
//! Rules implement [`Audit`]. An [`Auditor`](crate::auditor::Auditor) keeps the state, shows them each [`Step`] and
//! [`Gap`], and marks their findings with the step, the turn and the side.

use std::collections::BTreeMap;

use crate::{Finding, Piece, Record, State};

/// The rules about a single position, ready to check any number of states.
pub type StateCheck<'d> = Box<dyn Fn(&State) -> Vec<Finding> + 'd>;

/// The rules about changes, ready to follow one game from its first known state.
pub type Audits<'d> = Vec<Box<dyn Audit + 'd>>;

/// Rules about what changes. One value follows one game, and may remember what it likes.
pub trait Audit {
    /// What is wrong with one step. A step that was undone is never shown.
    fn step(&mut self, step: &Step<'_>) -> Vec<Finding>;

    /// The game went on unseen. Gives what is wrong all the same, and what could not be checked.
    /// Whatever was remembered of the state must start again from [`Gap::after`].
    fn gap(&mut self, _gap: &Gap<'_>) -> Vec<Finding> {
        Vec::new()
    }

    /// A file ends, and the game is judged as it stands. Gives whatever has been held back, so that
    /// no finding names a step of another file.
    fn pause(&mut self) -> Vec<Finding> {
        Vec::new()
    }

    /// Nothing more is known of the game, which may stand in the middle of a turn.
    fn finish(&mut self, _state: &State) -> Vec<Finding> {
        Vec::new()
    }
}

/// One thing that a player did: a drag, or a menu entry with all that followed from it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// Its number in its log, from 1.
    pub number: usize,
    /// The id of the side at the controls, if the step says.
    pub side: Option<&'a str>,
    /// The game after it.
    pub state: &'a State,
    /// The game's own properties before it.
    pub properties_before: &'a BTreeMap<String, String>,
    /// Whether it moved the turn tracker.
    pub is_new_turn: bool,
    /// The pieces that it changed, each once.
    pub changes: &'a [Change],
    /// What its scripts wrote down, in order.
    pub records: &'a [Record],
}

/// Two moments of a game, with no steps to lead from one to the other.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Gap<'a> {
    /// The last moment known.
    pub before: &'a State,
    /// The next.
    pub after: &'a State,
    /// The pieces that differ, each once.
    pub changes: &'a [Change],
    /// How many times the turn tracker moved on. Below zero if it went back.
    pub turns: i64,
    /// How many records were written and not seen. Below zero if the count went back.
    pub records: i64,
}

/// One piece, followed by its [serial](Piece::serial). A new instance id alone is no change.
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

    /// Whether it stayed in play and changed its map or its named place.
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
