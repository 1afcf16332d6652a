//! Roads, rivers and other routes and hexsides, which any map may have.

use serde::Serialize;

use super::free_space::FreeSpace;
use super::random::Rng;
use super::vector::{Segment, Vector};
use super::{Point, path};

/// The points that each road and each river passes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ways {
    /// The roads.
    pub roads: Vec<Vec<Point>>,
    /// The rivers.
    pub rivers: Vec<Vec<Point>>,
    /// The routes that are not roads, each with its kind.
    pub routes: Vec<(String, Vec<Point>)>,
    /// The hexsides that are not rivers, each with its kind.
    pub hexsides: Vec<(String, Vec<Point>)>,
}

/// The context of `templates/map/ways.svg`.
#[derive(Serialize)]
pub(super) struct WaysContext {
    roads: String,
    rivers: String,
    /// The outlines of the rivers, narrowing to their ends, for maps on which they end in open country.
    streams: String,
    bridges: Vec<Bridge>,
    routes: Vec<(String, String)>,
    hexsides: Vec<(String, String)>,
    /// The scale of the lines, where 1 suits a hex of 100 pixels.
    scale: f64,
    #[serde(skip)]
    segments: Vec<Segment>,
}

/// The point at which a road crosses a river, and the road's direction there.
#[derive(Serialize)]
struct Bridge {
    x: f64,
    y: f64,
    cos: f64,
    sin: f64,
}

impl Ways {
    /// Smooths the roads and rivers into winding paths, and finds their bridges.
    pub(super) fn context(&self, scale: f64) -> WaysContext {
        let roads: Vec<_> = self
            .roads
            .iter()
            .map(|it| winding(it, 0.03, scale))
            .collect();
        let rivers: Vec<_> = self
            .rivers
            .iter()
            .map(|it| winding(it, 0.1, scale))
            .collect();
        let segments = |lines: &[Vec<Vector>]| -> Vec<_> {
            let pairs = lines.iter().flat_map(|line| line.windows(2));
            pairs.map(|pair| Segment(pair[0], pair[1])).collect()
        };
        let (road_segments, river_segments) = (segments(&roads), segments(&rivers));
        let crossings = road_segments.iter().flat_map(|road| {
            let crosses = |a: Segment, b: Segment| (a.side(b.0) < 0.0) != (a.side(b.1) < 0.0);
            let crossed = river_segments
                .iter()
                .filter(move |&&it| crosses(it, *road) && crosses(*road, it));
            crossed.map(|river| {
                let (before, after) = (river.side(road.0), river.side(road.1));
                let Vector { x, y } = road.0.towards(road.1, before / (before - after));
                let Vector { x: cos, y: sin } = (road.1 - road.0).unit();
                Bridge { x, y, cos, sin }
            })
        });
        let others = |ways: &[(String, Vec<Point>)], max_offset| {
            let lines = ways
                .iter()
                .map(|(kind, it)| (kind.clone(), winding(it, max_offset, scale)));
            lines.map(|(kind, it)| (kind, path::open(it))).collect()
        };
        WaysContext {
            routes: others(&self.routes, 0.0),
            hexsides: others(&self.hexsides, 0.05),
            bridges: crossings.collect(),
            roads: roads.into_iter().map(path::open).collect(),
            streams: rivers
                .iter()
                .map(|it| path::closed(banks(it, 6.0 * scale)))
                .filter(|it| it.len() > 1)
                .collect(),
            rivers: rivers.into_iter().map(path::open).collect(),
            scale,
            segments: [road_segments, river_segments].concat(),
        }
    }
}

impl WaysContext {
    /// Whether any road or river comes within `reach` of a point.
    pub fn passes(&self, at: Point, reach: f64) -> bool {
        self.segments
            .iter()
            .any(|it| it.distance_to(at.into()) < reach)
    }

    /// Marks the roads and rivers as taken, to keep scenery off them.
    pub fn reserve_in(&self, space: &mut FreeSpace) {
        let near = space.bounds().grown(40);
        let segments = self
            .segments
            .iter()
            .filter(|it| near.contains(it.0.rounded()));
        space.take_line(segments.copied(), (4.0 * self.scale) as i32);
    }
}

/// The outline of a river that narrows towards both ends.
fn banks(course: &[Vector], half_width: f64) -> Vec<Vector> {
    let [Some(&first), Some(&last)] = [course.first(), course.last()] else {
        return Vec::new();
    };
    let bank = |side: f64| {
        course.windows(3).map(move |it| {
            let share = it[1].distance(first).min(it[1].distance(last)) / (16.0 * half_width);
            it[1] + (it[2] - it[0]).unit().normal() * (side * half_width * share.min(1.0).sqrt())
        })
    };
    let there = [first].into_iter().chain(bank(1.0));
    there.chain([last]).chain(bank(-1.0).rev()).collect()
}

/// A smooth line through the points. Between two of them it deviates by up to `max_offset` of their
/// distance. Two ways that share a stretch deviate alike on it.
fn winding(points: &[Point], max_offset: f64, scale: f64) -> Vec<Vector> {
    let mut knots = Vec::from_iter(points.first().map(|&first| Vector::from(first)));
    for pair in points.windows(2) {
        let (from, to) = (Vector::from(pair[0]), Vector::from(pair[1]));
        let bends = (from.distance(to) / (70.0 * scale)).round().min(40.0) as u32;
        let across = Vector::from(pair[0].max(pair[1])) - pair[0].min(pair[1]).into();
        for bend in 1..=bends {
            let at = from.towards(to, f64::from(bend) / f64::from(bends + 1));
            let Point { x, y } = at.rounded();
            let share =
                Rng::new(0).at(x, y).between(-max_offset, max_offset) * 2.0 / f64::from(bends + 1);
            knots.push(at + across.normal() * share);
        }
        knots.push(to);
    }
    let knot = |index: usize| knots[index.clamp(1, knots.len()) - 1];
    let stretch = |index: usize| {
        let (from, to) = (knot(index), knot(index + 1));
        let leaving = from + (to - knot(index - 1)) * (1.0 / 6.0);
        let arriving = to - (knot(index + 2) - from) * (1.0 / 6.0);
        (1..=6).map(move |step| {
            let along = |a: Vector, b: Vector| a.towards(b, f64::from(step) / 6.0);
            let middle = along(leaving, arriving);
            along(
                along(along(from, leaving), middle),
                along(middle, along(arriving, to)),
            )
        })
    };
    let first = knots.first().copied();
    first
        .into_iter()
        .chain((1..knots.len()).flat_map(stretch))
        .collect()
}
