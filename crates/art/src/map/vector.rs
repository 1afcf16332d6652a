//! 2D vectors and line segments. Only operations that IEEE 754 rounds exactly are used, and `libm`
//! for angles, so that every machine computes the same map.

use std::ops::{Add, Mul, Sub};

use super::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector at this fraction of a full turn.
    pub fn at_turn(turn: f64) -> Self {
        let (sin, cos) = libm::sincos(turn * std::f64::consts::TAU);
        Self::new(cos, sin)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The same direction with length 1. The zero vector stays as it is.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    /// This vector rotated a quarter turn, from the x axis towards the y axis.
    pub fn normal(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The point that lies `share` (0 to 1) of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    pub fn rounded(self) -> Point {
        Point::new(self.x.round() as i32, self.y.round() as i32)
    }
}

impl From<Point> for Vector {
    fn from(p: Point) -> Self {
        Self::new(p.x.into(), p.y.into())
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A line segment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment(pub Vector, pub Vector);

impl Segment {
    pub fn new(from: Point, to: Point) -> Self {
        Self(from.into(), to.into())
    }

    /// The sides of a closed outline.
    pub fn around(outline: &[Point]) -> impl Iterator<Item = Self> {
        let next = outline.iter().cycle().skip(1);
        outline.iter().zip(next).map(|(&a, &b)| Self::new(a, b))
    }

    pub fn length(self) -> f64 {
        self.0.distance(self.1)
    }

    /// The side of the line that `p` is on: positive for one, and negative for the other.
    pub fn side(self, p: Vector) -> f64 {
        (self.1 - self.0).cross(p - self.0)
    }

    pub fn distance_to(self, p: Vector) -> f64 {
        let run = self.1 - self.0;
        let share = (p - self.0).dot(run) / run.dot(run).max(1e-9);
        p.distance(self.0 + run * share.clamp(0.0, 1.0))
    }

    /// The least distance between two segments, which is zero if they cross.
    pub fn gap(self, other: Self) -> f64 {
        let straddles = |a: Self, b: Self| a.side(b.0) * a.side(b.1) < 0.0;
        if straddles(self, other) && straddles(other, self) {
            return 0.0;
        }
        let ends = |a: Self, b: Self| a.distance_to(b.0).min(a.distance_to(b.1));
        ends(self, other).min(ends(other, self))
    }

    /// The x at which the segment crosses the horizontal line at `y`. The end with the smaller y
    /// counts and the other does not, so a closed outline always has an even number of crossings.
    pub fn crossing(self, y: f64) -> Option<f64> {
        let Self(a, b) = self;
        ((a.y > y) != (b.y > y)).then(|| a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y))
    }
}

/// Whether a point is inside a closed outline.
pub(super) fn surrounds(outline: &[Point], p: Vector) -> bool {
    let crossings = Segment::around(outline).filter_map(|side| side.crossing(p.y));
    crossings.filter(|&x| x < p.x).count() % 2 == 1
}

/// The centre of gravity of the shape inside a closed outline.
pub(super) fn centroid(outline: &[Point]) -> Vector {
    let (sum, weight) = Segment::around(outline).fold((Vector::default(), 0.0), |acc, side| {
        let weight = side.0.cross(side.1);
        (acc.0 + (side.0 + side.1) * weight, acc.1 + weight)
    });
    sum * (1.0 / (3.0 * weight))
}
