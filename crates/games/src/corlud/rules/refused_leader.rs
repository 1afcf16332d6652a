//! The rule `corlud/refused-leader`: On the battlefield, a leader leads only troops that accept their
//! culture.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::{Campaign, Place, Token, Unit};
use crate::corlud::catalog::{Acceptance, Culture, TypedRow};
use crate::corlud::caveats::{Caveats, Interpretation};
use crate::corlud::wording::{all_of, one_of};

pub const RULE: Rule = Rule::new("corlud/refused-leader", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "On the battlefield, a leader leads only troops that accept their culture.",
            "En el campo de batalla, un líder solo manda tropas que aceptan su cultura."
        ),
        say!(
            "Some unit in the leader's hex must accept them or, if the leader stands alone, some unit of their side on the field. \
             So a human may lead the humans of an army that also has dwarves, but may not join the dwarves. A wizard is judged only when in a unit's hex. \
             Dwarves follow a Norse leader only on occasion, which is a warning.\n\n\
             Example: A human leader stands in a hex that holds only dwarves.",
            "Alguna unidad del hexágono del líder debe aceptarlo o, si está solo, alguna unidad de su bando en el campo. \
             Así, un humano puede mandar a los humanos de un ejército que también tiene enanos, pero no unirse a los enanos. Un hechicero solo se juzga si está en el hexágono de una unidad. \
             Los enanos solo siguen a un líder nórdico en ocasiones, y eso es un aviso.\n\n\
             Ejemplo: Un líder humano está en un hexágono donde solo hay enanos."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !campaign.units.is_complete() {
        return findings;
    }
    for side in campaign.catalog.sides.iter() {
        let army = campaign.army(side);
        let fights = |token: &Token<'_>| token.is_in_battle() && token.owner == *side;
        for leader in campaign
            .leaders
            .iter()
            .filter(|leader| fights(&leader.token))
        {
            let joined = joined(&leader.token, &army);
            findings.extend(refused(
                campaign,
                &leader.token,
                &leader.culture,
                if joined.is_empty() { &army } else { &joined },
            ));
        }
        for wizard in campaign
            .wizards
            .iter()
            .filter(|wizard| fights(&wizard.token))
        {
            findings.extend(refused(
                campaign,
                &wizard.token,
                &wizard.culture,
                &joined(&wizard.token, &army),
            ));
        }
    }
    findings
}

/// The units in the leader's hex.
fn joined<'u, 'a>(leader: &Token<'a>, army: &[&'u Unit<'a>]) -> Vec<&'u Unit<'a>> {
    let is_in_hex = matches!(leader.place, Place::Battlefield { hex: Some(_) });
    army.iter()
        .copied()
        .filter(|unit| is_in_hex && unit.token.place == leader.place)
        .collect()
}

fn refused(
    campaign: &Campaign<'_>,
    leader: &Token<'_>,
    culture: &TypedRow<Culture>,
    units: &[&Unit<'_>],
) -> Option<Finding> {
    let troops = all_of(units.iter().map(|unit| &unit.culture.name));
    let finding = match units
        .iter()
        .map(|unit| unit.culture.accepts(culture))
        .max()?
    {
        Acceptance::Always => return None,
        Acceptance::OnOccasion => RULE
            .warning(say!(
                "{leader}: {troops} accept a leader from the {culture} only on occasion",
                "{leader}: los {troops} solo aceptan a un líder de los {culture} en ocasiones",
                leader = leader.title(),
                troops = all_of(
                    units
                        .iter()
                        .filter(|unit| unit.culture.accepts(culture) == Acceptance::OnOccasion)
                        .map(|unit| &unit.culture.name)
                ),
                culture = culture.name,
            ))
            .by_interpretation(Interpretation::NorseLeadDwarves),
        Acceptance::Never => RULE
            .error(say!(
                "{leader}: {troops} do not accept a leader from the {culture}",
                "{leader}: los {troops} no aceptan a un líder de los {culture}",
                leader = leader.title(),
                troops = troops,
                culture = culture.name,
            ))
            .by_interpretation(Interpretation::WhomLeadersLead),
    };
    let welcome = campaign.catalog.cultures.iter().filter(|other| {
        units
            .iter()
            .any(|unit| unit.culture.accepts(other) == Acceptance::Always)
    });
    let finding = finding.expected_found(
        one_of(welcome.map(|other| &other.name)),
        culture.name.clone(),
    );
    Some(
        leader
            .blame(finding)
            .pieces(units.iter().map(|unit| unit.token.id())),
    )
}
