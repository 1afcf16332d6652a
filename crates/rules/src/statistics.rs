//! Each side's statistics over the course of a game, for a report.

use indexmap::IndexMap;

use crate::audit::Step;
use crate::text::say;
use crate::{GameData, Record, State, Text, Turn};

/// How a ruleset calculates the statistics of a report.
#[derive(Debug)]
pub struct StatisticsSpec {
    /// How many levels of the turn tracker, slowest first, make up one period.
    pub period_levels: usize,
    /// Calculates the standings in a position.
    pub standings: fn(&GameData, &State) -> Standings,
    /// Lists the gains and losses in a step's records.
    pub entries: fn(&[Record]) -> Vec<LedgerEntry>,
    /// Whether a record is the last of a period. A step may run on into the next.
    pub ends_period: fn(&Record) -> bool,
}

/// How the sides stand at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standings {
    /// The kinds of piece that count as troops. Empty if all that move do.
    pub troops: Vec<&'static str>,
    /// The statistics to chart. If there are [ledger entries](Period::entries), they explain the
    /// changes in the first.
    pub statistics: Vec<Statistic>,
}

/// A statistic, with one number for each side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistic {
    /// The statistic's name.
    pub name: Text,
    /// The numbers, by side id. A side that is left out has 0.
    pub values: IndexMap<String, i64>,
}

/// A gain or a loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LedgerEntry {
    /// The id of the side that gains or loses.
    pub side: String,
    /// The ledger heading, such as Taxes.
    pub heading: Text,
    /// The amount, which is below zero for a loss.
    pub amount: i64,
}

/// A stretch of a game, such as a season.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The period's name, or `None` for the first moment known, or in a game with no turns.
    pub name: Option<Text>,
    /// The gains and losses of the period.
    pub entries: Vec<LedgerEntry>,
    /// How the sides stood at its end.
    pub standings: Standings,
}

/// Divides a game into periods as its steps go by.
#[derive(Debug)]
pub(crate) struct PeriodRecorder<'d> {
    data: &'d GameData,
    spec: &'d StatisticsSpec,
    periods: Vec<Period>,
    /// The period that the game is in.
    name: Option<Text>,
    /// The current period's entries, or `None` if nothing has happened in it yet.
    entries: Option<Vec<LedgerEntry>>,
}

impl<'d> PeriodRecorder<'d> {
    pub fn new(data: &'d GameData, spec: Option<&'d StatisticsSpec>, state: &State) -> Self {
        let mut recorder = Self {
            data,
            spec: spec.unwrap_or(&StatisticsSpec::DEFAULT),
            periods: Vec::new(),
            name: None,
            entries: Some(Vec::new()),
        };
        recorder.close(state);
        recorder
    }

    pub fn step(&mut self, step: &Step<'_>, is_secret: bool) {
        let records = if is_secret { &[] } else { step.records };
        let end = records.iter().position(self.spec.ends_period);
        let (own, next) = records.split_at(end.unwrap_or(records.len()));
        let [own, next] = [own, next].map(self.spec.entries);
        self.entries.get_or_insert_default().extend(own);
        if step.is_new_turn && self.period_of(step.state) != self.name {
            self.close(step.state);
            let closed = self.periods.last_mut();
            if let Some(explained) = closed.and_then(|it| it.standings.statistics.first_mut()) {
                for entry in &next {
                    let value = explained.values.entry(entry.side.clone()).or_default();
                    *value = value.saturating_sub(entry.amount);
                }
            }
        }
        if !next.is_empty() {
            self.entries.get_or_insert_default().extend(next);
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

    pub fn standings(&self, state: &State) -> Standings {
        (self.spec.standings)(self.data, state)
    }

    fn close(&mut self, state: &State) {
        let next = self.period_of(state);
        let name = std::mem::replace(&mut self.name, next);
        self.periods
            .extend(self.entries.take().map(|entries| Period {
                name,
                entries,
                standings: (self.spec.standings)(self.data, state),
            }));
    }

    fn period_of(&self, state: &State) -> Option<Text> {
        Some(Turn::of(self.data, state)?.name_to(self.spec.period_levels))
    }
}

impl Statistic {
    /// The value for the side with this id.
    pub fn of_side(&self, side: &str) -> i64 {
        self.values.get(side).copied().unwrap_or_default()
    }

    /// Adds up `amounts` by side.
    pub fn sum_by_side<'s>(name: Text, amounts: impl IntoIterator<Item = (&'s str, i64)>) -> Self {
        let mut values = IndexMap::<String, i64>::new();
        for (side, amount) in amounts {
            let sum = values.entry(side.to_owned()).or_default();
            *sum = sum.saturating_add(amount);
        }
        Self { name, values }
    }
}

impl StatisticsSpec {
    /// Counts each side's areas and its other pieces, turn by turn.
    pub(crate) const DEFAULT: Self = Self {
        period_levels: 1,
        standings: default_standings,
        entries: |_| Vec::new(),
        ends_period: |_| false,
    };
}

fn default_standings(data: &GameData, state: &State) -> Standings {
    let (mut areas, mut pieces) = (Vec::new(), Vec::new());
    for piece in &state.pieces {
        match (data.side_of(piece), data.area_of(piece)) {
            (Some(side), Some(_)) => areas.push((side, 1)),
            (Some(side), None) => pieces.push((side, 1)),
            (None, _) => {}
        }
    }
    let has_areas = data.maps.values().any(|map| map.areas.is_some());
    let areas = has_areas.then(|| Statistic::sum_by_side(say!("Areas", "Áreas"), areas));
    let pieces = Statistic::sum_by_side(say!("Pieces", "Fichas"), pieces);
    Standings {
        statistics: areas.into_iter().chain([pieces]).collect(),
        ..Standings::default()
    }
}
