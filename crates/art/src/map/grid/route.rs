//! The courses of roads, from centre to centre, and of rivers, along the sides of cells.

use std::collections::BTreeMap;

use super::shortest_path::shortest_path;
use super::{Cell, GridLayout, Point};
use crate::map::vector::{Segment, Vector};

/// For each corner of a grid, the corners that a side leads to, each with the cells on either hand.
pub struct SideNetwork(BTreeMap<Point, Vec<(Point, [Cell; 2])>>);

impl GridLayout {
    /// The cells after `from` on the straightest of the shortest paths to `to`.
    pub fn road(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let line = Segment::new(self.centre(from), self.centre(to));
        let next = |cell: Cell| {
            let step = |(_, other)| (other, (), cost(line, self.centre(other)));
            self.borders(cell).map(step).collect()
        };
        let path = shortest_path(&[from], |cell| cell == to, next);
        path.into_iter().map(|step| step.to).collect()
    }

    /// Where a road that comes from `from` into `cell` leaves the field, if it is heading off it.
    pub fn road_exit(&self, from: Cell, cell: Cell) -> Option<Point> {
        let centre = Vector::from(self.centre(cell));
        let heading = (centre - self.centre(from).into()).unit();
        let open = (0..self.sides()).filter(|&side| !self.has(self.neighbour(cell, side)));
        let middles = open.map(|side| {
            self.corner(cell, side)
                .towards(self.corner(cell, side + 1), 0.5)
        });
        let mut ahead = middles.filter(|&middle| (middle - centre).unit().dot(heading) > 0.9);
        ahead.next().map(Vector::rounded)
    }

    /// The two ends of the side between two cells, if they are neighbours.
    pub fn side_between(&self, [cell, other]: [Cell; 2]) -> Option<[Point; 2]> {
        let (side, _) = self.borders(cell).find(|&(_, across)| across == other)?;
        Some([side, side + 1].map(|corner| self.corner(cell, corner).rounded()))
    }

    /// The sides between its cells.
    pub fn side_network(&self) -> SideNetwork {
        let mut network = BTreeMap::<_, Vec<_>>::new();
        for cell in self.cells() {
            // The neighbour adds this side in the opposite direction.
            for (side, other) in self.borders(cell) {
                let [from, to] = [side, side + 1].map(|it| self.corner(cell, it).rounded());
                network.entry(from).or_default().push((to, [cell, other]));
            }
        }
        SideNetwork(network)
    }

    /// Routes a river along these sides, by the shortest path from each to the next. Returns the
    /// corners that it passes, and the pairs of cells that it separates.
    pub fn river(
        &self,
        SideNetwork(network): &SideNetwork,
        sides: &[[Cell; 2]],
    ) -> (Vec<Point>, Vec<[Cell; 2]>) {
        let (mut course, mut separated) = (Vec::<Point>::new(), Vec::new());
        for (&pair, ends) in sides
            .iter()
            .filter_map(|it| Some((it, self.side_between(*it)?)))
        {
            let Some(&head) = course.last() else {
                (course, separated) = (ends.into(), vec![pair]);
                continue;
            };
            let starts = if separated.len() == 1 {
                &course[..]
            } else {
                &[head]
            };
            let line = Segment(
                head.into(),
                Vector::from(ends[0]).towards(ends[1].into(), 0.5),
            );
            let next = |corner: Point| {
                let step = |&(to, pair): &(Point, [Cell; 2])| (to, pair, cost(line, to));
                network
                    .get(&corner)
                    .into_iter()
                    .flatten()
                    .map(step)
                    .collect()
            };
            let path = shortest_path(starts, |corner| ends.contains(&corner), next);
            let start = path.first().map(|step| step.from);
            let start = start.or(starts.iter().copied().rfind(|it| ends.contains(it)));
            // On a single line of cells, the sides between them do not meet.
            let Some(start) = start else { continue };
            if start != head {
                course.reverse();
            }
            let reached = path.last().map_or(start, |step| step.to);
            course.extend(path.iter().map(|step| step.to));
            course.extend(ends.into_iter().find(|&end| end != reached));
            separated.extend(path.iter().map(|step| step.edge).chain([pair]));
        }
        (course, separated)
    }
}

/// The cost of a step to `to`. Its fixed part is so large that the distance from `line` only
/// breaks ties.
fn cost(line: Segment, to: Point) -> u64 {
    (1 << 32) + line.distance_to(to.into()) as u64
}
