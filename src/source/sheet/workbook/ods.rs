//! OpenDocument spreadsheets, as LibreOffice saves them.

use liege_vassal::Archive;

use super::xml::{Item, Tag, walk};
use super::{Book, Error, Value, shown};
use crate::source::sheet::Flaw;

pub const CONTENT: &str = "content.xml";
/// The most spaces that one element may stand for.
const MOST_SPACES: usize = 100;

/// A cell, which may stand for several in a row.
#[derive(Default)]
struct Open {
    kind: String,
    stored: String,
    has_formula: bool,
    repeats: usize,
    rows_spanned: usize,
    /// As the spreadsheet shows it.
    text: String,
}

#[derive(Default)]
struct Walk {
    row: usize,
    column: usize,
    rows_repeated: usize,
    cell: Open,
    in_paragraph: bool,
    /// How deep inside a comment or a drawing, whose text is not the cell's.
    aside: usize,
}

pub fn read(archive: &Archive, book: &mut Book) -> Result<(), Error> {
    let mut state = Walk::default();
    walk(archive, CONTENT, |item| state.see(item, book))
}

impl Walk {
    fn see(&mut self, item: Item<'_>, book: &mut Book) -> Result<(), Error> {
        match item {
            Item::Open(..) if self.aside > 0 => self.aside += 1,
            Item::Close(_) if self.aside > 0 => self.aside -= 1,
            Item::Text(text) if self.aside == 0 && self.in_paragraph => self.cell.text += text,
            Item::Open("table", tag) => {
                book.add_tab(&tag.get("name").unwrap_or_default());
                self.row = 0;
            }
            Item::Open("table-row", tag) => {
                self.rows_repeated = tag.number("number-rows-repeated").unwrap_or(1).max(1);
                self.column = 0;
            }
            Item::Close("table-row") => self.row += self.rows_repeated,
            Item::Open("table-cell", tag) => self.cell = Open::of(&tag),
            Item::Close("table-cell") => self.close_cell(book)?,
            // Hidden under a merged cell.
            Item::Open("covered-table-cell", tag) => {
                self.column += Open::of(&tag).repeats;
                self.aside = 1;
            }
            Item::Open("p" | "h", _) => self.in_paragraph = true,
            Item::Close("p" | "h") => {
                self.in_paragraph = false;
                self.cell.text.push('\n');
            }
            Item::Open("s", tag) => {
                self.cell.text += &" ".repeat(tag.number("c").unwrap_or(1).min(MOST_SPACES));
            }
            Item::Open("tab", _) => self.cell.text.push('\t'),
            Item::Open("line-break", _) => self.cell.text.push('\n'),
            Item::Open(_, _) if self.cell.repeats > 0 && !self.in_paragraph => self.aside = 1,
            _ => {}
        }
        Ok(())
    }

    fn close_cell(&mut self, book: &mut Book) -> Result<(), Error> {
        let cell = std::mem::take(&mut self.cell);
        let (columns, value) = (self.column..self.column + cell.repeats, cell.value());
        self.column = columns.end;
        // A sheet ends in a million blank rows.
        if value.is_blank() {
            return Ok(());
        }
        for column in columns {
            book.set(self.row, column, &value)?;
            let rows = self.rows_repeated.max(cell.rows_spanned).max(1);
            book.merge(self.row, column, self.row + rows - 1)?;
        }
        Ok(())
    }
}

impl Open {
    fn of(tag: &Tag<'_>) -> Self {
        let stored = ["value", "boolean-value", "date-value", "string-value"];
        Self {
            kind: tag.get("value-type").unwrap_or_default(),
            stored: stored.iter().find_map(|it| tag.get(it)).unwrap_or_default(),
            has_formula: tag.get("formula").is_some(),
            repeats: tag.number("number-columns-repeated").unwrap_or(1).max(1),
            rows_spanned: tag.number("number-rows-spanned").unwrap_or(1),
            text: String::new(),
        }
    }

    fn value(&self) -> Value {
        let text = self.text.trim();
        let flawed = |text: &str, flaw| Value {
            text: text.to_owned(),
            flaw: Some(flaw),
        };
        match (&*self.kind, self.stored.parse::<f64>()) {
            ("", _) if self.has_formula && self.text.is_empty() => flawed("=", Flaw::Uncalculated),
            ("date", _) => flawed(self.stored.get(..10).unwrap_or(text), Flaw::Date),
            ("time", _) => flawed(text, Flaw::Date),
            ("boolean", _) => Value::plain(self.stored.to_uppercase()),
            ("percentage", Ok(number)) => Value::plain(shown(number * 100.0) + "%"),
            ("float" | "currency", Ok(number)) => {
                let number = shown(number);
                let is_padded = text.trim_start_matches('0') == number;
                Value::plain(if is_padded { text } else { &number })
            }
            _ if text.is_empty() => Value::plain(&self.stored),
            _ => Value::plain(text),
        }
    }
}
