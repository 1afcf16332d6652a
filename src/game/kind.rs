//! What the pieces of a kind look like and do. Their fields and rows are a table of the game's data.

use indexmap::IndexMap;
use liege_rules::{Text, Value};

use super::{Place, Script};

#[derive(Debug)]
pub struct Kind {
    pub size: [u32; 2],
    /// Bottom first. Empty for the default counter.
    pub picture: Vec<Layer>,
    pub can_clone: bool,
    pub can_delete: bool,
    pub facings: Option<u32>,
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
    pub set: IndexMap<String, Value>,
    pub add: IndexMap<String, i32>,
    pub send_to: Option<Place>,
    pub script: Option<Script>,
}
