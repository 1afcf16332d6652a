//! Puts each stack on its map in the new module, and keeps it in its named place.
//!
//! A save holds only pixels. The old module says which place those were in, so without it a stack
//! stays on the same spot.

use liege_rules::{Text, say};
use liege_vassal::module::{Layout, PlacedBoard, StartingGroup, Zone};
use liege_vassal::save::{Group, SavedGame};
use liege_vassal::{Piece, Point};

use super::UpgradeError;
use super::changes::{Changes, Section};
use super::fixtures;
use super::maps::MapNames;
use super::version::{Boards, Version, Versions, copy_key};
use crate::position::OFFBOARD;

/// How far inside its board a stack is put, if the board no longer reaches it.
const INSET: i32 = 40;
/// How many steps across a zone are tried, in the search for a point near its middle.
const SEARCH_STEPS: i32 = 32;

/// Moves the groups other than decks to the new module's maps, and gives the pieces whose map is gone.
pub fn carry(
    saved: &mut SavedGame,
    start: &[StartingGroup],
    old_boards: &Boards,
    maps: &MapNames,
    versions: &Versions<'_>,
    changes: &mut Changes<'_>,
) -> Result<Vec<Piece>, UpgradeError> {
    let homes = fixtures::homes(start, &versions.new);
    let mut mapless = Vec::new();
    for group in saved.groups.iter_mut().filter(|it| it.deck.is_none()) {
        let Some(old_map) = group.map.take() else {
            continue;
        };
        let Some(map) = maps.get(&old_map) else {
            mapless.append(&mut group.pieces);
            continue;
        };
        group.map = Some(map.to_owned());
        let moved = say!(
            "Pieces that moved with their places:",
            "Fichas que se mueven con sus lugares:"
        );
        if let [piece] = group.pieces.as_slice()
            && let Some((map, at)) = homes.get(&copy_key(piece))
        {
            group.map.clone_from(map);
            shift(group, *at, &moved, changes)?;
            continue;
        }
        let Some(now) = Places::of(&versions.new, map, &saved.boards) else {
            continue;
        };
        let was = versions
            .old
            .as_ref()
            .and_then(|old| Places::of(old, &old_map, old_boards));
        let kept = was.map_or(Ok(group.at), |was| now.follow(group.at, &was));
        match kept {
            Ok(at) => shift(group, at, &moved, changes)?,
            Err(PlaceGone) => {
                let heading = say!(
                    "The place of these pieces, which is gone. They stay on the same spot:",
                    "El lugar de estas fichas, que ya no está. Siguen en el mismo punto:",
                );
                (group.pieces.iter())
                    .for_each(|it| changes.sighting(Section::Lost, heading.clone(), it));
            }
        }
        let heading = say!(
            "Pieces that lay beyond the edge of their map, and are now just inside it:",
            "Fichas que quedaban fuera del borde de su mapa, y ahora están justo dentro:",
        );
        shift(group, now.within_reach(group.at), &heading, changes)?;
    }
    saved
        .groups
        .retain(|it| it.deck.is_some() || !it.pieces.is_empty());
    Ok(mapless)
}

fn shift(
    group: &mut Group,
    to: Point,
    why: &Text,
    changes: &mut Changes<'_>,
) -> Result<(), UpgradeError> {
    if group.at != to {
        group.at = to;
        for piece in &mut group.pieces {
            piece.clear_trails()?;
            changes.sighting(Section::Changed, why.clone(), piece);
        }
    }
    Ok(())
}

/// The new map lacks the place that a point was in.
struct PlaceGone;

/// The places of a map with one board, in one version of the module.
struct Places<'a> {
    version: &'a Version<'a>,
    layout: Layout<'a>,
    board: PlacedBoard<'a>,
    is_hand: bool,
}

impl<'a> Places<'a> {
    fn of(version: &'a Version<'a>, map: &str, boards: &Boards) -> Option<Self> {
        let window = version.module.map(map)?;
        let layout = Layout::new(version.module, window, boards.get(map)?);
        let [board] = layout.boards() else {
            return None;
        };
        Some(Self {
            version,
            board: board.clone(),
            layout,
            is_hand: window.is_hand,
        })
    }

    /// The map's id, by which its board is named.
    fn id(&self) -> &str {
        &self.board.board.name
    }

