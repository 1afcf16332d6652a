//! Removes ambiguous corners. Where four areas would meet at a point, two of them get a visible
//! border, and the other two are clearly apart.

use std::collections::BTreeSet;

use super::AreaPlan;
use super::mesh::{Cells, Line, Mesh};
use crate::map::vector::{Segment, Vector, surrounds};
use crate::map::{MapError, Rect};

/// The length to which short borders and narrow straits are stretched.
const WANTED_BORDER: f64 = 56.0;
/// The length to which other short stretches of coast are stretched.
const WANTED_COAST: f64 = 24.0;
/// No border is shorter than this, end to end.
const MIN_BORDER: f64 = 40.0;
/// Areas that are not neighbours are at least this far apart.
pub(super) const MIN_GAP: f64 = 30.0;

/// Pushes the ends of every short edge apart until none is short, or the rounds run out.
pub(super) fn lengthen_short_edges(cells: &mut Cells, field: Rect) {
    let mut on_border = vec![false; cells.corners.len()];
    for edge in &cells.edges {
        if edge.sides.is_some_and(|sides| sides.outer.is_some()) {
            edge.ends
                .iter()
                .for_each(|&corner| on_border[corner] = true);
        }
    }
    let limit = field.grown(-20);
    for _ in 0..400 {
        let mut pushes = vec![Vector::default(); cells.corners.len()];
        for edge in &cells.edges {
            let [from, to] = edge.ends;
            let parts_areas = edge.sides.is_none() || (on_border[from] && on_border[to]);
            let wanted = if parts_areas {
                WANTED_BORDER
            } else {
                WANTED_COAST
            };
            let length = (cells.corners[to] - cells.corners[from]).dot(edge.direction);
            let push = edge.direction * ((wanted - length).max(0.0) / 4.0);
            pushes[from] = pushes[from] - push;
            pushes[to] = pushes[to] + push;
        }
        if pushes.iter().all(|push| push.length() < 0.01) {
            break;
        }
        for (corner, push) in cells.corners.iter_mut().zip(pushes) {
            corner.x = (corner.x + push.x).clamp(limit.x.into(), limit.right().into());
            corner.y = (corner.y + push.y).clamp(limit.y.into(), limit.bottom().into());
        }
    }
}

/// Refuses a mesh of straight lines that is still ambiguous after its short edges were lengthened.
pub(super) fn check(mesh: &Mesh, plan: &AreaPlan) -> Result<(), MapError> {
    let straight = |line: &Line| Segment::new(line.points[0], line.points[1]);
    let error_for = |lines: [&Line; 2]| {
        let areas: BTreeSet<_> = lines.iter().flat_map(|line| line.sides.areas()).collect();
        let mut ids: Vec<_> = areas
            .into_iter()
            .map(|area| plan.areas[area].id.clone())
            .collect();
        match ids.len() {
            1 => MapError::AreaTooSmall(ids.remove(0)),
            _ => MapError::AmbiguousCorner(ids),
        }
    };
    for (area, site) in plan.areas.iter().enumerate() {
        if !surrounds(&mesh.outline(area), site.point.into()) {
            return Err(MapError::AreaTooSmall(site.id.clone()));
        }
    }
    let neighbours: Vec<_> = (0..plan.areas.len())
        .map(|area| mesh.neighbours(area))
        .collect();
    let are_not_neighbours = |a: &Line, b: &Line| {
        let apart = |x: usize, y: usize| x != y && !neighbours[x].contains(&y);
        a.sides
            .areas()
            .any(|x| b.sides.areas().any(|y| apart(x, y)))
    };
    for (index, line) in mesh.lines.iter().enumerate() {
        let own = straight(line);
        if line.sides.outer.is_some() && own.length() < MIN_BORDER {
            return Err(error_for([line, line]));
        }
        for other in &mesh.lines[..index] {
            let theirs = straight(other);
            let unclear = if line.meets(other) {
                let reach = |a: Segment, b: Segment| a.distance_to(b.0).max(a.distance_to(b.1));
                reach(own, theirs).min(reach(theirs, own)) < 2.0
            } else {
                let gap = own.gap(theirs);
                gap < 2.0 || (gap < MIN_GAP && are_not_neighbours(line, other))
            };
            if unclear {
                return Err(error_for([line, other]));
            }
        }
    }
    Ok(())
}
