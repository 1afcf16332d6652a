//! Groups touching cells of one terrain, so that a forest's trees are scattered over the whole of
//! it and not cell by cell.

use std::collections::BTreeSet;

use super::{Cell, GridLayout};
use crate::map::Terrain;
use crate::map::free_space::FreeSpace;
use crate::map::vector::Segment;

/// The side of the square blocks that no region crosses, in pixels. A larger [`FreeSpace`] grows
/// coarse.
const BLOCK: u32 = 1200;

/// Touching cells of one terrain.
pub(super) struct Region {
    pub terrain: Option<Terrain>,
    pub cells: BTreeSet<Cell>,
}

impl GridLayout {
    /// Divides the grid into regions. Every cell is in exactly one.
    pub(super) fn regions(&self, terrain: impl Fn(Cell) -> Option<Terrain>) -> Vec<Region> {
        let span = (BLOCK / self.plan.cell_size).cast_signed();
        let class = |cell: Cell| {
            (
                terrain(cell),
                (cell.column - 1) / span,
                (cell.row - 1) / span,
            )
        };
        let mut left: BTreeSet<Cell> = self.cells().collect();
        let mut regions = Vec::new();
        while let Some(first) = left.pop_first() {
            let mut cells = BTreeSet::new();
            let mut frontier = vec![first];
            while let Some(cell) = frontier.pop() {
                cells.insert(cell);
                let around = (0..self.sides()).map(|side| self.neighbour(cell, side));
                let alike = around.filter(|&it| self.has(it) && class(it) == class(first));
                frontier.extend(alike.filter(|it| left.remove(it)));
            }
            regions.push(Region {
                terrain: terrain(first),
                cells,
            });
        }
        regions
    }

    /// The space inside a region.
    pub(super) fn free_space(&self, region: &Region) -> FreeSpace {
        let sides =
            (region.cells.iter()).flat_map(|&cell| (0..self.sides()).map(move |side| (cell, side)));
        let edge = sides
            .filter(|&(cell, side)| !region.cells.contains(&self.neighbour(cell, side)))
            .map(|(cell, side)| Segment(self.corner(cell, side), self.corner(cell, side + 1)));
        FreeSpace::enclosed(edge.collect(), 0)
    }
}
