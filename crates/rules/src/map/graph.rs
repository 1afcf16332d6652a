//! A map's places by number, for searches that visit thousands of them.

use std::sync::OnceLock;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::{MapData, Shape};

/// A place, by its number in a [`Graph`].
pub type Node = usize;

/// The cells, areas or points of a map, and what joins them.
#[derive(Debug, Default)]
pub struct Graph {
    ids: IndexSet<String, RandomState>,
    neighbours: Vec<Vec<Node>>,
    /// The neighbours that each kind of route joins, or of hexside parts, in both orders.
    ways: HashMap<String, HashSet<[Node; 2]>>,
    shape: Shape,
    cells: HashMap<Node, [i32; 2]>,
    by_cell: HashMap<[i32; 2], Node>,
}

/// A graph that is made when it is first needed. It is no part of its map's value.
#[derive(Debug, Default)]
pub struct LazyGraph(pub OnceLock<Graph>);

impl Clone for LazyGraph {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for LazyGraph {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Graph {
    pub(super) fn of(map: &MapData) -> Self {
        let mut graph = Self::default();
        graph.ids.extend(map.links.keys().cloned());
        let mut cells = Vec::new();
        if let Some(grid) = &map.grid {
            graph.shape = grid.shape;
            cells.extend(grid.cells());
        } else if let Some(lattice) = &map.lattice {
            graph.shape = lattice.shape;
            cells.extend(lattice.cells.clone());
        }
        for (id, cell) in cells {
            let (node, _) = graph.ids.insert_full(id);
            graph.cells.insert(node, cell);
            graph.by_cell.insert(cell, node);
        }
        let around = |(node, id): (Node, &String)| match map.links.get(id) {
            Some(ids) => ids.iter().filter_map(|id| graph.node(id)).collect(),
            None => {
                let cells = graph.shape.around(graph.cells[&node]);
                cells
                    .filter_map(|it| graph.by_cell.get(&it).copied())
                    .collect()
            }
        };
        graph.neighbours = graph.ids.iter().enumerate().map(around).collect();
        for (kind, pairs) in map.ways() {
            let pairs = pairs.iter().map(|pair| pair.ids().map(|id| graph.node(id)));
            let pairs = pairs.filter_map(|[a, b]| Some([[a?, b?], [b?, a?]]));
            graph
                .ways
                .insert(kind.to_owned(), pairs.flatten().collect());
        }
        graph
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.ids.len()
    }

    pub fn node(&self, id: &str) -> Option<Node> {
        self.ids.get_index_of(id)
    }

    pub fn id(&self, node: Node) -> &str {
        &self.ids[node]
    }

    pub fn neighbours(&self, node: Node) -> &[Node] {
        &self.neighbours[node]
    }

    /// Whether a route or a hexside of this kind lies between two places.
    pub fn has_way(&self, kind: &str, pair: [Node; 2]) -> bool {
        self.ways.get(kind).is_some_and(|it| it.contains(&pair))
    }

    /// The column and row of a place, if it is a cell.
    pub fn cell(&self, node: Node) -> Option<[i32; 2]> {
        self.cells.get(&node).copied()
    }

    /// The two lines of sight between two cells, which differ only if they touch a corner. Each has
    /// both ends, and `None` for a cell that is off the map.
    pub fn lines(&self, [from, to]: [Node; 2]) -> Option<[Vec<Option<Node>>; 2]> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        Some([true, false].map(|leans_left| {
            let cells = self.shape.line(from, to, leans_left).into_iter();
            cells.map(|it| self.by_cell.get(&it).copied()).collect()
        }))
    }
}
