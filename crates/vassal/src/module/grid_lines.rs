//! Lists the cells of the grids that Vassal draws over a board.

use super::places::{MAX_CELLS, grid_in, is_inside};
use super::{Board, Grid, GridStyle, Size};
use crate::Point;
use crate::expression::CannotEvaluate;

/// A hex or square grid whose lines or names are drawn.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DrawnGrid<'a> {
    /// What is drawn, and how.
    pub style: &'a GridStyle,
    /// The corners of a cell, as measured from its centre.
    pub corners: Vec<[f64; 2]>,
    /// The centre of each cell on the board, and its name if it has one.
    pub cells: Vec<(Point, Option<String>)>,
}

impl Board {
    /// The grids that are drawn over the board, which has this size.
    pub fn drawn_grids(&self, size: Size) -> Vec<DrawnGrid<'_>> {
        let Some(whole) = &self.grid else {
            return Vec::new();
        };
        let zones = self.zones().iter().filter_map(|it| it.grid.as_ref());
        let drawn = grid_in(whole, None)
            .into_iter()
            .chain(zones)
            .filter_map(|grid| {
                let Grid::Regular(regular) = grid else {
                    return None;
                };
                let style =
                    Some(&regular.style).filter(|it| it.lines.is_some() || it.names.is_some())?;
                let is_own = |&at: &Point| {
                    let used = grid_in(whole, self.zones().iter().find(|it| it.contains(at)));
                    is_inside(at, size) && used.is_some_and(|it| std::ptr::eq(it, grid))
                };
                let name = |at| regular.location(at, size, &|_| Err(CannotEvaluate)).ok()?;
                let centres = regular.cells(size).take(MAX_CELLS).map(|(at, ..)| at);
                Some(DrawnGrid {
                    style,
                    corners: regular.corners(),
                    cells: centres.filter(is_own).map(|at| (at, name(at))).collect(),
                })
            });
        drawn.collect()
    }
}
