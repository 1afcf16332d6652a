//! Groups like hexes, so that a wood is planted as one wood and not as so many clumps.

use std::collections::BTreeSet;

use super::{Hex, HexLayout};
use crate::map::Terrain;
use crate::map::room::Room;
use crate::map::vector::Segment;

/// No tract crosses a square of this many pixels, beyond which a [`Room`] grows coarse.
const BLOCK: u32 = 1200;

/// Touching hexes of one terrain.
pub(super) struct Tract {
    pub terrain: Terrain,
    pub hexes: BTreeSet<Hex>,
}

impl HexLayout {
    /// Every hex, in exactly one tract.
    pub(super) fn tracts(&self, terrain: impl Fn(Hex) -> Terrain) -> Vec<Tract> {
        let span = (BLOCK / self.lattice.hex_step).cast_signed();
        let class = |hex: Hex| (terrain(hex), (hex.column - 1) / span, (hex.row - 1) / span);
        let mut left: BTreeSet<Hex> = self.hexes().collect();
        let mut tracts = Vec::new();
        while let Some(first) = left.pop_first() {
            let mut hexes = BTreeSet::new();
            let mut frontier = vec![first];
            while let Some(hex) = frontier.pop() {
                hexes.insert(hex);
                let around = (0..6).map(|side| self.neighbour(hex, side));
                let alike = around.filter(|&it| self.has(it) && class(it) == class(first));
                frontier.extend(alike.filter(|it| left.remove(it)));
            }
            tracts.push(Tract {
                terrain: terrain(first),
                hexes,
            });
        }
        tracts
    }

    /// The ground of a tract.
    pub(super) fn room(&self, tract: &Tract) -> Room {
        let sides = (tract.hexes.iter()).flat_map(|&hex| (0..6).map(move |side| (hex, side)));
        let edge = sides
            .filter(|&(hex, side)| !tract.hexes.contains(&self.neighbour(hex, side)))
            .map(|(hex, side)| Segment(self.corner(hex, side), self.corner(hex, side + 1)));
        Room::enclosed(edge.collect(), 0)
    }
}
