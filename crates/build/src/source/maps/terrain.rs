//! Reads the terrain of each place, and how each terrain is drawn.

use std::collections::HashMap;

use liege_art::map::{Cell, Terrain, TerrainStyle};
use liege_reader::{ErrorCode, Node, RawValue, Reader, Span};
use liege_rules::suggest::suggest;
use liege_rules::{FieldType, Grid, Lang, Text, Value, say};

use super::terrain_letters::{self, TerrainKey};
use super::{MapBuilder, cells};
use crate::game::Terrains;

/// The terrain that each row of a table of places has in its field `terrain`.
pub fn of_rows(reader: &mut Reader<'_>, builder: &MapBuilder<'_>, places: &str) -> Terrains {
    let places = builder.game.table(places);
    let mut terrains = Terrains::default();
    let Some(FieldType::OneOf(table)) = places.fields.get("terrain").map(|field| &field.holds)
    else {
        return terrains;
    };
    let of = |(id, row): (&String, &liege_rules::Row)| {
        Some((id.clone(), row.values.get("terrain")?.word()?.to_owned()))
    };
    terrains.table = Some(table.clone());
    terrains.by_place = places.rows.iter().filter_map(of).collect();
    for id in builder.game.table(table).rows.keys() {
        if terrains.by_place.values().any(|used| used == id) {
            terrains
                .legend
                .insert(id.clone(), style_of_row(reader, builder, table, id));
        }
    }
    terrains
}

/// Reads the terrain of a grid's `cells` from the map's `terrains`, `key` and `terrain`.
pub fn of_grid(reader: &mut Reader<'_>, builder: &MapBuilder<'_>, cells: &Grid) -> Terrains {
    let (section, game) = (builder.section, builder.game);
    let mut terrains = Terrains::default();
    if let Some(node) = section.get("terrains") {
        let tables = game.data.tables.keys().map(String::as_str);
        let Some(table) = reader.choice(node, &say!("a table", "una tabla"), tables) else {
            return terrains;
        };
        terrains.table = Some(table.to_owned());
    }
    let key = key(reader, builder, &mut terrains);
    // A picture that has yet to be painted is all of the first terrain.
    let unpainted = section
        .get("terrains")
        .filter(|_| builder.picture.is_some())
        .map(|it| Node {
            span: it.span,
            raw: RawValue::Table(liege_reader::TableEntries::default()),
        });
    let ids = section
        .get("terrain")
        .or(unpainted.as_ref())
        .and_then(|node| match node.raw {
            RawValue::Table(_) => lists(reader, builder, node, cells, &mut terrains),
            _ => terrain_letters::read(reader, node, &key, cells),
        });
    terrains.by_place = cells.names().zip(ids.unwrap_or_default()).collect();
    terrains
}

/// Reads a list of cells for each terrain, and gives every cell's. One that is in no list has the first
/// of all terrains.
fn lists(
    reader: &mut Reader<'_>,
    builder: &MapBuilder<'_>,
    node: &Node,
    grid: &Grid,
    terrains: &mut Terrains,
) -> Option<Vec<String>> {
    let as_node = |id: &str, span| Node {
        span,
        raw: RawValue::String(id.to_owned()),
    };
    let usual = match &terrains.table {
        Some(table) => builder.game.table(table).rows.keys().next()?,
        None => Terrain::default().id(),
    };
    let usual = terrain(reader, builder, &as_node(usual, node.span), terrains)?;
    let mut listed = HashMap::new();
    for (id, entry) in reader.entries(node)? {
        let Some(id) = terrain(reader, builder, &as_node(id, entry.key), terrains) else {
            continue;
        };
        for (cell, span) in cells::several(reader, grid, Some(&entry.node)) {
            if let Some(other) = listed.insert(cell, id.clone()).filter(|it| *it != id) {
                let place = grid.name(cell.column, cell.row).unwrap_or_default();
                report_two_terrains(reader, span, &place, [&other, &id]);
            }
        }
    }
    let of = |(_, cell)| listed.get(&Cell::from(cell)).unwrap_or(&usual).clone();
    Some(grid.cells().map(of).collect())
}

pub fn report_two_terrains(
    reader: &mut Reader<'_>,
    span: Span,
    place: &str,
    [one, other]: [&str; 2],
) {
    let message = say!(
        "`{place}` is both `{one}` and `{other}`",
        "`{place}` es a la vez `{one}` y `{other}`"
    );
    reader.error(
        ErrorCode::Conflict,
        span,
        message,
        say!("list it once", "ponlo una sola vez"),
    );
}

