//! xlsx and ods files. Only the values that they store are read: no formula is run and no link followed.
//!
//! calamine would do this, but it switches every archive to a deflate whose bytes depend on the processor.

mod ods;
mod xlsx;
mod xml;

use std::collections::BTreeMap;

use liege_rules::suggest::suggest;
use liege_rules::{Text, say};
use liege_vassal::Archive;

use super::{Cell, Flaw, Record, header};
use crate::source::reader::Fault;

const ENDINGS: &[&str] = &[".xlsx#", ".xlsm#", ".ods#", ".xls#"];
/// How old Excel files start, and new ones that have a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const MOST_CELLS: usize = 1_000_000;
const MOST_BYTES: usize = 64 << 20;
const LAST_ROW: usize = 1 << 20;

pub enum Error {
    OtherFormat,
    Damaged(String),
    TooLarge,
    /// The sheet that was asked for, if one was, and those that there are.
    WhichSheet(Option<String>, Vec<String>),
}

impl Error {
    pub fn explain(&self, path: &str) -> (Fault, Text, Text) {
        let save_again = say!(
            "save it as xlsx, ods or CSV, with no password",
            "guárdalo como xlsx, ods o CSV, sin contraseña"
        );
        match self {
            Self::OtherFormat => (
                Fault::Syntax,
                say!(
                    "`{path}` is in a format that Liege does not read, or has a password",
                    "`{path}` está en un formato que Liege no lee, o tiene contraseña"
                ),
                save_again,
            ),
            Self::Damaged(why) => (
                Fault::Syntax,
                say!("`{path}` is damaged: {why}", "`{path}` está dañado: {why}"),
                save_again,
            ),
            Self::TooLarge => (
                Fault::OutOfRange,
                say!(
                    "`{path}` has more than {MOST_CELLS} cells or 64 MiB of text",
                    "`{path}` tiene más de {MOST_CELLS} celdas o 64 MiB de texto"
                ),
                say!(
                    "move the game's sheets to a file of their own",
                    "lleva las hojas del juego a un archivo aparte"
                ),
            ),
            Self::WhichSheet(Some(name), all) => (
                Fault::MissingFile,
                say!(
                    "`{path}` has no sheet `{name}`",
                    "`{path}` no tiene la hoja `{name}`"
                ),
                suggest(name, all.iter().map(String::as_str)),
            ),
            Self::WhichSheet(None, all) => {
                let (first, all) = (all.first().map_or("", String::as_str), all.join("`, `"));
                (
                    Fault::Conflict,
                    say!(
                        "`{path}` has several sheets: `{all}`",
                        "`{path}` tiene varias hojas: `{all}`"
                    ),
                    say!(
                        "name one, as in: \"{path}#{first}\"",
                        "indica una, por ejemplo: \"{path}#{first}\""
                    ),
                )
            }
        }
    }
}

/// `game.xlsx#Units`, as a path and a sheet's name.
pub fn split_name(named: &str) -> (&str, Option<&str>) {
    let lower = named.to_ascii_lowercase();
    let ends = ENDINGS
        .iter()
        .filter_map(|it| Some(lower.find(it)? + it.len()));
    ends.min().map_or((named, None), |end| {
        (&named[..end - 1], Some(named[end..].trim()))
    })
}

/// Goes by the content, since people rename files to change their type.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(COMPOUND_FILE)
}

/// A sheet, written out as text for findings to show: a line for each row.
pub struct Page {
    pub name: String,
    pub text: String,
    pub records: Vec<Record>,
}

