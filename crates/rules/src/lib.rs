//! Dice, tables, game state, scripts and rule checking, with no knowledge of Vassal or of any one game.
//!
//! A [`Ruleset`] reads a game's tables from its [`GameData`], checks a [`State`], and returns
//! [`Finding`]s. [`Ruleset::new`] shows how to write one, and the crate `liege-games` holds those
//! that Liege ships.

pub mod audit;
pub mod auditor;
mod cards_and_dice;
mod data;
mod dice;
mod finding;
mod fraction;
pub mod house;
mod map;
mod path;
mod properties;
mod record;
pub mod replay;
pub mod rule_data;
mod ruleset;
pub mod script;
mod seat;
mod severity;
pub mod side_fields;
mod state;
mod statistics;
#[doc(hidden)]
pub mod suggest;
mod text;
mod topic;
mod turn;

pub use cards_and_dice::{CustomDice, DeckData, DieFace, HIDDEN, PILE};
pub use data::{
    AuditData, ByHand, ById, Columns, ExistingKind, Field, FieldType, Follows, GameData, KindAudit,
    NamedRule, Role, Row, SCENARIO, SIDES, STEP, TYPED_NAME, Table, Value, is_internal,
};
pub use dice::{
    Band, Chance, Comparison, CoverageError, Dice, DiceError, FairDice, Keep, Odds, mean_and_spread,
};
pub use finding::{Cell, Finding, Position, Side};
pub use fraction::{Fraction, FractionError};
pub use map::{Grid, Lattice, MapData, Pair, RIVER, ROAD, Shape};
pub use path::{Obstacle, Path};
pub use properties::Properties;
pub use record::Record;
pub use ruleset::{RulePage, Ruleset};
pub use seat::Seat;
pub use severity::Severity;
pub use state::{ARRIVES, ENTRY, ModuleId, Piece, Player, State};
pub use statistics::{LedgerEntry, Period, Standings, Statistic, StatisticsSpec};
pub use text::{Lang, Text};
pub use topic::Topic;
pub use turn::Turn;
