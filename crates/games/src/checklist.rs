//! A ruleset that is a list of rules, each of which looks at one thing at a time.

use liege_rules::audit::{Audit, Audits, Gap, Step};
use liege_rules::{Finding, GameData, Piece, RulePage, State, Text};

use crate::requirements::Requirements;
use crate::row_ref::RowRef;

/// One check of a rule, by the thing that it looks at.
pub(crate) enum Check {
    /// The game's tables.
    Data(fn(&GameData) -> Vec<Finding>),
    /// Each counter of a kind: as its row defines it, and as it stands in play.
    Each(&'static str, fn(Counter<'_>) -> Vec<Finding>),
    /// A position.
    State(fn(&GameData, &State) -> Vec<Finding>),
    /// One step of a log.
    Step(fn(&GameData, &Step<'_>) -> Vec<Finding>),
    /// Two positions with no log between them.
    Gap(fn(&GameData, &Gap<'_>) -> Vec<Finding>),
}

pub(crate) struct Rule {
    pub id: &'static str,
    /// The summary, and the explanation.
    pub page: fn() -> [Text; 2],
    pub checks: &'static [Check],
}

impl Rule {
    pub fn error(&self, message: Text) -> Finding {
        Finding::error(self.id, message)
    }
}

/// A ruleset's requirements and rules. No rule runs while required data is missing.
pub(crate) struct Checklist {
    pub requirements: Requirements,
    pub rules: &'static [Rule],
}

impl Checklist {
    fn run(&self, run: impl FnMut(&Check) -> Vec<Finding>) -> Vec<Finding> {
        let checks = self.rules.iter().flat_map(|rule| rule.checks);
        checks.flat_map(run).collect()
    }

    pub fn check_data(&self, data: &GameData) -> Vec<Finding> {
        let missing = self.requirements.missing(data);
        if !missing.is_empty() {
            return missing;
        }
        self.run(|check| match *check {
            Check::Data(check) => check(data),
            Check::Each(kind, check) => Counter::from_rows(data, kind).flat_map(check).collect(),
            _ => Vec::new(),
        })
    }

    pub fn check_state(&self, data: &GameData, state: &State) -> Vec<Finding> {
        self.requirements.check_state(data, state, || {
            self.run(|check| match *check {
                Check::State(check) => check(data, state),
                Check::Each(kind, check) => {
                    Counter::all(data, state, kind).flat_map(check).collect()
                }
                _ => Vec::new(),
            })
        })
    }

    pub fn audits<'d>(&'d self, data: &'d GameData) -> Audits<'d> {
        match self.requirements.missing(data).is_empty() {
            true => vec![Box::new(ChecklistAudit { list: self, data })],
            false => Vec::new(),
        }
    }

    pub fn pages(&self) -> Vec<RulePage> {
        let own = self.rules.iter().map(|&Rule { id, page, .. }| {
            let [summary, explanation] = page();
            RulePage {
                id,
                summary,
                explanation,
            }
        });
        self.requirements.pages().into_iter().chain(own).collect()
    }
}

struct ChecklistAudit<'d> {
    list: &'d Checklist,
    data: &'d GameData,
}

impl Audit for ChecklistAudit<'_> {
    fn step(&mut self, step: &Step<'_>) -> Vec<Finding> {
        self.list.run(|check| match check {
            Check::Step(check) => check(self.data, step),
            _ => Vec::new(),
        })
    }

    fn gap(&mut self, gap: &Gap<'_>) -> Vec<Finding> {
        self.list.run(|check| match check {
            Check::Gap(check) => check(self.data, gap),
            _ => Vec::new(),
        })
    }
}

/// Every row of a table.
pub(crate) fn rows<'d>(data: &'d GameData, table: &'d str) -> impl Iterator<Item = RowRef<'d>> {
    let ids = data
        .tables
        .get(table)
        .into_iter()
        .flat_map(|it| it.rows.keys());
    ids.filter_map(move |id| RowRef::of(data, table, id))
}

/// The `value` of a row in a table of constants.
pub(crate) fn constant(data: &GameData, table: &str, id: &str) -> i64 {
    RowRef::of(data, table, id).map_or(0, |row| row.number("value"))
}

/// Rounds down and gives 0 for a divisor of 0, as a script does.
pub(crate) fn divide(number: i64, by: i64) -> i64 {
    number.checked_div_euclid(by).unwrap_or_default()
}

/// A piece in play, or the row from which such pieces are made.
///
/// A field that does not change in play is read from the row. So is an invalid value, which [`Requirements`]
/// reports.
#[derive(Clone, Copy)]
pub(crate) struct Counter<'a> {
    pub data: &'a GameData,
    pub row: RowRef<'a>,
    kind: &'a str,
    piece: Option<&'a Piece>,
}

