//! The module's tables as typed values. No number from the rulebook is written in the code.

mod culture;
mod rows;
pub mod schema;

use indexmap::IndexMap;
use liege_rules::GameData;

pub use culture::{Acceptance, Breed, Culture};
pub use rows::{Ref, RowReader, Rows, TableValue, TypedRow};

/// The game's tables, with every row that could be read.
#[derive(Debug)]
pub struct Catalog<'a> {
    pub data: &'a GameData,
    pub sides: Rows<Side>,
    pub terrains: Rows<Terrain>,
    pub densities: Rows<Density>,
    pub cultures: Rows<Culture>,
    pub breeds: Rows<Breed>,
    pub works: Rows<Work>,
    pub counties: Rows<County>,
    pub roster: Rows<UnitType>,
    pub levels: Rows<Level>,
    pub wizard_ranks: Rows<Level>,
    pub leader_ranks: Rows<LeaderRank>,
    set_up: Rows<TableValue>,
}

#[derive(Debug)]
pub struct Side {
    /// False for the neutrals.
    pub playable: bool,
}

#[derive(Debug)]
pub struct Terrain {
    /// How many turns longer a road takes.
    pub road_turns: TableValue,
    /// The movement points that it costs to enter.
    pub entry: TableValue,
}

#[derive(Debug)]
pub struct Density {
    /// The density's rank: higher is denser.
    pub rank: i64,
}

/// Something that a county builds.
#[derive(Debug)]
pub struct Work {
    turns_by_density: IndexMap<String, TableValue>,
}

/// A county as the map prints it, before any play.
#[derive(Debug)]
pub struct County {
    pub culture: Ref<Culture>,
    pub density: Ref<Density>,
    /// The culture whose player is advised to start here.
    pub home_of: Option<Ref<Culture>>,
    pub neighbours: Vec<String>,
}

/// A unit that can be recruited.
#[derive(Debug)]
pub struct UnitType {
    pub culture: Ref<Culture>,
    pub breed: Ref<Breed>,
    /// Its price as a novice.
    pub cost: TableValue,
}

/// A unit's level, or a wizard's rank.
#[derive(Debug)]
pub struct Level {
    pub min_xp: TableValue,
}

#[derive(Debug)]
pub struct LeaderRank {
    divisor_by_culture: IndexMap<String, TableValue>,
}

impl<'a> Catalog<'a> {
    pub fn read(data: &'a GameData) -> Self {
        let densities = Rows::read(data, "densities", |row| {
            Some(Density {
                rank: row.number("rank")?,
            })
        });
        let cultures = Rows::read(data, "cultures", |row| Culture::read(row, &densities));
        let breeds = Rows::read(data, "breeds", |row| {
            Breed::read(row, &cultures, &densities)
        });
        let level = |row: &RowReader<'_>| {
            Some(Level {
                min_xp: row.table_value("min_xp")?,
            })
        };
        Self {
            data,
            sides: Rows::read(data, "sides", |row| {
                Some(Side {
                    playable: row.flag("playable")?,
                })
            }),
            terrains: Rows::read(data, "terrains", |row| {
                Some(Terrain {
                    road_turns: row.table_value("road_turns")?,
                    entry: row.table_value("move")?,
                })
            }),
            works: Rows::read(data, "works", |row| {
                Some(Work {
                    turns_by_density: row.table_value_for_each(&densities),
                })
            }),
            counties: Rows::read(data, "county", |row| {
                Some(County {
                    culture: row.one_of("culture", &cultures)?,
                    density: row.one_of("density", &densities)?,
                    home_of: row.one_of("home_of", &cultures),
                    neighbours: row.ids("neighbours")?,
                })
            }),
            roster: Rows::read(data, "unit", |row| {
                Some(UnitType {
                    culture: row.one_of("culture", &cultures)?,
                    breed: row.one_of("breed", &breeds)?,
                    cost: row.table_value("cost")?,
                })
            }),
            levels: Rows::read(data, "levels", level),
            wizard_ranks: Rows::read(data, "wizard-ranks", level),
            leader_ranks: Rows::read(data, "leader-ranks", |rank| {
                let column = Rows::read(data, "ct10", |culture| culture.table_value(rank.id));
                let divisors = column
                    .iter()
                    .map(|culture| (culture.id.clone(), TableValue::clone(culture)));
                Some(LeaderRank {
                    divisor_by_culture: divisors.collect(),
                })
            }),
            set_up: Rows::read(data, "set-up", |row| row.table_value("value")),
            densities,
            cultures,
            breeds,
        }
    }

    /// The gold with which each player buys their first troops.
    pub fn troop_gold(&self) -> Option<&TableValue> {
        Some(self.set_up.get(schema::TROOP_GOLD)?)
    }

    pub fn garrison_xp(&self) -> Option<&TableValue> {
        Some(self.set_up.get(schema::GARRISON_XP)?)
    }
}

impl Work {
    /// The turns that the work takes, before terrain and culture are counted.
    pub fn turns(&self, density: &TypedRow<Density>) -> Option<&TableValue> {
        self.turns_by_density.get(&density.id)
    }
}

impl TypedRow<Work> {
    /// The turns that the work takes in a county.
    pub fn time(
        &self,
        density: &TypedRow<Density>,
        terrain: &Terrain,
        builders: &Culture,
    ) -> Option<i64> {
        let ground = if self.id == schema::ROAD {
            terrain.road_turns.value
        } else {
            0
        };
        Some((self.turns(density)?.value + ground - builders.turns_saved.value).max(1))
    }
}

impl LeaderRank {
    /// How many units of a culture give one leader of this rank.
    pub fn divisor(&self, culture: &TypedRow<Culture>) -> Option<&TableValue> {
        self.divisor_by_culture.get(&culture.id)
    }
}

impl Rows<Level> {
    /// The highest level that `xp` reaches.
    pub fn reached_with(&self, xp: i64) -> Option<&Ref<Level>> {
        self.iter().rfind(|level| level.min_xp.value <= xp)
    }
}
