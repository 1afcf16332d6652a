//! Office Open XML workbooks, as Excel and Google Sheets save them.

use std::collections::HashMap;

use liege_vassal::Archive;

use super::xml::{Item, walk};
use super::{Book, Error, Value, shown};
use crate::source::sheet::{Flaw, dates};

pub const WORKBOOK: &str = "xl/workbook.xml";
/// Days between the usual start of the calendar and that of old Macs.
const DAYS_TO_1904: f64 = 1462.0;

/// What the sheets of a workbook share.
#[derive(Default)]
struct Shared {
    strings: Vec<String>,
    /// By the index of a cell's style.
    formats: Vec<Format>,
    first_day: f64,
}

/// What a cell's format makes of its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Format {
    #[default]
    Plain,
    /// With leading zeros, to this many digits.
    Padded(usize),
    Percent,
    Date,
}

pub fn read(archive: &Archive, book: &mut Book) -> Result<(), Error> {
    let mut shared = Shared::default();
    let mut parts = HashMap::new();
    walk(archive, "xl/_rels/workbook.xml.rels", |item| {
        let Item::Open("Relationship", tag) = item else {
            return Ok(());
        };
        // A name inside the archive, never a path on the disk.
        let target = tag.get("Target").unwrap_or_default();
        let part = target
            .strip_prefix('/')
            .map_or(format!("xl/{target}"), str::to_owned);
        match tag.get("Type").unwrap_or_default().rsplit('/').next() {
            Some("worksheet") => parts.extend(tag.get("Id").map(|id| (id, part))),
            Some("sharedStrings") if shared.strings.is_empty() => {
                shared.strings = strings(archive, &part)?;
            }
            Some("styles") if shared.formats.is_empty() => {
                shared.formats = formats(archive, &part)?
            }
            _ => {}
        }
        Ok(())
    })?;
    walk(archive, WORKBOOK, |item| {
        match item {
            Item::Open("workbookPr", tag) => {
                if matches!(tag.get("date1904").as_deref(), Some("1" | "true")) {
                    shared.first_day = DAYS_TO_1904;
                }
            }
            Item::Open("sheet", tag) => {
                if let Some(part) = tag.get("id").and_then(|id| parts.remove(&id)) {
                    book.add_tab(&tag.get("name").unwrap_or_default());
                    cells(archive, &part, &shared, book)?;
                }
            }
            _ => {}
        }
        Ok(())
    })
}

/// Gathers the runs of a text, without their phonetic guides.
#[derive(Default)]
struct Runs {
    text: String,
    is_inside: bool,
    is_guide: bool,
}

impl Runs {
    fn see(&mut self, item: &Item<'_>) {
        match item {
            Item::Open("t" | "v", _) => self.is_inside = true,
            Item::Close("t" | "v") => self.is_inside = false,
            Item::Open("rPh", _) => self.is_guide = true,
            Item::Close("rPh") => self.is_guide = false,
            Item::Text(text) if self.is_inside && !self.is_guide => self.text += text,
            _ => {}
        }
    }

    fn take(&mut self) -> String {
        // Excel's spelling of a carriage return.
        std::mem::take(&mut self.text).replace("_x000D_", "")
    }
}

fn strings(archive: &Archive, part: &str) -> Result<Vec<String>, Error> {
    let (mut strings, mut runs) = (Vec::new(), Runs::default());
    walk(archive, part, |item| {
        match item {
            Item::Close("si") => strings.push(runs.take()),
            item => runs.see(&item),
        }
        Ok(())
    })?;
    Ok(strings)
}

