//! Decks of cards, and dice with faces of their own.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::Text;

/// The property of a card that holds the id of the pile that it is in, if it is in one.
pub const PILE: &str = "DeckName";
/// The property of a piece that is `true` while only one side sees its face.
pub const HIDDEN: &str = "ObscuredToOthers";

/// A face-down pile, from which cards come at random.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeckData {
    /// The deck's name.
    pub name: Text,
    /// The kind of its cards.
    pub kind: String,
    /// How many copies it has of each row of that kind.
    pub cards: IndexMap<String, u32>,
    /// The ids of its map and its place.
    pub at: [String; 2],
    /// The same for its discards, if it has a pile for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub discard_to: Option<[String; 2]>,
}

impl DeckData {
    /// The end of the id of a pile of discards.
    pub const DISCARDS: &str = ".discards";
}

/// Dice that are all alike, and whose faces are words or pictures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CustomDice {
    /// The name of the dice.
    pub name: Text,
    /// How many are rolled.
    pub count: u32,
    /// The faces of one, all equally likely.
    pub faces: Vec<DieFace>,
}

/// One face of a die.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DieFace {
    /// The face's name in the chat.
    pub name: Text,
    /// The number that the face adds to the total.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<i32>,
    /// The path of its picture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// Its colour, as `#rrggbb`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
}
