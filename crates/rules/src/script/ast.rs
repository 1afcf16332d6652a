//! The syntax tree of a checked script. This is for Liege's own compiler, and may change in any
//! release.

#![allow(missing_docs)]

mod feature;
mod place;
mod value;

use std::collections::BTreeSet;

pub use feature::{Feature, FeatureUse};
pub use place::{Barriers, Near, PlaceAttribute, Sight, Trace};
pub use value::{Operator, Scalar, Type};

use crate::text::say;
use crate::{Dice, Lang, Severity, Text, Topic};

/// A variable, by its place in the enclosing definition.
pub type Local = usize;
pub const THIS: Local = 0;
pub const CHOICE: Local = 1;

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
    Place(PlaceAttribute, Box<Expr>),
    /// The steps between two places. Only in a rule.
    Steps(Box<[Expr; 2]>),
    /// Whether a route or a hexside of this kind lies between two places.
    Between(String, Box<[Expr; 2]>),
    /// The space of this track for a number or a row.
    Space(String, Box<Expr>),
    /// Only in a rule.
    Trace(Box<Trace>),
    /// Only in a rule.
    Sight(Box<Sight>),
    /// The number of cards in this pile. Only in a script.
    Cards(String),
    Binary(Operator, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    Call(usize, Vec<Expr>),
    Fold(Fold, Box<Members>, Box<Expr>),
}

impl Expr {
    pub fn number(number: i32) -> Self {
        Self::Literal(Scalar::Number(number))
    }

    pub fn word(word: impl AsRef<str>) -> Self {
        Self::Literal(Scalar::Word(word.as_ref().into()))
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
            Self::Literal(_) | Self::Local(_) | Self::Player | Self::Turn(_) | Self::Cards(_) => {
                Vec::new()
            }
            Self::Cell { row: only, .. }
            | Self::Attribute { piece: only, .. }
            | Self::AsRow { id: only, .. }
            | Self::Result { total: only, .. }
            | Self::Place(_, only)
            | Self::Space(_, only)
            | Self::Not(only) => vec![only],
            Self::Distance(pair)
            | Self::Steps(pair)
            | Self::Between(_, pair)
            | Self::Binary(_, pair) => pair.iter().collect(),
            Self::Trace(trace) => trace
                .per_step()
                .chain([&trace.start])
                .chain(&trace.within)
                .collect(),
            Self::Sight(sight) => sight.barriers.parts().chain(&sight.ends).collect(),
            Self::If(three) => three.iter().collect(),
            Self::Call(_, arguments) => arguments.iter().collect(),
            Self::Fold(_, members, value) => {
                let list = match &members.of {
                    Collection::List(list) => Some(list),
                    Collection::Pieces(_) => members.near.as_ref().map(|(_, place)| place),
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
    /// `at` or `around` a place, for pieces.
    pub near: Option<(Near, Expr)>,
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
    /// A cell, an area or a space, on whichever map has it.
    Value(Expr),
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
    /// A number with its name and its sign, or nothing if it is 0.
    Modifier(String, Expr),
    /// A piece's name, and then its number unless that is 0.
    Numbered(Box<TextPart>, Expr),
    /// The last roll, of these dice, written as a sum.
    Throw(Dice),
    Flag(Expr),
    /// A row's name, or one of its texts.
    Text {
        table: String,
        row: Expr,
        field: Option<String>,
    },
    /// The name that a player has typed for a piece, or else its usual one.
    TypedName {
        name: Expr,
        usual: Box<TextPart>,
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
    /// Sets one of the [`side_fields`](crate::side_fields).
    StoreSide {
        side: Expr,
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
    /// A line in the chat, which is a headline if it has a topic.
    Say(Option<Topic>, Message),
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
