//! Refuses an expression that is short to write, but vast once its lists and formulas are spelt out.

use super::Library;
use super::ast::{Collection, Expr};
use super::parser::{Parser, Typed};
use crate::say;

const MOST_PARTS: u32 = 50_000;
/// Counted through the formulas that it calls. It keeps whatever walks them within the stack.
const MOST_LEVELS: u32 = 400;

impl Parser<'_> {
    pub fn within_size(&mut self, value: Typed) -> Option<Typed> {
        if spend(&value.expr, self.library, 0, MOST_PARTS).is_some() {
            return Some(value);
        }
        let message = say!(
            "with its lists and formulas written out, this is past the limit of {MOST_PARTS} parts or {MOST_LEVELS} levels",
            "con sus listas y fórmulas desarrolladas, esto supera el límite de {MOST_PARTS} partes o {MOST_LEVELS} niveles"
        );
        let hint = say!("split it, with `let`", "divídelo, con `let`");
        self.fail(value.span, message, hint)
    }
}

/// How many of `parts` are left after those of `expr`, if they were enough.
fn spend(expr: &Expr, library: &Library, level: u32, parts: u32) -> Option<u32> {
    let inner: Vec<&Expr> = match expr {
        Expr::Literal(_) | Expr::Local(_) | Expr::Player | Expr::Turn(_) => Vec::new(),
        Expr::Cell { row: only, .. }
        | Expr::Live { piece: only, .. }
        | Expr::AsRow { id: only, .. }
        | Expr::Result { total: only, .. }
        | Expr::Not(only) => vec![only],
        Expr::Distance(pair) | Expr::Binary(_, pair) => pair.iter().collect(),
        Expr::If(three) => three.iter().collect(),
        Expr::Call(formula, arguments) => {
            let body = &library.formulas[*formula].value;
            arguments.iter().chain([body]).collect()
        }
        Expr::Fold(_, members, value) => {
            let list = match &members.of {
                Collection::List(list) => Some(list),
                Collection::Pieces(_) => None,
            };
            (members.filter.iter().chain(list).chain([&**value])).collect()
        }
    };
    let parts = parts.checked_sub(1).filter(|_| level < MOST_LEVELS)?;
    (inner.into_iter()).try_fold(parts, |parts, expr| spend(expr, library, level + 1, parts))
}
