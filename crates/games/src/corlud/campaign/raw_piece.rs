//! A raw piece matched with its kind and row, whose properties may still hold anything.

use std::num::IntErrorKind;

use liege_rules::{Field, FieldType, Finding, GameData, Piece, Row, Table, Text, Value, say};

use super::place::{OFFBOARD, Place};
use crate::corlud::catalog::{Ref, Rows};
use crate::corlud::wording::shortened;

#[derive(Debug)]
pub struct RawPiece<'a> {
    data: &'a GameData,
    pub piece: &'a Piece,
    /// The table that its `kind` names.
    pub kind: Option<&'a Table>,
    /// The row of that table that its `id` names.
    pub row: Option<&'a Row>,
    pub place: Place<'a>,
}

/// Why a property is not a value of its field.
#[derive(Clone, Copy, Debug)]
pub enum ValueError<'a> {
    Missing,
    TooLong(&'a str),
    Unreadable(&'a str),
}

impl<'a> RawPiece<'a> {
    pub(super) fn new(data: &'a GameData, piece: &'a Piece, place: Place<'a>) -> Self {
        let kind = piece
            .kind()
            .and_then(|kind| data.tables.get(kind))
            .filter(|table| table.is_kind);
        let row = kind.and_then(|kind| kind.rows.get(piece.property("id")?));
        Self {
            data,
            piece,
            kind,
            row,
            place,
        }
    }

    pub fn is(&self, kind: &str) -> bool {
        self.piece.kind() == Some(kind)
    }

    /// The piece's value in a field, or `None` if the field is optional and empty.
    pub fn value(&self, id: &str) -> Result<Option<Value>, ValueError<'a>> {
        self.value_in(id, self.field(id).ok_or(ValueError::Missing)?)
    }

    fn field(&self, id: &str) -> Option<&'a Field> {
        self.kind?.fields.get(id)
    }

    /// As [`value`](Self::value), for a caller that already has the field.
    pub fn value_in(&self, id: &str, field: &Field) -> Result<Option<Value>, ValueError<'a>> {
        let text = match self.piece.property(id).map(str::trim) {
            None | Some("") if field.optional => return Ok(None),
            // A field that never changes is read from the piece's row.
            None if !field.changes => {
                return self
                    .row
                    .map(|row| row.values.get(id).cloned())
                    .ok_or(ValueError::Missing);
            }
            None => return Err(ValueError::Missing),
            Some(text) => text,
        };
        let has_row = |table: &str| {
            self.data
                .tables
                .get(table)
                .is_some_and(|table| table.rows.contains_key(text))
        };
        let value = match &field.holds {
            FieldType::Number { .. } => match text.parse::<i32>() {
                Ok(number) => Value::Number(number.into()),
                Err(error)
                    if matches!(
                        error.kind(),
                        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow
                    ) =>
                {
                    return Err(ValueError::TooLong(text));
                }
                Err(_) => return Err(ValueError::Unreadable(text)),
            },
            FieldType::Flag => Value::Flag(text.parse().map_err(|_| ValueError::Unreadable(text))?),
            FieldType::OneOf(table) if !has_row(table) => return Err(ValueError::Unreadable(text)),
            _ => Value::Word(text.to_owned()),
        };
        Ok(Some(value))
    }

    pub(super) fn number(&self, field: &str) -> Option<i64> {
        self.value(field).ok()??.number()
    }

    pub(super) fn flag(&self, field: &str) -> Option<bool> {
        Some(self.value(field).ok()?? == Value::Flag(true))
    }

    pub(super) fn one_of<T>(&self, field: &str, rows: &Rows<T>) -> Option<Ref<T>> {
        self.maybe_one_of(field, rows)?
    }

    /// The row that an optional field names. The outer `None` is an invalid value; the inner one is an
    /// empty field.
    pub(super) fn maybe_one_of<T>(&self, field: &str, rows: &Rows<T>) -> Option<Option<Ref<T>>> {
        // The usual case, which needs no copy and no second look at the table.
        if let Some(row) = self.piece.property(field).and_then(|id| rows.get(id)) {
            return self.field(field).map(|_| Some(row.clone()));
        }
        match self.value(field).ok()? {
            Some(value) => rows.get(value.word()?).cloned().map(Some),
            None => Some(None),
        }
    }

    pub fn name(&self) -> Text {
        let typed = [&self.piece.name, &self.piece.id]
            .into_iter()
            .find(|name| !name.is_empty());
        match self.row {
            Some(row) => row.name.clone(),
            None => shortened(typed.map_or("?", String::as_str)).into(),
        }
    }

    /// "Human Spearmen (Red) in Valmarca", or just the name of a piece that has a place of its own.
    pub fn title(&self) -> Text {
        if self.is("county") || self.is("treasury") {
            return self.name();
        }
        let sides = self.data.tables.get("sides");
        let owner = sides.and_then(|sides| sides.rows.get(self.piece.property("owner")?));
        let (name, place) = (self.name(), self.place.phrase());
        match owner {
            Some(owner) => say!(
                "{name} ({owner}){place}",
                "{name} ({owner}){place}",
                name = name,
                owner = owner.name,
                place = place
            ),
            None => say!("{name}{place}", "{name}{place}", name = name, place = place),
        }
    }

    /// Points a finding at this piece and its place.
    pub fn blame(&self, finding: Finding) -> Finding {
        let mut finding = finding.pieces([&self.piece.id]);
        let location = self.piece.location.as_deref();
        finding.location = location.filter(|&name| name != OFFBOARD).map(shortened);
        finding
    }
}
