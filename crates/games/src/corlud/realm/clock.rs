//! The turn tracker.

use liege_rules::{State, Text, say};

use crate::corlud::law::Law;

const SEASONS: i64 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    #[default]
    Events,
    Orders,
    Agents,
    Armies,
    Administration,
    CountyState,
}

impl Phase {
    pub const ALL: [Self; 6] = [
        Self::Events,
        Self::Orders,
        Self::Agents,
        Self::Armies,
        Self::Administration,
        Self::CountyState,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Events => "events",
            Self::Orders => "orders",
            Self::Agents => "agents",
            Self::Armies => "armies",
            Self::Administration => "administration",
            Self::CountyState => "county-state",
        }
    }

    pub fn name(self, law: &Law<'_>) -> Text {
        law.name("phases", self.id())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clock {
    /// Seasons, from 1 in the first spring.
    pub turn: i64,
    pub phase: Phase,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            turn: 1,
            phase: Phase::Events,
        }
    }
}

impl Clock {
    pub fn read(law: &Law<'_>, state: &State) -> Option<Self> {
        let position = |level: &str, table: &str| {
            let value = state.properties.get(level)?;
            let mut rows = law.data.tables.get(table)?.rows.iter();
            rows.position(|(id, row)| id == value || row.name.matches(value))
        };
        let year = i64::from(state.properties.get("year")?.parse::<i32>().ok()?);
        let season = i64::try_from(position("season", "seasons")?).ok()?;
        Some(Self {
            turn: (year - 1) * SEASONS + season + 1,
            phase: *Phase::ALL.get(position("phase", "phases")?)?,
        })
    }

    pub fn year_of(turn: i64) -> i64 {
        (turn - 1).div_euclid(SEASONS) + 1
    }

    pub fn year(self) -> i64 {
        Self::year_of(self.turn)
    }

    pub fn is_winter(self) -> bool {
        self.turn % SEASONS == 0
    }

    /// How many times a phase ends between this moment and a later one.
    pub fn endings(self, phase: Phase, later: Self) -> i64 {
        let before = |clock: Self| clock.turn + i64::from(clock.phase > phase);
        before(later) - before(self)
    }

    pub fn name(self, law: &Law<'_>) -> Text {
        let seasons = law
            .data
            .tables
            .get("seasons")
            .into_iter()
            .flat_map(|table| table.rows.values());
        let season = (0..)
            .zip(seasons)
            .find(|(at, _)| *at == (self.turn - 1).rem_euclid(SEASONS));
        let (season, year) = (
            season.map(|(_, row)| row.name.clone()).unwrap_or_default(),
            self.year(),
        );
        say!(
            "{season} {year}, {phase}",
            "{season} {year}, {phase}",
            season = season,
            phase = self.phase.name(law)
        )
    }
}
