//! A game's scripts, as the source text that its module carries.

use serde::{Deserialize, Serialize};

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
}
