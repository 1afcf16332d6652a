//! How the pieces of a kind look and behave. Their fields and rows are a table of the game's data.

use indexmap::IndexMap;
use liege_reader::Shortcut;
use liege_rules::{ById, Text, Value};

use super::{BuiltInCommands, NamePlate, Place, Script};

#[derive(Debug)]
pub struct Kind {
    pub size: [u32; 2],
    /// The layers of the picture, bottom first.
    pub picture: Vec<Layer>,
    /// The template that other players see for a hidden piece, if it is not the built-in one.
    pub back: Option<String>,
    /// Where it shows a name that a player types, if it can be renamed.
    pub name_plate: Option<NamePlate>,
    /// The number fields that built-in pictures show.
    pub figures: Vec<String>,
    /// The fields that Liege added, which the designer did not declare.
    pub implicit: Vec<String>,
    pub built_ins: BuiltInCommands,
    pub movable: bool,
    /// Where each piece starts every game, if the kind has `start_at`.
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
    /// Whether the menu can change the field. Otherwise only scripts do.
    pub in_menu: bool,
    pub starts_as: Option<StartsAs>,
    /// For a flag, the shortcut that toggles it. For a number, the one that adds and the one that
    /// subtracts.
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

/// The value that a field takes when its piece leaves the palette.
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
    pub set: ById<Value>,
    pub add: IndexMap<String, i32>,
    pub send_to: Option<Place>,
    pub script: Option<Script>,
}
