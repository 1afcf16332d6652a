//! Quick tests that rule out most pieces before a script's filter is tried on them.
//!
//! A script changes the game as it goes, so it cannot keep an index as a rule does. A piece that gets
//! through the sieve is still put to the whole filter, so the sieve only has to leave none out.

use super::Evaluator;
use crate::script::RunError;
use crate::script::ast::{Expr, Local, Members, Operator, PieceAttribute, Scalar};
use crate::script::state_access;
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
    /// Its serial has this number.
    Number(i32),
    /// It passes all of one list, or all of the other.
    Either([Vec<Self>; 2]),
    Never,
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
            Self::Number(wanted) => state_access::number(piece).unwrap_or_default() == *wanted,
            Self::Either(lists) => (lists.iter()).any(|it| it.iter().all(|it| it.may_pass(piece))),
            Self::Never => false,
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

/// Whether `expr` is sure to be the same whichever piece is in the variable `member`.
fn is_outer(expr: &Expr, member: Local) -> bool {
    match expr {
        Expr::Local(local) => *local != member,
        Expr::Literal(_) => true,
        Expr::Attribute { piece, .. } => is_outer(piece, member),
        Expr::Binary(_, both) => both.iter().all(|part| is_outer(part, member)),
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
        if let Some(filter) = &members.filter {
            self.add_tests(filter, members.local, locals, &mut tests)?;
        }
        tests.sort_by_key(|test| !matches!(test, Test::Place(_) | Test::Map(_)));
        Ok(tests)
    }

    fn add_tests<'e>(
        &self,
        term: &'e Expr,
        member: Local,
        locals: &mut [Scalar],
        tests: &mut Vec<Test<'e>>,
    ) -> Result<(), RunError>
    where
        'a: 'e,
    {
        match term {
            _ if matches!(tests.last(), Some(Test::Never)) => {}
            Expr::Binary(Operator::And, both) => {
                self.add_tests(&both[0], member, locals, tests)?;
                self.add_tests(&both[1], member, locals, tests)?;
            }
            _ if is_outer(term, member) => {
                tests.extend((!self.holds(term, locals)?).then_some(Test::Never));
            }
            Expr::Binary(Operator::Or, both) => {
                let mut lists = [Vec::new(), Vec::new()];
                self.add_tests(&both[0], member, locals, &mut lists[0])?;
                self.add_tests(&both[1], member, locals, &mut lists[1])?;
                tests.push(Test::Either(lists));
            }
            Expr::Call(index, arguments) => {
                let mut inner = (0..).zip(arguments).filter(|it| !is_outer(it.1, member));
                if let (Some((at, Expr::Local(_))), None) = (inner.next(), inner.next()) {
                    let formula = &self.library.formulas[*index];
                    let mut frame = self.frame(arguments, formula.locals, locals)?;
                    self.add_tests(&formula.value, at, &mut frame, tests)?;
                }
            }
            _ => tests.extend(self.test(term, member, locals)?),
        }
        Ok(())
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
                    (_, Some(PieceAttribute::Row)) => {
                        Some(Test::Equals("id", self.value(right, locals)?))
                    }
                    (_, Some(PieceAttribute::Number)) => {
                        Some(Test::Number(self.number(right, locals)?))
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
