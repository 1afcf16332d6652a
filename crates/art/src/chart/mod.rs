//! Charts: tables of text, drawn as players' aids.

mod cell;
mod content;
mod layout;

use crate::{Align, Error, ErrorKind, Renderer, Svg};

/// The template that draws a [`Chart`].
pub const CHART_TEMPLATE: &str = "templates/chart.svg";

/// A table with a title. Columns take the width that their text needs, and long text wraps.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Chart {
    /// Its name.
    pub title: String,
    /// A line under the title, such as the dice to roll.
    pub subtitle: Option<String>,
    /// Its columns, left to right.
    pub columns: Vec<Column>,
    /// Its rows, top to bottom.
    pub rows: Vec<Row>,
    /// Text under the table.
    pub note: Option<String>,
    /// Whether the whole table is marked as provisional.
    pub provisional: bool,
    /// The footnote that explains the mark, shown if the table, a column or a row has it.
    pub provisional_note: String,
}

/// A column of a [`Chart`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// Its name.
    pub heading: String,
    /// The alignment of its text.
    pub align: Align,
    /// The path of an image to show with the heading.
    pub emblem: Option<String>,
    /// Whether it is marked as provisional.
    pub provisional: bool,
}

/// A row of a [`Chart`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// One text for each column. The first names the row.
    pub cells: Vec<String>,
    /// The path of an image to show before the first cell.
    pub emblem: Option<String>,
    /// Whether it is marked as provisional.
    pub provisional: bool,
}

impl Chart {
    /// A chart with no columns or rows yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }
}

impl Column {
    /// A centred column.
    pub fn new(heading: impl Into<String>) -> Self {
        Self {
            heading: heading.into(),
            ..Self::default()
        }
    }
}

impl Row {
    /// A row of these cells.
    pub fn new(cells: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            cells: cells.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }
}

impl Renderer {
    /// Lays a chart out and draws it with [`CHART_TEMPLATE`].
    pub fn chart(&self, chart: &Chart) -> Result<Svg, Error> {
        let columns = chart.columns.len();
        if let Some(index) = chart.rows.iter().position(|row| row.cells.len() != columns) {
            let (row, cells) = (index + 1, chart.rows[index].cells.len());
            return Err(ErrorKind::RaggedChart {
                row,
                cells,
                columns,
            }
            .into());
        }
        let layout = layout::lay_out(&self.measurer, chart)?;
        Ok(self
            .template(CHART_TEMPLATE)?
            .render(&layout)?
            .with_palette_colors())
    }
}
