//! Reads the values of a table's row by field id.

use liege_rules::{FieldType, GameData, Piece, Row, Table, Text, Value};

/// A reference to a row of a table. A missing value reads as 0, `false` or nothing, and
/// [`Requirements`](crate::requirements::Requirements) reports it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowRef<'d> {
    pub id: &'d str,
    data: &'d GameData,
    pub table: &'d Table,
    pub row: &'d Row,
}

impl<'d> RowRef<'d> {
    pub fn of(data: &'d GameData, table: &str, id: &str) -> Option<Self> {
        let table = data.tables.get(table)?;
        let (id, row) = table.rows.get_key_value(id)?;
        Some(Self {
            id,
            data,
            table,
            row,
        })
    }

    /// The row that a piece was made from, if the piece is of this kind.
    pub fn of_piece(data: &'d GameData, piece: &Piece, kind: &str) -> Option<Self> {
        (piece.kind()? == kind).then(|| Self::of(data, kind, piece.property("id")?))?
    }

    pub fn name(&self) -> &'d Text {
        &self.row.name
    }

    pub fn number(&self, field: &str) -> i64 {
        let number = self.row.values.get(field).and_then(Value::number);
        // This is Vassal's own range, within which no sum of values overflows.
        number
            .unwrap_or_default()
            .clamp(i32::MIN.into(), i32::MAX.into())
    }

    pub fn flag(&self, field: &str) -> bool {
        self.row.values.get(field) == Some(&Value::Flag(true))
    }

    pub fn one_of(&self, field: &str) -> Option<Self> {
        let FieldType::OneOf(table) = &self.table.fields.get(field)?.holds else {
            return None;
        };
        Self::of(self.data, table, self.row.values.get(field)?.word()?)
    }

    /// Whether an `any_of` field has the row `id`.
    pub fn lists(&self, field: &str, id: &str) -> bool {
        let ids = self.row.values.get(field).map(Value::words);
        ids.unwrap_or_default().iter().any(|it| it == id)
    }
}
