//! Parses calls of formulas and of built-in functions, and the collections that counts and loops go
//! through.

use super::Parser;
use crate::script::ast::{Collection, Expr, Feature, Fold, Members, Operator, Type};
use crate::script::declarations::{Declaration, Status};
use crate::script::lexer::{Kind, Token};
use crate::script::{ScriptError, typos};
use crate::text::say;

const FUNCTIONS: &[&str] = &[
    "min",
    "max",
    "abs",
    "length",
    "result",
    "column",
    "heading",
    "count",
    "any",
    "first",
    "sum",
    "most",
    "least",
    "round_up",
    "round_down",
    "distance",
    "between",
    "space",
    "can_trace",
    "in_sight",
    "in_full_sight",
    "cards_in",
    "discards_in",
];

/// Whether a name is that of a built-in function.
pub fn is_built_in(name: &str) -> bool {
    FUNCTIONS.contains(&name)
}

impl<'a> Parser<'a> {
    /// Whether `name`, called in an expression, means a built-in function. A definition may take
    /// such a name, but replaces the function only in the source that follows it.
    pub fn means_built_in(&self, name: &str) -> bool {
        let is_earlier = |it: &Declaration| it.position < self.position;
        is_built_in(name) && !self.library.declared.get(name).is_some_and(is_earlier)
    }

    /// Reports a call of a built-in function that a later definition replaces, since its meaning
    /// would change with the order of the files. The call stays usable, for modules already built.
    fn report_ambiguous_call(&mut self, name: &Token<'_>) {
        let is_later =
            |it: &Declaration| (self.position.saturating_add(1)..usize::MAX).contains(&it.position);
        if is_built_in(name.text) && self.library.declared.get(name.text).is_some_and(is_later) {
            let text = name.text;
            self.errors.push(ScriptError {
                span: name.span.clone(),
                message: say!(
                    "`{text}` is both a built-in function and one of your definitions",
                    "`{text}` es a la vez una función incorporada y una de tus definiciones"
                ),
                hint: say!(
                    "give your `{text}` another name",
                    "da otro nombre a tu `{text}`"
                ),
                first: None,
            });
        }
    }

    /// Fails, with no error of its own, if `name` is a definition that is broken or not parsed yet.
    pub fn require(&mut self, name: &Token<'_>) -> Option<()> {
        let Some((index, _, declaration)) = self.library.declared.get_full(name.text) else {
            return Some(());
        };
        match declaration.status {
            Status::Parsed => return Some(()),
            Status::Unparsed | Status::Waiting(_) => self.blocked.push((index, name.span.clone())),
            Status::Broken => {}
        }
        self.give_up()
    }

    /// The names of the formulas, or else the routines, that a hint may offer.
    pub fn callable(&self, is_formula: bool) -> impl Iterator<Item = &'a str> + use<'a> {
        let declared = self.library.declared.iter();
        declared
            .filter(move |(_, it)| it.is_formula == is_formula)
            .filter(|(_, it)| matches!(it.status, Status::Parsed | Status::Unparsed))
            .map(|(name, _)| name.as_str())
    }

