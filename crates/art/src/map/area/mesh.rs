//! The network of borders and coasts. Each line exists once and serves both its sides, which is
//! why areas can have neither gaps nor overlaps.

use std::collections::{BTreeMap, BTreeSet};

use spade::handles::VertexHandle;
use spade::{DelaunayTriangulation, Point2, PositionInTriangulation, Triangulation};

use super::AreaPlan;
use crate::map::random::Rng;
use crate::map::vector::Vector;
use crate::map::{Point, Rect};

/// The strip of sea that is left between the land and the frame.
const SEA_MARGIN: i32 = 64;

/// What lies on the two sides of a line, as indices of areas.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sides {
    pub inner: usize,
    /// `None` on a coast.
    pub outer: Option<usize>,
}

impl Sides {
    pub fn areas(self) -> impl Iterator<Item = usize> {
        std::iter::once(self.inner).chain(self.outer)
    }
}

/// A straight line between two corners of the Voronoi diagram.
pub(super) struct Edge {
    pub ends: [usize; 2],
    /// Its direction, which is known even when its length is zero.
    pub direction: Vector,
    /// `None` for a line through water from one shore to another.
    pub sides: Option<Sides>,
}

/// The Voronoi cells of the areas, whose corners can still be moved.
pub(super) struct Cells {
    pub corners: Vec<Vector>,
    pub edges: Vec<Edge>,
    /// For each area, its edges in order.
    rings: Vec<Vec<usize>>,
}

/// A border or a stretch of coast. It runs clockwise round its inner area.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub points: Vec<Point>,
    pub corners: [usize; 2],
    pub sides: Sides,
}

impl Line {
    /// Whether the two end at one corner.
    pub fn meets(&self, other: &Self) -> bool {
        self.corners
            .iter()
            .any(|corner| other.corners.contains(corner))
    }
}

/// All the lines of a map, in whole pixels.
#[derive(Clone, Debug)]
pub(super) struct Mesh {
    pub lines: Vec<Line>,
    /// For each area, its lines in order.
    rings: Vec<Vec<usize>>,
}

impl Mesh {
    pub fn outline(&self, area: usize) -> Vec<Point> {
        let mut outline = Vec::new();
        for line in self.rings[area].iter().map(|&index| &self.lines[index]) {
            if line.sides.inner == area {
                outline.extend(&line.points[1..]);
            } else {
                outline.extend(line.points.iter().rev().skip(1));
            }
        }
        outline
    }

    /// The closed outline of every island and lake.
    pub fn coasts(&self) -> Vec<Vec<Point>> {
        let shores = self.lines.iter().filter(|line| line.sides.outer.is_none());
        let mut from_corner: BTreeMap<_, _> = shores.map(|line| (line.corners[0], line)).collect();
        let mut coasts = Vec::new();
        while let Some(mut corner) = from_corner.keys().next().copied() {
            let mut coast = Vec::new();
            while let Some(line) = from_corner.remove(&corner) {
                coast.extend(&line.points[1..]);
                corner = line.corners[1];
            }
            coasts.push(coast);
        }
        coasts
    }

    pub fn neighbours(&self, area: usize) -> Vec<usize> {
        let sides = self.rings[area]
            .iter()
            .flat_map(|&index| self.lines[index].sides.areas());
        let mut neighbours: Vec<_> = sides.filter(|&other| other != area).collect();
        neighbours.sort_unstable();
        neighbours
    }
}

