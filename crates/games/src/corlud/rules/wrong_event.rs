//! The rule `corlud/wrong-event`: Each player rolls one event a turn, in its first phase.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::realm::Phase;
use crate::corlud::scene::{Deed, Scene};

pub const RULE: Rule = Rule::new("corlud/wrong-event", page).deed(check);

fn page() -> [Text; 2] {
    [
        say!(
            "Each player rolls one event a turn, in its first phase.",
            "Cada jugador tira un suceso por turno, en la primera fase."
        ),
        say!(
            "Ending the phase rolls it for anyone who has not.\n\n\
             Example: A player who gets Bandits and rolls again has broken this rule, whatever the second roll gives.",
            "Al terminar la fase se tira por quien no lo haya hecho.\n\n\
             Ejemplo: Un jugador que saca Bandidos y vuelve a tirar incumple esta regla, salga lo que salga."
        ),
    ]
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::Event { side, event, .. } = deed else {
        return None;
    };
    let treasury = scene.realm.treasury(side)?;
    let message = match &treasury.event {
        Some(first) => say!(
            "{side} rolls a second event this season: {second}, after {first}",
            "{side} tira un segundo suceso esta estación: {second}, después de {first}",
            side = side.name,
            second = event.name,
            first = first.name
        ),
        None if scene.realm.clock.phase == Phase::Events => return None,
        None => say!(
            "{side} rolls an event after its phase",
            "{side} tira un suceso después de su fase",
            side = side.name
        ),
    };
    Some(RULE.against(&treasury.token, side, message))
}
