//! The rule `corlud/barred-alliance`: An alliance is won by a diplomat, from a neutral county on the
//! player's border.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::formulas::Errand;
use crate::corlud::scene::{Deed, Scene};

pub const RULE: Rule = Rule::new("corlud/barred-alliance", page)
    .deed(check)
    .watches(&["county.ally"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "An alliance is won by a diplomat, from a neutral county on the player's border.",
            "Una alianza la consigue un diplomático, con un condado neutral vecino del jugador."
        ),
        say!(
            "It ends when the county no longer borders the player's own. A player may give one up, and gets a warning \
             for sabotaging an ally.\n\n\
             Example: Offering an alliance to a county across the map is an error, whatever the roll.",
            "Termina cuando el condado deja de lindar con los del jugador. Un jugador puede renunciar a ella, y \
             recibe un aviso si sabotea a un aliado.\n\n\
             Ejemplo: Ofrecer una alianza a un condado del otro lado del mapa es un error, salga lo que salga."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "only a diplomat's roll makes an alliance",
        "una alianza solo se consigue con la tirada de un diplomático"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::Agent(attempt) = deed else {
        return None;
    };
    let (county, side) = (
        scene.realm.county(&attempt.county)?,
        scene.realm.piece(&attempt.agent)?.1,
    );
    let reason = match attempt.errand {
        Errand::Sabotage if county.ally.as_ref() == Some(side) => {
            let message = say!(
                "{side} sabotages its own ally, {county}",
                "{side} sabotea a su propio aliado, {county}",
                side = side.name,
                county = county.id.name
            );
            return Some(county.token.blame(RULE.warning(message).side(&side.id)));
        }
        Errand::Alliance if county.owner.playable => say!("it is not neutral", "no es neutral"),
        Errand::Alliance if !scene.realm.borders(&county.id, side) => say!(
            "it borders none of that side's counties",
            "no linda con ningún condado de ese bando"
        ),
        Errand::Alliance if county.insulted.as_ref() == Some(side) => say!(
            "an earlier offer insulted it",
            "una oferta anterior lo ofendió"
        ),
        _ => return None,
    };
    let message = say!(
        "{side} offers {county} an alliance, but {reason}",
        "{side} ofrece una alianza a {county}, pero {reason}",
        side = side.name,
        county = county.id.name,
        reason = reason
    );
    Some(RULE.against(&county.token, side, message))
}
