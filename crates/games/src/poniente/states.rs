//! Rules about a unit's state, from organised to destroyed and back.

use liege_rules::audit::Change;
use liege_rules::{Finding, GameData, Record, say};

use super::UNIT;
use crate::checklist::{Check, Counter, Rule};
use crate::row_ref::RowRef;

pub const CHANGE: Rule = Rule {
    id: "poniente/wrong-state",
    page: || {
        [
            say!(
                "A unit's state changes only as the rules allow.",
                "El estado de una unidad solo cambia como permiten las reglas."
            ),
            say!(
                "It worsens a step at a time, unless a great blow destroys a disorganised unit or a botched retreat or surrender routs it. It improves \
             a step at a time, by a rally that succeeds. At 0 Health it is not organised, and it is destroyed for good once it has been \
             disorganised as often as its Endurance. That count never goes down.\n\n\
             Example: A routed unit is set to Organised by hand.",
                "Empeora de grado en grado, salvo que un gran golpe destruya a una desorganizada o una retirada o rendición fallida la desbande. Mejora \
             de grado en grado, al reagruparla con éxito. Con Salud 0 no está organizada, y queda destruida para siempre al desorganizarse tantas \
             veces como su Constitución. Esa cuenta nunca baja.\n\n\
             Ejemplo: Una unidad desbandada se pone a mano como Organizada."
            ),
        ]
    },
    checks: &[
        Check::Each(UNIT, |unit| Vec::from_iter(overdue(unit))),
        Check::Step(|data, step| changes(data, step.changes, Some(step.records))),
        Check::Gap(|data, gap| changes(data, gap.changes, None)),
    ],
};

const ORGANISED: &str = "organised";
const DESTROYED: &str = "destroyed";

fn is_spent(unit: Counter<'_>) -> bool {
    unit.number("setbacks") >= unit.number("endurance").max(1)
}

fn overdue(unit: Counter<'_>) -> Option<Finding> {
    let (state, setbacks) = (unit.one_of("state", "states")?.id, unit.number("setbacks"));
    let message = if state != DESTROYED && is_spent(unit) {
        say!(
            "{unit}: disorganised {setbacks} times, and not destroyed",
            "{unit}: se ha desorganizado {setbacks} veces, y no está destruida",
            unit = unit.name()
        )
    } else if state == ORGANISED && unit.number("health") <= 0 {
        say!(
            "{unit}: no Health left, and still organised",
            "{unit}: no le queda Salud, y sigue organizada",
            unit = unit.name()
        )
    } else {
        return None;
    };
    Some(unit.blame("state", CHANGE.error(message)))
}

/// Checks changes of state. Between two saves there are no `records`, and any number of steps may have
/// been taken.
fn changes(data: &GameData, changes: &[Change], records: Option<&[Record]>) -> Vec<Finding> {
    let findings = changes.iter().filter_map(|change| {
        let (old, new) = (change.before.as_ref()?, change.after.as_ref()?);
        let (before, after) = (Counter::of(data, old, UNIT)?, Counter::of(data, new, UNIT)?);
        let (from, to) = (
            before.one_of("state", "states")?,
            after.one_of("state", "states")?,
        );
        let is_legal = from.id == to.id
            || records.map_or(from.id != DESTROYED, |records| {
                let own = |record: &&Record| record.get("unit") == Some(new.serial());
                may_follow(after, from, to, records.iter().find(own))
            });
        let message = if !is_legal {
            say!(
                "{unit}: went from {from} to {to} with nothing to allow it",
                "{unit}: pasó de {from} a {to} sin nada que lo permita",
                unit = after.name(),
                from = from.name(),
                to = to.name(),
            )
        } else if after.number("setbacks") < before.number("setbacks") {
            say!(
                "{unit}: lost a penalty for being disorganised, which lasts the whole battle",
                "{unit}: perdió una penalización por desorganizarse, que dura toda la batalla",
                unit = after.name(),
            )
        } else {
            return None;
        };
        Some(after.blame("state", CHANGE.error(message)))
    });
    findings.collect()
}

/// Whether a unit may go from one state to another. `attempt` is the order or the rally that it was
/// given in the same step.
fn may_follow(
    unit: Counter<'_>,
    from: RowRef<'_>,
    to: RowRef<'_>,
    attempt: Option<&Record>,
) -> bool {
    let leads_there = |row: RowRef<'_>, field| row.one_of(field).is_some_and(|it| it.id == to.id);
    let order = |obeyed| {
        let attempt = attempt.filter(|it| it.get("obeyed") == Some(obeyed))?;
        RowRef::of(unit.data, "orders", attempt.get("order")?)
    };
    leads_there(from, "worse")
        || to.id == DESTROYED && (from.id != ORGANISED || is_spent(unit))
        || from.id == ORGANISED && order("false").is_some_and(|it| leads_there(it, "fumble"))
        || leads_there(from, "better") && order("true").is_some_and(|it| it.id == "rally")
}
