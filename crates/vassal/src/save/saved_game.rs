//! A whole game in plain values, secrets included, which can be changed and written as a save.

use std::collections::{BTreeMap, BTreeSet};

use super::command::PlayerInfo;
use super::writer::SaveWriter;
use super::{BoardSetup, Scope};
use crate::group::Group;
use crate::{EncodeError, Metadata, Piece};

/// The map of a piece that is on none.
const NO_MAP: &str = "null";

/// All that a save holds. It has passwords and hidden pieces, so nothing in it is fit to print.
#[derive(Default)]
pub struct SavedGame {
    /// The boards of each map.
    pub boards: BTreeMap<String, Vec<BoardSetup>>,
    /// The stacks, decks and lone pieces. Later ones are drawn on top.
    pub groups: Vec<Group>,
    /// The global properties that the game has stored. Any other has its module's initial value.
    pub properties: BTreeMap<(Scope, String), String>,
    /// The state of each turn tracker, by its index in the module.
    pub turns: BTreeMap<usize, String>,
    /// The players who have joined.
    pub seats: Vec<RosterEntry>,
    /// The commands that depend on nothing in the module, such as notes, as they were written.
    pub(crate) verbatim: Vec<String>,
    /// The maps on which pieces never form stacks.
    pub(crate) unstacked_maps: BTreeSet<String>,
}

/// A player's place in the roster. Their password stays with it, and cannot be read.
#[derive(Clone)]
pub struct RosterEntry(pub(crate) PlayerInfo);

impl RosterEntry {
    /// The side of a player who has taken none.
    pub const OBSERVER: &str = "<observer>";

    /// The player's side, or [`OBSERVER`](Self::OBSERVER).
    pub fn side(&self) -> &str {
        &self.0.side
    }

    /// Whether someone holds a side by it, unlike an observer or a seat that a scenario closes.
    pub fn is_player(&self) -> bool {
        self.0.side != Self::OBSERVER && !self.0.is_closed_seat()
    }

    /// Gives the player another side.
    pub fn set_side(&mut self, side: &str) {
        side.clone_into(&mut self.0.side);
    }
}

impl SavedGame {
    /// Every piece, in the order of the groups.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.groups.iter().flat_map(|group| &group.pieces)
    }

    /// The bytes of a `.vsav` file for `module`, with `description` as its comment. A piece keeps
    /// its id, and one that cannot stack is taken out of its stack.
    pub fn write(self, module: &Metadata, description: &str) -> Result<Vec<u8>, EncodeError> {
        let mut save = SaveWriter::avoiding_ids(self.pieces().filter_map(Piece::id));
        for group in self.groups {
            let has_stacks = group
                .map
                .as_ref()
                .is_some_and(|it| !self.unstacked_maps.contains(it));
            group.write(&mut save, has_stacks)?;
        }
        for (map, boards) in &self.boards {
            save.boards(map, boards)?;
        }
        for ((scope, name), value) in &self.properties {
            let Scope::Zone { map, zone } = scope else {
                save.property(scope, name, value)?;
                continue;
            };
            // Vassal knows a zone's property by its board too, and ignores it on a board that lacks the zone.
            for BoardSetup { name: board, .. } in self.boards.get(map).into_iter().flatten() {
                let id = [name, zone, board, map].map(String::as_str).join("\t");
                save.push_command(&["GlobalProperty\t", &id, value, ""], ';')?;
            }
        }
        for (tracker, state) in &self.turns {
            save.turn_state(*tracker, state)?;
        }
        for RosterEntry(player) in &self.seats {
            let fields = ["PLAYER", &player.password, &player.name, &player.side];
            save.push_command(&fields, '\t')?;
        }
        save.components.extend(self.verbatim);
        // Like Vassal's own saves, it keeps passwords and hidden pieces from a casual look.
        save.finish_with(module, description, |it| {
            super::writer::obfuscate(it.as_bytes())
        })
    }
}

impl Group {
    /// Adds the group to `save`, on a map that may or may not have stacks.
    pub fn write(self, save: &mut SaveWriter, has_stacks: bool) -> Result<(), EncodeError> {
        let map = self.map.as_deref().unwrap_or(NO_MAP);
        if let Some(deck) = self.deck {
            return save.deck(map, self.at, deck, self.pieces).map(drop);
        }
        let stacks = |piece: &Piece| has_stacks && piece.can_stack();
        let (stacked, alone): (Vec<_>, Vec<_>) = self.pieces.into_iter().partition(stacks);
        for piece in alone {
            save.piece(map, self.at, piece)?;
        }
        if !stacked.is_empty() {
            save.stack(map, self.at, stacked)?;
        }
        Ok(())
    }
}
