//! Positions and extents in whole pixels, with the origin at the top left.

use serde::Serialize;

use crate::Size;

/// A position on a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Point {
    /// Pixels from the left edge.
    pub x: i32,
    /// Pixels from the top edge.
    pub y: i32,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width, in pixels.
    pub width: u32,
    /// The height, in pixels.
    pub height: u32,
}

impl Rect {
    /// The rectangle whose top left corner is at `x`, `y`.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The rectangle of this size around `centre`.
    pub fn around(centre: Point, size: Size) -> Self {
        let x = centre.x.saturating_sub_unsigned(size.width / 2);
        let y = centre.y.saturating_sub_unsigned(size.height / 2);
        Self::new(x, y, size.width, size.height)
    }

    /// Its middle.
    pub fn centre(self) -> Point {
        let x = self.x.saturating_add_unsigned(self.width / 2);
        Point::new(x, self.y.saturating_add_unsigned(self.height / 2))
    }

    /// Its width and height.
    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// Its right edge.
    pub fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// Its bottom edge.
    pub fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// Its corners, clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let (right, bottom) = (self.right(), self.bottom());
        [
            (self.x, self.y),
            (right, self.y),
            (right, bottom),
            (self.x, bottom),
        ]
        .map(|(x, y)| Point::new(x, y))
    }

    /// Whether the two share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    /// The rectangle between four edges, empty if they are the wrong way round.
    pub(super) fn between(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        let extent = |from: i32, to: i32| to.max(from).abs_diff(from);
        Self::new(left, top, extent(left, right), extent(top, bottom))
    }

    /// The rectangle of this size at the origin.
    pub fn of(size: Size) -> Self {
        Self::new(0, 0, size.width, size.height)
    }

    /// The smallest rectangle around some points.
    pub fn bounding(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        let (low, high) = points.fold((first, first), |(low, high), p| {
            (
                Point::new(low.x.min(p.x), low.y.min(p.y)),
                Point::new(high.x.max(p.x), high.y.max(p.y)),
            )
        });
        Self::between(low.x, low.y, high.x, high.y)
    }

    /// This rectangle enlarged by `margin` on every side, or shrunk if that is negative.
    pub fn grown(self, margin: i32) -> Self {
        let (right, bottom) = (self.right() + margin, self.bottom() + margin);
        Self::between(self.x - margin, self.y - margin, right, bottom)
    }

    /// Whether a point is inside, or on an edge.
    pub fn contains(self, p: Point) -> bool {
        (self.x..=self.right()).contains(&p.x) && (self.y..=self.bottom()).contains(&p.y)
    }

    /// Whether another rectangle is wholly inside.
    pub fn encloses(self, other: Self) -> bool {
        self.contains(Point::new(other.x, other.y))
            && self.contains(Point::new(other.right(), other.bottom()))
    }
}
