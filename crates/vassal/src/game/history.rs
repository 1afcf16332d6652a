//! Replays a log, and reports the changes that one viewer sees in each step.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rayon::prelude::*;

use super::properties::Reach;
use super::{Exposure, Game, Player, SeatChange, Turn, View, VisiblePiece};
use crate::save::command::Command;
use crate::save::{Fate, Scope, undo};

/// The fewest pieces that are given to one thread. Most steps touch a piece or two, but one that
/// ends a turn may touch them all.
const MIN_PIECES_PER_THREAD: usize = 4;

/// The effects of one step of a log, as far as a viewer may know them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Its number, from 1.
    pub number: usize,
    /// Whether it takes back an earlier step. Before 3.7, that shows only if the step wrote to the
    /// chat or ran a script.
    pub is_undo: bool,
    /// What became of it.
    pub fate: Fate,
    /// What it brought to light, if it was undone.
    pub exposure: Exposure,
    /// A hash of its commands, by which it is known again in an appended log.
    pub fingerprint: u64,
    /// Whether it moved a piece.
    pub has_move: bool,
    /// The players who joined, left or changed sides in it.
    pub seats: Vec<SeatChange>,
    /// The player who moved a piece in the step. No other command names a player.
    pub player: Option<Player>,
    /// The messages that it wrote to the chat.
    pub chat: Vec<String>,
    /// The pieces that it changed.
    pub pieces: Vec<PieceChange>,
    /// The global properties that it changed.
    pub properties: Vec<PropertyChange>,
    /// The turn trackers that it moved, as they now stand.
    pub turns: Vec<Turn>,
    /// Whether it changed something that the viewer may not see.
    pub withheld: bool,
    /// Whether some of that is still hidden after it, and was not just removed.
    pub keeps_hidden: bool,
    /// How many pieces it removed that were hidden from the viewer.
    pub hidden_removed: usize,
    /// Whether it hid a piece from the viewer, or showed one that had been hidden.
    pub hides_or_shows: bool,
}

/// A piece before and after a step. A piece that is revealed looks as if it arrived, and one that
/// is hidden as if it left.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PieceChange {
    /// The piece before, unless it arrived.
    pub before: Option<Arc<VisiblePiece>>,
    /// The piece after, unless it left.
    pub after: Option<Arc<VisiblePiece>>,
}

/// A global property before and after a step.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PropertyChange {
    /// The property's owner.
    pub scope: Scope,
    /// Its name.
    pub name: String,
    /// Its value before, if it had one.
    pub before: Option<String>,
    /// Its value after.
    pub after: String,
}

/// An iterator that plays a game's remaining steps. It evaluates only the pieces that a step
/// touches, so it leaves out the values that follow other pieces or global properties.
#[derive(Debug)]
pub struct History<'a> {
    game: Game<'a>,
    view: View,
    last_seen: BTreeMap<String, Arc<VisiblePiece>>,
    /// The hash of each piece that the viewer cannot see in full, by its id.
    hidden: BTreeMap<String, u64>,
    turns: Vec<Turn>,
}

impl<'a> Game<'a> {
    /// The steps from here on, as `view` sees them.
    pub fn history(self, view: View) -> History<'a> {
        let (mut last_seen, mut hidden) = (BTreeMap::new(), BTreeMap::new());
        for index in self
            .store
            .live()
            .filter(|&it| !self.store[it].is_container())
        {
            let (id, seen) = (
                self.store[index].id(),
                self.visible_piece(index, &view, Reach::Piece),
            );
            if seen.as_ref().is_none_or(|piece| piece.concealed) {
                hidden.insert(id.to_owned(), self.hash_of(index));
            }
            last_seen.extend(seen.map(|piece| (id.to_owned(), Arc::new(piece))));
        }
        History {
            turns: self.current_turns(),
            game: self,
            view,
            last_seen,
            hidden,
        }
    }

    /// A hash of a piece's place and state, to tell whether a hidden piece really changed. A step
    /// also touches the pieces that merely share a stack with one that moves, and marking it as
    /// withheld for those would reveal that they are there.
    fn hash_of(&self, index: usize) -> u64 {
        let mut hasher = DefaultHasher::new();
        let (map, at) = self.store.position(index);
        (map, at.x, at.y).hash(&mut hasher);
        for each in self.store[index].piece.traits() {
            each.state_text().hash(&mut hasher);
        }
        self.global_fields_of(index).hash(&mut hasher);
        hasher.finish()
    }
}

