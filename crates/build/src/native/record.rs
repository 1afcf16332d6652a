//! Records, which are delimited lists of named fields: a trait's type or state, a property's
//! limits, or a command's target.

use std::borrow::Cow;

use liege_vassal::classes::ValueType;
use liege_vassal::traits::{DataType, Section, Trait, TraitKind, basic, rotate};
use liege_vassal::{Element, EncodeError, sequence};

use super::Dialect;

/// The keys by which a source says that a record is not written as usual. A trait's type and its
/// state each have a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OverrideKeys {
    /// The key that names the last field to write.
    pub last: &'static str,
    /// The key that lists extra values, after the known fields.
    pub more: &'static str,
    /// The key that turns quoting off. Old versions of Vassal put no quotes around a field that
    /// starts with a backslash.
    pub unquoted: &'static str,
}

impl OverrideKeys {
    pub const TYPE: Self = Self {
        last: "last_field",
        more: "more_fields",
        unquoted: "unquoted",
    };
    pub const STATE: Self = Self {
        last: "last_state",
        more: "more_state",
        unquoted: "unquoted_state",
    };
}

/// The name that stands for the last field of an empty record.
const NONE: &str = "none";

const LIMITS: &[(&str, ValueType, &str)] = &[
    ("numeric", ValueType::Flag, "false"),
    ("min", ValueType::Integer, "0"),
    ("max", ValueType::Integer, "100"),
    ("wrap", ValueType::Flag, "false"),
];

const TARGET: &[(&str, ValueType, &str)] = &[
    ("sender", ValueType::Text, "COUNTER"),
    ("by_place", ValueType::Flag, "false"),
    ("place", ValueType::Text, "MAP"),
    ("map", ValueType::Text, ""),
    ("board", ValueType::Text, ""),
    ("zone", ValueType::Text, ""),
    ("location", ValueType::Text, ""),
    ("x", ValueType::TextOrInteger, "0"),
    ("y", ValueType::TextOrInteger, "0"),
    ("deck", ValueType::Text, ""),
    ("by_property", ValueType::Flag, "false"),
    ("property", ValueType::Text, ""),
    ("value", ValueType::Text, ""),
    ("comparison", ValueType::Text, "EQUALS"),
    ("attachment", ValueType::Text, ""),
    ("attachment_id", ValueType::Text, ""),
];
const ANY_TARGET: &str = "COUNTER|false|MAP|||||0|0||false|||EQUALS||";

#[derive(Debug)]
pub struct Record {
    pub name: &'static str,
    pub override_keys: OverrideKeys,
    pub fields: Vec<Field>,
    /// How many of the fields Vassal 3.7 has. The later ones are written only where they are
    /// stated.
    pub base_length: usize,
    delimiter: char,
    /// Whether the last field is all the rest of the text, with no escapes.
    has_rest: bool,
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub value_type: ValueType,
    initial: Cow<'static, str>,
    /// The value that Vassal assumes if the text ends before this field.
    assumed: &'static str,
}

impl Record {
    /// The type and the state of a trait. A Basic Piece takes its name and id from the `slot` that holds it.
    pub fn of_trait(
        kind: TraitKind,
        rotates_freely: bool,
        slot: Option<&Element>,
        dialect: &Dialect,
    ) -> [Self; 2] {
        let rotation = (kind == TraitKind::Rotate)
            .then(|| Trait::new(kind).with(rotate::FACINGS, if rotates_freely { 1 } else { 6 }));
        let from_slot = |setting| Some(slot?.get(setting)?.to_owned().into());
        [
            (Section::Type, OverrideKeys::TYPE),
            (Section::State, OverrideKeys::STATE),
        ]
        .map(|(section, override_keys)| {
            let all = kind.fields(section);
            let present = all
                .iter()
                .filter(|&&field| !rotation.as_ref().is_some_and(|it| it.lacks(field)));
            let base_length = present.clone().filter(|field| !field.needs_3_8()).count();
            let fields = present.map(|&field| {
                let initial = match field.data_type {
                    DataType::Target => Some(ANY_TARGET.into()),
                    DataType::Translatable if field == basic::NAME => from_slot("entryName"),
                    DataType::Gpid if field == basic::GPID => from_slot("gpid"),
                    _ => dialect
                        .legacy_defaults
                        .get(&field)
                        .map(|text| text.clone().into()),
                };
                Field {
                    name: field.name,
                    value_type: ValueType::of(field),
                    initial: initial.unwrap_or(field.initial().into()),
                    assumed: field.default,
                }
            });
            Self {
                name: kind.name(),
                override_keys,
                fields: fields.collect(),
                base_length,
                delimiter: ';',
                has_rest: all.last().is_some_and(|field| field.is_rest),
            }
        })
    }

