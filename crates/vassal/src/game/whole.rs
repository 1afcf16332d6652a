//! Copies a game out whole, to be written as a save, and tells which parts of it a viewer may know.

use std::collections::BTreeSet;

use super::properties::Reach;
use super::visibility::Visibility;
use super::{Game, View, VisiblePiece, tracker_index};
use crate::save::command::Command;
use crate::save::{Group, RosterEntry, SavedGame, Scope};
use crate::{EncodeError, sequence};

impl Game<'_> {
    /// The game as it now stands, with all its secrets.
    pub fn to_saved(&self) -> Result<SavedGame, EncodeError> {
        let stored = self.stored_property_names();
        let properties = self.properties.iter().flat_map(|(scope, values)| {
            let values = values.iter();
            values.map(|(name, value)| ((scope.clone(), name.clone()), value.clone()))
        });
        let turns = self.turns.iter().filter_map(|(id, state)| {
            let index = tracker_index(id)?;
            (!state.is_empty()).then(|| (index, (*state).to_owned()))
        });
        // A map whose boards are chosen by custom code has none here, and needs no command.
        let is_listed = |map: &str| self.recording.boards().any(|(it, _)| it == map);
        let boards = (self.boards.iter()).filter(|(map, laid)| !laid.is_empty() || is_listed(map));
        let maps = self.module.into_iter().flat_map(|it| it.maps());
        Ok(SavedGame {
            boards: boards.map(|(map, it)| (map.clone(), it.to_vec())).collect(),
            groups: self.store.live().filter_map(|it| self.group(it)).collect(),
            properties: properties.filter(|(key, _)| stored.contains(key)).collect(),
            turns: turns.collect(),
            seats: self
                .roster
                .iter()
                .map(|&it| RosterEntry(it.clone()))
                .collect(),
            verbatim: self.verbatim_commands()?,
            unstacked_maps: maps
                .filter(|it| !it.stacking)
                .map(|it| it.name.clone())
                .collect(),
        })
    }

    /// The piece with this id as `view` sees it, or `None` if it is hidden entirely.
    pub fn piece_seen(&self, id: &str, view: &View) -> Option<VisiblePiece> {
        self.visible_piece(self.store.find(id)?, view, Reach::Game)
    }

    /// Whether a piece is hidden from `view`, or there is a window that it cannot open.
    pub fn hides_from(&self, view: &View) -> bool {
        let mut pieces = self
            .store
            .live()
            .filter(|&it| !self.store[it].is_container());
        !self.can_see_every_map(view)
            || pieces.any(|index| !matches!(self.visibility(index, view), Visibility::Full))
    }

    /// The group that an item is, unless it is an empty stack or a piece in another group.
    fn group(&self, index: usize) -> Option<Group> {
        let item = &self.store[index];
        let is_listed = |parent: usize| {
            !self.store[parent].removed && self.store[parent].children.contains(&index)
        };
        let members = match item.is_container() {
            true => item.children.as_slice(),
            false if item.parent.is_some_and(is_listed) => &[],
            false => &[index],
        };
        let (map, at) = self.store.position(index);
        let pieces = members.iter().map(|&it| (*self.store[it].piece).clone());
        (item.is_deck() || !members.is_empty()).then(|| Group {
            map: map.map(|map| map.to_string()),
            at,
            deck: item.is_deck().then(|| item.piece.base().clone()),
            pieces: pieces.collect(),
        })
    }

    /// The commands of the steps played so far.
    fn played_commands(&self) -> impl Iterator<Item = &Command> {
        self.recording.steps[..self.steps_taken].iter().flatten()
    }

    /// The global properties that the file gives a value. A step also sets properties that no save
    /// holds, such as a turn tracker's, so it counts only for those that the module declares.
    fn stored_property_names(&self) -> BTreeSet<(Scope, String)> {
        let name = |command: &Command| match command {
            Command::Property {
                container,
                name,
                board,
                ..
            } if board.as_ref().is_none_or(|it| self.is_laid(it)) => {
                Some((self.scope(container, name), name.clone()))
            }
            _ => None,
        };
        let declared = self
            .module
            .into_iter()
            .flat_map(|it| it.initial_properties());
        let declared: BTreeSet<_> = declared.map(|(scope, name, _)| (scope, name)).collect();
        let played = self.played_commands().filter_map(name);
        let at_start = self.recording.setup.iter().filter_map(name);
        at_start
            .chain(played.filter(|it| declared.contains(it)))
            .collect()
    }

    /// The notes, the extensions in use, who lets others unmask their pieces, and the state that
    /// this crate does not follow.
    fn verbatim_commands(&self) -> Result<Vec<String>, EncodeError> {
        let mut commands: Vec<_> = self.notes.iter().map(|it| it.command.clone()).collect();
        for (name, version) in self.recording.extensions() {
            commands.push(sequence::join(["EXT", name, version], '\t')?);
        }
        let all = self.recording.setup.iter().chain(self.played_commands());
        let allowed = all.filter_map(|command| match command {
            Command::AllowUnmasking { passwords } => Some(passwords),
            _ => None,
        });
        if let Some(passwords) = allowed.last().filter(|it| !it.is_empty()) {
            commands.push(format!("UNMASK\t{}", sequence::join(passwords, '\t')?));
        }
        let saved = self
            .recording
            .setup
            .iter()
            .filter_map(|command| match command {
                Command::Opaque(text) | Command::Unknown(text) => Some(text),
                _ => None,
            });
        // A custom command in a step may be an event, which must not happen again.
        let played = self.played_commands().filter_map(|command| match command {
            Command::Opaque(text) => Some(text),
            _ => None,
        });
        commands.extend(saved.chain(played).cloned());
        let custom_turns = self
            .turns
            .iter()
            .filter(|(id, _)| tracker_index(id).is_none());
        for (id, state) in custom_turns {
            commands.push(sequence::join([&format!("TURN{id}"), *state], '\t')?);
        }
        Ok(commands)
    }
}
