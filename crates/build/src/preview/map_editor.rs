//! What the gallery's map editor knows of a map, as `web/src/editor/model.ts` describes it.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;
use liege_art::map::{Cell, Rect, Terrain};
use liege_rules::{Lang, Pair, Text, say};
use serde_json::{Value, json};

use crate::game::{Board, Game, GridMap, Map};

pub fn data(game: &Game, id: &str, map: &Map, lang: Lang) -> Value {
    let rect = |it: Rect| json!([it.x, it.y, it.width, it.height]);
    let trays = map
        .trays
        .iter()
        .map(|it| json!([it.name.get(lang), rect(it.rect)]));
    let areas = map.sites().iter().map(|site| {
        let outline = Vec::from_iter(site.outline.iter().map(|it| [it.x, it.y]));
        json!({ "id": site.id, "name": site.name.get(game.language()), "at": [site.at.x, site.at.y], "outline": outline })
    });
    let has_areas =
        map.picture.is_some() && matches!(map.board, Board::Outlines(_) | Board::Table(_));
    json!({
        "id": map.copy_of.as_deref().unwrap_or(id),
        "size": [map.size.width, map.size.height],
        "isScan": map.picture.is_some(),
        "boxes": Vec::from_iter(trays),
        "grid": map.grid().map(|it| grid(game, map, it, lang)),
        "areas": has_areas.then(|| Vec::from_iter(areas)),
    })
}

fn grid(game: &Game, map: &Map, grid: &GridMap, lang: Lang) -> Value {
    let (lattice, plan, mut whole) = (
        grid.layout.lattice(),
        grid.layout.plan(),
        grid.cells.clone(),
    );
    let lacking = HashSet::<_>::from_iter(plan.lacking());
    whole
        .missing
        .retain(|&it| lacking.contains(&Cell::from(it)));
    let (is_hexes, [line_step, cell_step]) = (plan.tiling.is_hexes(), lattice.steps());
    let parts = if is_hexes { 3 } else { 2 };
    let turned = |[a, b]: [f64; 2]| if lattice.transposed { [b, a] } else { [a, b] };
    let whole_turned = |pair: [i32; 2]| turned(pair.map(f64::from)).map(|it| it as i32);
    let cells = whole.cells().map(|(name, cell)| {
        let [line, place] = whole_turned(cell.map(|it| it - 1));
        let line = line + lattice.lines_before;
        let at = whole_turned([parts * line, 2 * place + i32::from(is_hexes) * (line % 2)]);
        json!([name, at, map.terrains.by_place.get(&name)])
    });
    let corners: &[[i32; 2]] = match is_hexes {
        true => &[[2, 0], [1, 1], [-1, 1], [-2, 0], [-1, -1], [1, -1]],
        false => &[[1, -1], [1, 1], [-1, 1], [-1, -1]],
    };
    let missing = grid
        .layout
        .missing()
        .filter_map(|it| whole.name(it.column, it.row));
    let ways =
        |all: &IndexMap<String, BTreeSet<Pair>>| Vec::from_iter(all.iter().map(|it| json!(it)));
    json!({
        "origin": whole_turned([lattice.origin.x, lattice.origin.y]),
        "unit": turned([line_step / f64::from(parts), cell_step / 2.0]),
        "corners": Vec::from_iter(corners.iter().copied().map(whole_turned)),
        "cells": Vec::from_iter(cells),
        "missing": Vec::from_iter(missing),
        "terrains": terrains(game, map, lang),
        "routes": ways(&map.ways.routes),
        "hexsides": ways(&map.ways.hexsides),
    })
}

/// The terrains that a cell may have, the usual one first.
fn terrains(game: &Game, map: &Map, lang: Lang) -> Vec<Value> {
    let Some(table) = &map.terrains.table else {
        return Terrain::ALL
            .iter()
            .map(|it| json!({ "id": it.id(), "name": it.id(), "look": it.id() }))
            .collect();
    };
    let terrain = |(id, row): (&String, &liege_rules::Row)| {
        let [look, color] = ["look", "color"].map(|it| row.values.get(it).map(ToString::to_string));
        json!({ "id": id, "name": row.name.get(lang), "look": look.unwrap_or(id.clone()), "color": color })
    };
    game.table(table).rows.iter().map(terrain).collect()
}

/// The editor's own words.
pub fn words(lang: Lang) -> Value {
    let words: [(&str, Text); _] = [
        ("look", say!("Look around", "Mirar")),
        ("terrain", say!("Terrain", "Terreno")),
        ("routes", say!("Routes", "Rutas")),
        ("hexsides", say!("Hexsides", "Lados")),
        ("missing", say!("Not on the map", "Fuera del mapa")),
        ("newKind", say!("Add a kind…", "Añade un tipo…")),
        (
            "badKind",
            say!(
                "Use a to z, digits and _, and a name that is not taken.",
                "Usa de la a a la z, dígitos y _, y un nombre que no esté en uso."
            ),
        ),
        ("outline", say!("Outline an area", "Trazar un área")),
        ("areaName", say!("Its name", "Su nombre")),
        (
            "erase",
            say!("Erase (or hold Shift)", "Borrar (o mantén Mayús)"),
        ),
        ("undo", say!("Undo", "Deshacer")),
        ("tint", say!("Overlay", "Superposición")),
        ("save", say!("Save", "Guardar")),
        ("close", say!("Close", "Cerrar")),
        ("source", say!("Source", "Fuente")),
        (
            "howToMove",
            say!(
                "The wheel zooms, and a drag with the right button moves the map.",
                "La rueda amplía, y arrastrar con el botón derecho mueve el mapa."
            ),
        ),
        (
            "howToOutline",
            say!(
                "Click each corner, and then the first again.",
                "Haz clic en cada vértice, y luego otra vez en el primero."
            ),
        ),
        (
            "howToInclude",
            say!(
                "Put the file beside module.toml, and write this at the top there. It replaces the map's terrain, key, roads, rivers, routes, hexsides and missing.",
                "Pon el archivo junto a module.toml, y escribe allí esto al principio. Sustituye a terrain, key, roads, rivers, routes, hexsides y missing del mapa."
            ),
        ),
        (
            "howToUseRows",
            say!(
                "Put the file beside module.toml, and give the map areas = \"areas\" and this table.",
                "Pon el archivo junto a module.toml, y da al mapa areas = \"areas\" y esta tabla."
            ),
        ),
    ];
    words
        .iter()
        .map(|(key, text)| ((*key).to_owned(), json!(text.get(lang))))
        .collect()
}
