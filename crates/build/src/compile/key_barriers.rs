//! Speeds up the pieces of a module with scripts, by stopping the machine's keys after the last
//! trait that needs them.
//!
//! A key passes through a piece from its outermost trait inwards. Even if the key is not theirs,
//! every Dynamic Property and Layer on the way encodes the whole piece twice, and every Report
//! calculates the piece's name. That takes far longer than a script's own work. A Restrict Commands
//! trait with no condition blocks the keys that it lists, so it serves as a barrier.

use std::sync::LazyLock;

use liege_rules::script::SERIAL;
use liege_vassal::Key;
use liege_vassal::traits::{Trait, TraitKind, restrict_commands};

use super::keys::{key, store_key};

fn barrier(keys: &[Key]) -> Trait {
    Trait::new(TraitKind::RestrictCommands)
        .with(restrict_commands::ACTION, "Hide")
        .with(restrict_commands::KEYS, keys)
}

/// The barrier outside the traits that hold a piece's values.
pub static OUTER: LazyLock<Trait> =
    LazyLock::new(|| barrier(&[key("move", "piece"), key("call", "the machine")]));

/// The barrier inside them.
pub static INNER: LazyLock<Trait> = LazyLock::new(|| barrier(&[store_key(), key("store", SERIAL)]));
