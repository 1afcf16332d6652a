//! Reads a spreadsheet's rows into the same tree that TOML gives.

use std::ops::Range;

use liege_reader::{
    CellIndex, ErrorCode, FileId, Node, RawValue, Reader, TableEntries, TableEntry, dates,
};
use liege_rules::{Text, say};

use header::Column;

mod delimited;
mod header;
mod workbook;

/// The rows of a sheet. A required cell is kept even if it is empty, so that its error can point at
/// it.
pub struct SheetRows {
    pub rows: Vec<Node>,
    /// Required columns that the header lacks. They are reported once, not for each row.
    pub missing_columns: Vec<String>,
}

/// A row that is not blank. It has at least one cell, and includes its empty cells.
struct Record {
    /// The row's number in the spreadsheet, from 1.
    number: usize,
    cells: Vec<Cell>,
}

struct Cell {
    /// The cell's range in the text that findings quote.
    bytes: Range<usize>,
    text: String,
    /// The text that a workbook displays, if the cell has a format.
    shown: Option<String>,
    problem: Option<CellProblem>,
}

/// Why a cell's text cannot be used as its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CellProblem {
    /// A date or a time, which no field holds.
    Date,
    /// A formula that was saved without its result.
    Uncalculated,
    /// A formula whose result is an error.
    Failed,
    /// A quote that never closes, so the cell runs to the end of the file.
    OpenQuote,
}

impl Record {
    fn bytes(&self) -> Range<usize> {
        self.cells[0].bytes.start..self.cells[self.cells.len() - 1].bytes.end
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        let texts = self.cells.iter().map(|cell| cell.text.as_str());
        texts.filter(|text| !text.is_empty())
    }
}

/// Reads the sheet that `node` names. Its columns may be any of `known`, and must include
/// `required`, the first of which identifies a row.
pub fn read(
    reader: &mut Reader<'_>,
    node: &Node,
    known: &[&str],
    required: &[&str],
) -> Option<SheetRows> {
    read_with(reader, node, known, required, true)
}

/// As [`read`], for cells that are all text: `2-3-10` is not taken for a date, even in a column
/// with ranges.
pub fn read_texts(
    reader: &mut Reader<'_>,
    node: &Node,
    known: &[&str],
    required: &[&str],
) -> Option<SheetRows> {
    read_with(reader, node, known, required, false)
}

/// Whether a cell that holds `text` comes back unchanged, from [`read_texts`] and from a
/// spreadsheet program.
pub fn round_trips(text: &str) -> bool {
    text == text.trim()
        && !text.contains(char::is_control)
        && !text.starts_with('=')
        && !is_formula_error(text)
        && !dates::Date::shown_as(text).is_some_and(dates::Date::is_spreadsheet_style)
}

fn read_with(
    reader: &mut Reader<'_>,
    node: &Node,
    known: &[&str],
    required: &[&str],
    may_have_ranges: bool,
) -> Option<SheetRows> {
    let (file, mut records, is_delimited) = load(reader, node, known, required)?;
    let mut cells = records.iter().flat_map(|record| &record.cells);
    if let Some(cell) = cells.find(|cell| cell.problem == Some(CellProblem::OpenQuote)) {
        reader.error(
            ErrorCode::Syntax,
            file.span(cell.bytes.start..cell.bytes.start + 1),
            say!("this quote never closes", "estas comillas no se cierran"),
            say!(
                "close it; a quote inside quotes is written twice",
                "ciérralas; dentro de comillas, las comillas se escriben dos veces"
            ),
        );
        return None;
    }
    let Some((_, at)) = header::find(&records, known) else {
        let columns = required.join("`, `");
        reader.error(
            ErrorCode::MissingKey,
            file.span(0..usize::MAX),
            say!("this sheet has no header", "esta hoja no tiene cabecera"),
            say!(
                "near the top, add a row that names the columns: `{columns}`",
                "añade al principio una fila con los nombres de las columnas: `{columns}`"
            ),
        );
        return None;
    };
    let (header, records) = (records.remove(at), records.split_off(at));
    let (mut columns, missing_columns) = header::columns(reader, file, &header, known, required);
    for (index, column) in columns.iter_mut().enumerate() {
        let Some(column) = column else { continue };
        let mut cells = records.iter().filter_map(|record| record.cells.get(index));
        column.has_ranges = may_have_ranges
            && (column.key == "roll" || cells.any(|cell| dates::is_range(&cell.text)));
    }
    let layout = Layout {
        file,
        columns,
        required,
        is_delimited,
    };
    // Each record is freed as its row is made, so that the rows can take its memory.
    let rows = records
        .into_iter()
        // Long sheets repeat their header for each printed page.
        .filter(|record| record.texts().count() < 2 || !record.texts().eq(header.texts()))
        .filter_map(|record| layout.row(reader, &record))
        .collect();
    Some(SheetRows {
        rows,
        missing_columns,
    })
}

