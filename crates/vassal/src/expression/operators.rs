//! The operators, with Java's arithmetic and the coercions that Vassal adds to it.

use std::cmp::Ordering;

use super::regex::Pattern;
use super::{Stop, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Unary {
    Plus,
    Minus,
    Not,
}

#[rustfmt::skip]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Binary {
    Or, And, BitOr, Xor, BitAnd, Equal, Unequal, Match, Mismatch, Less, Greater, AtMost, AtLeast,
    ShiftLeft, ShiftRight, ShiftUnsigned, Add, Subtract, Multiply, Divide, Remainder,
}

/// Java's types of number, narrowest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NumberType {
    Int,
    Long,
    Float,
    Double,
}

/// A value, and whether Java holds it as an object. `If` returns objects, and Vassal coerces those
/// less willingly.
#[derive(Debug, Clone)]
pub(super) struct Operand {
    pub value: Value,
    pub is_boxed: bool,
}

impl From<Value> for Operand {
    fn from(value: Value) -> Self {
        let is_boxed = false;
        Self { value, is_boxed }
    }
}

impl NumberType {
    pub fn of(name: &str) -> Option<Self> {
        Some(match name {
            "int" => Self::Int,
            "long" => Self::Long,
            "float" => Self::Float,
            "double" => Self::Double,
            _ => return None,
        })
    }

    /// The type in which arithmetic on `value` is done, if it is a number.
    pub fn of_value(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Char(_) | Value::Int(_) => Self::Int,
            Value::Long(_) => Self::Long,
            Value::Float(_) => Self::Float,
            Value::Double(_) => Self::Double,
            _ => return None,
        })
    }

    /// A number converted to this type, as by Java's cast.
    pub fn cast(self, value: &Value) -> Result<Value, Stop> {
        Ok(
            match (self, value.as_long(), value.as_double().ok_or(Stop::Fails)?) {
                (Self::Int, Some(whole), _) => Value::Int(whole as i32),
                (Self::Int, None, decimal) => Value::Int(decimal as i32),
                (Self::Long, whole, decimal) => Value::Long(whole.unwrap_or(decimal as i64)),
                (Self::Float, whole, decimal) => {
                    Value::Float(whole.map_or(decimal as f32, |it| it as f32))
                }
                (Self::Double, _, decimal) => Value::Double(decimal),
            },
        )
    }
}

impl Unary {
    pub fn of(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "+" => Self::Plus,
            "-" => Self::Minus,
            "!" => Self::Not,
            _ => return None,
        })
    }

    pub fn apply(self, Operand { value, is_boxed }: Operand) -> Result<Operand, Stop> {
        let number = NumberType::of_value(&value).map(|it| it.cast(&value));
        let value = match (self, number.unwrap_or(Ok(value))?) {
            (Self::Not, Value::Bool(it)) => Value::Bool(!it),
            (Self::Plus, it) if it.as_double().is_some() => it,
            (Self::Minus, Value::Int(it)) => Value::Int(it.wrapping_neg()),
            (Self::Minus, Value::Long(it)) => Value::Long(it.wrapping_neg()),
            (Self::Minus, Value::Float(it)) => Value::Float(-it),
            (Self::Minus, Value::Double(it)) => Value::Double(-it),
            _ => return Err(Stop::Fails),
        };
        Ok(Operand { value, is_boxed })
    }
}

impl Binary {
    /// The operator, and how tightly it binds.
    pub fn of(symbol: &str) -> Option<(Self, u8)> {
        Some(match symbol {
            "||" => (Self::Or, 0),
            "&&" => (Self::And, 1),
            "|" => (Self::BitOr, 2),
            "^" => (Self::Xor, 3),
            "&" => (Self::BitAnd, 4),
            "==" => (Self::Equal, 5),
            "!=" => (Self::Unequal, 5),
            "=~" => (Self::Match, 5),
            "!~" => (Self::Mismatch, 5),
            "<" => (Self::Less, 6),
            ">" => (Self::Greater, 6),
            "<=" => (Self::AtMost, 6),
            ">=" => (Self::AtLeast, 6),
            "<<" => (Self::ShiftLeft, 7),
            ">>" => (Self::ShiftRight, 7),
            ">>>" => (Self::ShiftUnsigned, 7),
            "+" => (Self::Add, 8),
            "-" => (Self::Subtract, 8),
            "*" => (Self::Multiply, 9),
            "/" => (Self::Divide, 9),
            "%" => (Self::Remainder, 9),
            _ => return None,
        })
    }

    /// Whether `left` settles the result, so that the right side is not evaluated.
    pub fn is_settled_by(self, left: &Value) -> bool {
        matches!(
            (self, left),
            (Self::And, Value::Bool(false)) | (Self::Or, Value::Bool(true))
        )
    }

