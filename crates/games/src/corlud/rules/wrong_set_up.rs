//! The rule `corlud/wrong-set-up`: A player founds one realm, in a neutral county, before the first
//! turn's events.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::realm::Standing;
use crate::corlud::scene::{Deed, Scene};

pub const RULE: Rule = Rule::new("corlud/wrong-set-up", page)
    .deed(check)
    .watches(&["treasury.culture"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "A player founds one realm, in a neutral county, before the first turn's events.",
            "Un jugador funda un solo reino, en un condado neutral, antes de los sucesos del primer turno."
        ),
        say!(
            "The player takes the county's culture and keeps it. One agent is a regular and the other a novice, and \
             the choice ends when play begins. Until a realm is founded, anything may be set by hand.\n\n\
             Example: Making the diplomat the regular in the second year is an error.",
            "El jugador toma la cultura del condado y la conserva. Un agente es regular y el otro novato, y la \
             elección termina cuando empieza la partida. Mientras no se funde ningún reino se puede colocar todo a \
             mano.\n\n\
             Ejemplo: Hacer regular al diplomático en el segundo año es un error."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "a player's culture is that of the county in which they began",
        "la cultura de un jugador es la del condado en que empezó"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let realm = scene.realm;
    match deed {
        Deed::Found { side, county } => {
            let county = realm.county(county)?;
            let reason = if !realm.stands(side, Standing::Absent) {
                say!("it has already had one", "ya ha tenido uno")
            } else if county.owner.playable {
                say!("the county is not neutral", "el condado no es neutral")
            } else if realm.standing(Standing::Playing).next().is_some() {
                say!("the game has begun", "la partida ya ha empezado")
            } else {
                return None;
            };
            let message = say!(
                "{side} founds a realm in {county}, but {reason}",
                "{side} funda un reino en {county}, pero {reason}",
                side = side.name,
                county = county.id.name,
                reason = reason
            );
            Some(RULE.against(&county.token, side, message))
        }
        Deed::Regular { agent } => {
            let (token, side) = realm.piece(agent)?;
            let message = say!(
                "{agent} is made the regular agent after the set-up",
                "{agent} pasa a ser el agente regular después de la preparación",
                agent = token.title(side)
            );
            (!realm.stands(side, Standing::Founding)).then(|| RULE.against(token, side, message))
        }
        _ => None,
    }
}
