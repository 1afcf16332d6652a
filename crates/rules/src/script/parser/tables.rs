//! Parses `result`, `column` and `heading`, the look-ups in dice tables.

use super::Parser;
use crate::script::ast::{Expr, Operator, Scalar, Type};
use crate::text::say;
use crate::{Columns, FieldType, Table};

/// The value for the last column whose number `column` reaches, or else for the first.
fn by_column(column: &Expr, values: impl IntoIterator<Item = Expr>) -> Option<Expr> {
    let (_, value) = (1..).zip(values).reduce(|(_, earlier), (number, value)| {
        let reaches = Expr::binary(Operator::AtMost, Expr::number(number), column.clone());
        (number, Expr::choose(reaches, value, earlier))
    })?;
    Some(value)
}

impl Parser<'_> {
    /// The rest of a call of `result`, `column` or `heading`.
    pub fn look_up(&mut self, function: &str) -> Option<(Expr, Type)> {
        let span = self.peek(0).span.clone();
        let (id, _) = self.dice_table()?;
        self.expect(",")?;
        let table = &self.data.tables[&id];
        let row = |total| Expr::Result {
            table: id.clone(),
            total: Box::new(total),
        };
        match (function, &table.columns) {
            ("result", None) => Some((row(self.arguments(&[Type::Number])?.pop()?), Type::Row(id))),
            (_, None) => self.fail(
                span,
                say!("`{id}` has no columns", "`{id}` no tiene columnas"),
                say!("give it `odds` or `columns`", "dale `odds` o `columns`"),
            ),
            ("result", Some(_)) => {
                let [total, column] = self
                    .arguments(&[Type::Number, Type::Number])?
                    .try_into()
                    .ok()?;
                let gives = match table.fields.values().next().map(|field| &field.holds) {
                    Some(FieldType::OneOf(cells)) => Type::Row(cells.clone()),
                    _ => Type::Number,
                };
                let row = Box::new(row(total));
                let cells = table.fields.keys().map(|field| Expr::Cell {
                    table: id.clone(),
                    row: row.clone(),
                    field: field.clone(),
                });
                Some((by_column(&column, cells)?, gives))
            }
            ("heading", Some(_)) => {
                let column = self.arguments(&[Type::Number])?.pop()?;
                let headings =
                    (1..=table.fields.len()).map(|number| Expr::word(format!("column-{number}")));
                Some((
                    by_column(&column, headings)?,
                    Type::Row(Table::headings_of(&id)),
                ))
            }
            (_, Some(columns)) => Some((self.column(table, columns)?, Type::Number)),
        }
    }

    fn column(&mut self, table: &Table, columns: &Columns) -> Option<Expr> {
        let times =
            |value: &Expr, by| Expr::binary(Operator::Multiply, value.clone(), Expr::number(by));
        let tests: Vec<_> = match columns {
            Columns::Odds(odds) => {
                let [attack, defence] = self
                    .arguments(&[Type::Number, Type::Number])?
                    .try_into()
                    .ok()?;
                let reached = |&[a, b]: &[i32; 2]| {
                    Expr::binary(Operator::AtMost, times(&defence, a), times(&attack, b))
                };
                odds.iter().map(reached).collect()
            }
            Columns::Bands(bands) => {
                let value = self.arguments(&[Type::Number])?.pop()?;
                let reached = |band: &crate::Band| match band
                    .low()
                    .and_then(|low| low.try_into().ok())
                {
                    Some(low) => Expr::binary(Operator::AtMost, Expr::number(low), value.clone()),
                    None => Expr::Literal(Scalar::Flag(true)),
                };
                bands.iter().map(reached).collect()
            }
            Columns::RowsOf(other) => {
                let row = self.arguments(&[Type::Row(other.clone())])?.pop()?;
                let is = |id| Expr::binary(Operator::Equal, row.clone(), Expr::word(id));
                table.fields.keys().map(is).collect()
            }
        };
        let later = (1..).zip(tests).skip(1);
        Some(later.fold(Expr::number(1), |earlier, (number, test)| {
            Expr::choose(test, Expr::number(number), earlier)
        }))
    }
}
