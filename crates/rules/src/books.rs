//! A game's figures over time, for a report.

use indexmap::IndexMap;

use crate::audit::Step;
use crate::text::say;
use crate::{GameData, State, Text, Turn};

/// What a ruleset tells a report.
#[derive(Debug)]
pub struct Bookkeeping {
    /// How many levels of the turn tracker name one period of the books.
    pub depth: usize,
    /// Calculates the standings in a position.
    pub survey: fn(&GameData, &State) -> Survey,
    /// Lists the gains and losses of a step.
    pub entries: fn(&Step<'_>) -> Vec<Entry>,
}

/// How the sides stand at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// The side that holds each area, by their ids.
    pub owners: IndexMap<String, String>,
    /// The kinds of piece that count as troops. Empty if all that move do.
    pub troops: Vec<&'static str>,
    /// A number to write on the map where a marker lies, by the marker's instance id.
    pub labels: IndexMap<String, i64>,
    /// What is worth following. If there are [entries](Period::entries), they explain the first.
    pub figures: Vec<Figure>,
}

/// One number for each side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// What it counts.
    pub name: Text,
    /// By the side's id. One that is left out has 0.
    pub values: IndexMap<String, i64>,
}

/// A gain or a loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The id of the side whose it is.
    pub side: String,
    /// What it is booked under.
    pub heading: Text,
    /// Below zero for a loss.
    pub amount: i64,
}

/// A stretch of a game, such as a season.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// Its name, or `None` for the first moment known, or in a game with no turns.
    pub name: Option<Text>,
    /// What was booked in it.
    pub entries: Vec<Entry>,
    /// How the sides stood at its end.
    pub survey: Survey,
}

/// Divides a game into periods as its steps go by.
#[derive(Debug)]
pub(crate) struct Bookkeeper<'d> {
    data: &'d GameData,
    method: &'d Bookkeeping,
    periods: Vec<Period>,
    /// The period that the game is in.
    name: Option<Text>,
    /// What has been booked in it, or `None` if nothing has happened in it yet.
    entries: Option<Vec<Entry>>,
}

impl<'d> Bookkeeper<'d> {
    pub fn new(data: &'d GameData, method: Option<&'d Bookkeeping>, state: &State) -> Self {
        let mut keeper = Self {
            data,
            method: method.unwrap_or(&Bookkeeping::DEFAULT),
            periods: Vec::new(),
            name: None,
            entries: Some(Vec::new()),
        };
        keeper.close(state);
        keeper
    }

    pub fn step(&mut self, step: &Step<'_>, is_veiled: bool) {
        let entries = self.entries.get_or_insert_default();
        if !is_veiled {
            entries.extend((self.method.entries)(step));
        }
        if step.is_new_turn && self.period_of(step.state) != self.name {
            self.close(step.state);
        }
    }

    pub fn gap(&mut self, before: &State, after: &State) {
        let name = self.period_of(after);
        if name != self.name || name.is_none() {
            self.close(before);
        }
        self.name = name;
        self.entries.get_or_insert_default();
    }

    pub fn finish(mut self, state: &State) -> Vec<Period> {
        self.close(state);
        self.periods
    }

    fn close(&mut self, state: &State) {
        let next = self.period_of(state);
        let name = std::mem::replace(&mut self.name, next);
        self.periods
            .extend(self.entries.take().map(|entries| Period {
                name,
                entries,
                survey: (self.method.survey)(self.data, state),
            }));
    }

    fn period_of(&self, state: &State) -> Option<Text> {
        Some(Turn::of(self.data, state)?.name_to(self.method.depth))
    }
}

impl Figure {
    /// Its value for the side with this id.
    pub fn of_side(&self, side: &str) -> i64 {
        self.values.get(side).copied().unwrap_or_default()
    }

    /// Adds up `amounts` by side.
    pub fn of<'s>(name: Text, amounts: impl IntoIterator<Item = (&'s str, i64)>) -> Self {
        let mut values = IndexMap::<String, i64>::new();
        for (side, amount) in amounts {
            let sum = values.entry(side.to_owned()).or_default();
            *sum = sum.saturating_add(amount);
        }
        Self { name, values }
    }
}

impl Bookkeeping {
    /// Counts each side's areas and its other pieces, turn by turn.
    pub(crate) const DEFAULT: Self = Self {
        depth: 1,
        survey: plain_survey,
        entries: |_| Vec::new(),
    };
}

fn plain_survey(data: &GameData, state: &State) -> Survey {
    let (mut owners, mut pieces) = (IndexMap::new(), Vec::new());
    for piece in &state.pieces {
        match (data.side_of(piece), data.area_of(piece)) {
            (Some(side), Some(area)) => drop(owners.insert(area.to_owned(), side.to_owned())),
            (Some(side), None) => pieces.push((side, 1)),
            (None, _) => {}
        }
    }
    let areas = owners.values().map(|side: &String| (side.as_str(), 1));
    let has_areas = data.maps.values().any(|map| map.areas.is_some());
    let areas = has_areas.then(|| Figure::of(say!("Areas", "Áreas"), areas));
    let pieces = Figure::of(say!("Pieces", "Fichas"), pieces);
    Survey {
        figures: areas.into_iter().chain([pieces]).collect(),
        owners,
        ..Survey::default()
    }
}
