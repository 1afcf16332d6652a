//! The rule `corlud/early-work`: A work takes its full time.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::realm::Phase;
use crate::corlud::scene::{Deed, Interval, Scene};
use crate::corlud::wording::number;

pub const RULE: Rule = Rule::new("corlud/early-work", page)
    .deed(check)
    .gap(unseen)
    .watches(
        &["county.works", "county.building", "county.turns_left"],
        hint,
    );

fn page() -> [Text; 2] {
    [
        say!(
            "A work takes its full time.",
            "Una obra dura todo su tiempo."
        ),
        say!(
            "It advances one turn as Administration ends, except in Revolt and Uprising; an event, a spell or \
             sabotage can change that. Only plunder removes a building.\n\n\
             Example: A road in a sparse human forest county takes 8 turns, so marking it as built after 5 is an \
             error.",
            "Avanza un turno al terminar la Administración, salvo en Revueltas y Alzamiento; un suceso, un hechizo o \
             un sabotaje pueden cambiarlo. Solo el saqueo destruye una construcción.\n\n\
             Ejemplo: Una carretera en un condado humano de bosque y población escasa dura 8 turnos, así que darla \
             por hecha a los 5 es un error."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "works advance by themselves as Administration ends",
        "las obras avanzan solas al terminar la Administración"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::Work {
        county,
        work,
        turns,
    } = deed
    else {
        return None;
    };
    let county = scene.realm.county(county)?;
    let time = Some(scene.law.work_time(county, work)).filter(|time| turns < time)?;
    let message = say!(
        "{county} gives {turns} as the turns of a work that takes {time} there: {work}",
        "{county} marca {turns} como turnos de una obra que allí dura {time}: {work}",
        county = county.id.name,
        work = work.name
    );
    Some(
        RULE.against(&county.token, &county.owner, message)
            .expected_found(number(time), number(turns)),
    )
}

fn unseen(gap: &Interval<'_>) -> Vec<Finding> {
    let Interval { law, before, after } = gap;
    let had = before
        .clock
        .endings(Phase::Administration, after.clock)
        .max(0);
    let hasty = after.counties.values().filter_map(|county| {
        let old = before.county(&county.id)?;
        let left = |work| if old.building.as_ref() == Some(work) { old.turns_left } else { law.work_time(old, work) };
        let finished: i64 = county.works.beyond(&old.works).map(left).sum();
        let done = finished + county.building.as_ref().map_or(0, |work| (left(work) - county.turns_left).max(0));
        let message = say!("the turns of work done in {county} come to {done}, but between the two saves there was time for {had}", "los turnos de obra hechos en {county} suman {done}, pero entre las dos partidas guardadas hubo tiempo para {had}", county = county.id.name);
        // An event and a spell can each add a turn to a season's.
        let finding = match done {
            _ if done <= had => return None,
            _ if done <= had * 3 => RULE.warning(message).hint(say!("only a master builder or a spell would explain it", "solo lo explicarían un maestro de obras o un hechizo")),
            _ => RULE.error(message),
        };
        Some(county.token.blame(finding.expected_found(say!("at most {had}", "como máximo {had}"), number(done)).side(&county.owner.id)))
    });
    hasty.collect()
}
