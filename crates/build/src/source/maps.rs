//! Reads `[maps]`, and resolves references to places on them.

mod adjacency;
mod alternate_boards;
mod areas;
mod builder;
mod cells;
mod grid;
mod names;
mod numbering;
mod picture;
mod privacy;
mod sites;
mod table_top;
mod terrain;
mod terrain_letters;
mod trays;
mod ways;

use indexmap::IndexSet;
use liege_art::map::{FRAME, LONGEST_SIDE, MapError, Point, Size};
use liege_reader::{ErrorCode, IdEntry, Node, RawValue, Reader, Section, Span};
use liege_rules::suggest::{nearest, suggest};
use liege_rules::{Finding, MapData, Text, say};

use super::origins::Origins;
use crate::game::{Board, Game, Map, Place, Scale, Terrains, Ways};
use builder::MapBuilder;
use names::UsedNames;
pub use terrain::report_two_terrains;

const KEYS: &[&str] = &[
    "name",
    "subtitle",
    "note",
    "private_to",
    "instead_of",
    "boxes",
    "tracks",
    "scale",
    "ruler",
];
/// The keys that say what kind of map it is. A map with none of them is a plain table top.
const KINDS: [&str; 5] = ["hexes", "squares", "intersections", "areas", "points"];
const MAX_COORDINATE: i32 = 100_000;

pub fn read(reader: &mut Reader<'_>, node: Option<&Node>, game: &mut Game, origins: &mut Origins) {
    let mut names = UsedNames::default();
    let entries = reader.named(node);
    for named in &entries {
        let Some(maps) = read_entry(reader, *named, game, origins) else {
            origins.broken_maps = true;
            continue;
        };
        for (id, map) in maps {
            origins.record(Origins::MAPS, Some(&id), None, named.key);
            if map.instead_of.is_none() {
                names.claim(reader, &id, &map.name, named.key);
            }
            game.maps.insert(id, map);
        }
    }
    match game.maps.values().position(|map| map.private_to.is_empty()) {
        Some(main) => game.maps.move_index(main, 0),
        None if origins.broken_maps || entries.is_empty() => {}
        None => reader.error(
            ErrorCode::Conflict,
            entries[0].key,
            say!(
                "every map is private, so the main window would be empty",
                "todos los mapas son privados, y la ventana principal quedaría vacía"
            ),
            say!(
                "add one that all can see; an empty `[maps.table]` will do",
                "añade uno que vean todos; basta un `[maps.table]` vacío"
            ),
        ),
    }
    game.data.maps = (game.maps.iter())
        .map(|(id, map)| (id.clone(), rule_data(map)))
        .collect();
}

/// The data that rules need about a map.
fn rule_data(map: &Map) -> MapData {
    let mut data = MapData::default();
    data.name = map.name.clone();
    data.private_to.clone_from(&map.private_to);
    data.copy_of.clone_from(&map.copy_of);
    data.instead_of.clone_from(&map.instead_of);
    let rect_places = map.rect_places().into_iter();
    data.boxes = rect_places
        .map(|it| (it.id.into(), it.name.clone()))
        .collect();
    data.terrains.clone_from(&map.terrains.table);
    data.terrain.clone_from(&map.terrains.by_place);
    for (kind, pairs) in map.ways.routes.iter().chain(&map.ways.hexsides) {
        data.way_mut(kind).clone_from(pairs);
    }
    data.scale = map.scale.as_ref().map(|scale| scale.pixels);
    let sites = map.sites().iter();
    data.links = sites
        .map(|it| (it.id.clone(), it.neighbours.clone()))
        .collect();
    match &map.board {
        Board::Areas(areas) => data.areas = Some(areas.table.clone()),
        Board::Points(sites) | Board::Outlines(sites) => data.areas = Some(sites.table.clone()),
        Board::Grid(grid) => data.grid = Some(grid.cells.clone()),
        Board::Table(_) => {}
    }
    data
}

