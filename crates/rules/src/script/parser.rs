//! The parser and type checker. This file has its position, variables and type rules; each file below
//! it parses one part of the language.
//!
//! A method that returns `None` has already reported why.

mod audit;
mod calls;
mod cards;
mod definition;
mod expression;
mod features;
mod members;
mod message;
mod places;
mod placing;
mod rolls;
mod size;
mod statement;
mod tables;
mod tracing;
mod typo_checks;

use std::ops::Range;

pub use calls::is_built_in;
pub use definition::Definition;

use super::ast::{Expr, FeatureUse, Local, Scalar, Type};
use super::lexer::{Kind, Token};
use super::{Library, Scope, ScriptError, typos};
use crate::suggest::suggest;
use crate::text::say;
use crate::{Dice, GameData, Table, Text, is_internal};

/// The deepest nesting allowed. It keeps the parser, and everything that walks its tree, within the
/// stack.
const MAX_DEPTH: usize = 120;

/// An expression, with its type and where it was written.
#[derive(Clone)]
pub struct Typed {
    pub expr: Expr,
    pub gives: Type,
    pub span: Range<usize>,
}

pub struct Variable {
    pub name: String,
    /// The variable's type, or `None` if its value had an error.
    pub holds: Option<Type>,
}

pub struct Parser<'a> {
    pub data: &'a GameData,
    pub library: &'a Library,
    pub tokens: &'a [Token<'a>],
    pub at: usize,
    pub locals: Vec<Variable>,
    pub errors: Vec<ScriptError>,
    pub failed: bool,
    pub uses: Vec<FeatureUse>,
    /// Whether this is a house rule. A rule is one expression, so no hint may offer it a statement.
    pub is_rule: bool,
    /// The map that a rule is about.
    pub map: Option<String>,
    /// Where a step is judged, the variables of the place that it leaves and the one that it enters.
    pub step: Option<[Local; 2]>,
    /// Under `audit:`, the first variable that was declared there.
    pub audit_from: Option<Local>,
    pub depth: usize,
    /// The dice of the last `roll` above, unless it keeps only some.
    pub last_roll: Option<Dice>,
    /// The [position](super::declarations::Declaration::position) of the definition being parsed.
    /// An action or a rule comes after them all.
    pub position: usize,
    /// The calls of definitions that are not parsed yet, each with the index of its declaration.
    pub blocked: Vec<(usize, Range<usize>)>,
}

