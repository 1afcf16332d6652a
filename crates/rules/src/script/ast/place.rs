//! The parts of the tree that are about places on a map.

use super::{Expr, Local, Scalar};
use crate::MapData;

/// A value that can be read from a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceAttribute {
    Terrain,
    /// Their ids, as a list.
    Neighbours,
    Column,
    Row,
}

impl PlaceAttribute {
    /// Its value for a place of this map.
    pub fn of(self, map: &MapData, place: &str) -> Scalar {
        let graph = map.graph();
        let axis = |axis: usize| {
            graph
                .node(place)
                .and_then(|it| graph.cell(it))
                .map_or(0, |it| it[axis])
        };
        match self {
            Self::Terrain => Scalar::Word(map.terrain(place).unwrap_or_default().into()),
            Self::Neighbours => Scalar::Word(
                map.neighbours(place)
                    .iter()
                    .flat_map(|id| [id, ","])
                    .collect(),
            ),
            Self::Column => Scalar::Number(axis(0)),
            Self::Row => Scalar::Number(axis(1)),
        }
    }

    /// Its value for a box, and for `none`.
    pub fn of_nowhere(self) -> Scalar {
        match self {
            Self::Terrain | Self::Neighbours => Scalar::none(),
            Self::Column | Self::Row => Scalar::Number(0),
        }
    }
}

/// Which pieces a count goes through, by where they stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Near {
    At,
    /// In any neighbour of the place.
    Around,
}

/// What blocks a trace or a line of sight.
#[derive(Clone, Debug, PartialEq)]
pub struct Barriers {
    /// The variable of the place that a step leaves. The next is that of the place that it enters.
    pub left: Local,
    /// `blocked by`
    pub places: Option<Expr>,
    /// `not across`
    pub sides: Option<Expr>,
}

impl Barriers {
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        self.places.iter().chain(&self.sides)
    }
}

/// `can_trace(…)`
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    pub start: Expr,
    /// Whether the place that is entered ends the trace.
    pub goal: Expr,
    pub barriers: Barriers,
    pub cost: Option<Expr>,
    pub within: Option<Expr>,
}

impl Trace {
    /// The parts that are evaluated for each place or step.
    pub fn per_step(&self) -> impl Iterator<Item = &Expr> {
        self.barriers.parts().chain([&self.goal]).chain(&self.cost)
    }
}

/// `in_sight(…)` or `in_full_sight(…)`
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub ends: [Expr; 2],
    pub barriers: Barriers,
    /// Whether a line along a side needs both cells to be clear, and not only one.
    pub is_full: bool,
}
