//! A kind's built-in commands, and their settings.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use liege_rules::{ById, Value};

use super::{Command, MenuEntry, Place};

/// The flag of a piece that can flip.
pub const FLIPPED: &str = "flipped";

#[derive(Debug, Default)]
pub struct BuiltInCommands {
    /// The commands that the kind has.
    pub entries: BTreeMap<Command, MenuEntry>,
    pub steps: Option<Steps>,
    pub facings: Option<u32>,
    pub range: Option<Range>,
    pub starts_hidden: bool,
    pub eliminate_to: Option<BySide>,
    pub wait_in: Option<BySide>,
}

impl BuiltInCommands {
    pub fn can(&self, command: Command) -> bool {
        self.entries.contains_key(&command)
    }
}

#[derive(Debug)]
pub struct Steps {
    pub most: i64,
    /// The field that says how many steps each piece has, if they differ.
    pub field: Option<String>,
}

impl Steps {
    /// The number of steps of a piece with these values.
    pub fn of(&self, values: &ById<Value>) -> i64 {
        let own = self
            .field
            .as_ref()
            .and_then(|field| values.get(field)?.number());
        own.unwrap_or(self.most)
    }
}

/// How far the shaded area around a piece reaches.
#[derive(Debug)]
pub enum Range {
    Fixed(u32),
    Field(String),
}

/// A place that may depend on the piece's side.
#[derive(Debug)]
pub enum BySide {
    All(Place),
    Each {
        field: String,
        places: IndexMap<String, Place>,
    },
}

impl BySide {
    /// The place of a piece with these values.
    pub fn of(&self, values: &ById<Value>) -> Option<&Place> {
        match self {
            Self::All(place) => Some(place),
            Self::Each { field, places } => places.get(values.get(field)?.word()?),
        }
    }
}
