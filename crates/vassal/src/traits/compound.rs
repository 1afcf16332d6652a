//! Field values that have several parts: numeric limits, property commands and command targets.

use crate::value::Value;
use crate::{EncodeError, Key, sequence};

/// The range of a numeric property.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// The minimum.
    pub min: i32,
    /// The maximum.
    pub max: i32,
    /// Whether a value that passes one end wraps around to the other.
    pub wrap: bool,
}

impl Limits {
    /// Reads a [`Limits`](super::DataType::Limits) field; `None` if the property is not numeric.
    pub fn decode(text: &str) -> Option<Self> {
        let mut fields = sequence::split(text, ',');
        (fields.text() == "true").then(|| Self {
            min: fields.int_or(0),
            max: fields.int_or(100),
            wrap: fields.text() == "true",
        })
    }
}

impl Value for Limits {
    fn to_field(&self) -> Result<String, EncodeError> {
        Ok(format!("true,{},{},{}", self.min, self.max, self.wrap))
    }
}

/// How a command changes a property.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PropertyChanger {
    /// Sets the property to an expression.
    Set(String),
    /// Adds an expression to the property.
    Add(String),
    /// Asks the player to type a value, with this prompt.
    Ask(String),
    /// Asks the player to pick a value.
    Choose {
        /// The question.
        prompt: String,
        /// The values on offer.
        options: Vec<String>,
    },
}

/// A command of a Dynamic Property, Set Global Property or Set Piece Property trait.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PropertyCommand {
    /// The menu entry; empty for none.
    pub menu: String,
    /// The key that fires the command.
    pub key: Key,
    /// The change that the command makes.
    pub change: PropertyChanger,
}

impl PropertyCommand {
    /// Reads a [`PropertyCommands`](super::DataType::PropertyCommands) field.
    pub fn decode_list(text: &str) -> Vec<Self> {
        sequence::list(text)
            .iter()
            .map(|command| Self::decode(command))
            .collect()
    }

    fn decode(text: &str) -> Self {
        let mut fields = sequence::split(text, ':');
        let (menu, key, change) = (fields.text(), fields.text(), fields.text());
        let mut parts = sequence::split(&change, ',');
        let code = parts.text();
        let argument = parts.next().map(String::from);
        let change = match code.chars().next() {
            Some('I') => PropertyChanger::Add(argument.unwrap_or_else(|| "1".into())),
            Some('R') => PropertyChanger::Ask(argument.unwrap_or_default()),
            Some('E') => PropertyChanger::Choose {
                prompt: argument.unwrap_or_default(),
                options: sequence::list(&parts.text()),
            },
            _ => PropertyChanger::Set(argument.unwrap_or_else(|| "new value".into())),
        };
        Self {
            menu: menu.into(),
            key: Key::decode(&key),
            change,
        }
    }
}

impl Value for PropertyChanger {
    fn to_field(&self) -> Result<String, EncodeError> {
        match self {
            Self::Set(value) => ["P", value].to_field(),
            Self::Add(amount) => ["I", amount].to_field(),
            Self::Ask(prompt) => ["R", prompt].to_field(),
            Self::Choose { prompt, options } => ["E", prompt, &options.to_field()?].to_field(),
        }
    }
}

impl Value for PropertyCommand {
    fn to_field(&self) -> Result<String, EncodeError> {
        let change = self.change.to_field()?;
        sequence::join([&self.menu, &self.key.encode()?, &change], ':')
    }
}

/// The "fast match" that narrows which pieces a Global Key Command looks at.
///
/// Places and values are expressions; the rest are Vassal's own codes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The kind of component that sends the command: `COUNTER`, `MAP`, `MODULE` or `DECK`.
    pub sender: String,
    /// The kind of place to search, such as `MAP`, `ZONE`, `DECK` or `CURLOC`; `None` for anywhere.
    pub place: Option<String>,
    /// The map.
    pub map: String,
    /// The board.
    pub board: String,
    /// The zone.
    pub zone: String,
    /// The location's name.
    pub location: String,
    /// The deck.
    pub deck: String,
    /// A property and the value that it is compared with; `None` for any piece.
    pub property: Option<(String, String)>,
    /// The operator that compares the property with the value; empty for `EQUALS`.
    pub comparison: String,
    position: [String; 2],
    attachment: [String; 2],
}

impl Target {
    /// The target of a command that a piece sends to the pieces whose `property` equals `value`.
    pub fn property(property: impl Into<String>, value: impl Into<String>) -> Self {
        let property = Some((property.into(), value.into()));
        Self {
            sender: "COUNTER".into(),
            property,
            ..Self::default()
        }
    }

    /// Reads a [`Target`](super::DataType::Target) field or attribute.
    pub fn decode(text: &str) -> Self {
        let mut fields = sequence::split(text, '|');
        let mut next = || fields.text().into_owned();
        let (sender, by_place, place) = (next(), next() == "true", next());
        let (map, board, zone, location) = (next(), next(), next(), next());
        let (position, deck) = ([next(), next()], next());
        let (by_property, property) = (next() == "true", (next(), next()));
        Self {
            sender,
            place: by_place.then_some(place),
            map,
            board,
            zone,
            location,
            deck,
            property: by_property.then_some(property),
            comparison: next(),
            position,
            attachment: [next(), next()],
        }
    }
}

impl Value for Target {
    fn to_field(&self) -> Result<String, EncodeError> {
        fn or<'a>(text: &'a str, default: &'a str) -> &'a str {
            if text.is_empty() { default } else { text }
        }
        let (property, value) = self.property.clone().unwrap_or_default();
        let fields = [
            or(&self.sender, "MAP"),
            &self.place.is_some().to_string(),
            self.place.as_deref().unwrap_or("MAP"),
            &self.map,
            &self.board,
            &self.zone,
            &self.location,
            or(&self.position[0], "0"),
            or(&self.position[1], "0"),
            &self.deck,
            &self.property.is_some().to_string(),
            &property,
            &value,
            or(&self.comparison, "EQUALS"),
            &self.attachment[0],
            &self.attachment[1],
        ];
        sequence::join(fields, '|')
    }
}