/// The style and name of a terrain's row. Its scenery is its `look`, or else its id, and its colour
/// is its `color`.
fn style_of_row(
    reader: &mut Reader<'_>,
    builder: &MapBuilder<'_>,
    table: &str,
    id: &str,
) -> (TerrainStyle, Text) {
    let row = &builder.game.table(table).rows[id];
    let said = |field: &str| match row.values.get(field)? {
        Value::Text(text) => Some(text.get(Lang::default())).filter(|text| !text.is_empty()),
        value => value.word(),
    };
    let (look, origins) = (said("look"), builder.origins);
    let is_color = |field: &liege_rules::Field| field.holds == FieldType::Color;
    let has_colors = builder
        .game
        .table(table)
        .fields
        .get("color")
        .is_some_and(is_color);
    let mut style = TerrainStyle::default();
    style.look = Terrain::from_id(&look.unwrap_or(id).to_lowercase());
    style.color = said("color").filter(|_| has_colors).map(str::to_owned);

    let is_broken = |field| {
        origins.is_broken(table, None, Some(field))
            || origins.is_broken(table, Some(id), Some(field))
    };
    let is_unseen = style.color.is_none()
        && builder.picture.is_none()
        && !is_broken("look")
        && !is_broken("color");
    let span = origins.span(table, Some(id), look.and(Some("look")));
    if let Some(span) = span.filter(|_| style.look.is_none() && (look.is_some() || is_unseen)) {
        let word = look.unwrap_or(id);
        let near = suggest(word, Terrain::ALL.iter().map(|look| look.id()));
        let hint = match look {
            Some(_) => near,
            None => say!(
                "give the row a `look` (a text field) or a `color` (a color field); as to looks, {near}",
                "da a la fila un `look` (campo de texto) o un `color` (campo de color); en cuanto a `look`, {near}",
                near = near
            ),
        };
        let message = say!(
            "`{word}` is not a terrain that Liege can draw",
            "`{word}` no es un terreno que Liege sepa dibujar"
        );
        reader.error(ErrorCode::DanglingReference, span, message, hint);
    }
    (style, row.name.clone())
}

fn key(reader: &mut Reader<'_>, builder: &MapBuilder<'_>, terrains: &mut Terrains) -> TerrainKey {
    let mut key = TerrainKey::new();
    let entries = builder
        .section
        .get("key")
        .and_then(|node| reader.entries(node));
    for (symbol, entry) in entries.into_iter().flatten() {
        let character = symbol.parse::<char>().ok().filter(|it| !it.is_whitespace());
        if character.is_none() {
            let message = say!(
                "`{symbol}` is not one character",
                "`{symbol}` no es un solo carácter"
            );
            let hint = say!("for example: F = \"forest\"", "por ejemplo: F = \"forest\"");
            reader.error(ErrorCode::BadId, entry.key, message, hint);
        }
        let id = terrain(reader, builder, &entry.node, terrains);
        key.extend(character.map(|character| (character, id)));
    }
    key
}

/// Reads the id of a terrain, and adds it to the legend.
fn terrain(
    reader: &mut Reader<'_>,
    builder: &MapBuilder<'_>,
    node: &Node,
    terrains: &mut Terrains,
) -> Option<String> {
    let id = match terrains.table.clone() {
        Some(table) if builder.origins.is_broken(&table, None, None) => None,
        Some(table) => {
            let rows = builder.game.table(&table).rows.keys().map(String::as_str);
            let id = reader.choice(
                node,
                &say!("a row of `{table}`", "una fila de `{table}`"),
                rows,
            );
            id.inspect(|&id| {
                terrains
                    .legend
                    .entry(id.to_owned())
                    .or_insert_with(|| style_of_row(reader, builder, &table, id));
            })
        }
        None => {
            let what = say!(
                "a terrain that Liege can draw, and the map has no `terrains` table",
                "un terreno que Liege sepa dibujar, y el mapa no tiene tabla `terrains`"
            );
            let id = reader.choice(node, &what, Terrain::ALL.iter().map(|look| look.id()));
            let look = id.and_then(Terrain::from_id);
            terrains
                .legend
                .extend(look.map(|look| (look.id().to_owned(), (look.into(), name_of(look)))));
            id
        }
    };
    id.map(str::to_owned)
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
        Terrain::Town => say!("Town", "Pueblo"),
        other => other.id().into(),
    }
}
