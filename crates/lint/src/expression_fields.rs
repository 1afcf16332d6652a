//! Finds the expressions in a trait or a component, each with the way in which Vassal reads it.

use liege_vassal::expression::{self, Script, SyntaxError};
use liege_vassal::traits::{
    DataType, Field, PropertyChanger, Target, Trait, calculated_property, layer,
    move_fixed_distance as translate, return_to_deck, rotate, send_to_location as send, trigger,
};
use liege_vassal::{Element, sequence};

use crate::trait_fields::{fields_of, property_commands};

/// What Vassal expects of an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expects {
    /// Text for players to read, where a stray brace may be meant.
    Message,
    Value,
    Number,
    /// A test of a piece, which may also have the older form `Side = Red`.
    Filter,
    /// BeanShell, or else the name of a property.
    Property,
}

pub(crate) struct ExpressionField {
    pub text: String,
    pub expects: Expects,
}

impl ExpressionField {
    pub fn new(text: impl Into<String>, expects: Expects) -> Self {
        let text = text.into();
        Self { text, expects }
    }

    /// The parsed code, if it is BeanShell that Vassal parses. A `$name$` may be pasted in first,
    /// so it stands for any value.
    pub fn script(&self) -> Option<Result<Script, SyntaxError>> {
        let code = expression::beanshell_body(&self.text)?;
        if code.trim().is_empty() || expression::constant(&self.text, false).is_some() {
            return None;
        }
        let pasted = |filler: &str| {
            let names = expression::format_names(code).into_iter();
            names.fold(code.to_owned(), |code, name| {
                code.replace(&format!("${name}$"), filler)
            })
        };
        Some(Script::parse(code).or_else(|error| Script::parse(&pasted("1")).map_err(|_| error)))
    }

    /// The filters that it gives to functions such as `Count`.
    pub fn inner_filters(&self) -> Vec<Self> {
        let Some(Ok(script)) = self.script() else {
            return Vec::new();
        };
        let calls = script.calls();
        let filters = calls.iter().flat_map(|call| call.filters());
        filters
            .map(|it| Self::new(it.replace("\\\"", "\""), Expects::Filter))
            .collect()
    }
}

/// Adds the filters inside the fields, and those inside them.
fn with_inner_filters(mut fields: Vec<ExpressionField>) -> Vec<ExpressionField> {
    fields.retain(|it| !it.text.trim().is_empty());
    let mut done = 0;
    while let Some(field) = fields.get(done) {
        fields.extend(field.inner_filters());
        done += 1;
    }
    fields
}

#[rustfmt::skip]
const NUMBER_FIELDS: [Field; 17] = [
    translate::X, translate::Y, translate::X_INDEX, translate::Y_INDEX, translate::X_STEP, translate::Y_STEP, send::X, send::Y,
    send::X_INDEX, send::Y_INDEX, send::X_STEP, send::Y_STEP, trigger::LOOP_COUNT, trigger::INDEX_START, trigger::INDEX_STEP,
    layer::RESET_LEVEL, rotate::DIRECT_EXPRESSION,
];

/// The expressions and message formats that a trait uses.
pub(crate) fn of_trait(item: &Trait) -> Vec<ExpressionField> {
    use DataType::*;

    let mut found = Vec::new();
    let data_types = [
        Expression,
        Format,
        FormatList,
        Sound,
        Map,
        Board,
        Zone,
        Region,
        Deck,
        DataType::Target,
    ];
    for (field, text) in
        fields_of(item, &data_types).filter(|(field, _)| is_switched_on(item, *field))
    {
        let mut add = |text: &str, expects| found.push(ExpressionField::new(text, expects));
        match field.data_type {
            Format => add(&text, Expects::Message),
            FormatList => sequence::list(&text)
                .iter()
                .for_each(|text| add(text, Expects::Message)),
            DataType::Target => found.extend(of_target(&text)),
            // A Calculated Property is BeanShell with or without its braces.
            _ if field == calculated_property::EXPRESSION
                && expression::beanshell_body(&text).is_none() =>
            {
                add(&format!("{{{text}}}"), Expects::Value);
            }
            _ if field == layer::FOLLOW_EXPRESSION => add(&text, Expects::Property),
            _ if NUMBER_FIELDS.contains(&field) => add(&text, Expects::Number),
            _ if ["filter", "detach_filter", "condition", "while", "until"]
                .contains(&field.name) =>
            {
                add(&text, Expects::Filter)
            }
            _ => add(&text, Expects::Value),
        }
    }
    for command in property_commands(item) {
        match command.change {
            PropertyChanger::Set(text) => found.push(ExpressionField::new(text, Expects::Value)),
            PropertyChanger::Add(text) => found.push(ExpressionField::new(text, Expects::Number)),
            _ => {}
        }
    }
    let parameters = parameters_of_trait(item).into_iter();
    found.extend(parameters.map(|(_, value)| ExpressionField::new(value, Expects::Value)));
    with_inner_filters(found)
}

/// The Dynamic Properties that a trait sets on the pieces that it makes or commands, each with the
/// expression for its value.
pub(crate) fn parameters_of_trait(item: &Trait) -> Vec<(String, String)> {
    let field = item
        .kind()
        .field("parameters")
        .filter(|it| it.data_type == DataType::TextList);
    field.map_or_else(Vec::new, |field| parameters(&item.get(field)))
}

/// As [`parameters_of_trait`], from the text of a field or setting.
pub(crate) fn parameters(text: &str) -> Vec<(String, String)> {
    let pair = |text: &String| {
        let mut parts = sequence::split(text, ':');
        (parts.text().into(), parts.text().into())
    };
    sequence::list(text).iter().map(pair).collect()
}

