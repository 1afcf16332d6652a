//! Finds the units that went farther between two saves than their movement points allow.

use liege_rules::{Finding, Severity, say};
use pathfinding::directed::dijkstra::dijkstra;

use super::{Interval, Moment, against, kept};
use crate::checklist::constant;
use crate::corlud::campaign::{County, Place, Unit};
use crate::corlud::catalog::schema::{ARMIES, ROAD};
use crate::corlud::wording::number;

pub(super) fn check(gap: &Interval<'_>) -> Vec<Finding> {
    let units = gap.after.campaign.units.iter();
    let free = units.filter(|unit| unit.token.owner.playable && !unit.is_garrison);
    free.filter_map(|unit| too_far(gap, unit)).collect()
}

fn too_far(gap: &Interval<'_>, unit: &Unit<'_>) -> Option<Finding> {
    let Interval { before, after, .. } = gap;
    let (serial, row) = (unit.token.piece.serial(), unit.token.piece.property("id"));
    let mut olds = before.campaign.units.iter().map(|it| &it.token);
    let old = olds.find(|it| it.piece.serial() == serial && it.piece.property("id") == row)?;
    let (Place::County(from), Place::County(to)) = (&old.place, &unit.token.place) else {
        return None;
    };
    let seasons = (gap.endings(ARMIES) + i64::from(after.compare_to(ARMIES).is_eq())).max(1);
    let each = constant(gap.data, "movement", "points");
    let points = each.saturating_mul(seasons);
    // A road may have been built or razed meanwhile, and a crossing begun.
    let costs = [before, after].map(|moment| march(moment, unit, [&from.id, &to.id]));
    let cost = costs.into_iter().flatten().min()?;
    let crossing = kept(old, "crossing");
    let head_start = if crossing > 0 && crossing >= before.clock().0 {
        each
    } else {
        0
    };
    let excess = cost.saturating_sub(points.saturating_add(head_start));
    if excess <= 0 {
        return None;
    }
    let message = say!(
        "{unit} has gone from {from} to {to}, which takes {cost} movement points; it had {points} between the two saves",
        "{unit} ha ido de {from} a {to}, lo que cuesta {cost} puntos de movimiento; entre las dos partidas guardadas tenía {points}",
        unit = unit.token.title(),
        from = from.name,
        to = to.name
    );
    let mut finding = Finding::error("corlud/long-move", message).expected_found(
        say!("at most {points}", "como máximo {points}"),
        number(cost),
    );
    let terrains = after.campaign.catalog.terrains.iter();
    let longest = terrains.map(|terrain| terrain.entry.value).max()?;
    let (end, side) = (&after.county(&to.id)?.token, &unit.token.owner);
    let is_refuge = end.owner == *side || end.piece.property("ally") == Some(&side.id);
    if is_refuge && excess <= longest.saturating_mul(seasons) {
        finding.severity = Severity::Warning;
        finding.hint = Some(say!(
            "only a retreat from a battle would explain it",
            "solo lo explicaría una retirada tras una batalla"
        ));
    }
    Some(against(&unit.token, finding))
}

/// The fewest points in which a unit gets from one county to another, through any counties, since it is
/// not known who held which.
fn march(moment: &Moment<'_>, unit: &Unit<'_>, [from, to]: [&str; 2]) -> Option<i64> {
    let figure = |id| constant(moment.campaign.catalog.data, "movement", id);
    let has_road = |county: &County<'_>| county.built.iter().any(|work| work.id == ROAD);
    let border = |here: &County<'_>, there: &County<'_>| match there.terrain.entry.value {
        _ if has_road(here) && has_road(there) => figure("road"),
        entry if entry > figure("points") && unit.culture.is_mountaineer => figure("mountaineers"),
        entry => entry,
    };
    let borders = |id: &&str| {
        let here = moment.county(id);
        let neighbours = here.iter().flat_map(|here| &here.area.neighbours);
        let costs = neighbours
            .filter_map(|id| Some((id.as_str(), border(here?, moment.county(id)?).max(0))));
        Vec::from_iter(costs)
    };
    let start = moment.county(from)?.area.id.as_str();
    Some(dijkstra(&start, borders, |id| *id == to)?.1)
}
