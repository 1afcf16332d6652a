//! Decodes Vassal's texts into named, readable values: the reverse of `source::native`.

use std::collections::{BTreeMap, HashMap};

use liege_vassal::classes::{Class, ValueType};
use liege_vassal::traits::{Field, Trait, TraitKind, layer, rotate};
use liege_vassal::{Element, Piece};

use super::document::{Table, Value, table};
use crate::native::{
    CHANGES, COMPONENT_KEYS, CUSTOM, Dialect, MODULE_KEYS, OverrideKeys, Record, can_be_base,
    colour, content_type, key, split_exactly, step,
};

/// The deepest nesting of placed markers that is decoded. A deeper one stays as Vassal wrote it.
const MAX_NESTING: usize = 8;

#[derive(Default)]
pub struct Decoder {
    dialect: Dialect,
    /// By the key for its last field and its name, how often a record has ended at each field.
    ends: BTreeMap<(&'static str, &'static str), BTreeMap<&'static str, usize>>,
    /// How often each legacy field has held each text.
    legacy_defaults: HashMap<Field, BTreeMap<String, usize>>,
    /// How deeply the current value is nested in texts that Vassal keeps verbatim.
    nesting: usize,
}

impl Decoder {
    /// A decoder whose dialect is the way in which most of this module is written.
    pub fn for_module(root: &Element) -> Self {
        let (mut sampler, mut dialect) = (Self::default(), Dialect::default());
        for element in root.descendants() {
            sampler.settings(element);
            let settings = Class::of(&element.name)
                .into_iter()
                .flat_map(|class| &class.settings);
            for (&name, _) in
                settings.filter(|(name, it)| it.default.is_some() && element.get(name).is_none())
            {
                dialect
                    .unwritten
                    .entry(Class::name_of(&element.name))
                    .or_default()
                    .insert(name.into());
            }
        }
        for (field, counts) in sampler.legacy_defaults {
            let usual = counts.into_iter().max_by_key(|(_, count)| *count);
            let unusual = usual.filter(|(text, _)| text != field.initial());
            dialect
                .legacy_defaults
                .extend(unusual.map(|(text, _)| (field, text)));
        }
        for record in Record::all() {
            let counts = sampler
                .ends
                .remove(&(record.override_keys.last, record.name))
                .unwrap_or_default();
            let length = |last| record.ends().position(|end| end == last);
            // A layer with no version ignores its keys, which would surprise anyone who adds one.
            let is_old_layer = |last| {
                (record.name, record.override_keys) == (TraitKind::Layer.name(), OverrideKeys::TYPE)
                    && length(last) < length(layer::VERSION.name)
            };
            let counts = counts.into_iter().filter(|&(last, _)| !is_old_layer(last));
            if let Some((last, _)) = counts.max_by_key(|&(_, count)| count)
                && length(last) != Some(record.usual_length(&Dialect::default()))
            {
                dialect
                    .ends
                    .entry(record.override_keys.last)
                    .or_default()
                    .insert(record.name.into(), last.into());
            }
        }
        Self {
            dialect,
            ..Self::default()
        }
    }

    pub fn into_dialect(self) -> Dialect {
        self.dialect
    }

    /// Decodes everything in an element except its class and its children.
    pub fn settings(&mut self, element: &Element) -> Table {
        let (mut settings, mut unlisted) = (Table::new(), Table::new());
        let class = Class::of(&element.name);
        let class_name = Class::name_of(&element.name);
        for (&name, setting) in class.iter().flat_map(|class| &class.settings) {
            let default = setting
                .default
                .filter(|_| self.dialect.writes(&class_name, name));
            if let Some(text) = element.get(name).filter(|&text| Some(text) != default) {
                settings.insert(name.into(), self.value(text, setting.value_type));
            }
        }
        let mut attributes: Vec<_> = element.attributes.iter().collect();
        attributes.sort();
        for (name, text) in attributes {
            let is_ours = [COMPONENT_KEYS, MODULE_KEYS, &["rows"]]
                .iter()
                .any(|keys| keys.contains(&name.as_str()));
            // A name with a capital could be mistaken for the key of a child component.
            let is_free = !is_ours && !name.starts_with(|c: char| c.is_ascii_uppercase());
            match class {
                Some(class) if class.settings.contains_key(name.as_str()) => None,
                None if is_free => settings.insert(name.clone(), text.as_str().into()),
                _ => unlisted.insert(name.clone(), text.as_str().into()),
            };
        }
        if !unlisted.is_empty() {
            settings.insert("raw".into(), Value::Table(unlisted));
        }
        if let Some(traits) = self.piece(&element.text, Some(element)) {
            settings.insert("traits".into(), traits);
        } else if !element.text.is_empty() {
            let content =
                self.verbatim(|decoder| decoder.value(&element.text, content_type(element)));
            settings.insert("content".into(), content);
        }
        settings
    }

