//! A map as the rules see it: its places, their terrain, and the links between them.

mod graph;
mod grid;

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub(crate) use graph::{Graph, Node};
pub use grid::{Grid, Lattice, Shape};

use crate::Text;
use graph::LazyGraph;

/// The kind of route that every map knows.
pub const ROAD: &str = "road";
/// The kind of hexside that every map knows.
pub const RIVER: &str = "river";

/// A map. Places are identified by id, and a grid cell's id is its name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MapData {
    /// The map's name. A piece's `map` holds this in one of its languages.
    pub name: Text,
    /// The table whose rows are its areas or points. A piece's `location` holds a row's name in one of
    /// its languages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub areas: Option<String>,
    /// The names of its holding boxes and its tracks' spaces, by id. The surface of a tabletop map
    /// counts as a box.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub boxes: IndexMap<String, Text>,
    /// Its hexes or squares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    /// The only sides that may see it. Empty if anyone may.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub private_to: Vec<String>,
    /// The id in the source, if each side has a copy of it and this is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copy_of: Option<String>,
    /// The map that a scenario may replace by this one. The two share a window and a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instead_of: Option<String>,
    /// The boards that it may be, in a module that was made in Vassal's editor. Its places are then
    /// the keys of `links`, and each one's id is its name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<String>,
    /// The only zones of those boards that are part of it. Empty if all are.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<String>,
    /// Where the places of those boards lie on their largest grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lattice: Option<Lattice>,
    /// The table whose rows are its terrains. Without one, a terrain is the id of a look.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terrains: Option<String>,
    /// The terrain of each place that has one.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub terrain: IndexMap<String, String>,
    /// The neighbours of each area or point.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub links: IndexMap<String, Vec<String>>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    roads: BTreeSet<Pair>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    rivers: BTreeSet<Pair>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    other_ways: IndexMap<String, BTreeSet<Pair>>,
    /// How many pixels make a unit of length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<u32>,
    #[serde(skip)]
    graph: LazyGraph,
}

/// Two places, in either order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pair([String; 2]);

impl Pair {
    /// The places with these ids.
    pub fn new(a: &str, b: &str) -> Self {
        Self([a.min(b).to_owned(), a.max(b).to_owned()])
    }

    /// Their ids.
    pub fn ids(&self) -> [&str; 2] {
        self.0.each_ref().map(String::as_str)
    }
}

impl MapData {
    /// The name of a hex or a square, if the map has it. Columns and rows count from 1, at the top left.
    pub fn hex_name(&self, column: i32, row: i32) -> Option<String> {
        self.grid.as_ref()?.name(column, row)
    }

    /// Whether it has a cell with this name, or has [`boards`](Self::boards) with such a place.
    pub(crate) fn has_cell(&self, name: &str) -> bool {
        (self.grid.is_some() || !self.boards.is_empty()) && self.graph().node(name).is_some()
    }

    /// Its cells, areas or points. The map must not change after this is called.
    pub(crate) fn graph(&self) -> &Graph {
        self.graph.0.get_or_init(|| Graph::of(self))
    }

    /// The id of a place's terrain.
    pub fn terrain(&self, place: &str) -> Option<&str> {
        self.terrain.get(place).map(String::as_str)
    }

    /// The places one step from a place. A box has none.
    pub fn neighbours(&self, place: &str) -> Vec<String> {
        let graph = self.graph();
        let around = graph.node(place).map_or(&[][..], |it| graph.neighbours(it));
        around.iter().map(|&it| graph.id(it).to_owned()).collect()
    }

    /// Whether its places have neighbours. Those of a tabletop or a plain picture do not.
    pub fn has_neighbours(&self) -> bool {
        self.grid.is_some()
            || self
                .links
                .values()
                .any(|it| self.boards.is_empty() || !it.is_empty())
    }

    /// Each kind of route with the neighbours that it joins, and of hexside with those that it parts.
    pub fn ways(&self) -> impl Iterator<Item = (&str, &BTreeSet<Pair>)> {
        let others = self.other_ways.iter().map(|(kind, it)| (kind.as_str(), it));
        [(ROAD, &self.roads), (RIVER, &self.rivers)]
            .into_iter()
            .chain(others)
    }

    /// The neighbours that have a route or a hexside of this kind between them.
    pub fn way_mut(&mut self, kind: &str) -> &mut BTreeSet<Pair> {
        match kind {
            ROAD => &mut self.roads,
            RIVER => &mut self.rivers,
            _ => self.other_ways.entry(kind.to_owned()).or_default(),
        }
    }

    /// Whether a route or a hexside of this kind lies between two places.
    pub fn has_way(&self, kind: &str, a: &str, b: &str) -> bool {
        self.ways()
            .any(|(own, pairs)| own == kind && pairs.contains(&Pair::new(a, b)))
    }

    /// The fewest steps from one place to another, if any lead there.
    pub fn distance(&self, from: &str, to: &str) -> Option<u32> {
        if let Some(grid) = &self.grid {
            let cell = |id| self.graph().cell(self.graph().node(id)?);
            return Some(grid.shape.distance(cell(from)?, cell(to)?));
        }
        let (mut seen, mut ring, mut steps) = (HashSet::from([from]), vec![from], 0);
        while !ring.contains(&to) {
            ring = self.next_ring(&ring, &mut seen);
            ring.first()?;
            steps += 1;
        }
        self.links.contains_key(to).then_some(steps)
    }

    /// Every place within `steps` of a place, and on a grid a few more. `None` if they are more than `most`.
    pub(crate) fn around(&self, place: &str, steps: i32, most: usize) -> Option<Vec<String>> {
        if let Some(grid) = &self.grid {
            let Some([column, row]) = grid.find(place) else {
                return Some(Vec::new());
            };
            let span = |middle: i32| middle - steps.max(0)..=middle + steps.max(0);
            let square = span(column).flat_map(|x| span(row).filter_map(move |y| grid.name(x, y)));
            return (span(0).count().pow(2) <= most).then(|| square.collect());
        }
        let (mut seen, mut ring) = (HashSet::from([place]), vec![place]);
        for _ in 0..steps {
            ring = self.next_ring(&ring, &mut seen);
            if ring.is_empty() || seen.len() > most {
                break;
            }
        }
        (seen.len() <= most).then(|| seen.into_iter().map(str::to_owned).collect())
    }

    /// The neighbours of the areas or points in `ring` that were not yet `seen`.
    fn next_ring<'m>(&'m self, ring: &[&str], seen: &mut HashSet<&'m str>) -> Vec<&'m str> {
        let around = ring.iter().filter_map(|&place| self.links.get(place));
        let around = around.flatten().map(String::as_str);
        around.filter(|place| seen.insert(place)).collect()
    }
}
