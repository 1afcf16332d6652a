//! Finds what a step let the players learn, which no undo can take back.

use std::collections::BTreeSet;

use super::visibility::Visibility;
use super::{Game, View};
use crate::save::RosterEntry;

/// What a step brought to light. It names no piece, so any viewer may know it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exposure {
    /// How many cards left a deck that hid them.
    pub cards: usize,
    /// The sides of the roster, and [`RosterEntry::OBSERVER`], that were shown some other piece which
    /// had been hidden from them.
    pub sides: BTreeSet<String>,
}

/// A piece that is hidden before a step.
pub(super) struct Secret {
    index: usize,
    is_in_deck: bool,
    /// The sides that cannot see it in full.
    kept_from: Vec<String>,
}

impl Game<'_> {
    /// The pieces that are now hidden from someone.
    pub(super) fn secrets(&self) -> Vec<Secret> {
        let sides = self.roster.iter().map(|player| player.side.as_str());
        let sides: BTreeSet<_> = sides.chain([RosterEntry::OBSERVER]).collect();
        let pieces = self.store.live();
        let pieces = pieces.filter(|&index| !self.store[index].is_container());
        let hidden = pieces.filter(|&index| !self.is_seen_by(index, RosterEntry::OBSERVER));
        let secret = |index| {
            let blind = sides.iter().filter(|side| !self.is_seen_by(index, side));
            Secret {
                index,
                is_in_deck: self.is_in_deck(index),
                kept_from: blind.map(|&side| side.to_owned()).collect(),
            }
        };
        hidden.map(secret).collect()
    }

    /// Which of the `secrets` that the game had before its last step are out. A piece that the step
    /// removed counts if the step `has_chat`, which is how scripts read orders aloud.
    pub(super) fn exposure(&self, secrets: Vec<Secret>, has_chat: bool) -> Exposure {
        let mut exposure = Exposure::default();
        for secret in secrets {
            // Refresh Counters and some undos put a new piece in the place of the old.
            let index = self.store.find(self.store[secret.index].id());
            if secret.is_in_deck && index.is_some_and(|it| !self.is_in_deck(it)) {
                exposure.cards += 1;
                continue;
            }
            let is_told = |side: &String| index.map_or(has_chat, |it| self.is_seen_by(it, side));
            let told = secret.kept_from.into_iter().filter(is_told);
            exposure.sides.extend(told);
        }
        exposure
    }

    fn is_in_deck(&self, index: usize) -> bool {
        let parent = self.store[index].parent;
        parent.is_some_and(|it| self.store[it].is_deck())
    }

    fn is_seen_by(&self, index: usize, side: &str) -> bool {
        let view = match side {
            RosterEntry::OBSERVER => View::Observer,
            side => View::Side(side.to_owned()),
        };
        matches!(self.visibility(index, &view), Visibility::Full)
    }
}
