//! Reads the names of cells.

use liege_art::map::Cell;
use liege_reader::{ErrorCode, Node, RawValue, Reader, Span};
use liege_rules::{Grid, Text, say};

/// The words of a text such as `"0101 0305"`, each with its span in the source.
pub fn words(reader: &mut Reader<'_>, node: &Node) -> Vec<(String, Span)> {
    if let RawValue::List(items) = &node.raw {
        return items.iter().flat_map(|item| words(reader, item)).collect();
    }
    let text = reader.word(node).unwrap_or_default();
    let words = text
        .split_whitespace()
        .map(|word| word.trim_end_matches(','));
    words
        .map(|word| (word.to_owned(), reader.files.word_in(node.span, word)))
        .collect()
}

/// The names that a word may stand for, since a spreadsheet drops the leading zeros of a number.
pub fn spellings(word: &str) -> [String; 3] {
    ["", "0", "00"].map(|zeros| format!("{zeros}{word}"))
}

/// The cell that a word names.
pub fn one(reader: &mut Reader<'_>, grid: &Grid, word: &str, span: Span) -> Option<Cell> {
    let found = spellings(word).iter().find_map(|it| grid.find(it));
    if found.is_none() {
        let mut whole = grid.clone();
        whole.missing.clear();
        let hint = match whole.find(word) {
            Some(_) => say!(
                "the map leaves it out, with `missing` or `short`",
                "el mapa lo omite, con `missing` o `short`"
            ),
            None => extent_hint(grid),
        };
        reader.error(ErrorCode::DanglingReference, span, not_on_map(word), hint);
    }
    found.map(Cell::from)
}

/// The cells that a text or a list names, each with its span.
pub fn several(reader: &mut Reader<'_>, grid: &Grid, node: Option<&Node>) -> Vec<(Cell, Span)> {
    let words = node.map(|node| words(reader, node)).unwrap_or_default();
    let cell = |(word, span): (String, Span)| Some((one(reader, grid, &word, span)?, span));
    words.into_iter().filter_map(cell).collect()
}

/// A hint that gives the names of a grid's first and last cells.
pub fn extent_hint(grid: &Grid) -> Text {
    let (mut names, none) = (grid.names(), String::new);
    let first = names.next().unwrap_or_else(none);
    let last = names.last().unwrap_or_else(|| first.clone());
    say!(
        "the map runs from `{first}` at the top left to `{last}` at the bottom right",
        "el mapa va de `{first}`, arriba a la izquierda, a `{last}`, abajo a la derecha"
    )
}

pub fn not_on_map(word: &str) -> Text {
    say!(
        "`{word}` is not a place on this map",
        "`{word}` no es un lugar de este mapa"
    )
}