/// Loads a sheet. Returns the file that findings point into, its records, and whether it is a text
/// file.
fn load(
    reader: &mut Reader<'_>,
    node: &Node,
    known: &[&str],
    required: &[&str],
) -> Option<(FileId, Vec<Record>, bool)> {
    let named = reader.written_path(node)?;
    let (path, tab) = workbook::split_name(&named);
    let bytes = reader.folder.read(path);
    let bytes = bytes
        .map_err(|error| reader.missing_file(node.span, path, &error))
        .ok()?;
    let (text, records, tab) = if workbook::is_workbook(&bytes) {
        let rendered = workbook::read_sheet(bytes, tab, known, required).map_err(|error| {
            let (fault, message, hint) = error.explain(path);
            reader.error(fault, node.span, message, hint);
        });
        let rendered = rendered.ok()?;
        (rendered.text, rendered.records, Some(rendered.name))
    } else {
        let text = liege_reader::decode(&bytes);
        let text = (text.map_err(|error| reader.missing_file(node.span, path, &error))).ok()?;
        let records = delimited::records(&text, known);
        (text, records, None)
    };
    let is_delimited = tab.is_none();
    let mut grid = CellIndex::new(tab);
    for record in &records {
        grid.add_row(record.number, record.cells.iter().map(|cell| &cell.bytes));
    }
    let shown_as = reader.folder.path(path).display().to_string();
    let file = reader.files.add_sheet(shown_as, text, grid);
    Some((file, records, is_delimited))
}

/// The columns that the header defines, by which the rows under it are read.
struct Layout<'a> {
    file: FileId,
    columns: Vec<Option<Column>>,
    required: &'a [&'a str],
    is_delimited: bool,
}