    pub fn apply(self, left: &Operand, right: &Operand) -> Result<Operand, Stop> {
        let is_blank = |it: &Operand| matches!(&it.value, Value::Text(text) if text.is_empty());
        let is_int = |it: &Operand| matches!(it.value, Value::Int(_)) && !it.is_boxed;
        let (a, b) = match (&left.value, &right.value) {
            (Value::Texts(_), _) | (_, Value::Texts(_)) => return Err(Stop::Fails),
            (a, _) if is_int(left) && is_blank(right) => (a, &Value::Int(0)),
            (_, b) if is_blank(left) && is_int(right) => (&Value::Int(0), b),
            pair => pair,
        };
        let value = match (a, b, NumberType::of_value(a), NumberType::of_value(b)) {
            (Value::Text(_), ..) | (_, Value::Text(_), ..) => {
                return self.on_texts(a, b).map(Operand::from);
            }
            _ if self == Self::Equal && left.is_boxed && right.is_boxed => return Err(Stop::Fails),
            (.., Some(one), Some(other)) => {
                self.on_numbers(&one.max(other).cast(a)?, &one.max(other).cast(b)?)?
            }
            (&Value::Bool(a), &Value::Bool(b), ..) if matches!(self, Self::And | Self::Or) => {
                Value::Bool(if self == Self::And { a && b } else { a || b })
            }
            (Value::Bool(_), Value::Bool(_), ..)
                if !matches!(
                    self,
                    Self::Equal | Self::Unequal | Self::Match | Self::Mismatch
                ) =>
            {
                return Err(Stop::Fails);
            }
            _ => self.on_texts(a, b)?,
        };
        let is_boxed = (left.is_boxed || right.is_boxed) && value.as_double().is_some();
        Ok(Operand { value, is_boxed })
    }

    /// The result of a comparison, or `None` for any other operator. Only a decimal that is not a
    /// number has no order.
    fn compare(self, order: Option<Ordering>) -> Option<Value> {
        let holds: fn(Ordering) -> bool = match self {
            Self::Equal => Ordering::is_eq,
            Self::Unequal => Ordering::is_ne,
            Self::Less => Ordering::is_lt,
            Self::Greater => Ordering::is_gt,
            Self::AtMost => Ordering::is_le,
            Self::AtLeast => Ordering::is_ge,
            _ => return None,
        };
        Some(Value::Bool(order.map_or(self == Self::Unequal, holds)))
    }

    fn on_texts(self, a: &Value, b: &Value) -> Result<Value, Stop> {
        let (a, b) = (a.to_text()?, b.to_text()?);
        match self {
            Self::Add => Ok(Value::Text(a + &b)),
            Self::Match | Self::Mismatch => Ok(Value::Bool(
                Pattern::matches(&b, &a)? == (self == Self::Match),
            )),
            _ => (self.compare(Some(a.encode_utf16().cmp(b.encode_utf16())))).ok_or(Stop::Fails),
        }
    }

    /// Applies the operator to two numbers of one type.
    fn on_numbers(self, a: &Value, b: &Value) -> Result<Value, Stop> {
        let order = match a.as_long().zip(b.as_long()) {
            Some((a, b)) => Some(a.cmp(&b)),
            None => a.as_double().partial_cmp(&b.as_double()),
        };
        macro_rules! whole {
            ($a:expr, $b:expr) => {
                match self {
                    Self::Add => $a.wrapping_add($b),
                    Self::Subtract => $a.wrapping_sub($b),
                    Self::Multiply => $a.wrapping_mul($b),
                    Self::Divide if $b != 0 => $a.wrapping_div($b),
                    Self::Remainder if $b != 0 => $a.wrapping_rem($b),
                    Self::BitAnd => $a & $b,
                    Self::BitOr => $a | $b,
                    Self::Xor => $a ^ $b,
                    Self::ShiftLeft => $a.wrapping_shl($b as u32),
                    Self::ShiftRight => $a.wrapping_shr($b as u32),
                    Self::ShiftUnsigned => $a.cast_unsigned().wrapping_shr($b as u32).cast_signed(),
                    _ => return Err(Stop::Fails),
                }
            };
        }
        macro_rules! decimal {
            ($a:expr, $b:expr) => {
                match self {
                    Self::Add => $a + $b,
                    Self::Subtract => $a - $b,
                    Self::Multiply => $a * $b,
                    Self::Divide => $a / $b,
                    Self::Remainder => $a % $b,
                    _ => return Err(Stop::Fails),
                }
            };
        }
        Ok(match (self.compare(order), a, b) {
            (Some(result), ..) => result,
            _ if matches!(self, Self::Match | Self::Mismatch) => self.on_texts(a, b)?,
            (_, &Value::Int(a), &Value::Int(b)) => Value::Int(whole!(a, b)),
            (_, &Value::Long(a), &Value::Long(b)) => Value::Long(whole!(a, b)),
            (_, Value::Float(a), Value::Float(b)) => Value::Float(decimal!(a, b)),
            (_, Value::Double(a), Value::Double(b)) => Value::Double(decimal!(a, b)),
            _ => return Err(Stop::Unknown),
        })
    }
}
