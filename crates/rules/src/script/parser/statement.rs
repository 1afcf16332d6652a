//! Parses blocks and statements.

use super::Parser;
use crate::script::ast::{Block, Expr, Local, Operator, Scalar, Statement, Type};
use crate::script::lexer::{Kind, Token};
use crate::script::typos;
use crate::side_fields::{self, DONE};
use crate::text::say;
use crate::{SIDES, Seat, Text, Topic};

impl<'a> Parser<'a> {
    /// How far the next line is indented, if a line is next.
    pub fn indent(&self) -> Option<usize> {
        match self.peek(0).kind {
            Kind::Line(indent) if self.at + 1 < self.tokens.len() => Some(indent),
            _ => None,
        }
    }

    pub fn skip_deeper_than(&mut self, indent: usize) {
        while self.at + 1 < self.tokens.len() && self.indent().is_none_or(|next| next > indent) {
            self.next();
        }
    }

    pub fn end_of_line(&mut self) -> Option<()> {
        match self.peek(0).kind {
            Kind::Line(_) => Some(()),
            _ => self.unexpected(&say!("the end of the line", "el final de la línea")),
        }
    }

    /// All the lines of an action.
    pub fn statements(&mut self) -> Block {
        let mut block = Block::new();
        while let Some(indent) = self.indent() {
            block.extend(self.lines(indent, false));
        }
        block
    }

    /// The lines at one indentation. After an error, parsing resumes at the next of them.
    pub fn lines(&mut self, indent: usize, until_return: bool) -> Block {
        let mut block = Block::new();
        while let Some(found) = self.indent().filter(|&found| found >= indent) {
            if until_return && found == indent && self.peek_is(1, "return") {
                break;
            }
            self.next();
            let (depth, span) = (self.depth, self.peek(0).span.clone());
            let line = if found > indent {
                self.fail(
                    span,
                    say!(
                        "this line is indented too far",
                        "esta línea tiene demasiada sangría"
                    ),
                    match self.peek(0).kind {
                        Kind::Sign => typos::use_brackets(),
                        _ => say!("line it up with the one above", "alinéala con la anterior"),
                    },
                )
            } else {
                self.nest()
                    .and_then(|()| self.statement(indent))
                    .filter(|_| self.end_of_line().is_some())
            };
            self.depth = depth;
            match line {
                Some(line) => block.extend(line),
                None => loop {
                    self.skip_deeper_than(indent);
                    if self.indent() != Some(indent)
                        || !(self.peek_is(1, "else") || self.peek_is(1, "elif"))
                    {
                        break;
                    }
                    self.next();
                },
            }
        }
        block
    }

    /// A colon, and then one statement, or lines indented beyond `outer`.
    pub fn block(&mut self, outer: usize) -> Option<Block> {
        self.expect(":")?;
        self.nest()?;
        let scope = self.locals.len();
        let block = match (self.peek(0).kind, self.indent()) {
            (_, Some(indent)) if indent > outer => Some(self.lines(indent, false)),
            (Kind::Line(_), _) => {
                self.unexpected(&say!("an indented line", "una línea con sangría"))
            }
            _ => self.statement(outer),
        };
        self.end_scope(scope);
        block
    }

    fn statement(&mut self, indent: usize) -> Option<Block> {
        let start = self.peek(0).span.start;
        let block = self.any_statement(indent)?;
        self.check_fits_audit(&block, self.span_since(start))?;
        Some(block)
    }

