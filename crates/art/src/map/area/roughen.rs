//! Turns straight lines into winding borders and ragged coasts.
//!
//! Every segment is bent at its middle, again and again. A bend is kept only if it stays clear of
//! every other line, so the outlines are simple and the neighbours unchanged after every step.

use super::AreaPlan;
use super::corners::MIN_GAP;
use super::mesh::{Line, Mesh};
use crate::map::random::Rng;
use crate::map::vector::{Segment, Vector, surrounds};
use crate::map::{Point, Rect};

/// How near a line may come to one that it does not meet.
const FAR: f64 = MIN_GAP + 6.0;
/// How near a line may come to itself, or to one that it meets.
const NEAR: f64 = 5.0;
/// The cosine of the sharpest angle that a bend may make.
const SHARPEST: f64 = 0.2;
/// The share of the distance from an area's point to its nearest border that no line may enter.
const CORE_SHARE: f64 = 0.82;

/// The settings for bending one kind of line: a border or a coast.
struct BendStyle {
    /// Segments shorter than this stay straight.
    shortest: f64,
    /// The largest bend of a long segment and of a short one, as shares of its length.
    max_bend: (f64, f64),
}

const BORDER: BendStyle = BendStyle {
    shortest: 13.0,
    max_bend: (0.17, 0.2),
};
const COAST: BendStyle = BendStyle {
    shortest: 8.0,
    max_bend: (0.33, 0.24),
};

pub(super) fn roughen(mesh: &mut Mesh, plan: &AreaPlan, field: Rect) {
    let core = |(area, site): (usize, &super::Site)| {
        let centre = Vector::from(site.point);
        let outline = mesh.outline(area);
        let distances = Segment::around(&outline).map(|side| side.distance_to(centre));
        (centre, distances.fold(f64::MAX, f64::min) * CORE_SHARE)
    };
    let mut roughener = Roughener {
        cores: plan.areas.iter().enumerate().map(core).collect(),
        bounds: mesh
            .lines
            .iter()
            .map(|line| Rect::bounding(line.points.clone()))
            .collect(),
        lines: &mut mesh.lines,
        limit: field.grown(-20),
        rng: Rng::new(plan.seed),
    };
    // Halving a segment eleven times brings the longest possible one down to a few pixels.
    for round in 0..11 {
        for index in 0..roughener.lines.len() {
            roughener.bend_line(index, round);
        }
    }
}

/// The lines that are being bent, and the obstacles that they must avoid.
struct Roughener<'a> {
    lines: &'a mut [Line],
    bounds: Vec<Rect>,
    /// The centre and radius of the circle in each area that no line may enter.
    cores: Vec<(Vector, f64)>,
    limit: Rect,
    rng: Rng,
}

impl Roughener<'_> {
    fn bend_line(&mut self, index: usize, round: i32) {
        let style = if self.lines[index].sides.outer.is_some() {
            BORDER
        } else {
            COAST
        };
        for at in (1..self.lines[index].points.len()).rev() {
            if let Some(bend) = self.find_bend(index, at, &style, round) {
                self.lines[index].points.insert(at, bend);
                self.bounds[index] = Rect::bounding(self.lines[index].points.iter().copied());
            }
        }
    }

    /// Finds a bend to insert before the point `at` of a line, if one is allowed.
    fn find_bend(&self, index: usize, at: usize, style: &BendStyle, round: i32) -> Option<Point> {
        let points = &self.lines[index].points;
        let (from, to) = (points[at - 1], points[at]);
        let old = Segment::new(from, to);
        let length = old.length();
        if length < style.shortest {
            return None;
        }
        let mut rng = self.rng.at(from.x + to.x, from.y + to.y).at(round, 0);
        let max_bend = if length > 50.0 {
            style.max_bend.0
        } else {
            style.max_bend.1
        };
        let side = rng.between(-1.0, 1.0);
        let offset = (side + 0.3 * side.signum()) / 1.3 * (max_bend * length).min(90.0);
        let middle = old.0.towards(old.1, rng.between(0.4, 0.6));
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
        let avoids = |&(centre, radius): &(Vector, f64)| {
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
        self.limit.contains(bend) && self.cores.iter().all(avoids) && nearby.all(keeps_clear)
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
