//! The rule `corlud/unused-attack`: Each special attack belongs to some unit of the roster.

use liege_rules::{Finding, Row, Text, say};

use super::{Rule, missing_figure};
use crate::corlud::catalog::Catalog;

pub const RULE: Rule = Rule::new("corlud/unused-attack", page).data(check);

const TABLE: &str = "special-attacks";

fn page() -> [Text; 2] {
    [
        say!(
            "Each special attack belongs to some unit of the roster.",
            "Cada ataque especial pertenece a alguna unidad de la lista."
        ),
        say!(
            "A unit has the special attacks of its culture, and of its troop type if the attack names one.\n\n\
             Example: a new roster that calls the dwarves' bears heavy cavalry leaves their two attacks to nobody.",
            "Una unidad tiene los ataques especiales de su cultura y, si el ataque lo indica, de su tipo de tropa.\n\n\
             Ejemplo: una lista nueva que llame caballería pesada a los osos de los enanos deja sin dueño sus dos ataques."
        ),
    ]
}

fn has(unit: &Row, attack: &Row) -> bool {
    ["culture", "troop"].into_iter().all(|field| {
        let wanted = attack.values.get(field);
        wanted.is_none() || wanted == unit.values.get(field)
    })
}

fn check(catalog: &Catalog<'_>) -> Vec<Finding> {
    // A roster that lacks a field has a finding of its own, and would leave every attack unused.
    if !missing_figure::check(catalog).is_empty() {
        return Vec::new();
    }
    let data = catalog.data;
    let (Some(attacks), Some(roster)) = (data.tables.get(TABLE), data.tables.get("unit")) else {
        return Vec::new();
    };
    let unused = attacks
        .rows
        .iter()
        .filter(|(_, attack)| !roster.rows.values().any(|unit| has(unit, attack)));
    unused
        .map(|(id, _)| {
            let message = say!(
                "no unit has the culture and troop type of the special attack `{id}`",
                "ninguna unidad tiene la cultura y el tipo de tropa del ataque especial `{id}`"
            );
            RULE.warning(message).cell(TABLE, Some(id), None)
        })
        .collect()
}
