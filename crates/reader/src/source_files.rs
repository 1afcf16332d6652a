//! Holds the text of the source files, and turns byte ranges in it into lines, columns and cells.

use std::ops::Range;

use liege_rules::{Finding, Position};

use crate::folder::ReadError;

/// The id of one of the [`SourceFiles`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileId(usize);

impl FileId {
    /// The span of these bytes of the file.
    pub fn span(self, bytes: Range<usize>) -> Span {
        Span {
            file: self,
            start: bytes.start,
            end: bytes.end,
        }
    }
}

/// A range of bytes in a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    /// The file.
    pub file: FileId,
    start: usize,
    end: usize,
}

impl Span {
    /// A part of this span, with `bytes` counted from its start.
    pub fn part(self, bytes: Range<usize>) -> Self {
        self.file
            .span(self.start + bytes.start..self.start + bytes.end)
    }
}

#[derive(Debug)]
struct SourceFile {
    shown_as: String,
    text: String,
    line_starts: Vec<usize>,
    cell_index: Option<CellIndex>,
}

/// The position of each of a sheet's cells in its text.
#[derive(Debug)]
pub struct CellIndex {
    /// The sheet's name, in a workbook.
    sheet: Option<String>,
    /// The first byte, the row and the column of each cell, in order.
    cells: Vec<(usize, usize, usize)>,
}

impl CellIndex {
    /// An empty index. `sheet` is the sheet's name, if it is in a workbook.
    pub fn new(sheet: Option<String>) -> Self {
        Self {
            sheet,
            cells: Vec::new(),
        }
    }

    /// Adds the byte range of each cell of a row. Rows must be added in order.
    pub fn add_row<'a>(&mut self, row: usize, cells: impl Iterator<Item = &'a Range<usize>>) {
        let cells = cells.zip(1..);
        self.cells
            .extend(cells.map(|(bytes, column)| (bytes.start, row, column)));
    }

    /// The row and the column of the cell that holds this byte.
    fn cell_at(&self, byte: usize) -> Option<(usize, usize)> {
        let after = self.cells.partition_point(|(start, ..)| *start <= byte);
        let (_, row, column) = self.cells[after.checked_sub(1)?];
        Some((row, column))
    }

    /// Adds to `position` the sheet, and the cell or range of cells that `span` covers.
    fn name_cells(&self, span: Span, position: &mut Position) {
        position.sheet.clone_from(&self.sheet);
        let Some((first, last)) = self.cell_at(span.start).zip(self.cell_at(span.end)) else {
            return;
        };
        position.cell = Some(if first == last || first.0 != last.0 {
            cell_name(first)
        } else {
            format!("{}:{}", cell_name(first), cell_name(last))
        });
        if self.sheet.is_some() {
            position.column = first.1;
        }
    }
}

/// `C4`, for row 4 and column 3.
fn cell_name((row, mut column): (usize, usize)) -> String {
    let mut name = row.to_string();
    while column > 0 {
        name.insert(0, char::from(b'A' + ((column - 1) % 26) as u8));
        column = (column - 1) / 26;
    }
    name
}

/// Every source file read so far.
#[derive(Debug, Default)]
pub struct SourceFiles(Vec<SourceFile>);

impl SourceFiles {
    /// Adds a text file. `shown_as` is its path in messages.
    pub fn add(&mut self, shown_as: String, text: String) -> FileId {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        self.0.push(SourceFile {
            shown_as,
            text,
            line_starts,
            cell_index: None,
        });
        FileId(self.0.len() - 1)
    }

    /// Adds a sheet, so that findings in it also name their cell.
    pub fn add_sheet(&mut self, shown_as: String, text: String, cell_index: CellIndex) -> FileId {
        let file = self.add(shown_as, text);
        self.0[file.0].cell_index = Some(cell_index);
        file
    }

    /// The whole text of a file.
    pub fn text(&self, file: FileId) -> &str {
        &self.0[file.0].text
    }

    /// The text of a span, or an empty string if the span is invalid.
    pub fn slice(&self, span: Span) -> &str {
        self.text(span.file)
            .get(span.start..span.end)
            .unwrap_or_default()
    }

    /// The span of `word` in a list of ids, or of the whole list if it is not there.
    pub fn word_in(&self, list: Span, word: &str) -> Span {
        let text = self.slice(list);
        let in_id = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let alone = |at: &usize| {
            !text[..*at].ends_with(in_id) && !text[at + word.len()..].starts_with(in_id)
        };
        text.match_indices(word)
            .map(|(at, _)| at)
            .find(alone)
            .map_or(list, |at| list.part(at..at + word.len()))
    }

    /// Sets the file and position of `finding` to those of `span`.
    pub fn place(&self, span: Span, mut finding: Finding) -> Finding {
        finding.file = Some(self.0[span.file.0].shown_as.clone());
        finding.position = Some(self.position(span));
        finding
    }

    /// The text of the line on which `span` starts.
    pub fn line(&self, span: Span) -> String {
        self.position(span).source_line
    }

    /// The place of `span` as `file:line` or `file#sheet!cell`, for a hint that points somewhere
    /// else.
    pub fn describe(&self, span: Span) -> String {
        let (file, position) = (&self.0[span.file.0].shown_as, self.position(span));
        match position.sheet.zip(position.cell) {
            Some((sheet, cell)) => format!("{file}#{sheet}!{cell}"),
            None => format!("{file}:{}", position.line),
        }
    }

    fn position(&self, span: Span) -> Position {
        let SourceFile {
            text,
            line_starts,
            cell_index,
            ..
        } = &self.0[span.file.0];
        let start = text.floor_char_boundary(span.start);
        let line = line_starts.partition_point(|&at| at <= start);
        let line_start = line_starts[line - 1];
        let source_line = text[line_start..].lines().next().unwrap_or_default();
        let within = |at: usize| source_line.floor_char_boundary(at.saturating_sub(line_start));
        let underline = within(start)..within(span.end.max(start));
        let mut position = Position {
            line,
            column: source_line[..underline.start].chars().count() + 1,
            source_line: source_line.to_owned(),
            underline,
            sheet: None,
            cell: None,
        };
        if let Some(cell_index) = cell_index {
            cell_index.name_cells(span, &mut position);
        }
        position
    }
}

/// The position of some bytes in a file that is not otherwise read as source, such as a template.
pub fn position_in(text: String, bytes: Range<usize>) -> Position {
    let mut files = SourceFiles::default();
    let file = files.add(String::new(), text);
    files.position(file.span(bytes))
}

/// The text of a source file, with each line ending as `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let text = liege_text::decode(bytes);
    if text.chars().take(2).any(|c| c == '\0') {
        return Err(ReadError::NotText);
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |text: &str| {
            text.encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>()
        };
        for bytes in [
            "Nórdicos\n".as_bytes(),
            "\u{feff}Nórdicos\r\n".as_bytes(),
            b"N\xf3rdicos\r",
            &utf16("\u{feff}Nórdicos\r\n"),
        ] {
            assert_eq!(decode(bytes).unwrap(), "Nórdicos\n");
        }
        let unmarked = decode(&utf16("Nórdicos\n"));
        assert!(matches!(unmarked, Err(ReadError::NotText)));
    }

    #[test]
    fn columns_count_characters_and_underlines_stay_on_one_line() {
        let mut files = SourceFiles::default();
        let file = files.add("a.toml".into(), "a\nñu = [\n]\n".into());
        let position = files.position(file.span(8..11));
        assert_eq!((position.line, position.column), (2, 6));
        assert_eq!(&position.source_line[position.underline], "[");
        assert_eq!(files.position(file.span(99..99)).line, 4);
    }
}
