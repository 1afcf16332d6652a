//! What the pieces of a kind look like and do. Their fields and rows are a table of the game's data.

use indexmap::IndexMap;
use liege_reader::Shortcut;
use liege_rules::{Text, Value};

use super::{BuiltInCommands, Place, Script};

#[derive(Debug)]
pub struct Kind {
    pub size: [u32; 2],
    /// Bottom first.
    pub picture: Vec<Layer>,
    /// The template of what others see of a hidden piece, if it is not the built-in one.
    pub back: Option<String>,
    /// The numbers that built-in pictures show.
    pub figures: Vec<String>,
    /// The fields that the designer did not declare.
    pub implicit: Vec<String>,
    pub built_ins: BuiltInCommands,
    pub movable: bool,
    /// Where each piece starts every game, if this kind's do.
    pub starts: Option<IndexMap<String, Place>>,
    /// The fields that change in play, by id.
    pub changes: IndexMap<String, Change>,
    pub actions: IndexMap<String, Action>,
}

#[derive(Debug)]
pub enum Layer {
    Template(String),
    Label(Label),
    Marker(Marker),
}

/// A strip with a flag's name, across the picture while the flag is set.
#[derive(Clone, Debug)]
pub struct Marker {
    pub field: String,
    pub color: Option<String>,
    /// How many of the kind's markers come before it.
    pub index: usize,
}

/// A changing number, written over the picture.
#[derive(Clone, Debug)]
pub struct Label {
    pub field: String,
    /// Its centre, from the picture's top left.
    pub at: [i32; 2],
    pub size: u32,
    pub color: String,
    pub suffix: String,
}

/// How players change a field.
#[derive(Debug)]
pub struct Change {
    pub control: Control,
    pub menu: Option<Text>,
    /// Otherwise only scripts change it.
    pub in_menu: bool,
    pub starts_as: Option<StartsAs>,
    /// For a flag, the one that toggles it. For a number, the one that adds and the one that subtracts.
    pub shortcuts: [Option<Shortcut>; 2],
}

#[derive(Debug)]
pub enum Control {
    Number {
        steps: Vec<i32>,
    },
    Flag {
        on: Text,
        off: Text,
    },
    Choice {
        table: String,
        group_by: Option<String>,
    },
}

/// What a field becomes when its piece leaves the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartsAs {
    Player,
    Here,
}

#[derive(Debug)]
pub struct Action {
    pub name: Text,
    pub menu: Option<Text>,
    pub shortcut: Option<Shortcut>,
    pub set: IndexMap<String, Value>,
    pub add: IndexMap<String, i32>,
    pub send_to: Option<Place>,
    pub script: Option<Script>,
}