    /// The rest of a call, after its opening bracket.
    pub fn call(&mut self, name: &Token<'_>) -> Option<(Expr, Type)> {
        let library = self.library;
        if !self.means_built_in(name.text) {
            self.require(name)?;
            if let Some((index, _, formula)) = library.formulas.get_full(name.text) {
                self.note_call(index, name.text, &name.span);
                return Some((
                    Expr::Call(index, self.arguments(&formula.takes)?),
                    formula.gives.clone(),
                ));
            }
        }
        self.report_ambiguous_call(name);
        let number = |expr| Some((expr, Type::Number));
        match name.text {
            "min" | "max" | "length" => {
                let pair = self
                    .arguments(&[Type::Number, Type::Number])?
                    .try_into()
                    .ok()?;
                number(Expr::Binary(
                    match name.text {
                        "min" => Operator::Min,
                        "max" => Operator::Max,
                        _ => Operator::Length,
                    },
                    pair,
                ))
            }
            "abs" => {
                let value = self.arguments(&[Type::Number])?.pop()?;
                number(Expr::binary(Operator::AbsDiff, value, Expr::number(0)))
            }
            "round_up" | "round_down" => number(self.rounding(name)?),
            "distance" => number(self.distance(name)?),
            "between" => Some((self.between(name)?, Type::Flag)),
            "space" => Some((self.space()?, Type::Place)),
            "can_trace" => Some((self.trace(name)?, Type::Flag)),
            "in_sight" | "in_full_sight" => Some((self.sight(name)?, Type::Flag)),
            "cards_in" | "discards_in" => number(self.pile_size(name)?),
            "result" | "column" | "heading" => self.look_up(name.text),
            text if is_built_in(text) => self.fold(text),
            text if library.routines.contains_key(text) => self.fail(
                name.span.clone(),
                say!(
                    "`{text}` is a routine, and cannot be part of an expression",
                    "`{text}` es una rutina, y no puede formar parte de una expresión"
                ),
                match self.is_rule {
                    true => say!(
                        "a rule can call only a formula",
                        "una regla solo puede llamar a una fórmula"
                    ),
                    false
                        if self
                            .tokens
                            .get(1)
                            .is_some_and(|first| first.text == "formula") =>
                    {
                        say!(
                            "a formula can call only another formula",
                            "una fórmula solo puede llamar a otra fórmula"
                        )
                    }
                    false => say!(
                        "call it first, as in: let x = {text}(…)",
                        "llámala antes, así: let x = {text}(…)"
                    ),
                },
            ),
            text => {
                if let Some(typo) = typos::of_name(text) {
                    return self.refuse(name, typo);
                }
                let what = say!("a formula", "una fórmula");
                self.unknown(
                    text,
                    name.span.clone(),
                    &what,
                    self.callable(true).chain(FUNCTIONS.iter().copied()),
                )
            }
        }
    }

    /// The rest of `round_up` or `round_down`. Rounding a single division becomes an integer division,
    /// which Vassal can do.
    fn rounding(&mut self, name: &Token<'_>) -> Option<Expr> {
        let start = self.uses.len();
        let (is_division, [dividend, divisor]) = match self.arguments(&[Type::Number])?.pop()? {
            Expr::Binary(Operator::Divide, pair) => {
                // The outermost division was the last thing noted.
                self.uses.pop();
                (true, *pair)
            }
            value => (false, [value, Expr::number(1)]),
        };
        // A division inside a called formula is part of that formula's value. It counts as late only if
        // there is no division here to round.
        let inside = self.uses[start..].iter();
        let mut inside = inside.filter(|it| it.through.is_none() || !is_division);
        if inside.any(|it| it.feature == Feature::Division) {
            self.note(Feature::LateRounding, &name.span);
        }
        let signed = |value| match name.text {
            "round_up" => Expr::binary(Operator::Subtract, Expr::number(0), value),
            _ => value,
        };
        let quotient = Expr::binary(Operator::DivideDown, signed(dividend), divisor);
        Some(signed(quotient))
    }

    pub fn dice_table(&mut self) -> Option<(String, crate::Dice)> {
        let span = self.peek(0).span.clone();
        let table = self.table_name()?;
        self.data.tables[table]
            .dice
            .map(|dice| (table.to_owned(), dice))
            .or_else(|| {
                self.fail(
                    span,
                    say!(
                        "`{table}` is not a dice table",
                        "`{table}` no es una tabla de dados"
                    ),
                    say!("give it `dice`", "dale `dice`"),
                )
            })
    }

    /// The values of a call, and its closing bracket.
    pub fn arguments(&mut self, takes: &[Type]) -> Option<Vec<Expr>> {
        let mut values = Vec::new();
        for wanted in takes {
            if self.peek_is(0, ")") {
                return self.unexpected(&super::describe(wanted));
            }
            values.push(self.value(wanted)?);
            self.comma(")")?;
        }
        self.expect(")").map(|()| values)
    }

