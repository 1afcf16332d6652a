//! The rule `corlud/foreign-breed`: Uruks serve only an orc player.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::Campaign;
use crate::corlud::catalog::Catalog;
use crate::corlud::caveats::{Caveats, Interpretation};

pub const RULE: Rule = Rule::new("corlud/foreign-breed", page)
    .data(in_roster)
    .state(in_play);

fn page() -> [Text; 2] {
    [
        say!(
            "Uruks serve only an orc player.",
            "Los uruks solo sirven a un jugador orco."
        ),
        say!(
            "A human player who conquers an orc county recruits orcs there, but no uruks. \
             In the source, a unit of a breed must be of that breed's culture: uruks are orcs, and war trolls are trolls.\n\n\
             Example: A human player takes Gorzug and recruits uruks there.",
            "Un jugador humano que conquista un condado orco recluta allí orcos, pero no uruks. \
             En los datos, una unidad de una casta debe ser de la cultura de esa casta: los uruks son orcos, y los trolls de guerra, trolls.\n\n\
             Ejemplo: Un jugador humano toma Gorzug y recluta uruks allí."
        ),
    ]
}

fn in_roster(catalog: &Catalog<'_>) -> Vec<Finding> {
    let findings = catalog.roster.iter().filter_map(|unit| {
        let culture = unit
            .breed
            .culture
            .as_ref()
            .filter(|&culture| *culture != unit.culture)?;
        let message = say!(
            "{unit}: {breed} are a breed of {culture}",
            "{unit}: los {breed} son una casta de {culture}",
            unit = unit.name,
            breed = unit.breed.name,
            culture = culture.name
        );
        let finding = RULE
            .error(message)
            .expected_found(culture.name.clone(), unit.culture.name.clone());
        Some(
            finding
                .hint(say!(
                    "change its breed or its culture",
                    "cambia su casta o su cultura"
                ))
                .cell(catalog.roster.table, Some(&unit.id), Some("breed")),
        )
    });
    findings.collect()
}

fn in_play(campaign: &Campaign<'_>) -> Vec<Finding> {
    let findings = campaign.units.iter().filter(|unit| unit.breed.own_player).filter_map(|unit| {
        let needed = unit.breed.culture.as_ref()?;
        let played = campaign.culture_of(&unit.token.owner).filter(|&played| played != needed)?;
        let message = say!(
            "{unit}: {breed} serve only a side that plays {needed}, and this one plays {played}",
            "{unit}: los {breed} solo sirven a quien juega con {needed}, y este bando juega con {played}",
            unit = unit.token.title(),
            breed = unit.breed.name,
            needed = needed.name,
            played = played.name,
        );
        Some(unit.token.blame(RULE.error(message).by_interpretation(Interpretation::BreedsAreExclusive).expected_found(needed.name.clone(), played.name.clone())))
    });
    findings.collect()
}
