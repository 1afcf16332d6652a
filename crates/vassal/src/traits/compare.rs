//! Compares traits by their normalized values, ignoring differences in encoding.
//!
//! Vassal rewrites a trait whenever it saves one: missing fields get their defaults, and named
//! keys get new codes.

use std::borrow::Cow;

use super::{
    DataType, Field, Limits, PropertyChanger, PropertyCommand, Section, Target, Trait, TraitKind,
    Value,
};
use crate::{Key, expression};

impl Trait {
    /// A field's value in a readable, canonical form: equivalent encodings give the same text.
    pub fn normalized(&self, field: Field) -> Cow<'_, str> {
        if let Some(upgraded) = self.upgraded(field) {
            return Cow::Owned(upgraded);
        }
        let text = self.get(field);
        let normalized = match field.data_type {
            DataType::Key
            | DataType::SentKey
            | DataType::Hotkey
            | DataType::KeyList
            | DataType::SentKeyList => joined(self.keys(field).iter().map(Key::to_string)),
            DataType::Flag => self.flag(field).to_string(),
            DataType::Integer => self.int(field).to_string(),
            DataType::Decimal => {
                // Vassal keeps some in single precision.
                let number = text.parse::<f32>().or_else(|_| field.default.parse());
                number.unwrap_or_default().to_string()
            }
            DataType::Limits => Limits::decode(&text)
                .map(describe_limits)
                .unwrap_or_default(),
            DataType::PropertyCommands => joined(
                PropertyCommand::decode_list(&text)
                    .iter()
                    .map(describe_command),
            ),
            DataType::Target => {
                let mut target = Target::decode(&text);
                if target.place.is_none() && target.property.is_none() {
                    return Cow::Borrowed("");
                }
                target.sender.clear();
                target.to_field().unwrap_or_default()
            }
            DataType::Expression => normalize_expression(&text),
            _ => return text,
        };
        Cow::Owned(normalized)
    }

    /// The fields of one section whose [normalized](Self::normalized) value differs in `other`, a
    /// trait of the same kind.
    pub fn differences(&self, other: &Self, section: Section) -> Vec<Field> {
        let same_text = match section {
            Section::Type => self.definition == other.definition,
            Section::State => self.state == other.state,
        };
        if same_text {
            return Vec::new();
        }
        let fields = self.kind.fields(section).iter().copied();
        fields
            .filter(|&field| self.normalized(field) != other.normalized(field))
            .collect()
    }

    /// Whether the two traits have the same type once Vassal has loaded them.
    pub fn has_type_of(&self, other: &Self) -> bool {
        match self.kind {
            TraitKind::Unknown => self.definition == other.definition,
            kind => kind == other.kind && self.differences(other, Section::Type).is_empty(),
        }
    }

    /// Whether the field was written, rather than left to Vassal's default.
    pub fn is_written(&self, field: Field) -> bool {
        self.find(field).is_some()
    }
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

fn describe_limits(Limits { min, max, wrap }: Limits) -> String {
    format!("{min} to {max}{}", if wrap { ", wrapping" } else { "" })
}

/// Trims the space around an expression and just inside its braces, as Vassal does.
fn normalize_expression(text: &str) -> String {
    match expression::beanshell_body(text).map(str::trim) {
        Some("") => String::new(),
        Some(script) => format!("{{{script}}}"),
        None => text.trim().to_owned(),
    }
}

fn describe_command(PropertyCommand { menu, key, change }: &PropertyCommand) -> String {
    let effect = match change {
        PropertyChanger::Set(value) => format!("= {}", normalize_expression(value)),
        PropertyChanger::Add(amount) => format!("+= {}", normalize_expression(amount)),
        PropertyChanger::Ask(prompt) => format!("? {prompt}"),
        PropertyChanger::Choose { prompt, options } => {
            format!("? {prompt} ({})", options.join(" | "))
        }
    };
    format!("{menu} [{key}] {effect}").trim_start().to_owned()
}
