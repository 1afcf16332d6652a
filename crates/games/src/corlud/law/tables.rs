//! The rows that only the audit reads, and what their tables must hold.

use super::{Law, Skill};
use crate::corlud::catalog::schema::RequiredType::{self, AnyOf, Flag, Number, OneOf};
use crate::corlud::catalog::{
    Catalog, County, Culture, Density, LeaderRank, Level, Ref, RowReader, Rows, Side, TableValue,
    Terrain, UnitType, Work,
};

/// Each table, and the fields that it must have.
pub const FIELDS: &[(&str, &[(&str, RequiredType)])] = &[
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

    pub(super) fn read(row: &RowReader<'_>) -> Option<Self> {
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
    pub percent: TableValue,
    pub state_roll: TableValue,
}

impl TaxLevel {
    pub const NONE: &str = "none";
    pub const NORMAL: &str = "normal";
    pub const EXCESSIVE: &str = "excessive";

    pub(super) fn read(row: &RowReader<'_>) -> Option<Self> {
        Some(Self {
            percent: row.table_value("percent")?,
            state_roll: row.table_value("state_roll")?,
        })
    }
}

/// A row of CT1.
#[derive(Debug)]
pub struct StateResult {
    pub state: Ref<CountyState>,
    /// To the next roll.
    pub next: TableValue,
    pub for_life: bool,
}

impl StateResult {
    pub(super) fn read(row: &RowReader<'_>, states: &Rows<CountyState>) -> Option<Self> {
        Some(Self {
            state: row.one_of("state", states)?,
            next: row.table_value("next")?,
            for_life: row.flag("for_life")?,
        })
    }
}

/// What it takes to settle one level of population.
#[derive(Debug)]
pub struct Settling {
    pub turns: TableValue,
    pub guards: TableValue,
}

impl Settling {
    pub(super) fn read(row: &RowReader<'_>) -> Option<Self> {
        Some(Self {
            turns: row.table_value("turns")?,
            guards: row.table_value("units")?,
        })
    }
}

#[derive(Debug)]
pub struct Equipment {
    pub needs: Ref<Work>,
    pub cost: TableValue,
}

impl Equipment {
    pub const HORSES: &str = "horses";

    pub(super) fn read(row: &RowReader<'_>, catalog: &Catalog<'_>) -> Option<Self> {
        Some(Self {
            needs: row.one_of("needs", &catalog.works)?,
            cost: row.table_value("cost")?,
        })
    }
}

#[derive(Debug)]
pub struct Event {
    pub state_roll: i64,
    pub gold: TableValue,
}

impl Event {
    pub const REBELLION: &str = "rebellion";
    pub const STORMS: &str = "storms";

    pub(super) fn read(row: &RowReader<'_>) -> Self {
        Self {
            state_roll: row.number("state_roll").unwrap_or_default(),
            gold: row.table_value("gold").unwrap_or_default(),
        }
    }
}

#[derive(Debug)]
pub struct Spell {
    pub is_strategic: bool,
    pub power: TableValue,
    pub value: i64,
    /// Those that know it. With none, all do.
    pub cultures: Vec<String>,
}

impl Spell {
    pub const HEALING: &str = "healing";
    pub const CONCORD: &str = "concord";

    pub(super) fn read(row: &RowReader<'_>) -> Option<Self> {
        Some(Self {
            is_strategic: row.flag("strategic")?,
            power: row.table_value("power")?,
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
    pub(super) fn read(row: &RowReader<'_>) -> Option<Self> {
        Some(Self {
            xp: row.number("xp")?,
        })
    }
}

/// A row of CT3.
#[derive(Debug)]
pub struct Task {
    pub skill: Skill,
    pub modifier: TableValue,
}

impl Task {
    pub(super) fn read(row: &RowReader<'_>) -> Option<Self> {
        Some(Self {
            skill: Skill::named(&row.id_in("skill")?)?,
            modifier: row.table_value("value")?,
        })
    }
}

#[derive(Debug)]
pub struct AgentRank {
    pub min_xp: i64,
    pub bonus: TableValue,
}

impl AgentRank {
    pub(super) fn read(row: &RowReader<'_>) -> Option<Self> {
        Some(Self {
            min_xp: row.number("min_xp")?,
            bonus: row.table_value("bonus")?,
        })
    }
}

#[derive(Debug)]
pub struct WizardRank {
    pub min_xp: i64,
    pub spells: TableValue,
    pub bonus: TableValue,
    pub power: TableValue,
}

impl WizardRank {
    pub(super) fn read(row: &RowReader<'_>) -> Option<Self> {
        Some(Self {
            min_xp: row.number("min_xp")?,
            spells: row.table_value("spells")?,
            bonus: row.table_value("bonus")?,
            power: row.table_value("power")?,
        })
    }
}

/// A row of CT11.
#[derive(Debug)]
pub struct WizardType {
    pub culture: Ref<Culture>,
    pub cost: TableValue,
    pub power: TableValue,
}

impl WizardType {
    pub(super) fn read(row: &RowReader<'_>, catalog: &Catalog<'_>) -> Option<Self> {
        Some(Self {
            culture: row.one_of("culture", &catalog.cultures)?,
            cost: row.table_value("cost")?,
            power: row.table_value("power")?,
        })
    }
}

#[derive(Debug)]
pub struct UnitAbility;

#[derive(Debug)]
pub struct LeaderAbility;
