//! The records that a module's scripts write for the audit.

use std::fmt;

use serde::Serialize;

use crate::{ById, State};

/// A record of one thing that a script did. It holds only ids and numbers, so it is the same in every
/// language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// Its place among the records of its [`Seat`](crate::Seat), from 1.
    pub number: u32,
    /// What happened: one of [`BUILT_IN`](Self::BUILT_IN), or a word of the game's own.
    pub what: String,
    /// Ids, numbers and flags. A piece is given by its serial.
    pub values: ById<String>,
}

impl Record {
    /// The property of a game that holds its latest record.
    pub const PROPERTY: &str = "liege_record";
    /// The property of a game that counts the records of players with no side. Each other
    /// [`Seat`](crate::Seat) has a property of its own.
    pub const COUNT_PROPERTY: &str = crate::state::RECORDS;
    /// The records that scripts write with no `record` statement.
    pub const BUILT_IN: [&str; 6] = ["action", "roll", "ask", "place", "draw", "disclose"];
    /// The prefix that a module puts before a name such as `0101` or `1.10`, which Vassal would
    /// otherwise take for a number.
    pub const TEXT_MARK: char = '~';

    /// How many records all the seats have written.
    pub fn count(state: &State) -> u32 {
        crate::seat::counts(&state.properties, Self::COUNT_PROPERTY).fold(0, u32::saturating_add)
    }

    /// Reads a value of [`PROPERTY`](Self::PROPERTY).
    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let (number, what) = (words.next()?.parse().ok()?, words.next()?.to_owned());
        let values = words.map(|word| {
            word.split_once('=').map(|(key, value)| {
                (
                    key.to_owned(),
                    value.trim_start_matches(Self::TEXT_MARK).to_owned(),
                )
            })
        });
        Some(Self {
            number,
            what,
            values: values.collect::<Option<_>>()?,
        })
    }

    /// A value, unless it is missing or `none`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values
            .get(key)
            .map(String::as_str)
            .filter(|value| !value.is_empty())
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.number, self.what)?;
        self.values
            .iter()
            .try_for_each(|(key, value)| write!(f, " {key}={value}"))
    }
}
