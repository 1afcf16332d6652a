//! The syntax tree of a checked script. This is for Liege's own compiler, and may change in any
//! release.

#![allow(missing_docs)]

use std::collections::BTreeSet;
use std::ops::Range;

use crate::text::say;
use crate::{Dice, Fraction, Lang, Severity, Text};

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
    Word(String),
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
        Self::Word(String::new())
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
            _ => Self::Word(text.to_owned()),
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
            Some(value) => Self::Word(value.to_string()),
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

/// A variable, by its place in the enclosing definition.
pub type Local = usize;
pub const THIS: Local = 0;
pub const CHOICE: Local = 1;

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

/// A value that can be read from a piece in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PieceAttribute {
    /// The terrain of the piece's place. Only in a rule.
    Terrain,
    /// A field that changes.
    Field(String),
    Hidden,
    Row,
    /// The number in its serial.
    Number,
    Place,
    Map,
    X,
    Y,
    Audited(Audited),
}

/// A value of a piece that only the audit can read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audited {
    /// One of those that its kind `remembers`.
    Remembered(String),
    /// The column of its cell, from 1.
    Column,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Literal(Scalar),
    Local(Local),
    Player,
    Turn(String),
    Cell {
        table: String,
        row: Box<Expr>,
        field: String,
    },
    Attribute {
        kind: String,
        piece: Box<Expr>,
        what: PieceAttribute,
    },
    /// The id, if the table has such a row.
    AsRow {
        table: String,
        id: Box<Expr>,
    },
    Result {
        table: String,
        total: Box<Expr>,
    },
    Not(Box<Expr>),
    /// The steps between two pieces. Only in a rule.
    Distance(Box<[Expr; 2]>),
    Binary(Operator, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    Call(usize, Vec<Expr>),
    Fold(Fold, Box<Members>, Box<Expr>),
}

impl Expr {
    pub fn number(number: i32) -> Self {
        Self::Literal(Scalar::Number(number))
    }

    pub fn word(word: impl Into<String>) -> Self {
        Self::Literal(Scalar::Word(word.into()))
    }

    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub fn choose(condition: Self, then: Self, otherwise: Self) -> Self {
        Self::If(Box::new([condition, then, otherwise]))
    }

    /// The direct subexpressions. Those of a call are its arguments, and not the formula's body.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Literal(_) | Self::Local(_) | Self::Player | Self::Turn(_) => Vec::new(),
            Self::Cell { row: only, .. }
            | Self::Attribute { piece: only, .. }
            | Self::AsRow { id: only, .. }
            | Self::Result { total: only, .. }
            | Self::Not(only) => vec![only],
            Self::Distance(pair) | Self::Binary(_, pair) => pair.iter().collect(),
            Self::If(three) => three.iter().collect(),
            Self::Call(_, arguments) => arguments.iter().collect(),
            Self::Fold(_, members, value) => {
                let list = match &members.of {
                    Collection::List(list) => Some(list),
                    Collection::Pieces(_) => None,
                };
                (members.filter.iter().chain(list).chain([&**value])).collect()
            }
        }
    }
}

/// How the values of a collection's members are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Sum,
    /// A count that may stop at 1.
    Any,
    Most,
    Least,
    First,
}

