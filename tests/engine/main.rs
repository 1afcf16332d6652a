//! Tests that play modules in the real Vassal engine. Start them with `tests/engine/run`.

mod alarms;
mod vassal;
