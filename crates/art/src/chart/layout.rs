//! Decides where everything on a chart goes. The template only paints it.

use serde::Serialize;

use super::cell::{CellLayout, MeasuredCell, MeasuredText, TextLayout};
use super::content::ChartContent;
use crate::measure::TextMeasurer;
use crate::{Align, Chart, Error, Font, Frame};

/// The width that a table wraps to if it can, to suit a window on a small screen.
const PAGE_WIDTH: f64 = 900.0;
const MIN_WIDTH: f64 = 380.0;
/// The longest comfortable line in a cell.
const MAX_LINE_WIDTH: f64 = 440.0;
const MARGIN: f64 = 14.0;

/// The context of the chart template.
#[derive(Serialize)]
pub(super) struct ChartLayout {
    width: f64,
    height: f64,
    banner: Frame,
    title: TextLayout,
    subtitle: TextLayout,
    table: Frame,
    head: RowLayout,
    rows: Vec<RowLayout>,
    note: TextLayout,
    footnote: TextLayout,
}

#[derive(Serialize)]
struct RowLayout {
    frame: Frame,
    cells: Vec<CellLayout>,
    /// Whether its first cell is the same as the one above, and so left blank.
    continues: bool,
}

pub(super) fn lay_out(measurer: &TextMeasurer, chart: &Chart) -> Result<ChartLayout, Error> {
    let texts = ChartContent::of(chart);
    let grid = texts.grid(measurer, chart)?;
    let subtitle = chart.subtitle.as_deref().unwrap_or_default();
    let note = chart.note.as_deref().unwrap_or_default();
    let title = MeasuredText::new(measurer, &texts.title, Font::SERIF.bold(), 19.0)?;
    let subtitle = MeasuredText::new(measurer, subtitle, Font::SANS, 13.0)?;
    let note = MeasuredText::new(measurer, note, Font::SANS, 12.0)?;
    let footnote = MeasuredText::new(measurer, &texts.footnote, Font::SANS.italic(), 12.0)?;

    let headings = [
        title.width(PAGE_WIDTH - 2.0 * MARGIN),
        subtitle.width(MAX_LINE_WIDTH),
    ];
    let prose = [&note, &footnote].map(|content| content.width(MAX_LINE_WIDTH));
    let least = headings.into_iter().chain(prose).fold(MIN_WIDTH, f64::max);
    let widths = column_widths(&grid, least);
    let width = widths.iter().sum::<f64>().max(least);

    let mut cursor = Cursor {
        y: MARGIN - 2.0,
        width,
    };
    let (title, subtitle) = (cursor.write(&title, 0.0), cursor.write(&subtitle, 1.0));
    let banner = Frame {
        x: 0.0,
        y: 0.0,
        width: width + 2.0 * MARGIN,
        height: cursor.y + 10.0,
    };
    cursor.y = banner.height + MARGIN;

    let top = cursor.y;
    let head = cursor.add_row(&grid[0], &widths, false);
    let rows = (grid[1..].iter().zip(&texts.continues))
        .map(|(cells, &continues)| cursor.add_row(cells, &widths, continues))
        .collect();
    let table = Frame {
        x: MARGIN,
        y: top,
        width,
        height: cursor.y - top,
    };
    let (note, footnote) = (cursor.write(&note, 10.0), cursor.write(&footnote, 8.0));
    Ok(ChartLayout {
        width: banner.width,
        height: cursor.y + MARGIN,
        banner,
        title,
        subtitle,
        table,
        head,
        rows,
        note,
        footnote,
    })
}

/// Whole-pixel widths that total at least `least`, and no more than a page if wrapping allows.
fn column_widths(grid: &[Vec<MeasuredCell>], least: f64) -> Vec<f64> {
    let wrapped_to = |limit: f64| -> Vec<f64> {
        let column = |index: usize| {
            // A heading wraps long before it widens a column of numbers.
            let heading = grid[0][index].width(limit.min(MAX_LINE_WIDTH / 4.0));
            grid[1..]
                .iter()
                .map(|row| row[index].width(limit))
                .fold(heading, f64::max)
        };
        (0..grid[0].len()).map(column).collect()
    };
    let mut limit = MAX_LINE_WIDTH;
    let mut widths = wrapped_to(limit);
    while widths.iter().sum::<f64>() > PAGE_WIDTH && limit > MAX_LINE_WIDTH / 11.0 {
        limit -= 10.0;
        widths = wrapped_to(limit);
    }
    let spare = ((least - widths.iter().sum::<f64>()) / widths.len() as f64).ceil();
    widths.iter().map(|width| width + spare.max(0.0)).collect()
}

/// A cursor that moves down the chart as its parts are positioned.
struct Cursor {
    y: f64,
    width: f64,
}

impl Cursor {
    fn take(&mut self, height: f64) -> Frame {
        let frame = Frame {
            x: MARGIN,
            y: self.y,
            width: self.width,
            height,
        };
        self.y += height;
        frame
    }

    fn write(&mut self, content: &MeasuredText, space_above: f64) -> TextLayout {
        let height = content.height(self.width);
        if height > 0.0 {
            self.y += space_above;
        }
        content.place(self.take(height), Align::Start)
    }

    fn add_row(&mut self, cells: &[MeasuredCell], widths: &[f64], continues: bool) -> RowLayout {
        let heights = cells
            .iter()
            .zip(widths)
            .map(|(measured, &width)| measured.height(width));
        let frame = self.take(heights.fold(0.0, f64::max));
        let mut x = frame.x;
        let cell = |(measured, &width): (&MeasuredCell, &f64)| {
            let cell = measured.place(Frame { x, width, ..frame });
            x += width;
            cell
        };
        RowLayout {
            frame,
            cells: cells.iter().zip(widths).map(cell).collect(),
            continues,
        }
    }
}