/// `x in S where c`
#[derive(Clone, Debug, PartialEq)]
pub struct Members {
    pub local: Local,
    pub of: Collection,
    pub filter: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Collection {
    Pieces(String),
    /// Ids, each followed by a comma.
    List(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    /// An area or a box.
    Place { map: String, id: Expr },
    /// A place on one side's copy of a map.
    OfSide {
        /// Each side, and its map.
        maps: Vec<(String, String)>,
        id: String,
        side: Expr,
    },
    Hex {
        map: String,
        column: Expr,
        row: Expr,
    },
}

/// The row id that a message uses in place of a hidden piece's.
pub const HIDDEN_ROW: &str = "?";

/// The name that a message gives to a hidden piece.
pub fn hidden_name() -> Text {
    say!("hidden piece", "ficha oculta")
}

/// A part of a message: literal words, or a value in braces.
#[derive(Clone, Debug, PartialEq)]
pub enum TextPart {
    Words(String),
    Faces,
    Plain(Expr),
    Word(Expr),
    Signed(Expr),
    Flag(Expr),
    /// A row's name, or one of its texts.
    Text {
        table: String,
        row: Expr,
        field: Option<String>,
    },
}

pub type Block = Vec<Statement>;

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Set(Local, Expr),
    Store {
        kind: String,
        piece: Expr,
        field: String,
        value: Expr,
    },
    If(Expr, Block, Block),
    While(Expr, Block),
    For(Members, Block),
    Call(usize, Vec<Expr>),
    /// A call, and the variable that takes what the routine returns.
    CallInto(Local, usize, Vec<Expr>),
    RollPool(Local, Pool),
    Roll {
        local: Local,
        dice: Dice,
        name: String,
    },
    Ask(Local, Text),
    Say(Message),
    Record(String, Vec<(String, Expr)>),
    Place {
        local: Local,
        kind: String,
        row: Expr,
        at: Destination,
    },
    Move {
        kind: String,
        piece: Expr,
        to: Destination,
    },
    Remove(Expr),
    Draw {
        local: Local,
        deck: String,
        to: Destination,
    },
    Discard(Expr),
    /// Returns a deck's discards to it.
    Shuffle(String),
    Advance,
    Stop,
    /// Runs only in the audit, and is left out of the module.
    Audit(AuditStatement),
}

/// A message in each language that it is written in, the module's own first.
pub type Message = Vec<(Lang, Vec<TextPart>)>;

/// A statement that changes nothing in the game.
#[derive(Clone, Debug, PartialEq)]
pub enum AuditStatement {
    Block(Block),
    /// Names the rule that a wrong result breaks, for the rest of the routine.
    Under(Citation),
    Breach(Box<Breach>),
    Remember {
        piece: Expr,
        field: String,
        value: Expr,
    },
}

/// One of the module's rules, and the table that its figures come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    pub rule: String,
    pub table: Option<String>,
}

/// The finding of a `warn`.
#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    pub citation: Citation,
    pub severity: Severity,
    pub piece: Option<Expr>,
    pub side: Option<Expr>,
    pub message: Message,
    pub expected_found: Option<[Message; 2]>,
    pub hint: Option<Message>,
}

/// The statements of an action or a routine, and how many variables they need.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub block: Block,
    pub locals: usize,
    pub uses: Vec<FeatureUse>,
}

/// The expression of a `when` or of a house rule, and how many variables it needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub holds: Expr,
    pub locals: usize,
    pub uses: Vec<FeatureUse>,
}

/// A named expression. Its parameters are its first locals.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    pub takes: Vec<Type>,
    pub gives: Type,
    pub value: Expr,
    pub locals: usize,
    /// The features that it uses, directly or through the formulas that it calls.
    pub features: BTreeSet<Feature>,
}

/// A named block of statements. Its parameters are its first locals.
#[derive(Clone, Debug, PartialEq)]
pub struct Routine {
    pub takes: Vec<Type>,
    /// The variable that holds its return value, and that value's type.
    pub returns: Option<(Local, Type)>,
    pub body: Body,
}

/// A pool of dice whose size is calculated in play.
#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    pub die: Dice,
    pub count: Expr,
    /// How many count, unless all do.
    pub kept: Option<Expr>,
    pub keeps_lowest: bool,
}

impl Pool {
    /// The name of the roll in records.
    pub fn name(&self) -> String {
        format!("pool-d{}", self.die.sides())
    }
}

/// A parsed line of text, with values in braces.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub parts: Vec<TextPart>,
    pub locals: usize,
    pub uses: Vec<FeatureUse>,
}

/// A part of the language whose meaning depends on where it is used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// `player`
    Player,
    /// `{faces}`
    Faces,
    /// `p.number`
    SerialNumber,
    /// `p.terrain`
    Terrain,
    /// A number or a field that is not whole, as it was written.
    Fraction(String),
    /// `distance(p, q)`
    Distance,
    /// An [`Audited`] value, by its name.
    Audited(String),
    /// A `/` whose result is not at once rounded up or down.
    Division,
    /// `round_up` or `round_down` of something with a [`Self::Division`] deeper inside it.
    LateRounding,
    /// A call of the formula with this index.
    Formula(usize),
    /// One of the variables that a rule is given.
    Variable(Local),
}

/// A feature, and where it is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeatureUse {
    /// The feature.
    pub feature: Feature,
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// The formula that is called there, if the feature is inside it.
    pub through: Option<String>,
}
