//! Parses `can_trace`, `in_sight` and `in_full_sight`, whose clauses are tested at each place or step.

use super::Parser;
use crate::script::ast::{Barriers, Expr, Feature, Local, Operator, Sight, Trace, Type};
use crate::script::lexer::Token;
use crate::text::say;

/// The names of the two variables of a step, in a clause about a place and in one about a step.
const OF_PLACE: [&str; 2] = ["", "place"];
const OF_STEP: [&str; 2] = ["left", "entered"];

const CLAUSES: [&str; 4] = ["blocked by", "not across", "costing", "within"];

impl Parser<'_> {
    /// The rest of `can_trace(start, to goal, …)`.
    pub fn trace(&mut self, name: &Token<'_>) -> Option<Expr> {
        let start = self.start_of_search(name)?;
        self.expect("to")?;
        let left = self.declare_step();
        let goal = self.with_step(left, OF_PLACE, Self::expression)?;
        let goal = match goal.gives {
            Type::Flag => goal.expr,
            _ => Expr::binary(
                Operator::Equal,
                Expr::Local(left + 1),
                self.coerce(goal, &Type::Place)?,
            ),
        };
        let [places, sides, cost, within] = self.clauses(left)?;
        let barriers = Barriers {
            left,
            places,
            sides,
        };
        Some(Expr::Trace(Box::new(Trace {
            start,
            goal,
            barriers,
            cost,
            within,
        })))
    }

    /// The rest of `in_sight(a, b, …)` or `in_full_sight(a, b, …)`.
    pub fn sight(&mut self, name: &Token<'_>) -> Option<Expr> {
        let mut maps = self.data.maps.values();
        if !maps.any(|map| map.grid.is_some() || map.lattice.is_some()) {
            let message = say!(
                "a line of sight needs a map of hexes or squares",
                "una línea de visión necesita un mapa de hexágonos o de casillas"
            );
            let hint = say!(
                "between areas, use `can_trace`",
                "entre áreas, usa `can_trace`"
            );
            return self.refuse(name, (message, hint));
        }
        let ends = [self.start_of_search(name)?, self.value(&Type::Place)?];
        let left = self.declare_step();
        let [places, sides] = self.clauses(left)?;
        let (barriers, is_full) = (
            Barriers {
                left,
                places,
                sides,
            },
            name.text == "in_full_sight",
        );
        Some(Expr::Sight(Box::new(Sight {
            ends,
            barriers,
            is_full,
        })))
    }

    fn start_of_search(&mut self, name: &Token<'_>) -> Option<Expr> {
        self.note(Feature::MapSearch(name.text.to_owned()), &name.span);
        self.note(Feature::Place, &name.span);
        let start = self.value(&Type::Place)?;
        self.expect(",").map(|()| start)
    }

    fn declare_step(&mut self) -> Local {
        let left = self.declare("", Some(Type::Place));
        self.declare("", Some(Type::Place));
        left
    }

    /// Parses a clause, in which the two variables of a step have these names.
    fn with_step<T>(
        &mut self,
        left: Local,
        names: [&str; 2],
        parse: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        for (variable, name) in self.locals[left..].iter_mut().zip(names) {
            name.clone_into(&mut variable.name);
        }
        let outer = self.step;
        self.step = (names == OF_STEP).then_some([left, left + 1]);
        let parsed = parse(self);
        self.step = outer;
        self.end_scope(left);
        parsed
    }

    /// Any of the first `N` [`CLAUSES`], in any order, and the closing bracket.
    fn clauses<const N: usize>(&mut self, left: Local) -> Option<[Option<Expr>; N]> {
        let mut values = [const { None }; N];
        self.comma(")")?;
        while !self.eat(")") {
            let unused = Vec::from_iter((0..N).filter(|&it| values[it].is_none()));
            let is_next = |&&nth: &&usize| {
                CLAUSES[nth]
                    .split(' ')
                    .enumerate()
                    .all(|(by, it)| self.peek_is(by, it))
            };
            let Some(&nth) = unused.iter().find(is_next) else {
                let choices = unused.iter().map(|&it| CLAUSES[it]).chain([")"]);
                return self
                    .unexpected(&format!("`{}`", Vec::from_iter(choices).join("`, `")).into());
            };
            self.at += CLAUSES[nth].split(' ').count();
            let (names, wanted) = [
                (OF_PLACE, Type::Flag),
                (OF_STEP, Type::Flag),
                (OF_STEP, Type::Number),
                ([""; 2], Type::Number),
            ][nth]
                .clone();
            values[nth] = Some(self.with_step(left, names, |parser| parser.value(&wanted))?);
            self.comma(")")?;
        }
        Some(values)
    }
}
