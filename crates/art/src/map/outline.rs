//! The outlines of places that are given as points or as polygons.

use super::vector::{Segment, Vector, surrounds};
use super::{Point, Rect};

/// The distance within which two outlines touch, in pixels. Outlines traced by hand are seldom
/// closer.
const TOUCHING: f64 = 4.0;
/// The shortest shared border. Outlines that share less only meet at a corner.
const SHORTEST_BORDER: f64 = 3.0 * TOUCHING;

/// For each point, the part of `field` that is nearer to it than to any other.
pub fn voronoi_cells(points: &[Point], field: Rect) -> Vec<Vec<Point>> {
    let ground = |&own: &Point| {
        let whole = field.corners().map(Vector::from).to_vec();
        let others = points.iter().filter(|&&other| other != own);
        let cut = others.fold(whole, |shape, &other| {
            nearer(&shape, own.into(), other.into())
        });
        let mut outline: Vec<_> = cut.into_iter().map(Vector::rounded).collect();
        outline.dedup();
        outline
    };
    points.iter().map(ground).collect()
}

/// The part of a convex shape that is nearer to `own` than to `other`.
fn nearer(shape: &[Vector], own: Vector, other: Vector) -> Vec<Vector> {
    let beyond = |p: Vector| (p - own.towards(other, 0.5)).dot(other - own);
    let mut kept = Vec::new();
    for (&from, &to) in shape.iter().zip(shape.iter().cycle().skip(1)) {
        let (before, after) = (beyond(from), beyond(to));
        kept.extend((before <= 0.0).then_some(from));
        if before * after < 0.0 {
            kept.push(from.towards(to, before / (before - after)));
        }
    }
    kept
}

/// Whether a point is inside an outline.
pub fn encloses(outline: &[Point], point: Point) -> bool {
    surrounds(outline, point.into())
}

/// The longest stretch along which two outlines run together, if they do.
pub fn shared_border(a: &[Point], b: &[Point]) -> Option<Vec<Point>> {
    let reach = |outline: &[Point]| Rect::bounding(outline.iter().copied()).grown(TOUCHING as i32);
    if !reach(a).overlaps(reach(b)) {
        return None;
    }
    let length = |line: &[Point]| -> f64 {
        let sides = line.windows(2).map(|it| Segment::new(it[0], it[1]));
        sides.map(Segment::length).sum()
    };
    let mut stretches = Vec::new();
    for (own, other) in [(a, b), (b, a)] {
        let is_on = |at: Vector| Segment::around(other).any(|it| it.distance_to(at) <= TOUCHING);
        // A long side may have only a part in common with the other outline.
        let samples = Segment::around(own).flat_map(|side| {
            let count = (side.length() / TOUCHING).ceil().clamp(1.0, 500.0);
            (0..count as u32).map(move |nth| {
                let at = side.0.towards(side.1, f64::from(nth) / count);
                (at.rounded(), is_on(at), nth == 0)
            })
        });
        let mut samples: Vec<_> = samples.collect();
        let apart = samples.iter().position(|&(_, is_on, _)| !is_on);
        samples.rotate_left(apart.unwrap_or_default());
        for run in samples.split(|&(_, is_on, _)| !is_on) {
            let has_corner = |end: &[(Point, bool, bool)]| end.iter().any(|it| it.2);
            // The run overshoots a corner at which the outlines part by a sample or two.
            let (head, tail) = (run.len().min(3), run.len().saturating_sub(3));
            let kept = run.iter().enumerate().filter(|&(nth, &(.., is_corner))| {
                is_corner
                    || nth == 0 && !has_corner(&run[..head])
                    || nth + 1 == run.len() && !has_corner(&run[tail..])
            });
            stretches.push(kept.map(|(_, it)| it.0).collect::<Vec<_>>());
        }
    }
    let longest = stretches.into_iter().max_by_key(|it| length(it) as u64);
    longest.filter(|it| length(it) >= SHORTEST_BORDER)
}
