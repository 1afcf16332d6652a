//! What explorers and diplomats roll, pay and learn.

use liege_rules::{Text, say};

use super::Sum;
use crate::corlud::catalog::{Ref, TableValue, schema};
use crate::corlud::law::{Constant, Law, Skill, Task, TaxLevel};
use crate::corlud::realm::{Agent, County, Realm};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    Poison,
    Force,
}

/// Something that an agent rolls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Scouting,
    Sabotage,
    Rumours,
    Bribery { gifts: i64 },
    Assassination(Means),
    Alliance,
}

impl Errand {
    /// Its table of results.
    pub fn table(self) -> &'static str {
        match self {
            Self::Scouting => "scouting",
            Self::Sabotage => "sabotage",
            Self::Rumours => "rumours",
            Self::Bribery { .. } => "bribery",
            Self::Assassination(_) => "assassination",
            Self::Alliance => "alliance",
        }
    }

    pub fn name(self, law: &Law<'_>) -> Text {
        law.data
            .tables
            .get(self.table())
            .map(|table| table.name.clone())
            .unwrap_or_default()
    }

    pub fn skill(self) -> Skill {
        match self {
            Self::Scouting => Skill::Exploration,
            Self::Sabotage | Self::Rumours => Skill::Subversion,
            Self::Bribery { .. } | Self::Alliance => Skill::Influence,
            Self::Assassination(_) => Skill::Assassination,
        }
    }
}

/// The ids of the results that the rules know by name.
pub struct Outcome;

impl Outcome {
    pub const BACKLASH: &str = "backlash";
    pub const HESITATION: &str = "hesitation";
    pub const PARTIAL: &str = "partial";
    pub const SUCCESS: &str = "success";
    pub const GREAT_SUCCESS: &str = "great-success";
    pub const TRIUMPH: &str = "triumph";
    /// The second target of a triumphant sabotage, which needs no roll.
    pub const SPARE: &str = "spare";
}

impl Law<'_> {
    /// What an agent adds to a roll. An alliance has no row of CT3.
    pub fn errand_modifiers(
        &self,
        realm: &Realm,
        agent: &Agent,
        county: &County,
        errand: Errand,
        task: Option<&Ref<Task>>,
    ) -> Sum {
        let mut sum = Sum::default();
        let xp = agent.skills.of(errand.skill());
        if let Some(rank) = self.agent_ranks.iter().rfind(|rank| rank.min_xp <= xp) {
            sum.add_times(&rank.name, &rank.bonus, 1);
        }
        match task {
            Some(task) => sum.add_times(&"CT3".into(), &task.modifier, 1),
            None => self.add_affinity(&mut sum, realm, county, &agent.owner),
        }

        let units = realm
            .units_in(&county.id)
            .filter(|unit| !unit.garrison && unit.owner == county.owner)
            .count();
        let is_sparsest = self.densities.iter().next() == Some(&county.density);
        let is_densest = self.densities.iter().next_back() == Some(&county.density);
        let mut add =
            |what: Text, constant, times: usize| sum.add_times(&what, &self[constant], times);
        let (troops, people) = (say!("Units", "Unidades"), county.density.name.clone());
        match errand {
            Errand::Scouting => add(troops, Constant::ScoutingUnit, units),
            Errand::Sabotage => {
                add(troops, Constant::SabotageUnit, units);
                add(
                    self.name("works", schema::CASTLE),
                    Constant::SabotageCastle,
                    county.has(schema::CASTLE).into(),
                );
            }
            Errand::Rumours => {
                let all_home = self.troops_away(realm, county).next().is_none();
                add(
                    say!("Excessive taxes", "Impuestos excesivos"),
                    Constant::RumoursTaxes,
                    (county.tax.id == TaxLevel::EXCESSIVE).into(),
                );
                add(
                    say!("No units away", "Sin unidades fuera"),
                    Constant::RumoursTroopsHome,
                    all_home.into(),
                );
            }
            Errand::Bribery { gifts } => {
                add(
                    say!("Gifts", "Regalos"),
                    Constant::BriberyGift,
                    gifts.try_into().unwrap_or_default(),
                );
                add(people, Constant::BriberyDense, is_densest.into());
            }
            Errand::Assassination(Means::Poison) => {
                add(say!("Poison", "Veneno"), Constant::ByPoison, 1)
            }
            Errand::Assassination(Means::Force) => add(
                say!("Blade or trap", "Medios físicos"),
                Constant::ByForce,
                1,
            ),
            Errand::Alliance => {
                add(people.clone(), Constant::AllianceSparse, is_sparsest.into());
                add(people, Constant::AllianceDense, is_densest.into());
                let has_talked = county.talks.as_ref() == Some(&agent.owner);
                sum.add_times(
                    &say!("Earlier talks", "Conversaciones previas"),
                    self.talks.of(Outcome::PARTIAL),
                    has_talked,
                );
            }
        }
        sum
    }

    pub fn errand_cost(&self, errand: Errand) -> i64 {
        match errand {
            Errand::Bribery { gifts } => {
                self[Constant::Bribe].value + gifts * self[Constant::Gift].value
            }
            Errand::Assassination(Means::Poison) => self[Constant::Poison].value,
            _ => 0,
        }
    }

    /// The experience that a total earns.
    pub fn errand_xp(&self, total: i64) -> i64 {
        let bands = [
            (Constant::TriumphTotal, Constant::TriumphXp),
            (Constant::SuccessTotal, Constant::SuccessXp),
        ];
        let reached = bands
            .into_iter()
            .find(|&(least, _)| total >= self[least].value);
        reached.map_or(0, |(_, xp)| self[xp].value)
    }

    /// What rumours with this result add to the county's next roll.
    pub fn rumours(&self, result: &str) -> i64 {
        self.rumours.of(result).value
    }

    /// The experience of a new agent as good as this one, and their price.
    pub fn agent_for_hire(&self, agent: &Agent) -> (i64, &TableValue) {
        let regular = self[Constant::RegularAgentXp].value;
        if agent.skills.best() >= regular {
            (regular, &self[Constant::RegularAgent])
        } else {
            (
                self[Constant::NoviceAgentXp].value,
                &self[Constant::NoviceAgent],
            )
        }
    }
}
