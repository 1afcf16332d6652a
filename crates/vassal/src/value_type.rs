//! The types of value that Vassal stores as text, in the settings of components and the fields of
//! traits.

use crate::traits::{DataType, Field, old_layer, property_sheet};

/// The way a value is encoded as text. A trait's [`DataType`] also says what a field is for, so
/// many of those share one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// Any text.
    Text,
    /// Text that is often a whole number, such as an expression or an id.
    TextOrInteger,
    /// `true` or `false`.
    Flag,
    /// A whole number.
    Integer,
    /// A number that may have decimals.
    Number,
    /// Red, green and blue, and perhaps an opacity.
    Colour,
    /// A keystroke or a named command.
    Key,
    /// A list: the type of its items, and the delimiter between them.
    List(&'static ValueType, char),
    /// The range of a numeric property.
    Limits,
    /// The filter by which a Global Key Command picks pieces before it tests its expression.
    Target,
    /// A change to a property, such as setting it or adding to it.
    Change,
    /// A change to a property, with its menu entry and key.
    Command,
    /// One step of a path through the editor's tree.
    Step,
    /// A piece's definition, or the path to one.
    Marker,
}

impl ValueType {
    /// Texts with commas between them.
    pub const TEXTS: Self = Self::List(&Self::Text, ',');
    /// Keys with commas between them.
    pub const KEYS: Self = Self::List(&Self::Key, ',');
    /// A path through the editor's tree.
    pub const PATH: Self = Self::List(&Self::Step, '/');
    /// The type or the state of a trait whose fields have no names.
    pub const FIELDS: Self = Self::List(&Self::Text, ';');

    /// The type with this name in `classes.txt`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "word" => Self::TextOrInteger,
            "flag" => Self::Flag,
            "number" => Self::Number,
            "color" => Self::Colour,
            "key" => Self::Key,
            "keys" => Self::KEYS,
            "list" => Self::TEXTS,
            "target" => Self::Target,
            "change" => Self::Change,
            "path" => Self::PATH,
            _ => return None,
        })
    }

    /// The type of a trait's field.
    pub fn of(field: Field) -> Self {
        match field.data_type {
            DataType::Text if field == old_layer::LEVELS => Self::List(&Self::TEXTS, ';'),
            DataType::Text
                if [property_sheet::DEFINITION, property_sheet::VALUES].contains(&field) =>
            {
                Self::List(&Self::Text, '~')
            }
            DataType::TextList
            | DataType::TranslatableList
            | DataType::ImageList
            | DataType::FormatList => Self::TEXTS,
            DataType::Flag => Self::Flag,
            DataType::Integer => Self::Integer,
            DataType::Decimal => Self::Number,
            DataType::Colour => Self::Colour,
            DataType::Key | DataType::SentKey | DataType::Hotkey => Self::Key,
            DataType::KeyList | DataType::SentKeyList => Self::KEYS,
            DataType::Expression | DataType::Gpid => Self::TextOrInteger,
            DataType::Piece => Self::Marker,
            DataType::Limits => Self::Limits,
            DataType::PropertyCommands => Self::List(&Self::Command, ','),
            DataType::Target => Self::Target,
            _ => Self::Text,
        }
    }
}
