//! The types of value that Vassal stores as text, in settings and in the fields of traits.

use crate::traits::{Field, Sort, old_layer, property_sheet};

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
        match field.sort {
            Sort::Text if field == old_layer::LEVELS => Self::List(&Self::TEXTS, ';'),
            Sort::Text if [property_sheet::DEFINITION, property_sheet::VALUES].contains(&field) => {
                Self::List(&Self::Text, '~')
            }
            Sort::TextList | Sort::TranslatableList | Sort::ImageList | Sort::FormatList => {
                Self::TEXTS
            }
            Sort::Flag => Self::Flag,
            Sort::Integer => Self::Whole,
            Sort::Decimal => Self::Number,
            Sort::Colour => Self::Colour,
            Sort::Key | Sort::SentKey | Sort::Hotkey => Self::Key,
            Sort::KeyList | Sort::SentKeyList => Self::KEYS,
            Sort::Expression | Sort::Gpid => Self::Word,
            Sort::Piece => Self::Marker,
            Sort::Limits => Self::Limits,
            Sort::PropertyCommands => Self::List(&Self::Command, ','),
            Sort::Target => Self::Target,
            _ => Self::Text,
        }
    }
}
