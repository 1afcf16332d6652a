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

/// The key that a kind's scripted menu entries fire, to run their script.
pub fn run_key(kind: &str) -> Key {
    key("run", kind)
}
