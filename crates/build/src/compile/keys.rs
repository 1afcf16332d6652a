//! The named keys by which the module's pieces, maps and buttons trigger each other.

use liege_reader::Shortcut;
use liege_vassal::Key;

/// The named key `verb subject`.
pub fn key(verb: &str, subject: &str) -> Key {
    Key::named(format!("{verb} {subject}"))
}

/// The key of an entry or a button: its shortcut, if it has one.
pub fn key_for(shortcut: Option<&Shortcut>, otherwise: Key) -> Key {
    shortcut
        .and_then(|shortcut| Key::from_shortcut(&shortcut.0))
        .unwrap_or(otherwise)
}

/// The key that a map sends to a piece that has been dropped on it.
pub fn moved_key() -> Key {
    Key::named("liege moved")
}

/// The key that the toolbar sends to every reinforcement that is due.
pub fn enter_key() -> Key {
    key("enter", "play")
}

/// The key that advances the turn tracker.
pub fn advance_key() -> Key {
    Key::named("advance the turn")
}

/// The key that a kind's menu entries fire, to have the machine answer their request.
pub fn run_key(kind: &str) -> Key {
    key("run", kind)
}

/// The key that makes the machine leave a new serial in [`NEXT`](super::properties::NEXT).
pub fn new_serial_key() -> Key {
    key("number", "a piece")
}

/// The key of the report of a change to the field named by [`FIELD`](super::properties::FIELD).
pub fn report_key() -> Key {
    key("report", "a change")
}

/// The key that makes a piece store a value in the field named by
/// [`FIELD`](super::properties::FIELD).
pub fn store_key() -> Key {
    key("store", "a field")
}
