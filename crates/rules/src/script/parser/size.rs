//! Refuses an expression that is short to write, but vast once its lists and formulas are spelt out.

use super::{Parser, Typed};
use crate::script::Library;
use crate::script::ast::Expr;
use crate::text::say;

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
        let hint = self.how_to_split();
        self.fail(value.span, message, hint)
    }
}

/// How many of `parts` are left after those of `expr`, if they were enough.
fn spend(expr: &Expr, library: &Library, level: u32, parts: u32) -> Option<u32> {
    let mut inner = expr.parts();
    if let Expr::Call(formula, _) = expr {
        inner.push(&library.formulas[*formula].value);
    }
    let parts = parts.checked_sub(1).filter(|_| level < MOST_LEVELS)?;
    (inner.into_iter()).try_fold(parts, |parts, expr| spend(expr, library, level + 1, parts))
}
