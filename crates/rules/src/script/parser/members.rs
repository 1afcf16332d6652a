//! Parses `x.field` and `x[row]`, which read and change the fields of rows and pieces.

use std::ops::Range;

use super::places::PLACE_ATTRIBUTES;
use super::{Parser, Typed, describe};
use crate::script::ast::{
    AuditStatement, Audited, Block, Expr, Feature, Operator, PieceAttribute, Scalar, Statement,
    Type,
};
use crate::script::lexer::Kind;
use crate::text::say;
use crate::{FieldType, Value, is_internal, side_fields};

const LOCATION_FIELDS: [&str; 6] = ["area", "place", "map", "holder", "terrain", "neighbours"];

impl Parser<'_> {
    /// Parses any `.field` and `[row]` after `value`.
    pub fn members_of(&mut self, mut value: Typed) -> Option<Typed> {
        loop {
            let start = value.span.start;
            let (expr, gives) = if self.eat(".") {
                let name = self.token(Kind::Name)?;
                self.field(&value, name.text, &name.span)?
            } else if self.eat("[") {
                let key = self.expression()?;
                self.expect("]")?;
                self.field_named_by(&value, key)?
            } else {
                return Some(value);
            };
            self.nest()?;
            value = self.within_size(self.typed(expr, gives, start))?;
        }
    }

    fn field(&mut self, of: &Typed, name: &str, span: &Range<usize>) -> Option<(Expr, Type)> {
        if let Some(what) = self.place_attribute(&of.gives, name) {
            return self.of_place(of.clone(), what, span);
        }
        let Some(id) = table_of_fields(&of.gives, name) else {
            if of.gives == Type::Place {
                let what = say!("something that a place has", "algo que tenga un lugar");
                return self.unknown(name, span.clone(), &what, PLACE_ATTRIBUTES.map(|it| it.0));
            }
            let message = say!(
                "{found} has no fields",
                "{found} no tiene campos",
                found = describe(&of.gives)
            );
            return self.fail(
                of.span.clone(),
                message,
                say!(
                    "`table[…]` finds the row with an id",
                    "`tabla[…]` da la fila con un id"
                ),
            );
        };
        let table = &self.data.tables[id];
        let is_piece = matches!(of.gives, Type::Piece(_));
        let is_live = is_piece || table.is_unique;
        let live = |what| Expr::Attribute {
            kind: id.clone(),
            piece: Box::new(of.expr.clone()),
            what,
        };
        let row = || {
            if is_piece {
                live(PieceAttribute::Row)
            } else {
                of.expr.clone()
            }
        };
        let areas = self.data.maps.values().find_map(|map| map.areas.clone());
        let remembered = self.data.audit.kinds.get(id).filter(|_| is_live);
        if let Some(field) = remembered.and_then(|kind| kind.remembers.get(name)) {
            self.note(Feature::Audited(name.to_owned()), span);
            let gives = match &field.holds {
                FieldType::Flag => Type::Flag,
                FieldType::OneOf(table) => Type::Row(table.clone()),
                _ => Type::Number,
            };
            let what = Audited::Remembered(name.to_owned());
            return Some((live(PieceAttribute::Audited(what)), gives));
        }
        Some(match (table.fields.get(name), name, areas) {
            (Some(field), ..) => {
                let gives = match &field.holds {
                    FieldType::Number { .. } => Type::Number,
                    FieldType::Fraction { .. } => {
                        let columns = || field.reduced.iter().map(String::as_str).chain([name]);
                        let rows = table.rows.values();
                        let mut cells = rows.flat_map(|row| columns().map(|id| row.values.get(id)));
                        if cells.any(|cell| matches!(cell, Some(Value::Fraction(_)))) {
                            self.note(Feature::Fraction(name.to_owned()), span);
                        }
                        Type::Number
                    }
                    FieldType::Flag => Type::Flag,
                    FieldType::OneOf(table) => Type::Row(table.clone()),
                    FieldType::AnyOf(table) => Type::Rows(table.clone()),
                    _ => Type::Text,
                };
                let cell = |field: &str| Expr::Cell {
                    table: id.clone(),
                    row: Box::new(row()),
                    field: field.to_owned(),
                };
                let later = (2..)
                    .zip(&field.reduced)
                    .filter(|_| is_live && gives != Type::Text);
                let fixed = later.fold(cell(name), |earlier, (step, field)| {
                    let now = live(PieceAttribute::Field(crate::STEP.to_owned()));
                    Expr::choose(
                        Expr::binary(Operator::AtMost, Expr::number(step), now),
                        cell(field),
                        earlier,
                    )
                });
                (
                    if is_live && field.changes {
                        live(PieceAttribute::Field(name.to_owned()))
                    } else {
                        fixed
                    },
                    gives,
                )
            }
            (None, "id", _) => (row(), Type::Row(id.clone())),
            (None, "number", _) if is_piece && !table.is_unique => {
                self.note(Feature::SerialNumber, span);
                (live(PieceAttribute::Number), Type::Number)
            }
            (None, "hidden", _) if is_live && table.hides => {
                (live(PieceAttribute::Hidden), Type::Flag)
            }
            (None, "place", _) if is_live => (live(PieceAttribute::Place), Type::Word),
            (None, "terrain", _) if is_live => {
                self.note(Feature::Terrain, span);
                let gives = crate::script::state_access::terrain_type(self.data, None);
                (live(PieceAttribute::Terrain), gives)
            }
            (None, "column", _) if is_live => {
                self.note(Feature::Audited(name.to_owned()), span);
                (live(PieceAttribute::Audited(Audited::Column)), Type::Number)
            }
            (None, "map", _) if is_live => (live(PieceAttribute::Map), Type::Word),
            (None, "x", _) if is_live => (live(PieceAttribute::X), Type::Number),
            (None, "y", _) if is_live => (live(PieceAttribute::Y), Type::Number),
            (None, "holder", _) if is_live => {
                let held = self
                    .data
                    .maps
                    .iter()
                    .filter(|(_, map)| map.private_to.len() == 1);
                let holder = held.fold(Expr::word(""), |otherwise, (id, map)| {
                    let is_there =
                        Expr::binary(Operator::Equal, live(PieceAttribute::Map), Expr::word(id));
                    Expr::choose(is_there, Expr::word(&map.private_to[0]), otherwise)
                });
                (holder, Type::Row(crate::SIDES.to_owned()))
            }
            (None, "area", Some(table)) if is_live => (
                Expr::AsRow {
                    table: table.clone(),
                    id: Box::new(live(PieceAttribute::Place)),
                },
                Type::Row(table),
            ),
            _ => {
                let more = LOCATION_FIELDS.into_iter().filter(|_| is_live);
                let known = table
                    .fields
                    .keys()
                    .map(String::as_str)
                    .chain(["id"])
                    .chain(more);
                return self.unknown(
                    name,
                    span.clone(),
                    &say!("a field of `{id}`", "un campo de `{id}`"),
                    known,
                );
            }
        })
    }

    /// Builds `of[key]`: a choice among the fields that have the ids of the rows of the key's table.
    fn field_named_by(&mut self, of: &Typed, key: Typed) -> Option<(Expr, Type)> {
        let Type::Row(table) = &key.gives else {
            let hint = say!(
                "for a field that is always the same, write `.field`",
                "para un campo que no varía, escribe `.campo`"
            );
            return self.fail(
                key.span,
                say!(
                    "only a row can name a field",
                    "solo una fila puede nombrar un campo"
                ),
                hint,
            );
        };
        let mut chosen: Option<(Expr, Type)> = None;
        for id in self.data.tables[table].rows.keys().rev() {
            self.nest()?;
            let (expr, gives) = self.field(of, &id.replace('-', "_"), &key.span)?;
            let empty = match gives {
                Type::Number => Scalar::Number(0),
                Type::Flag => Scalar::Flag(false),
                _ => Scalar::none(),
            };
            let (rest, shared) = chosen.unwrap_or((Expr::Literal(empty), gives.clone()));
            if shared == Type::Text {
                return self.fail(
                    key.span,
                    say!("text can only be said", "un texto solo se puede decir"),
                    say!("write `.field`", "escribe `.campo`"),
                );
            }
            let expr = self.coerce(
                Typed {
                    expr,
                    gives,
                    span: key.span.clone(),
                },
                &shared,
            )?;
            chosen = Some((
                Expr::choose(
                    Expr::binary(Operator::Equal, key.expr.clone(), Expr::word(id)),
                    expr,
                    rest,
                ),
                shared,
            ));
        }
        chosen.or_else(|| {
            self.fail(
                key.span,
                say!("`{table}` has no rows", "`{table}` no tiene filas"),
                say!("give it some", "dale alguna"),
            )
        })
    }

    /// The statements that set `target` to `value`, if it is a variable or a field that changes.
    pub fn assignment(&mut self, target: &Expr, value: &Expr) -> Option<Block> {
        match target {
            Expr::Local(local) => Some(vec![Statement::Set(*local, value.clone())]),
            Expr::Attribute {
                kind,
                piece,
                what: PieceAttribute::Field(field),
            } => {
                // The piece is evaluated first, since the change may alter the expression that found
                // it.
                let held = self.declare("", None);
                let store = |field: &str, value| Statement::Store {
                    kind: kind.clone(),
                    piece: Expr::Local(held),
                    field: field.to_owned(),
                    value,
                };
                let mut block = vec![
                    Statement::Set(held, (**piece).clone()),
                    store(field, value.clone()),
                ];
                for (follower, follows) in self.data.tables[kind]
                    .fields
                    .iter()
                    .filter_map(|(id, field)| Some((id, field.follows.as_ref()?)))
                {
                    if follows.field == *field {
                        let number = Expr::Attribute {
                            kind: kind.clone(),
                            piece: Box::new(Expr::Local(held)),
                            what: PieceAttribute::Field(field.clone()),
                        };
                        let mut rows = follows.thresholds.iter();
                        let lowest = Expr::word(&rows.next()?.0);
                        let reaches = |least: i64| {
                            Expr::binary(
                                Operator::AtMost,
                                Expr::number(least as i32),
                                number.clone(),
                            )
                        };
                        block.push(store(
                            follower,
                            rows.fold(lowest, |lower, (row, least)| {
                                Expr::choose(reaches(*least), Expr::word(row), lower)
                            }),
                        ));
                    }
                }
                Some(block)
            }
            Expr::Attribute {
                piece,
                what: PieceAttribute::Audited(Audited::Remembered(field)),
                ..
            } => Some(vec![Statement::Audit(AuditStatement::Remember {
                piece: (**piece).clone(),
                field: field.clone(),
                value: value.clone(),
            })]),
            Expr::Cell { table, row, field } if side_fields::is_one(self.data, table, field) => {
                Some(vec![Statement::StoreSide {
                    side: (**row).clone(),
                    field: field.clone(),
                    value: value.clone(),
                }])
            }
            // `x[y]`
            Expr::If(parts) => {
                let rest = if matches!(parts[2], Expr::Literal(_)) {
                    Vec::new()
                } else {
                    self.assignment(&parts[2], value)?
                };
                Some(vec![Statement::If(
                    parts[0].clone(),
                    self.assignment(&parts[1], value)?,
                    rest,
                )])
            }
            _ => None,
        }
    }
}

/// The table in which to look for the field `name`. A two-way table's results and headings have only their ids.
fn table_of_fields<'t>(gives: &'t Type, name: &str) -> Option<&'t String> {
    match gives {
        Type::Row(id) | Type::Piece(id) if name == "id" || !is_internal(id) => Some(id),
        _ => None,
    }
}
