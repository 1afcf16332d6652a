//! Decides where everything on a chart goes. The template only paints it.

use serde::Serialize;

use super::cell::{Cell, Entry, Passage, Text};
use super::wording::Wording;
use crate::measure::TextMeasurer;
use crate::{Align, Chart, Error, Font, Frame};

/// The width that a table wraps to if it can, to suit a window on a small screen.
const PAGE: f64 = 900.0;
const MIN_WIDTH: f64 = 380.0;
/// The longest comfortable line in a cell.
const MEASURE: f64 = 440.0;
const MARGIN: f64 = 14.0;

/// The context of the chart template.
#[derive(Serialize)]
pub(super) struct Sheet {
    width: f64,
    height: f64,
    banner: Frame,
    title: Text,
    subtitle: Text,
    table: Frame,
    head: Band,
    rows: Vec<Band>,
    note: Text,
    footnote: Text,
}

#[derive(Serialize)]
struct Band {
    frame: Frame,
    cells: Vec<Cell>,
    /// Whether its first cell is the same as the one above, and so left blank.
    continues: bool,
}

pub(super) fn lay_out(measurer: &TextMeasurer, chart: &Chart) -> Result<Sheet, Error> {
    let wording = Wording::of(chart);
    let grid = wording.grid(measurer, chart)?;
    let subtitle = chart.subtitle.as_deref().unwrap_or_default();
    let note = chart.note.as_deref().unwrap_or_default();
    let title = Passage::new(measurer, &wording.title, Font::SERIF.bold(), 19.0)?;
    let subtitle = Passage::new(measurer, subtitle, Font::SANS, 13.0)?;
    let note = Passage::new(measurer, note, Font::SANS, 12.0)?;
    let footnote = Passage::new(measurer, &wording.footnote, Font::SANS.italic(), 12.0)?;

    let headings = [title.width(PAGE - 2.0 * MARGIN), subtitle.width(MEASURE)];
    let prose = [&note, &footnote].map(|passage| passage.width(MEASURE));
    let least = headings.into_iter().chain(prose).fold(MIN_WIDTH, f64::max);
    let widths = column_widths(&grid, least);
    let width = widths.iter().sum::<f64>().max(least);

    let mut page = Page {
        y: MARGIN - 2.0,
        width,
    };
    let (title, subtitle) = (page.write(&title, 0.0), page.write(&subtitle, 1.0));
    let banner = Frame {
        x: 0.0,
        y: 0.0,
        width: width + 2.0 * MARGIN,
        height: page.y + 10.0,
    };
    page.y = banner.height + MARGIN;

    let top = page.y;
    let head = page.band(&grid[0], &widths, false);
    let rows = (grid[1..].iter().zip(&wording.continues))
        .map(|(entries, &continues)| page.band(entries, &widths, continues))
        .collect();
    let table = Frame {
        x: MARGIN,
        y: top,
        width,
        height: page.y - top,
    };
    let (note, footnote) = (page.write(&note, 10.0), page.write(&footnote, 8.0));
    Ok(Sheet {
        width: banner.width,
        height: page.y + MARGIN,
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
fn column_widths(grid: &[Vec<Entry>], least: f64) -> Vec<f64> {
    let wrapped_to = |limit: f64| -> Vec<f64> {
        let column = |index: usize| {
            // A heading wraps long before it widens a column of figures.
            let heading = grid[0][index].width(limit.min(MEASURE / 4.0));
            grid[1..]
                .iter()
                .map(|row| row[index].width(limit))
                .fold(heading, f64::max)
        };
        (0..grid[0].len()).map(column).collect()
    };
    let mut limit = MEASURE;
    let mut widths = wrapped_to(limit);
    while widths.iter().sum::<f64>() > PAGE && limit > MEASURE / 11.0 {
        limit -= 10.0;
        widths = wrapped_to(limit);
    }
    let spare = ((least - widths.iter().sum::<f64>()) / widths.len() as f64).ceil();
    widths.iter().map(|width| width + spare.max(0.0)).collect()
}

/// A cursor that moves down the sheet.
struct Page {
    y: f64,
    width: f64,
}

impl Page {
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

    fn write(&mut self, passage: &Passage, space_above: f64) -> Text {
        let height = passage.height(self.width);
        if height > 0.0 {
            self.y += space_above;
        }
        passage.place(self.take(height), Align::Start)
    }

    fn band(&mut self, entries: &[Entry], widths: &[f64], continues: bool) -> Band {
        let heights = entries
            .iter()
            .zip(widths)
            .map(|(entry, &width)| entry.height(width));
        let frame = self.take(heights.fold(0.0, f64::max));
        let mut x = frame.x;
        let cell = |(entry, &width): (&Entry, &f64)| {
            let cell = entry.place(Frame { x, width, ..frame });
            x += width;
            cell
        };
        Band {
            frame,
            cells: entries.iter().zip(widths).map(cell).collect(),
            continues,
        }
    }
}
