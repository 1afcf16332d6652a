//! Reads the terrain of each place, and how each terrain is drawn.

use indexmap::IndexMap;
use liege_art::map::{Terrain, TerrainStyle};
use liege_reader::{ErrorCode, Node, Reader, Span};
use liege_rules::suggest::suggest;
use liege_rules::{FieldType, Lang, Text, Value, say};

use super::MapBuilder;
use crate::game::Terrains;

/// The terrain id for each character of a grid, or `None` where it could not be read.
type TerrainKey = IndexMap<char, Option<String>>;

/// The separators and quotes that a spreadsheet puts around cells.
const PUNCTUATION: [char; 3] = [',', ';', '"'];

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
pub fn of_grid(
    reader: &mut Reader<'_>,
    builder: &MapBuilder<'_>,
    cells: &liege_rules::Grid,
) -> Terrains {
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
    let shape = [cells.columns.len(), cells.rows.len()];
    let ids = section
        .get("terrain")
        .and_then(|node| grid(reader, node, &key, shape));
    terrains.by_place = cells.names().zip(ids.unwrap_or_default()).collect();
    terrains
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
        let id = match terrains.table.clone() {
            Some(table) if builder.origins.is_broken(&table, None, None) => None,
            Some(table) => {
                let rows = builder.game.table(&table).rows.keys().map(String::as_str);
                let id = reader.choice(
                    &entry.node,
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
                let id = reader.choice(
                    &entry.node,
                    &what,
                    Terrain::ALL.iter().map(|look| look.id()),
                );
                let look = id.and_then(Terrain::from_id);
                terrains
                    .legend
                    .extend(look.map(|look| (look.id().to_owned(), (look.into(), name_of(look)))));
                id
            }
        };
        key.extend(character.map(|character| (character, id.map(str::to_owned))));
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
        Terrain::Town => say!("Town", "Pueblo"),
        other => other.id().into(),
    }
}

/// The text of a terrain grid, inline or from a file, and where it was written.
fn text(reader: &mut Reader<'_>, node: &Node) -> Option<(String, Span)> {
    let text = reader.string(node)?;
    let ending = text
        .trim()
        .rsplit_once('.')
        .map(|(_, ending)| ending.to_lowercase());
    if !ending.is_some_and(|ending| ["csv", "tsv", "txt"].contains(&ending.as_str())) {
        return Some((text.to_owned(), node.span));
    }
    let file = reader.load_named(node)?;
    let text = reader.files.text(file).to_owned();
    let span = file.span(0..text.len());
    Some((text, span))
}

/// Parses a terrain grid, which has a character for each cell and a line for each row.
fn grid(
    reader: &mut Reader<'_>,
    node: &Node,
    key: &TerrainKey,
    [columns, rows]: [usize; 2],
) -> Option<Vec<String>> {
    let (text, whole) = text(reader, node)?;
    let raw = reader.files.slice(whole).to_owned();
    let is_cell =
        |c: &char| !c.is_whitespace() && (key.contains_key(c) || !PUNCTUATION.contains(c));
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| line.chars().any(|c| is_cell(&c)));
    // Excel may start a file by naming its separator.
    let lines = lines.skip_while(|line| line.starts_with("sep="));
    let (mut ids, mut from, mut unknown) = (Vec::new(), 0, Vec::new());
    let errors_before = reader.error_count();
    for line in lines.clone() {
        // A line with escapes cannot be found in the file's text, so its errors point at the whole
        // grid.
        let start = raw[from..].find(line).map(|at| from + at);
        from = start.map_or(from, |start| start + line.len());
        let span = |at: usize, length: usize| {
            start.map_or(whole, |start| whole.part(start + at..start + at + length))
        };
        let cells = line.char_indices().filter(|(_, c)| is_cell(c));
        for (at, symbol) in cells.clone() {
            if !key.contains_key(&symbol) && !unknown.contains(&symbol) {
                unknown.push(symbol);
                let message = say!(
                    "`{symbol}` is not in the map's `key`",
                    "`{symbol}` no está en la `key` del mapa"
                );
                let example = format!("key = {{ \"{symbol}\" = \"forest\" }}");
                let hint = say!(
                    "say what it stands for, as in: {example}",
                    "indica qué representa, por ejemplo: {example}"
                );
                reader.error(
                    ErrorCode::DanglingReference,
                    span(at, symbol.len_utf8()),
                    message,
                    hint,
                );
            }
            ids.push(key.get(&symbol).cloned().flatten());
        }
        let found = cells.count();
        if found != columns {
            let message = say!(
                "this row has {found} cells, and the map has {columns} columns",
                "esta fila tiene {found} casillas, y el mapa tiene {columns} columnas"
            );
            let hint = say!(
                "write one character for each cell",
                "escribe un carácter por casilla"
            );
            reader.error(ErrorCode::MapShape, span(0, line.len()), message, hint);
        }
    }
    let found = lines.count();
    if found != rows {
        let message = say!(
            "the terrain has {found} rows, and the map has {rows}",
            "el terreno tiene {found} filas, y el mapa tiene {rows}"
        );
        let hint = say!("write one line for each row", "escribe una línea por fila");
        reader.error(ErrorCode::MapShape, node.span, message, hint);
    }
    ids.into_iter()
        .collect::<Option<_>>()
        .filter(|_| reader.error_count() == errors_before)
}
