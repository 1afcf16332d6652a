//! Rejects an expression that is short to write, but huge once its lists and formulas are expanded.

use super::{Parser, Typed};
use crate::script::Library;
use crate::script::ast::Expr;
use crate::text::say;

const MAX_PARTS: u32 = 50_000;
/// The deepest an expression may be, including the formulas that it calls. This keeps code that walks
/// it within the stack.
const MAX_LEVELS: u32 = 400;

impl Parser<'_> {
    pub fn within_size(&mut self, value: Typed) -> Option<Typed> {
        if spend(&value.expr, self.library, 0, MAX_PARTS).is_some() {
            return Some(value);
        }
        let message = say!(
            "with its lists and formulas written out, this is past the limit of {MAX_PARTS} parts or {MAX_LEVELS} levels",
            "con sus listas y fórmulas desarrolladas, esto supera el límite de {MAX_PARTS} partes o {MAX_LEVELS} niveles"
        );
        let hint = self.how_to_split();
        self.fail(value.span, message, hint)
    }
}

/// Subtracts the expanded size of `expr` from `parts`. `None` if it is too large or too deep.
fn spend(expr: &Expr, library: &Library, level: u32, parts: u32) -> Option<u32> {
    let mut inner = expr.parts();
    if let Expr::Call(formula, _) = expr {
        inner.push(&library.formulas[*formula].value);
    }
    let parts = parts.checked_sub(1).filter(|_| level < MAX_LEVELS)?;
    (inner.into_iter()).try_fold(parts, |parts, expr| spend(expr, library, level + 1, parts))
}
