//! Battles: the rulebook's part, the provisional quick resolution, and their audit.
//!
//! A log shows a battle as a few steps that leave records, with drags and corrections between
//! them. Most is judged at those steps, so that a slip put right in time is no fault.

mod combat;
mod deployment;
mod field;
mod morale;
mod quick;
mod rules;
mod surprise;
mod tables;

use std::collections::{BTreeMap, BTreeSet};

use liege_rules::audit::{Audit, Change, Gap, Step};
use liege_rules::{Finding, GameData, Piece, Record, State};

pub use rules::{check_data, pages};

use super::campaign::Campaign;
use super::catalog::Catalog;
use field::{Field, Opening};
use rules::{
    barred_fighter, barred_ram, wrong_battle_experience, wrong_battle_morale, wrong_casualties,
    wrong_deployment, wrong_surprise, wrong_victor,
};
use tables::Tables;

/// Follows the battles of one game.
pub struct Battles<'d> {
    catalog: Catalog<'d>,
    tables: Tables,
    memory: Memory,
    /// The counties whose battle was called off this season.
    called_off: BTreeSet<String>,
}

/// What the log has shown of the battle in progress, whatever its pieces say.
#[derive(Debug, Default)]
struct Memory {
    /// What the dice gave, unless they were rolled unseen.
    opening: Option<Opening>,
    turns: i64,
    /// The turn on which each latecomer is due, by serial.
    due: BTreeMap<String, i64>,
    /// The place from which each piece was dragged onto the field, by serial.
    dragged: BTreeMap<String, Piece>,
}

/// The totals of the dice in some records, in order.
fn rolls(records: &[Record]) -> impl Iterator<Item = i64> {
    let rolls = records.iter().filter(|record| record.what == "roll");
    rolls.filter_map(|record| record.get("total")?.parse::<i16>().ok().map(i64::from))
}

/// The first record of this kind, and those that follow it.
fn starting_at<'r>(records: &'r [Record], what: &str) -> Option<(&'r Record, &'r [Record])> {
    let index = records.iter().position(|record| record.what == what)?;
    Some((&records[index], &records[index + 1..]))
}

fn pieces_before<'s>(step: &Step<'s>) -> impl Iterator<Item = &'s Piece> {
    let changed = step.changes.iter().filter_map(|it| it.after.as_ref());
    let changed: BTreeSet<_> = changed.map(Piece::serial).collect();
    let pieces = step.state.pieces.iter();
    let kept = pieces.filter(move |piece| !changed.contains(piece.serial()));
    kept.chain(step.changes.iter().filter_map(|it| it.before.as_ref()))
}

impl Memory {
    fn of(field: Option<&Field<'_>>) -> Self {
        field.map_or_else(Self::default, |field| {
            let late = field.fighters.iter().filter(|unit| unit.arrives > 0);
            Self {
                turns: field.clock,
                due: late
                    .map(|unit| (unit.serial().to_owned(), unit.arrives))
                    .collect(),
                ..Self::default()
            }
        })
    }
}

impl<'d> Battles<'d> {
    /// None if a figure is missing, which `corlud/missing-figure` reports.
    pub fn new(data: &'d GameData, state: &State) -> Option<Self> {
        let mut battles = Self {
            catalog: Catalog::read(data),
            tables: Tables::read(data).ok()?,
            memory: Memory::default(),
            called_off: BTreeSet::new(),
        };
        battles.memory = battles.recall(state);
        Some(battles)
    }

    /// What a state says of its battle, taken on trust.
    fn recall(&self, state: &State) -> Memory {
        let campaign = Campaign::read(&self.catalog, state);
        Memory::of(Field::read(&campaign, &self.tables).as_ref())
    }

    fn is_afield(&self, piece: &Piece) -> bool {
        let maps = self.catalog.data.maps.values();
        let mut fields = maps.filter(|map| map.grid.is_some());
        let on = piece.map.as_deref();
        on.is_some_and(|name| fields.any(|map| map.name.matches(name)))
    }

    fn set_up(&mut self, step: &Step<'_>, records: &[Record]) -> Vec<Finding> {
        let campaign = Campaign::read(&self.catalog, step.state);
        let field = Field::read(&campaign, &self.tables);
        self.memory = Memory::of(field.as_ref());
        // With nobody to resist, it is over already.
        let Some(field) = field else {
            return Vec::new();
        };
        let (opening, mut findings) = wrong_surprise::rolled(&field, records);
        self.memory.opening = opening;
        if self.called_off.contains(&field.county.id) {
            findings.push(wrong_surprise::rolled_again(&field));
        }
        findings.extend(barred_fighter::scheduled(&field, records));
        findings
    }

