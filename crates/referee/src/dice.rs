//! Each player's dice, measured against the odds.

use std::collections::BTreeMap;

use liege_rules::Comparison;
use serde::{Serialize, Serializer};

/// With fewer results than this, only a striking run says anything.
const MIN_TELLING_COUNT: usize = 20;

/// The dice of all the players.
#[derive(Clone, Debug, Default, Serialize)]
pub struct DiceTally {
    /// One row for each player and kind of dice, by player.
    pub rows: Vec<PlayerDice>,
    /// Whether the game has steps whose dice, if they rolled any, are secret and left out.
    pub withheld: bool,
}

/// One player's results with one kind of dice. A figure is `None` if the log, or the odds, do not give it.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerDice {
    /// The player's name, if the log shows it.
    pub player: Option<String>,
    /// The player's side, if the log shows it.
    pub side: Option<String>,
    /// One die, such as `d6`, or the dice of which the log has only the total.
    pub dice: String,
    /// How many results stood.
    pub count: usize,
    /// How many more were undone.
    pub undone: usize,
    /// How often each result that stood came up.
    pub results: BTreeMap<i64, usize>,
    /// Their mean.
    pub mean: Option<f64>,
    /// The mean of fair dice.
    pub fair_mean: Option<f64>,
    /// Their standard deviation.
    pub spread: Option<f64>,
    /// The standard deviation of fair dice.
    pub fair_spread: Option<f64>,
    /// The chance that fair dice have a mean as far from the fair one, either way.
    pub mean_chance: Option<f64>,
    /// The chance that fair dice keep as close to the middle, or as far from it.
    pub spread_chance: Option<f64>,
    /// How unusual that is, in a game with so many rows.
    pub luck: Luck,
}

/// How unusual a player's dice are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Luck {
    /// The odds of the dice are not known.
    NoOdds,
    /// There are too few results to tell.
    TooFew,
    /// Fair dice often do as much.
    Ordinary,
    /// Fewer than 1 fair game in 20 has any figure as rare.
    Unusual,
    /// Fewer than 1 fair game in 1,000 has any figure as rare.
    VeryUnusual,
}

impl Luck {
    /// The word for it in an export.
    pub fn id(self) -> &'static str {
        match self {
            Self::NoOdds => "no-odds",
            Self::TooFew => "too-few",
            Self::Ordinary => "ordinary",
            Self::Unusual => "unusual",
            Self::VeryUnusual => "very-unusual",
        }
    }

    /// Judges `count` results. `tests` is how many chances were worked out for the whole game, any of
    /// which might have been the rare one.
    pub(crate) fn of(comparison: Comparison, count: usize, tests: usize) -> Self {
        match comparison.mean_chance.min(comparison.spread_chance) * tests as f64 {
            ..0.001 => Self::VeryUnusual,
            ..0.05 => Self::Unusual,
            _ if count < MIN_TELLING_COUNT => Self::TooFew,
            _ => Self::Ordinary,
        }
    }
}

impl Serialize for Luck {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}
