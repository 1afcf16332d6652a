//! A game's data: its tables, maps, scripts and rules. The data travels inside the module, so a game is
//! checked against the values that it was played with.

mod audit;
mod decks;
mod existing;
mod house_rule;
mod pieces;
mod places;
mod scripts;

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use audit::{AuditData, ByHand, DEFAULT_PREFIX, KindAudit, NamedRule};
pub use existing::ExistingKind;
pub use house_rule::{Division, HouseRule, Limit, Subject};
pub use scripts::{ActionSource, Scripts};

use crate::{Band, CustomDice, DeckData, Dice, Fraction, Lang, MapData, Text};

/// Values in order, by id. Its hasher is a quick one, since a replay looks up millions of them.
pub type ById<T> = IndexMap<String, T, foldhash::fast::RandomState>;

/// The id of the table of sides.
pub const SIDES: &str = "sides";

/// The property of a game that says which scenario it was started from.
pub const SCENARIO: &str = "liege_scenario";

/// The id of the field that holds a piece's current step. 1 is full strength.
pub const STEP: &str = "step";

/// The id of the field that holds the name which a player has given to a piece, if any.
pub const TYPED_NAME: &str = "typed_name";

/// Whether Liege generated a name for internal use. No message should show such a name.
pub fn is_internal(name: &str) -> bool {
    name.starts_with("liege_")
}

/// Every table and map of a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameData {
    /// `sides`, the tables and the kinds of piece, by id.
    pub tables: ById<Table>,
    /// The maps, by id.
    pub maps: IndexMap<String, MapData>,
    /// The language of the names that saves hold.
    #[serde(default)]
    pub language: Lang,
    /// The levels of the turn tracker, slowest first. Each has the id of the table of its steps, or
    /// `None` if it is a plain counter.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub turn: IndexMap<String, Option<String>>,
    /// The names of those levels, by id.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub turn_names: IndexMap<String, Text>,
    /// The names of the seats that are no side's, and whose players may handle every side's pieces.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub seats: IndexMap<Role, Text>,
    /// The decks of cards, by id.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub decks: IndexMap<String, DeckData>,
    /// The dice with faces of their own, by id.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub dice: IndexMap<String, CustomDice>,
    /// The scripts of the menu entries and buttons.
    #[serde(default, skip_serializing_if = "Scripts::is_empty")]
    pub scripts: Scripts,
    /// Those of the module's own rules that are conditions on a position or a move, by id.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub rules: IndexMap<String, HouseRule>,
    /// The module's named rules, and the changes by hand that break them.
    #[serde(default, skip_serializing_if = "AuditData::is_empty")]
    pub audit: AuditData,
    /// The kinds whose pieces Liege did not generate, by id. Each is also among the tables.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub existing: IndexMap<String, ExistingKind>,
}

/// What the player in a seat that is no side's does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Runs the game for the others, as a game master does.
    Referee,
    /// Plays every side.
    Solitaire,
}

impl Role {
    /// Its key in a module's source.
    pub fn id(self) -> &'static str {
        match self {
            Self::Referee => "referee",
            Self::Solitaire => "solitaire",
        }
    }
}

/// Rows with typed fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Table {
    /// Its title.
    pub name: Text,
    /// Whether its rows are pieces, whose `kind` property is the table's id.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_kind: bool,
    /// Whether each row is exactly one piece, which starts every game on a map.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_unique: bool,
    /// Whether a side can hide its pieces from the others.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hides: bool,
    /// The number field that tells its like pieces apart, and follows their names unless it is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub numbered_by: Option<String>,
    /// Whether players can name its pieces, in the field [`TYPED_NAME`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub renames: bool,
    /// How a column is chosen, in a dice table whose fields are columns of results.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub columns: Option<Columns>,
    /// The dice that pick a row.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dice: Option<Dice>,
    /// Whether all of the table's values are provisional: not from the rulebook.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
    /// Its columns, by id.
    pub fields: ById<Field>,
    /// Its rows, by id. A dice table's row with no id of its own has its number, from 1.
    pub rows: ById<Row>,
}

/// How the column of a two-way table is chosen. A list has an item for each of the table's fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Columns {
    /// The best odds that attack and defence reach, worst first.
    Odds(Vec<[i32; 2]>),
    /// The band that holds a number, lowest first.
    Bands(Vec<Band>),
    /// A row of the table with this id.
    RowsOf(String),
}

impl Table {
    /// The id of the table that Liege makes of the title and the headings of the table `id`.
    pub fn headings_of(id: &str) -> String {
        format!("liege_headings_{id}")
    }

