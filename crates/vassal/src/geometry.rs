//! Points and sizes in pixels.

/// A position on a map, in pixels from its top left corner.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The distance to `other`, to the nearest pixel.
    pub fn distance(self, other: Self) -> i32 {
        let square = |a: i32, b: i32| f64::from(a.abs_diff(b)).powi(2);
        (square(self.x, other.x) + square(self.y, other.y))
            .sqrt()
            .round() as i32
    }
}

/// A width and height in pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Size {
    /// The width.
    pub width: i32,
    /// The height.
    pub height: i32,
}
