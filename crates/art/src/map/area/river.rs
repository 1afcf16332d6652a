//! Rivers, which are scenery: they change no border and no neighbour.

use crate::map::Point;
use crate::map::random::Rng;
use crate::map::vector::{Segment, Vector, surrounds};

/// The distance between two points of a course.
const STEP: f64 = 5.0;
/// The greatest width of a river, and how far it runs to reach it.
const FULL_WIDTH: (f64, f64) = (9.0, 600.0);

/// The middle line of a river, from its source to its mouth.
#[derive(Clone, Debug)]
pub(super) struct River(Vec<Vector>);

impl River {
    /// A river that winds along `waypoints` and stops at the first coast. `None` if it starts in
    /// the water.
    pub fn through(waypoints: &[Point], coasts: &[Vec<Point>], rng: &Rng) -> Option<Self> {
        let mut course: Vec<Vector> = waypoints.iter().map(|&point| point.into()).collect();
        for _ in 0..3 {
            course = cut_corners(&course);
        }
        let meander = |p: Vector| {
            let drift = |axis: i32| {
                let field = rng.at(axis, 2);
                (field.noise(p, 64.0) - 0.5) * 50.0 + (field.noise(p, 23.0) - 0.5) * 19.0
            };
            p + Vector::new(drift(0), drift(1))
        };
        let dry = |p: Vector| coasts.iter().filter(|it| surrounds(it, p)).count() % 2 == 1;

        let mut points = Vec::new();
        for point in course.windows(2).flat_map(steps).map(meander) {
            points.push(point);
            if !dry(point) {
                break;
            }
        }
        (points.len() > 1).then_some(Self(points))
    }

    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.0.windows(2).map(|pair| Segment(pair[0], pair[1]))
    }

    /// The river's outline: up one bank from the mouth and down the other, so that it is open to
    /// the sea.
    pub fn banks(&self) -> Vec<Vector> {
        let last = self.0.len() - 1;
        let bank = |index: usize, side: f64| {
            let heading = self.0[(index + 2).min(last)] - self.0[index.saturating_sub(2)];
            let grown = (index as f64 * STEP / FULL_WIDTH.1).min(1.0).sqrt();
            self.0[index] + heading.unit().normal() * (side * grown * FULL_WIDTH.0 / 2.0)
        };
        let upstream = (0..=last).rev().map(|index| bank(index, 1.0));
        upstream
            .chain((0..=last).map(|index| bank(index, -1.0)))
            .collect()
    }
}

/// One round of Chaikin's smoothing, which keeps both ends.
fn cut_corners(line: &[Vector]) -> Vec<Vector> {
    let cuts = |pair: &[Vector]| [0.25, 0.75].map(|share| pair[0].towards(pair[1], share));
    let first = line.first().copied().into_iter();
    first
        .chain(line.windows(2).flat_map(cuts))
        .chain(line.last().copied())
        .collect()
}

fn steps(pair: &[Vector]) -> impl Iterator<Item = Vector> {
    let count = (pair[0].distance(pair[1]) / STEP).ceil();
    (0..count as u32).map(move |step| pair[0].towards(pair[1], f64::from(step) / count))
}
