//! A game at one moment, as raw strings. Its JSON is the export format.

use std::collections::BTreeMap;

use foldhash::{HashSet, HashSetExt};
use serde::{Deserialize, Serialize};

use crate::Properties;

/// The property of a game that holds the last number that a player with no side gave as a serial.
/// Each other [`Seat`](crate::Seat) has a property of its own.
pub const SERIALS: &str = "liege_serials";
/// The same for the count of records.
pub const RECORDS: &str = "liege_records";

/// The field of a piece that waits to enter play, which holds the turn on which it may.
pub const ARRIVES: &str = "arrives";
/// The property of such a piece that holds the ids of the map and the place at which it enters, with a
/// dot between them.
pub const ENTRY: &str = "liege_entry";

/// A game at one moment. A ruleset turns it into its own typed state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    /// The module that the game is played with.
    pub module: ModuleId,
    /// Who has taken a side.
    #[serde(default)]
    pub players: Vec<Player>,
    /// Values that belong to no piece, such as the turn.
    #[serde(default)]
    pub properties: BTreeMap<String, String>,
    /// Every piece that the viewer may know of.
    pub pieces: Vec<Piece>,
    /// Whether something was left out because the viewer may not see it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withheld: bool,
}

impl State {
    /// Whether two pieces have the same [serial](Piece::serial).
    pub fn has_shared_serial(&self) -> bool {
        let mut serials = HashSet::with_capacity(self.pieces.len());
        !self.pieces.iter().all(|it| serials.insert(it.serial()))
    }
}

/// A module's name and version.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModuleId {
    /// The name.
    pub name: String,
    /// The version.
    pub version: String,
}

/// Someone who has taken a side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// The name that they play under.
    pub name: String,
    /// Their side.
    pub side: String,
}

/// One piece in play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    /// The id of this instance.
    pub id: String,
    /// The name that players see.
    #[serde(default)]
    pub name: String,
    /// The name of its map, if it is on one.
    #[serde(default)]
    pub map: Option<String>,
    /// The board under it, which tells apart maps that share a window.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    /// Pixels from the map's left.
    #[serde(default)]
    pub x: i32,
    /// Pixels from the map's top.
    #[serde(default)]
    pub y: i32,
    /// The name of its place on the map. Rules use this, and use `x` and `y` only to measure.
    #[serde(default)]
    pub location: Option<String>,
    /// Its properties.
    #[serde(default)]
    pub properties: Properties,
}

impl Piece {
    /// The id by which records name the piece. Unlike the instance id, it survives Refresh Counters.
    pub fn serial(&self) -> &str {
        let given = self.properties.serial();
        given.filter(|it| !it.is_empty()).unwrap_or(&self.id)
    }

    /// The id of its kind, if it has one.
    pub fn kind(&self) -> Option<&str> {
        self.properties.kind()
    }

    /// The value of a property.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.get(name)
    }
}
