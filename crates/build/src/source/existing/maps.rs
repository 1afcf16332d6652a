//! Reads `[existing.maps]`: which board each map is, and what its grid does not say of its places.

use indexmap::IndexMap;
use liege_reader::{IdEntry, Node, Reader, Section};
use liege_rules::{Lattice, MapData, Pair, Shape, say};
use liege_vassal::module::{self, Board, GridCell, Module, Place};

use super::{one_or_more, report_conflict, report_taken_id};
use crate::game::Game;
use crate::native::{Existing, ExistingMap};
use crate::source::maps::report_two_terrains;
use crate::source::way_kinds;

const KEYS: &[&str] = &[
    "window", "board", "zones", "terrains", "terrain", "links", "roads", "rivers", "routes",
    "hexsides",
];

pub fn read(
    reader: &mut Reader<'_>,
    node: Option<&Node>,
    module: &Module,
    game: &Game,
    existing: &mut Existing,
) {
    for entry @ IdEntry { id, node, .. } in reader.named(node) {
        if game.maps.contains_key(id) {
            report_taken_id(reader, entry);
        } else if let Some((map, data)) = reader
            .section(node, KEYS)
            .and_then(|it| map(reader, &it, module, game))
        {
            existing.maps.insert(id.into(), map);
            existing.data.maps.insert(id.into(), data);
        }
    }
}

fn map(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    module: &Module,
    game: &Game,
) -> Option<(ExistingMap, MapData)> {
    let (window, boards) = boards(reader, section, module)?;
    let (what, known) = (
        say!("a zone of this board", "una zona de este tablero"),
        boards
            .iter()
            .flat_map(|it| it.zones())
            .map(|it| it.name.as_str()),
    );
    let zones = section
        .get("zones")
        .map_or(&[][..], one_or_more)
        .iter()
        .map(|it| reader.choice(it, &what, known.clone()));
    let zones: Vec<_> = Vec::from_iter(zones).into_iter().collect::<Option<_>>()?;
    let (mut data, mut points) = (MapData::default(), IndexMap::new());
    (data.name, data.zones) = (window.into(), zones.iter().map(|&it| it.into()).collect());
    for board in boards {
        let places = places_of(reader, section, board, module, &zones)?;
        for (name, place) in &places {
            let links = data.links.entry(name.clone()).or_default();
            let new = Vec::from_iter(
                place
                    .neighbours
                    .iter()
                    .filter(|it| !links.contains(it))
                    .cloned(),
            );
            links.extend(new);
        }
        data.lattice = data.lattice.or_else(|| lattice(&places));
        data.boards.push(board.name.clone());
        points.insert(
            board.name.clone(),
            places
                .into_iter()
                .map(|(name, place)| (name, place.at))
                .collect(),
        );
    }
    read_links(reader, section, &mut data);
    read_terrain(reader, section, game, &mut data);
    Some((
        ExistingMap {
            window: window.into(),
            points,
        },
        data,
    ))
}

/// Where the places lie on the grid that has most of them.
fn lattice(places: &IndexMap<String, Place<'_>>) -> Option<Lattice> {
    let mut grids = IndexMap::<usize, Vec<_>>::new();
    for (name, (grid, cell)) in places
        .iter()
        .filter_map(|(name, it)| Some((name, it.cell?)))
    {
        grids.entry(grid).or_default().push((name, cell));
    }
    let cells = grids.into_values().max_by_key(Vec::len)?;
    let first_line = cells.iter().map(|(_, it)| it.line).min()?;
    let first_cell = cells.iter().map(|(_, it)| it.cell).min()?;
    let (shape, is_sideways) = match cells[0].1.shape {
        module::Shape::Hex { sideways: pointy } => (
            Shape::Hexes {
                pointy,
                odd_shifted: first_line % 2 != 0,
            },
            pointy,
        ),
        module::Shape::Square { .. } => (Shape::Squares, false),
    };
    let numbered = |&(name, it): &(&String, GridCell)| {
        let mut cell = [it.line - first_line, it.cell - first_cell].map(|it| it as i32 + 1);
        cell.rotate_left(is_sideways.into());
        (name.clone(), cell)
    };
    Some(Lattice {
        shape,
        cells: cells.iter().map(numbered).collect(),
    })
}

/// The places of a board, which must all have names of their own.
fn places_of<'m>(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    board: &'m Board,
    module: &Module,
    zones: &[&str],
) -> Option<IndexMap<String, Place<'m>>> {
    let (name, span) = (&board.name, section.span_of("board"));
    let Some(places) = board.places(module, zones).filter(|it| !it.is_empty()) else {
        let message = say!(
            "Liege cannot list the places of the board `{name}`",
            "Liege no puede enumerar los lugares del tablero `{name}`"
        );
        let hint = say!(
            "it needs its image, and zones, regions or a numbered grid of Vassal's own whose names never change",
            "necesita su imagen, y zonas, regiones o una cuadrícula numerada de Vassal cuyos nombres no cambien"
        );
        return report_conflict(reader, span, message, hint);
    };
    let Some((place, zone)) = places
        .iter()
        .find_map(|(name, it)| Some((name, it.namesake_in?)))
    else {
        return Some(places);
    };
    let message = say!(
        "on the board `{name}`, `{place}` names a place in the zone `{zone}` and another outside it",
        "en el tablero `{name}`, `{place}` nombra un lugar de la zona `{zone}` y otro de fuera"
    );
    let known = Vec::from_iter(board.zones().iter().map(|it| it.name.as_str()).take(12)).join(", ");
    let hint = say!(
        "give `zones`, with those that are part of the map; it has {known}",
        "indica en `zones` las que forman parte del mapa; tiene {known}"
    );
    report_conflict(reader, span, message, hint)
}

