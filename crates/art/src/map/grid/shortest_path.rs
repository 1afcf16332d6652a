//! Shortest paths by Dijkstra's algorithm, with a fixed rule for breaking ties.
//!
//! A grid has many equally short paths, and the choice among them is drawn on the map. It must not
//! depend on the order in which `pathfinding` visits nodes, so the rule is part of the [`Cost`].

use std::hash::Hash;
use std::ops::Add;

use pathfinding::directed::dijkstra::dijkstra;
use pathfinding::num_traits::Zero;

/// One step of a path, along `edge`.
pub(super) struct Step<N, E> {
    pub from: N,
    pub edge: E,
    pub to: N,
}

/// The steps of the cheapest path from any of `starts` to a goal. Empty if a start is a goal, or if
/// no goal can be reached.
///
/// `successors` lists a node's neighbours, each with the edge to it and a cost above zero. Ties go
/// to the least goal and then, working back from it, to the least predecessor and the least edge.
pub(super) fn shortest_path<N: Ord + Hash + Copy, E: Ord + Copy>(
    starts: &[N],
    is_goal: impl Fn(N) -> bool,
    successors: impl Fn(N) -> Vec<(N, E, u64)>,
) -> Vec<Step<N, E>> {
    // `dijkstra` takes one start, so `None` is an extra node that leads to every start at no cost.
    let neighbours = |&from: &Option<N>| {
        let step = |to: N, total: u64| {
            let last_step = Some((to, from));
            (Some(to), Cost { total, last_step })
        };
        match from {
            None => Vec::from_iter(starts.iter().map(|&start| step(start, 0))),
            Some(node) => {
                let edges = successors(node).into_iter();
                edges.map(|(to, _, cost)| step(to, cost)).collect()
            }
        }
    };
    let Some((nodes, _)) = dijkstra(&None, neighbours, |node| node.is_some_and(&is_goal)) else {
        return Vec::new();
    };
    let nodes = Vec::from_iter(nodes.into_iter().flatten());
    let step = |&[from, to]: &[N; 2]| {
        let edges = successors(from).into_iter().filter(|it| it.0 == to);
        let (_, edge) = edges.map(|(_, edge, cost)| (cost, edge)).min()?;
        Some(Step { from, edge, to })
    };
    nodes.array_windows().filter_map(step).collect()
}

/// The cost of a path. The order of the fields is the order in which paths are compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost<N> {
    total: u64,
    /// The path's last node and that node's predecessor, which break ties.
    last_step: Option<(N, Option<N>)>,
}

impl<N> Add for Cost<N> {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        Self {
            total: self.total + next.total,
            last_step: next.last_step.or(self.last_step),
        }
    }
}

impl<N> Zero for Cost<N> {
    fn zero() -> Self {
        Self {
            total: 0,
            last_step: None,
        }
    }

    fn is_zero(&self) -> bool {
        self.total == 0 && self.last_step.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_go_to_the_least_goal_predecessor_and_edge() {
        // Every path from 1 or 2 to 8 or 9 costs 3. Node 6 is reached before node 5.
        let successors = |node| match node {
            1 => vec![(6, 'a', 1)],
            2 => vec![(5, 'b', 2)],
            5 => vec![(9, 'c', 1), (8, 'e', 1), (8, 'd', 1)],
            6 => vec![(9, 'f', 2), (8, 'g', 2)],
            _ => Vec::new(),
        };
        let path = shortest_path(&[1, 2], |node| node >= 8, successors);
        let steps = Vec::from_iter(path.iter().map(|it| (it.from, it.edge, it.to)));
        assert_eq!(steps, [(2, 'b', 5), (5, 'd', 8)]);
    }
}
