//! Decides what each cell of a chart says, and in which font.

use super::cell::{EMBLEM_SIZE, GAP, MeasuredCell, MeasuredText};
use crate::measure::TextMeasurer;
use crate::{Chart, Error, Font};

/// The mark for a provisional chart, column or row.
const DAGGER: char = '†';
/// The fewest columns of numbers in a matrix, a chart that has only numbers beside its row names.
const MIN_MATRIX_COLUMNS: usize = 6;

/// The chart's texts as they are shown, with daggers added and repeats left out.
pub(super) struct ChartContent {
    pub title: String,
    headings: Vec<String>,
    row_names: Vec<String>,
    pub continues: Vec<bool>,
    pub footnote: String,
}

impl ChartContent {
    pub fn of(chart: &Chart) -> Self {
        let marked = |text: &str, provisional| match provisional {
            true => format!("{text}\u{a0}{DAGGER}"),
            false => text.to_owned(),
        };
        // Under a marked title, more marks would say nothing.
        let part = |text: &str, provisional| marked(text, provisional && !chart.provisional);
        let name = |index: usize| chart.rows[index].cells.first().map_or("", String::as_str);
        let continues: Vec<bool> = (0..chart.rows.len())
            .map(|index| index > 0 && chart.columns.len() > 1 && name(index) == name(index - 1))
            .collect();
        let row_name = |(index, row): (usize, &crate::Row)| {
            part(
                if continues[index] { "" } else { name(index) },
                row.provisional,
            )
        };
        let any = chart.provisional
            || chart.columns.iter().any(|column| column.provisional)
            || chart.rows.iter().any(|row| row.provisional);
        Self {
            title: marked(&chart.title, chart.provisional),
            headings: chart
                .columns
                .iter()
                .map(|it| part(&it.heading, it.provisional))
                .collect(),
            row_names: chart.rows.iter().enumerate().map(row_name).collect(),
            continues,
            footnote: match any {
                true => format!("{DAGGER}\u{a0}{}", chart.provisional_note),
                false => String::new(),
            },
        }
    }

    /// Measures every cell. The first row of the result is the headings.
    pub fn grid<'a>(
        &'a self,
        measurer: &TextMeasurer,
        chart: &'a Chart,
    ) -> Result<Vec<Vec<MeasuredCell<'a>>>, Error> {
        let room = |needed: bool| if needed { EMBLEM_SIZE + GAP } else { 0.0 };
        let indent = room(chart.rows.iter().any(|row| row.emblem.is_some()));
        let headroom = room(chart.columns.iter().any(|column| column.emblem.is_some()));
        let scale = matrix_scale(chart);
        let (font, size) = match chart.columns.len() {
            ..=8 => (Font::SANS, 13.0),
            _ => (Font::CONDENSED, 12.0),
        };

        let mut head = Vec::new();
        for (heading, column) in self.headings.iter().zip(&chart.columns) {
            head.push(MeasuredCell {
                content: MeasuredText::new(measurer, heading, Font::CONDENSED.bold(), size)?,
                align: column.align,
                emblem: column.emblem.as_deref(),
                indent: 0.0,
                headroom,
                provisional: false,
                tone: None,
            });
        }
        let mut grid = vec![head];
        for (index, row) in chart.rows.iter().enumerate() {
            let repeated = self.continues[index] && row.emblem == chart.rows[index - 1].emblem;
            let mut cells = Vec::new();
            for (cell, column) in row.cells.iter().zip(&chart.columns) {
                let first = cells.is_empty();
                let (text, font) = match first {
                    true => (&self.row_names[index], font.clone().bold()),
                    false => (cell, font.clone()),
                };
                cells.push(MeasuredCell {
                    content: MeasuredText::new(measurer, text, font, size)?,
                    align: column.align,
                    emblem: row.emblem.as_deref().filter(|_| first && !repeated),
                    indent: if first { indent } else { 0.0 },
                    headroom: 0.0,
                    provisional: !chart.provisional && (row.provisional || column.provisional),
                    tone: scale
                        .filter(|_| !first)
                        .and_then(|it| Some(number(cell)? / it)),
                });
            }
            grid.push(cells);
        }
        Ok(grid)
    }
}

fn number(cell: &str) -> Option<f64> {
    let whole = cell.replace('−', "-").parse::<i32>();
    whole.ok().map(f64::from)
}

/// The largest absolute value in the chart, if it is a matrix with a negative number.
fn matrix_scale(chart: &Chart) -> Option<f64> {
    let cells = chart.rows.iter().flat_map(|row| row.cells.iter().skip(1));
    let numbers: Vec<f64> = cells.map(|cell| number(cell)).collect::<Option<_>>()?;
    let is_matrix = chart.columns.len() > MIN_MATRIX_COLUMNS && numbers.iter().any(|&it| it < 0.0);
    is_matrix.then(|| numbers.into_iter().map(f64::abs).fold(0.0, f64::max))
}