    pub fn fold(&mut self, name: &str) -> Option<(Expr, Type)> {
        let scope = self.locals.len();
        let members = self.members()?;
        let (member, holds) = (
            Expr::Local(members.local),
            self.locals[members.local].holds.clone()?,
        );
        let (fold, value) = match name {
            "count" => (Fold::Sum, Expr::number(1)),
            "any" => (Fold::Any, Expr::number(1)),
            "first" => (Fold::First, member),
            _ => {
                let fold = [("sum", Fold::Sum), ("most", Fold::Most)]
                    .into_iter()
                    .find(|(word, _)| *word == name);
                self.expect(":")?;
                (
                    fold.map_or(Fold::Least, |(_, fold)| fold),
                    self.value(&Type::Number)?,
                )
            }
        };
        self.expect(")")?;
        self.end_scope(scope);
        let folded = Expr::Fold(fold, Box::new(members), Box::new(value));
        Some(match name {
            "any" => (
                Expr::binary(Operator::Less, Expr::number(0), folded),
                Type::Flag,
            ),
            "first" => (folded, holds),
            _ => (folded, Type::Number),
        })
    }

    /// `x in S where c`, which declares `x`.
    pub fn members(&mut self) -> Option<Members> {
        let name = self.token(Kind::Name)?.text;
        if !self.peek_is(0, "in") && self.table(name).is_some() {
            let message = say!(
                "each member of `{name}` needs a name",
                "cada miembro de `{name}` necesita un nombre"
            );
            let hint = say!("write `x in {name}`", "escribe `x in {name}`");
            return self.refuse(&self.tokens[self.at - 1], (message, hint));
        }
        self.expect("in")?;
        let is_table = self.local(self.peek(0).text).is_none()
            && !self.peek_is(1, ".")
            && !self.peek_is(1, "[");
        let (of, holds) = if is_table && (self.peek_is(0, "rows") || !self.peek_is(1, "(")) {
            let is_rows = self.peek_is(0, "rows");
            match self.type_name()? {
                Type::Piece(kind) => (Collection::Pieces(kind.clone()), Type::Piece(kind)),
                Type::Row(kind) if self.data.tables[&kind].is_kind && !is_rows => {
                    (Collection::Pieces(kind.clone()), Type::Row(kind))
                }
                Type::Row(table) => {
                    let ids: String = self.data.tables[&table]
                        .rows
                        .keys()
                        .flat_map(|id| [id, ","])
                        .collect();
                    (Collection::List(Expr::word(ids)), Type::Row(table))
                }
                _ => {
                    return self
                        .unexpected(&say!("a table or a kind", "una tabla o un tipo de ficha"));
                }
            }
        } else {
            let list = self.binary(2)?;
            let (holds, list) = self.list(list)?;
            (Collection::List(list), holds)
        };
        let near = match of {
            Collection::Pieces(_) => self.near()?,
            Collection::List(_) => None,
        };
        let local = self.declare(name, Some(holds));
        let filter = if self.eat("where") {
            Some(self.value(&Type::Flag)?)
        } else {
            None
        };
        Some(Members {
            local,
            of,
            near,
            filter,
        })
    }

    pub fn type_name(&mut self) -> Option<Type> {
        for (name, plain) in [
            ("number", Type::Number),
            ("flag", Type::Flag),
            ("word", Type::Word),
        ] {
            if self.eat(name) {
                return Some(plain);
            }
        }
        if self.table("place").is_none() && self.eat("place") {
            return Some(Type::Place);
        }
        if self.peek_is(0, "rows") && self.peek_is(1, "(") {
            self.at += 2;
            let table = self.table_name()?;
            return self.expect(")").map(|()| Type::Row(table.to_owned()));
        }
        self.table_name()
            .map(|table| Type::member_of(self.data, table))
    }
}
