//! Lists the named places of a board, and which of them touch.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::{Board, Grid, GridCell, Module, Size, Zone};
use crate::Point;
use crate::expression::CannotEvaluate;

/// The most cells that a grid may have for its places to be listed.
pub(super) const MAX_CELLS: usize = 200_000;

/// A cell, a region or a zone, by the name that Vassal gives its points.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Place<'a> {
    /// A point of the board that has the name.
    pub at: Point,
    /// The zone that it is in, if any.
    pub zone: Option<&'a str>,
    /// A zone whose own grid gives another point the same name, if there is one.
    pub namesake_in: Option<&'a str>,
    /// The names of the places whose cells touch its own, on the same grid.
    pub neighbours: IndexSet<String>,
    /// If it is a cell, the number of its grid among the board's, and where it lies on that.
    pub cell: Option<(usize, GridCell)>,
}

impl Board {
    /// The board's places by name: those in `zones`, or all if that is empty. `None` if its image is missing, or if its grid is custom, too
    /// fine, or names places by a game's properties.
    pub fn places(&self, module: &Module, zones: &[&str]) -> Option<IndexMap<String, Place<'_>>> {
        let (size, mut places) = (self.size(module)?, IndexMap::new());
        let Some(whole) = &self.grid else {
            return Some(places);
        };
        let mut grids = Vec::from_iter(self.zones().iter().filter_map(|it| it.grid.as_ref()));
        grids.extend(match whole {
            Grid::Zoned { background, .. } => background.as_deref(),
            _ => Some(whole),
        });
        let zone_at = |at| self.zones().iter().find(|it| it.contains(at));
        let name_at = |at| whole.location(at, size, &|_| Err(CannotEvaluate)).ok();
        let place_at = |at| Place {
            at,
            zone: zone_at(at).map(|it| it.name.as_str()),
            namesake_in: None,
            neighbours: IndexSet::new(),
            cell: None,
        };
        let is_wanted = |at| {
            zones.is_empty() || zone_at(at).is_some_and(|it| zones.contains(&it.name.as_str()))
        };
        for (nth, grid) in grids.into_iter().enumerate() {
            let earlier = places.len();
            let is_on_grid = |at| {
                let used = grid_in(whole, zone_at(at));
                is_inside(at, size)
                    && is_wanted(at)
                    && used.is_some_and(|it| std::ptr::eq(it, grid))
            };
            let mut points = points(grid, size)?;
            points.retain(|(at, ..)| is_on_grid(*at));
            let names = points.iter().map(|(at, ..)| Some((*at, name_at(*at)?)));
            let names: HashMap<_, _> = names.collect::<Option<_>>()?;
            for (at, around, cell) in &points {
                let Some(name) = names[at].as_ref().filter(|it| !it.is_empty()) else {
                    continue;
                };
                let around = around.iter().filter_map(|it| names.get(it)?.clone());
                let cell = cell.map(|it| (nth, it));
                let (entry, new) = (
                    places.entry(name.clone()),
                    Place {
                        cell,
                        ..place_at(*at)
                    },
                );
                let is_earlier = entry.index() < earlier;
                let place = entry.or_insert_with(|| new.clone());
                if is_earlier && place.zone != new.zone {
                    place.namesake_in = place.zone.or(new.zone);
                }
                place
                    .neighbours
                    .extend(around.filter(|it| it != name && !it.is_empty()));
            }
        }
        for zone in self.zones() {
            let is_listed = places.values().any(|it| it.zone == Some(&zone.name));
            if let Some(at) = zone.middle().filter(|at| !is_listed && is_wanted(*at))
                && let Some(name) = name_at(at)?.filter(|it| !it.is_empty())
            {
                places.entry(name).or_insert_with(|| place_at(at));
            }
        }
        Some(places)
    }
}

/// The grid that names the points of a zone, or of the rest of the board.
pub(super) fn grid_in<'a>(whole: &'a Grid, zone: Option<&'a Zone>) -> Option<&'a Grid> {
    match (zone, whole) {
        (Some(zone), _) if !zone.uses_background => zone.grid.as_ref(),
        (_, Grid::Zoned { background, .. }) => background.as_deref(),
        _ => Some(whole),
    }
}

/// A point that a grid snaps to, those next to it, and its cell.
type SnapPoint = (Point, Vec<Point>, Option<GridCell>);

fn points(grid: &Grid, size: Size) -> Option<Vec<SnapPoint>> {
    match grid {
        Grid::Regular(grid) => Some(Vec::from_iter(
            grid.cells(size)
                .take(MAX_CELLS + 1)
                .map(|(at, around, cell)| (at, around, Some(cell))),
        ))
        .filter(|it| it.len() <= MAX_CELLS),
        Grid::Regions(regions) => {
            Some(regions.iter().map(|it| (it.at, Vec::new(), None)).collect())
        }
        _ => None,
    }
}

pub(super) fn is_inside(at: Point, size: Size) -> bool {
    (0..size.width).contains(&at.x) && (0..size.height).contains(&at.y)
}