/// The sheet with this `name`, or else the only one that could be meant.
pub fn page(
    bytes: Vec<u8>,
    name: Option<&str>,
    known: &[&str],
    required: &[&str],
) -> Result<Page, Error> {
    if bytes.starts_with(COMPOUND_FILE) {
        return Err(Error::OtherFormat);
    }
    let archive =
        Archive::open(bytes).map_err(|_| Error::Damaged("it cannot be unpacked".into()))?;
    let mut book = Book::default();
    if archive.contains(xlsx::WORKBOOK) {
        xlsx::read(&archive, &mut book)?;
    } else if archive.contains(ods::CONTENT) {
        ods::read(&archive, &mut book)?;
    }
    if book.tabs.is_empty() {
        return Err(Error::OtherFormat);
    }
    let names: Vec<_> = book.tabs.iter().map(|tab| tab.name.clone()).collect();
    if let Some(name) = name {
        let is_it = |tab: &&Tab| tab.name.trim().to_lowercase() == name.to_lowercase();
        let tab = book.tabs.iter().find(is_it);
        return tab
            .ok_or(Error::WhichSheet(Some(name.into()), names))?
            .page();
    }
    let used = book.tabs.iter().filter(|tab| !tab.cells.is_empty());
    let (mut fitting, mut others) = (Vec::new(), 0);
    for tab in used.clone() {
        let page = tab.page()?;
        if header::has_all(&page.records, known, required) && fitting.len() < 2 {
            fitting.push(page);
        } else {
            others += 1;
        }
    }
    match (fitting.pop(), fitting.is_empty()) {
        (Some(page), true) => Ok(page),
        (None, _) if others <= 1 => used
            .chain(&book.tabs)
            .next()
            .ok_or(Error::OtherFormat)?
            .page(),
        _ => Err(Error::WhichSheet(None, names)),
    }
}

#[derive(Clone, Default)]
struct Value {
    text: String,
    flaw: Option<Flaw>,
}

impl Value {
    fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            flaw: None,
        }
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty() && self.flaw.is_none()
    }
}

/// A number to the 15 digits that spreadsheets show, so that `0.1 * 3 * 10` is 3.
fn shown(number: f64) -> String {
    let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    (rounded + 0.0).to_string()
}

#[derive(Default)]
struct Book {
    tabs: Vec<Tab>,
    /// A small file can repeat one cell a billion times, so what it unpacks to is counted.
    cells: usize,
    bytes: usize,
}

struct Tab {
    name: String,
    /// Those that are not blank, by row and column, from 0.
    cells: BTreeMap<(usize, usize), Value>,
}

impl Book {
    fn add_tab(&mut self, name: &str) {
        self.tabs.push(Tab {
            name: name.to_owned(),
            cells: BTreeMap::new(),
        });
    }

    /// Gives a cell of the newest sheet its value.
    fn set(&mut self, row: usize, column: usize, value: &Value) -> Result<(), Error> {
        let Some(tab) = self.tabs.last_mut().filter(|_| !value.is_blank()) else {
            return Ok(());
        };
        self.cells += 1;
        self.bytes += value.text.len();
        if self.cells > MOST_CELLS || self.bytes > MOST_BYTES || row.max(column) >= LAST_ROW {
            return Err(Error::TooLarge);
        }
        tab.cells.insert((row, column), value.clone());
        Ok(())
    }

    /// A cell that is merged down over several rows says the same of each.
    fn merge(&mut self, row: usize, column: usize, last_row: usize) -> Result<(), Error> {
        let top = self
            .tabs
            .last()
            .and_then(|tab| tab.cells.get(&(row, column)));
        match top.cloned() {
            Some(top) => (row + 1..=last_row).try_for_each(|row| self.set(row, column, &top)),
            None => Ok(()),
        }
    }
}

impl Tab {
    fn page(&self) -> Result<Page, Error> {
        let mut rows: Vec<_> = self.cells.keys().map(|(row, _)| *row).collect();
        rows.dedup();
        let width = self.cells.keys().map(|(_, column)| column + 1).max();
        let width = width.unwrap_or_default();
        if rows.len().saturating_mul(width) > MOST_CELLS {
            return Err(Error::TooLarge);
        }
        let (mut text, mut records, mut line) = (String::new(), Vec::new(), 0);
        for row in rows {
            text.extend(std::iter::repeat_n('\n', row - line));
            line = row;
            let cell = |column| {
                let value = self.cells.get(&(row, column)).cloned().unwrap_or_default();
                text += if column == 0 { "" } else { " | " };
                let start = text.len();
                text += &value.text.trim().replace(['\n', '\r'], " ");
                Cell {
                    bytes: start..text.len(),
                    text: value.text.trim().replace("\r\n", "\n"),
                    flaw: value.flaw,
                }
            };
            records.push(Record {
                number: row + 1,
                cells: (0..width).map(cell).collect(),
            });
        }
        Ok(Page {
            name: self.name.clone(),
            text,
            records,
        })
    }
}
