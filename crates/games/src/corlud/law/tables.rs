//! The rows that only the audit reads, and what their tables must hold.

use super::{Law, Skill};
use crate::corlud::figures::schema::Shape::{self, AnyOf, Flag, Number, OneOf};
use crate::corlud::figures::{
    Cells, County, Culture, Density, Figure, Figures, LeaderRank, Level, Ref, Rows, Side, Terrain,
    UnitType, Work,
};

/// Each table, and the fields that it must have.
pub const FIELDS: &[(&str, &[(&str, Shape)])] = &[
    ("settings", &[("on", Flag)]),
    (
        "states",
        &[
            ("taxes", Flag),
            ("recruits", Flag),
            ("density_lost", Number),
            ("levies", Flag),
            ("castle_levies", Flag),
            ("starts_works", Flag),
            ("works_go_on", Flag),
        ],
    ),
    ("taxes", &[("percent", Number), ("state_roll", Number)]),
    ("base-tax", &[("gold", Number)]),
    ("unit-prices", &[("percent", Number)]),
    ("repopulation", &[("turns", Number), ("units", Number)]),
    ("equipment", &[("needs", OneOf("works")), ("cost", Number)]),
    (
        "ct1",
        &[
            ("state", OneOf("states")),
            ("next", Number),
            ("for_life", Flag),
        ],
    ),
    (
        "ct3",
        &[("skill", OneOf("agent-skills")), ("value", Number)],
    ),
    ("ct12", &[("xp", Number)]),
    ("events", &[]),
    ("standings", &[]),
    ("battle", &[]),
    (
        "spells",
        &[
            ("strategic", Flag),
            ("power", Number),
            ("value", Number),
            ("cultures", AnyOf("cultures")),
        ],
    ),
    ("agent-ranks", &[("min_xp", Number), ("bonus", Number)]),
    (
        "wizard-ranks",
        &[("spells", Number), ("bonus", Number), ("power", Number)],
    ),
    ("wizard", &[("cost", Number), ("power", Number)]),
    ("unit-abilities", &[]),
    ("scouting", &[]),
    ("sabotage", &[]),
    ("bribery", &[]),
    ("assassination", &[]),
    ("rumours", &[("state_roll", Number)]),
    ("alliance", &[("next", Number)]),
];

/// Rows that the audit knows by name, and their tables.
pub const ROWS: &[(&str, &str)] = &[
    ("states", CountyState::UPRISING),
    ("states", CountyState::REVOLT),
    ("states", CountyState::CALM),
    ("states", CountyState::PACIFIED),
    ("taxes", TaxLevel::NONE),
    ("taxes", TaxLevel::NORMAL),
];

/// A type of row, which pieces and records name by its id.
pub trait Tabled: Sized {
    const TABLE: &str;

    fn rows<'a>(law: &'a Law<'_>) -> &'a Rows<Self>;
}

macro_rules! tabled {
    ($($row:ty: $table:literal in $field:ident,)*) => {$(
        impl Tabled for $row {
            const TABLE: &str = $table;

            fn rows<'a>(law: &'a Law<'_>) -> &'a Rows<Self> {
                &law.$field
            }
        }
    )*};
}

tabled! {
    Side: "sides" in sides,
    Terrain: "terrains" in terrains,
    Density: "densities" in densities,
    Culture: "cultures" in cultures,
    Work: "works" in works,
    County: "county" in counties,
    UnitType: "unit" in roster,
    Level: "levels" in levels,
    LeaderRank: "leader-ranks" in leader_ranks,
    CountyState: "states" in states,
    TaxLevel: "taxes" in taxes,
    Equipment: "equipment" in equipment,
    Event: "events" in events,
    Spell: "spells" in spells,
    Task: "ct3" in tasks,
    WizardType: "wizard" in wizards,
    UnitAbility: "unit-abilities" in unit_abilities,
    LeaderAbility: "leader-abilities" in leader_abilities,
}

/// What a county will do in one of its states.
#[derive(Debug)]
pub struct CountyState {
    pub taxes: bool,
    pub recruits: bool,
    pub density_lost: i64,
    pub levies: bool,
    pub castle_levies: bool,
    pub starts_works: bool,
    pub works_go_on: bool,
}

impl CountyState {
    pub const UPRISING: &str = "uprising";
    pub const REVOLT: &str = "revolt";
    pub const CALM: &str = "calm";
    pub const PACIFIED: &str = "pacified";

    pub(super) fn read(row: &Cells<'_>) -> Option<Self> {
        Some(Self {
            taxes: row.flag("taxes")?,
            recruits: row.flag("recruits")?,
            density_lost: row.number("density_lost")?,
            levies: row.flag("levies")?,
            castle_levies: row.flag("castle_levies")?,
            starts_works: row.flag("starts_works")?,
            works_go_on: row.flag("works_go_on")?,
        })
    }
}