    fn verbatim<T>(&mut self, decode: impl FnOnce(&mut Self) -> T) -> T {
        self.nesting += 1;
        let decoded = decode(self);
        self.nesting -= 1;
        decoded
    }

    fn piece(&mut self, text: &str, slot: Option<&Element>) -> Option<Value> {
        let piece = Piece::decode(text).ok()?;
        if piece.encode().ok()? != text || !can_be_base(piece.base().kind()) {
            return None;
        }
        let mut traits: Vec<_> = piece
            .traits()
            .iter()
            .map(|each| self.decode_trait(each, slot))
            .collect();
        traits[0].extend(piece.id().map(|id| ("instance".into(), id.into())));
        Some(Value::List(traits.into_iter().map(Value::Table).collect()))
    }

    fn decode_trait(&mut self, each: &Trait, slot: Option<&Element>) -> Table {
        self.built_in(each, slot).unwrap_or_else(|| {
            let definition = self.value(each.type_text(), ValueType::FIELDS);
            let mut fields = table([("trait", CUSTOM.into()), ("type", definition)]);
            if !each.state_text().is_empty() {
                fields.insert(
                    "state".into(),
                    self.value(each.state_text(), ValueType::FIELDS),
                );
            }
            fields
        })
    }

    fn built_in(&mut self, each: &Trait, slot: Option<&Element>) -> Option<Table> {
        let kind = Some(each.kind()).filter(|&kind| kind != TraitKind::Unknown)?;
        let [definition, state] =
            Record::of_trait(kind, each.get(rotate::FACINGS) == "1", slot, &self.dialect);
        for field in Dialect::LEGACY_FIELDS
            .into_iter()
            .filter(|field| field.kind == kind)
        {
            *self
                .legacy_defaults
                .entry(field)
                .or_default()
                .entry(each.get(field).into())
                .or_default() += 1;
        }
        let mut fields = table([("trait", kind.name().into())]);
        fields.extend(self.record(&each.type_text()[kind.id().len()..], &definition)?);
        fields.extend(self.record(each.state_text(), &state)?);
        Some(fields)
    }

    fn record(&mut self, text: &str, record: &Record) -> Option<Table> {
        let values = record.split(text);
        let is_exact =
            |&is_unquoted: &bool| record.join(&values, is_unquoted).is_ok_and(|it| it == text);
        let is_unquoted = [false, true].into_iter().find(is_exact)?;
        let (values, more) = values.split_at(values.len().min(record.fields.len()));
        let last = record.ends().nth(values.len())?;
        let without_rest = values.len()
            - usize::from(
                record.ends_in_rest(values.len()) && values.last() != Some(&String::new()),
            );
        *self
            .ends
            .entry((record.override_keys.last, record.name))
            .or_default()
            .entry(record.ends().nth(without_rest)?)
            .or_default() += 1;

        let stated = |length| {
            (0..values.len()).filter(move |&at| values[at] != record.default_value(at, length))
        };
        let usual = record.usual_length(&self.dialect);
        let implied_length = stated(usual)
            .next_back()
            .map_or(usual, |at| usual.max(at + 1));
        let is_usual = implied_length == values.len()
            || !more.is_empty() && values.len() == record.base_length;
        let mut fields = Table::new();
        for at in stated(if is_usual { usual } else { values.len() }) {
            let field = &record.fields[at];
            fields.insert(field.name.into(), self.value(&values[at], field.value_type));
        }
        if !is_usual {
            fields.insert(record.override_keys.last.into(), last.into());
        }
        if is_unquoted {
            fields.insert(
                record.override_keys.unquoted.into(),
                Value::Bare("true".into()),
            );
        }
        if !more.is_empty() {
            let more = more.iter().map(|text| text.as_str().into());
            fields.insert(
                record.override_keys.more.into(),
                Value::List(more.collect()),
            );
        }
        Some(fields)
    }

