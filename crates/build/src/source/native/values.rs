//! Encodes a setting or a field as the text that Vassal stores.

use liege_reader::{ErrorCode, Node, RawValue, Section, Span, trailing_backslash_error};
use liege_rules::{Text, say};
use liege_vassal::classes::ValueType;
use liege_vassal::{EncodeError, sequence};

use super::NativeReader;
use crate::native::{CHANGES, Record, colour, key, step};

const CHANGE_KEYS: &[&str] = &["set", "add", "ask", "choose", "options"];

impl NativeReader<'_, '_> {
    pub fn value(&mut self, node: &Node, value_type: ValueType) -> Option<String> {
        match &node.raw {
            RawValue::String(text) | RawValue::Cell { text, .. } if text.is_empty() => {
                return Some(String::new());
            }
            RawValue::Table(entries) if entries.len() == 1 && entries.contains_key("raw") => {
                return self.text(&entries["raw"].node);
            }
            _ => {}
        }
        match value_type {
            // A spreadsheet may have saved the id 21 as `21.0`.
            ValueType::TextOrInteger if matches!(node.raw, RawValue::Cell { .. }) => {
                self.text(node).and_then(|_| self.reader.word(node))
            }
            ValueType::Text | ValueType::TextOrInteger => self.text(node),
            ValueType::Flag => self.reader.flag(node).map(|flag| flag.to_string()),
            ValueType::Integer | ValueType::Number => {
                self.number(node, value_type == ValueType::Integer)
            }
            ValueType::Colour => self.encode_with(
                node,
                colour::encode,
                say!("a colour", "un color"),
                "\"#b3261e\"",
            ),
            ValueType::Key => {
                let what = say!(
                    "a key, or `@` and the name of a command",
                    "una tecla, o `@` y el nombre de una orden"
                );
                self.encode_with(node, key::encode, what, "\"Ctrl+Shift+F\", \"@flip\"")
            }
            ValueType::Step => {
                let what = say!("a class and a name", "una clase y un nombre");
                self.encode_with(node, step::encode, what, "\"PanelWidget:Markers\"")
            }
            ValueType::List(item, delimiter) => {
                let items = self.items(node, *item)?;
                self.encoded(node.span, sequence::join(items, delimiter))
            }
            ValueType::Limits => self.whole_record(node, &Record::limits()),
            ValueType::Target => self.whole_record(node, &Record::target()),
            ValueType::Change => {
                let section = self.reader.section(node, CHANGE_KEYS)?;
                self.change(&section)
            }
            ValueType::Command => {
                let section = self
                    .reader
                    .section(node, &[&["menu", "key"], CHANGE_KEYS].concat())?;
                let parts = [
                    self.or_empty(section.get("menu"), ValueType::Text),
                    self.or_empty(section.get("key"), ValueType::Key),
                    self.change(&section),
                ];
                let parts: Option<Vec<_>> = parts.into_iter().collect();
                self.encoded(node.span, sequence::join(parts?, ':'))
            }
            ValueType::Marker if matches!(node.raw, RawValue::List(_)) => {
                self.value(node, ValueType::PATH)
            }
            ValueType::Marker => {
                let section = self.reader.section(node, &["traits"])?;
                let traits = section.require(self.reader, "traits")?;
                self.piece(traits, None)
            }
        }
    }

    pub fn or_empty(&mut self, node: Option<&Node>, value_type: ValueType) -> Option<String> {
        node.map_or(Some(String::new()), |node| self.value(node, value_type))
    }

