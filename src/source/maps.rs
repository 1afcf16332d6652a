//! The maps, and references to places on them.

use liege_art::map::MapError;
use liege_rules::{Finding, MapData, Text, say};

use super::files::Span;
use super::node::Node;
use super::origins::Origins;
use super::reader::{Fault, Named, Reader};
use super::{area_map, hex_map};
use crate::game::{Board, Game, Map, Place};
use liege_rules::suggest::suggest;

const KEYS: &[&str] = &["name", "subtitle", "note", "seed"];

pub fn read(reader: &mut Reader<'_>, node: Option<&Node>, game: &mut Game, origins: &mut Origins) {
    let mut names = Vec::new();
    for named in reader.named(node) {
        origins.record(Origins::MAPS, Some(named.id), None, named.key);
        let Some(map) = map(reader, named, game, origins) else {
            origins.broken_maps = true;
            continue;
        };
        reader.unique_name(&map.name, named.key, &mut names);
        let mut data = MapData::default();
        data.name = map.name.clone();
        if let Board::Areas(areas) = &map.board {
            data.areas = Some(areas.table.clone());
            data.boxes = areas
                .boxes
                .iter()
                .map(|(id, holding)| (id.clone(), holding.name.clone()))
                .collect();
        }
        if let Board::Hexes(hexes) = &map.board {
            data.hexes = Some(hexes.shape);
        }
        game.data.maps.insert(named.id.to_owned(), data);
        game.maps.insert(named.id.to_owned(), map);
    }
}

fn map(
    reader: &mut Reader<'_>,
    Named { id, key, node }: Named<'_>,
    game: &Game,
    origins: &Origins,
) -> Option<Map> {
    let section = reader.section(node, &[KEYS, area_map::KEYS, hex_map::KEYS].concat())?;
    let name = section.name(reader, id);
    let subtitle = section.text(reader, "subtitle").unwrap_or_default();
    let note = section.text(reader, "note").unwrap_or_default();
    let seed = section
        .get("seed")
        .and_then(|node| reader.number(node, 0..=i32::MAX));
    let seed = seed.unwrap_or_default().unsigned_abs().into();

    let (board, legend) = if let Some(table) = section.get("areas") {
        section.forbid(
            reader,
            hex_map::KEYS,
            &say!("a map with no `areas`", "un mapa sin `areas`"),
        );
        let (areas, legend) = area_map::read(reader, &section, table, seed, game, origins)?;
        (Board::Areas(Box::new(areas)), legend)
    } else if let Some(hexes) = section.get("hexes") {
        section.forbid(reader, area_map::KEYS, &"`areas`".into());
        let (hexes, legend) = hex_map::read(reader, &section, hexes)?;
        (Board::Hexes(hexes), legend)
    } else {
        if !section.is_misspelt("areas") && !section.is_misspelt("hexes") {
            let message = say!(
                "a map needs `areas` or `hexes`",
                "un mapa necesita `areas` o `hexes`"
            );
            let example = "hexes = { columns = 12, rows = 9 }";
            reader.error(
                Fault::MissingKey,
                key,
                message,
                say!("for example: {example}", "por ejemplo: {example}"),
            );
        }
        return None;
    };
    Some(Map {
        name,
        subtitle,
        note,
        seed,
        legend,
        board,
    })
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
