use liege_rules::{Finding, Record, RulePage, Text, say};

use crate::corlud::battle::field::{Field, Opening, Role};
use crate::corlud::battle::{rolls, surprise};
use crate::corlud::wording::{number, quoted};

const ID: &str = "corlud/wrong-surprise";

pub fn page() -> RulePage {
    super::page(
        ID,
        say!(
            "A battle starts with the surprise that its dice and modifiers give.",
            "Una batalla empieza con la sorpresa que dan sus dados y modificadores."
        ),
        say!(
            "Each side rolls D10 with its modifiers, and a total below 1 counts as 1. Double the other's total is sufficient surprise, and triple is an ambush. \
             Nobody rolls against rebels. Calling a battle off and rolling again in the same season is a warning.\n\n\
             Example: 8 against 4 is sufficient surprise, so correcting the banner to an ambush is wrong.",
            "Cada bando tira 1D10 con sus modificadores, y un total menor que 1 cuenta como 1. Doblar el total del otro es sorpresa suficiente, y triplicarlo, emboscada. \
             Contra los rebeldes no se tira. Anular una batalla y volver a tirar en la misma estación da un aviso.\n\n\
             Ejemplo: 8 contra 4 es sorpresa suficiente, así que corregir el estandarte a emboscada es un error."
        ),
    )
}

/// Works the surprise out from the dice of a set-up, and judges the totals that it recorded.
pub fn rolled(field: &Field<'_>, records: &[Record]) -> (Option<Opening>, Vec<Finding>) {
    if !field.side(Role::Attacker).playable {
        return (Some(Opening::Even), Vec::new());
    }
    let mut findings = Vec::new();
    let [attacker, defender] = Role::BOTH.map(|role| {
        let side = field.side(role);
        let is_its =
            |record: &Record| record.what == "surprise" && record.get("side") == Some(&side.id);
        let rolled = records.iter().position(is_its);
        let Some((index, die)) =
            rolled.and_then(|index| Some((index, rolls(&records[..index]).last()?)))
        else {
            let message = say!(
                "{side} did not roll for surprise",
                "{side} no tiró la sorpresa",
                side = side.name
            );
            findings.push(field.blame(Finding::error(ID, message)).side(&side.id));
            return None;
        };
        let modifiers = surprise::modifiers(field, role);
        let total = surprise::total(die, &modifiers);
        let found = records[index].get("total").unwrap_or_default();
        if found != total.to_string() {
            let terms = Text::each(|lang| {
                let terms = modifiers
                    .iter()
                    .map(|(why, value)| format!(", {} {value:+}", why.get(lang)));
                terms.collect()
            });
            let message = say!(
                "{side}'s total for surprise is {total}: a roll of {die}{terms}",
                "el total de sorpresa de {side} es {total}: una tirada de {die}{terms}",
                side = side.name,
                terms = terms,
            );
            let finding = Finding::error(ID, message).expected_found(number(total), quoted(found));
            findings.push(field.blame(finding).side(&side.id));
        }
        Some(total)
    });
    let totals = attacker.zip(defender);
    (
        totals.map(|(attacker, defender)| field.tables.surprise.opening(attacker, defender)),
        findings,
    )
}

pub fn kept(field: &Field<'_>, rolled: Option<Opening>) -> Option<Finding> {
    let rolled = rolled.filter(|&rolled| rolled != field.opening)?;
    let message = say!(
        "the battle of {county} does not start with the surprise that was rolled",
        "la batalla de {county} no empieza con la sorpresa que salió en los dados",
        county = field.county.name,
    );
    let finding = Finding::error(ID, message)
        .expected_found(field.name_of(rolled), field.name_of(field.opening));
    Some(field.blame(finding))
}

pub fn rolled_again(field: &Field<'_>) -> Finding {
    let message = say!(
        "the battle of {county} was called off and set up again, with new rolls for surprise",
        "la batalla de {county} se anuló y se volvió a preparar, con nuevas tiradas de sorpresa",
        county = field.county.name,
    );
    field.blame(Finding::warning(ID, message))
}