    /// Reads text exactly as it is typed. A number or a flag is accepted too, since Vassal stores
    /// them as text.
    pub fn text(&mut self, node: &Node) -> Option<String> {
        let text = match &node.raw {
            RawValue::Integer(number) => number.to_string(),
            RawValue::Flag(flag) => flag.to_string(),
            _ => self.reader.string(node)?.to_owned(),
        };
        let is_refused = |c: &char| {
            matches!(c, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !matches!(c, '\t' | '\n' | '\r')
        };
        match text.chars().find(is_refused) {
            Some(character) => self.encoded(
                node.span,
                Err(EncodeError::Character {
                    character,
                    place: "a module",
                }),
            ),
            None => Some(text),
        }
    }

    fn number(&mut self, node: &Node, integer_only: bool) -> Option<String> {
        let is_number = |text: &str| {
            text.parse::<i64>().is_ok() || !integer_only && text.parse().is_ok_and(f64::is_finite)
        };
        match &node.raw {
            RawValue::Integer(number) => Some(number.to_string()),
            RawValue::Other(text) | RawValue::Cell { text, .. } if is_number(text) => {
                Some(text.clone())
            }
            _ if integer_only => {
                self.reader
                    .wrong_type(node, say!("a whole number", "un número entero"), "3")
            }
            _ => self
                .reader
                .wrong_type(node, say!("a number", "un número"), "1.5"),
        }
    }

    fn encode_with(
        &mut self,
        node: &Node,
        encode: fn(&str) -> Option<String>,
        what: Text,
        example: &str,
    ) -> Option<String> {
        let typed = self.text(node)?;
        encode(&typed).or_else(|| self.reader.wrong_type(node, what, example))
    }

    fn items(&mut self, node: &Node, value_type: ValueType) -> Option<Vec<String>> {
        let items = self.reader.list(Some(node)).iter();
        // Collected first, so that every item is checked even if an earlier one has an error.
        let items: Vec<_> = items.map(|item| self.value(item, value_type)).collect();
        items.into_iter().collect()
    }

    fn change(&mut self, section: &Section<'_>) -> Option<String> {
        let mut given = CHANGES
            .iter()
            .filter_map(|&(key, code)| Some((key, code, section.get(key)?)));
        let (Some((key, code, node)), None) = (given.next(), given.next()) else {
            self.reader.error(
                ErrorCode::Conflict,
                section.span,
                say!(
                    "this must change the property in just one way",
                    "esto debe cambiar la propiedad de una sola manera"
                ),
                say!(
                    "give one of `set`, `add`, `ask` and `choose`",
                    "pon uno de `set`, `add`, `ask` y `choose`"
                ),
            );
            return None;
        };
        let mut parts = vec![code.to_owned(), self.value(node, ValueType::TextOrInteger)?];
        if key == "choose" {
            let options = section.require(self.reader, "options")?;
            parts.push(self.value(options, ValueType::TEXTS)?);
        } else {
            section.forbid(self.reader, &["options"], &"`choose`".into());
        }
        self.encoded(section.span, sequence::join(parts, ','))
    }

    fn whole_record(&mut self, node: &Node, record: &Record) -> Option<String> {
        let section = self
            .reader
            .section(node, &record.keys().collect::<Vec<_>>())?;
        self.record(&section, record)
    }

    /// Encodes `record` from its keys in `section`, which may have others too.
    pub fn record(&mut self, section: &Section<'_>, record: &Record) -> Option<String> {
        let usual = match section.get(record.override_keys.last) {
            Some(node) => {
                let name = record.name;
                let what = say!("a field of `{name}`", "un campo de `{name}`");
                let last = self.reader.choice(node, &what, record.ends())?;
                record.ends().position(|end| end == last)?
            }
            None => record.usual_length(&self.dialect),
        };
        let more = section.get(record.override_keys.more);
        let least = more.map_or(usual, |_| usual.max(record.base_length));
        let mut fields = record.fields.iter();
        let stated = fields.rposition(|field| section.get(field.name).is_some());
        let length = stated.map_or(least, |last| least.max(last + 1));
        let values: Vec<_> = (0..length)
            .zip(&record.fields)
            .map(|(index, field)| match section.get(field.name) {
                Some(node) => self.value(node, field.value_type),
                None => Some(record.default_value(index, usual).to_owned()),
            })
            .collect();
        let mut values: Vec<_> = values.into_iter().collect::<Option<_>>()?;
        if let Some(more) = more {
            values.extend(self.items(more, ValueType::Text)?);
        }
        let is_unquoted = section
            .flag(self.reader, record.override_keys.unquoted)
            .unwrap_or_default();
        self.encoded(section.span, record.join(&values, is_unquoted))
    }

    pub fn encoded(&mut self, span: Span, text: Result<String, EncodeError>) -> Option<String> {
        let (message, hint) = match text {
            Ok(text) => return Some(text),
            Err(EncodeError::Character { character, .. }) => {
                let code = u32::from(character);
                (
                    say!(
                        "Vassal cannot carry the character U+{code:04X} here",
                        "Vassal no admite aquí el carácter U+{code:04X}"
                    ),
                    say!("remove it", "quítalo"),
                )
            }
            Err(_) => trailing_backslash_error(),
        };
        self.reader
            .error(ErrorCode::UnsafeText, span, message, hint);
        None
    }
}
