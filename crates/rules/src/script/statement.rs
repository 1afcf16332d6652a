//! Definitions, blocks and statements.

use super::ast::{
    Block, Body, Destination, Expr, Formula, Local, Operator, Routine, Statement, Type,
};
use super::lexer::{Kind, Token};
use super::parser::{Parser, Typed};
use crate::{Text, say};

pub enum Definition {
    Formula(Formula),
    Routine(Routine),
}

impl<'a> Parser<'a> {
    /// The next formula or routine of a file, and its name.
    pub fn definition(&mut self) -> (String, Option<Definition>) {
        self.next();
        let name = self.ahead(1).text.to_owned();
        let definition = self.defined().filter(|_| !self.failed);
        self.skip_deeper_than(0);
        (name, definition)
    }

    fn defined(&mut self) -> Option<Definition> {
        let is_formula = self.eat("formula");
        if !is_formula && !self.eat("routine") {
            return self.unexpected(&say!("`formula` or `routine`", "`formula` o `routine`"));
        }
        let Token {
            text: name, span, ..
        } = self.token(Kind::Name)?;
        if self.library.formulas.contains_key(*name) || self.library.routines.contains_key(*name) {
            return self.fail(
                span.clone(),
                say!("`{name}` is defined twice", "`{name}` se define dos veces"),
                say!("rename one", "cambia el nombre de una"),
            );
        }
        self.expect("(")?;
        let mut takes = Vec::new();
        while !self.eat(")") {
            let name = self.token(Kind::Name)?.text;
            self.expect(":")?;
            takes.push(self.type_name()?);
            self.declare(name, takes.last().cloned());
            self.comma(")")?;
        }
        if !is_formula {
            let (block, returns) = self.routine_body()?;
            return Some(Definition::Routine(Routine {
                takes,
                returns,
                body: Body {
                    block,
                    locals: self.locals.len(),
                },
            }));
        }
        self.expect("=")?;
        let Typed {
            expr: value, gives, ..
        } = self.plain()?;
        self.end_of_line()?;
        Some(Definition::Formula(Formula {
            takes,
            gives,
            value,
            locals: self.locals.len(),
        }))
    }

    /// A block that may end with `return`, and the variable that takes that value.
    fn routine_body(&mut self) -> Option<(Block, Option<(Local, Type)>)> {
        if !self.is_ahead(0, ":") || !matches!(self.ahead(1).kind, Kind::Line(1..)) {
            return Some((self.block(0)?, None));
        }
        self.next();
        let Some(indent) = self.indent() else {
            return self.unexpected(&say!("an indented line", "una línea con sangría"));
        };
        let mut block = self.lines(indent, true);
        if self.indent() != Some(indent) {
            return Some((block, None));
        }
        self.next();
        let word = self.next();
        let Typed { expr, gives, .. } = self.plain()?;
        self.end_of_line()?;
        if self.indent().is_some_and(|next| next > 0) {
            return self.misplaced_return(word);
        }
        let local = self.declare("", None);
        block.push(Statement::Set(local, expr));
        Some((block, Some((local, gives))))
    }

    fn misplaced_return<T>(&mut self, word: &Token<'_>) -> Option<T> {
        self.fail(
            word.span.clone(),
            say!(
                "`return` can only be a routine's last line",
                "`return` solo puede ser la última línea de una rutina"
            ),
            say!(
                "keep the value in a variable until then",
                "guarda el valor en una variable hasta entonces"
            ),
        )
    }

    /// How far the next line is indented, if a line is next.
    pub fn indent(&self) -> Option<usize> {
        match self.ahead(0).kind {
            Kind::Line(indent) if self.at + 1 < self.tokens.len() => Some(indent),
            _ => None,
        }
    }

    fn skip_deeper_than(&mut self, indent: usize) {
        while self.at + 1 < self.tokens.len() && self.indent().is_none_or(|next| next > indent) {
            self.next();
        }
    }