fn formats(archive: &Archive, part: &str) -> Result<Vec<Format>, Error> {
    let (mut own, mut formats, mut of_cells) = (HashMap::new(), Vec::new(), false);
    walk(archive, part, |item| {
        match item {
            Item::Open("numFmt", tag) => {
                let format = Format::of(&tag.get("formatCode").unwrap_or_default());
                own.insert(tag.number("numFmtId"), format);
            }
            Item::Open("cellXfs", _) => of_cells = true,
            Item::Close("cellXfs") => of_cells = false,
            Item::Open("xf", tag) if of_cells => {
                let id = tag.number("numFmtId");
                let built_in = match id {
                    Some(9 | 10) => Format::Percent,
                    Some(14..=22 | 27..=36 | 45..=47 | 50..=58) => Format::Date,
                    _ => Format::Plain,
                };
                formats.push(own.get(&id).copied().unwrap_or(built_in));
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(formats)
}

impl Format {
    fn of(code: &str) -> Self {
        let (mut bare, mut chars) = (String::new(), code.chars());
        while let Some(c) = chars.next() {
            match c {
                '"' => drop(chars.find(|&c| c == '"')),
                '[' => drop(chars.find(|&c| c == ']')),
                '\\' | '_' | '*' => drop(chars.next()),
                c => bare.push(c.to_ascii_lowercase()),
            }
        }
        if bare.contains(['d', 'm', 'y', 'h', 's']) && bare != "standard" {
            Self::Date
        } else if bare.contains('%') {
            Self::Percent
        } else if bare.len() < 16 && bare.chars().all(|c| c == '0') {
            Self::Padded(bare.len())
        } else {
            Self::Plain
        }
    }
}

/// A cell whose end has not been reached.
#[derive(Default)]
struct Open {
    kind: String,
    format: Format,
    has_formula: bool,
}

fn cells(archive: &Archive, part: &str, shared: &Shared, book: &mut Book) -> Result<(), Error> {
    // From 1. A row or a cell that does not say where it is follows the one before.
    let (mut row, mut column) = (0, 0);
    let (mut cell, mut runs) = (Open::default(), Runs::default());
    walk(archive, part, |item| {
        match item {
            Item::Open("row", tag) => (row, column) = (tag.number("r").unwrap_or(row + 1), 0),
            Item::Open("c", tag) => {
                let place = tag.get("r").and_then(|name| place(&name));
                (row, column) = place.unwrap_or((row.max(1), column + 1));
                let format = tag.number("s").and_then(|style| shared.formats.get(style));
                cell = Open {
                    kind: tag.get("t").unwrap_or_default(),
                    format: format.copied().unwrap_or_default(),
                    has_formula: false,
                };
            }
            Item::Open("f", _) => cell.has_formula = true,
            Item::Close("c") => {
                let value = shared.value(&cell, runs.take())?;
                book.set(row.saturating_sub(1), column.saturating_sub(1), &value)?;
            }
            Item::Open("mergeCell", tag) => {
                let range = tag.get("ref").unwrap_or_default();
                let corners = range
                    .split_once(':')
                    .and_then(|(a, b)| place(a).zip(place(b)));
                if let Some(((row, column), (last_row, _))) = corners {
                    book.merge(row - 1, column - 1, last_row - 1)?;
                }
            }
            item => runs.see(&item),
        }
        Ok(())
    })
}

/// The row and the column of `C4`, from 1.
fn place(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_uppercase())?);
    let row: u32 = digits.parse().ok()?;
    (row > 0 && (1..=3).contains(&letters.len())).then(|| {
        let letters = letters.bytes().map(|letter| usize::from(letter - b'A') + 1);
        (
            row as usize,
            letters.fold(0, |sum, letter| sum * 26 + letter),
        )
    })
}

impl Shared {
    fn value(&self, cell: &Open, stored: String) -> Result<Value, Error> {
        let flawed = |text, flaw| Value {
            text,
            flaw: Some(flaw),
        };
        Ok(match (&*cell.kind, stored.trim().parse::<f64>()) {
            ("str" | "inlineStr", _) => Value::plain(stored),
            _ if stored.is_empty() && cell.has_formula => flawed("=".into(), Flaw::Uncalculated),
            _ if stored.is_empty() => Value::default(),
            ("s", _) => {
                let index = stored.trim().parse::<usize>().ok();
                let text = index.and_then(|index| self.strings.get(index));
                Value::plain(text.ok_or_else(|| Error::Damaged("a cell's text is missing".into()))?)
            }
            ("b", _) => Value::plain(if stored == "0" { "FALSE" } else { "TRUE" }),
            ("d", _) => flawed(stored.chars().take(10).collect(), Flaw::Date),
            (_, Err(_)) => Value::plain(stored),
            (_, Ok(number)) => match cell.format {
                Format::Plain => Value::plain(shown(number)),
                Format::Padded(digits) if number >= 0.0 => {
                    Value::plain(format!("{:0>digits$}", shown(number)))
                }
                Format::Padded(_) => Value::plain(shown(number)),
                Format::Percent => Value::plain(shown(number * 100.0) + "%"),
                // So few days are a span of hours and minutes.
                Format::Date if number < 5.0 => {
                    let minutes = (number * 24.0 * 60.0).round() as u32;
                    flawed(
                        format!("{}:{:02}:00", minutes / 60, minutes % 60),
                        Flaw::Date,
                    )
                }
                Format::Date => flawed(
                    dates::of_serial((number + self.first_day) as u32),
                    Flaw::Date,
                ),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Format;

    #[test]
    fn only_a_formats_codes_make_it_a_date() {
        for (code, format) in [
            ("d\\-mmm", Format::Date),
            ("[h]:mm", Format::Date),
            ("General", Format::Plain),
            ("0.0\" days\";[Red]\\-0\\ \\m", Format::Plain),
            ("0000", Format::Padded(4)),
            ("0.00%", Format::Percent),
        ] {
            assert_eq!(Format::of(code), format, "{code}");
        }
    }
}
