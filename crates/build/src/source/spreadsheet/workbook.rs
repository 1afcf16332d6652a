//! Reads xlsx and ods files. Only stored values are read: no formula is run and no link followed.

mod format;
mod ods;
mod package;
mod xlsx;
mod xml;

use std::collections::BTreeMap;

use liege_reader::ErrorCode;
use liege_rules::suggest::suggest;
use liege_rules::{Text, say};
use liege_vassal::Archive;

use super::{Cell, CellProblem, Record, header};

const ENDINGS: &[&str] = &[".xlsx#", ".xlsm#", ".ods#", ".xls#"];
/// The signature of old Excel files, and of new ones that have a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const MAX_CELLS: usize = 1_000_000;
const MAX_BYTES: usize = 64 << 20;
const MAX_UNPACKED: usize = 128 << 20;
const LAST_ROW: usize = 1 << 20;

pub enum Error {
    OtherFormat,
    Damaged(String),
    TooLarge,
    /// No visible sheet has the columns, and the sheet with this name is hidden.
    Hidden(String),
    /// The sheet cannot be chosen. Holds the name asked for, if any, and the names to choose from.
    WhichSheet(Option<String>, Vec<String>),
}

impl Error {
    pub fn explain(&self, path: &str) -> (ErrorCode, Text, Text) {
        let save_again = say!(
            "save it as xlsx, ods or CSV, with no password",
            "guárdalo como xlsx, ods o CSV, sin contraseña"
        );
        match self {
            Self::OtherFormat => (
                ErrorCode::Syntax,
                say!(
                    "`{path}` is in a format that Liege does not read, or has a password",
                    "`{path}` está en un formato que Liege no lee, o tiene contraseña"
                ),
                save_again,
            ),
            Self::Damaged(why) => (
                ErrorCode::Syntax,
                say!("`{path}` is damaged: {why}", "`{path}` está dañado: {why}"),
                save_again,
            ),
            Self::TooLarge => (
                ErrorCode::OutOfRange,
                say!(
                    "`{path}` has more than {MAX_CELLS} cells or 64 MiB of text, or is too large unpacked",
                    "`{path}` tiene más de {MAX_CELLS} celdas o 64 MiB de texto, o es demasiado grande al descomprimirlo"
                ),
                say!(
                    "move the game's sheets to a file of their own",
                    "lleva las hojas del juego a un archivo aparte"
                ),
            ),
            Self::Hidden(sheet) => (
                ErrorCode::MissingFile,
                say!(
                    "`{path}` has no sheet in view with these columns, and `{sheet}` is hidden",
                    "`{path}` no tiene a la vista ninguna hoja con estas columnas, y `{sheet}` está oculta"
                ),
                say!(
                    "a hidden sheet is read only by name, as in: \"{path}#{sheet}\"",
                    "una hoja oculta solo se lee por su nombre, por ejemplo: \"{path}#{sheet}\""
                ),
            ),
            Self::WhichSheet(Some(name), all) => (
                ErrorCode::MissingFile,
                say!(
                    "`{path}` has no sheet `{name}`",
                    "`{path}` no tiene la hoja `{name}`"
                ),
                suggest(name, all.iter().map(String::as_str)),
            ),
            Self::WhichSheet(None, all) => {
                let (first, all) = (all.first().map_or("", String::as_str), all.join("`, `"));
                (
                    ErrorCode::Conflict,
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

/// Splits `game.xlsx#Units` into a path and a sheet's name.
pub fn split_name(named: &str) -> (&str, Option<&str>) {
    let lower = named.to_ascii_lowercase();
    let ends = ENDINGS
        .iter()
        .filter_map(|it| Some(lower.find(it)? + it.len()));
    ends.min().map_or((named, None), |end| {
        (&named[..end - 1], Some(named[end..].trim()))
    })
}

/// Whether the file is a workbook. Goes by the content, since people rename files to change their
/// type.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(COMPOUND_FILE)
}

/// A sheet's records, and its text for findings to quote, with a line for each row.
pub struct RenderedSheet {
    pub name: String,
    pub text: String,
    pub records: Vec<Record>,
}

/// Reads the sheet with this `name`, or else the only visible one that could be meant.
pub fn read_sheet(
    bytes: Vec<u8>,
    name: Option<&str>,
    known: &[&str],
    required: &[&str],
) -> Result<RenderedSheet, Error> {
    if bytes.starts_with(COMPOUND_FILE) {
        return Err(Error::OtherFormat);
    }
    let archive =
        Archive::open(bytes).map_err(|_| Error::Damaged("it cannot be unpacked".into()))?;
    let mut collector = SheetCollector {
        wanted: name,
        ..SheetCollector::default()
    };
    if archive.contains(ods::CONTENT) {
        ods::read(&archive, &mut collector)?;
    } else {
        xlsx::read(&archive, &mut collector)?;
    }
    if collector.names.is_empty() {
        return Err(Error::OtherFormat);
    }
    if let Some(name) = name {
        let missing = Error::WhichSheet(Some(name.into()), collector.names);
        return collector.tabs.first().ok_or(missing)?.render();
    }
    let used = collector.tabs.iter().filter(|tab| !tab.cells.is_empty());
    let (mut fitting, mut others, mut has_header) = (Vec::new(), 0, false);
    for tab in used.clone() {
        let rendered = tab.render()?;
        has_header |= header::find(&rendered.records, known).is_some();
        if header::has_all(&rendered.records, known, required) && fitting.len() < 2 {
            fitting.push(rendered);
        } else {
            others += 1;
        }
    }
    let is_hidden = |name: &&String| collector.tabs.iter().all(|tab| tab.name != **name);
    if let Some(sheet) = collector
        .names
        .iter()
        .find(is_hidden)
        .filter(|_| !has_header)
    {
        return Err(Error::Hidden(sheet.clone()));
    }
    match (fitting.pop(), fitting.is_empty()) {
        (Some(rendered), true) => Ok(rendered),
        (None, _) if others <= 1 => used
            .chain(&collector.tabs)
            .next()
            .ok_or(Error::OtherFormat)?
            .render(),
        _ => {
            let names = used.map(|tab| tab.name.clone());
            Err(Error::WhichSheet(None, names.collect()))
        }
    }
}

#[derive(Clone, Default)]
struct CellValue {
    text: String,
    /// The text that the cell displays, if its format changes it.
    shown: Option<String>,
    problem: Option<CellProblem>,
}

impl CellValue {
    fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    fn with_problem(text: impl Into<String>, problem: CellProblem) -> Self {
        Self {
            problem: Some(problem),
            ..Self::plain(text)
        }
    }

    fn uncalculated() -> Self {
        Self::with_problem("=", CellProblem::Uncalculated)
    }

    fn number(number: f64, is_percentage: bool, shown: Option<String>) -> Self {
        let is_padded = |it: &&String| it.starts_with('0') && it.parse() == Ok(number);
        let text = match shown
            .as_ref()
            .filter(|it| !it.contains(['.', 'E']))
            .filter(is_padded)
        {
            // The zeros of `0205` are part of an id or a hex.
            Some(padded) => padded.clone(),
            None if is_percentage => rounded(number * 100.0) + "%",
            None => rounded(number),
        };
        Self {
            shown,
            ..Self::plain(text)
        }
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty() && self.problem.is_none()
    }
}

/// A number to the 15 digits that spreadsheets keep, so that `0.1 * 3 * 10` is 3.
fn rounded(number: f64) -> String {
    let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    (rounded + 0.0).to_string()
}

/// Collects the cells of the wanted sheets from either file format, within the size limits.
#[derive(Default)]
struct SheetCollector<'a> {
    /// The name of the sheet to read. Without one, all are read that are not hidden.
    wanted: Option<&'a str>,
    /// The names of all the sheets, read or not.
    names: Vec<String>,
    tabs: Vec<Tab>,
    /// The number of cells so far. It is limited, since a small file can repeat one cell a billion
    /// times.
    cells: usize,
    bytes: usize,
}

struct Tab {
    name: String,
    /// The cells that are not blank, by row and column, from 0.
    cells: BTreeMap<(usize, usize), CellValue>,
}

impl SheetCollector<'_> {
    /// Starts a sheet, and says whether its cells are wanted.
    fn add_tab(&mut self, name: &str, is_hidden: bool) -> bool {
        self.names.push(name.to_owned());
        let is_named = |wanted: &str| name.trim().to_lowercase() == wanted.to_lowercase();
        let is_wanted = self.wanted.map_or(!is_hidden, is_named);
        if is_wanted {
            self.tabs.push(Tab {
                name: name.to_owned(),
                cells: BTreeMap::new(),
            });
        }
        is_wanted
    }

    /// Gives a cell of the newest sheet its value.
    fn set(&mut self, row: usize, column: usize, value: &CellValue) -> Result<(), Error> {
        self.bytes += value.text.len() + value.shown.as_ref().map_or(0, String::len);
        if let Some(tab) = self.tabs.last_mut().filter(|_| !value.is_blank()) {
            if row.max(column) >= LAST_ROW {
                return Err(Error::TooLarge);
            }
            self.cells += 1;
            tab.cells.insert((row, column), value.clone());
        }
        if self.cells > MAX_CELLS || self.bytes > MAX_BYTES {
            return Err(Error::TooLarge);
        }
        Ok(())
    }

    /// Copies a merged cell's value down to each row that it spans.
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
    fn render(&self) -> Result<RenderedSheet, Error> {
        let mut rows: Vec<_> = self.cells.keys().map(|(row, _)| *row).collect();
        rows.dedup();
        let width = self.cells.keys().map(|(_, column)| column + 1).max();
        let width = width.unwrap_or_default();
        if rows.len().saturating_mul(width) > MAX_CELLS {
            return Err(Error::TooLarge);
        }
        let (mut text, mut records, mut line) = (String::new(), Vec::new(), 0);
        let tidy = |text: &str| text.trim().replace('\r', "");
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
                    text: tidy(&value.text),
                    shown: value.shown.as_deref().map(tidy),
                    problem: value.problem,
                }
            };
            records.push(Record {
                number: row + 1,
                cells: (0..width).map(cell).collect(),
            });
        }
        Ok(RenderedSheet {
            name: self.name.clone(),
            text,
            records,
        })
    }
}
