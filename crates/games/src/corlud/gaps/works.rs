//! Finds the works that advanced faster between two saves than there was time for.

use liege_rules::{Finding, say};

use super::{Interval, against};
use crate::corlud::campaign::County;
use crate::corlud::catalog::schema::ADMINISTRATION;
use crate::corlud::catalog::{Ref, Work};
use crate::corlud::wording::number;

const RULE: &str = "corlud/early-work";
/// The most turns of work that one season gives, since an event and a spell can each add one.
const FASTEST_PACE: i64 = 3;

pub(super) fn check(gap: &Interval<'_>) -> Vec<Finding> {
    let had = gap.endings(ADMINISTRATION).max(0);
    let hasty = gap.after.campaign.counties.iter().filter_map(|county| {
        let done = turns_done(gap.before.county(&county.area.id)?, county);
        let message = say!(
            "the turns of work done in {county} come to {done}, but between the two saves there was time for {had}",
            "los turnos de obra hechos en {county} suman {done}, pero entre las dos partidas guardadas hubo tiempo para {had}",
            county = county.area.name
        );
        let finding = match done {
            _ if done <= had => return None,
            _ if done <= had.saturating_mul(FASTEST_PACE) => Finding::warning(RULE, message).hint(say!(
                "only a master builder or a spell would explain it",
                "solo lo explicarían un maestro de obras o un hechizo"
            )),
            _ => Finding::error(RULE, message),
        };
        let finding = finding.expected_found(say!("at most {had}", "como máximo {had}"), number(done));
        Some(against(&county.token, finding))
    });
    hasty.collect()
}

/// The turns of work that lie between two states of a county.
fn turns_done(old: &County<'_>, new: &County<'_>) -> i64 {
    let left = |work: &Ref<Work>| match old.building.as_ref() == Some(work) {
        true => old.turns_left,
        false => work
            .time(&old.density, &old.terrain, &old.culture)
            .unwrap_or(1),
    };
    let finished = new.built.iter().filter(|work| !old.built.contains(work));
    let begun = new
        .building
        .iter()
        .map(|work| (left(work) - new.turns_left).max(0));
    finished.map(left).chain(begun).sum()
}
