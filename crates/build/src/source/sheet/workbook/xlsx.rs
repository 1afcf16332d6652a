//! Office Open XML workbooks, as Excel and Google Sheets save them. calamine reads the cells.

use std::collections::HashMap;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use liege_reader::dates;
use liege_vassal::Archive;

use super::format::Format;
use super::package::{LimitedReader, Package};
use super::{Book, Error, Value};
use crate::source::sheet::Flaw;

/// Days between the usual start of the calendar and that of old Macs.
const DAYS_TO_1904: f64 = 1462.0;

type Workbook = Xlsx<LimitedReader>;

impl From<XlsxError> for Error {
    fn from(error: XlsxError) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// Cells are read one at a time: calamine's ranges are as large as a sheet's farthest corner.
pub fn read(archive: &Archive, book: &mut Book<'_>) -> Result<(), Error> {
    let package = Package::unpack(archive)?;
    let mut workbook = Workbook::new(package.files)?;
    for sheet in workbook.sheets_metadata().to_vec() {
        let is_hidden = sheet.visible != SheetVisible::Visible;
        if sheet.typ != SheetType::WorkSheet || !book.add_tab(&sheet.name, is_hidden) {
            continue;
        }
        values(&mut workbook, &sheet.name, book)?;
        uncalculated(&mut workbook, &sheet.name, package.needs_calculating, book)?;
        for merged in workbook.merge_cells_by_sheet_name(&sheet.name)? {
            let (row, column) = merged.start;
            book.merge(row as usize, column as usize, merged.end.0 as usize)?;
        }
    }
    Ok(())
}

fn values(workbook: &mut Workbook, sheet: &str, book: &mut Book<'_>) -> Result<(), Error> {
    let first_day = f64::from(workbook.has_1904_epoch()) * DAYS_TO_1904;
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let mut formats = HashMap::new();
    while let Some((cell, style)) = cells.next_cell_with_style_id()? {
        let format = cells.styles().get(style).and_then(|it| {
            let parse = || Format::parse(&it.number_format.as_ref()?.format_code);
            formats.entry(style).or_insert_with(parse).as_ref()
        });
        let (row, column) = cell.get_position();
        let value = value(cell.get_value(), format, first_day);
        book.set(row as usize, column as usize, &value)?;
    }
    Ok(())
}

fn value(data: &DataRef<'_>, format: Option<&Format>, first_day: f64) -> Value {
    let text = |text: &str| Value {
        shown: format.and_then(|format| format.text(text)),
        ..Value::plain(text)
    };
    let number = |number: f64| {
        let shown = format.and_then(|format| format.number(number));
        Value::number(number, format.is_some_and(Format::is_percentage), shown)
    };
    match data {
        DataRef::Empty => Value::default(),
        DataRef::String(it) => text(it),
        DataRef::SharedString(it) => text(it),
        DataRef::Int(it) => number(*it as f64),
        DataRef::Float(it) => number(*it),
        DataRef::Bool(it) => Value::plain(it.to_string().to_uppercase()),
        DataRef::Error(error) => Value::flawed(error.to_string(), Flaw::Failed),
        DataRef::DateTime(it) => Value::flawed(date(it.as_f64(), first_day), Flaw::Date),
        DataRef::DateTimeIso(it) | DataRef::DurationIso(it) => {
            Value::flawed(it.get(..10).unwrap_or(it), Flaw::Date)
        }
    }
}

fn date(days: f64, first_day: f64) -> String {
    // So few days are a span of hours and minutes.
    if days < 5.0 {
        let minutes = (days * 24.0 * 60.0).round() as u32;
        format!("{}:{:02}:00", minutes / 60, minutes % 60)
    } else {
        dates::of_serial((days + first_day) as u32)
    }
}

/// Marks the formulas that have no result. A script that writes a workbook either leaves the result out, or
/// puts a placeholder there and asks for the workbook to be calculated when it is opened.
fn uncalculated(
    workbook: &mut Workbook,
    sheet: &str,
    needs_calculating: bool,
    book: &mut Book<'_>,
) -> Result<(), Error> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        let lacks_result = match &cell.value {
            DataRef::Empty => true,
            DataRef::Float(number) => needs_calculating && *number == 0.0,
            DataRef::DateTime(date) => needs_calculating && date.as_f64() == 0.0,
            DataRef::String(text) => needs_calculating && matches!(&**text, "" | "0"),
            _ => false,
        };
        if lacks_result && cell.formula.is_some() {
            let (row, column) = cell.pos;
            book.set(row as usize, column as usize, &Value::uncalculated())?;
        }
    }
    Ok(())
}
