//! The named keys by which the module's pieces, maps and buttons trigger each other.

use liege_reader::Shortcut;
use liege_vassal::Key;

pub fn key(verb: &str, subject: &str) -> Key {
    Key::named(format!("{verb} {subject}"))
}

/// The key of an entry or a button: its shortcut, if it has one.
pub fn key_for(shortcut: Option<&Shortcut>, otherwise: Key) -> Key {
    shortcut
        .and_then(|shortcut| Key::from_shortcut(&shortcut.0))
        .unwrap_or(otherwise)
}

/// What a map sends to a piece that has been dropped on it.
pub fn moved_key() -> Key {
    Key::named("liege moved")
}

/// What the toolbar sends to every reinforcement that is due.
pub fn enter_key() -> Key {
    key("enter", "play")
}

/// Moves the turn tracker on.
pub fn advance_key() -> Key {
    Key::named("advance the turn")
}

/// The key that a kind's menu entries fire.
pub fn run_key(kind: &str) -> Key {
    key("run", kind)
}
