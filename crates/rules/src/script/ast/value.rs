//! The types and values of the language, and the operators on them.

use smol_str::{SmolStr, ToSmolStr};

use crate::Fraction;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Flag,
    Word,
    /// Translatable text, which can only be used in a message.
    Text,
    /// A row of this table. For a kind with one piece to a row, also that piece.
    Row(String),
    Piece(String),
    /// An `any_of` field.
    Rows(String),
    /// A word that is the id of a place. A piece can stand for the place where it is.
    Place,
    /// The neighbours of a place.
    Places,
}

impl Type {
    /// The type of the things that a table's name stands for.
    pub fn member_of(data: &crate::GameData, table: &str) -> Self {
        match data.tables.get(table) {
            Some(kind) if kind.is_kind && !kind.is_unique => Self::Piece(table.to_owned()),
            _ => Self::Row(table.to_owned()),
        }
    }
}

/// A value at run time. A row is its id, a piece is its serial, and `none` is the empty word.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Number(i32),
    /// Any number that `Number` cannot hold. Only in a rule.
    Fraction(Fraction),
    Flag(bool),
    Word(SmolStr),
}

impl From<Fraction> for Scalar {
    fn from(number: Fraction) -> Self {
        let whole = number.whole().and_then(|whole| whole.try_into().ok());
        whole.map_or(Self::Fraction(number), Self::Number)
    }
}

impl Scalar {
    /// The number, if it is one.
    pub fn fraction(&self) -> Option<Fraction> {
        match *self {
            Self::Number(number) => Some(i64::from(number).into()),
            Self::Fraction(number) => Some(number),
            _ => None,
        }
    }

    pub fn none() -> Self {
        Self::Word(SmolStr::default())
    }

    /// The variables of a script or an expression, starting with these and padded to `size`.
    pub fn frame(variables: &[Self], size: usize) -> Vec<Self> {
        let mut frame = variables.to_vec();
        frame.resize(size, Self::none());
        frame
    }

    /// The value that a piece's property stands for.
    pub fn of_property(holds: &crate::FieldType, text: &str) -> Self {
        match holds {
            crate::FieldType::Number { .. } => Self::Number(text.parse().unwrap_or_default()),
            crate::FieldType::Flag => Self::Flag(text == "true"),
            _ => Self::Word(text.into()),
        }
    }

    /// The value of a field that is empty.
    pub fn empty(holds: &crate::FieldType) -> Self {
        match holds {
            crate::FieldType::Number { .. } | crate::FieldType::Fraction { .. } => Self::Number(0),
            crate::FieldType::Flag => Self::Flag(false),
            _ => Self::none(),
        }
    }

    /// A cell of a table. A list is its ids, each followed by a comma.
    pub fn cell(table: &crate::Table, row: &str, field: &str) -> Self {
        use crate::Value;
        match table.rows.get(row).and_then(|row| row.values.get(field)) {
            Some(Value::Number(number)) => Self::Number(*number as i32),
            Some(Value::Fraction(number)) => Self::Fraction(*number),
            Some(Value::Flag(flag)) => Self::Flag(*flag),
            Some(Value::Words(ids)) => Self::Word(ids.iter().flat_map(|id| [id, ","]).collect()),
            Some(Value::Word(word)) => Self::Word(word.into()),
            Some(value) => Self::Word(value.to_smolstr()),
            None => table
                .fields
                .get(field)
                .map_or_else(Self::none, |field| Self::empty(&field.holds)),
        }
    }
}

impl std::fmt::Display for Scalar {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Fraction(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// `/`, which rounds down in a script and is exact in a rule.
    Divide,
    /// Rounds down in both.
    DivideDown,
    Remainder,
    Min,
    Max,
    /// The absolute difference of two numbers.
    AbsDiff,
    /// The length of a line, from how far it goes across and down, to the nearest whole number.
    Length,
    Less,
    AtMost,
    Equal,
    And,
    Or,
    /// Whether the list on the right has the id on the left.
    In,
}

impl Operator {
    /// Applies the operator as Vassal does, in whole numbers.
    pub fn apply(self, left: &Scalar, right: &Scalar) -> Scalar {
        use Scalar::{Flag, Number, Word};
        let floor = |a: i32, b: i32| {
            if b == 0 {
                0
            } else {
                (f64::from(a) / f64::from(b)).floor() as i32
            }
        };
        match (self, left, right) {
            (Self::Equal, a, b) => Flag(a == b),
            (Self::And, Flag(a), Flag(b)) => Flag(*a && *b),
            (Self::Or, Flag(a), Flag(b)) => Flag(*a || *b),
            (Self::In, Word(id), Word(list)) => {
                Flag(list.split_terminator(',').any(|member| member == id))
            }
            (Self::Less, Number(a), Number(b)) => Flag(a < b),
            (Self::AtMost, Number(a), Number(b)) => Flag(a <= b),
            (Self::Add, Number(a), Number(b)) => Number(a.wrapping_add(*b)),
            (Self::Subtract, Number(a), Number(b)) => Number(a.wrapping_sub(*b)),
            (Self::Multiply, Number(a), Number(b)) => Number(a.wrapping_mul(*b)),
            (Self::Divide | Self::DivideDown, Number(a), Number(b)) => Number(floor(*a, *b)),
            (Self::Remainder, Number(a), Number(b)) if *b != 0 => {
                Number(a.wrapping_sub(floor(*a, *b).wrapping_mul(*b)))
            }
            (Self::AbsDiff, Number(a), Number(b)) => Number(a.wrapping_sub(*b).wrapping_abs()),
            (Self::Length, Number(a), Number(b)) => {
                Number(f64::from(*a).hypot(f64::from(*b)).round() as i32)
            }
            (Self::Min, Number(a), Number(b)) => Number(*a.min(b)),
            (Self::Max, Number(a), Number(b)) => Number(*a.max(b)),
            _ => Number(0),
        }
    }
}
