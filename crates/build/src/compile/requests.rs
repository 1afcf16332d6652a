//! What a piece's menu can ask of the [machine](super::machine), and which fields it leaves to it.
//!
//! A save holds every entry of every piece's menu, so whatever would make many entries is one entry
//! with a list prompt, which lives in the module.

use std::fmt;

use indexmap::IndexMap;
use liege_rules::Text;

use crate::game::{Game, Kind};

/// The most rows that a submenu offers.
pub const MAX_SUBMENU_ROWS: usize = 8;
/// The most fields of a kind that all have entries of their own, in a module with scripts.
const MAX_FIELDS: usize = 8;
/// The fewest fields that make a list.
const MIN_LISTED: usize = 3;

/// The first word of [`COMMAND`](super::properties::COMMAND).
#[derive(Clone, Copy)]
pub enum Request<'a> {
    /// Runs the script of this action.
    Run(&'a str),
    /// Asks for a value of this field, and leaves it in [`NEXT`](super::properties::NEXT).
    Ask(&'a str),
    /// Asks for one of the [`listed_fields`] that start with this one, and changes it.
    Change(&'a str),
}

impl fmt::Display for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Run(action) => write!(f, "{action}"),
            Self::Ask(field) => write!(f, "ask {field}"),
            Self::Change(first) => write!(f, "change {first}"),
        }
    }
}

/// The fields that players pick from a list to change, by the submenu that they would be in. A
/// field with a shortcut needs an entry of its own.
pub fn listed_fields<'k>(game: &Game, kind: &'k Kind) -> IndexMap<Option<&'k Text>, Vec<&'k str>> {
    let mut menus = IndexMap::<_, Vec<_>>::new();
    for (id, change) in &kind.changes {
        if game.has_scripts() && change.in_menu && change.shortcuts.iter().all(Option::is_none) {
            let menu = menus.entry(change.menu.as_ref());
            menu.or_default().push(id.as_str());
        }
    }
    let has_many = menus.values().flatten().count() > MAX_FIELDS;
    menus.retain(|_, fields| has_many && fields.len() >= MIN_LISTED);
    menus
}

/// Whether a value from this table is picked from a list prompt, and not from a submenu.
pub fn is_long(game: &Game, table: &str) -> bool {
    game.table(table).rows.len() > MAX_SUBMENU_ROWS
}

/// Whether a field with values from this table can be set to the area where its piece is.
pub fn is_area(game: &Game, table: &str) -> bool {
    let mut maps = game.data.maps.values();
    maps.any(|map| map.areas.as_deref() == Some(table))
}
