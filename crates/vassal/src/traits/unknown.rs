//! The parts of a trait that the table does not explain, such as a later Vassal's fields.
//!
//! [`Trait::normalized`] ignores these parts, so they must be compared too before two traits count
//! as the same.

use super::{
    DataType, Field, Section, Trait, TraitKind, action_button, does_not_stack, layer, place_marker,
    replace, return_to_deck,
};
use crate::sequence;

/// The number of values that Vassal 3.8 writes in a `Limits` field, and in a `Target` field.
const LIMITS_LENGTH: usize = 4;
const TARGET_LENGTH: usize = 16;

/// The position in a trait of text whose meaning is not known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum UnknownPart {
    /// In a known field.
    In(Field),
    /// After the last known field of a section. For a custom trait, that is the whole section.
    After(Section),
}

impl Trait {
    /// Each part whose meaning is not known, with its text. Text from the state may hold a
    /// password.
    pub fn unknown_parts(&self) -> Vec<(UnknownPart, String)> {
        let inside = self
            .kind
            .all_fields()
            .filter_map(|field| Some((UnknownPart::In(field), self.unknown_value(field)?)));
        let after = [Section::Type, Section::State]
            .into_iter()
            .filter_map(|section| {
                Some((
                    UnknownPart::After(section),
                    self.extra_fields(section)?.to_owned(),
                ))
            });
        inside.chain(after).collect()
    }

    fn extra_fields(&self, section: Section) -> Option<&str> {
        let (fields, mut values) = (self.kind.fields(section), self.section_fields(section));
        if fields.last().is_some_and(|field| field.is_rest) {
            return None;
        }
        for _ in fields.iter().filter(|&&field| !self.lacks(field)) {
            values.skip_field()?;
        }
        // A section with no fields is written as empty text.
        values
            .rest()
            .filter(|rest| !fields.is_empty() || !rest.is_empty())
    }

    /// The text of a field, if it is not one that a Vassal up to 3.8 would write there.
    fn unknown_value(&self, field: Field) -> Option<String> {
        let is_known: fn(Field, &str) -> bool = match field.data_type {
            DataType::Flag => |_, text| matches!(text, "true" | "false"),
            DataType::Integer => |field, text| {
                text.parse()
                    .is_ok_and(|number: i32| number <= max_known_value(field))
            },
            DataType::Decimal => |_, text| text.parse::<f32>().is_ok(),
            DataType::Key | DataType::SentKey | DataType::Hotkey => |_, text| is_key(text),
            DataType::KeyList | DataType::SentKeyList => {
                |_, text| !text.contains(',') || sequence::split(text, ',').all(|key| is_key(&key))
            }
            DataType::Limits => |_, text| is_limits(text),
            DataType::Target => |_, text| sequence::split(text, '|').count() <= TARGET_LENGTH,
            DataType::PropertyCommands => {
                |_, text| sequence::split(text, ',').all(|it| is_command(&it))
            }
            DataType::Text if self.kind == TraitKind::DoesNotStack => is_stacking_option,
            _ => return None,
        };
        let text = self.find(field)?;
        (!text.is_empty() && !is_known(field, &text)).then(|| text.into_owned())
    }
}

/// The largest value that is known for an integer field. Only a trait's version has a limit.
fn max_known_value(field: Field) -> i32 {
    match field {
        action_button::VERSION | layer::VERSION | place_marker::VERSION | replace::VERSION => 1,
        return_to_deck::VERSION => 2,
        _ => i32::MAX,
    }
}

/// Whether `text` is a key: an old-style letter, or a code and modifiers with an optional name.
fn is_key(text: &str) -> bool {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    match text.split(',').collect::<Vec<_>>()[..] {
        [letter] => letter.chars().count() <= 1,
        [code, modifiers] | [code, modifiers, _] => is_number(code) && is_number(modifiers),
        _ => false,
    }
}

fn is_limits(text: &str) -> bool {
    let is_value =
        |text: &str| matches!(text, "" | "true" | "false") || text.parse::<i32>().is_ok();
    text.split(',').count() <= LIMITS_LENGTH && text.split(',').all(is_value)
}

/// Whether `text` is a property command: a menu entry, a key, and one of the four ways to change a
/// property.
fn is_command(text: &str) -> bool {
    let mut fields = sequence::split(text, ':');
    let (_menu, key, change) = (fields.text(), fields.text(), fields.text());
    let mut parts = sequence::split(&change, ',');
    let arguments = match &*parts.text() {
        "" | "P" | "I" | "R" => 1,
        "E" => 2,
        _ => return false,
    };
    is_key(&key) && fields.rest().is_none() && parts.count() <= arguments
}

fn is_stacking_option(field: Field, text: &str) -> bool {
    let letters = match field {
        does_not_stack::SELECTION => "nitcgZAB",
        does_not_stack::MOVEMENT => "NIV",
        does_not_stack::STACKING => "LR",
        _ => return true,
    };
    text.chars().all(|letter| letters.contains(letter))
}
