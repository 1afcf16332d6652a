//! The fields of a side that change in play: its done mark and its standing choices. Each is a
//! property of the game, so that two players online never write the same one.

use crate::{GameData, SIDES};

/// The flag that says that a side has finished its part of the turn's current step.
pub const DONE: &str = "done";
/// The flag that says that the players were last told that it is this side's move.
pub const AWAITED: &str = "awaited";

const PREFIX: &str = "side.";

/// The property of a game that holds a field of a side.
pub fn property(side: &str, field: &str) -> String {
    format!("{PREFIX}{side}.{field}")
}

/// Whether a property of a game holds a field of a side.
pub fn is_property(name: &str) -> bool {
    name.starts_with(PREFIX)
}

/// Whether this field of this table is one of them.
pub fn is_one(data: &GameData, table: &str, field: &str) -> bool {
    table == SIDES && (data.tables[table].fields.get(field)).is_some_and(|it| it.changes)
}