#[derive(Debug)]
pub struct TaxLevel {
    pub percent: Figure,
    pub state_roll: Figure,
}

impl TaxLevel {
    pub const NONE: &str = "none";
    pub const NORMAL: &str = "normal";
    pub const EXCESSIVE: &str = "excessive";

    pub(super) fn read(row: &Cells<'_>) -> Option<Self> {
        Some(Self {
            percent: row.figure("percent")?,
            state_roll: row.figure("state_roll")?,
        })
    }
}

/// A row of CT1.
#[derive(Debug)]
pub struct StateResult {
    pub state: Ref<CountyState>,
    /// To the next roll.
    pub next: Figure,
    pub for_life: bool,
}

impl StateResult {
    pub(super) fn read(row: &Cells<'_>, states: &Rows<CountyState>) -> Option<Self> {
        Some(Self {
            state: row.one_of("state", states)?,
            next: row.figure("next")?,
            for_life: row.flag("for_life")?,
        })
    }
}

/// What it takes to settle one level of population.
#[derive(Debug)]
pub struct Settling {
    pub turns: Figure,
    pub guards: Figure,
}

impl Settling {
    pub(super) fn read(row: &Cells<'_>) -> Option<Self> {
        Some(Self {
            turns: row.figure("turns")?,
            guards: row.figure("units")?,
        })
    }
}

#[derive(Debug)]
pub struct Equipment {
    pub needs: Ref<Work>,
    pub cost: Figure,
}

impl Equipment {
    pub const HORSES: &str = "horses";

    pub(super) fn read(row: &Cells<'_>, figures: &Figures<'_>) -> Option<Self> {
        Some(Self {
            needs: row.one_of("needs", &figures.works)?,
            cost: row.figure("cost")?,
        })
    }
}

#[derive(Debug)]
pub struct Event {
    pub state_roll: i64,
    pub gold: Figure,
}

impl Event {
    pub const REBELLION: &str = "rebellion";
    pub const STORMS: &str = "storms";

    pub(super) fn read(row: &Cells<'_>) -> Self {
        Self {
            state_roll: row.number("state_roll").unwrap_or_default(),
            gold: row.figure("gold").unwrap_or_default(),
        }
    }
}

#[derive(Debug)]
pub struct Spell {
    pub is_strategic: bool,
    pub power: Figure,
    pub value: i64,
    /// Those that know it. With none, all do.
    pub cultures: Vec<String>,
}

impl Spell {
    pub const HEALING: &str = "healing";
    pub const CONCORD: &str = "concord";

    pub(super) fn read(row: &Cells<'_>) -> Option<Self> {
        Some(Self {
            is_strategic: row.flag("strategic")?,
            power: row.figure("power")?,
            value: row.number("value")?,
            cultures: row.ids("cultures")?,
        })
    }
}

/// A row of CT12.
#[derive(Debug)]
pub struct Casting {
    pub xp: i64,
}

impl Casting {
    pub(super) fn read(row: &Cells<'_>) -> Option<Self> {
        Some(Self {
            xp: row.number("xp")?,
        })
    }
}

/// A row of CT3.
#[derive(Debug)]
pub struct Task {
    pub skill: Skill,
    pub modifier: Figure,
}

impl Task {
    pub(super) fn read(row: &Cells<'_>) -> Option<Self> {
        Some(Self {
            skill: Skill::named(&row.id_in("skill")?)?,
            modifier: row.figure("value")?,
        })
    }
}

#[derive(Debug)]
pub struct AgentRank {
    pub min_xp: i64,
    pub bonus: Figure,
}

impl AgentRank {
    pub(super) fn read(row: &Cells<'_>) -> Option<Self> {
        Some(Self {
            min_xp: row.number("min_xp")?,
            bonus: row.figure("bonus")?,
        })
    }
}

#[derive(Debug)]
pub struct WizardRank {
    pub min_xp: i64,
    pub spells: Figure,
    pub bonus: Figure,
    pub power: Figure,
}

impl WizardRank {
    pub(super) fn read(row: &Cells<'_>) -> Option<Self> {
        Some(Self {
            min_xp: row.number("min_xp")?,
            spells: row.figure("spells")?,
            bonus: row.figure("bonus")?,
            power: row.figure("power")?,
        })
    }
}

/// A row of CT11.
#[derive(Debug)]
pub struct WizardType {
    pub culture: Ref<Culture>,
    pub cost: Figure,
    pub power: Figure,
}

impl WizardType {
    pub(super) fn read(row: &Cells<'_>, figures: &Figures<'_>) -> Option<Self> {
        Some(Self {
            culture: row.one_of("culture", &figures.cultures)?,
            cost: row.figure("cost")?,
            power: row.figure("power")?,
        })
    }
}

#[derive(Debug)]
pub struct UnitAbility;

#[derive(Debug)]
pub struct LeaderAbility;
