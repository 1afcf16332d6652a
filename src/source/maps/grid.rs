//! A map of hexes, and its grid of terrain.

use indexmap::IndexMap;
use liege_art::map::{HexLayout, Limit, Orientation, Terrain};
use liege_rules::{Text, say};

use super::misshapen;
use crate::game::{HexMap, Legend};
use crate::source::node::Node;
use crate::source::reader::{Fault, Reader, Section};
use liege_rules::suggest::suggest;

pub const KEYS: &[&str] = &["hexes", "terrain", "key", "lines"];

/// Room for a counter of the default size.
const DEFAULT_SIZE: u32 = 100;
const MOST: u16 = 400;

/// What each character of the grid stands for. `None` if that could not be read.
type Key = IndexMap<String, Option<(Terrain, Text)>>;

pub fn read(reader: &mut Reader<'_>, map: &Section<'_>, hexes: &Node) -> Option<(HexMap, Legend)> {
    let section = reader.section(hexes, &["columns", "rows", "size", "pointy"])?;
    let [columns, rows] = ["columns", "rows"].map(|key| {
        section
            .require(reader, key)
            .and_then(|node| reader.count(node, 1, MOST))
    });
    let size = section
        .get("size")
        .and_then(|node| reader.count(node, 24, 600))
        .unwrap_or(DEFAULT_SIZE);
    let orientation = if section.flag(reader, "pointy") == Some(true) {
        Orientation::Pointy
    } else {
        Orientation::Flat
    };
    let shape = [columns?, rows?];

    let key = key(reader, map.get("key"));
    let terrain = map
        .get("terrain")
        .and_then(|node| grid(reader, node, &key, shape))
        .unwrap_or_default();
    let lines = reader
        .list(map.get("lines"))
        .iter()
        .filter_map(|node| line(reader, node, shape))
        .collect();
    let layout = HexLayout::new(shape[0], shape[1], size, orientation)
        .map_err(|error| misshapen(reader, hexes.span, &error));
    Some((
        HexMap {
            layout: layout.ok()?,
            shape,
            terrain,
            lines,
        },
        key.into_values().flatten().collect(),
    ))
}

fn key(reader: &mut Reader<'_>, node: Option<&Node>) -> Key {
    let mut key = Key::new();
    for (symbol, entry) in node
        .and_then(|node| reader.entries(node))
        .into_iter()
        .flatten()
    {
        if symbol.chars().count() != 1 {
            let message = say!(
                "`{symbol}` is not one character",
                "`{symbol}` no es un solo carácter"
            );
            reader.error(
                Fault::BadId,
                entry.key,
                message,
                say!("for example: F = \"forest\"", "por ejemplo: F = \"forest\""),
            );
        }
        let what = say!(
            "a terrain that Liege can draw",
            "un terreno que Liege sepa dibujar"
        );
        let look = reader
            .choice(
                &entry.node,
                &what,
                Terrain::ALL.iter().map(|look| look.id()),
            )
            .and_then(Terrain::from_id);
        key.insert(symbol.clone(), look.map(|look| (look, name_of(look))));
    }
    key
}

fn name_of(look: Terrain) -> Text {
    match look {
        Terrain::Plains => say!("Plains", "Llanura"),
        Terrain::Forest => say!("Forest", "Bosque"),
        Terrain::Mountain => say!("Mountain", "Montaña"),
        Terrain::Hills => say!("Hills", "Colinas"),
        Terrain::Marsh => say!("Marsh", "Pantano"),
        Terrain::Desert => say!("Desert", "Desierto"),
        Terrain::Water => say!("Water", "Agua"),
        other => other.id().into(),
    }
}

/// A character for each hex, and a line for each row.
fn grid(
    reader: &mut Reader<'_>,
    node: &Node,
    key: &Key,
    [columns, rows]: [u32; 2],
) -> Option<Vec<Vec<Terrain>>> {
    let text = reader.string(node)?;
    let raw = reader.files.slice(node.span).to_owned();
    let (mut grid, mut from, mut unknown) = (Vec::new(), 0, Vec::new());
    let errors_before = reader.errors();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        // A line with escapes is not in the file as it reads, and then the whole grid stands for it.
        let start = raw[from..].find(line).map(|at| from + at);
        from = start.map_or(from, |start| start + line.len());
        let span = |at: usize, length: usize| {
            start.map_or(node.span, |start| {
                node.span.part(start + at..start + at + length)
            })
        };
        let mut row = Vec::new();
        for (at, symbol) in line.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            let meaning = key.get(&symbol.to_string());
            if meaning.is_none() && !unknown.contains(&symbol) {
                unknown.push(symbol);
                let message = say!(
                    "`{symbol}` is not in the map's `key`",
                    "`{symbol}` no está en la `key` del mapa"
                );
                let hint = suggest("no symbol", key.keys().map(String::as_str));
                reader.error(
                    Fault::DanglingReference,
                    span(at, symbol.len_utf8()),
                    message,
                    hint,
                );
            }
            row.push(
                meaning
                    .and_then(Option::as_ref)
                    .map(|(look, _)| *look)
                    .unwrap_or_default(),
            );
        }
        if row.len() != columns as usize {
            let found = row.len();
            let message = say!(
                "this row has {found} hexes, and the map has {columns} columns",
                "esta fila tiene {found} hexágonos, y el mapa tiene {columns} columnas"
            );
            reader.error(
                Fault::MapShape,
                span(0, line.len()),
                message,
                say!(
                    "write one character for each hex",
                    "escribe un carácter por hexágono"
                ),
            );
        }
        grid.push(row);
    }
    if grid.len() != rows as usize {
        let found = grid.len();
        let message = say!(
            "the terrain has {found} rows, and the map has {rows}",
            "el terreno tiene {found} filas, y el mapa tiene {rows}"
        );
        reader.error(
            Fault::MapShape,
            node.span,
            message,
            say!("write one line for each row", "escribe una línea por fila"),
        );
    }
    (reader.errors() == errors_before).then_some(grid)
}

fn line(reader: &mut Reader<'_>, node: &Node, [columns, rows]: [u32; 2]) -> Option<(Limit, Text)> {
    let section = reader.section(node, &["after_column", "after_row", "name"])?;
    let name = section.text(reader, "name").unwrap_or_default();
    let inside = |count: u32| 1..=count.cast_signed() - 1;
    let limit = match section.get("after_row") {
        Some(row) => {
            section.forbid(
                reader,
                &["after_column"],
                &say!("a line with no `after_row`", "una línea sin `after_row`"),
            );
            Limit::AfterRow(reader.number(row, inside(rows))?.unsigned_abs())
        }
        None if section.is_misspelt("after_row") => return None,
        None => {
            let column = section.require(reader, "after_column")?;
            Limit::AfterColumn(reader.number(column, inside(columns))?.unsigned_abs())
        }
    };
    Some((limit, name))
}
