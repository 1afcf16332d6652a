//! Quick tests that rule out most pieces before a script's filter is tried on them.
//!
//! A script changes the game as it goes, so it cannot keep an index as a rule does. A piece that gets
//! through the sieve is still put to the whole filter, so the sieve only has to leave none out.

use super::Evaluator;
use crate::script::RunError;
use crate::script::ast::{Expr, Local, Members, Operator, PieceAttribute, Scalar};
use crate::script::trace::Reads;
use crate::{Piece, Text};

/// One term of a filter, as a test of a piece's own text.
pub enum Test<'a> {
    /// It is at a place with this name.
    Place(&'a Text),
    /// It is on a map with this name.
    Map(&'a Text),
    Equals(&'a str, Scalar),
    Exceeds(&'a str, i32),
}

impl Test<'_> {
    pub fn may_pass(&self, piece: &Piece) -> bool {
        let text = |field| piece.property(field).unwrap_or_default();
        let number = |field| text(field).parse::<i32>().unwrap_or_default();
        match self {
            Self::Place(name) => piece.location.as_ref().is_some_and(|it| name.matches(it)),
            Self::Map(name) => piece.map.as_ref().is_some_and(|it| name.matches(it)),
            Self::Equals(field, Scalar::Word(word)) => text(field) == word,
            Self::Equals(field, Scalar::Number(wanted)) => number(field) == *wanted,
            Self::Equals(field, Scalar::Flag(flag)) => (text(field) == "true") == *flag,
            Self::Equals(_, Scalar::Fraction(_)) => true,
            Self::Exceeds(field, least) => number(field) > *least,
        }
    }
}

/// What `expr` reads of the piece in the variable `member`, if that is all that it does.
fn attribute(expr: &Expr, member: Local) -> Option<&PieceAttribute> {
    match expr {
        Expr::Attribute { piece, what, .. } if **piece == Expr::Local(member) => Some(what),
        _ => None,
    }
}

/// Whether `expr` reads only variables that were declared before `member`.
fn is_outer(expr: &Expr, member: Local) -> bool {
    match expr {
        Expr::Local(local) => *local < member,
        Expr::Fold(..) => false,
        _ => expr.parts().into_iter().all(|part| is_outer(part, member)),
    }
}

impl<'a> Evaluator<'a> {
    /// The tests that every member which passes the filter must pass, the cheapest first.
    pub(super) fn sieve<'e>(
        &self,
        members: &'e Members,
        locals: &mut [Scalar],
    ) -> Result<Vec<Test<'e>>, RunError>
    where
        'a: 'e,
    {
        let mut tests = Vec::new();
        // The audit cannot see which fields a sieve reads.
        if self.pieces.is_some() || self.trace.is_some_and(Reads::is_watching) {
            return Ok(tests);
        }
        let mut terms = Vec::from_iter(members.filter.iter().map(|it| (it, members.local)));
        while let Some((term, member)) = terms.pop() {
            match term {
                Expr::Binary(Operator::And, both) => {
                    terms.extend(both.iter().rev().map(|it| (it, member)))
                }
                // Inside a formula of the member alone, that is variable 0 and there is no outer one.
                Expr::Call(index, arguments) if arguments[..] == [Expr::Local(member)] => {
                    terms.push((&self.library.formulas[*index].value, 0));
                }
                _ => tests.extend(self.test(term, member, locals)?),
            }
        }
        tests.sort_by_key(|test| !matches!(test, Test::Place(_) | Test::Map(_)));
        Ok(tests)
    }

    fn test<'e>(
        &self,
        term: &'e Expr,
        member: Local,
        locals: &mut [Scalar],
    ) -> Result<Option<Test<'e>>, RunError>
    where
        'a: 'e,
    {
        let field = |expr| match attribute(expr, member) {
            Some(PieceAttribute::Field(field)) => Some(field.as_str()),
            _ => None,
        };
        let Expr::Binary(operator, sides) = term else {
            return Ok(field(term).map(|field| Test::Equals(field, Scalar::Flag(true))));
        };
        let [left, right] = &**sides;
        Ok(match (operator, left) {
            (Operator::Less, Expr::Literal(Scalar::Number(least))) => {
                field(right).map(|field| Test::Exceeds(field, *least))
            }
            (Operator::Equal, _) if is_outer(right, member) => {
                match (left, attribute(left, member)) {
                    (_, Some(PieceAttribute::Field(field))) => {
                        Some(Test::Equals(field, self.value(right, locals)?))
                    }
                    (_, Some(PieceAttribute::Map)) => {
                        let map = self.data.maps.get(&*self.word(right, locals)?);
                        map.map(|map| Test::Map(&map.name))
                    }
                    (Expr::AsRow { table, id }, _)
                        if attribute(id, member) == Some(&PieceAttribute::Place) =>
                    {
                        let id = self.word(right, locals)?;
                        // Another map may have a box or a cell with the same id, and another name.
                        let mut maps = self.data.maps.values();
                        let is_shared = maps.any(|map| {
                            map.boxes.contains_key(&*id)
                                || map
                                    .grid
                                    .as_ref()
                                    .is_some_and(|grid| grid.find(&id).is_some())
                                || map.areas.as_ref().is_some_and(|areas| areas != table)
                        });
                        let row = self.data.tables[table]
                            .rows
                            .get(&*id)
                            .filter(|_| !is_shared);
                        row.map(|row| Test::Place(&row.name))
                    }
                    _ => None,
                }
            }
            _ => None,
        })
    }
}
