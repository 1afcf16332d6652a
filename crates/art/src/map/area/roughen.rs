//! Turns straight lines into winding borders and ragged coasts.
//!
//! Every segment is bent at its middle, again and again. A bend is kept only if it stays clear of
//! every other line, so the outlines are simple and the neighbours unchanged after every step.

use super::AreaPlan;
use super::corners::LEAST_GAP;
use super::mesh::{Line, Mesh};
use crate::map::chance::Chance;
use crate::map::vector::{Segment, Vector, surrounds};
use crate::map::{Point, Rect};

/// How near a line may come to one that it does not meet.
const FAR: f64 = LEAST_GAP + 6.0;
/// How near a line may come to itself, or to one that it meets.
const NEAR: f64 = 5.0;
/// The cosine of the sharpest angle that a bend may make.
const SHARPEST: f64 = 0.2;
/// The share of the distance from an area's point to its nearest border that no line may enter.
const HEARTLAND: f64 = 0.82;

/// How one kind of line winds.
struct Manner {
    /// Segments shorter than this stay straight.
    shortest: f64,
    /// The largest bend of a long segment and of a short one, as shares of its length.
    sway: (f64, f64),
}

const BORDER: Manner = Manner {
    shortest: 13.0,
    sway: (0.17, 0.2),
};
const COAST: Manner = Manner {
    shortest: 8.0,
    sway: (0.33, 0.24),
};

pub(super) fn roughen(mesh: &mut Mesh, plan: &AreaPlan, field: Rect) {
    let heartland = |(area, site): (usize, &super::Site)| {
        let centre = Vector::from(site.point);
        let outline = mesh.outline(area);
        let distances = Segment::around(&outline).map(|side| side.distance_to(centre));
        (centre, distances.fold(f64::MAX, f64::min) * HEARTLAND)
    };
    let mut work = Roughening {
        heartlands: plan.areas.iter().enumerate().map(heartland).collect(),
        bounds: mesh
            .lines
            .iter()
            .map(|line| Rect::bounding(line.points.clone()))
            .collect(),
        lines: &mut mesh.lines,
        limit: field.grown(-20),
        chance: Chance::new(plan.seed),
    };
    // Halving a segment eleven times brings the longest possible one down to a few pixels.
    for round in 0..11 {
        for index in 0..work.lines.len() {
            work.bend_line(index, round);
        }
    }
}

struct Roughening<'a> {
    lines: &'a mut [Line],
    bounds: Vec<Rect>,
    heartlands: Vec<(Vector, f64)>,
    limit: Rect,
    chance: Chance,
}

impl Roughening<'_> {
    fn bend_line(&mut self, index: usize, round: i32) {
        let manner = if self.lines[index].sides.outer.is_some() {
            BORDER
        } else {
            COAST
        };
        for at in (1..self.lines[index].points.len()).rev() {
            if let Some(bend) = self.find_bend(index, at, &manner, round) {
                self.lines[index].points.insert(at, bend);
                self.bounds[index] = Rect::bounding(self.lines[index].points.iter().copied());
            }
        }
    }

    /// A point to put before the point `at` of a line.
    fn find_bend(&self, index: usize, at: usize, manner: &Manner, round: i32) -> Option<Point> {
        let points = &self.lines[index].points;
        let (from, to) = (points[at - 1], points[at]);
        let old = Segment::new(from, to);
        let length = old.length();
        if length < manner.shortest {
            return None;
        }
        let mut chance = self.chance.at(from.x + to.x, from.y + to.y).at(round, 0);
        let sway = if length > 50.0 {
            manner.sway.0
        } else {
            manner.sway.1
        };
        let side = chance.between(-1.0, 1.0);
        let offset = (side + 0.3 * side.signum()) / 1.3 * (sway * length).min(90.0);
        let middle = old.0.towards(old.1, chance.between(0.4, 0.6));
        let across = (old.1 - old.0).normal().unit();
        [1.0, -0.8, 0.5, -0.4, 0.2, -0.2, 0.0]
            .into_iter()
            .map(|share| (middle + across * (offset * share)).rounded())
            .find(|&bend| self.allows(index, [from, bend, to]))
    }

    fn allows(&self, index: usize, triangle: [Point; 3]) -> bool {
        let [from, bend, to] = triangle;
        let halves = [Segment::new(from, bend), Segment::new(to, bend)];
        let reach = Rect::bounding(triangle).grown(FAR as i32 + 1);
        let spares = |&(centre, radius): &(Vector, f64)| {
            halves.iter().all(|half| half.distance_to(centre) >= radius)
                && !surrounds(&triangle, centre)
        };
        let own = &self.lines[index];
        let keeps_clear = |(line, _): (&Line, &Rect)| {
            let wanted = if line.meets(own) { NEAR } else { FAR };
            let near = |pair: &&[Point]| Rect::bounding([pair[0], pair[1]]).overlaps(reach);
            let mut segments = line.points.windows(2).filter(near);
            segments.all(|pair| clears(triangle, [pair[0], pair[1]], wanted))
        };
        let mut nearby = self
            .lines
            .iter()
            .zip(&self.bounds)
            .filter(|(_, b)| b.overlaps(reach));
        self.limit.holds(bend) && self.heartlands.iter().all(spares) && nearby.all(keeps_clear)
    }
}

/// Whether a bend leaves another segment the `wanted` distance, or at least what it had.
fn clears([from, bend, to]: [Point; 3], other: [Point; 2], wanted: f64) -> bool {
    let theirs = Segment::new(other[0], other[1]);
    let (start, end) = match (other.contains(&from), other.contains(&to)) {
        (true, true) => return true,
        (true, false) => (from, to),
        (false, true) => (to, from),
        (false, false) => {
            let gap = theirs
                .gap(Segment::new(from, bend))
                .min(theirs.gap(Segment::new(bend, to)));
            return gap >= wanted || gap >= theirs.gap(Segment::new(from, to));
        }
    };
    // The two meet at `start`, so it is their angle that must stay open.
    let away = if other[0] == start {
        other[1]
    } else {
        other[0]
    };
    let heading = |p: Point| (Vector::from(p) - start.into()).unit();
    let cosine = |p: Point| heading(p).dot(heading(away));
    cosine(bend) <= cosine(end).max(SHARPEST)
        && theirs.gap(Segment::new(bend, end)) >= 1.0
        && !surrounds(&[from, bend, to], away.into())
}
