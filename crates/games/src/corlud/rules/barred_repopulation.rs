//! The rule `corlud/barred-repopulation`: A county's people change only by repopulation, which starts
//! like a work and takes its full time.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::caveats::Caveats;
use crate::corlud::scene::{Deed, Scene};
use crate::corlud::wording::number;

pub const RULE: Rule = Rule::new("corlud/barred-repopulation", page)
    .deed(check)
    .watches(
        &["county.culture", "county.density", "county.settlers"],
        hint,
    );

fn page() -> [Text; 2] {
    [
        say!(
            "A county's people change only by repopulation, which starts like a work and takes its full time.",
            "La gente de un condado solo cambia por repoblación, que empieza como una obra y dura todo su tiempo."
        ),
        say!(
            "It advances while enough units stand guard. Dwarves, elves, centaurs and trolls reach a moderate \
             population at most. If it is cut short, each level that the settlers gained is one that the natives \
             lost, and the larger people remains.\n\n\
             Example: A dense human county that is lost after 5 turns of orc settlement is left moderate and human, \
             and is dense again after 2 more.",
            "Avanza mientras haya bastantes unidades de guardia. Enanos, elfos, centauros y trolls llegan como mucho \
             a población moderada. Si se interrumpe, cada nivel ganado por los colonos lo pierden los nativos, y \
             queda el pueblo más numeroso.\n\n\
             Ejemplo: Un condado humano de población densa que se pierde tras 5 turnos de repoblación orca queda \
             humano y de población moderada, y vuelve a ser densa tras otros 2."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "start a repopulation in the county's menu, and let it run its time",
        "empieza una repoblación desde el menú del condado y deja que pase su tiempo"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::Settle {
        county,
        settlers,
        turns,
    } = deed
    else {
        return None;
    };
    let county = scene.realm.county(county)?;
    if let Some(bar) = county.bar_to_work(scene.realm.clock) {
        return Some(RULE.barred(
            county,
            &say!("starts a repopulation", "empieza una repoblación"),
            &bar,
        ));
    }
    let time = Some(scene.law.settling_time(county, settlers)).filter(|time| turns != time)?;
    let message = say!(
        "{county} gives {turns} as the turns of a repopulation that takes {time}",
        "{county} marca {turns} como turnos de una repoblación que dura {time}",
        county = county.id.name
    );
    Some(
        RULE.against(&county.token, &county.owner, message)
            .by_table(scene.law, "repopulation")
            .expected_found(number(time), number(turns)),
    )
}
