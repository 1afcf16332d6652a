//! Reads Office Open XML workbooks, as Excel and Google Sheets save them, using calamine.

use std::collections::HashMap;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use liege_reader::dates;
use liege_vassal::Archive;

use super::format::Format;
use super::package::{LimitedReader, Package};
use super::{CellValue, Error, SheetCollector};
use crate::source::spreadsheet::CellProblem;

/// Days between the usual start of the calendar and that of old Macs.
const DAYS_TO_1904: f64 = 1462.0;

type Workbook = Xlsx<LimitedReader>;

impl From<XlsxError> for Error {
    fn from(error: XlsxError) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// Reads the wanted sheets, one cell at a time, since calamine's ranges allocate up to a sheet's
/// farthest corner.
pub fn read(archive: &Archive, collector: &mut SheetCollector<'_>) -> Result<(), Error> {
    let package = Package::unpack(archive)?;
    let mut workbook = Workbook::new(package.files)?;
    for sheet in workbook.sheets_metadata().to_vec() {
        let is_hidden = sheet.visible != SheetVisible::Visible;
        if sheet.typ != SheetType::WorkSheet || !collector.add_tab(&sheet.name, is_hidden) {
            continue;
        }
        values(&mut workbook, &sheet.name, collector)?;
        uncalculated(
            &mut workbook,
            &sheet.name,
            package.needs_calculating,
            collector,
        )?;
        for merged in workbook.merge_cells_by_sheet_name(&sheet.name)? {
            let (row, column) = merged.start;
            collector.merge(row as usize, column as usize, merged.end.0 as usize)?;
        }
    }
    Ok(())
}

fn values(
    workbook: &mut Workbook,
    sheet: &str,
    collector: &mut SheetCollector<'_>,
) -> Result<(), Error> {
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
        collector.set(row as usize, column as usize, &value)?;
    }
    Ok(())
}

fn value(data: &DataRef<'_>, format: Option<&Format>, first_day: f64) -> CellValue {
    let text = |text: &str| CellValue {
        shown: format.and_then(|format| format.text(text)),
        ..CellValue::plain(text)
    };
    let number = |number: f64| {
        let shown = format.and_then(|format| format.number(number));
        CellValue::number(number, format.is_some_and(Format::is_percentage), shown)
    };
    match data {
        DataRef::Empty => CellValue::default(),
        DataRef::String(it) => text(it),
        DataRef::SharedString(it) => text(it),
        DataRef::Int(it) => number(*it as f64),
        DataRef::Float(it) => number(*it),
        DataRef::Bool(it) => CellValue::plain(it.to_string().to_uppercase()),
        DataRef::Error(error) => CellValue::with_problem(error.to_string(), CellProblem::Failed),
        DataRef::DateTime(it) => {
            CellValue::with_problem(date(it.as_f64(), first_day), CellProblem::Date)
        }
        DataRef::DateTimeIso(it) | DataRef::DurationIso(it) => {
            CellValue::with_problem(it.get(..10).unwrap_or(it), CellProblem::Date)
        }
    }
}

fn date(days: f64, first_day: f64) -> String {
    // A value this small is a duration in hours and minutes.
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
    collector: &mut SheetCollector<'_>,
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
            collector.set(row as usize, column as usize, &CellValue::uncalculated())?;
        }
    }
    Ok(())
}
