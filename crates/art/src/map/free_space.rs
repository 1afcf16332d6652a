//! Tracks the parts of a map that are still free, for placing one thing after another.

use std::ops::Range;

use super::vector::{Segment, Vector};
use super::{Point, Rect, Size};

/// The free part of a rectangle, as a grid of square cells. A cell is free only if all of it is.
#[derive(Clone, Debug)]
pub(super) struct FreeSpace {
    bounds: Rect,
    cell: i32,
    columns: usize,
    rows: usize,
    free: Vec<bool>,
}

impl FreeSpace {
    /// A space in which all of `bounds` is free. Larger bounds get a coarser grid, to keep searches
    /// cheap.
    pub fn open(bounds: Rect) -> Self {
        let cell = (bounds.width.max(bounds.height) / 300).clamp(4, 12);
        let (columns, rows) = (
            (bounds.width / cell) as usize,
            (bounds.height / cell) as usize,
        );
        let free = vec![true; columns * rows];
        Self {
            bounds,
            cell: cell.cast_signed(),
            columns,
            rows,
            free,
        }
    }

    /// The space inside a closed outline, and at least `margin` from it.
    pub fn inside(outline: &[Point], margin: i32) -> Self {
        Self::enclosed(Segment::around(outline).collect(), margin)
    }

    /// Like [`inside`](Self::inside), for the sides of any closed outlines, in any order.
    pub fn enclosed(sides: Vec<Segment>, margin: i32) -> Self {
        let ends = sides.iter().flat_map(|side| [side.0, side.1]);
        let mut space = Self::open(Rect::bounding(ends.map(Vector::rounded)));
        space.free.fill(false);
        space.fill(&sides, true);
        space.take_line(sides, margin);
        space
    }

    /// Marks as taken the inside of some closed outlines, and everything within `margin` of them.
    /// An outline inside another is a hole.
    pub fn take_shape(&mut self, outlines: &[Vec<Point>], margin: i32) {
        let sides: Vec<_> = outlines.iter().flat_map(|it| Segment::around(it)).collect();
        self.fill(&sides, false);
        self.take_line(sides, margin);
    }

    /// Marks as taken everything within `margin` of a line.
    pub fn take_line(&mut self, line: impl IntoIterator<Item = Segment>, margin: i32) {
        for segment in line {
            let steps = (segment.length() / 3.0).ceil().max(1.0);
            let at = |step: u32| {
                segment
                    .0
                    .towards(segment.1, f64::from(step) / steps)
                    .rounded()
            };
            for step in 0..steps as u32 {
                self.take(Rect::bounding([at(step), at(step + 1)]).grown(margin.max(1)));
            }
        }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Finds and takes the free rectangle of this size that is nearest to `target` and has `margin`
    /// free around it. Its centre is within `reach` of the target.
    pub fn claim(&mut self, size: Size, margin: i32, target: Vector, reach: f64) -> Option<Rect> {
        let within = |p: &Point| target.distance((*p).into()) <= reach;
        let fitting = self
            .points()
            .filter(within)
            .map(|centre| Rect::around(centre, size));
        let place = fitting
            .filter(|place| self.fits(place.grown(margin)))
            .min_by_key(|place| target.distance(place.centre().into()) as u32)?;
        self.take(place.grown(margin.min(24)));
        Some(place)
    }

    /// Marks as taken every cell that a rectangle touches.
    pub fn take(&mut self, rect: Rect) {
        let (columns, rows) = self.cells(rect);
        for row in rows {
            self.free[row * self.columns..][columns.clone()].fill(false);
        }
    }

    /// Whether all of a rectangle is free.
    pub fn fits(&self, rect: Rect) -> bool {
        let (width, height) = (
            self.columns as i32 * self.cell,
            self.rows as i32 * self.cell,
        );
        let grid = Rect::new(self.bounds.x, self.bounds.y, width as u32, height as u32);
        if !grid.encloses(rect) {
            return false;
        }
        let (columns, rows) = self.cells(rect);
        let clear = |row: usize| !self.free[row * self.columns..][columns.clone()].contains(&false);
        // The last row is tried early: most places that fail do so at an end.
        rows.clone().last().is_none_or(clear) && rows.into_iter().all(clear)
    }

    /// The middle of every free cell, those nearest to `target` first.
    pub fn points_near(&self, target: Vector) -> Vec<Point> {
        let mut points: Vec<_> = self.points().collect();
        points.sort_by_cached_key(|&p| (target.distance(p.into()) * 16.0) as u32);
        points
    }

    /// The middle of every free cell.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let free = (0..self.free.len()).filter(|&index| self.free[index]);
        free.map(|index| self.middle(index % self.columns, index / self.columns))
    }

    fn middle(&self, column: usize, row: usize) -> Point {
        let offset = |index: usize| index as i32 * self.cell + self.cell / 2;
        Point::new(self.bounds.x + offset(column), self.bounds.y + offset(row))
    }

    /// Sets every cell whose middle is inside the outlines that have these sides.
    fn fill(&mut self, sides: &[Segment], free: bool) {
        for row in 0..self.rows {
            let first = Vector::from(self.middle(0, row));
            let sides = sides.iter();
            let mut crossings: Vec<f64> = sides.filter_map(|side| side.crossing(first.y)).collect();
            crossings.sort_by(f64::total_cmp);
            let column =
                |x: f64| (((x - first.x) / f64::from(self.cell)).ceil() as usize).min(self.columns);
            for span in crossings.chunks_exact(2) {
                let cells = column(span[0])..column(span[1]);
                self.free[row * self.columns..][cells].fill(free);
            }
        }
    }

    /// The columns and rows of the cells that a rectangle touches.
    fn cells(&self, rect: Rect) -> (Range<usize>, Range<usize>) {
        let span = |from: i32, to: i32, count: usize| {
            let index = |offset: i32| ((offset.max(0) / self.cell) as usize).min(count);
            index(from)..index(to + self.cell - 1)
        };
        let Rect { x, y, .. } = self.bounds;
        (
            span(rect.x - x, rect.right() - x, self.columns),
            span(rect.y - y, rect.bottom() - y, self.rows),
        )
    }
}
