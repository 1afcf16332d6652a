//! The rule `corlud/barred-conquest`: A county is conquered or plundered by an army that stands in it
//! and has no defenders left to beat.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::caveats::{Caveats, Interpretation};
use crate::corlud::scene::{Cause, Deed, Scene};

pub const RULE: Rule = Rule::new("corlud/barred-conquest", page)
    .deed(check)
    .watches(&["county.owner"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "A county is conquered or plundered by an army that stands in it and has no defenders left to beat.",
            "Un condado lo conquista o saquea un ejército que está en él y al que no le quedan defensores que vencer."
        ),
        say!(
            "A neutral county calls its levies whenever it can, so there is a battle to win first. A player cannot \
             attack an ally, nor give a county away.\n\n\
             Example: Conquering a county in which its owner still has a unit is an error.",
            "Un condado neutral llama a levas siempre que puede, así que antes hay que ganar una batalla. Un jugador \
             no puede atacar a un aliado ni regalar un condado.\n\n\
             Ejemplo: Conquistar un condado en el que su dueño aún tiene una unidad es un error."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "a county changes hands by conquest, alliance or uprising",
        "un condado cambia de manos por conquista, alianza o alzamiento"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Scene { law, realm, .. } = scene;
    let (area, side, verb) = match deed {
        Deed::Owner {
            county,
            to,
            why: Cause::Conquest,
        } => (county, to, say!("conquers", "conquista")),
        Deed::Plunder { side, county, .. } => (county, side, say!("plunders", "saquea")),
        Deed::Owner {
            county,
            why: Cause::Whim,
            ..
        } => {
            let message = say!(
                "{county} is made neutral by hand",
                "{county} pasa a ser neutral por un cambio a mano",
                county = county.name
            );
            return Some(
                realm
                    .county(county)?
                    .token
                    .blame(RULE.error(message).hint(hint())),
            );
        }
        _ => return None,
    };
    let county = realm.county(area)?;
    let broken = |reason: Text| {
        let message = say!(
            "{side} {verb} {county}, but {reason}",
            "{side} {verb} {county}, pero {reason}",
            side = side.name,
            verb = verb,
            county = area.name,
            reason = reason
        );
        Some(RULE.against(&county.token, side, message))
    };
    let is_unfought = !county.owner.playable && county.victor.as_ref() != Some(side);
    if county.owner == *side {
        broken(say!("already holds it", "ya es suyo"))
    } else if county.ally.as_ref() == Some(side) {
        broken(say!("is its ally", "es su aliado"))
    } else if !realm
        .field_army(side)
        .any(|unit| unit.token.is_in(area) && !unit.disabled)
    {
        broken(say!("has no army there", "no tiene allí ningún ejército"))
    } else if let Some(unit) = realm.units_in(area).find(|unit| unit.owner == county.owner) {
        broken(say!(
            "it is still defended by {unit}",
            "aún lo defiende {unit}",
            unit = unit.token.title(&unit.owner)
        ))
    } else if is_unfought && law.bar_to_levies(county, realm.clock).is_none() {
        broken(say!(
            "has not beaten its levies",
            "no ha vencido a sus levas"
        ))
        .map(|finding| {
            finding
                .by_interpretation(Interpretation::NeutralsResist)
                .hint(say!(
                    "set up a battle in the county's menu",
                    "prepara una batalla desde el menú del condado"
                ))
        })
    } else {
        None
    }
}