/// Whether the trait's options make it use this field. The editor keeps a field's text after its
/// option is switched off.
pub(crate) fn is_switched_on(item: &Trait, field: Field) -> bool {
    let loops = || {
        item.flag(trigger::LOOP)
            .then(|| loop_kind(&item.get(trigger::LOOP_TYPE)))
    };
    let sends = |destinations: &str| {
        destinations.contains(item.get(send::DESTINATION).chars().next().unwrap_or('L'))
    };
    match field {
        trigger::WHILE => loops() == Some("while"),
        trigger::UNTIL => loops() == Some("until"),
        trigger::LOOP_COUNT => loops() == Some("counted"),
        trigger::INDEX_START | trigger::INDEX_STEP => {
            loops().is_some() && item.flag(trigger::INDEX)
        }
        send::MAP => sends("LGZR"),
        send::BOARD => sends("LG"),
        send::X | send::Y => sends("L"),
        send::GRID_LOCATION => sends("G"),
        send::ZONE => sends("Z"),
        send::REGION => sends("R"),
        send::FILTER => sends("ACN"),
        send::X_INDEX | send::Y_INDEX | send::X_STEP | send::Y_STEP => sends("LZRACN"),
        rotate::DIRECT_EXPRESSION => !item.keys(rotate::DIRECT_KEY).is_empty(),
        layer::FOLLOW_EXPRESSION => item.flag(layer::FOLLOW),
        layer::RESET_LEVEL => !item.keys(layer::RESET_KEY).is_empty(),
        return_to_deck::DECK => item.int(return_to_deck::VERSION) < 2,
        return_to_deck::DECK_EXPRESSION => !item.flag(return_to_deck::ASK),
        _ => true,
    }
}

/// The type of a loop: `while`, `until` or `counted`. Old versions stored the editor's wording.
pub(crate) fn loop_kind(stored: &str) -> &'static str {
    let stored = stored.to_lowercase();
    ["while", "until"]
        .into_iter()
        .find(|kind| stored.contains(kind))
        .unwrap_or("counted")
}

/// The expressions by which a Global Key Command selects pieces.
fn of_target(text: &str) -> Vec<ExpressionField> {
    let target = Target::decode(text);
    let places = match target.place.as_deref() {
        Some("MAP" | "XY") => vec![target.map],
        Some("ZONE") => vec![target.map, target.zone],
        Some("LOCATION") => vec![target.map, target.location],
        Some("DECK") => vec![target.deck],
        _ => Vec::new(),
    };
    let mut found = Vec::from_iter(
        places
            .into_iter()
            .map(|it| ExpressionField::new(it, Expects::Value)),
    );
    if let Some((property, value)) = target.property {
        let name = expression::constant(&property, true);
        found.push(match name {
            Some(name) => ExpressionField::new(name, Expects::Property),
            None => ExpressionField::new(property, Expects::Value),
        });
        // The compared value may be a regular expression, with braces and dollars of its own.
        found.extend(
            value
                .starts_with('{')
                .then(|| ExpressionField::new(value, Expects::Value)),
        );
    }
    found
}

/// The expressions and message formats that a component uses.
pub(crate) fn of_component(element: &Element) -> Vec<ExpressionField> {
    use Expects::*;

    let is_on = |flag| element.flag_or(flag, false);
    let loops = |kind| is_on("doLoop") && loop_kind(element.get_or_empty("loopType")) == kind;
    let mut found = Vec::new();
    for (attribute, value) in &element.attributes {
        let (expects, is_used) = match attribute.as_str() {
            "target" if element.class() != "ExtensionElement" => {
                found.extend(of_target(value));
                continue;
            }
            "parameters" => {
                found.extend(
                    parameters(value)
                        .into_iter()
                        .map(|(_, it)| ExpressionField::new(it, Value)),
                );
                continue;
            }
            "propChanger" => {
                match &sequence::list(value)[..] {
                    [code, text] if code == "P" => found.push(ExpressionField::new(text, Value)),
                    [code, text] if code == "I" => found.push(ExpressionField::new(text, Number)),
                    _ => {}
                }
                continue;
            }
            "filter" | "include" | "match" => (Filter, true),
            "deckCount" => (Value, true),
            "propertyFilter" => (
                Filter,
                element
                    .get("display")
                    .is_none_or(|how| how.contains("filter")),
            ),
            "whileExpression" => (Filter, loops("while")),
            "untilExpression" => (Filter, loops("until")),
            "loopCount" => (Number, loops("counted")),
            "soundClip" => (Value, is_on("doSound")),
            "restrictExpression" => (Filter, is_on("restrictOption")),
            "deckExpression" => (Value, is_on("variableDeck")),
            "matchExpression" => (Filter, is_on("sendMatching")),
            "limitExpression" => (Value, is_on("limitTotal")),
            "stopExpression" => (Filter, is_on("stop")),
            "propertyGate" => (Property, is_on("canDisable")),
            "highlightProperty" => (Property, is_on("useHighlight")),
            "selectSortProperty" => (Property, is_on("allowSelect")),
            "reportFormat" => (Message, element.flag_or("doReport", true)),
            "format" | "report" | "reshuffleMessage" | "emptyHexReportForma" => (Message, true),
            name if name.ends_with("Format") => (Message, true),
            _ => continue,
        };
        found.extend(is_used.then(|| ExpressionField::new(value, expects)));
    }
    with_inner_filters(found)
}
