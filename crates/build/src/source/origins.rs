//! Where each part of the game's data was written, so that later checks can point at it.

use foldhash::{HashMap, HashSet};
use liege_reader::{SourceFiles, Span};
use liege_rules::{Cell, Finding};

/// A table, a row and a field, by number, since a large game has hundreds of thousands.
type CellKey = [Option<u32>; 3];

/// The source span of each table, row and value, and a record of those that could not be read.
#[derive(Debug, Default)]
pub struct Origins {
    cells: HashMap<CellKey, Span>,
    /// The number that stands for each id in a [`CellKey`].
    ids: HashMap<String, u32>,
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

    /// Makes room for this many rows, with about half of their `values` given.
    pub(super) fn reserve(&mut self, rows: usize, values: usize) {
        self.ids.reserve(rows);
        self.cells.reserve(rows * values / 2);
    }

    pub(super) fn record(
        &mut self,
        table: &str,
        row: Option<&str>,
        field: Option<&str>,
        span: Span,
    ) {
        let key = [Some(table), row, field].map(|id| {
            let (id, next) = (id?, self.ids.len() as u32);
            let known = self.ids.get(id).copied();
            Some(known.unwrap_or_else(|| *self.ids.entry(id.to_owned()).or_insert(next)))
        });
        self.cells.insert(key, span);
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
        let number = |id: &str| self.ids.get(id).copied().unwrap_or(u32::MAX);
        let found = places.iter().find_map(|&(row, field)| {
            let key = [Some(table), row, field].map(|id| id.map(number));
            self.cells.get(&key)
        });
        found.copied().or(self.fallback)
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
