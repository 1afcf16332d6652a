//! Groups like cells, so that a wood is planted as one wood and not as so many clumps.

use std::collections::BTreeSet;

use super::{Cell, GridLayout};
use crate::map::Terrain;
use crate::map::room::Room;
use crate::map::vector::Segment;

/// No tract crosses a square of this many pixels, beyond which a [`Room`] grows coarse.
const BLOCK: u32 = 1200;

/// Touching cells of one terrain.
pub(super) struct Tract {
    pub terrain: Option<Terrain>,
    pub cells: BTreeSet<Cell>,
}

impl GridLayout {
    /// Every cell, in exactly one tract.
    pub(super) fn tracts(&self, terrain: impl Fn(Cell) -> Option<Terrain>) -> Vec<Tract> {
        let span = (BLOCK / self.plan.cell_size).cast_signed();
        let class = |cell: Cell| {
            (
                terrain(cell),
                (cell.column - 1) / span,
                (cell.row - 1) / span,
            )
        };
        let mut left: BTreeSet<Cell> = self.cells().collect();
        let mut tracts = Vec::new();
        while let Some(first) = left.pop_first() {
            let mut cells = BTreeSet::new();
            let mut frontier = vec![first];
            while let Some(cell) = frontier.pop() {
                cells.insert(cell);
                let around = (0..self.sides()).map(|side| self.neighbour(cell, side));
                let alike = around.filter(|&it| self.has(it) && class(it) == class(first));
                frontier.extend(alike.filter(|it| left.remove(it)));
            }
            tracts.push(Tract {
                terrain: terrain(first),
                cells,
            });
        }
        tracts
    }

    /// The ground of a tract.
    pub(super) fn room(&self, tract: &Tract) -> Room {
        let sides =
            (tract.cells.iter()).flat_map(|&cell| (0..self.sides()).map(move |side| (cell, side)));
        let edge = sides
            .filter(|&(cell, side)| !tract.cells.contains(&self.neighbour(cell, side)))
            .map(|(cell, side)| Segment(self.corner(cell, side), self.corner(cell, side + 1)));
        Room::enclosed(edge.collect(), 0)
    }
}
