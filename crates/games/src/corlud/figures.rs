//! The module's tables as typed values. No figure is written in the code.

mod culture;
mod rows;
pub mod schema;

use indexmap::IndexMap;
use liege_rules::GameData;

pub use culture::{Acceptance, Breed, Culture};
pub use rows::{Cells, Entry, Figure, Ref, Rows};

/// Whatever could be read of the game's data.
#[derive(Debug)]
pub struct Figures<'a> {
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
    set_up: Rows<Figure>,
}

#[derive(Debug)]
pub struct Side {
    /// False for the neutrals.
    pub playable: bool,
}

#[derive(Debug)]
pub struct Terrain {
    /// How many turns longer a road takes.
    pub road_turns: Figure,
    /// The movement points that it costs to enter.
    pub entry: Figure,
    /// As a percentage of the normal tax.
    pub plunder: Figure,
}

#[derive(Debug)]
pub struct Density {
    /// Higher is denser.
    pub rank: i64,
    /// How many units it recruits in a season, for each level from the lowest.
    pub recruits: [Figure; 3],
    pub levies: Figure,
}

/// Something that a county builds.
#[derive(Debug)]
pub struct Work {
    turns_by_density: IndexMap<String, Figure>,
    /// The percentage that it adds to the tax.
    pub tax: Figure,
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
    pub cost: Figure,
    /// Its normal morale.
    pub morale: Figure,
    pub troop: String,
}

/// A unit's level, or a wizard's rank.
#[derive(Debug)]
pub struct Level {
    pub min_xp: Figure,
}

#[derive(Debug)]
pub struct LeaderRank {
    divisor_by_culture: IndexMap<String, Figure>,
    pub abilities: Figure,
}

impl<'a> Figures<'a> {
    pub fn read(data: &'a GameData) -> Self {
        let densities = Rows::read(data, "densities", |row| {
            Some(Density {
                rank: row.number("rank")?,
                recruits: [
                    row.figure("novices")?,
                    row.figure("regulars")?,
                    row.figure("veterans")?,
                ],
                levies: row.figure("levies")?,
            })
        });
        let cultures = Rows::read(data, "cultures", |row| Culture::read(row, &densities));
        let breeds = Rows::read(data, "breeds", |row| {
            Breed::read(row, &cultures, &densities)
        });
        let level = |row: &Cells<'_>| {
            Some(Level {
                min_xp: row.figure("min_xp")?,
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
                    road_turns: row.figure("road_turns")?,
                    entry: row.figure("move")?,
                    plunder: row.figure("plunder")?,
                })
            }),
            works: Rows::read(data, "works", |row| {
                Some(Work {
                    turns_by_density: row.figure_for_each(&densities),
                    tax: row.figure("tax")?,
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
                    cost: row.figure("cost")?,
                    morale: row.figure("morale")?,
                    troop: row.id_in("troop")?,
                })
            }),
            levels: Rows::read(data, "levels", level),
            wizard_ranks: Rows::read(data, "wizard-ranks", level),
            leader_ranks: Rows::read(data, "leader-ranks", |rank| {
                let column = Rows::read(data, "ct10", |culture| culture.figure(rank.id));
                let divisors = column
                    .iter()
                    .map(|culture| (culture.id.clone(), Figure::clone(culture)));
                Some(LeaderRank {
                    divisor_by_culture: divisors.collect(),
                    abilities: rank.figure("abilities")?,
                })
            }),
            set_up: Rows::read(data, "set-up", |row| row.figure("value")),
            densities,
            cultures,
            breeds,
        }
    }

    /// The gold with which each player buys their first troops.
    pub fn troop_gold(&self) -> Option<&Figure> {
        Some(self.set_up.get(schema::TROOP_GOLD)?)
    }

    pub fn garrison_xp(&self) -> Option<&Figure> {
        Some(self.set_up.get(schema::GARRISON_XP)?)
    }
}

impl Work {
    /// How long it takes before terrain and culture count.
    pub fn turns(&self, density: &Entry<Density>) -> Option<&Figure> {
        self.turns_by_density.get(&density.id)
    }
}

impl Entry<Work> {
    /// How long it takes in a county.
    pub fn time(
        &self,
        density: &Entry<Density>,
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
    pub fn divisor(&self, culture: &Entry<Culture>) -> Option<&Figure> {
        self.divisor_by_culture.get(&culture.id)
    }
}

impl Rows<Level> {
    /// The highest level that `xp` reaches.
    pub fn reached_with(&self, xp: i64) -> Option<&Ref<Level>> {
        self.iter().rfind(|level| level.min_xp.value <= xp)
    }
}
