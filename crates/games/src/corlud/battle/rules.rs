//! The rules of battle. Each file holds one rule's checks, messages and page.

pub mod barred_fighter;
pub mod barred_ram;
mod unused_attack;
pub mod wrong_battle_experience;
pub mod wrong_battle_morale;
pub mod wrong_casualties;
pub mod wrong_deployment;
pub mod wrong_surprise;
pub mod wrong_victor;

use liege_rules::{Cell, Finding, GameData, RulePage, Text, say};

use super::tables::Tables;

pub fn pages() -> [RulePage; 9] {
    [
        unused_attack::page(),
        wrong_surprise::page(),
        wrong_deployment::page(),
        barred_fighter::page(),
        barred_ram::page(),
        wrong_battle_morale::page(),
        wrong_casualties::page(),
        wrong_battle_experience::page(),
        wrong_victor::page(),
    ]
}

fn page(id: &'static str, summary: Text, explanation: Text) -> RulePage {
    RulePage {
        id,
        summary,
        explanation,
    }
}

/// Judges the tables of battle in a module's source.
pub fn check_data(data: &GameData) -> Vec<Finding> {
    let mut findings = unused_attack::check(data);
    findings.extend(Tables::read(data).err().map(missing));
    findings
}

fn missing(cell: Cell) -> Finding {
    let path = [Some(&cell.table), cell.row.as_ref(), cell.field.as_ref()];
    let path: Vec<_> = path.into_iter().flatten().map(String::as_str).collect();
    let message = say!(
        "battles need `{path}`, which is missing or out of range",
        "las batallas necesitan `{path}`, que falta o está fuera de rango",
        path = Text::from(path.join(".")),
    );
    Finding::error("corlud/missing-figure", message).cell(&cell.table, None, None)
}
