//! The rule `corlud/unplayable-culture`: Every culture has a county to start in and a unit that it can
//! afford.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::catalog::Catalog;

pub const RULE: Rule = Rule::new("corlud/unplayable-culture", page).data(check);

fn page() -> [Text; 2] {
    [
        say!(
            "Every culture has a county to start in and a unit that it can afford.",
            "Toda cultura tiene un condado donde empezar y una unidad que puede pagar."
        ),
        say!(
            "A player may choose any culture, and starts in one of its counties with troops bought from the set-up gold. \
             A map with no troll county leaves trolls unplayable. This is a warning, since a small map may do so on purpose.\n\n\
             Example: The cheapest troll unit is made to cost more than the set-up gold.",
            "Un jugador puede elegir cualquier cultura, y empieza en uno de sus condados con tropas pagadas con el oro inicial. \
             En un mapa sin condados trolls no se puede jugar con trolls. Es un aviso, porque un mapa pequeño puede hacerlo a propósito.\n\n\
             Ejemplo: La unidad troll más barata pasa a costar más que el oro inicial."
        ),
    ]
}

fn check(catalog: &Catalog<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for culture in catalog.cultures.iter() {
        let (id, name) = (&culture.id, &culture.name);
        let mut report = |message, hint| {
            findings.push(RULE.warning(message).hint(hint).cell(
                catalog.cultures.table,
                Some(id),
                None,
            ))
        };
        if catalog.counties.is_complete()
            && !catalog
                .counties
                .iter()
                .any(|county| county.culture == *culture)
        {
            let message = say!(
                "{name} have no county to start in",
                "{name}: no tienen ningún condado donde empezar",
                name = name
            );
            report(
                message,
                say!(
                    "give a county the culture `{id}`",
                    "da a un condado la cultura `{id}`"
                ),
            );
        }
        if let Some(gold) = catalog.troop_gold().map(|gold| gold.value)
            && catalog.roster.is_complete()
            && !catalog
                .roster
                .iter()
                .any(|unit| unit.culture == *culture && unit.cost.value <= gold)
        {
            let message = say!(
                "{name} can buy no unit with the {gold} gold of the set-up",
                "{name}: no pueden comprar ninguna unidad con las {gold} monedas iniciales",
                name = name
            );
            report(
                message,
                say!(
                    "add a cheaper unit of the culture `{id}`",
                    "añade una unidad más barata de la cultura `{id}`"
                ),
            );
        }
    }
    findings
}