impl Layout<'_> {
    fn row(&self, reader: &mut Reader<'_>, record: &Record) -> Option<Node> {
        let cells = self.columns.iter().zip(&record.cells);
        let cells = cells.filter_map(|(column, cell)| Some((column.as_ref()?, cell)));
        let (blank, filled): (Vec<_>, Vec<_>) =
            cells.partition(|(_, cell)| cell.text.is_empty() && cell.problem.is_none());
        let is_comment = |(column, cell): &(&Column, &Cell)| {
            Some(&&*column.key) == self.required.first()
                && cell.text.starts_with('#')
                && cell.problem.is_none()
                && !is_formula_error(&cell.text)
        };
        if filled.is_empty() || filled.iter().any(is_comment) {
            return None;
        }
        // Cells past the header are notes in a workbook. In a text file, a stray comma may have
        // pushed them there.
        let mut beyond = record.cells.iter().skip(self.columns.len());
        if let Some(cell) = beyond.find(|cell| self.is_delimited && !cell.text.is_empty()) {
            reader.error(
                ErrorCode::Syntax,
                self.file.span(cell.bytes.clone()),
                say!(
                    "this row has more cells than the header",
                    "esta fila tiene más celdas que la cabecera"
                ),
                say!(
                    "put a cell that holds a comma in \"double quotes\"; give a column of notes the header `notes`",
                    "pon entre \"comillas\" la celda que lleve una coma; a una columna de notas, ponle la cabecera `notas`"
                ),
            );
            return None;
        }

        let mut entries = TableEntries::default();
        entries.reserve_exact(filled.len());
        for (column, cell) in filled {
            let span = self.file.span(cell.bytes.clone());
            let raw = match self.cell_error(column, cell) {
                Some((fault, message, hint)) => {
                    reader.error(fault, span, message, hint);
                    RawValue::Broken
                }
                None => RawValue::Cell {
                    text: cell.text.clone(),
                    shown: cell.shown.clone(),
                },
            };
            put(
                &mut entries,
                column,
                Node { span, raw },
                reader.languages.own().code(),
            );
        }
        for (column, cell) in blank {
            if self.required.contains(&&*column.key) {
                entries.entry(column.key.clone()).or_insert(TableEntry {
                    key: column.header,
                    node: Node {
                        span: self.file.span(cell.bytes.clone()),
                        raw: RawValue::cell(""),
                    },
                });
            }
        }
        Some(Node {
            span: self.file.span(record.bytes()),
            raw: RawValue::Table(entries),
        })
    }

    /// A cell's error, if it has one that does not depend on its field's type.
    fn cell_error(&self, column: &Column, cell: &Cell) -> Option<(ErrorCode, Text, Text)> {
        let text = &cell.text;
        // A workbook marks its date cells. In a text file, dates are recognised by their form.
        let date = dates::Date::shown_as(text).filter(|date| {
            cell.problem == Some(CellProblem::Date)
                || self.is_delimited && (date.is_spreadsheet_style() || column.has_ranges)
        });
        if date.is_some() || cell.problem == Some(CellProblem::Date) {
            let (message, hint) = dates::explain(text, date);
            Some((ErrorCode::TurnedIntoDate, message, hint))
        } else if cell.problem == Some(CellProblem::Uncalculated) {
            Some((
                ErrorCode::Formula,
                say!(
                    "this formula was saved without its result",
                    "esta fórmula se guardó sin su resultado"
                ),
                say!(
                    "open the file in a spreadsheet program, calculate it (Ctrl+Shift+F9 in LibreOffice), and save it",
                    "abre el archivo en una hoja de cálculo, recalcúlalo (Ctrl+Mayús+F9 en LibreOffice) y guárdalo"
                ),
            ))
        } else if cell.problem == Some(CellProblem::Failed) || is_formula_error(text) {
            Some((
                ErrorCode::Formula,
                say!(
                    "this cell's formula fails with `{text}`",
                    "la fórmula de esta celda falla con `{text}`"
                ),
                say!(
                    "mend the formula, or type the value",
                    "corrige la fórmula o escribe el valor"
                ),
            ))
        } else {
            None
        }
    }
}

/// Whether this is `#REF!`, `#¿NOMBRE?`, `Err:502` or the like.
fn is_formula_error(text: &str) -> bool {
    let in_word = |c: char| c.is_uppercase() || "¡¿/0".contains(c);
    let word = text
        .strip_prefix('#')
        .and_then(|it| it.strip_suffix(['!', '?']));
    word.is_some_and(|word| word.len() > 2 && word.chars().all(in_word))
        || matches!(text, "#N/A" | "#N/D")
        || text
            .strip_prefix("Err:")
            .is_some_and(|code| code.parse::<u16>().is_ok())
}

/// Adds a cell to its row, gathering `name` and `name.es` into one text.
fn put(row: &mut TableEntries, column: &Column, node: Node, own_language: &str) {
    let entry = |node| TableEntry {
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
        Some(TableEntry {
            node:
                Node {
                    raw: RawValue::Table(wordings),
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
            raw: RawValue::Table(wordings),
        }),
    );
}
