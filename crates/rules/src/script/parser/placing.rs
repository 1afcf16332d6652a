//! Parses the statements that place, move, disclose and remove pieces.

use super::Parser;
use crate::script::ast::{Destination, Expr, Feature, PieceAttribute, Statement, Type};
use crate::script::disclosure;
use crate::script::lexer::Kind;
use crate::text::say;

impl Parser<'_> {
    pub fn placing(&mut self) -> Option<(Type, (String, Expr, Destination))> {
        let row = self.expression()?;
        let kind = match row.gives {
            Type::Row(kind) if matches!(Type::member_of(self.data, &kind), Type::Piece(_)) => kind,
            _ => {
                let hint = say!(
                    "give a row of a kind with no `start_at`, as in `unit[\"foot\"]`",
                    "da una fila de un tipo sin `start_at`, como `unit[\"foot\"]`"
                );
                return self.fail(
                    row.span,
                    say!("this cannot be placed", "esto no se puede colocar"),
                    hint,
                );
            }
        };
        self.expect("at")?;
        Some((
            Type::Piece(kind.clone()),
            (kind, row.expr, self.destination()?),
        ))
    }

    pub fn moving(&mut self) -> Option<Statement> {
        let (kind, piece) = self.piece()?;
        self.expect("to")?;
        Some(Statement::Move {
            kind,
            piece,
            to: self.destination()?,
        })
    }

    /// The record that makes a piece public: what it is, where it is, and all its changing fields.
    pub fn disclosing(&mut self) -> Option<Statement> {
        let (kind, piece) = self.piece()?;
        let read = |what| Expr::Attribute {
            kind: kind.clone(),
            piece: Box::new(piece.clone()),
            what,
        };
        let own = [
            piece.clone(),
            Expr::word(&kind),
            read(PieceAttribute::Row),
            read(PieceAttribute::Map),
            read(PieceAttribute::Place),
        ];
        let own = disclosure::KEYS.map(str::to_owned).into_iter().zip(own);
        let fields = self.data.tables[&kind].fields.iter();
        let fields = fields.filter(|(_, field)| field.changes).map(|(id, _)| {
            let value = read(PieceAttribute::Field(id.clone()));
            (disclosure::field_key(id), value)
        });
        Some(Statement::Record(
            disclosure::RECORD.to_owned(),
            own.chain(fields).collect(),
        ))
    }

    /// An expression that gives a piece, and its kind.
    pub fn piece(&mut self) -> Option<(String, Expr)> {
        let piece = self.expression()?;
        match piece.gives {
            Type::Piece(kind) => Some((kind, piece.expr)),
            Type::Row(kind) if self.data.tables[&kind].is_unique => Some((kind, piece.expr)),
            _ => self.fail(
                piece.span,
                say!("this is not a piece", "esto no es una ficha"),
                say!("give one, such as `this`", "da una, como `this`"),
            ),
        }
    }

    pub fn removable_piece(&mut self) -> Option<Expr> {
        let piece = self.expression()?;
        if matches!(piece.gives, Type::Piece(_)) {
            return Some(piece.expr);
        }
        let hint = say!(
            "only a piece of a kind with no `start_at` can",
            "solo se puede una ficha de un tipo sin `start_at`"
        );
        self.fail(
            piece.span,
            say!("this cannot be removed", "esto no se puede quitar"),
            hint,
        )
    }

    pub fn destination(&mut self) -> Option<Destination> {
        let data = self.data;
        if self.peek_is(0, "hex") && self.peek_is(1, "(") {
            self.at += 2;
            let map = self.token(Kind::Quoted)?;
            let hex_maps = || {
                data.maps
                    .iter()
                    .filter(|(_, map)| map.grid.is_some())
                    .map(|(id, _)| id.as_str())
            };
            if !hex_maps().any(|id| id == map.text) {
                return self.unknown(
                    map.text,
                    map.span.clone(),
                    &say!("a map of hexes", "un mapa de hexágonos"),
                    hex_maps(),
                );
            }
            self.expect(",")?;
            let [column, row] = self
                .arguments(&[Type::Number, Type::Number])?
                .try_into()
                .ok()?;
            return Some(Destination::Hex {
                map: map.text.to_owned(),
                column,
                row,
            });
        }
        let written = self.peek(0).text;
        let place = self.expression()?;
        let has = |(id, map): &(&String, &crate::MapData)| match &place.gives {
            Type::Row(table) => map.areas.as_ref() == Some(table),
            _ => place.expr == Expr::word(written) && data.places(id).any(|(id, _)| id == written),
        };
        match data.maps.iter().find(has) {
            Some((_, map)) if map.copy_of.is_some() => {
                if !self.eat("of") {
                    let message = say!(
                        "each side has its own `{written}`",
                        "cada bando tiene su propio `{written}`"
                    );
                    let example = format!("\"{written}\" of player");
                    let hint = say!(
                        "say whose, as in: {example}",
                        "indica de quién, por ejemplo: {example}"
                    );
                    return self.fail(place.span, message, hint);
                }
                let copies = data
                    .maps
                    .iter()
                    .filter(|(_, other)| other.copy_of == map.copy_of);
                Some(Destination::OfSide {
                    maps: copies
                        .map(|(id, map)| (map.private_to.concat(), id.clone()))
                        .collect(),
                    id: written.to_owned(),
                    side: self.value(&Type::Row(crate::SIDES.to_owned()))?,
                })
            }
            Some((map, _)) => Some(Destination::Place {
                map: map.clone(),
                id: place.expr,
            }),
            None if self.is_placeable(&place.gives) && !matches!(place.expr, Expr::Literal(_))
                || place.expr == Expr::word(written) && data.map_with(written).is_some() =>
            {
                self.note(Feature::Place, &place.span);
                self.as_place(place).map(Destination::Value)
            }
            None => {
                let places = data
                    .maps
                    .keys()
                    .flat_map(|map| data.places(map))
                    .map(|(id, _)| id);
                self.unknown(written, place.span, &say!("a place", "un lugar"), places)
            }
        }
    }
}
