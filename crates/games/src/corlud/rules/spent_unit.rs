//! The rule `corlud/spent-unit`: A unit with no morale or no troops leaves the game.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::Campaign;

pub const RULE: Rule = Rule::new("corlud/spent-unit", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "A unit with no morale or no troops leaves the game.",
            "Una unidad sin moral o sin tropas sale del juego."
        ),
        say!(
            "A unit whose morale falls to 0 deserts. One with 100% casualties gets a warning, since it may be about to be re-formed. \
             Neither is judged while it is on the battlefield.\n\n\
             Example: A unit with morale 0 still stands in Brenna.",
            "Una unidad cuya moral llega a 0 deserta. Una con el 100% de bajas recibe un aviso, porque quizá esté a punto de volver a formarse. \
             Ninguna de las dos se juzga mientras esté en el campo de batalla.\n\n\
             Ejemplo: Una unidad con moral 0 sigue en Brenna."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let on_campaign = campaign
        .units
        .iter()
        .filter(|unit| !unit.token.is_in_battle());
    let findings = on_campaign.filter_map(|unit| {
        let finding = if unit.morale == 0 {
            RULE.error(say!(
                "{unit}: its morale is 0, but it is still in play",
                "{unit}: su moral es 0, pero sigue en juego",
                unit = unit.token.title()
            ))
            .expected_found(say!("morale above 0", "moral mayor que 0"), "0".into())
        } else if unit.casualties == 100 {
            RULE.warning(say!(
                "{unit}: it has no troops left, but is still in play",
                "{unit}: no le quedan tropas, pero sigue en juego",
                unit = unit.token.title()
            ))
            .expected_found(
                say!("casualties below 100%", "menos del 100% de bajas"),
                "100%".into(),
            )
        } else {
            return None;
        };
        Some(unit.token.blame(finding.hint(say!(
            "eliminate it from its menu",
            "elimínala desde su menú"
        ))))
    });
    findings.collect()
}