    /// The name of the area, box or cell at a point. Unlike Vassal's, it is never a deck's.
    fn name_at(&self, at: Point) -> Option<String> {
        let zone = self.layout.zone_at(at).filter(|zone| is_one_place(zone));
        let name = zone
            .map(|zone| zone.name.clone())
            .or_else(|| self.layout.location(at));
        name.filter(|name| name != OFFBOARD)
    }

    /// The point that matches `at` on the map as it `was`: in the same place, and as far from its middle.
    fn follow(&self, at: Point, was: &Self) -> Result<Point, PlaceGone> {
        let shape = |it: &Self| (it.board.corner, it.board.size, &it.board.board.grid);
        let Some(old_name) = was.name_at(at).filter(|_| shape(self) != shape(was)) else {
            return Ok(at);
        };
        let mut old_places = was.version.data.places(was.id());
        let id = old_places.find(|(_, name)| was.version.stored(name) == old_name);
        let renamed = id.and_then(|(id, _)| self.version.data.place_name(self.id(), id));
        let name = renamed
            .as_ref()
            .map_or(&*old_name, |it| self.version.stored(it));
        let is_inside = |at: Point| self.name_at(at).as_deref() == Some(name);
        // Where pieces snap to a point, it is not enough to stay inside.
        let snaps = self
            .layout
            .zone_at(at)
            .is_none_or(|zone| zone.grid.is_some());
        if is_inside(at) && !snaps {
            return Ok(at);
        }
        let Some(middle) = self.middle_of(name) else {
            return is_inside(at).then_some(at).ok_or(PlaceGone);
        };
        let shifted = was.middle_of(&old_name).map(|old| {
            Point::new(
                middle.x.saturating_add(at.x.saturating_sub(old.x)),
                middle.y.saturating_add(at.y.saturating_sub(old.y)),
            )
        });
        Ok(shifted.filter(|&it| is_inside(it)).unwrap_or(middle))
    }

    /// The point of a place that is nearest to its middle.
    fn middle_of(&self, name: &str) -> Option<Point> {
        let PlacedBoard {
            board,
            corner,
            size,
            ..
        } = &self.board;
        let mut zones = board.zones().iter();
        let points = match zones.find(|zone| is_one_place(zone) && zone.name == name) {
            Some(zone) => points_from_middle(zone),
            None => Vec::from_iter(board.grid.as_ref()?.locate(name, *size)),
        };
        let on_map =
            |at: Point| Point::new(at.x.saturating_add(corner.x), at.y.saturating_add(corner.y));
        let mut points = points.into_iter().map(on_map);
        points.find(|&at| self.name_at(at).as_deref() == Some(name))
    }

    /// The nearest point that players can scroll to. A hand grows with its cards.
    fn within_reach(&self, at: Point) -> Point {
        let PlacedBoard { corner, size, .. } = self.board;
        if self.is_hand || corner != Point::default() || self.layout.board_at(at).is_some() {
            return at;
        }
        let inside = |value: i32, extent: i32| match (0..extent).contains(&value) {
            true => value,
            false => value.min(extent - INSET).max(INSET.min(extent / 2)),
        };
        Point::new(inside(at.x, size.width), inside(at.y, size.height))
    }
}

/// Whether all of a zone has the zone's own name.
fn is_one_place(zone: &Zone) -> bool {
    zone.location_format == "$name$"
}

/// A lattice of points over a zone's bounding box, the middle one first.
fn points_from_middle(zone: &Zone) -> Vec<Point> {
    let along = |axis: fn(&Point) -> i32, step: i32| {
        let values = || zone.outline.iter().map(|at| i64::from(axis(at)));
        let (low, high) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
        (low + (high - low) * i64::from(step) / i64::from(SEARCH_STEPS)) as i32
    };
    let steps = (0..=SEARCH_STEPS).flat_map(|x| (0..=SEARCH_STEPS).map(move |y| [x, y]));
    let mut steps: Vec<_> = steps.collect();
    steps.sort_by_key(|step| {
        step.iter()
            .map(|it| (it - SEARCH_STEPS / 2).pow(2))
            .sum::<i32>()
    });
    let point = |[x, y]: [i32; 2]| Point::new(along(|at| at.x, x), along(|at| at.y, y));
    steps.into_iter().map(point).collect()
}