impl<'a> History<'a> {
    /// The game after the steps played so far.
    pub fn game(&self) -> &Game<'a> {
        &self.game
    }

    /// The pieces that the viewer now sees in full.
    pub fn pieces(&self) -> impl Iterator<Item = &VisiblePiece> {
        let seen = self.last_seen.values().map(Arc::as_ref);
        seen.filter(|piece| !piece.concealed)
    }

    /// Whether some piece is now hidden from the viewer.
    pub fn has_hidden(&self) -> bool {
        !self.hidden.is_empty()
    }

    /// Whether some piece outside the decks is now hidden from the viewer.
    pub fn has_hidden_in_play(&self) -> bool {
        let store = &self.game.store;
        let mut hidden = self.hidden.keys().filter_map(|id| store.find(id));
        hidden.any(|index| store[index].parent.is_none_or(|it| !store[it].is_deck()))
    }

    /// Whether a piece is hidden from the viewer, or there is a window that they cannot open.
    pub fn has_secrets(&self) -> bool {
        self.has_hidden() || !self.game.can_see_every_map(&self.view)
    }

    fn add_piece_changes(&mut self, step: &mut Step) {
        let store = &self.game.store;
        // An id that was removed and added again has two items. The later one is used.
        let touched = store
            .touched
            .iter()
            .filter(|&&index| !store[index].is_container());
        let touched: BTreeMap<_, _> = touched.map(|&index| (store[index].id(), index)).collect();
        let seen: Vec<_> = Vec::from_iter(touched)
            .into_par_iter()
            .with_min_len(MIN_PIECES_PER_THREAD)
            .map(|(id, index)| {
                let index = store.find(id).unwrap_or(index);
                let exists = !store[index].removed;
                let after =
                    exists.then(|| self.game.visible_piece(index, &self.view, Reach::Piece));
                (id, index, exists, after.flatten().map(Arc::new))
            })
            .collect();
        for (id, index, exists, after) in seen {
            let is_hidden = exists && after.as_ref().is_none_or(|piece| piece.concealed);
            let hash = is_hidden.then(|| self.game.hash_of(index));
            let old_hash = match hash {
                Some(hash) => self.hidden.insert(id.to_owned(), hash),
                None => self.hidden.remove(id),
            };
            let was_hidden = old_hash.is_some();
            step.withheld |= hash != old_hash && (is_hidden || !exists);
            step.keeps_hidden |= hash != old_hash && is_hidden;
            step.hidden_removed += usize::from(was_hidden && !exists);
            let before = match &after {
                Some(piece) => self.last_seen.insert(id.to_owned(), Arc::clone(piece)),
                None => self.last_seen.remove(id),
            };
            let was_in_sight = before.as_ref().is_some_and(|piece| !piece.concealed);
            step.hides_or_shows |= exists && if is_hidden { was_in_sight } else { was_hidden };
            if before != after {
                step.pieces.push(PieceChange { before, after });
            }
        }
        // Sort concealed pieces by position, since the order of their ids would identify them.
        step.pieces.sort_by_cached_key(|change| {
            let seen = change.before.iter().chain(&change.after);
            let concealed = seen.filter(|piece| piece.concealed);
            concealed
                .map(|piece| (piece.map.clone(), piece.at))
                .collect::<Vec<_>>()
        });
    }

    fn add_property_changes(&self, step: &mut Step) {
        let game = &self.game;
        for ((scope, name), before) in &game.previous_values {
            let after = game
                .properties
                .get(scope)
                .and_then(|values| values.get(name));
            let Some(after) = after.filter(|&after| Some(after) != before.as_ref()) else {
                continue;
            };
            if game.can_see_scope(scope, &self.view) {
                step.properties.push(PropertyChange {
                    scope: scope.clone(),
                    name: name.clone(),
                    before: before.as_deref().map(|before| game.scrub_value(before)),
                    after: game.scrub_value(after),
                });
            } else {
                (step.withheld, step.keeps_hidden) = (true, true);
            }
        }
    }
}

impl Iterator for History<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let (recording, index) = (self.game.recording, self.game.steps_taken);
        let (commands, fate) = (recording.steps.get(index)?, *recording.fates.get(index)?);
        let secrets = matches!(fate, Fate::Undone { .. }).then(|| self.game.secrets());
        let changes_roster = |it: &Command| matches!(it, Command::Join(_) | Command::Leave { .. });
        let roster = (commands.iter().any(changes_roster)).then(|| self.game.roster.clone());
        let mut step = Step {
            number: self.game.step()?,
            is_undo: fate == Fate::Undoes,
            fate,
            fingerprint: undo::fingerprint(commands),
            ..Step::default()
        };
        for command in commands {
            match command {
                Command::Chat(text) => step.chat.push(self.game.scrub_free_text(text)),
                Command::Move(movement) if step.player.is_none() => {
                    step.has_move = true;
                    step.player = self.game.player(&movement.password);
                }
                _ => {}
            }
        }
        if let Some(secrets) = secrets {
            step.exposure = self.game.exposure(secrets, !step.chat.is_empty());
        }
        if let Some(roster) = roster {
            step.seats = self.game.seat_changes(&roster);
        }
        self.add_piece_changes(&mut step);
        self.add_property_changes(&mut step);
        let turns = self.game.current_turns();
        step.turns = turns
            .iter()
            .filter(|turn| !self.turns.contains(turn))
            .cloned()
            .collect();
        self.turns = turns;
        Some(step)
    }
}
