//! Parses expressions, from the operator of lowest precedence down to single values.

use super::{Parser, Typed, find_id};
use crate::script::ast::{Expr, Feature, Operator, Scalar, Type};
use crate::script::lexer::{Kind, Token};
use crate::script::typos;
use crate::text::say;
use crate::{Fraction, FractionError, SIDES, suggest};

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl Parser<'_> {
    /// An expression that is the whole of the text.
    pub fn whole_expression(&mut self, wanted: &Type) -> Option<Expr> {
        self.next();
        let value = self.value(wanted)?;
        if self.at + 1 < self.tokens.len() {
            return self.unexpected(&say!("nothing more", "nada más"));
        }
        Some(value)
    }

    pub fn value(&mut self, wanted: &Type) -> Option<Expr> {
        let value = self.expression()?;
        self.coerce(value, wanted)
    }

    /// An expression whose value can be stored in a variable, as a text cannot.
    pub fn storable(&mut self) -> Option<Typed> {
        let value = self.expression()?;
        if value.gives == Type::Text {
            let hint = say!(
                "keep its row instead, and put the text in a `say`",
                "guarda su fila, y pon el texto en un `say`"
            );
            return self.fail(
                value.span,
                say!("text can only be said", "un texto solo se puede decir"),
                hint,
            );
        }
        Some(value)
    }

    pub fn expression(&mut self) -> Option<Typed> {
        let depth = self.depth;
        // A bracket takes far more stack to read than an operator does.
        self.depth += 3;
        let value = self.nest().and_then(|()| self.conditional());
        self.depth = depth;
        self.within_size(value?)
    }

    pub fn typed(&self, expr: Expr, gives: Type, start: usize) -> Typed {
        Typed {
            expr,
            gives,
            span: self.span_since(start),
        }
    }

    fn conditional(&mut self) -> Option<Typed> {
        let start = self.peek(0).span.start;
        if !self.eat("if") {
            return self.binary(0);
        }
        let condition = self.value(&Type::Flag)?;
        self.expect("then")?;
        let then = self.storable()?;
        self.expect("else")?;
        let otherwise = self.storable()?;
        let (then, otherwise, gives) = self.unify(then, otherwise)?;
        Some(self.typed(Expr::choose(condition, then, otherwise), gives, start))
    }

    /// The binary operators of one level of precedence, which group from the left.
    pub fn binary(&mut self, level: usize) -> Option<Typed> {
        const LEVELS: [(&[(&str, Operator)], Type); 4] = [
            (&[("or", Operator::Or)], Type::Flag),
            (&[("and", Operator::And)], Type::Flag),
            (
                &[("+", Operator::Add), ("-", Operator::Subtract)],
                Type::Number,
            ),
            (
                &[
                    ("*", Operator::Multiply),
                    ("/", Operator::Divide),
                    ("%", Operator::Remainder),
                ],
                Type::Number,
            ),
        ];
        let operand = |parser: &mut Self| match level {
            1 => parser.comparison(),
            3 => parser.unary(),
            _ => parser.binary(level + 1),
        };
        let (operators, gives) = LEVELS[level].clone();
        let mut left = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.peek_is(0, sign)) {
            let sign = self.next();
            self.nest()?;
            let (start, right) = (left.span.start, operand(self)?);
            if operator == Operator::Divide {
                self.note(Feature::Division, &sign.span);
            }
            let expr = Expr::binary(
                operator,
                self.coerce(left, &gives)?,
                self.coerce(right, &gives)?,
            );
            left = self.typed(expr, gives.clone(), start);
        }
        Some(left)
    }

    fn comparison(&mut self) -> Option<Typed> {
        let start = self.peek(0).span.start;
        let not = |expr| Expr::Not(Box::new(expr));
        if self.eat("not") {
            self.nest()?;
            let value = self.comparison()?;
            let expr = not(self.coerce(value, &Type::Flag)?);
            return Some(self.typed(expr, Type::Flag, start));
        }
        let left = self.binary(2)?;
        self.no_typo_follows()?;
        let mut signs = COMPARISONS.into_iter().chain(["in", "not"]);
        let Some(sign) = signs.find(|sign| self.eat(sign)) else {
            return Some(left);
        };
        let expr = match sign {
            "in" => self.membership(left)?,
            "not" => not(self.expect("in").and_then(|()| self.membership(left))?),
            "==" | "!=" => {
                let right = self.binary(2)?;
                let span = right.span.clone();
                let (left, right, shared) = self.unify(left, right)?;
                if matches!(shared, Type::Text | Type::Rows(_) | Type::Places) {
                    let hint = say!(
                        "compare the rows that hold them",
                        "compara las filas que los contienen"
                    );
                    return self.fail(
                        span,
                        say!(
                            "texts and lists cannot be compared",
                            "los textos y las listas no se pueden comparar"
                        ),
                        hint,
                    );
                }
                let equal = Expr::binary(Operator::Equal, left, right);
                if sign == "==" { equal } else { not(equal) }
            }
            _ => {
                let right = self.binary(2)?;
                let (left, right) = (
                    self.coerce(left, &Type::Number)?,
                    self.coerce(right, &Type::Number)?,
                );
                let operator = if sign.len() == 1 {
                    Operator::Less
                } else {
                    Operator::AtMost
                };
                if sign.starts_with('<') {
                    Expr::binary(operator, left, right)
                } else {
                    Expr::binary(operator, right, left)
                }
            }
        };
        if COMPARISONS.iter().any(|sign| self.peek_is(0, sign)) {
            let message = say!(
                "comparisons cannot be chained",
                "las comparaciones no se pueden encadenar"
            );
            let hint = say!(
                "join them with `and`, as in: 1 <= x and x <= 3",
                "únelas con `and`, como en: 1 <= x and x <= 3"
            );
            return self.refuse(self.peek(0), (message, hint));
        }
        self.no_typo_follows()?;
        Some(self.typed(expr, Type::Flag, start))
    }

    fn membership(&mut self, item: Typed) -> Option<Expr> {
        if self.eat("[") {
            let item = self.within_size(item)?;
            let mut any = Expr::Literal(Scalar::Flag(false));
            while !self.eat("]") {
                self.nest()?;
                let member = self.storable()?;
                let (item, member, _) = self.unify(item.clone(), member)?;
                any = Expr::binary(
                    Operator::Or,
                    any,
                    Expr::binary(Operator::Equal, item, member),
                );
                self.comma("]")?;
            }
            return Some(any);
        }
        let list = self.binary(2)?;
        let (holds, list) = self.list(list)?;
        Some(Expr::binary(Operator::In, self.coerce(item, &holds)?, list))
    }

    /// A list, and the type of its members.
    pub fn list(&mut self, value: Typed) -> Option<(Type, Expr)> {
        match value.gives {
            Type::Rows(table) => Some((Type::Row(table), value.expr)),
            Type::Places => Some((Type::Place, value.expr)),
            _ => self.fail(
                value.span,
                say!("this is not a list", "esto no es una lista"),
                say!("use an `any_of` field", "usa un campo `any_of`"),
            ),
        }
    }

    /// The comma after an item, which the last may lack.
    pub fn comma(&mut self, close: &str) -> Option<()> {
        if self.peek_is(0, close) {
            Some(())
        } else {
            self.expect(",")
        }
    }

    pub fn unary(&mut self) -> Option<Typed> {
        let start = self.peek(0).span.start;
        if !self.eat("-") {
            let value = self.primary()?;
            return self.members_of(value);
        }
        self.nest()?;
        let value = self.unary()?;
        let expr = Expr::binary(
            Operator::Subtract,
            Expr::number(0),
            self.coerce(value, &Type::Number)?,
        );
        Some(self.typed(expr, Type::Number, start))
    }

    fn primary(&mut self) -> Option<Typed> {
        let token = self.peek(0);
        if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            return Some(self.typed(inner.expr, inner.gives, token.span.start));
        }
        if matches!(token.kind, Kind::Sign | Kind::Line(_)) {
            return self.unexpected(&say!("a value", "un valor"));
        }
        self.next();
        let (expr, gives) = match token.kind {
            Kind::Number => (Expr::Literal(self.number_literal(token)?), Type::Number),
            Kind::Quoted => (Expr::word(self.id(token)?), Type::Word),
            _ if self.eat("(") => self.call(token)?,
            _ => self.identifier(token)?,
        };
        Some(self.typed(expr, gives, token.span.start))
    }

    fn number_literal(&mut self, token: &Token<'_>) -> Option<Scalar> {
        let text = token.text;
        let (message, hint) = match text.parse::<Fraction>() {
            Ok(number) if i32::try_from(number.floor()).is_ok() => {
                if number.whole().is_none() {
                    self.note(Feature::Fraction(text.to_owned()), &token.span);
                }
                return Some(number.into());
            }
            Err(error @ FractionError::NearlyThirds(_)) => (error.message(text), error.hint()),
            _ => (
                FractionError::Unreadable.message(text),
                say!(
                    "numbers are under 2147483648; dice are thrown with `roll`, in a script",
                    "los números son menores de 2147483648; los dados se tiran con `roll`, en un guion"
                ),
            ),
        };
        self.fail(token.span.clone(), message, hint)
    }

    fn id<'t>(&mut self, token: &Token<'t>) -> Option<&'t str> {
        let text = token.text;
        if text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
        {
            return Some(text);
        }
        let hint = say!(
            "a word has only ASCII letters, digits, `-` and `_`",
            "una palabra solo lleva letras ASCII, dígitos, `-` y `_`"
        );
        self.fail(
            token.span.clone(),
            say!("`{text}` cannot be an id", "`{text}` no puede ser un id"),
            hint,
        )
    }

    fn identifier(&mut self, token: &Token<'_>) -> Option<(Expr, Type)> {
        let name = token.text;
        if let Some(local) = self.local(name) {
            if self.is_rule {
                self.note(Feature::Variable(local), &token.span);
            }
            return self.locals[local]
                .holds
                .clone()
                .map(|holds| (Expr::Local(local), holds))
                .or_else(|| self.give_up());
        }
        if let Some(flag) = self.way_flag(name) {
            return Some((flag, Type::Flag));
        }
        if let Some(level) = find_id(name, self.data.turn.keys()) {
            return Some((
                Expr::Turn(level.to_owned()),
                self.data.turn[level]
                    .clone()
                    .map_or(Type::Number, Type::Row),
            ));
        }
        if let Some(table) = self.table(name) {
            return Some((self.row_of(table)?, Type::Row(table.to_owned())));
        }
        Some(match name {
            "true" | "false" => (Expr::Literal(Scalar::Flag(name == "true")), Type::Flag),
            "none" => (Expr::word(""), Type::Word),
            "player" => {
                self.note(Feature::Player, &token.span);
                (Expr::Player, Type::Row(SIDES.to_owned()))
            }
            _ => return self.unknown_name(token),
        })
    }

    fn unknown_name<T>(&mut self, token: &Token<'_>) -> Option<T> {
        let name = token.text;
        let this = self
            .local("this")
            .and_then(|this| match &self.locals[this].holds {
                Some(Type::Row(kind) | Type::Piece(kind)) => self.data.tables.get(kind),
                _ => None,
            });
        let locals = self.locals.iter().map(|variable| &variable.name);
        let known: Vec<_> = (locals.filter(|name| !name.is_empty()))
            .chain(self.data.turn.keys())
            .chain(self.data.tables.keys())
            .map(String::as_str)
            .chain(self.way_kinds().filter(|_| self.step.is_some()))
            .map(|id| id.replace('-', "_"))
            .collect();
        let mut tables = self.data.tables.values();
        let hint = if this.is_some_and(|kind| kind.fields.contains_key(name)) {
            suggest::did_you_mean(&format!("this.{name}"))
        } else if self.is_rule && typos::STATEMENTS.contains(&name) && !self.peek_is(0, ".") {
            say!(
                "a rule is one expression, and has no statements; put a shared value in a formula",
                "una regla es una sola expresión, sin instrucciones; pon un valor compartido en una fórmula"
            )
        } else if let Some(typo) = typos::of_name(name) {
            return self.refuse(token, typo);
        } else if self.callable(true).any(|formula| formula == name) {
            say!(
                "a formula is called with brackets: {name}(…)",
                "una fórmula se llama con paréntesis: {name}(…)"
            )
        } else if tables.any(|table| table.rows.contains_key(name)) {
            say!(
                "an id goes in quotes: '{name}'",
                "un id va entre comillas: '{name}'"
            )
        } else {
            suggest::suggest(name, known.iter().map(String::as_str))
        };
        let message = say!(
            "`{name}` is not a variable or a table",
            "`{name}` no es una variable ni una tabla"
        );
        self.fail(token.span.clone(), message, hint)
    }

    /// The row after a table's name: `.row` or `[id]`.
    fn row_of(&mut self, table: &str) -> Option<Expr> {
        let wanted = Type::Row(table.to_owned());
        if self.eat(".") {
            let name = self.token(Kind::Name)?;
            let id = find_id(name.text, self.data.tables[table].rows.keys()).unwrap_or(name.text);
            return self.coerce(
                self.typed(Expr::word(id), Type::Word, name.span.start),
                &wanted,
            );
        }
        self.expect("[")?;
        let id = self.expression()?;
        self.expect("]")?;
        if matches!(id.expr, Expr::Literal(_)) {
            return self.coerce(id, &wanted);
        }
        Some(Expr::AsRow {
            table: table.to_owned(),
            id: Box::new(self.coerce(id, &Type::Word)?),
        })
    }
}