    fn value(&mut self, text: &str, value_type: ValueType) -> Value {
        match value_type {
            ValueType::List(..) if text.is_empty() => Value::List(Vec::new()),
            _ if text.is_empty() => "".into(),
            _ => self
                .readable(text, value_type)
                .unwrap_or_else(|| Value::Table(table([("raw", text.into())]))),
        }
    }

    fn readable(&mut self, text: &str, value_type: ValueType) -> Option<Value> {
        let bare = |is_bare: bool| is_bare.then(|| Value::Bare(text.to_owned()));
        match value_type {
            ValueType::Text => Some(text.into()),
            ValueType::TextOrInteger => bare(is_integer(text)).or(Some(text.into())),
            ValueType::Flag => bare(matches!(text, "true" | "false")),
            ValueType::Integer => bare(is_integer(text)),
            ValueType::Number => bare(is_integer(text) || is_decimal(text)),
            ValueType::Colour => colour::decode(text).map(Value::Text),
            ValueType::Key => key::decode(text, self.nesting > 0).map(Value::Text),
            ValueType::Step => step::decode(text).map(Value::Text),
            ValueType::List(item, delimiter) => {
                let items = split_exactly(text, delimiter)?;
                Some(Value::List(
                    items.iter().map(|text| self.value(text, *item)).collect(),
                ))
            }
            ValueType::Limits => self.record(text, &Record::limits()).map(Value::Table),
            ValueType::Target => self.record(text, &Record::target()).map(Value::Table),
            ValueType::Change => self.change(text).map(Value::Table),
            ValueType::Command => {
                let [menu, key, change] =
                    <[String; 3]>::try_from(split_exactly(text, ':')?).ok()?;
                let mut fields = table([
                    ("menu", menu.as_str().into()),
                    ("key", self.value(&key, ValueType::Key)),
                ]);
                fields.retain(|_, value| *value != "".into());
                fields.extend(self.change(&change)?);
                Some(Value::Table(fields))
            }
            ValueType::Marker if !text.starts_with("+/") => self.readable(text, ValueType::PATH),
            ValueType::Marker if self.nesting >= MAX_NESTING => None,
            ValueType::Marker => {
                let traits = self.verbatim(|decoder| decoder.piece(text, None))?;
                Some(Value::Table(table([("traits", traits)])))
            }
        }
    }

    fn change(&mut self, text: &str) -> Option<Table> {
        let parts = split_exactly(text, ',')?;
        let &(key, _) = CHANGES.iter().find(|(_, code)| *code == parts[0])?;
        match (key == "choose", &parts[1..]) {
            (false, [value]) => Some(table([(key, self.value(value, ValueType::TextOrInteger))])),
            (true, [prompt, options]) => Some(table([
                (key, prompt.as_str().into()),
                ("options", self.value(options, ValueType::TEXTS)),
            ])),
            _ => None,
        }
    }
}

/// Whether the text is an integer that TOML would give back exactly as it is written.
fn is_integer(text: &str) -> bool {
    text.parse::<i64>()
        .is_ok_and(|number| number.to_string() == text)
}

fn is_decimal(text: &str) -> bool {
    text.split_once('.').is_some_and(|(whole, fraction)| {
        (is_integer(whole) || whole == "-0")
            && !fraction.is_empty()
            && fraction.bytes().all(|it| it.is_ascii_digit())
    })
}
