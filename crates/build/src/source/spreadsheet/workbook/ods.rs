//! Parses OpenDocument spreadsheets, as LibreOffice saves them.
//!
//! calamine is not used: it gives neither the displayed text nor the merged cells, and expands
//! every repeated cell on opening.

use std::collections::HashSet;

use liege_vassal::Archive;

use super::xml::{self, Item, Tag};
use super::{CellValue, Error, MAX_UNPACKED, SheetCollector};
use crate::source::spreadsheet::CellProblem;

pub const CONTENT: &str = "content.xml";
const MANIFEST: &str = "META-INF/manifest.xml";
/// The most spaces that one element may stand for.
const MAX_SPACES: usize = 100;

/// The cell being parsed, which may be repeated across several columns.
#[derive(Default)]
struct OpenCell {
    kind: String,
    stored: Option<String>,
    has_failed: bool,
    has_formula: bool,
    repeats: usize,
    rows_spanned: usize,
    /// The text that the spreadsheet displays.
    text: String,
}

#[derive(Default)]
struct Parser {
    row: usize,
    column: usize,
    rows_repeated: usize,
    cell: OpenCell,
    in_paragraph: bool,
    /// The nesting depth within a skipped element: a comment, a drawing, or a sheet that is not
    /// wanted.
    skip_depth: usize,
    /// The name of the last style, and of those that hide a sheet.
    style: String,
    hiding_styles: HashSet<String>,
}

pub fn read(archive: &Archive, collector: &mut SheetCollector<'_>) -> Result<(), Error> {
    if archive.contains(MANIFEST) {
        let bytes = xml::unpack(archive, MANIFEST, MAX_UNPACKED)?;
        xml::walk(MANIFEST, &bytes, |item| match item {
            Item::Open("encryption-data", _) => Err(Error::OtherFormat),
            _ => Ok(()),
        })?;
    }
    let mut state = Parser::default();
    let bytes = xml::unpack(archive, CONTENT, MAX_UNPACKED)?;
    xml::walk(CONTENT, &bytes, |item| state.handle(item, collector))
}

impl Parser {
    fn handle(&mut self, item: Item<'_>, collector: &mut SheetCollector<'_>) -> Result<(), Error> {
        match item {
            Item::Open(..) if self.skip_depth > 0 => self.skip_depth += 1,
            Item::Close(_) if self.skip_depth > 0 => self.skip_depth -= 1,
            Item::Text(text) if self.skip_depth == 0 && self.in_paragraph => self.cell.text += text,
            Item::Open("style", tag) => self.style = tag.get("name").unwrap_or_default(),
            Item::Open("table-properties", tag) if tag.flag("display") == Some(false) => {
                self.hiding_styles.insert(std::mem::take(&mut self.style));
            }
            Item::Open("table", tag) => {
                let style = tag.get("style-name");
                let is_hidden = style.is_some_and(|it| self.hiding_styles.contains(&it));
                if !collector.add_tab(&tag.get("name").unwrap_or_default(), is_hidden) {
                    self.skip_depth = 1;
                }
                self.row = 0;
            }
            Item::Open("table-row", tag) => {
                self.rows_repeated = tag.number("number-rows-repeated").unwrap_or(1).max(1);
                self.column = 0;
            }
            Item::Close("table-row") => self.row += self.rows_repeated,
            Item::Open("table-cell", tag) => self.cell = OpenCell::of(&tag),
            Item::Close("table-cell") => self.close_cell(collector)?,
            // Hidden under a merged cell.
            Item::Open("covered-table-cell", tag) => {
                self.column += OpenCell::of(&tag).repeats;
                self.skip_depth = 1;
            }
            Item::Open("p" | "h", _) => self.in_paragraph = true,
            Item::Close("p" | "h") => {
                self.in_paragraph = false;
                self.cell.text.push('\n');
            }
            Item::Open("s", tag) => {
                self.cell.text += &" ".repeat(tag.number("c").unwrap_or(1).min(MAX_SPACES));
            }
            Item::Open("tab", _) => self.cell.text.push('\t'),
            Item::Open("line-break", _) => self.cell.text.push('\n'),
            Item::Open(_, _) if self.cell.repeats > 0 && !self.in_paragraph => self.skip_depth = 1,
            _ => {}
        }
        Ok(())
    }

    fn close_cell(&mut self, collector: &mut SheetCollector<'_>) -> Result<(), Error> {
        let cell = std::mem::take(&mut self.cell);
        let (columns, value) = (self.column..self.column + cell.repeats, cell.value());
        self.column = columns.end;
        // A sheet ends in a million blank rows.
        if value.is_blank() {
            return Ok(());
        }
        for column in columns {
            collector.set(self.row, column, &value)?;
            let rows = self.rows_repeated.max(cell.rows_spanned).max(1);
            collector.merge(self.row, column, self.row + rows - 1)?;
        }
        Ok(())
    }
}

impl OpenCell {
    fn of(tag: &Tag<'_>) -> Self {
        let stored = ["value", "boolean-value", "date-value", "string-value"];
        Self {
            kind: tag.get("value-type").unwrap_or_default(),
            stored: stored.iter().find_map(|it| tag.get(it)),
            has_failed: tag.all("value-type").any(|it| it == "error"),
            has_formula: tag.get("formula").is_some(),
            repeats: tag.number("number-columns-repeated").unwrap_or(1).max(1),
            rows_spanned: tag.number("number-rows-spanned").unwrap_or(1),
            text: String::new(),
        }
    }

    fn value(&self) -> CellValue {
        let text = self.text.trim();
        let stored = self.stored.as_deref().unwrap_or_default();
        // Even a cell that shows nothing has a paragraph, once a spreadsheet program has drawn it.
        let shown = (!self.text.is_empty()).then(|| text.to_owned());
        let number = stored.parse::<f64>();
        if self.has_formula && shown.is_none() && (self.stored.is_none() || number == Ok(0.0)) {
            return CellValue::uncalculated();
        }
        match (&*self.kind, number) {
            _ if self.has_failed => CellValue::with_problem(text, CellProblem::Failed),
            ("date", _) => {
                CellValue::with_problem(stored.get(..10).unwrap_or(text), CellProblem::Date)
            }
            ("time", _) => CellValue::with_problem(text, CellProblem::Date),
            ("boolean", _) => CellValue::plain(stored.to_uppercase()),
            (kind @ ("float" | "currency" | "percentage"), Ok(number)) => {
                let shown = shown.map(|it| Vec::from_iter(it.split_ascii_whitespace()).join(" "));
                CellValue::number(number, kind == "percentage", shown)
            }
            _ if text.is_empty() => CellValue::plain(stored),
            _ => CellValue::plain(text),
        }
    }
}
