//! The cheapest path across a map, where the cost of a step is an exact fraction that may fail.

use std::cell::Cell;
use std::collections::HashSet;
use std::ops::Add;

use pathfinding::num_traits::Zero;
use pathfinding::prelude::dijkstra;

use crate::script::RunError;
use crate::{Fraction, MapData};

/// The cost and the number of steps of the cheapest path, or `None` if no path leads there. Of two
/// paths that cost the same, the shorter wins.
///
/// `price` gives the cost of a step from one place to the next, and one below zero counts as zero. It
/// is not asked about a step to a place whose cheapest path is already known.
pub fn cheapest_path(
    map: &MapData,
    from: &str,
    to: &str,
    mut price: impl FnMut(&str, &str) -> Result<Fraction, RunError>,
) -> Result<Option<(Fraction, i32)>, RunError> {
    let (has_overflowed, has_failed) = (Cell::new(false), Cell::new(false));
    let (mut settled, mut error) = (HashSet::new(), None);
    let steps_from = |place: &String| {
        settled.insert(place.clone());
        let mut neighbours = map.neighbours(place);
        neighbours.retain(|next| !settled.contains(next));
        let step = |next: String| {
            let cost = price(place, &next).map_err(|it| error = Some(it));
            has_failed.set(cost.is_err());
            let cost = PathCost {
                cost: cost.ok()?.max(0.into()),
                steps: 1,
                has_overflowed: Some(&has_overflowed),
            };
            Some((next, cost))
        };
        Vec::from_iter(neighbours.into_iter().map_while(step))
    };
    let is_end = |place: &String| place == to || has_overflowed.get() || has_failed.get();
    let path = dijkstra(&from.to_owned(), steps_from, is_end);
    match has_overflowed.get().then_some(RunError::TooLarge).or(error) {
        Some(error) => Err(error),
        None => Ok(path.map(|(_, total)| (total.cost, total.steps))),
    }
}

/// The cost of a path, ordered by `cost` and then by `steps`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PathCost<'a> {
    cost: Fraction,
    steps: i32,
    /// A flag that all the steps share, since [`dijkstra`] has no way for a sum to fail.
    has_overflowed: Option<&'a Cell<bool>>,
}

impl Add for PathCost<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let has_overflowed = self.has_overflowed.or(other.has_overflowed);
        let sum = self.cost.combine(other.cost, |a, b| a + b);
        if let (None, Some(flag)) = (sum, has_overflowed) {
            flag.set(true);
        }
        Self {
            cost: sum.unwrap_or(self.cost),
            steps: self.steps + other.steps,
            has_overflowed,
        }
    }
}

impl Zero for PathCost<'_> {
    fn zero() -> Self {
        Self {
            cost: 0.into(),
            steps: 0,
            has_overflowed: None,
        }
    }

    fn is_zero(&self) -> bool {
        self.steps == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From `a` to `to`, on a ring of `a` to `e`. Entering a place has the same price from either side.
    fn on_a_ring(
        to: &str,
        price: impl Fn(&str) -> Result<i64, RunError>,
    ) -> Result<Option<(Fraction, i32)>, RunError> {
        let name = |at: usize| ["a", "b", "c", "d", "e"][at % 5].to_owned();
        let links = (0..5).map(|at| (name(at), vec![name(at + 1), name(at + 4)]));
        let map = MapData {
            links: links.collect(),
            ..MapData::default()
        };
        cheapest_path(&map, "a", to, |_, next| price(next).map(Fraction::from))
    }

    #[test]
    fn the_cheapest_path_wins_and_then_the_shortest() {
        let with_b_at = |b| on_a_ring("c", |it| Ok(if it == "b" { b } else { 1 }));
        assert_eq!(with_b_at(3), Ok(Some((3.into(), 3))));
        assert_eq!(with_b_at(2), Ok(Some((3.into(), 2))));
        assert_eq!(with_b_at(-5), Ok(Some((1.into(), 2))));
        assert_eq!(on_a_ring("z", |_| Ok(1)), Ok(None));
    }

    #[test]
    fn a_price_or_a_sum_that_fails_is_an_error_if_the_search_meets_it() {
        assert_eq!(on_a_ring("c", |_| Ok(i64::MAX)), Err(RunError::TooLarge));
        let price = |it: &str| match it {
            "b" => Ok(1),
            "e" => Ok(2),
            _ => Err(RunError::TooLong),
        };
        assert_eq!(on_a_ring("e", price), Err(RunError::TooLong));
        assert_eq!(on_a_ring("b", price), Ok(Some((1.into(), 1))));
    }
}
