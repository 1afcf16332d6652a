//! What the audit learns from a run of a script: its writes, its reads and the rules that it breaks.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use indexmap::IndexMap;

use super::ast::{Citation, Scalar};
use crate::text::say;
use crate::{Finding, GameData, Piece, Text};

/// The values that the audit keeps for pieces, by serial and then by name.
pub type Memory = HashMap<String, HashMap<String, Scalar>>;

/// A part of a piece that can change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    /// Whether it is in the game.
    Presence,
    Place,
    Field(String),
}

/// A piece's serial, and one of its aspects.
pub type Slot = (String, Aspect);

/// The value of an [`Aspect`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Present(bool),
    /// The names of a map and of a place on it.
    Place(Option<String>, Option<String>),
    Field(String),
}

impl Aspect {
    /// The value that a piece has. A piece that is not in the game has only its presence.
    pub fn of(&self, piece: Option<&Piece>) -> Option<Content> {
        Some(match self {
            Self::Presence => Content::Present(piece.is_some()),
            Self::Place => Content::Place(piece?.map.clone(), piece?.location.clone()),
            Self::Field(field) => {
                Content::Field(piece?.property(field).unwrap_or_default().to_owned())
            }
        })
    }
}

/// Where in a run something happened.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin<'p> {
    /// The rule that the last `under` named.
    pub citation: Option<&'p Citation>,
    /// How many lines the script had said by then.
    pub lines: usize,
}

/// What a run did to one slot.
#[derive(Clone, Debug)]
pub struct Write<'p> {
    /// `None` if the run brought the piece into play.
    pub before: Option<Content>,
    pub after: Content,
    pub origin: Origin<'p>,
}

/// A test of a piece's serial and the id of one of its fields.
pub type Watch<'a> = &'a dyn Fn(&str, &str) -> bool;

/// What expressions can read of the audit, and what they were seen to read of the game.
pub struct Reads<'a> {
    memory: &'a Memory,
    /// What the run has remembered, which is kept only if the run is.
    pub remembered: Memory,
    /// Says which fields of which pieces the audit wants to know the use of, if any.
    is_watched: Option<Watch<'a>>,
    pub has_used_watched: Cell<bool>,
    /// The kinds whose pieces were counted or searched.
    pub searched: RefCell<Vec<String>>,
}

impl<'a> Reads<'a> {
    pub fn new(memory: &'a Memory, is_watched: Option<Watch<'a>>) -> Self {
        Self {
            memory,
            remembered: Memory::new(),
            is_watched,
            has_used_watched: Cell::new(false),
            searched: RefCell::default(),
        }
    }

    pub fn recall(&self, serial: &str, name: &str) -> Option<&Scalar> {
        let mut layers = [&self.remembered, self.memory].into_iter();
        layers.find_map(|memory| memory.get(serial)?.get(name))
    }

    pub fn is_watching(&self) -> bool {
        self.is_watched.is_some()
    }

    pub fn note_field(&self, serial: &str, field: &str) {
        if self.is_watched.is_some_and(|test| test(serial, field)) {
            self.has_used_watched.set(true);
        }
    }

    pub fn note_search(&self, kind: &str) {
        let mut searched = self.searched.borrow_mut();
        if !searched.iter().any(|known| known == kind) {
            searched.push(kind.to_owned());
        }
    }
}

/// Adds what a run has remembered to the audit's memory.
pub fn keep(memory: &mut Memory, remembered: Memory) {
    for (serial, values) in remembered {
        memory.entry(serial).or_default().extend(values);
    }
}

/// What runs did to the game, and what they found.
#[derive(Debug, Default)]
pub struct Effects<'p> {
    pub writes: IndexMap<Slot, Write<'p>>,
    /// The origin of each record.
    pub records: Vec<Origin<'p>>,
    /// The decks that were drawn from.
    pub decks: Vec<&'p str>,
    pub breaches: Vec<Finding>,
}

/// All that the audit learns from a run.
pub struct Trace<'p, 'a> {
    pub reads: Reads<'a>,
    pub effects: Effects<'p>,
    /// Whether to format the chat's lines, which only a finding needs.
    pub keeps_lines: bool,
}

/// Points a finding at a piece and its place.
pub fn blame(mut finding: Finding, piece: Option<&Piece>) -> Finding {
    finding.location = piece.and_then(|piece| piece.location.clone());
    finding.pieces(piece.map(|piece| &piece.id))
}

/// Adds to a message that it rests on a provisional table, if it does.
pub fn cite(data: &GameData, citation: &Citation, message: Text) -> Text {
    let table = citation.table.as_ref().and_then(|id| data.tables.get(id));
    match table.filter(|table| table.has_provisional()) {
        Some(table) => say!(
            "{message} (provisional figure: {table})",
            "{message} (cifra provisional: {table})",
            message = message,
            table = table.name
        ),
        None => message,
    }
}
