//! Rows from a CSV file, as the same tree that TOML gives.

use std::ops::Range;

use liege_rules::say;

use super::files::{FileId, Span};
use super::node::{Entries, Entry, Node, Raw};
use super::reader::{Fault, Reader};
use liege_rules::suggest::{nearest, suggest};

/// Headers of columns that are for the designer's eyes, unless a field has that name.
const COMMENTS: &[&str] = &[
    "note",
    "notes",
    "comment",
    "comments",
    "nota",
    "notas",
    "comentario",
    "comentarios",
];

/// The rows of a sheet.
pub struct Sheet {
    pub rows: Vec<Node>,
    /// Required columns that the header lacks. They are reported once, not for each row.
    pub lacking: Vec<String>,
}

struct Record {
    bytes: Range<usize>,
    cells: Vec<(Range<usize>, String)>,
}

/// Where a column's cells go.
struct Column {
    key: String,
    /// The language of a column such as `name.es`.
    language: Option<String>,
    header: Span,
}

/// Reads a sheet whose columns may be `known` and must include `required`.
pub fn read(
    reader: &mut Reader<'_>,
    file: FileId,
    known: &[&str],
    required: &[&str],
) -> Option<Sheet> {
    let (header, records) = split(reader.files.text(file), known);
    let Some(header) = header else {
        let columns = required.join(",");
        reader.error(
            Fault::MissingKey,
            file.span(0..usize::MAX),
            say!("this sheet has no header", "esta hoja no tiene cabecera"),
            say!(
                "save it as CSV, with this first line: {columns}",
                "guárdala como CSV, con esta primera línea: {columns}"
            ),
        );
        return None;
    };
    let (columns, mut lacking) = columns(reader, file, &header, known);
    for &key in required {
        let present = columns.iter().flatten().any(|column| column.key == key);
        if !present && !lacking.iter().any(|meant| meant == key) {
            reader.error(
                Fault::MissingKey,
                file.span(header.bytes.clone()),
                say!("the column `{key}` is missing", "falta la columna `{key}`"),
                say!(
                    "add it, or give its field a `default`",
                    "añádela o da a su campo un `default`"
                ),
            );
            lacking.push(key.to_owned());
        }
    }
    let rows = records
        .into_iter()
        .filter_map(|record| row(reader, file, &columns, record))
        .collect();
    Some(Sheet { rows, lacking })
}

/// The header and the records under it, with the delimiter under which most headers are known.
fn split(text: &str, known: &[&str]) -> (Option<Record>, Vec<Record>) {
    /// How many lines of title may stand above the header.
    const TITLE_LINES: usize = 10;
    let score = |record: &Record| {
        record
            .cells
            .iter()
            .filter(|(_, cell)| known.contains(&normal(cell).as_str()))
            .count()
    };
    let mut best = (0, b',', 0);
    for delimiter in [b',', b';', b'\t'] {
        for (index, record) in records(text, delimiter).take(TITLE_LINES).enumerate() {
            if score(&record) > best.0 {
                best = (score(&record), delimiter, index);
            }
        }
    }
    let (score, delimiter, index) = best;
    let mut records = records(text, delimiter).skip(index);
    (records.next().filter(|_| score > 0), records.collect())
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut csv = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    std::iter::from_fn(move || {
        let from = csv.position().byte() as usize;
        // Text in memory, with rows of any length, cannot fail to read.
        csv.read_record(&mut record).ok().filter(|&more| more)?;
        let raw = text.get(from..csv.position().byte() as usize)?;
        let start = from + raw.len() - raw.trim_start_matches('\n').len();
        let raw = raw.trim_matches('\n');
        let spans = cell_spans(raw, delimiter).map(|span| start + span.start..start + span.end);
        let cells = spans
            .zip(&record)
            .map(|(span, cell)| (span, cell.trim().to_owned()))
            .collect();
        Some(Record {
            bytes: start..start + raw.len(),
            cells,
        })
    })
}

/// Where each cell of a record is, which the csv crate does not tell.
fn cell_spans(record: &str, delimiter: u8) -> impl Iterator<Item = Range<usize>> {
    let mut spans = Vec::new();
    let (mut start, mut quoted) = (0, false);
    let bytes = record.as_bytes();
    for (at, &byte) in bytes.iter().enumerate() {
        if byte == b'"'
            && (quoted || at == start || (bytes[start] == b'"' && bytes[at - 1] == b'"'))
        {
            quoted = !quoted;
        } else if byte == delimiter && !quoted {
            spans.push(start..at);
            start = at + 1;
        }
    }
    spans
        .into_iter()
        .chain(std::iter::once(start..record.len()))
}

