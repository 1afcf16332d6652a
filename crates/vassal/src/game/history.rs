//! A log's steps, each as what it changed for one viewer.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::{Game, Player, SeenPiece, Turn, View};
use crate::save::Scope;
use crate::save::command::Command;

/// Most steps touch a piece or two, but one that ends a turn may touch them all.
const PIECES_WORTH_A_THREAD: usize = 4;

/// What one step of a log did, as far as a viewer may know.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Its number, from 1.
    pub number: usize,
    /// Whether it takes back an earlier step. Old versions of Vassal do not say.
    pub is_undo: bool,
    /// Who moved a piece in it. No other command names a player.
    pub player: Option<Player>,
    /// What it wrote to the chat.
    pub chat: Vec<String>,
    /// The pieces that it changed.
    pub pieces: Vec<PieceChange>,
    /// The global properties that it changed.
    pub properties: Vec<PropertyChange>,
    /// The turn trackers that it moved, as they now stand.
    pub turns: Vec<Turn>,
    /// Whether it touched something that the viewer may not see.
    pub withheld: bool,
    /// Whether it hid a piece from the viewer, or showed one that had been hidden.
    pub hides_or_shows: bool,
}

/// A piece before and after a step. Coming out of hiding looks like arriving, and the reverse.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PieceChange {
    /// The piece before, unless it arrived.
    pub before: Option<SeenPiece>,
    /// The piece after, unless it left.
    pub after: Option<SeenPiece>,
}

/// A global property before and after a step.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PropertyChange {
    /// What the property belongs to.
    pub scope: Scope,
    /// Its name.
    pub name: String,
    /// Its value before, if it had one.
    pub before: Option<String>,
    /// Its value after.
    pub after: String,
}

/// Plays a game's remaining steps one at a time. Each costs only as much as it touches, so a piece
/// whose label or layer follows a global property is updated when a step next touches it.
#[derive(Debug)]
pub struct History<'a> {
    game: Game<'a>,
    view: View,
    last_seen: BTreeMap<String, SeenPiece>,
    /// The ids of the pieces that the viewer cannot see in full.
    hidden: BTreeSet<String>,
    turns: Vec<Turn>,
}

impl<'a> Game<'a> {
    /// The steps from here on, as `view` sees them.
    pub fn history(self, view: View) -> History<'a> {
        let start = self.snapshot(&view);
        let last_seen: BTreeMap<_, _> = start
            .pieces
            .into_iter()
            .map(|piece| (piece.id.clone(), piece))
            .collect();
        let pieces = self.table.live().map(|index| &self.table[index]);
        let hidden = pieces
            .filter(|item| !item.is_container() && !last_seen.contains_key(item.id()))
            .map(|item| item.id().to_owned())
            .collect();
        History {
            hidden,
            game: self,
            view,
            last_seen,
            turns: start.turns,
        }
    }
}

impl<'a> History<'a> {
    /// The game after the steps played so far.
    pub fn game(&self) -> &Game<'a> {
        &self.game
    }

    /// The pieces that the viewer now sees in full.
    pub fn pieces(&self) -> impl Iterator<Item = &SeenPiece> {
        self.last_seen.values().filter(|piece| !piece.concealed)
    }

    /// Whether some piece is now hidden from the viewer.
    pub fn has_hidden(&self) -> bool {
        !self.hidden.is_empty()
    }

    fn note_pieces(&mut self, step: &mut Step) {
        let table = &self.game.table;
        // An id that was removed and added again has two items, of which the later counts.
        let touched = table
            .touched
            .iter()
            .filter(|&&index| !table[index].is_container());
        let touched: BTreeMap<_, _> = touched.map(|&index| (table[index].id(), index)).collect();
        let seen: Vec<_> = Vec::from_iter(touched)
            .into_par_iter()
            .with_min_len(PIECES_WORTH_A_THREAD)
            .map(|(id, index)| {
                let index = table.find(id).unwrap_or(index);
                let exists = !table[index].removed;
                let after = exists.then(|| self.game.see_piece(index, &self.view));
                (id, exists, after.flatten())
            })
            .collect();
        for (id, exists, after) in seen {
            let is_hidden = exists && after.as_ref().is_none_or(|piece| piece.concealed);
            let was_hidden = match is_hidden {
                true => !self.hidden.insert(id.to_owned()),
                false => self.hidden.remove(id),
            };
            step.withheld |= is_hidden;
            let before = match &after {
                Some(piece) => self.last_seen.insert(id.to_owned(), piece.clone()),
                None => self.last_seen.remove(id),
            };
            let was_in_sight = before.as_ref().is_some_and(|piece| !piece.concealed);
            step.hides_or_shows |= exists && if is_hidden { was_in_sight } else { was_hidden };
            if before != after {
                step.pieces.push(PieceChange { before, after });
            }
        }
    }

    fn note_properties(&self, step: &mut Step) {
        let game = &self.game;
        for ((scope, name), before) in &game.replaced {
            let after = game
                .properties
                .get(scope)
                .and_then(|values| values.get(name));
            let Some(after) = after.filter(|&after| Some(after) != before.as_ref()) else {
                continue;
            };
            if game.sees_scope(scope, &self.view) {
                step.properties.push(PropertyChange {
                    scope: scope.clone(),
                    name: name.clone(),
                    before: before.as_deref().map(|before| game.scrub_value(before)),
                    after: game.scrub_value(after),
                });
            } else {
                step.withheld = true;
            }
        }
    }
}

impl Iterator for History<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let mut step = Step {
            number: self.game.step()?,
            ..Step::default()
        };
        for command in &self.game.recording.steps[step.number - 1] {
            match command {
                Command::Undo => step.is_undo = true,
                Command::Chat(text) => step.chat.push(self.game.scrub_prose(text)),
                Command::Move(movement) if step.player.is_none() => {
                    step.player = self.game.player(&movement.password);
                }
                _ => {}
            }
        }
        self.note_pieces(&mut step);
        self.note_properties(&mut step);
        let turns = self.game.see_turns();
        step.turns = turns
            .iter()
            .filter(|turn| !self.turns.contains(turn))
            .cloned()
            .collect();
        self.turns = turns;
        Some(step)
    }
}
