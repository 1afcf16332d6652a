//! The rule `corlud/missing-origin`: Every player's unit has a county of origin.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::Campaign;
use crate::corlud::wording::nothing;

pub const RULE: Rule = Rule::new("corlud/missing-origin", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "Every player's unit has a county of origin.",
            "Toda unidad de un jugador tiene un condado de origen."
        ),
        say!(
            "Its morale and that county's state depend on it. A unit takes as its origin the county where it is first placed. \
             One placed straight on the battlefield, as levies are, gets this warning only if it then goes to the map.\n\n\
             Example: A unit goes from the palette to the battlefield, and from there to Valmarca.",
            "De él dependen su moral y el estado de ese condado. Una unidad toma como origen el condado donde se coloca por primera vez. \
             Si se coloca directamente en el campo de batalla, como las levas, solo recibe este aviso si después pasa al mapa.\n\n\
             Ejemplo: Una unidad va de la paleta al campo de batalla, y de ahí a Valmarca."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let rootless = campaign.units.iter().filter(|unit| {
        unit.origin.is_none() && unit.token.owner.playable && !unit.token.is_in_battle()
    });
    let findings = rootless.map(|unit| {
        let finding = RULE
            .warning(say!(
                "{unit}: it has no county of origin",
                "{unit}: no tiene condado de origen",
                unit = unit.token.title()
            ))
            .expected_found(
                say!("the county that recruited it", "el condado que la reclutó"),
                nothing(),
            );
        unit.token.blame(finding.hint(say!(
            "choose it from the unit's menu",
            "elígelo en el menú de la unidad"
        )))
    });
    findings.collect()
}
