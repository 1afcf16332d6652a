//! A game's state with a journal of its changes, so that they can be taken back.
//!
//! The audit tries scripts on the game's own state, since a copy for each step would cost more than
//! the script does.

use std::collections::BTreeMap;

use smol_str::SmolStr;

use super::state_access::position;
use crate::{Piece, State};

/// How to take back one change. An index is that of a piece at the time.
enum Undo {
    Field(usize, SmolStr, Option<SmolStr>),
    Piece(usize, Box<Piece>),
    Added,
    Removed(usize, Box<Piece>),
    Properties(BTreeMap<String, String>),
}

/// A state that is being changed. Dropping the draft keeps the changes.
pub struct Draft<'s> {
    state: &'s mut State,
    journal: Vec<Undo>,
    /// Whether the properties have been journalled since the last mark.
    has_saved_properties: bool,
}

/// A moment of a [`Draft`] that it can go back to.
#[derive(Clone, Copy)]
pub struct Mark(usize);

impl<'s> Draft<'s> {
    pub fn new(state: &'s mut State) -> Self {
        Self {
            state,
            journal: Vec::new(),
            has_saved_properties: false,
        }
    }

    pub fn state(&self) -> &State {
        self.state
    }

    pub fn piece(&self, serial: &str) -> Option<&Piece> {
        self.state.pieces.get(position(self.state, serial)?)
    }

    pub fn piece_mut(&mut self, serial: &str) -> Option<&mut Piece> {
        Some(self.piece_at_mut(position(self.state, serial)?))
    }

    pub fn piece_at_mut(&mut self, at: usize) -> &mut Piece {
        let piece = &mut self.state.pieces[at];
        self.journal.push(Undo::Piece(at, Box::new(piece.clone())));
        piece
    }

    /// Sets a field, and gives its old value. `None` if there is no such piece.
    pub fn set_field(&mut self, serial: &str, field: &str, value: &str) -> Option<String> {
        let at = position(self.state, serial)?;
        let properties = &mut self.state.pieces[at].properties;
        let old = properties.shared(field).cloned();
        if old.as_deref() != Some(value) {
            properties.insert(field, value);
            self.journal
                .push(Undo::Field(at, field.into(), old.clone()));
        }
        Some(old.unwrap_or_default().into())
    }

    pub fn add(&mut self, piece: Piece) {
        self.state.pieces.push(piece);
        self.journal.push(Undo::Added);
    }

    /// Takes a piece out of the game, and says whether it was there.
    pub fn remove(&mut self, serial: &str) -> bool {
        let Some(at) = position(self.state, serial) else {
            return false;
        };
        let piece = Box::new(self.state.pieces.remove(at));
        self.journal.push(Undo::Removed(at, piece));
        true
    }

    /// Puts `piece` in the place of the one with this serial, or adds it if there is none.
    pub fn replace(&mut self, serial: &str, piece: Piece) {
        match position(self.state, serial) {
            Some(at) => {
                let old = std::mem::replace(&mut self.state.pieces[at], piece);
                self.journal.push(Undo::Piece(at, Box::new(old)));
            }
            None => self.add(piece),
        }
    }

    pub fn properties_mut(&mut self) -> &mut BTreeMap<String, String> {
        if !std::mem::replace(&mut self.has_saved_properties, true) {
            let saved = self.state.properties.clone();
            self.journal.push(Undo::Properties(saved));
        }
        &mut self.state.properties
    }

    pub fn mark(&mut self) -> Mark {
        self.has_saved_properties = false;
        Mark(self.journal.len())
    }

    /// Takes back every change since `mark`.
    pub fn go_back_to(&mut self, mark: Mark) {
        self.has_saved_properties = false;
        let State {
            pieces, properties, ..
        } = &mut *self.state;
        for undo in self.journal.drain(mark.0..).rev() {
            match undo {
                Undo::Field(at, field, Some(old)) => pieces[at].properties.insert(&field, old),
                Undo::Field(at, field, None) => pieces[at].properties.remove(&field),
                Undo::Piece(at, old) => pieces[at] = *old,
                Undo::Added => drop(pieces.pop()),
                Undo::Removed(at, old) => pieces.insert(at, *old),
                Undo::Properties(old) => *properties = old,
            }
        }
    }
}