impl<'a> Parser<'a> {
    pub fn new(data: &'a GameData, library: &'a Library, tokens: &'a [Token<'a>]) -> Self {
        Self {
            data,
            library,
            tokens,
            at: 0,
            locals: Vec::new(),
            errors: Vec::new(),
            failed: false,
            uses: Vec::new(),
            is_rule: false,
            map: None,
            step: None,
            audit_from: None,
            depth: 0,
            last_roll: None,
            position: usize::MAX,
            blocked: Vec::new(),
        }
    }

    pub fn begin_rule(&mut self, scope: &Scope<'_>) {
        (self.is_rule, self.map, self.step) = (true, scope.map.map(str::to_owned), scope.step);
    }

    pub fn peek(&self, by: usize) -> &'a Token<'a> {
        &self.tokens[(self.at + by).min(self.tokens.len() - 1)]
    }

    pub fn next(&mut self) -> &'a Token<'a> {
        let token = self.peek(0);
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        token
    }

    /// The span from `start` to the end of the last token read.
    pub fn span_since(&self, start: usize) -> Range<usize> {
        start..self.tokens[self.at.saturating_sub(1)].span.end.max(start)
    }

    pub fn peek_is(&self, by: usize, text: &str) -> bool {
        matches!(self.peek(by).kind, Kind::Name | Kind::Sign) && self.peek(by).text == text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek_is(0, text);
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Option<()> {
        if self.eat(text) {
            return Some(());
        }
        let found = self.peek(0);
        let typo = typos::instead_of(text, found.text).filter(|_| found.kind != Kind::Quoted);
        match self.decimal_comma().or(typo) {
            Some(typo) => self.refuse(found, typo),
            None => self.unexpected(&format!("`{text}`").into()),
        }
    }

    pub fn token(&mut self, kind: Kind) -> Option<&'a Token<'a>> {
        if self.peek(0).kind == kind {
            return Some(self.next());
        }
        self.unexpected(&if kind == Kind::Name {
            say!("a name", "un nombre")
        } else {
            say!("text in quotes", "un texto entre comillas")
        })
    }

    pub fn unexpected<T>(&mut self, expected: &Text) -> Option<T> {
        let token = self.peek(0);
        if let Some(typo) = self.typo().or_else(|| self.decimal_comma()) {
            return self.refuse(token, typo);
        }
        // An indented line is no sign of a long expression if only the colon before it is missing.
        let may_continue = *expected != "`:`".into();
        let found = match token.kind {
            Kind::Line(_) => say!("the end of the line", "la línea termina aquí"),
            _ => say!("`{text}`", "hay `{text}`", text = Text::from(token.text)),
        };
        let message = say!(
            "expected {expected}, found {found}",
            "se esperaba {expected}, pero {found}",
            expected = expected,
            found = found
        );
        let hint = match may_continue && self.next_line_is_deeper() {
            true => typos::use_brackets(),
            false => say!(
                "see docs/designers/scripts.md",
                "consulta docs/designers/scripts.md"
            ),
        };
        self.fail(token.span.clone(), message, hint)
    }

    /// Whether this line has ended, and the next is indented further.
    fn next_line_is_deeper(&self) -> bool {
        let mut earlier = self.tokens[..self.at].iter().rev();
        let current = earlier.find_map(|token| match token.kind {
            Kind::Line(indent) => Some(indent),
            _ => None,
        });
        self.indent() > Some(current.unwrap_or_default())
    }

    pub fn fail<T>(&mut self, span: Range<usize>, message: Text, hint: Text) -> Option<T> {
        self.errors.push(ScriptError {
            first: None,
            span,
            message,
            hint,
        });
        self.give_up()
    }

    /// Fails for a reason that has been reported elsewhere.
    pub fn give_up<T>(&mut self) -> Option<T> {
        self.failed = true;
        None
    }

    /// Reports that `name` is none of `choices`. `what` describes them, as in "a deck".
    pub fn unknown<'c, T>(
        &mut self,
        name: &str,
        span: Range<usize>,
        what: &Text,
        choices: impl IntoIterator<Item = &'c str>,
    ) -> Option<T> {
        self.fail(
            span,
            say!(
                "`{name}` is not {what}",
                "`{name}` no es {what}",
                what = what
            ),
            suggest(name, choices),
        )
    }

    /// Enters one more level of nesting, or fails if that is too deep. The caller restores `depth`.
    pub fn nest(&mut self) -> Option<()> {
        self.depth += 1;
        if self.depth <= MAX_DEPTH {
            return Some(());
        }
        let message = say!(
            "this is nested more than {MAX_DEPTH} deep",
            "esto tiene más de {MAX_DEPTH} niveles"
        );
        self.fail(self.peek(0).span.clone(), message, self.how_to_split())
    }

    pub fn how_to_split(&self) -> Text {
        match self.is_rule {
            true => say!("split it into several rules", "divídelo en varias reglas"),
            false => say!("split it, with `let`", "divídelo, con `let`"),
        }
    }

    pub fn declare(&mut self, name: &str, holds: Option<Type>) -> Local {
        self.locals.push(Variable {
            name: name.to_owned(),
            holds,
        });
        self.locals.len() - 1
    }

    /// Ends the scope of all but the first `count` variables. They keep their slots, but lose their
    /// names.
    pub fn end_scope(&mut self, count: usize) {
        self.locals[count..]
            .iter_mut()
            .for_each(|variable| variable.name.clear());
    }

    pub fn local(&self, name: &str) -> Option<Local> {
        self.locals
            .iter()
            .rposition(|variable| variable.name == name)
    }

    /// The id of the table that a script calls `name`.
    pub fn table(&self, name: &str) -> Option<&'a str> {
        find_id(name, self.data.tables.keys())
    }

    pub fn table_name(&mut self) -> Option<&'a str> {
        let name = self.token(Kind::Name)?;
        self.table(name.text).or_else(|| {
            let what = say!("a table or a kind", "una tabla ni un tipo de ficha");
            let tables: Vec<_> = self
                .data
                .tables
                .keys()
                .map(|id| id.replace('-', "_"))
                .collect();
            self.unknown(
                name.text,
                name.span.clone(),
                &what,
                tables.iter().map(String::as_str),
            )
        })
    }

    /// Checks that an expression has the type `wanted`, or can stand for it.
    pub fn coerce(&mut self, value: Typed, wanted: &Type) -> Option<Expr> {
        if *wanted == Type::Place && self.is_placeable(&value.gives) {
            return self.as_place(value);
        }
        let Typed { expr, gives, span } = value;
        match (&gives, wanted) {
            _ if gives == *wanted => return Some(expr),
            (Type::Row(_) | Type::Piece(_) | Type::Place, Type::Word) => return Some(expr),
            (Type::Word, Type::Row(_) | Type::Piece(_)) => {
                let mut words = Vec::new();
                if literals(&expr, &mut words) {
                    words.retain(|word| !word.is_empty());
                    match wanted {
                        Type::Row(table) => {
                            return words
                                .iter()
                                .try_for_each(|word| self.row(table, word, &span))
                                .map(|()| expr);
                        }
                        _ if words.is_empty() => return Some(expr),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        let hint = match (wanted, &gives) {
            (Type::Row(table), Type::Row(_) | Type::Word | Type::Place) if !is_internal(table) => {
                let table = table.replace('-', "_");
                say!(
                    "`{table}[…]` finds the row with the same id",
                    "`{table}[…]` da la fila con el mismo id"
                )
            }
            (Type::Place, Type::Number) => say!(
                "put a cell's number in quotes, as in `'0503'`",
                "pon entre comillas el número de una casilla, como en `'0503'`"
            ),
            (Type::Flag, _) => say!(
                "compare it, as in `… > 0` or `… != none`",
                "compáralo, como en `… > 0` o `… != none`"
            ),
            _ => say!(
                "see docs/designers/scripts.md",
                "consulta docs/designers/scripts.md"
            ),
        };
        let message = say!(
            "expected {wanted}, found {found}",
            "se esperaba {wanted}, pero hay {found}",
            wanted = describe(wanted),
            found = describe(&gives)
        );
        self.fail(span, message, hint)
    }

    fn row(&mut self, table: &str, id: &str, span: &Range<usize>) -> Option<()> {
        let rows = &self.data.tables[table].rows;
        if rows.contains_key(id) {
            return Some(());
        }
        self.unknown(
            id,
            span.clone(),
            &describe(&Type::Row(table.to_owned())),
            rows.keys().map(String::as_str),
        )
    }

    /// Gives two expressions the same type, which either may decide.
    pub fn unify(&mut self, left: Typed, right: Typed) -> Option<(Expr, Expr, Type)> {
        let is_open =
            |value: &Typed| value.gives == Type::Word && literals(&value.expr, &mut Vec::new());
        let shared = match (&left.gives, &right.gives) {
            (Type::Word, Type::Row(_) | Type::Piece(_)) if is_open(&left) => right.gives.clone(),
            (_, Type::Place) if self.is_placeable(&left.gives) => Type::Place,
            (Type::Row(_), Type::Word) if !is_open(&right) => Type::Word,
            _ => left.gives.clone(),
        };
        Some((
            self.coerce(left, &shared)?,
            self.coerce(right, &shared)?,
            shared,
        ))
    }
}

/// Collects the words that `expr` can evaluate to. Returns whether they are all literals.
fn literals(expr: &Expr, words: &mut Vec<String>) -> bool {
    match expr {
        Expr::Literal(Scalar::Word(word)) => {
            words.push(word.to_string());
            true
        }
        Expr::If(parts) => literals(&parts[1], words) && literals(&parts[2], words),
        _ => false,
    }
}

/// Finds the id that a script spells as `name`. A script writes `_` for an id's `-`, which would be a
/// minus.
pub fn find_id<'i>(name: &str, ids: impl IntoIterator<Item = &'i String>) -> Option<&'i str> {
    ids.into_iter()
        .map(String::as_str)
        .find(|id| id.replace('-', "_") == name)
}

/// A type's name, for a message.
pub fn describe(gives: &Type) -> Text {
    match gives {
        Type::Number => say!("a number", "un número"),
        Type::Flag => say!("`true` or `false`", "`true` o `false`"),
        Type::Word => say!("a word", "una palabra"),
        Type::Place => say!("a place", "un lugar"),
        Type::Places => say!("a list of places", "una lista de lugares"),
        Type::Text => say!("text", "un texto"),
        Type::Row(made) if is_internal(made) => {
            let table = Table::written_as(made);
            match *made == Table::cells_of(table) {
                true => say!("a result of `{table}`", "un resultado de `{table}`"),
                false => say!("a heading of `{table}`", "un encabezado de `{table}`"),
            }
        }
        Type::Row(table) => say!("a row of `{table}`", "una fila de `{table}`"),
        Type::Piece(kind) => say!(
            "a piece of the kind `{kind}`",
            "una ficha del tipo `{kind}`"
        ),
        Type::Rows(table) => say!(
            "a list of rows of `{table}`",
            "una lista de filas de `{table}`"
        ),
    }
}