    fn any_statement(&mut self, indent: usize) -> Option<Block> {
        let first = self.peek(0);
        let is_keyword = first.kind == Kind::Name
            && !["=", "+=", "-=", ".", "["]
                .iter()
                .any(|sign| self.peek_is(1, sign));
        let start = self.at;
        self.next();
        let statement =
            match first.text {
                _ if !is_keyword => None,
                "warn" if matches!(self.peek(0).kind, Kind::Name | Kind::Quoted) => {
                    return self.warning();
                }
                "under" if self.peek(0).kind == Kind::Name => Some(self.under()),
                "audit" if self.peek_is(0, ":") => Some(self.audit_block(indent)),
                "let" if self.is_call_into() => Some(self.call_into()),
                "return" => Some(self.misplaced_return(first)),
                "let" => Some(
                    self.binding(|parser| parser.storable().map(|value| (value.gives, value.expr)))
                        .map(|(local, value)| Statement::Set(local, value)),
                ),
                "if" => Some(self.branch(indent)),
                "while" => {
                    Some(self.value(&Type::Flag).and_then(|condition| {
                        Some(Statement::While(condition, self.block(indent)?))
                    }))
                }
                "for" => {
                    let scope = self.locals.len();
                    let statement = self
                        .members()
                        .and_then(|members| Some(Statement::For(members, self.block(indent)?)));
                    self.end_scope(scope);
                    Some(statement)
                }
                "roll" => Some(self.roll()),
                "ask" => Some(self.ask()),
                "say" => Some(self.message().map(|it| Statement::Say(None, it))),
                "headline" if !self.peek_is(0, "(") => Some(self.headline()),
                "record" => Some(self.record()),
                "place" => Some(self.binding(Self::placing).map(|(local, (kind, row, at))| {
                    Statement::Place {
                        local,
                        kind,
                        row,
                        at,
                    }
                })),
                "draw" if self.peek_is(1, "=") => Some(
                    self.binding(Self::drawing)
                        .map(|(local, (deck, to))| Statement::Draw { local, deck, to }),
                ),
                "discard" if !self.peek_is(0, "(") => Some(self.discarding()),
                "shuffle" if !self.peek_is(0, "(") => Some(self.shuffling()),
                "move" => Some(self.moving()),
                "remove" => Some(self.removable_piece().map(Statement::Remove)),
                "disclose" if !self.peek_is(0, "(") => Some(self.disclosing()),
                "advance" => return self.advance(first),
                "stop" => Some(Some(Statement::Stop)),
                _ if self.eat("(") => Some(self.routine_call(first)),
                _ => None,
            };
        match statement {
            Some(statement) => Some(vec![statement?]),
            None => {
                self.at = start;
                self.assignment_statement()
            }
        }
    }

    /// `name = ...`, which makes a variable even if the rest has a mistake.
    pub fn binding<T>(
        &mut self,
        rest: impl FnOnce(&mut Self) -> Option<(Type, T)>,
    ) -> Option<(Local, T)> {
        let name = self.token(Kind::Name)?.text;
        let (holds, value) = self.expect("=").and_then(|()| rest(self)).unzip();
        Some((self.declare(name, holds), value?))
    }

    fn branch(&mut self, indent: usize) -> Option<Statement> {
        let condition = self.value(&Type::Flag)?;
        let then = self.block(indent)?;
        let follows = |word| self.indent() == Some(indent) && self.peek_is(1, word);
        let (is_elif, is_else) = (follows("elif"), follows("else"));
        self.at += 2 * usize::from(is_elif || is_else);
        let otherwise = match (is_elif, is_else) {
            (true, _) => vec![self.branch(indent)?],
            (_, true) if self.peek_is(0, "if") => {
                return self.refuse(self.peek(0), typos::written_as("else if", "elif"));
            }
            (_, true) => self.block(indent)?,
            _ => Block::new(),
        };
        Some(Statement::If(condition, then, otherwise))
    }

    fn assignment_statement(&mut self) -> Option<Block> {
        let target = self.unary()?;
        let operator = [("+=", Operator::Add), ("-=", Operator::Subtract)]
            .into_iter()
            .find(|(sign, _)| self.eat(sign));
        let value = match operator {
            Some((_, operator)) => Expr::binary(
                operator,
                self.coerce(target.clone(), &Type::Number)?,
                self.value(&Type::Number)?,
            ),
            None => self.expect("=").and_then(|()| self.value(&target.gives))?,
        };
        self.assignment(&target.expr, &value).or_else(|| {
            let hint = say!(
                "only a variable can, or a piece's field that has `change`",
                "solo puede una variable, o el campo de una ficha que tenga `change`"
            );
            self.fail(
                target.span,
                say!("this cannot be changed", "esto no se puede cambiar"),
                hint,
            )
        })
    }