    /// The id of the table that Liege makes of the texts in the two-way table `id`.
    pub fn cells_of(id: &str) -> String {
        format!("liege_cells_{id}")
    }

    /// The id that the designer gave to the table `id`. It differs only for the generated tables of
    /// headings and cells.
    pub fn written_as(id: &str) -> &str {
        let made = [Self::headings_of(""), Self::cells_of("")];
        let source = made.iter().find_map(|prefix| id.strip_prefix(prefix));
        source.unwrap_or(id)
    }

    /// Whether any of its values is provisional.
    pub fn has_provisional(&self) -> bool {
        self.provisional
            || self.fields.values().any(|field| field.provisional)
            || self.rows.values().any(|row| row.provisional)
    }

    /// The first of its fields that holds a side.
    pub fn side_field(&self) -> Option<&str> {
        let mut fields = self.fields.iter();
        let (id, _) = fields
            .find(|(_, field)| matches!(&field.holds, FieldType::OneOf(of) if of == SIDES))?;
        Some(id)
    }

    /// The row of a dice table that a total picks.
    pub fn row_for(&self, total: i64) -> Option<(&str, &Row)> {
        let hit = |row: &Row| row.roll.is_some_and(|band| band.contains(total));
        let (id, row) = self.rows.iter().find(|(_, row)| hit(row))?;
        Some((id, row))
    }
}

/// A column of a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Field {
    /// Its heading.
    pub name: Text,
    /// The type of its values.
    #[serde(rename = "type")]
    pub holds: FieldType,
    /// Whether a row may leave it empty.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    /// Whether players change it in play.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub changes: bool,
    /// The fields that take its place on a piece's second [`STEP`], its third, and so on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reduced: Vec<String>,
    /// The number field that decides this field's value, if one does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows: Option<Follows>,
    /// Whether its values are provisional: not from the rulebook.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
}

/// How a `one_of` field follows a number field, as a level follows experience.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Follows {
    /// The id of the number field.
    pub field: String,
    /// Each row's id and the least number that gives it, lowest first.
    pub thresholds: Vec<(String, i64)>,
}

impl Follows {
    /// The id of the last row whose threshold `number` reaches, or else of the first.
    pub fn row_for(&self, number: i64) -> &str {
        let reached = self
            .thresholds
            .partition_point(|(_, least)| *least <= number);
        self.thresholds
            .get(reached.saturating_sub(1))
            .map_or("", |(row, _)| row)
    }
}

/// The type of a field's values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FieldType {
    /// A whole number.
    Number {
        /// The least allowed.
        min: Option<i64>,
        /// The most allowed.
        max: Option<i64>,
    },
    /// A number that need not be whole. It cannot change in play.
    Fraction {
        /// The least allowed.
        min: Option<i64>,
        /// The most allowed.
        max: Option<i64>,
    },
    /// Yes or no; `true` or `false` as a property.
    Flag,
    /// Translatable text.
    #[default]
    Text,
    /// Translatable text, with line breaks.
    Paragraph,
    /// A colour, as `#rrggbb`.
    Color,
    /// The path of an image.
    Image,
    /// One row of the table with this id.
    OneOf(String),
    /// Any rows of the table with this id.
    AnyOf(String),
}

/// A row of a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// Its name. Empty in a dice table's row that has none.
    pub name: Text,
    /// The totals that pick it, in a dice table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roll: Option<Band>,
    /// Whether its values are provisional: not from the rulebook.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
    /// Its values, by field. An optional field with no value is absent.
    pub values: ById<Value>,
}

/// The value of one cell of a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Number(i64),
    /// Yes or no.
    Flag(bool),
    /// A row's id, a colour or a path.
    Word(String),
    /// The ids of rows.
    Words(Vec<String>),
    /// Translatable text.
    Text(Text),
    /// A number that is not whole.
    Fraction(Fraction),
}

impl From<Fraction> for Value {
    fn from(number: Fraction) -> Self {
        number.whole().map_or(Self::Fraction(number), Self::Number)
    }
}

impl Value {
    /// The number, if it is a whole one.
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The id, colour or path, if it is one.
    pub fn word(&self) -> Option<&str> {
        match self {
            Self::Word(word) => Some(word),
            _ => None,
        }
    }

    /// The ids in a list, or none.
    pub fn words(&self) -> &[String] {
        match self {
            Self::Words(words) => words,
            _ => &[],
        }
    }
}

/// The value as a piece's property, which is the same in every language.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Fraction(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Word(word) => f.write_str(word),
            Self::Words(words) => f.write_str(&words.join(" ")),
            Self::Text(text) => f.write_str(text.get(crate::Lang::default())),
        }
    }
}