/// The name of the window that has the boards, and the boards.
fn boards<'m>(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    module: &'m Module,
) -> Option<(&'m str, Vec<&'m Board>)> {
    let mut all = Vec::from_iter(
        module
            .maps()
            .iter()
            .flat_map(|map| map.boards.iter().map(|it| (map.name.as_str(), it))),
    );
    if let Some(node) = section.get("window") {
        let window = reader.choice(
            node,
            &say!(
                "a map window with a board",
                "una ventana de mapa con tablero"
            ),
            all.iter().map(|it| it.0),
        )?;
        all.retain(|it| it.0 == window);
    }
    let (node, what) = (
        section.require(reader, "board")?,
        say!("a board of the module", "un tablero del módulo"),
    );
    let names = Vec::from_iter(
        one_or_more(node)
            .iter()
            .map(|it| reader.choice(it, &what, all.iter().map(|it| it.1.name.as_str()))),
    );
    let names: Vec<_> = names.into_iter().collect::<Option<_>>()?;
    all.retain(|it| names.contains(&it.1.name.as_str()));
    let Some(&(one, _)) = all.first() else {
        return reader.wrong_type(node, what, "\"Map\"");
    };
    if let Some((other, _)) = all.iter().find(|it| it.0 != one) {
        let message = say!(
            "both the window `{one}` and `{other}` have such a board",
            "tanto la ventana `{one}` como `{other}` tienen un tablero así"
        );
        let hint = say!(
            "say which, as in: window = \"{one}\"",
            "indica cuál, por ejemplo: window = \"{one}\""
        );
        return report_conflict(reader, node.span, message, hint);
    }
    Some((one, all.into_iter().map(|it| it.1).collect()))
}

/// Reads one place, or a list of them.
fn places(
    reader: &mut Reader<'_>,
    node: &Node,
    known: &IndexMap<String, Vec<String>>,
) -> Vec<String> {
    let (what, names) = (
        say!("a place of this map", "un lugar de este mapa"),
        known.keys().map(String::as_str),
    );
    one_or_more(node)
        .iter()
        .filter_map(|it| reader.choice(it, &what, names.clone()).map(str::to_owned))
        .collect()
}

/// Reads `links`, and each kind of route and hexside. Each is a list of chains of places.
fn read_links(reader: &mut Reader<'_>, section: &Section<'_>, data: &mut MapData) {
    let (links, kinds) = (
        reader.list(section.get("links")),
        way_kinds::read(reader, section),
    );
    let ways = kinds.routes.into_iter().chain(kinds.hexsides);
    for (kind, nodes) in [(None, links)]
        .into_iter()
        .chain(ways.map(|(kind, it)| (Some(kind), it)))
    {
        if let Some(kind) = kind {
            data.way_mut(kind);
        }
        for node in nodes {
            let chain = places(reader, node, &data.links);
            let is_whole = chain.len() == reader.list(Some(node)).len();
            for (from, to) in chain.iter().zip(chain.iter().skip(1)).filter(|_| is_whole) {
                match (kind, data.links[from].contains(to)) {
                    (None, true) => {}
                    (None, false) => {
                        data.links[from].push(to.clone());
                        data.links[to].push(from.clone());
                    }
                    (Some(kind), true) => _ = data.way_mut(kind).insert(Pair::new(from, to)),
                    (_, false) => {
                        let message = say!(
                            "`{from}` and `{to}` are not neighbours",
                            "`{from}` y `{to}` no son vecinos"
                        );
                        let hint = say!(
                            "name each place along the way",
                            "nombra cada lugar del recorrido"
                        );
                        report_conflict::<()>(reader, node.span, message, hint);
                    }
                }
            }
        }
    }
}

/// Reads `terrains`, and `terrain`, which lists the places of each of its rows.
fn read_terrain(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    game: &Game,
    data: &mut MapData,
) -> Option<()> {
    let lists = section.get("terrain").and_then(|it| reader.entries(it))?;
    let node = section.require(reader, "terrains")?;
    let table = reader.choice(
        node,
        &say!("a table", "una tabla"),
        game.data.tables.keys().map(String::as_str),
    )?;
    let rows = game.table(table).rows.keys().map(String::as_str);
    for (id, entry) in lists {
        let key = Node {
            span: entry.key,
            raw: liege_reader::RawValue::String(id.clone()),
        };
        let Some(id) = reader.choice(
            &key,
            &say!("a row of `{table}`", "una fila de `{table}`"),
            rows.clone(),
        ) else {
            continue;
        };
        for place in places(reader, &entry.node, &data.links) {
            if let Some(other) = data
                .terrain
                .insert(place.clone(), id.into())
                .filter(|it| it != id)
            {
                report_two_terrains(reader, entry.key, &place, [&other, id]);
            }
        }
    }
    let usual = rows.clone().next()?;
    for place in data.links.keys() {
        data.terrain
            .entry(place.clone())
            .or_insert_with(|| usual.into());
    }
    data.terrains = Some(table.into());
    Some(())
}
