//! A game's scripts, as the source text that its module carries.

use serde::{Deserialize, Serialize};

use crate::Text;

/// A game's scripts, as they were written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scripts {
    /// The files of formulas and routines, in order.
    pub library: Vec<String>,
    /// The menu entries and buttons.
    pub actions: Vec<ActionSource>,
}

impl Scripts {
    /// Whether the game has none.
    pub fn is_empty(&self) -> bool {
        self.library.is_empty() && self.actions.is_empty()
    }
}

/// A menu entry or a button.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ActionSource {
    /// Its id.
    pub id: String,
    /// The kind in whose menu it is. `None` for a button.
    pub kind: Option<String>,
    /// The table from which a row is chosen.
    pub choose: Option<String>,
    /// The source of its script.
    pub script: String,
    /// Its name in the menu or on the toolbar.
    #[serde(default)]
    pub name: Text,
    /// The source of the condition under which it is offered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    /// Whether it runs when a player drops the piece.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub on_drop: bool,
    /// Whether its source says that only one player at a time may run it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub one_at_a_time: bool,
    /// Whether a player may run it from another side's piece.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_anyone: bool,
}
