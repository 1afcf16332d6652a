//! Matches the map and place names in imported JSON with the module's. People may spell those names
//! in their own way, or leave them out.

use liege_rules::{GameData, MapData, Text};
use liege_vassal::Point;
use liege_vassal::module::{Grid, Layout, Map};

use crate::loaded_module::LoadedModule;
use crate::position::{OFFBOARD, Piece, Position};

/// Returns the position with the module's own names for its maps and places, and with missing
/// locations filled in from pixel coordinates where possible.
pub(crate) fn normalize_places(position: &Position, loaded: Option<&LoadedModule>) -> Position {
    let mut position = position.clone();
    let Some(loaded) = loaded else {
        return position;
    };
    let (module, data) = (&loaded.module, loaded.game_data());
    let maps: Vec<_> = module
        .maps()
        .iter()
        .map(|map| MapNames::of(map, data))
        .collect();
    for piece in &mut position.pieces {
        normalize_piece(piece, &maps);
    }
    for map in module.maps() {
        let boards = position.boards.iter().filter(|board| board.map == map.name);
        let boards: Vec<_> = boards.map(|board| &board.name).collect();
        let is_default_setup = boards.is_empty()
            || boards
                .into_iter()
                .eq(map.default_setup.iter().map(|board| &board.name));
        let layout = Layout::new(module, map, &map.default_setup);
        if !is_default_setup || layout.is_empty() {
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

/// Corrects the spelling of a piece's map and location. A piece with no map gets the first one that
/// has its location.
fn normalize_piece(piece: &mut Piece, maps: &[MapNames<'_>]) {
    let place_on = |names: &MapNames<'_>| {
        find_by_name(piece.location.as_ref()?, &names.places, |place| place)
            .map(|place| place.in_module.to_owned())
    };
    let names = match &piece.map {
        Some(typed) => find_by_name(typed, maps, |names| &names.map),
        None => maps
            .iter()
            .find(|names| place_on(names).is_some_and(|place| place != OFFBOARD)),
    };
    if let Some(names) = names {
        piece.location = place_on(names).or(piece.location.take());
        piece.map = Some(names.map.in_module.to_owned());
    }
}

/// The accepted spellings of a map and of its places.
struct MapNames<'a> {
    map: Spellings<'a>,
    places: Vec<Spellings<'a>>,
}

/// The accepted spellings of one map or place.
struct Spellings<'a> {
    /// The name in the module.
    in_module: &'a str,
    /// The id and the name in the source.
    source: Option<(&'a String, &'a Text)>,
}

impl<'a> MapNames<'a> {
    fn of(map: &'a Map, data: Option<&'a GameData>) -> Self {
        let source = data.and_then(|data| {
            data.maps
                .iter()
                .find(|(_, source)| source.name.matches(&map.name))
        });
        let name = |in_module| {
            let mut places = data
                .into_iter()
                .zip(source)
                .flat_map(|(data, (_, map))| source_places(data, map));
            Spellings {
                in_module,
                source: places.find(|(_, name)| name.matches(in_module)),
            }
        };
        Self {
            map: Spellings {
                in_module: &map.name,
                source: source.map(|(id, source)| (id, &source.name)),
            },
            places: all_place_names(map)
                .into_iter()
                .flatten()
                .map(name)
                .collect(),
        }
    }
}

/// Finds the item named exactly `typed`, or else one that matches in another letter case, in
/// another language or by its id.
fn find_by_name<'a, 'n, T>(
    typed: &str,
    all: &'a [T],
    name: impl Fn(&T) -> &Spellings<'n>,
) -> Option<&'a T> {
    let is_alias = |Spellings { in_module, source }: &Spellings<'_>| {
        let typed = typed.trim();
        in_module.to_lowercase() == typed.to_lowercase()
            || source.is_some_and(|(id, name)| id == typed || name.matches(typed))
    };
    let exact = all.iter().find(|each| name(each).in_module == typed);
    exact.or_else(|| all.iter().find(|each| is_alias(name(each))))
}

/// The point of a map that has this name, as Vassal finds it.
pub(crate) fn locate(layout: &Layout<'_>, place: &str) -> Option<Point> {
    layout.boards().iter().find_map(|laid| {
        let at = laid.board.grid.as_ref()?.locate(place, laid.size)?;
        let at = Point::new(
            at.x.checked_add(laid.corner.x)?,
            at.y.checked_add(laid.corner.y)?,
        );
        // On oblique hexes, Vassal finds another cell than the one of that name.
        layout
            .location(at)
            .is_none_or(|name| name == place)
            .then_some(at)
    })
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

/// Every name that a point of the map can have. `None` unless its places are all zones with plain
/// names.
pub(crate) fn all_place_names(map: &Map) -> Option<Vec<&str>> {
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
