//! The machine's instructions.

use liege_rules::Text;
use liege_vassal::Key;

/// An instruction. Its strings are BeanShell, and a condition must bind at least as tightly as `&&`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Sets a register. That is not logged, so no other player learns of it.
    Set(String, String),
    /// Sets a global property, as a part of the game.
    Store(String, String),
    /// Prompts the player for a number to put in a global property. Cancelling leaves that unchanged.
    Ask(String, String),
    /// As `Ask`, for one of a list of values.
    Pick(String, String, Vec<String>),
    If(String, Vec<Op>),
    /// Runs a block that occurs in many places. It is kept apart from what is around it, so that
    /// Vassal builds and parses it only once.
    Shared(Vec<Op>),
    /// Runs a block this many times, and at least once.
    Repeat(u32, Vec<Op>),
    While(String, Vec<Op>),
    /// Runs a block, with the property `index` counting the turns from 0.
    Loop {
        index: String,
        turns: Turns,
        block: Vec<Op>,
    },
    /// Sends a key to the piece whose serial is in this register, and lets its reports reach the chat.
    Report(Key, &'static str),
    /// Sends a key to those of some pieces that pass the filter.
    Send {
        key: Key,
        to: Pieces,
        filter: Option<String>,
    },
    /// Sets a register for each of some pieces that passes the filter. Both expressions are
    /// evaluated on the piece.
    Read {
        from: Pieces,
        filter: Option<String>,
        register: &'static str,
        value: String,
    },
    /// Sends a key to one card of a pile, or to all.
    SendToPile {
        key: Key,
        pile: String,
        all: bool,
        /// The deck that they must belong to.
        deck: Option<String>,
    },
    Say(Text),
    Fire(Key),
}

/// Some of the pieces in play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pieces {
    /// The one whose serial is in this register.
    WithSerialIn(&'static str),
    OfKind(String),
    Factory,
}

/// How long a [`Op::Loop`] goes on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Turns {
    /// This many times, and at least once.
    Times(usize),
    While(String),
}

impl Op {
    pub fn set(register: &str, value: impl Into<String>) -> Self {
        Self::Set(register.to_owned(), value.into())
    }

    pub fn store(property: &str, value: impl Into<String>) -> Self {
        Self::Store(property.to_owned(), value.into())
    }

    /// An `If` instruction, or one expression that does the same.
    pub fn when(condition: &str, block: Vec<Self>) -> Self {
        match &block[..] {
            [Self::Set(register, value)] => {
                Self::set(register, format!("{condition}?{value}:{register}"))
            }
            _ => Self::If(condition.to_owned(), block),
        }
    }
}