impl<'a> Counter<'a> {
    /// The piece, if it is of this kind.
    pub fn of(data: &'a GameData, piece: &'a Piece, kind: &'a str) -> Option<Self> {
        let (row, piece) = (RowRef::of_piece(data, piece, kind)?, Some(piece));
        Some(Self {
            data,
            row,
            kind,
            piece,
        })
    }

    pub fn all(data: &'a GameData, state: &'a State, kind: &'a str) -> impl Iterator<Item = Self> {
        state
            .pieces
            .iter()
            .filter_map(move |piece| Self::of(data, piece, kind))
    }

    fn from_rows(data: &'a GameData, kind: &'a str) -> impl Iterator<Item = Self> {
        rows(data, kind).map(move |row| Self {
            data,
            row,
            kind,
            piece: None,
        })
    }

    /// The piece that a record names, as it was before the step.
    pub fn before(
        data: &'a GameData,
        step: &Step<'a>,
        kind: &'a str,
        serial: &str,
    ) -> Option<Self> {
        let changed = step.changes.iter().filter_map(|it| it.before.as_ref());
        let piece = changed
            .chain(&step.state.pieces)
            .find(|it| it.serial() == serial)?;
        Self::of(data, piece, kind)
    }

    /// A field's value on the piece, if the field changes in play.
    fn current(&self, field: &str) -> Option<&'a str> {
        let changes = self.data.tables.get(self.kind)?.fields.get(field)?.changes;
        self.piece?.property(field).filter(|_| changes)
    }

    pub fn name(&self) -> Text {
        match self.piece {
            Some(piece) => self.data.piece_name(piece),
            None => self.row.name().clone(),
        }
    }

    pub fn number(&self, field: &str) -> i64 {
        let current = self.current(field).and_then(|it| it.parse::<i32>().ok());
        current.map_or_else(|| self.row.number(field), i64::from)
    }

    pub fn flag(&self, field: &str) -> bool {
        let current = self.current(field).and_then(|it| it.parse().ok());
        current.unwrap_or_else(|| self.row.flag(field))
    }

    /// The row of `table` that a field names.
    pub fn one_of(&self, field: &str, table: &str) -> Option<RowRef<'a>> {
        match self.current(field) {
            Some(id) => RowRef::of(self.data, table, id),
            None => self.row.one_of(field),
        }
    }

    pub fn side(&self) -> Option<&'a str> {
        self.data.side_of(self.piece?)
    }

    pub fn is_hidden(&self) -> bool {
        self.piece
            .is_some_and(|it| it.property(liege_rules::HIDDEN) == Some("true"))
    }

    /// The ids of its map and of its place.
    pub fn place(&self) -> Option<(&'a str, &'a str)> {
        self.data.place_of(self.piece?)
    }

    /// Points a finding at the piece, or else at its row's `field`.
    pub fn blame(&self, field: &str, mut finding: Finding) -> Finding {
        let Some(piece) = self.piece else {
            return finding.cell(self.kind, Some(self.row.id), Some(field));
        };
        finding.location = finding.location.or_else(|| piece.location.clone());
        match self.side() {
            Some(side) => finding.side(side),
            None => finding,
        }
        .pieces([&piece.id])
    }

    /// A finding if a number is over its limit. `why` says where the limit comes from.
    pub fn at_most(&self, rule: &Rule, field: &str, most: i64, why: Text) -> Option<Finding> {
        let expected = liege_rules::say!("at most {most}", "como máximo {most}");
        (self.number(field) > most).then(|| self.mismatch(rule, field, expected, why))
    }

    /// A finding if a number is not what its formula gives.
    pub fn exactly(&self, rule: &Rule, field: &str, due: i64, why: Text) -> Option<Finding> {
        let expected = due.to_string().into();
        (self.number(field) != due).then(|| self.mismatch(rule, field, expected, why))
    }

    fn mismatch(&self, rule: &Rule, field: &str, expected: Text, why: Text) -> Finding {
        let found = self.number(field);
        let fields = self.data.tables.get(self.kind).map(|kind| &kind.fields);
        let what = fields.and_then(|fields| Some(fields.get(field)?.name.clone()));
        let what = what.unwrap_or_else(|| field.into());
        let message = liege_rules::say!(
            "{name} has {what} {found}, but should have {expected}",
            "{name} tiene {what} {found}, pero debería tener {expected}",
            name = self.name(),
            what = what,
            expected = expected,
        );
        let finding = rule.error(message).hint(why);
        self.blame(
            field,
            finding.expected_found(expected, found.to_string().into()),
        )
    }
}