    /// Whether `name = routine(` is next.
    fn is_call_into(&self) -> bool {
        let name = self.peek(2).text;
        self.peek_is(3, "(")
            && self.library.routines.contains_key(name)
            && !self.means_built_in(name)
    }

    fn call_into(&mut self) -> Option<Statement> {
        let (local, (index, arguments)) = self.binding(|parser| {
            let Token { text, span, .. } = parser.next();
            let (index, _, routine) = parser.library.routines.get_full(*text)?;
            let Some((_, gives)) = &routine.returns else {
                return parser.fail(
                    span.clone(),
                    say!("`{text}` returns nothing", "`{text}` no devuelve nada"),
                    say!("end it with `return`", "termínala con `return`"),
                );
            };
            parser.next();
            Some((gives.clone(), (index, parser.arguments(&routine.takes)?)))
        })?;
        Some(Statement::CallInto(local, index, arguments))
    }

    fn routine_call(&mut self, name: &Token<'_>) -> Option<Statement> {
        self.require(name)?;
        match self.library.routines.get_full(name.text) {
            Some((index, _, routine)) => {
                Some(Statement::Call(index, self.arguments(&routine.takes)?))
            }
            None => {
                if let Some(typo) = typos::of_name(name.text) {
                    return self.refuse(name, typo);
                }
                let what = say!("a routine", "una rutina");
                self.unknown(name.text, name.span.clone(), &what, self.callable(false))
            }
        }
    }

    /// Moves the turn on, and takes away every side's done mark.
    fn advance(&mut self, word: &Token<'_>) -> Option<Block> {
        if self.data.turn.is_empty() {
            return self.fail(
                word.span.clone(),
                say!(
                    "the game has no turn tracker",
                    "el juego no tiene contador de turnos"
                ),
                say!("give it a `[[turn]]`", "dale un `[[turn]]`"),
            );
        }
        let has_marks = side_fields::is_one(self.data, SIDES, DONE);
        let seats = Seat::all(self.data).skip(1).filter(|_| has_marks);
        let unmark = seats.map(|seat| Statement::StoreSide {
            side: Expr::word(seat.side),
            field: DONE.to_owned(),
            value: Expr::Literal(Scalar::Flag(false)),
        });
        Some(std::iter::once(Statement::Advance).chain(unmark).collect())
    }

    fn headline(&mut self) -> Option<Statement> {
        let mut topic = Topic::News;
        if self.peek(0).kind == Kind::Name {
            let word = self.next();
            let mut named = Topic::NAMED.into_iter();
            let Some((_, found)) = named.find(|(name, _)| *name == word.text) else {
                let (what, names) = (say!("a topic", "un tema"), Topic::NAMED.map(|it| it.0));
                return self.unknown(word.text, word.span.clone(), &what, names);
            };
            topic = found;
        }
        Some(Statement::Say(Some(topic), self.message()?))
    }

    fn ask(&mut self) -> Option<Statement> {
        let name = self.token(Kind::Name)?.text;
        let wordings = self.translated(|_, token| Some(token.text));
        let local = self.declare(name, Some(Type::Number));
        Some(Statement::Ask(
            local,
            wordings?
                .into_iter()
                .fold(Text::default(), |text, (lang, wording)| {
                    text.with(lang, wording)
                }),
        ))
    }

    fn record(&mut self) -> Option<Statement> {
        let what = self.token(Kind::Name)?.text.to_owned();
        let mut values = Vec::new();
        while self.peek(0).kind == Kind::Name {
            let key = self.next().text.to_owned();
            self.expect("=")?;
            values.push((key, self.storable()?.expr));
            self.eat(",");
        }
        Some(Statement::Record(what, values))
    }
}
