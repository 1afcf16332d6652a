//! Java's values, and their conversion to and from the text of a property.

use super::CannotEvaluate;

/// A value inside an expression.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Value {
    Bool(bool),
    Char(u16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Text(String),
    /// The result of `split`.
    Texts(Vec<String>),
}

/// Why an expression gives no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    /// Vassal reports Bad Data, and takes the whole expression for empty text.
    Fails,
    /// Liege cannot tell what Vassal does.
    Unknown,
}

impl From<CannotEvaluate> for Stop {
    fn from(_: CannotEvaluate) -> Self {
        Self::Unknown
    }
}

impl Value {
    /// A property as `GetProperty` and its kin give it: a flag, a whole number or text.
    pub fn of_property(text: String) -> Self {
        let flag = text.parse().map(Self::Bool);
        flag.or_else(|_| text.parse().map(Self::Int))
            .unwrap_or(Self::Text(text))
    }

    /// A property as a variable, which may also be a decimal.
    pub(super) fn of_variable(text: String) -> Result<Self, Stop> {
        let text = match Self::of_property(text) {
            Self::Text(text) if text.bytes().all(|it| b"+-.0123456789".contains(&it)) => text,
            other => return Ok(other),
        };
        match text.parse() {
            Ok(number) if text.contains('.') => Ok(Self::Float(number)),
            // Vassal tests whether it is a huge number, and there a leading zero means octal.
            Ok(_) if text.trim_start_matches(['+', '-']).starts_with('0') => Err(Stop::Unknown),
            _ => Ok(Self::Text(text)),
        }
    }

    /// The value as Java's `toString` writes it.
    pub fn to_text(&self) -> Result<String, Stop> {
        Ok(match self {
            Self::Bool(it) => it.to_string(),
            Self::Char(it) => String::from_utf16(&[*it]).map_err(|_| Stop::Unknown)?,
            Self::Int(it) => it.to_string(),
            Self::Long(it) => it.to_string(),
            Self::Float(it) => decimal_text(f64::from(*it), format!("{it:?}"))?,
            Self::Double(it) => decimal_text(*it, format!("{it:?}"))?,
            Self::Text(it) => it.clone(),
            Self::Texts(_) => return Err(Stop::Unknown),
        })
    }

    /// The value as a number that may have a fraction.
    pub(super) fn as_double(&self) -> Option<f64> {
        match *self {
            Self::Float(it) => Some(it.into()),
            Self::Double(it) => Some(it),
            _ => self.as_long().map(|it| it as f64),
        }
    }

    /// The value, if it is a whole number or a character.
    pub(super) fn as_long(&self) -> Option<i64> {
        match *self {
            Self::Char(it) => Some(it.into()),
            Self::Int(it) => Some(it.into()),
            Self::Long(it) => Some(it),
            _ => None,
        }
    }
}

/// A decimal as Java writes it, given its `shortest` digits. Very large and small ones are left
/// unknown, since their digits differ between versions of Java.
fn decimal_text(number: f64, shortest: String) -> Result<String, Stop> {
    if number.is_infinite() {
        Ok(shortest.replace("inf", "Infinity"))
    } else if number.is_nan() || number == 0.0 || (1e-3..1e7).contains(&number.abs()) {
        Ok(shortest)
    } else {
        Err(Stop::Unknown)
    }
}