    pub fn end_of_line(&mut self) -> Option<()> {
        match self.ahead(0).kind {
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

    /// The lines at one indentation. After a mistake it goes on with the next of them.
    fn lines(&mut self, indent: usize, until_return: bool) -> Block {
        let mut block = Block::new();
        while let Some(found) = self.indent().filter(|&found| found >= indent) {
            if until_return && found == indent && self.is_ahead(1, "return") {
                break;
            }
            self.next();
            let (depth, span) = (self.depth, self.ahead(0).span.clone());
            let line = if found > indent {
                self.fail(
                    span,
                    say!(
                        "this line is indented too far",
                        "esta línea tiene demasiada sangría"
                    ),
                    say!("line it up with the one above", "alinéala con la anterior"),
                )
            } else {
                self.deepen()
                    .and_then(|()| self.statement(indent))
                    .filter(|_| self.end_of_line().is_some())
            };
            self.depth = depth;
            match line {
                Some(line) => block.extend(line),
                None => loop {
                    self.skip_deeper_than(indent);
                    if self.indent() != Some(indent)
                        || !(self.is_ahead(1, "else") || self.is_ahead(1, "elif"))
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
    fn block(&mut self, outer: usize) -> Option<Block> {
        self.expect(":")?;
        self.deepen()?;
        let scope = self.locals.len();
        let block = match (self.ahead(0).kind, self.indent()) {
            (_, Some(indent)) if indent > outer => Some(self.lines(indent, false)),
            (Kind::Line(_), _) => {
                self.unexpected(&say!("an indented line", "una línea con sangría"))
            }
            _ => self.statement(outer),
        };
        self.forget(scope);
        block
    }

    fn statement(&mut self, indent: usize) -> Option<Block> {
        let first = self.ahead(0);
        let is_keyword = first.kind == Kind::Name
            && !["=", "+=", "-=", ".", "["]
                .iter()
                .any(|sign| self.is_ahead(1, sign));
        let start = self.at;
        self.next();
        let statement = match first.text {
            _ if !is_keyword => None,
            "let" if self.is_fetch() => Some(self.fetch()),
            "return" => Some(self.misplaced_return(first)),
            "let" => Some(
                self.binding(|parser| parser.plain().map(|value| (value.gives, value.expr)))
                    .map(|(local, value)| Statement::Set(local, value)),
            ),
            "if" => Some(self.branch(indent)),
            "while" => Some(
                self.value(&Type::Flag)
                    .and_then(|condition| Some(Statement::While(condition, self.block(indent)?))),
            ),
            "for" => {
                let scope = self.locals.len();
                let statement = self
                    .members()
                    .and_then(|members| Some(Statement::For(members, self.block(indent)?)));
                self.forget(scope);
                Some(statement)
            }
            "roll" => Some(self.roll()),
            "ask" => Some(self.ask()),
            "say" => Some(
                self.translated(|parser, quoted| parser.parts(quoted.text, quoted.span.start + 1))
                    .map(Statement::Say),
            ),
            "record" => Some(self.record()),
            "place" => {
                Some(
                    self.binding(Self::placing)
                        .map(|(local, (kind, row, at))| Statement::Place {
                            local,
                            kind,
                            row,
                            at,
                        }),
                )
            }
            "draw" if self.is_ahead(1, "=") => Some(
                self.binding(Self::drawing)
                    .map(|(local, (deck, to))| Statement::Draw { local, deck, to }),
            ),
            "discard" if !self.is_ahead(0, "(") => Some(self.discarding()),
            "shuffle" if !self.is_ahead(0, "(") => Some(self.shuffling()),
            "move" => Some(self.moving()),
            "remove" => Some(self.loose_piece().map(Statement::Remove)),
            "advance" => Some(self.advance(first)),
            "stop" => Some(Some(Statement::Stop)),
            _ if self.eat("(") => Some(self.routine_call(first)),
            _ => None,
        };
        match statement {
            Some(statement) => Some(vec![statement?]),
            None => {
                self.at = start;
                self.change()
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
        let follows = |word| self.indent() == Some(indent) && self.is_ahead(1, word);
        let (is_elif, is_else) = (follows("elif"), follows("else"));
        self.at += 2 * usize::from(is_elif || is_else);
        let otherwise = match (is_elif, is_else) {
            (true, _) => vec![self.branch(indent)?],
            (_, true) => self.block(indent)?,
            _ => Block::new(),
        };
        Some(Statement::If(condition, then, otherwise))
    }

    fn change(&mut self) -> Option<Block> {
        let target = self.expression()?;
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
    fn is_fetch(&self) -> bool {
        self.is_ahead(3, "(") && self.library.routines.contains_key(self.ahead(2).text)
    }

    fn fetch(&mut self) -> Option<Statement> {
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
        Some(Statement::Fetch(local, index, arguments))
    }

    fn routine_call(&mut self, name: &Token<'_>) -> Option<Statement> {
        let library = self.library;
        match library.routines.get_full(name.text) {
            Some((index, _, routine)) => {
                Some(Statement::Call(index, self.arguments(&routine.takes)?))
            }
            None if library.broken.iter().any(|broken| broken == name.text) => self.give_up(),
            None => {
                let what = say!("a routine defined before this", "una rutina definida antes");
                self.unknown(
                    name.text,
                    name.span.clone(),
                    &what,
                    library.routines.keys().map(String::as_str),
                )
            }
        }
    }

    fn advance(&mut self, word: &Token<'_>) -> Option<Statement> {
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
        Some(Statement::Advance)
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
        while self.ahead(0).kind == Kind::Name {
            let key = self.next().text.to_owned();
            self.expect("=")?;
            values.push((key, self.plain()?.expr));
            self.eat(",");
        }
        Some(Statement::Record(what, values))
    }

    fn placing(&mut self) -> Option<(Type, (String, Expr, Destination))> {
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

    fn moving(&mut self) -> Option<Statement> {
        let (kind, piece) = self.piece()?;
        self.expect("to")?;
        Some(Statement::Move {
            kind,
            piece,
            to: self.destination()?,
        })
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

    fn loose_piece(&mut self) -> Option<Expr> {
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
        if self.is_ahead(0, "hex") && self.is_ahead(1, "(") {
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
        let written = self.ahead(0).text;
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
            None => {
                let places = data
                    .maps
                    .keys()
                    .flat_map(|map| data.places(map))
                    .map(|(id, _)| id);
                self.unknown(
                    written,
                    place.span,
                    &say!("an area or a box", "un área ni una caja"),
                    places,
                )
            }
        }
    }
}
