//! The maps and places in JSON, which people may spell in their own way, or leave out.

use liege_rules::{GameData, MapData, Text};
use liege_vassal::Point;
use liege_vassal::module::{Grid, Layout, Map};

use super::{Edition, Piece, Position};

/// What Vassal calls a point that nothing names.
pub(super) const OFFBOARD: &str = "offboard";

/// The position with its maps and places as the module names them.
pub(super) fn located(position: &Position, edition: Option<&Edition>) -> Position {
    let mut position = position.clone();
    let Some(edition) = edition else {
        return position;
    };
    let (module, data) = (&edition.module, edition.game_data());
    let atlas: Vec<_> = module
        .maps()
        .iter()
        .map(|map| Names::of(map, data))
        .collect();
    for piece in &mut position.pieces {
        respell(piece, &atlas);
    }
    for map in module.maps() {
        let laid = position.boards.iter().filter(|board| board.map == map.name);
        let laid: Vec<_> = laid.map(|board| &board.name).collect();
        let as_usual = laid.is_empty()
            || laid
                .into_iter()
                .eq(map.default_setup.iter().map(|board| &board.name));
        let layout = Layout::new(module, map, &map.default_setup);
        if !as_usual || layout.is_empty() {
            continue;
        }
        for piece in &mut position.pieces {
            if piece.location.is_none() && piece.map.as_ref() == Some(&map.name) {
                piece.location = layout.location(Point::new(piece.x, piece.y));
            }
        }
    }
    position
}

fn respell(piece: &mut Piece, atlas: &[Names<'_>]) {
    let place_on = |names: &Names<'_>| {
        meant(piece.location.as_ref()?, &names.places, |place| place)
            .map(|place| place.own.to_owned())
    };
    let names = match &piece.map {
        Some(typed) => meant(typed, atlas, |names| &names.map),
        None => atlas
            .iter()
            .find(|names| place_on(names).is_some_and(|place| place != OFFBOARD)),
    };
    if let Some(names) = names {
        piece.location = place_on(names).or(piece.location.take());
        piece.map = Some(names.map.own.to_owned());
    }
}

/// What a map and its places may be called.
struct Names<'a> {
    map: Name<'a>,
    places: Vec<Name<'a>>,
}

struct Name<'a> {
    /// The name in the module.
    own: &'a str,
    /// The id and the name in the source.
    source: Option<(&'a String, &'a Text)>,
}

impl<'a> Names<'a> {
    fn of(map: &'a Map, data: Option<&'a GameData>) -> Self {
        let source = data.and_then(|data| {
            data.maps
                .iter()
                .find(|(_, source)| source.name.matches(&map.name))
        });
        let name = |own| {
            let mut places = data
                .into_iter()
                .zip(source)
                .flat_map(|(data, (_, map))| source_places(data, map));
            Name {
                own,
                source: places.find(|(_, name)| name.matches(own)),
            }
        };
        Self {
            map: Name {
                own: &map.name,
                source: source.map(|(id, source)| (id, &source.name)),
            },
            places: named_places(map).into_iter().flatten().map(name).collect(),
        }
    }
}

/// The one that is called `typed`, or else is in another case, in another language or by its id.
fn meant<'a, 'n, T>(typed: &str, all: &'a [T], name: impl Fn(&T) -> &Name<'n>) -> Option<&'a T> {
    let is_alias = |Name { own, source }: &Name<'_>| {
        let typed = typed.trim();
        own.to_lowercase() == typed.to_lowercase()
            || source.is_some_and(|(id, name)| id == typed || name.matches(typed))
    };
    let exact = all.iter().find(|each| name(each).own == typed);
    exact.or_else(|| all.iter().find(|each| is_alias(name(each))))
}

/// The id and name of each area and box of a map.
pub fn source_places<'a>(
    data: &'a GameData,
    map: &'a MapData,
) -> impl Iterator<Item = (&'a String, &'a Text)> {
    let areas = map.areas.iter().filter_map(|table| data.tables.get(table));
    areas
        .flat_map(|table| &table.rows)
        .map(|(id, row)| (id, &row.name))
        .chain(&map.boxes)
}

/// Every name that a point of the map can have, if its places are all zones with plain names.
pub(super) fn named_places(map: &Map) -> Option<Vec<&str>> {
    let mut places = vec![OFFBOARD];
    places.extend(map.decks.iter().map(|deck| deck.name.as_str()));
    for board in &map.boards {
        let Some(Grid::Zoned {
            zones,
            background: None,
        }) = &board.grid
        else {
            return None;
        };
        for zone in zones {
            places.push((zone.location_format == "$name$").then_some(&zone.name)?);
        }
    }
    Some(places)
}