impl Cells {
    /// Builds the Voronoi diagram of the areas' points, with points of sea around them.
    pub fn grow(plan: &AreaPlan, field: Rect) -> Self {
        // Points are taken by position, so that the order of a designer's rows changes no shape.
        let mut order: Vec<usize> = (0..plan.areas.len()).collect();
        order.sort_by_key(|&area| plan.areas[area].point);
        let land: Vec<Vector> = order
            .iter()
            .map(|&area| plan.areas[area].point.into())
            .collect();
        let waters: BTreeSet<Point> = plan.waters.iter().map(|site| site.point).collect();
        let mut sea: Vec<Vector> = waters.into_iter().map(Vector::from).collect();
        surround_with_sea(&land, &mut sea);
        sea.extend(reflections(&land, field.grown(-SEA_MARGIN)));

        // The land goes in first and has no repeats, so its vertices are numbered as `order` is.
        let mut delaunay = DelaunayTriangulation::<Point2<f64>>::new();
        for p in land.iter().chain(&sea).map(|p| p.rounded()) {
            let point = Point2::new(p.x.into(), p.y.into());
            delaunay
                .insert(point)
                .expect("whole numbers are valid coordinates");
        }
        let area_of =
            |vertex: VertexHandle<'_, Point2<f64>>| order.get(vertex.fix().index()).copied();

        // A triangle with an area at a vertex gives a corner.
        let mut corners = Vec::new();
        let mut corner_of = BTreeMap::new();
        for face in delaunay.inner_faces() {
            if face
                .vertices()
                .into_iter()
                .any(|vertex| area_of(vertex).is_some())
            {
                let centre = face.circumcenter();
                corner_of.insert(face.fix().index(), corners.len());
                corners.push(Vector::new(centre.x, centre.y));
            }
        }

        let mut edges = Vec::new();
        let mut edge_of = BTreeMap::new();
        for link in delaunay.directed_edges() {
            let faces = [link.rev().face(), link.face()];
            let ends = faces.map(|face| corner_of.get(&face.fix().index()).copied());
            let (true, [Some(from), Some(to)]) = (link.from().fix() < link.to().fix(), ends) else {
                continue;
            };
            let [a, b] = link.positions().map(|p| Vector::new(p.x, p.y));
            edge_of.insert(link.as_undirected().fix(), edges.len());
            edges.push(Edge {
                ends: [from, to],
                direction: (b - a).normal().unit(),
                sides: area_of(link.from()).map(|inner| Sides {
                    inner,
                    outer: area_of(link.to()),
                }),
            });
        }

        let mut rings = vec![Vec::new(); order.len()];
        for (vertex, &area) in delaunay.vertices().zip(&order) {
            let links = vertex.out_edges().map(|link| link.as_undirected().fix());
            rings[area] = links
                .filter_map(|link| edge_of.get(&link).copied())
                .collect();
        }
        Self {
            corners,
            edges,
            rings,
        }
    }

    pub fn into_mesh(self) -> Mesh {
        let mut lines = Vec::new();
        let mut line_of = vec![0; self.edges.len()];
        for (index, edge) in self.edges.iter().enumerate() {
            if let Some(sides) = edge.sides {
                line_of[index] = lines.len();
                let points = edge
                    .ends
                    .map(|corner| self.corners[corner].rounded())
                    .to_vec();
                lines.push(Line {
                    points,
                    corners: edge.ends,
                    sides,
                });
            }
        }
        let ring = |edges: &Vec<usize>| edges.iter().map(|&edge| line_of[edge]).collect();
        Mesh {
            lines,
            rings: self.rings.iter().map(ring).collect(),
        }
    }
}

/// Adds points of sea all round the land, so that coastal areas are about as large as the rest.
fn surround_with_sea(land: &[Vector], sea: &mut Vec<Vector>) {
    let spacing = usual_spacing(land);
    let mut hull = DelaunayTriangulation::<Point2<f64>>::new();
    for p in land {
        hull.insert(Point2::new(p.x, p.y))
            .expect("whole numbers are valid coordinates");
    }
    let is_offshore = |p: Vector| {
        use PositionInTriangulation::{NoTriangulation, OutsideOfConvexHull};
        matches!(
            hull.locate(Point2::new(p.x, p.y)),
            OutsideOfConvexHull(_) | NoTriangulation
        )
    };
    let clear = |of: &[Vector], p: Vector, by: f64| of.iter().all(|other| other.distance(p) >= by);
    for site in land.iter().map(|p| p.rounded()) {
        let mut rng = Rng::new(0).at(site.x, site.y);
        for step in 0..16 {
            let reach = spacing * rng.between(0.85, 1.3);
            let p = Vector::from(site) + Vector::at_turn(f64::from(step) / 16.0) * reach;
            if clear(land, p, reach - 1.0) && clear(sea, p, spacing * 0.62) && is_offshore(p) {
                sea.push(p);
            }
        }
    }
}

/// The median distance from a point to its third nearest, in steps so coarse that moving one
/// point seldom changes it.
fn usual_spacing(land: &[Vector]) -> f64 {
    let nth = |mut values: Vec<f64>, n: usize| {
        let n = n.min(values.len() - 1);
        *values.select_nth_unstable_by(n, f64::total_cmp).1
    };
    let third = |p: &Vector| nth(land.iter().map(|other| other.distance(*p)).collect(), 3);
    let median = nth(land.iter().map(third).collect(), land.len() / 2);
    ((median / 20.0).round() * 20.0).max(340.0)
}

/// Mirrors each point in each side of a rectangle, which keeps its Voronoi cell inside the
/// rectangle.
fn reflections(land: &[Vector], within: Rect) -> impl Iterator<Item = Vector> {
    let [left, top, right, bottom] =
        [within.x, within.y, within.right(), within.bottom()].map(|edge| 2.0 * f64::from(edge));
    land.iter().flat_map(move |p| {
        [
            (left - p.x, p.y),
            (right - p.x, p.y),
            (p.x, top - p.y),
            (p.x, bottom - p.y),
        ]
        .map(|(x, y)| Vector::new(x, y))
    })
}
