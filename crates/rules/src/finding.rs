//! The one diagnostic type: a source error, a module lint or a broken rule.

use std::ops::Range;

use crate::{Path, Severity, Text, Turn};

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The line, counted from 1.
    pub line: usize,
    /// The column, in characters counted from 1.
    pub column: usize,
    /// The whole of that line.
    pub source_line: String,
    /// The bytes of `source_line` at fault.
    pub underline: Range<usize>,
    /// The sheet's name, in a workbook. `line` and `column` then count its rows and columns.
    pub sheet: Option<String>,
    /// The cell or cells of a spreadsheet, such as `C4` or `A4:F4`.
    pub cell: Option<String>,
}

/// A place in a game's data, which the compiler turns into a [`Position`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The table's id.
    pub table: String,
    /// The row's id, unless the finding is about the whole table.
    pub row: Option<String>,
    /// The field's id, unless the finding is about the whole row.
    pub field: Option<String>,
}

/// One of a game's sides.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    /// The id of its row.
    pub id: String,
    /// Its name.
    pub name: Text,
}

/// Something that a check found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's id, such as `corlud/density-cap`.
    pub rule: String,
    /// The severity, before any waiver.
    pub severity: Severity,
    /// What is wrong, as a sentence that stands alone.
    pub message: Text,
    /// How to fix the problem.
    pub hint: Option<Text>,
    /// What the rule asks for.
    pub expected: Option<Text>,
    /// What is there instead.
    pub found: Option<Text>,
    /// The file, as the user named it.
    pub file: Option<String>,
    /// Where in a source file.
    pub position: Option<Position>,
    /// Where in the game's data.
    pub cell: Option<Cell>,
    /// The instance ids of the pieces involved.
    pub pieces: Vec<String>,
    /// The place on a map, or the component's path in a module.
    pub location: Option<String>,
    /// The ways across a map that explain it.
    pub paths: Vec<Path>,
    /// The step of a log.
    pub step: Option<usize>,
    /// The turn of the game.
    pub turn: Option<Turn>,
    /// The side at fault, or else the one at the controls.
    pub side: Option<Side>,
    /// The players' reason for waiving the finding, if they do. It then does not count.
    pub waived: Option<String>,
    /// A key shared by all the findings of one mistake, so that they can be folded into one. Without
    /// it, findings with the same message are folded.
    pub cause: Option<String>,
    /// The name of the thing at fault, which stands for the finding once it is folded.
    pub subject: Option<String>,
}

impl Finding {
    /// A finding with no place yet.
    pub fn new(severity: Severity, rule: impl Into<String>, message: Text) -> Self {
        Self {
            rule: rule.into(),
            severity,
            message,
            hint: None,
            expected: None,
            found: None,
            file: None,
            position: None,
            cell: None,
            pieces: Vec::new(),
            location: None,
            paths: Vec::new(),
            step: None,
            turn: None,
            side: None,
            waived: None,
            cause: None,
            subject: None,
        }
    }

    /// An error.
    pub fn error(rule: impl Into<String>, message: Text) -> Self {
        Self::new(Severity::Error, rule, message)
    }

    /// A warning.
    pub fn warning(rule: impl Into<String>, message: Text) -> Self {
        Self::new(Severity::Warning, rule, message)
    }

    /// A note.
    pub fn note(rule: impl Into<String>, message: Text) -> Self {
        Self::new(Severity::Note, rule, message)
    }

    /// The severity after any waiver: a waived finding is only a note.
    pub fn effective_severity(&self) -> Severity {
        match self.waived {
            Some(_) => Severity::Note,
            None => self.severity,
        }
    }

    /// Adds a hint on how to fix the problem.
    #[must_use]
    pub fn hint(mut self, hint: Text) -> Self {
        self.hint = Some(hint);
        self
    }

    /// Adds what the rule asks for, and what is there instead.
    #[must_use]
    pub fn expected_found(mut self, expected: Text, found: Text) -> Self {
        self.expected = Some(expected);
        self.found = Some(found);
        self
    }

    /// Adds the instance ids of the pieces involved.
    #[must_use]
    pub fn pieces(mut self, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.pieces.extend(ids.into_iter().map(Into::into));
        self
    }

    /// Adds the key that it shares with the other findings of one mistake.
    #[must_use]
    pub fn caused_by(mut self, cause: impl Into<String>) -> Self {
        self.cause = Some(cause.into());
        self
    }

    /// Adds the place on a map, or the component's path in a module.
    #[must_use]
    pub fn at(mut self, location: impl Into<String>) -> Self {
        self.location = Some(location.into());
        self
    }

    /// Adds the id of the side at fault. An [`Auditor`](crate::auditor::Auditor) gives it its name.
    #[must_use]
    pub fn side(mut self, id: &str) -> Self {
        self.side = Some(Side {
            id: id.to_owned(),
            name: id.into(),
        });
        self
    }

    /// Adds the place in the game's data.
    #[must_use]
    pub fn cell(mut self, table: &str, row: Option<&str>, field: Option<&str>) -> Self {
        self.cell = Some(Cell {
            table: table.to_owned(),
            row: row.map(str::to_owned),
            field: field.map(str::to_owned),
        });
        self
    }
}
