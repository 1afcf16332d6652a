//! The arithmetic of rules. They never run in Vassal, so their numbers are exact fractions.

use num_rational::Ratio;

use super::Division;
use super::ast::{Operator, Scalar};
use crate::Fraction;

impl Division {
    /// How `/` divides inside the formula with this name.
    pub(super) fn within(&self, formula: &str) -> &Self {
        match self {
            Self::Exact { except } if except.contains(formula) => &Self::RoundsDown,
            _ => self,
        }
    }

    /// As [`Operator::apply`], but exact. `None` if the result is too large to hold.
    pub(super) fn apply(
        &self,
        operator: Operator,
        left: &Scalar,
        right: &Scalar,
    ) -> Option<Scalar> {
        use Operator as Op;
        let (Some(a), Some(b)) = (left.fraction(), right.fraction()) else {
            return Some(operator.apply(left, right));
        };
        let zero = Fraction::from(0);
        let number = match operator {
            Op::Equal | Op::And | Op::Or | Op::In => return Some(operator.apply(left, right)),
            Op::Less => return Some(Scalar::Flag(a < b)),
            Op::AtMost => return Some(Scalar::Flag(a <= b)),
            Op::Min => a.min(b),
            Op::Max => a.max(b),
            Op::Add => a.combine(b, |a, b| a + b)?,
            Op::Subtract => a.combine(b, |a, b| a - b)?,
            Op::Multiply => a.combine(b, |a, b| a * b)?,
            Op::AbsDiff => a.combine(b, |a, b| a.max(b) - a.min(b))?,
            Op::Length => (a.to_f64().hypot(b.to_f64()).round() as i64).into(),
            Op::Divide | Op::DivideDown | Op::Remainder if b == zero => zero,
            Op::Divide if !self.rounds_down() => a.combine(b, |a, b| a / b)?,
            Op::Divide | Op::DivideDown => a.combine(b, quotient)?,
            Op::Remainder => {
                let taken = a.combine(b, quotient)?.combine(b, |times, b| times * b)?;
                a.combine(taken, |a, taken| a - taken)?
            }
        };
        Some(number.into())
    }
}

fn quotient(a: Ratio<i128>, b: Ratio<i128>) -> Ratio<i128> {
    (a / b).floor()
}
