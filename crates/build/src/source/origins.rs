//! Where each part of the game's data was written, so that later checks can point at it.

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use liege_reader::{SourceFiles, Span};
use liege_rules::{Cell, Finding};

/// The span of a row or a table, and of each of its fields, by the field's number.
type Spans = Vec<(Option<usize>, Span)>;

/// The spans of one table.
#[derive(Debug, Default)]
struct TableSpans {
    /// The ids of the fields, which are numbered since a large game has hundreds of thousands of values.
    fields: IndexSet<String, foldhash::fast::RandomState>,
    own: Spans,
    rows: HashMap<String, Spans>,
}

impl TableSpans {
    fn get(&self, row: Option<&str>, field: Option<&str>) -> Option<Span> {
        let spans = row.map_or(Some(&self.own), |id| self.rows.get(id))?;
        let field = field.map_or(Some(None), |id| self.fields.get_index_of(id).map(Some))?;
        spans.iter().rfind(|it| it.0 == field).map(|it| it.1)
    }
}

/// The source span of each table, row and value, and a record of those that could not be read.
#[derive(Debug, Default)]
pub struct Origins {
    tables: HashMap<String, TableSpans>,
    /// The parts that could not be read. Their errors are already reported, so later checks skip
    /// them.
    broken: HashSet<Cell>,
    /// The span for a finding about something that was never written.
    pub(super) fallback: Option<Span>,
    /// Whether any map could not be read, in which case its places are unknown.
    pub(super) broken_maps: bool,
}

fn cell(table: &str, row: Option<&str>, field: Option<&str>) -> Cell {
    Cell {
        table: table.to_owned(),
        row: row.map(str::to_owned),
        field: field.map(str::to_owned),
    }
}

impl Origins {
    /// The pseudo-table whose rows are the module's fonts.
    pub const FONTS: &str = "#fonts";
    /// The pseudo-table whose rows are the maps.
    pub const MAPS: &str = "#maps";

    /// The pseudo-table whose rows are the dice.
    pub const DICE: &str = "#dice";
    /// The pseudo-field that stands for a kind's `back`.
    pub const BACK: &str = "#back";
    /// The pseudo-table whose rows are the help pages.
    pub const HELP: &str = "#help";
    pub const CHARTS: &str = "#charts";

    /// The pseudo-table whose rows are the sheets.
    pub const SHEETS: &str = "#sheets";

    /// The pseudo-table whose rows are the buttons.
    pub const BUTTONS: &str = "#buttons";

    /// The pseudo-table whose rows are a kind's actions.
    pub fn actions(kind: &str) -> String {
        format!("#actions.{kind}")
    }

    /// Whether a whole table, field or map could not be read.
    pub(super) fn has_broken_definitions(&self) -> bool {
        self.broken_maps || self.broken.iter().any(|cell| cell.row.is_none())
    }

    /// The pseudo-field that stands for a layer of a kind's picture.
    pub fn layer(index: usize) -> String {
        format!("#picture{index}")
    }

    pub(super) fn record(
        &mut self,
        table: &str,
        row: Option<&str>,
        field: Option<&str>,
        span: Span,
    ) {
        self.record_all(table, row, [(field, span)].into_iter());
    }

    /// As [`record`](Self::record), for several fields of one row.
    pub(super) fn record_all<'a>(
        &mut self,
        table: &str,
        row: Option<&str>,
        spans: impl Iterator<Item = (Option<&'a str>, Span)>,
    ) {
        let TableSpans { fields, own, rows } = self.tables.entry(table.to_owned()).or_default();
        let mut number = |id: &str| {
            let known = fields.get_index_of(id);
            known.unwrap_or_else(|| fields.insert_full(id.to_owned()).0)
        };
        row.map_or(own, |id| rows.entry(id.to_owned()).or_default())
            .extend(spans.map(|(field, span)| (field.map(&mut number), span)));
    }

    pub(super) fn mark_broken(&mut self, table: &str, row: Option<&str>, field: Option<&str>) {
        self.broken.insert(cell(table, row, field));
    }

    /// Whether this part of the data, or one that holds it, could not be read.
    pub(super) fn is_broken(&self, table: &str, row: Option<&str>, field: Option<&str>) -> bool {
        let wholes = [(row, field), (row, None), (None, field), (None, None)];
        !self.broken.is_empty()
            && wholes
                .iter()
                .any(|&(row, field)| self.broken.contains(&cell(table, row, field)))
    }

    /// The narrowest span known for this part of the data.
    pub(super) fn span(&self, table: &str, row: Option<&str>, field: Option<&str>) -> Option<Span> {
        let places = [(row, field), (row, None), (None, field), (None, None)];
        let table = self.tables.get(table);
        let found = places
            .iter()
            .find_map(|&(row, field)| table?.get(row, field));
        found.or(self.fallback)
    }

    /// Places `finding` at its cell. Returns `None` if it only restates an error already reported.
    pub(super) fn place(&self, files: &SourceFiles, finding: Finding) -> Option<Finding> {
        if finding.file.is_some() {
            return Some(finding);
        }
        let span = match &finding.cell {
            None => self.fallback,
            Some(Cell { table, row, field }) => {
                let (row, field) = (row.as_deref(), field.as_deref());
                if self.is_broken(table, row, field) {
                    return None;
                }
                self.span(table, row, field)
            }
        };
        Some(match span {
            Some(span) => files.place(span, finding),
            None => finding,
        })
    }
}
