use liege_rules::{Finding, Record, RulePage, Text, say};

use crate::corlud::battle::field::{Field, Fighter, Role, flag, word};
use crate::corlud::battle::{Memory, deployment, rolls};
use crate::corlud::campaign::{Campaign, Token};
use crate::corlud::caveats::{Caveats, Interpretation};
use crate::corlud::wording::number;

const ID: &str = "corlud/barred-fighter";

pub fn page() -> RulePage {
    super::page(
        ID,
        say!(
            "Only those in the county fight, and a further attacking force waits for its turn.",
            "Solo luchan quienes están en el condado, y cada fuerza atacante adicional espera su turno."
        ),
        say!(
            "When several counties attack, chance picks the force that starts on the field, and each other one arrives D10 + 5 battle turns later. \
             A sabotaged unit does not fight.\n\n\
             Example: a force that rolls 2 arrives on turn 8, so it cannot be on the field on turn 3.",
            "Si se ataca desde varios condados, el azar decide qué fuerza empieza en el campo, y cada una de las demás llega 1D10 + 5 turnos de batalla después. \
             Una unidad saboteada no lucha.\n\n\
             Ejemplo: la fuerza que saca un 2 llega en el turno 8, así que no puede estar en el campo en el turno 3."
        ),
    )
}

fn error(token: &Token<'_>, message: Text) -> Finding {
    token
        .blame(Finding::error(ID, message))
        .side(&token.owner.id)
}

/// Judges the turns of arrival that a set-up gave.
pub fn scheduled(field: &Field<'_>, records: &[Record]) -> Vec<Finding> {
    let arrivals = deployment::arrivals(field, &mut rolls(records)).unwrap_or_default();
    let fault = |unit: &Fighter<'_>| {
        let due = *arrivals.get(&word(unit.token(), "post")?)?;
        let message = say!(
            "{unit} does not have the turn of arrival that the dice gave its force",
            "{unit} no tiene el turno de llegada que los dados dieron a su fuerza",
            unit = unit.token().title(),
        );
        let turns = [due, unit.arrives].map(|turn| number(turn.max(1)));
        let [expected, found] = turns;
        (due != unit.arrives).then(|| error(unit.token(), message).expected_found(expected, found))
    };
    field.army(Role::Attacker).filter_map(fault).collect()
}

/// Judges who is on the field as the battle goes on, and forgets each one so as to name it once.
pub fn present(field: &Field<'_>, after: &Campaign<'_>, memory: &mut Memory) -> Vec<Finding> {
    let arrived = field
        .fighters
        .iter()
        .filter_map(|unit| Some(&unit.within(after)?.token));
    let units = field
        .fighters
        .iter()
        .map(|unit| unit.token())
        .chain(arrived);
    let tokens = units.chain(field.captains.iter().map(|it| it.token));
    let mut findings = Vec::new();
    for token in tokens.filter(|token| token.is_in_battle()) {
        let (serial, piece, turn) = (token.piece.serial(), token.title(), memory.turns.max(1));
        let origin = memory.dragged.remove(serial);
        let was_here = |at: &str| field.county.name.matches(at);
        let early = memory.due.remove(serial).filter(|&due| due > turn);
        let message = if let Some(due) = early {
            say!(
                "{piece} is on the field on battle turn {turn}, but its force arrives on turn {due}",
                "{piece} está en el campo en el turno de batalla {turn}, pero su fuerza llega en el turno {due}",
                piece = piece,
            )
        } else if origin
            .as_ref()
            .is_some_and(|it| !it.location.as_deref().is_some_and(was_here))
        {
            say!(
                "{piece} fights in the battle of {county}, but did not come from that county",
                "{piece} lucha en la batalla de {county}, pero no venía de ese condado",
                piece = piece,
                county = field.county.name,
            )
        } else if origin.is_some() && flag(token, "disabled") {
            say!(
                "{piece} fights, though it is sabotaged",
                "{piece} lucha, pese al sabotaje",
                piece = piece
            )
        } else {
            continue;
        };
        let finding = error(token, message);
        findings.push(match early {
            Some(_) => finding.by_interpretation(Interpretation::DelayInBattleTurns),
            None => finding,
        });
    }
    findings
}
