//! The rule `corlud/level-mismatch`: A unit's level and a wizard's rank follow from their experience.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::{Campaign, Token};
use crate::corlud::catalog::{Level, Ref, Rows};
use crate::corlud::caveats::Caveats;

pub const RULE: Rule = Rule::new("corlud/level-mismatch", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "A unit's level and a wizard's rank follow from their experience.",
            "El nivel de una unidad y el rango de un hechicero dependen de su experiencia."
        ),
        say!(
            "The level goes down as well as up: a veteran that loses enough XP in winter is a regular again. \
             The module sets the level whenever experience changes, so a mismatch means that it was set by hand.\n\n\
             Example: A unit with 1 XP is marked Veteran.",
            "El nivel sube y también baja: una unidad veterana que pierde bastantes PE en invierno vuelve a ser regular. \
             El módulo ajusta el nivel cada vez que cambia la experiencia, así que si no coinciden es que se ha puesto a mano.\n\n\
             Ejemplo: Una unidad con 1 PE está marcada como Veterana."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let catalog = campaign.catalog;
    let units = campaign
        .units
        .iter()
        .filter_map(|unit| mismatch(&unit.token, unit.xp, &unit.level, &catalog.levels));
    let wizards = campaign.wizards.iter().filter_map(|wizard| {
        mismatch(
            &wizard.token,
            wizard.xp,
            &wizard.rank,
            &catalog.wizard_ranks,
        )
    });
    units.chain(wizards).collect()
}

fn mismatch(
    token: &Token<'_>,
    xp: i64,
    shown: &Ref<Level>,
    levels: &Rows<Level>,
) -> Option<Finding> {
    let earned = levels.reached_with(xp).filter(|&earned| earned != shown)?;
    let message = say!(
        "{piece}: with {xp} XP its level is {earned}, not {shown}",
        "{piece}: con {xp} PE su nivel es {earned}, no {shown}",
        piece = token.title(),
        earned = earned.name,
        shown = shown.name,
    );
    let finding = RULE
        .error(message)
        .by_values([&earned.min_xp, &shown.min_xp])
        .expected_found(earned.name.clone(), shown.name.clone());
    Some(token.blame(finding.hint(say!(
        "correct its experience, and the level follows",
        "corrige su experiencia, y el nivel se ajusta solo"
    ))))
}
