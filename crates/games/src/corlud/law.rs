//! The tables that the audit of a campaign reads, as typed rows. `formulas` calculates with them.

mod constants;
mod skill;
mod tables;

use std::ops::{Deref, Index};

use liege_rules::{GameData, Text};

pub use constants::Constant;
pub use skill::Skill;
pub use tables::{
    AgentRank, Casting, CountyState, Equipment, Event, FIELDS, LeaderAbility, ROWS, Settling,
    Spell, StateResult, Tabled, Task, TaxLevel, UnitAbility, WizardRank, WizardType,
};

use super::catalog::{Catalog, Ref, Rows, TableValue};

/// The figures of a game in which none is missing.
#[derive(Debug)]
pub struct Law<'d> {
    catalog: Catalog<'d>,
    constants: Vec<(Text, TableValue)>,
    settings: Rows<bool>,
    pub base_tax: Rows<TableValue>,
    pub prices: Rows<TableValue>,
    pub level_abilities: Rows<TableValue>,
    /// By the county's culture, and then the player's.
    pub affinities: Rows<indexmap::IndexMap<String, TableValue>>,
    pub cavalry: Rows<bool>,
    pub rumours: Rows<TableValue>,
    pub talks: Rows<TableValue>,
    pub settling: Rows<Settling>,
    pub state_results: Rows<StateResult>,
    pub castings: Rows<Casting>,
    pub states: Rows<CountyState>,
    pub taxes: Rows<TaxLevel>,
    pub equipment: Rows<Equipment>,
    pub events: Rows<Event>,
    pub spells: Rows<Spell>,
    pub tasks: Rows<Task>,
    pub agent_ranks: Rows<AgentRank>,
    pub masteries: Rows<WizardRank>,
    pub wizards: Rows<WizardType>,
    pub unit_abilities: Rows<UnitAbility>,
    pub leader_abilities: Rows<LeaderAbility>,
}

impl<'d> Law<'d> {
    pub fn read(catalog: Catalog<'d>) -> Self {
        let data: &GameData = catalog.data;
        let column = |table, field| Rows::read(data, table, |row| row.table_value(field));
        let states = Rows::read(data, "states", CountyState::read);
        Self {
            constants: Constant::read_all(data),
            settings: Rows::read(data, "settings", |row| row.flag("on")),
            base_tax: column("base-tax", "gold"),
            prices: column("unit-prices", "percent"),
            level_abilities: column("levels", "abilities"),
            affinities: Rows::read(data, "ct2", |row| {
                Some(row.table_value_for_each(&catalog.cultures))
            }),
            cavalry: Rows::read(data, "troops", |row| row.flag("cavalry")),
            rumours: column("rumours", "state_roll"),
            talks: column("alliance", "next"),
            settling: Rows::read(data, "repopulation", Settling::read),
            state_results: Rows::read(data, "ct1", |row| StateResult::read(row, &states)),
            castings: Rows::read(data, "ct12", Casting::read),
            taxes: Rows::read(data, "taxes", TaxLevel::read),
            equipment: Rows::read(data, "equipment", |row| Equipment::read(row, &catalog)),
            events: Rows::read(data, "events", |row| Some(Event::read(row))),
            spells: Rows::read(data, "spells", Spell::read),
            tasks: Rows::read(data, "ct3", Task::read),
            agent_ranks: Rows::read(data, "agent-ranks", AgentRank::read),
            masteries: Rows::read(data, "wizard-ranks", WizardRank::read),
            wizards: Rows::read(data, "wizard", |row| WizardType::read(row, &catalog)),
            unit_abilities: Rows::read(data, "unit-abilities", |_| Some(UnitAbility)),
            leader_abilities: Rows::read(data, "leader-abilities", |_| Some(LeaderAbility)),
            states,
            catalog,
        }
    }

    /// The row of any table, by its id.
    pub fn row<T: Tabled>(&self, id: &str) -> Option<Ref<T>> {
        T::rows(self).get(id).cloned()
    }

    /// The id of the row that a total picks in a dice table.
    pub fn result(&self, table: &str, total: i64) -> Option<&'d str> {
        Some(self.catalog.data.tables.get(table)?.row_for(total)?.0)
    }

    /// What a row is called, or its id if the table lacks it.
    pub fn name(&self, table: &str, id: &str) -> Text {
        let row = self
            .data
            .tables
            .get(table)
            .and_then(|table| table.rows.get(id));
        row.map_or_else(|| super::wording::quoted(id), |row| row.name.clone())
    }

    /// What a field is called.
    pub fn heading(&self, table: &str, field: &str) -> Text {
        let column = self
            .data
            .tables
            .get(table)
            .and_then(|table| table.fields.get(field));
        column.map_or_else(|| field.into(), |column| column.name.clone())
    }

    pub(super) fn is_on(&self, setting: &str) -> bool {
        self.settings.get(setting).is_some_and(|on| ***on)
    }
}

impl<'d> Deref for Law<'d> {
    type Target = Catalog<'d>;

    fn deref(&self) -> &Catalog<'d> {
        &self.catalog
    }
}

impl Index<Constant> for Law<'_> {
    type Output = TableValue;

    fn index(&self, constant: Constant) -> &TableValue {
        &self.constants[constant as usize].1
    }
}