/// A header, whatever its case and spacing.
fn normal(header: &str) -> String {
    header
        .to_lowercase()
        .split([' ', '-', '\u{a0}'])
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

/// Each column's meaning, and the keys that misspelt headers probably meant.
fn columns(
    reader: &mut Reader<'_>,
    file: FileId,
    header: &Record,
    known: &[&str],
) -> (Vec<Option<Column>>, Vec<String>) {
    let mut columns: Vec<Option<Column>> = Vec::new();
    let mut meant = Vec::new();
    for (bytes, typed) in &header.cells {
        let span = file.span(bytes.clone());
        let name = normal(typed);
        let (key, language) = name
            .split_once('.')
            .map_or((&*name, None), |(key, code)| (key, Some(code)));
        let same = |column: &Column| column.key == key && column.language.as_deref() == language;
        let column = if !known.contains(&key) {
            if !(key.is_empty() || key.starts_with('#') || COMMENTS.contains(&key)) {
                let near = nearest(key, known.iter().copied());
                let hint = match near {
                    Some(_) => suggest(key, known.iter().copied()),
                    None => say!(
                        "declare it under `fields`, or start its header with `#` to make it a comment",
                        "declárala en `fields`, o empieza su cabecera con `#` para que sea un comentario"
                    ),
                };
                reader.error(
                    Fault::UnknownKey,
                    span,
                    say!("unknown column `{typed}`", "columna desconocida `{typed}`"),
                    hint,
                );
                meant.extend(near.map(str::to_owned));
            }
            None
        } else if columns.iter().flatten().any(same) {
            let message = say!(
                "the column `{typed}` appears twice",
                "la columna `{typed}` aparece dos veces"
            );
            reader.error(
                Fault::DuplicateKey,
                span,
                message,
                say!("remove one of them", "quita una de las dos"),
            );
            None
        } else if language.is_some_and(|code| reader.language(code, span).is_none()) {
            None
        } else {
            Some(Column {
                key: key.to_owned(),
                language: language.map(str::to_owned),
                header: span,
            })
        };
        columns.push(column);
    }
    (columns, meant)
}

fn row(
    reader: &mut Reader<'_>,
    file: FileId,
    columns: &[Option<Column>],
    record: Record,
) -> Option<Node> {
    let mut entries = Entries::new();
    for (index, (bytes, text)) in record
        .cells
        .into_iter()
        .enumerate()
        .filter(|(_, (_, text))| !text.is_empty())
    {
        let node = Node {
            span: file.span(bytes),
            raw: Raw::Cell(text),
        };
        match columns.get(index) {
            Some(Some(column)) => put(&mut entries, column, node, reader.languages[0].code()),
            Some(None) => {}
            None => {
                reader.error(
                    Fault::Syntax,
                    node.span,
                    say!(
                        "this row has more cells than the header",
                        "esta fila tiene más celdas que la cabecera"
                    ),
                    say!(
                        "put a cell that holds a comma in \"double quotes\"",
                        "pon entre \"comillas\" la celda que lleve una coma"
                    ),
                );
                return None;
            }
        }
    }
    (!entries.is_empty()).then(|| Node {
        span: file.span(record.bytes),
        raw: Raw::Table(entries),
    })
}

/// Adds a cell to its row, gathering `name` and `name.es` into one text.
fn put(row: &mut Entries, column: &Column, node: Node, own_language: &str) {
    let entry = |node| Entry {
        key: column.header,
        node,
    };
    let earlier = row.swap_remove(&column.key);
    if earlier.is_none() && column.language.is_none() {
        row.insert(column.key.clone(), entry(node));
        return;
    }
    let span = earlier
        .as_ref()
        .map_or(node.span, |earlier| earlier.node.span);
    let mut wordings = match earlier {
        Some(Entry {
            node: Node {
                raw: Raw::Table(wordings),
                ..
            },
            ..
        }) => wordings,
        bare => bare
            .into_iter()
            .map(|bare| (own_language.to_owned(), bare))
            .collect(),
    };
    wordings.insert(
        column
            .language
            .as_deref()
            .unwrap_or(own_language)
            .to_owned(),
        entry(node),
    );
    row.insert(
        column.key.clone(),
        entry(Node {
            span,
            raw: Raw::Table(wordings),
        }),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_knows_its_bytes() {
        let text = "Roster\n\nID;Name\n\n a ;\"O'Neil; \"\"Red\"\"\";5\" gun;z\n";
        let (header, records) = split(text, &["id", "name"]);
        assert_eq!(&text[header.unwrap().bytes], "ID;Name");
        let cells: Vec<_> = records[0]
            .cells
            .iter()
            .map(|(bytes, cell)| (&text[bytes.clone()], cell.as_str()))
            .collect();
        assert_eq!(
            cells,
            [
                (" a ", "a"),
                ("\"O'Neil; \"\"Red\"\"\"", "O'Neil; \"Red\""),
                ("5\" gun", "5\" gun"),
                ("z", "z")
            ]
        );
    }
}
