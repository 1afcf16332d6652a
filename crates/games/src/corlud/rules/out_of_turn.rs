//! The rule `corlud/out-of-turn`: Each thing is done in its phase, and no phase is skipped.

use liege_rules::{Finding, Severity, Text, say};

use super::Rule;
use crate::corlud::realm::{Phase, Standing};
use crate::corlud::scene::{Cause, Deed, March, Scene};
use crate::corlud::wording::all_of;

pub const RULE: Rule = Rule::new("corlud/out-of-turn", page).deed(check);

fn page() -> [Text; 2] {
    [
        say!(
            "Each thing is done in its phase, and no phase is skipped.",
            "Cada cosa se hace en su fase, y no se salta ninguna."
        ),
        say!(
            "Acting or moving in another phase is a warning. Rolling a county's state early is an error, since it \
             escapes the season's modifiers. So is moving the turn tracker by hand backwards, or past a phase whose \
             end has work to do.\n\n\
             Example: Clicking the tracker from Administration to County state skips the upkeep.",
            "Actuar o mover en otra fase es un aviso. Tirar antes de tiempo el estado de un condado es un error, \
             porque evita los modificadores de la estación. También lo es mover a mano el marcador de turno hacia \
             atrás, o más allá de una fase en cuyo final hay algo que hacer.\n\n\
             Ejemplo: Pasar el marcador de Administración a Estado del condado se salta el mantenimiento."
        ),
    ]
}

/// The phase of a deed that has one, and the serial of the piece that does it.
fn phase_of<'a>(scene: &Scene<'_>, deed: &'a Deed) -> Option<(Phase, &'a str)> {
    Some(match deed {
        Deed::Agent(attempt) => (Phase::Agents, &attempt.agent),
        Deed::Cast { wizard, spell, .. } if spell.is_strategic => (Phase::Agents, wizard),
        Deed::Cross { unit } => (Phase::Armies, unit),
        Deed::Levy { county, .. }
        | Deed::Plunder { county, .. }
        | Deed::Owner {
            county,
            why: Cause::Conquest,
            ..
        } => (Phase::Armies, &county.id),
        Deed::Recruit { unit, .. }
            if scene
                .realm
                .stands(scene.realm.piece(unit)?.1, Standing::Founding) =>
        {
            return None;
        }
        Deed::Recruit { unit, .. } | Deed::Reinforce { unit } | Deed::Reform { unit } => {
            (Phase::Administration, unit)
        }
        Deed::Tax { county, .. } | Deed::Work { county, .. } | Deed::Settle { county, .. } => {
            (Phase::Administration, &county.id)
        }
        Deed::State { county, .. } if !scene.is_rebellion() => (Phase::CountyState, &county.id),
        _ => return None,
    })
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let (due, serial) = phase_of(scene, deed)?;
    let mut finding = misplaced(scene, due, serial)?;
    if matches!(deed, Deed::State { .. }) {
        finding.severity = Severity::Error;
    }
    Some(finding)
}

pub fn moved(scene: &Scene<'_>, march: &March<'_>) -> Option<Finding> {
    misplaced(scene, Phase::Armies, &march.unit.token.serial)
}

fn misplaced(scene: &Scene<'_>, due: Phase, serial: &str) -> Option<Finding> {
    let now = Some(scene.realm.clock.phase).filter(|&now| now != due)?;
    let (token, owner) = scene.realm.piece(serial)?;
    let (due, now) = (due.name(scene.law), now.name(scene.law));
    let message = say!(
        "{piece} does in the phase {now} what belongs in {due}",
        "{piece} hace en la fase de {now} lo que corresponde a la de {due}",
        piece = token.title(owner),
        now = now,
        due = due
    );
    Some(token.blame(RULE.warning(message).expected_found(due, now)))
}

/// Checks a turn tracker that was moved by hand.
pub fn wound(scene: &Scene<'_>) -> Option<Finding> {
    let Scene { law, realm, .. } = scene;
    let (from, to) = (realm.clock, scene.seen.clock);
    realm
        .treasuries
        .values()
        .find(|it| it.standing != Standing::Absent)?;
    let in_play = || {
        realm
            .standing(Standing::Playing)
            .chain(realm.standing(Standing::Founding))
    };
    let all_rolled = from.turn == to.turn && in_play().all(|it| it.event.is_some());
    let busy = [Phase::Events, Phase::Administration, Phase::CountyState]
        .into_iter()
        .skip(all_rolled.into());
    let skipped: Vec<_> = busy
        .filter(|&phase| from.endings(phase, to) > 0)
        .map(|phase| phase.name(law))
        .collect();
    let (start, end) = (from.name(law), to.name(law));
    let message = if to < from {
        say!(
            "the turn tracker is moved back, from {start} to {end}",
            "el marcador de turno retrocede de {start} a {end}",
            start = start,
            end = end
        )
    } else if skipped.is_empty() {
        return None;
    } else {
        say!(
            "the turn tracker is moved by hand from {start} to {end}, so the end of these phases is not played: {phases}",
            "el marcador de turno se mueve a mano de {start} a {end}, así que no se juega el final de estas fases: {phases}",
            start = start,
            end = end,
            phases = all_of(&skipped)
        )
    };
    Some(RULE.error(message).hint(say!(
        "end each phase with the toolbar's button",
        "termina cada fase con el botón de la barra de herramientas"
    )))
}
