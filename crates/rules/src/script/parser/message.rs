//! Parses messages: quotations, their translations, and the values in braces.

use super::Parser;
use crate::Lang;
use crate::script::ast::{Expr, Feature, Message, PieceAttribute, TextPart, Type};
use crate::script::lexer::{self, Kind, Token};
use crate::text::say;

impl<'a> Parser<'a> {
    /// A quotation, and then any translations, each after its language's code.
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
            let skip = usize::from(self.indent().is_some() && self.peek(2).kind == Kind::Quoted);
            lang = Lang::from_code(self.peek(skip).text).filter(|it| {
                // `or`, `to` and `as` are codes too.
                self.peek(skip).kind == Kind::Name
                    && (it.is_built_in() || self.peek(skip + 1).kind == Kind::Quoted)
            });
            self.at += lang.map_or(0, |_| skip + 1);
        }
        Some(wordings)
    }

    /// A quotation with values in braces, and its translations.
    pub fn message(&mut self) -> Option<Message> {
        self.translated(|parser, quoted| parser.parts(quoted.text, quoted.span.start + 1))
    }

    /// Splits a message into its literal words and the values in braces.
    pub fn parts(&mut self, text: &str, offset: usize) -> Option<Vec<TextPart>> {
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some((words, after)) = rest.split_once('{') {
            parts.push(TextPart::Words(words.to_owned()));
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
        parts.push(TextPart::Words(rest.to_owned()));
        Some(parts)
    }

    pub fn part(&mut self, inside: &str, start: usize) -> Option<TextPart> {
        if inside == "faces" {
            self.note(Feature::Faces, &(start..start + inside.len()));
            return Some(TextPart::Faces);
        }
        if inside == "throw" && self.local(inside).is_none() && !self.is_rule {
            return self.last_roll.map(TextPart::Throw).or_else(|| {
                self.fail(
                    start..start + inside.len(),
                    say!(
                        "`throw` needs a `roll` above it that adds up all its dice",
                        "`throw` necesita encima un `roll` que sume todos sus dados"
                    ),
                    say!(
                        "for any other roll, write `{{faces}}`",
                        "para cualquier otra tirada, escribe `{{faces}}`"
                    ),
                )
            });
        }
        let signed = inside.rsplit_once(":+");
        let signed = signed.filter(|(_, name)| name.is_empty() || name.starts_with(' '));
        let (text, name) = signed.unwrap_or((inside, ""));
        let (is_signed, name) = (signed.is_some(), name.trim());
        let tokens = lexer::tokens(text, start)
            .map_err(|error| self.fail::<()>(error.span, error.message, error.hint))
            .ok()?;
        let mut inner = Parser {
            locals: std::mem::take(&mut self.locals),
            depth: self.depth,
            is_rule: self.is_rule,
            map: self.map.clone(),
            position: self.position,
            ..Parser::new(self.data, self.library, &tokens)
        };
        inner.next();
        let value = inner.expression().filter(|_| inner.end_of_line().is_some());
        self.locals = inner.locals;
        self.errors.append(&mut inner.errors);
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
            _ if !name.is_empty() => {
                TextPart::Modifier(name.to_owned(), self.coerce(value, &Type::Number)?)
            }
            _ if is_signed => TextPart::Signed(self.coerce(value, &Type::Number)?),
            (Type::Flag, flag) => TextPart::Flag(flag),
            (Type::Row(table), row) if !self.data.tables[&table].is_unique => TextPart::Text {
                table,
                row,
                field: None,
            },
            (Type::Row(kind), row) => self.name_of(kind, &row, row.clone()),
            (Type::Piece(kind), piece) => {
                let row = Expr::Attribute {
                    kind: kind.clone(),
                    piece: Box::new(piece.clone()),
                    what: PieceAttribute::Row,
                };
                let table = &self.data.tables[&kind];
                let number = table.numbered_by.clone().map(|field| {
                    let read = |what| Expr::Attribute {
                        kind: kind.clone(),
                        piece: Box::new(piece.clone()),
                        what,
                    };
                    let number = read(PieceAttribute::Field(field));
                    match table.hides {
                        true => Expr::choose(read(PieceAttribute::Hidden), Expr::number(0), number),
                        false => number,
                    }
                });
                let name = self.name_of(kind, &piece, row);
                match number {
                    Some(number) => TextPart::Numbered(Box::new(name), number),
                    None => name,
                }
            }
            (Type::Text, Expr::Cell { table, row, field }) => TextPart::Text {
                table,
                row: *row,
                field: Some(field),
            },
            (Type::Word | Type::Place, word) => TextPart::Word(word),
            _ => TextPart::Plain(self.coerce(value, &Type::Number)?),
        })
    }

    /// The name of a piece in a message. While the piece is hidden, a placeholder is shown instead.
    fn name_of(&self, kind: String, piece: &Expr, mut row: Expr) -> TextPart {
        let table = &self.data.tables[&kind];
        let attribute = |what| Expr::Attribute {
            kind: kind.clone(),
            piece: Box::new(piece.clone()),
            what,
        };
        let mut name = attribute(PieceAttribute::Field(crate::TYPED_NAME.into()));
        if table.hides {
            let hidden = attribute(PieceAttribute::Hidden);
            name = Expr::choose(hidden.clone(), Expr::word(""), name);
            row = Expr::choose(hidden, Expr::word(crate::script::ast::HIDDEN_ROW), row);
        }
        let usual = TextPart::Text {
            table: kind,
            row,
            field: None,
        };
        match table.renames {
            true => TextPart::TypedName {
                name,
                usual: Box::new(usual),
            },
            false => usual,
        }
    }
}
