//! What a script says: quotations, their translations, and the values in braces.

use super::Parser;
use crate::Lang;
use crate::script::ast::{Expr, Feature, Part, Trait, Type};
use crate::script::lexer::{self, Kind, Token};
use crate::text::say;

impl<'a> Parser<'a> {
    /// A quotation, and then any more after their languages' codes.
    pub fn translated<T>(
        &mut self,
        read: impl Fn(&mut Self, &'a Token<'a>) -> Option<T>,
    ) -> Option<Vec<(Lang, T)>> {
        let mut wordings = Vec::new();
        let mut lang = Some(self.data.language);
        while let Some(this) = lang {
            let token = self.token(Kind::Quoted)?;
            wordings.push((this, read(self, token)?));
            // A translation may stand on a line of its own.
            let skip = usize::from(self.indent().is_some() && self.ahead(2).kind == Kind::Quoted);
            lang = Lang::from_code(self.ahead(skip).text)
                .filter(|_| self.ahead(skip).kind == Kind::Name);
            self.at += lang.map_or(0, |_| skip + 1);
        }
        Some(wordings)
    }

    /// The words of something said, and the values in braces among them.
    pub fn parts(&mut self, text: &str, offset: usize) -> Option<Vec<Part>> {
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some((words, after)) = rest.split_once('{') {
            parts.push(Part::Words(words.to_owned()));
            let start = offset + text.len() - after.len();
            let Some((inside, after)) = after.split_once('}') else {
                return self.fail(
                    start - 1..start,
                    say!("this brace is not closed", "esta llave no se cierra"),
                    say!("close it", "ciérrala"),
                );
            };
            parts.push(self.part(inside, start)?);
            rest = after;
        }
        parts.push(Part::Words(rest.to_owned()));
        Some(parts)
    }

    pub fn part(&mut self, inside: &str, start: usize) -> Option<Part> {
        if inside == "faces" {
            self.note(Feature::Faces, &(start..start + inside.len()));
            return Some(Part::Faces);
        }
        let (text, is_signed) = inside
            .strip_suffix(":+")
            .map_or((inside, false), |text| (text, true));
        let tokens = lexer::tokens(text, start)
            .map_err(|fault| self.fail::<()>(fault.span, fault.message, fault.hint))
            .ok()?;
        let mut inner = Parser {
            locals: std::mem::take(&mut self.locals),
            depth: self.depth,
            is_rule: self.is_rule,
            position: self.position,
            ..Parser::new(self.data, self.library, &tokens)
        };
        inner.next();
        let value = inner.expression().filter(|_| inner.end_of_line().is_some());
        self.locals = inner.locals;
        self.faults.append(&mut inner.faults);
        self.blocked.append(&mut inner.blocked);
        let mut value = value.or_else(|| self.give_up())?;
        // A script cannot calculate with a field's fraction, but it can say it as it does a text.
        if let (Expr::Cell { field, .. }, Some(last)) = (&value.expr, inner.uses.last())
            && last.feature == Feature::Fraction(field.clone())
            && !self.is_rule
            && !is_signed
        {
            inner.uses.pop();
            value.gives = Type::Text;
        }
        self.uses.append(&mut inner.uses);
        Some(match (value.gives.clone(), value.expr.clone()) {
            _ if is_signed => Part::Signed(self.coerce(value, &Type::Number)?),
            (Type::Flag, flag) => Part::Flag(flag),
            (Type::Row(table), row) if !self.data.tables[&table].is_unique => Part::Text {
                table,
                row,
                field: None,
            },
            (Type::Row(kind), row) => self.name_of(kind, &row, row.clone()),
            (Type::Piece(kind), piece) => {
                let row = Expr::Live {
                    kind: kind.clone(),
                    piece: Box::new(piece.clone()),
                    what: Trait::Row,
                };
                self.name_of(kind, &piece, row)
            }
            (Type::Text, Expr::Cell { table, row, field }) => Part::Text {
                table,
                row: *row,
                field: Some(field),
            },
            (Type::Word, word) => Part::Word(word),
            _ => Part::Plain(self.coerce(value, &Type::Number)?),
        })
    }

    /// The name of a piece, which the chat is not told while the piece is hidden.
    fn name_of(&self, kind: String, piece: &Expr, mut row: Expr) -> Part {
        if self.data.tables[&kind].hides {
            let hidden = Expr::Live {
                kind: kind.clone(),
                piece: Box::new(piece.clone()),
                what: Trait::Hidden,
            };
            row = Expr::choose(hidden, Expr::word(crate::script::ast::UNSEEN), row);
        }
        Part::Text {
            table: kind,
            row,
            field: None,
        }
    }
}
