//! Reads a grid's terrain where it is written as a character for each cell.

use indexmap::IndexMap;
use liege_reader::{ErrorCode, Node, Reader, Span};
use liege_rules::{Grid, say};

/// The terrain id for each character of a grid, or `None` where it could not be read.
pub type TerrainKey = IndexMap<char, Option<String>>;

/// The separators and quotes that a spreadsheet puts around cells.
const PUNCTUATION: [char; 3] = [',', ';', '"'];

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

/// Parses a terrain grid, which has a character for each cell and a line for each row. A row
/// may have characters for its missing cells, or not.
pub fn read(
    reader: &mut Reader<'_>,
    node: &Node,
    key: &TerrainKey,
    grid: &Grid,
) -> Option<Vec<String>> {
    let (columns, rows) = (grid.columns.len(), grid.rows.len());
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
    for (row, line) in (1..).zip(lines.clone()) {
        // A line with escapes cannot be found in the file's text, so its errors point at the whole
        // grid.
        let start = raw[from..].find(line).map(|at| from + at);
        from = start.map_or(from, |start| start + line.len());
        let span = |at: usize, length: usize| {
            start.map_or(whole, |start| whole.part(start + at..start + at + length))
        };
        let cells = line.char_indices().filter(|(_, c)| is_cell(c));
        let found = cells.clone().count();
        let left_out = grid.missing.iter().filter(|it| it[1] == row).count();
        for (column, (at, symbol)) in (1..).zip(cells) {
            if found == columns && grid.missing.contains(&[column, row]) {
                continue;
            }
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
        if found != columns && found + left_out != columns {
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
