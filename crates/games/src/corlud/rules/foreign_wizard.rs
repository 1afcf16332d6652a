//! The rule `corlud/foreign-wizard`: A wizard comes from a culture that would serve the player's.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::Campaign;
use crate::corlud::catalog::{Acceptance, Culture, TypedRow};
use crate::corlud::caveats::{Caveats, Interpretation};
use crate::corlud::wording::one_of;

pub const RULE: Rule = Rule::new("corlud/foreign-wizard", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "A wizard comes from a culture that would serve the player's.",
            "Un hechicero procede de una cultura que serviría a la del jugador."
        ),
        say!(
            "The wizard's culture must fight beside the player's and accept its leaders. \
             A human player may hire an elf, but not a dwarf, since dwarves follow no human.\n\n\
             Example: Red plays humans and has a dwarf wizard.",
            "La cultura del hechicero debe luchar junto a la del jugador y aceptar a sus líderes. \
             Un jugador humano puede contratar a un elfo, pero no a un enano, porque los enanos no siguen a ningún humano.\n\n\
             Ejemplo: Rojo juega con humanos y tiene un mago enano."
        ),
    ]
}

fn serves(wizard: &TypedRow<Culture>, player: &TypedRow<Culture>) -> bool {
    wizard.fights_beside(player) && wizard.accepts(player) != Acceptance::Never
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let findings = campaign.wizards.iter().filter_map(|wizard| {
        let played = campaign
            .culture_of(&wizard.token.owner)
            .filter(|played| !serves(&wizard.culture, played))?;
        let message = say!(
            "{wizard}: a side that plays {played} cannot hire a wizard from the {culture}",
            "{wizard}: quien juega con {played} no puede contratar a un hechicero de los {culture}",
            wizard = wizard.token.title(),
            played = played.name,
            culture = wizard.culture.name,
        );
        let willing = campaign
            .catalog
            .cultures
            .iter()
            .filter(|culture| serves(culture, played));
        let finding = RULE
            .error(message)
            .by_interpretation(Interpretation::WizardsNeedBoth);
        Some(wizard.token.blame(finding.expected_found(
            one_of(willing.map(|culture| &culture.name)),
            wizard.culture.name.clone(),
        )))
    });
    findings.collect()
}