    /// A step that fights, or ends, the battle that stood before it.
    fn fight(&mut self, step: &Step<'_>) -> Vec<Finding> {
        // Of what it leaves only the armies matter, and the counties take long to read.
        let armies = step
            .state
            .pieces
            .iter()
            .filter(|it| it.property("kind") != Some("county"));
        let (before, after) = (
            Campaign::of(&self.catalog, pieces_before(step), step.properties_before),
            Campaign::of(&self.catalog, armies, &step.state.properties),
        );
        let Some(mut field) = Field::read(&before, &self.tables) else {
            return Vec::new();
        };
        let (memory, mut findings) = (&mut self.memory, Vec::new());
        // The players may take a turn back, but not skip one.
        field.clock = field.clock.min(memory.turns);
        if memory.turns == 0 {
            findings.extend(wrong_surprise::kept(&field, memory.opening));
            findings.extend(wrong_deployment::check(&field));
            findings.extend(wrong_battle_morale::at_the_start(&field));
            findings.extend(barred_ram::too_soon(&field));
        }
        let is_new_turn = starting_at(step.records, "battle_turn").is_some();
        memory.turns = field.clock + i64::from(is_new_turn);
        findings.extend(barred_fighter::present(&field, &after, memory));

        if let Some((end, _)) = starting_at(step.records, "battle_end") {
            findings.extend(wrong_battle_experience::claimed(&field));
            let declared = end.get("winner").and_then(|side| field.role_of(side));
            if let Some((_, records)) = starting_at(step.records, "quick_battle") {
                let winner = quick::resolve(&mut field, &mut rolls(records));
                findings.extend(wrong_victor::resolved(&field, winner, declared));
                if winner.is_none() {
                    return findings;
                }
                findings.extend(wrong_casualties::resolved(&field, &after));
            } else {
                findings.extend(wrong_victor::declared(&field, declared));
            }
            findings.extend(wrong_battle_experience::awarded(&field, &after));
            findings.extend(wrong_victor::retreated(&field, &after, declared));
        }
        findings
    }

    /// A step that a player took with one piece on the field.
    fn by_hand(&mut self, step: &Step<'_>, change: &Change) -> Vec<Finding> {
        let Some(after) = &change.after else {
            return Vec::new();
        };
        let was_afield = change.before.as_ref().is_some_and(|it| self.is_afield(it));
        if !self.is_afield(after) {
            self.memory.dragged.remove(after.serial());
            return Vec::new();
        }
        if !was_afield {
            let origin = change.before.as_ref().unwrap_or(after).clone();
            self.memory.dragged.insert(after.serial().into(), origin);
        }
        let watched = ["xp", "casualties", "morale"];
        if after.property("kind") != Some("unit")
            || watched.iter().all(|it| change.of(it).is_none())
        {
            return Vec::new();
        }
        let mut alone = State::default();
        alone.pieces.push(after.clone());
        let campaign = Campaign::read(&self.catalog, &alone);
        let Some(unit) = campaign.units.iter().next() else {
            return Vec::new();
        };
        let (has_begun, tables) = (self.memory.turns > 0, &self.tables);
        let findings = [
            wrong_battle_experience::by_hand(unit, change),
            wrong_battle_morale::by_hand(unit, change),
            wrong_casualties::by_hand(unit, change, has_begun),
            wrong_casualties::multiplied(unit, change, step.records, tables),
        ];
        findings.into_iter().flatten().collect()
    }
}

impl Audit for Battles<'_> {
    fn step(&mut self, step: &Step<'_>) -> Vec<Finding> {
        if step.properties_before.get("season") != step.state.properties.get("season") {
            self.called_off.clear();
        }
        let record = |what| starting_at(step.records, what);
        let is_over = record("battle_end").or(record("battle_off")).is_some();
        let findings = if let Some((_, records)) = record("battle") {
            self.set_up(step, records)
        } else if let Some((off, _)) = record("battle_off") {
            self.called_off.extend(off.get("county").map(str::to_owned));
            Vec::new()
        } else if is_over || record("battle_turn").is_some() {
            self.fight(step)
        } else if let Some((ram, _)) = record("ram") {
            let campaign = Campaign::read(&self.catalog, step.state);
            let field = Field::read(&campaign, &self.tables);
            Vec::from_iter(field.and_then(|field| barred_ram::used(&field, ram)))
        } else {
            let changes = step.changes.iter();
            changes.flat_map(|it| self.by_hand(step, it)).collect()
        };
        if is_over {
            self.memory = Memory::default();
        }
        findings
    }

    fn gap(&mut self, gap: &Gap<'_>) -> Vec<Finding> {
        self.memory = self.recall(gap.after);
        self.called_off.clear();
        Vec::new()
    }
}
