//! Dijkstra's search of a map, for costs that are exact fractions and tests that may fail.
//!
//! Whether a step is open is asked only when it is about to be taken, since that is the dear test.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::RunError;
use crate::map::{Graph, Node};
use crate::{Fraction, GameData, Obstacle, Path};

/// The place that is left, and the place that is entered.
pub type Step = [Node; 2];

/// What a search asks about a map.
pub trait Ground {
    /// The cost of a step. One below zero counts as zero.
    fn price(&mut self, step: Step) -> Result<Fraction, RunError>;

    fn is_open(&mut self, step: Step) -> Result<bool, RunError>;

    /// Whether the search is over, now that the cheapest way to `place` is known.
    fn is_end(&mut self, place: Node, cost: Fraction) -> Result<bool, RunError>;
}

/// The cheapest way to a place. Of two that cost the same, the shorter comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Arrival {
    pub cost: Fraction,
    steps: u32,
    place: Node,
    from: Option<Node>,
}

/// The places that a search reached.
pub struct Explored {
    pub arrivals: HashMap<Node, Arrival>,
    /// The place at which it ended, unless it ran out of places.
    pub end: Option<Node>,
}

/// The places of a way, with both ends, and its cost.
#[derive(Clone)]
pub struct Way {
    pub places: Vec<Node>,
    pub cost: Option<Fraction>,
}

pub fn explore(
    graph: &Graph,
    starts: impl IntoIterator<Item = Node>,
    ground: &mut impl Ground,
) -> Result<Explored, RunError> {
    let start = |place| {
        Reverse(Arrival {
            cost: 0.into(),
            steps: 0,
            place,
            from: None,
        })
    };
    let mut pending = BinaryHeap::from_iter(starts.into_iter().map(start));
    let (mut arrivals, mut end) = (HashMap::default(), None);
    while let Some(Reverse(
        arrival @ Arrival {
            cost,
            steps,
            place,
            from,
        },
    )) = pending.pop()
    {
        if arrivals.contains_key(&place)
            || !from.map_or(Ok(true), |it| ground.is_open([it, place]))?
        {
            continue;
        }
        arrivals.insert(place, arrival);
        if ground.is_end(place, cost)? {
            end = Some(place);
            break;
        }
        for &next in graph
            .neighbours(place)
            .iter()
            .filter(|it| !arrivals.contains_key(it))
        {
            let price = ground.price([place, next])?.max(0.into());
            pending.push(Reverse(Arrival {
                cost: cost.checked_add(price).ok_or(RunError::TooLarge)?,
                steps: steps + 1,
                place: next,
                from: Some(place),
            }));
        }
    }
    Ok(Explored { arrivals, end })
}

impl Explored {
    /// The way to where the search ended.
    pub fn way(&self) -> Option<Way> {
        let back = std::iter::successors(self.end, |it| self.arrivals[it].from);
        let mut places = Vec::from_iter(back);
        places.reverse();
        let cost = Some(self.arrivals[&self.end?].cost);
        Some(Way { places, cost })
    }
}

impl Way {
    /// Each step, with the index of the place that it enters.
    pub fn steps(&self) -> impl Iterator<Item = (usize, Step)> {
        (1..).zip(self.places.windows(2).map(|it| [it[0], it[1]]))
    }

    /// The way as a finding shows it.
    pub fn shown(&self, data: &GameData, map: &str, obstacle: Option<Obstacle>) -> Path {
        let graph = data.maps[map].graph();
        let name = |&node: &Node| data.place_name(map, graph.id(node)).unwrap_or_default();
        Path {
            map: data.maps[map].name.clone(),
            places: self.places.iter().map(name).collect(),
            cost: self.cost,
            obstacle,
        }
    }
}
