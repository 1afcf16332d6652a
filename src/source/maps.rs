//! The maps, and references to places on them.

mod adjacency;
mod areas;
mod grid;
mod privacy;
mod table;
mod trays;

use indexmap::IndexMap;
use liege_art::map::{FRAME, LONGEST_SIDE, MapError, Point, Size};
use liege_rules::{Finding, MapData, Text, say};

use super::files::Span;
use super::node::Node;
use super::origins::Origins;
use super::reader::{Fault, Named, Reader};
use crate::game::{Board, Game, Legend, Map, Place};
use liege_rules::suggest::suggest;

const KEYS: &[&str] = &[
    "name",
    "subtitle",
    "note",
    "seed",
    "private_to",
    "boxes",
    "tracks",
];
const LONGEST: i32 = 100_000;

pub fn read(reader: &mut Reader<'_>, node: Option<&Node>, game: &mut Game, origins: &mut Origins) {
    let mut names = Names::default();
    let entries = reader.named(node);
    for named in &entries {
        let Some(maps) = maps(reader, *named, game, origins) else {
            origins.broken_maps = true;
            continue;
        };
        for (id, map) in maps {
            origins.record(Origins::MAPS, Some(&id), None, named.key);
            names.claim(reader, &id, &map.name, named.key);
            game.maps.insert(id, map);
        }
    }
    match game.maps.values().position(|map| map.private_to.is_empty()) {
        Some(main) => game.maps.move_index(main, 0),
        None if origins.broken_maps || entries.is_empty() => {}
        None => reader.error(
            Fault::Conflict,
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
        .map(|(id, map)| (id.clone(), data(map)))
        .collect();
}

/// What rules need to know of a map.
fn data(map: &Map) -> MapData {
    let mut data = MapData::default();
    data.name = map.name.clone();
    data.private_to.clone_from(&map.private_to);
    data.copy_of.clone_from(&map.copy_of);
    let plots = map.plots().into_iter();
    data.boxes = plots.map(|it| (it.id.into(), it.name.clone())).collect();
    match &map.board {
        Board::Areas(areas) => data.areas = Some(areas.table.clone()),
        Board::Hexes(hexes) => data.hexes = Some(hexes.shape),
        Board::Table(_) => {}
    }
    data
}

/// The ids and names that are taken, among maps or among the places of one.
#[derive(Default)]
struct Names {
    ids: IndexMap<String, Span>,
    names: Vec<(Text, Span)>,
}

impl Names {
    fn claim(&mut self, reader: &mut Reader<'_>, id: &str, name: &Text, span: Span) -> Option<()> {
        if let Some(&first) = self.ids.get(id) {
            reader.duplicate(id, span.max(first), span.min(first));
            return None;
        }
        self.ids.insert(id.to_owned(), span);
        let errors_before = reader.errors();
        reader.unique_name(name, span, &mut self.names);
        (reader.errors() == errors_before).then_some(())
    }
}

fn point(reader: &mut Reader<'_>, node: &Node) -> Option<Point> {
    let [x, y] = reader.pair(node, 0..=LONGEST)?;
    Some(Point::new(x, y))
}

fn size(reader: &mut Reader<'_>, node: &Node, least: u32) -> Option<Size> {
    let range = least.cast_signed()..=LONGEST_SIDE.cast_signed();
    let [width, height] = reader.pair(node, range)?.map(i32::unsigned_abs);
    Some(Size::new(width, height))
}

fn maps(
    reader: &mut Reader<'_>,
    Named { id, key, node }: Named<'_>,
    game: &Game,
    origins: &Origins,
) -> Option<Vec<(String, Map)>> {
    let all = [KEYS, areas::KEYS, grid::KEYS, &["color"]].concat();
    let section = reader.section(node, &all)?;
    let name = section.name(reader, id);
    let subtitle = section.text(reader, "subtitle").unwrap_or_default();
    let note = section.text(reader, "note").unwrap_or_default();
    let seed = section
        .get("seed")
        .and_then(|node| reader.number(node, 0..=i32::MAX));
    let seed = seed.unwrap_or_default().unsigned_abs().into();
    let mut names = Names::default();
    let drafts = trays::read(reader, &section, game, &mut names);
    let only = |reader: &mut Reader<'_>, keys: &[&str]| {
        let others = all
            .iter()
            .filter(|key| !KEYS.contains(key) && !keys.contains(key));
        let needs = say!("another kind of map", "otro tipo de mapa");
        section.forbid(reader, &others.copied().collect::<Vec<_>>(), &needs);
    };

    let (board, legend, sheet) = if let Some(table) = section.get("areas") {
        only(reader, areas::KEYS);
        let (areas, legend, sheet) = areas::read(
            reader,
            &section,
            table,
            (seed, drafts, &mut names),
            game,
            origins,
        )?;
        (Board::Areas(Box::new(areas)), legend, sheet)
    } else if let Some(hexes) = section.get("hexes") {
        only(reader, grid::KEYS);
        let (hexes, legend) = grid::read(reader, &section, hexes)?;
        let sheet = trays::arrange(reader, drafts, hexes.layout.size(), FRAME.unsigned_abs());
        (Board::Hexes(hexes), legend, sheet)
    } else if section.is_misspelt("areas") || section.is_misspelt("hexes") {
        return None;
    } else {
        only(reader, table::KEYS);
        names.claim(reader, id, &name, key);
        let (mut cloth, sheet) = table::read(reader, &section, id, drafts)?;
        cloth.name = name.clone();
        (Board::Table(cloth), Legend::new(), sheet)
    };
    let map = Map {
        name,
        subtitle,
        note,
        seed,
        legend,
        board,
        size: sheet.size,
        trays: sheet.trays,
        private_to: Vec::new(),
        copy_of: None,
    };
    privacy::copies(reader, section.get("private_to"), id, map, game)
}

/// Reports why a map cannot be laid out.
pub fn misshapen(reader: &mut Reader<'_>, span: Span, error: &MapError) {
    let message = say!(
        "cannot lay out the map: {error}",
        "no se puede trazar el mapa: {error}"
    );
    let hint = error.hint().map_or_else(
        || say!("change the figures here", "cambia estas cifras"),
        Text::from,
    );
    reader.report(
        span,
        Finding::error(Fault::MapShape.rule(), message).hint(hint),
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
    let id = reader.word(node)?;
    let only = match map {
        Some(_) if origins.broken_maps => return None,
        Some(map) => Some(reader.choice(
            map,
            &say!("a map", "un mapa"),
            game.maps.keys().map(String::as_str),
        )?),
        None => None,
    };
    let maps = || {
        game.maps
            .iter()
            .filter(|(map, _)| only.is_none_or(|only| only == *map))
    };
    // A spreadsheet drops the leading zero of a hex's number.
    let spellings = [id.clone(), format!("0{id}")];
    let mut found =
        maps().filter_map(|(name, map)| spellings.iter().find_map(|id| map.place(name, id)));
    match (found.next(), found.next()) {
        (Some(place), None) => return Some(place),
        (Some(Place { map: a, .. }), Some(Place { map: b, .. })) => reader.error(
            Fault::Conflict,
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
            let places: Vec<_> = maps().flat_map(|(_, map)| map.place_ids()).collect();
            let message = say!(
                "`{id}` is not a place on a map",
                "`{id}` no es un lugar de ningún mapa"
            );
            reader.error(
                Fault::DanglingReference,
                node.span,
                message,
                suggest(&id, places.iter().map(String::as_str)),
            );
        }
    }
    None
}
