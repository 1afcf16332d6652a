//! The rule about the mutiny test that low morale requires, and its outcome.

use liege_rules::audit::Step;
use liege_rules::{Finding, GameData, State, say};

use super::BATTALION;
use crate::checklist::{Check, Counter, Rule, constant};

pub const MUTINY: Rule = Rule {
    id: "combate-avanzado/mutiny",
    page: || {
        [
            say!(
                "A battalion of low morale tests for mutiny, and abides by the roll.",
                "Un batallón con la moral baja hace su tirada de motín, y la acata."
            ),
            say!(
                "At Morale 10 or less it owes a test, and another each time that its morale falls further. A test still owed is a warning. \
             It is an error to attack while one is owed or while the whole battalion is in mutiny, or to win mutineers back with no roll.\n\n\
             Example: Militia fall to Morale 10, and attack in the next hour without a test.",
                "Con Moral 10 o menos debe una tirada, y otra cada vez que su moral baje más. Una tirada pendiente es un aviso. \
             Es un error atacar debiéndola o con todo el batallón amotinado, o recuperar amotinados sin tirar.\n\n\
             Ejemplo: Una milicia baja a Moral 10, y ataca a la hora siguiente sin tirar."
            ),
        ]
    },
    checks: &[
        Check::State(owed),
        Check::Step(attacks),
        Check::Step(rebels_returned),
    ],
};

fn owes_test(battalion: &Counter<'_>) -> bool {
    battalion.number("morale") <= constant(battalion.data, "figures", "mutiny")
        && battalion.number("soldiers") > 0
        && !battalion.flag("tested")
}

fn owed(data: &GameData, state: &State) -> Vec<Finding> {
    let findings = Counter::all(data, state, BATTALION)
        .filter(owes_test)
        .map(|battalion| {
            let morale = battalion.number("morale");
            let message = say!(
                "{name}: Morale is {morale}, and a test for mutiny is owed",
                "{name}: tiene Moral {morale}, y debe una tirada de motín",
                name = battalion.name(),
            );
            battalion.blame("morale", Finding::warning(MUTINY.id, message))
        });
    findings.collect()
}

fn attacks(data: &GameData, step: &Step<'_>) -> Vec<Finding> {
    let clashes = step.records.iter().filter(|it| it.what == "clash");
    let findings = clashes.filter_map(|record| {
        let battalion = Counter::before(data, step, BATTALION, record.get("piece")?)?;
        let (name, morale) = (battalion.name(), battalion.number("morale"));
        let message = if battalion.number("rebels") >= 100 {
            say!(
                "{name} attacked while in mutiny",
                "{name}: atacó en pleno motín",
                name = name
            )
        } else if owes_test(&battalion) {
            say!(
                "{name} attacked at Morale {morale}, with no test for mutiny",
                "{name}: atacó con Moral {morale}, sin tirada de motín",
                name = name
            )
        } else {
            return None;
        };
        Some(battalion.blame("morale", MUTINY.error(message)))
    });
    findings.collect()
}

fn rebels_returned(data: &GameData, step: &Step<'_>) -> Vec<Finding> {
    let findings = step.changes.iter().filter_map(|change| {
        let (old, new) = (change.before.as_ref()?, change.after.as_ref()?);
        let battalion = Counter::of(data, new, BATTALION)?;
        let (before, after) = (
            Counter::of(data, old, BATTALION)?.number("rebels"),
            battalion.number("rebels"),
        );
        let mut tests = step.records.iter().filter(|it| it.what == "mutiny");
        if after >= before || tests.any(|it| it.get("piece") == Some(new.serial())) {
            return None;
        }
        let message = say!(
            "{name}: the mutiny went from {before}% to {after}% with no roll",
            "{name}: el motín pasó del {before}% al {after}% sin tirada",
            name = battalion.name(),
        );
        Some(battalion.blame("rebels", MUTINY.error(message)))
    });
    findings.collect()
}
