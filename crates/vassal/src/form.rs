//! The types of value that Vassal stores as text, in settings and in the fields of traits.

use crate::traits::{DataType, Field, old_layer, property_sheet};

/// The type of a stored value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Any text.
    Text,
    /// Text that is often a whole number, such as an expression or an id.
    Word,
    /// `true` or `false`.
    Flag,
    /// A whole number.
    Whole,
    /// A number that may have decimals.
    Number,
    /// Red, green and blue, and perhaps an opacity.
    Colour,
    /// A keystroke or a named command.
    Key,
    /// Items, and the character that Vassal puts between them.
    List(&'static Form, char),
    /// The range of a numeric property.
    Limits,
    /// The pieces that a Global Key Command picks before it tests its expression.
    Target,
    /// How a property changes.
    Change,
    /// A change with its menu entry and key.
    Command,
    /// One step of a path through the editor's tree.
    Step,
    /// A piece, or the path to one.
    Marker,
}

impl Form {
    /// Texts with commas between them.
    pub const TEXTS: Self = Self::List(&Self::Text, ',');
    /// Keys with commas between them.
    pub const KEYS: Self = Self::List(&Self::Key, ',');
    /// A path through the editor's tree.
    pub const PATH: Self = Self::List(&Self::Step, '/');
    /// The type or the state of a trait whose fields have no names.
    pub const FIELDS: Self = Self::List(&Self::Text, ';');

    /// The form with this name in `classes.txt`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "word" => Self::Word,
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

    /// The form of a trait's field.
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
            DataType::Integer => Self::Whole,
            DataType::Decimal => Self::Number,
            DataType::Colour => Self::Colour,
            DataType::Key | DataType::SentKey | DataType::Hotkey => Self::Key,
            DataType::KeyList | DataType::SentKeyList => Self::KEYS,
            DataType::Expression | DataType::Gpid => Self::Word,
            DataType::Piece => Self::Marker,
            DataType::Limits => Self::Limits,
            DataType::PropertyCommands => Self::List(&Self::Command, ','),
            DataType::Target => Self::Target,
            _ => Self::Text,
        }
    }
}