    pub fn limits() -> Self {
        Self::of("limits", ',', LIMITS)
    }

    pub fn target() -> Self {
        Self::of("target", '|', TARGET)
    }

    fn of(
        name: &'static str,
        delimiter: char,
        fields: &[(&'static str, ValueType, &'static str)],
    ) -> Self {
        let base_length = fields.len();
        let fields = fields.iter().map(|&(name, value_type, assumed)| Field {
            name,
            value_type,
            initial: assumed.into(),
            assumed,
        });
        Self {
            name,
            override_keys: OverrideKeys::TYPE,
            fields: fields.collect(),
            base_length,
            delimiter,
            has_rest: false,
        }
    }

    /// Every record that a dialect can cut short.
    pub fn all() -> impl Iterator<Item = Self> {
        let traits = TraitKind::ALL.iter().map(|&kind| (kind, false));
        traits
            .chain([(TraitKind::Rotate, true)])
            .flat_map(|(kind, rotates_freely)| {
                Self::of_trait(kind, rotates_freely, None, &Dialect::default())
            })
            .chain([Self::limits(), Self::target()])
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> + Clone {
        let names = self.fields.iter().map(|field| field.name);
        names.chain([
            self.override_keys.last,
            self.override_keys.more,
            self.override_keys.unquoted,
        ])
    }

    /// The name of the last field, for each length from 0 up.
    pub fn ends(&self) -> impl Iterator<Item = &'static str> + Clone {
        std::iter::once(NONE).chain(self.fields.iter().map(|field| field.name))
    }

    /// How many fields are written, unless a later one is stated.
    pub fn usual_length(&self, dialect: &Dialect) -> usize {
        let last = dialect
            .ends
            .get(self.override_keys.last)
            .and_then(|ends| ends.get(self.name));
        last.and_then(|last| self.ends().position(|end| end == last))
            .unwrap_or(self.base_length - usize::from(self.ends_in_rest(self.base_length)))
    }

    /// The value of a field that is not stated, in a record that is otherwise `length` long.
    pub fn default_value(&self, index: usize, length: usize) -> &str {
        let field = &self.fields[index];
        if index < length {
            &field.initial
        } else {
            field.assumed
        }
    }

    /// Whether a record of this length ends in a remainder, which is left out where it is empty.
    pub fn ends_in_rest(&self, length: usize) -> bool {
        self.has_rest && length > 1 && length == self.fields.len()
    }

    /// The values in `text`, of which there may be more than it has fields.
    pub fn split(&self, text: &str) -> Vec<String> {
        let first = self.fields.first();
        if text.is_empty() && first.is_none_or(|field| !field.initial.is_empty()) {
            return Vec::new();
        }
        let (mut fields, mut values) = (sequence::split(text, self.delimiter), Vec::new());
        while let Some(rest) = fields.rest() {
            if self.has_rest && values.len() + 1 == self.fields.len() {
                values.push(rest.to_owned());
                break;
            }
            values.push(fields.text().into_owned());
        }
        values
    }

    pub fn join(&self, values: &[String], is_unquoted: bool) -> Result<String, EncodeError> {
        let mut parts = Vec::new();
        for (index, value) in values.iter().enumerate() {
            parts.push(if self.has_rest && index + 1 >= self.fields.len() {
                value.clone()
            } else if is_unquoted && !value.ends_with('\\') {
                value.replace(self.delimiter, &format!("\\{}", self.delimiter))
            } else {
                sequence::join([value], self.delimiter)?
            });
        }
        Ok(parts.join(&self.delimiter.to_string()))
    }
}
