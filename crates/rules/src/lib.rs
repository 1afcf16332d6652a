//! Dice, tables, game state and rules, with no knowledge of Vassal.
//!
//! A [`Ruleset`] reads a game's figures from its [`GameData`], judges a [`State`], and answers
//! with [`Finding`]s.

pub mod audit;
mod books;
mod checklist;
mod combate;
mod confrontation;
mod corlud;
mod data;
mod dice;
mod equipment;
mod finding;
mod fraction;
pub mod go;
pub mod house;
mod map;
mod needs;
mod poniente;
mod record;
pub mod rule_data;
mod ruleset;
pub mod script;
mod skirmish;
mod state;
#[doc(hidden)]
pub mod suggest;
mod text;
mod turn;

pub use books::{Entry, Figure, Period, Survey};
pub use data::{
    Columns, Field, FieldType, Follows, GameData, Row, SIDES, STEP, Table, Value, is_internal,
};
pub use dice::{Band, BandFault, Chance, Dice, DiceError, Keep, Odds};
pub use equipment::{CustomDice, DeckData, DieFace, HIDDEN, PILE};
pub use finding::{Cell, Finding, Position, Severity, Side};
pub use fraction::{Fraction, FractionError};
pub use map::{Grid, MapData, Pair, Shape};
pub use record::Record;
pub use ruleset::{RulePage, Ruleset};
pub use state::{ModuleId, Piece, Player, State};
pub use text::{Lang, Text};
pub use turn::Turn;
