//! Counts and searches in rules, without going through every piece for every piece.
//!
//! Two things keep a rule's time in proportion to the pieces. An index gives the few members that a
//! filter's `==` and `distance` tests could pass. And a result is remembered by the values that it
//! takes from outside, so that all the pieces of a side share one count of that side. Members that
//! the index gives are still put to the whole filter, so it only has to leave none out.

use std::rc::Rc;

use super::Evaluator;
use super::index::{Cache, MemberIndex};
use crate::script::RunError;
use crate::script::ast::{Collection, Expr, Fold, Local, Members, Operator, Scalar};
use crate::script::state_access::UNREACHABLE;

/// The most results that are cached. This bounds the memory of a rule whose results never repeat.
const MAX_RESULTS: usize = 100_000;
/// About how many places can be looked up in the time that a member takes to test.
const PLACES_PER_MEMBER: usize = 4;

/// The terms of a filter that an index can use.
#[derive(Default)]
struct FilterTerms<'e> {
    /// The terms that depend on the member alone.
    own: Vec<&'e Expr>,
    /// The `==` terms: an expression of the member, and the value that it must equal.
    equal: Vec<[&'e Expr; 2]>,
    /// A `distance` term: the member's piece, another piece, and the most steps between them.
    near: Option<[&'e Expr; 3]>,
}

/// The variables that an expression inside a search reads. Outer variables were declared before the
/// search's member, and so have lower numbers.
#[derive(Clone, Copy, Default)]
struct Reads {
    outer: bool,
    /// The lowest of the member and the variables of searches inside.
    inner: Option<Local>,
}

impl Reads {
    fn member_only(self) -> bool {
        self.inner.is_some() && !self.outer
    }
}

impl Evaluator<'_> {
    /// As [`Self::fold`] over all the members.
    pub(super) fn search(
        &self,
        cache: &Cache,
        (fold, members, value): (Fold, &Members, &Expr),
        locals: &mut [Scalar],
    ) -> Result<Scalar, RunError> {
        let mut inputs = Vec::new();
        if let Collection::List(list) = &members.of {
            self.reads(list, members.local, &mut inputs)?;
        }
        let has_same_members = inputs.is_empty();
        for part in members.filter.iter().chain([value]) {
            self.reads(part, members.local, &mut inputs)?;
        }
        let key = (std::ptr::from_ref(members), self.values(inputs, locals)?);
        if let Some(result) = cache.results.borrow().get(&key) {
            return Ok(result.clone());
        }

        let result = if has_same_members {
            let tests = self.tests(members)?;
            let index = self.index(cache, members, &tests, locals)?;
            let wanted = self.values(tests.equal.iter().map(|[_, wanted]| *wanted), locals)?;
            let alike = index.by_key.get(&wanted).map_or(&[][..], Vec::as_slice);
            let near = self.near(&index, &tests, &wanted, alike.len(), locals)?;
            let candidates = near.as_deref().unwrap_or(alike).iter();
            let candidates = candidates.map(|&at| index.members[at].clone());
            self.fold((fold, members, value), candidates, locals)?
        } else {
            self.fold((fold, members, value), self.all(members, locals)?, locals)?
        };
        let mut results = cache.results.borrow_mut();
        if results.len() == MAX_RESULTS {
            results.clear();
        }
        results.insert(key, result.clone());
        Ok(result)
    }

    /// The values that `parts` take from outside, where `first` is the lowest variable of their own.
    pub(super) fn inputs<'e>(
        &self,
        parts: impl Iterator<Item = &'e Expr>,
        first: Local,
        locals: &mut [Scalar],
    ) -> Result<Vec<Scalar>, RunError> {
        let mut inputs = Vec::new();
        for part in parts {
            self.reads(part, first, &mut inputs)?;
        }
        self.values(inputs, locals)
    }

    /// Finds the variables that `expr` reads. Adds to `inputs` its largest parts that depend on outer
    /// variables alone.
    fn reads<'e>(
        &self,
        expr: &'e Expr,
        member: Local,
        inputs: &mut Vec<&'e Expr>,
    ) -> Result<Reads, RunError> {
        self.spend(1)?;
        let (start, mut reads) = (inputs.len(), Reads::default());
        for part in expr.parts() {
            let Reads { outer, inner } = self.reads(part, member, inputs)?;
            reads.outer |= outer;
            reads.inner = reads.inner.into_iter().chain(inner).min();
        }
        match expr {
            Expr::Local(local) if *local < member => reads.outer = true,
            Expr::Local(local) => reads.inner = Some(*local),
            Expr::Fold(_, own, _) => reads.inner = reads.inner.filter(|&it| it < own.local),
            Expr::Trace(own) => reads.inner = reads.inner.filter(|&it| it < own.barriers.left),
            Expr::Sight(own) => reads.inner = reads.inner.filter(|&it| it < own.barriers.left),
            _ => {}
        }
        if reads.inner.is_none() {
            inputs.truncate(start);
            inputs.extend(reads.outer.then_some(expr));
        }
        Ok(reads)
    }

    fn tests<'e>(&self, members: &'e Members) -> Result<FilterTerms<'e>, RunError> {
        let reads = |expr| self.reads(expr, members.local, &mut Vec::new());
        // Orders a pair with the member's side first, if one side depends on the member alone and the
        // other not on it at all.
        let member_first = |[a, b]: &'e [Expr; 2]| {
            Ok::<_, RunError>(match (reads(a)?, reads(b)?) {
                (own, Reads { inner: None, .. }) if own.member_only() => Some([a, b]),
                (Reads { inner: None, .. }, own) if own.member_only() => Some([b, a]),
                _ => None,
            })
        };
        let (mut tests, mut terms) = (FilterTerms::default(), Vec::from_iter(&members.filter));
        while let Some(term) = terms.pop() {
            match term {
                Expr::Binary(Operator::And, both) => terms.extend(both.iter().rev()),
                _ if !reads(term)?.outer => tests.own.push(term),
                Expr::Binary(operator, sides) => match (operator, &**sides) {
                    (
                        Operator::Less | Operator::AtMost | Operator::Equal,
                        [Expr::Distance(pair), limit],
                    ) if reads(limit)?.inner.is_none() => {
                        let near = member_first(pair)?.map(|[own, other]| [own, other, limit]);
                        tests.near = tests.near.or(near);
                    }
                    (Operator::Equal, _) => tests.equal.extend(member_first(sides)?),
                    _ => {}
                },
                _ => {}
            }
        }
        Ok(tests)
    }

    fn index(
        &self,
        cache: &Cache,
        members: &Members,
        tests: &FilterTerms<'_>,
        locals: &mut [Scalar],
    ) -> Result<Rc<MemberIndex>, RunError> {
        if let Some(index) = cache.indexes.borrow().get(&std::ptr::from_ref(members)) {
            return Ok(Rc::clone(index));
        }
        let mut index = MemberIndex::default();
        'members: for member in self.all(members, locals)? {
            locals[members.local] = member.clone();
            for test in &tests.own {
                if !self.holds(test, locals)? {
                    continue 'members;
                }
            }
            let key = self.values(tests.equal.iter().map(|[own, _]| *own), locals)?;
            let at = index.members.len();
            if let Some([piece, ..]) = tests.near
                && let Some((map, place)) = self.place(piece, locals)?
            {
                let here = index.by_place.entry(placed(&key, map, place));
                here.or_default().push(at);
            }
            index.by_key.entry(key).or_default().push(at);
            index.members.push(member);
        }
        let index = Rc::new(index);
        let mut indexes = cache.indexes.borrow_mut();
        indexes.insert(members, Rc::clone(&index));
        Ok(index)
    }

    /// The positions of the members with this key that may be near enough, unless it is quicker to test all `count`.
    fn near(
        &self,
        index: &MemberIndex,
        tests: &FilterTerms<'_>,
        key: &[Scalar],
        count: usize,
        locals: &mut [Scalar],
    ) -> Result<Option<Vec<usize>>, RunError> {
        let Some([_, other, limit]) = tests.near else {
            return Ok(None);
        };
        let steps = self.number(limit, locals)?;
        if steps >= UNREACHABLE {
            return Ok(None);
        }
        let Some((map, place)) = self.place(other, locals)? else {
            return Ok(Some(Vec::new()));
        };
        let most = count * PLACES_PER_MEMBER;
        let Some(places) = self.data.maps[map].around(place, steps, most) else {
            return Ok(None);
        };
        let there = |place: &String| index.by_place.get(&placed(key, map, place));
        let mut near = Vec::from_iter(places.iter().filter_map(there).flatten().copied());
        self.spend(places.len() + near.len())?;
        near.sort_unstable();
        Ok(Some(near))
    }

    /// The ids of the map and the place where a piece is.
    fn place(&self, piece: &Expr, locals: &mut [Scalar]) -> Result<Option<(&str, &str)>, RunError> {
        let piece = self.piece(piece, locals)?;
        Ok(piece.and_then(|piece| self.data.place_of(piece)))
    }
}

fn placed(key: &[Scalar], map: &str, place: &str) -> Vec<Scalar> {
    [key, &[map, place].map(|id| Scalar::Word(id.into()))].concat()
}

#[cfg(test)]
mod tests;
