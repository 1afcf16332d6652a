//! The rule `corlud/work-time`: A work in progress has at least one turn left, and no more than it
//! takes.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::{Campaign, County};
use crate::corlud::catalog::{TypedRow, Work, schema};
use crate::corlud::caveats::{Caveats, Interpretation};
use crate::corlud::wording::counted;

pub const RULE: Rule = Rule::new("corlud/work-time", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "A work in progress has at least one turn left, and no more than it takes.",
            "A una obra en curso le queda al menos un turno, y no más de los que dura."
        ),
        say!(
            "The time depends on the work and the population. Roads take longer in forest and mountains, and dwarves and orcs build faster, \
             but nothing takes less than a turn. A work with no turns left, or turns with no work, is a warning: the marker is half updated.\n\n\
             Example: A tower in a Dense county takes 2 turns, and its marker shows 5 left.",
            "La duración depende de la obra y de la población. Las carreteras tardan más en bosque y montaña, y enanos y orcos construyen más deprisa, \
             pero nada dura menos de un turno. Una obra sin turnos, o turnos sin obra, es un aviso: el marcador está a medio actualizar.\n\n\
             Ejemplo: Una torre en un condado de población Densa tarda 2 turnos, y su marcador indica que faltan 5."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let findings = campaign.counties.iter().filter_map(|county| {
        let finding = match (&county.building, county.turns_left) {
            (None, 1..) if !county.is_being_settled => no_work(county),
            (Some(work), 0) if !county.built.contains(work) => no_turns(county, work),
            (Some(work), 1..) => too_long(county, work)?,
            _ => return None,
        };
        Some(county.token.blame(finding))
    });
    findings.collect()
}

fn turns(count: i64) -> Text {
    counted(count, ["turn", "turns"], ["turno", "turnos"])
}

fn no_work(county: &County<'_>) -> Finding {
    let left = turns(county.turns_left);
    RULE.warning(say!(
        "{county} has {left} left, but no work in progress",
        "{county} marca {left} de obra, pero no tiene ninguna en curso",
        county = county.area.name,
        left = left
    ))
    .expected_found(turns(0), left)
    .hint(say!(
        "choose the work, or clear the turns",
        "elige la obra o pon los turnos a cero"
    ))
}

fn no_turns(county: &County<'_>, work: &TypedRow<Work>) -> Finding {
    RULE.warning(say!(
        "{county} has a work in progress with no turns left: {work}",
        "{county} tiene una obra en curso sin turnos restantes: {work}",
        county = county.area.name,
        work = work.name
    ))
    .expected_found(say!("at least 1 turn", "al menos 1 turno"), turns(0))
    .hint(say!(
        "set its turns or, if it is finished, add the building and clear the work",
        "indica sus turnos o, si ha terminado, añade la construcción y quita la obra"
    ))
}

fn too_long(county: &County<'_>, work: &TypedRow<Work>) -> Option<Finding> {
    let base = work.turns(&county.density)?;
    let terrain = (work.id == schema::ROAD).then_some(&county.terrain.road_turns);
    let saved = &county.culture.turns_saved;
    let time = work.time(&county.density, &county.terrain, &county.culture)?;
    if county.turns_left <= time {
        return None;
    }
    let (time, left) = (turns(time), turns(county.turns_left));
    let message = say!(
        "{county} ({density}, {terrain}, {culture}) has {left} left on a work that takes {time} there: {work}",
        "{county} ({density}, {terrain}, {culture}) marca {left} para una obra que allí dura {time}: {work}",
        county = county.area.name,
        density = county.density.name,
        terrain = county.terrain.name,
        culture = county.culture.name,
        left = left,
        time = time,
        work = work.name,
    );
    let finding = RULE
        .error(message)
        .by_values([base, saved].into_iter().chain(terrain));
    let finding = if saved.value == 0 {
        finding
    } else {
        finding.by_interpretation(Interpretation::BuildersAreLocals)
    };
    Some(finding.expected_found(
        say!("at most {time}", "como máximo {time}", time = time),
        left,
    ))
}