fn point(reader: &mut Reader<'_>, node: &Node) -> Option<Point> {
    let [x, y] = reader.pair(node, 0..=MAX_COORDINATE)?;
    Some(Point::new(x, y))
}

fn size(reader: &mut Reader<'_>, node: &Node, least: u32) -> Option<Size> {
    let range = least.cast_signed()..=LONGEST_SIDE.cast_signed();
    let [width, height] = reader.pair(node, range)?.map(i32::unsigned_abs);
    Some(Size::new(width, height))
}

/// The keys that a kind of map takes, besides those of every map.
fn keys_of(kind: Option<&'static str>, has_picture: bool) -> Vec<&'static str> {
    let (keys, drawn): (&[&str], &[&str]) = match kind {
        Some("areas") => (sites::AREA_KEYS, areas::KEYS),
        Some("points") => (sites::POINT_KEYS, &["size", "color", "seed"]),
        Some(_) => (grid::KEYS, grid::DRAWN_KEYS),
        None => (&[], table_top::KEYS),
    };
    [
        kind.as_slice(),
        keys,
        if has_picture { picture::KEYS } else { drawn },
    ]
    .concat()
}

/// Reports each key that belongs to other kinds of map, and says to which.
fn forbid_others(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    all: &[&str],
    kind: Option<&'static str>,
) {
    let has_picture = section.get("image").is_some();
    let own = keys_of(kind, has_picture);
    for key in all
        .iter()
        .filter(|key| !KEYS.contains(key) && !own.contains(key))
    {
        let takers = KINDS
            .into_iter()
            .filter(|&other| keys_of(Some(other), has_picture).contains(key));
        let takers = takers.collect::<Vec<_>>().join("`, `");
        let needs = match kind {
            Some(kind) if KINDS.contains(key) => {
                say!("a map with no `{kind}`", "un mapa sin `{kind}`")
            }
            _ if !has_picture && *key == "overlay" => {
                say!("a map with an `image`", "un mapa con `image`")
            }
            _ if takers.is_empty() || keys_of(kind, false).contains(key) => {
                say!("a map with no `image`", "un mapa sin `image`")
            }
            _ => say!(
                "a map with one of `{takers}`",
                "un mapa con una de estas claves: `{takers}`"
            ),
        };
        section.forbid(reader, &[key], &needs);
    }
}

/// Reads one entry of `[maps]`, which gives several maps if each side has a copy.
fn read_entry(
    reader: &mut Reader<'_>,
    IdEntry { id, key, node }: IdEntry<'_>,
    game: &Game,
    origins: &Origins,
) -> Option<Vec<(String, Map)>> {
    let kinds = KINDS
        .into_iter()
        .flat_map(|kind| keys_of(Some(kind), false));
    let all: IndexSet<_> = KEYS
        .iter()
        .chain(picture::KEYS)
        .copied()
        .chain(kinds)
        .collect();
    let all = Vec::from_iter(all);
    let section = reader.section(node, &all)?;
    if KINDS
        .iter()
        .chain(&["image"])
        .any(|key| section.is_misspelt(key))
    {
        return None;
    }
    let kind = KINDS
        .into_iter()
        .find_map(|kind| Some((kind, section.get(kind)?)));
    forbid_others(reader, &section, &all, kind.map(|(kind, _)| kind));

    let host = match section.get("instead_of") {
        Some(_) if origins.broken_maps => return None,
        Some(node) => Some((node, alternate_boards::host(reader, &section, node, game)?)),
        None => None,
    };
    let name = match host {
        Some((_, host)) => game.maps[host].name.clone(),
        None => section.name(reader, id),
    };
    let subtitle = section.text(reader, "subtitle").unwrap_or_default();
    let note = section.text(reader, "note").unwrap_or_default();
    let color = section.get("color").and_then(|node| reader.color(node));
    let seed = section
        .get("seed")
        .and_then(|node| reader.number(node, 0..=i32::MAX));
    let scale = section.get("scale").and_then(|node| scale(reader, node));
    let ruler = section.flag(reader, "ruler").unwrap_or(scale.is_some());
    if ruler
        && section.get("scale").is_none()
        && kind.is_none_or(|(kind, _)| !grid::KINDS.contains(&kind))
    {
        section.forbid(
            reader,
            &["ruler"],
            &say!("a `scale` or a grid", "una `scale` o una cuadrícula"),
        );
    }
    let mut names = UsedNames::default();
    let unplaced = trays::read(reader, &section, game, &mut names);
    let picture = match section.get("image") {
        Some(image) => Some(picture::read(reader, &section, image, game)?),
        None => None,
    };
    let image = picture.as_ref().map(|picture| picture.size);
    let mut builder = MapBuilder {
        game,
        origins,
        section: &section,
        id,
        span: key,
        name,
        seed: seed.unwrap_or_default().unsigned_abs().into(),
        frame: image.map_or(FRAME.unsigned_abs(), |_| 0),
        picture,
        names,
        unplaced,
        trays: Vec::new(),
        size: Size::default(),
        terrains: Terrains::default(),
        ways: Ways::default(),
    };
    let board = match (kind, image) {
        (Some(("areas", node)), Some(size)) => sites::areas(reader, &mut builder, node, size),
        (Some(("areas", node)), None) => areas::read(reader, &mut builder, node),
        (Some(("points", node)), _) => sites::points(reader, &mut builder, node),
        (Some((kind, node)), _) => grid::read(reader, &mut builder, kind, node),
        (None, _) => table_top::read(reader, &mut builder),
    };
    if builder.size.width.max(builder.size.height) > LONGEST_SIDE {
        let size = builder.size;
        report_layout_error(reader, key, &MapError::Size { size, least: 1 });
        return None;
    }
    let map = Map {
        common_name: builder.name.clone(),
        name: builder.name,
        subtitle,
        note,
        seed: builder.seed,
        color,
        picture: builder.picture,
        board: board?,
        size: builder.size,
        trays: builder.trays.into_iter().map(|(tray, _)| tray).collect(),
        terrains: builder.terrains,
        ways: builder.ways,
        scale,
        ruler,
        private_to: Vec::new(),
        copy_of: None,
        instead_of: host.map(|(_, host)| host.to_owned()),
    };
    if let Some((node, host)) = host {
        alternate_boards::check_places(reader, node, host, &map, game);
    }
    privacy::copies(reader, section.get("private_to"), id, map, game)
}

fn scale(reader: &mut Reader<'_>, node: &Node) -> Option<Scale> {
    let section = reader.section(node, &["unit", "pixels"])?;
    let unit = section
        .require(reader, "unit")
        .and_then(|node| reader.text(node));
    let pixels = section
        .require(reader, "pixels")
        .and_then(|node| reader.count(node, 1, 1000));
    Some(Scale {
        unit: unit?,
        pixels: pixels?,
    })
}

/// Reports why a map cannot be laid out.
pub fn report_layout_error(reader: &mut Reader<'_>, span: Span, error: &MapError) {
    let message = say!(
        "cannot lay out the map: {error}",
        "no se puede trazar el mapa: {error}"
    );
    let hint = error.hint().map_or_else(
        || say!("change the numbers here", "cambia estas cifras"),
        Text::from,
    );
    reader.report(
        span,
        Finding::error(ErrorCode::MapShape.rule(), message).hint(hint),
    );
}

/// The place that `node` names, on the map that `map` names or else on the only one that has it.
pub fn place(
    reader: &mut Reader<'_>,
    node: &Node,
    map: Option<&Node>,
    game: &Game,
    origins: &Origins,
) -> Option<Place> {
    place_on_board(reader, node, map, None, game, origins)
}

/// As [`place`], in a game that is played on `board`.
pub fn place_on_board(
    reader: &mut Reader<'_>,
    node: &Node,
    map: Option<&Node>,
    board: Option<&str>,
    game: &Game,
    origins: &Origins,
) -> Option<Place> {
    let only = match map {
        Some(_) if origins.broken_maps => return None,
        Some(map) => Some(reader.choice(
            map,
            &say!("a map", "un mapa"),
            game.active_maps(board).map(|(id, _)| id.as_str()),
        )?),
        None => None,
    };
    find_place(reader, node, only, board, game, origins)
}

/// Reads a place on the map in the main window, in a game that is played on `board`.
pub fn place_on_main_map(
    reader: &mut Reader<'_>,
    node: &Node,
    board: Option<&str>,
    game: &Game,
    origins: &Origins,
) -> Option<Place> {
    let main = game.active_maps(board).next().map(|(id, _)| id.as_str());
    find_place(reader, node, main, board, game, origins)
}

/// Reads a place on any map, or on `only` that one.
fn find_place(
    reader: &mut Reader<'_>,
    node: &Node,
    only: Option<&str>,
    board: Option<&str>,
    game: &Game,
    origins: &Origins,
) -> Option<Place> {
    let maps = || {
        game.active_maps(board)
            .filter(|(map, _)| only.is_none_or(|only| only == *map))
    };
    if matches!(node.raw, RawValue::List(_)) {
        return place_at_point(reader, node, maps().next()?);
    }
    let id = reader.word(node)?;
    let spellings = cells::spellings(&id);
    let mut found =
        maps().filter_map(|(name, map)| spellings.iter().find_map(|id| map.place(name, id)));
    match (found.next(), found.next()) {
        (Some(place), None) => return Some(place),
        (Some(Place { map: a, .. }), Some(Place { map: b, .. })) => reader.error(
            ErrorCode::Conflict,
            node.span,
            say!(
                "`{id}` is a place on both `{a}` and `{b}`",
                "`{id}` es un lugar de `{a}` y de `{b}`"
            ),
            say!(
                "say which, as in: map = \"{a}\"",
                "indica cuál, por ejemplo: map = \"{a}\""
            ),
        ),
        (None, _) if origins.broken_maps => {}
        (None, _) => {
            let places: Vec<_> = maps()
                .flat_map(|(map, _)| game.data.places(map))
                .map(|(id, _)| id)
                .collect();
            let elsewhere = |(name, map): (&String, &Map)| map.place(name, &id).is_some();
            let message = match only.filter(|_| game.active_maps(board).any(elsewhere)) {
                Some(map) => say!(
                    "`{id}` is not a place on the map `{map}`",
                    "`{id}` no es un lugar del mapa `{map}`"
                ),
                None => say!(
                    "`{id}` is not a place on a map",
                    "`{id}` no es un lugar de ningún mapa"
                ),
            };
            let places = places.into_iter();
            let hint = match maps().find_map(|(_, map)| map.grid()) {
                Some(grid)
                    if nearest(&id, places.clone()).is_none() && id.contains(char::is_numeric) =>
                {
                    cells::extent_hint(&grid.cells)
                }
                _ => suggest(&id, places),
            };
            reader.error(ErrorCode::DanglingReference, node.span, message, hint);
        }
    }
    None
}

/// Reads `node` as exact coordinates, and finds the place of the map that contains them.
fn place_at_point(
    reader: &mut Reader<'_>,
    node: &Node,
    (id, map): (&String, &Map),
) -> Option<Place> {
    let at = point(reader, node)?;
    let place = map.place_around(id, at);
    if place.is_none() {
        reader.error(
            ErrorCode::DanglingReference,
            node.span,
            say!(
                "this point is in no box, area or table top of `{id}`",
                "este punto no está en ninguna caja, área ni mesa de `{id}`"
            ),
            say!(
                "name a place instead, or give the `map` that you mean",
                "nombra un lugar, o indica el `map` al que te refieres"
            ),
        );
    }
    place
}
