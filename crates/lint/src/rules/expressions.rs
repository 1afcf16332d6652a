//! Expressions whose brackets, quotes or dollar signs do not pair up.

use std::cmp::Ordering;

use liege_rules::{Severity, Text, say};
use liege_vassal::editor::shorten;
use liege_vassal::traits::{
    DataType, Field, PropertyChanger, Target, Trait, calculated_property, layer, return_to_deck,
    send_to_location as send, trigger,
};
use liege_vassal::{Element, sequence};

use crate::context::LintContext;
use crate::expression;
use crate::report::{Problem, Report};
use crate::rule::Rule;
use crate::trait_fields::{fields_of, property_commands};

pub(super) const UNBALANCED: Rule = Rule {
    id: "vassal/unbalanced-expression",
    explanation: || {
        say!(
            "An expression has a bracket or quote with no partner. Between braces, Vassal reports Bad Data each time it is evaluated; with a brace missing, it is taken for plain text. A `$property$` with one dollar sign is a warning. Fields that their trait or component has switched off are not checked.",
            "Una expresión tiene un paréntesis o una comilla sin pareja. Entre llaves, Vassal avisa de datos erróneos cada vez que la evalúa; si falta una llave, la toma por texto. Una `$propiedad$` con un solo signo de dólar es un aviso. No se comprueban los campos que su rasgo o componente tiene desactivados."
        )
    },
    check,
};

/// Whether a text is for players to read, where a stray brace may be meant.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TextKind {
    Message,
    Value,
}

fn check(context: &LintContext, report: &mut Report) {
    let problem = |(text, kind): (String, TextKind)| problem(&text, kind);
    for item in context.own_traits() {
        of_trait(&item)
            .into_iter()
            .filter_map(problem)
            .for_each(|problem| report.add(&context.action(item), problem));
    }
    for component in context.own_components() {
        of_component(component)
            .into_iter()
            .filter_map(problem)
            .for_each(|problem| report.add(component, problem));
    }
}

fn problem(text: &str, kind: TextKind) -> Option<Problem> {
    let text = text.trim();
    let (severity, problem) = match expression::beanshell(text) {
        Some(code) if expression::string_literal(code).is_some() => return None,
        Some(code) => (Severity::Error, imbalance(code)?),
        None if text.starts_with('{') || text.ends_with('}') => {
            let surplus = text.matches('{').count().cmp(&text.matches('}').count());
            let problem = match surplus {
                Ordering::Equal => return None,
                Ordering::Greater => unclosed('{'),
                Ordering::Less => unopened('}'),
            };
            (
                if kind == TextKind::Message {
                    Severity::Warning
                } else {
                    Severity::Error
                },
                problem,
            )
        }
        None if has_lone_dollar(text) => (Severity::Warning, unclosed('$')),
        None => return None,
    };
    let shown = shorten(text);
    let message = say!(
        "{problem} in the expression `{shown}`",
        "{problem} en la expresión `{shown}`",
        problem = problem
    );
    let hint = say!("add its partner, or remove it", "añade su pareja o quítalo");
    Some(Problem::new(severity, text, message).hint(hint))
}

fn unclosed(opener: char) -> Text {
    say!(
        "a `{opener}` is never closed",
        "hay un `{opener}` sin cerrar"
    )
}

fn unopened(closer: char) -> Text {
    say!(
        "a `{closer}` closes nothing",
        "hay un `{closer}` que no cierra nada"
    )
}

/// Describes the first bracket or quote in BeanShell that has no partner.
fn imbalance(code: &str) -> Option<Text> {
    let mut open = Vec::new();
    let mut rest = code.chars();
    while let Some(character) = rest.next() {
        match character {
            '(' | '[' | '{' => open.push(character),
            ')' | ']' | '}' => match (open.pop(), character) {
                (Some('('), ')') | (Some('['), ']') | (Some('{'), '}') => {}
                (Some(opener), _) => return Some(unclosed(opener)),
                (None, _) => return Some(unopened(character)),
            },
            '"' | '\'' => loop {
                match rest.next() {
                    Some('\\') => _ = rest.next(),
                    Some(closer) if closer == character => break,
                    Some(_) => {}
                    None => return Some(unclosed(character)),
                }
            },
            '/' if rest.as_str().starts_with(['*', '/']) => {
                let end = if rest.next() == Some('*') { "*/" } else { "\n" };
                rest = rest
                    .as_str()
                    .split_once(end)
                    .map_or("", |(_, after)| after)
                    .chars();
            }
            _ => {}
        }
    }
    open.pop().map(unclosed)
}

/// Whether dollar signs are odd in number, and none looks like money.
fn has_lone_dollar(text: &str) -> bool {
    let parts: Vec<_> = sequence::split(text, '$').collect();
    let is_name = |part: &str| part.starts_with(char::is_alphabetic);
    let is_price = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    parts.len() % 2 == 0
        && parts[1..].iter().any(|part| is_name(part))
        && !parts[1..].iter().any(|part| is_price(part))
}

/// The expressions and message formats that a trait uses.
fn of_trait(item: &Trait) -> Vec<(String, TextKind)> {
    let mut found = Vec::new();
    let data_types = [
        DataType::Expression,
        DataType::Format,
        DataType::FormatList,
        DataType::Sound,
        DataType::Map,
        DataType::Board,
        DataType::Zone,
        DataType::Region,
        DataType::Deck,
        DataType::Target,
    ];
    for (field, text) in
        fields_of(item, &data_types).filter(|(field, _)| is_switched_on(item, *field))
    {
        match field.data_type {
            DataType::Format => found.push((text.into(), TextKind::Message)),
            DataType::FormatList => found.extend(
                sequence::list(&text)
                    .into_iter()
                    .map(|text| (text, TextKind::Message)),
            ),
            DataType::Target => found.extend(of_target(&text)),
            // A Calculated Property is BeanShell with or without its braces.
            _ if field == calculated_property::EXPRESSION
                && expression::beanshell(&text).is_none() =>
            {
                found.push((format!("{{{text}}}"), TextKind::Value));
            }
            _ => found.push((text.into(), TextKind::Value)),
        }
    }
    for command in property_commands(item) {
        if let PropertyChanger::Set(text) | PropertyChanger::Add(text) = command.change {
            found.push((text, TextKind::Value));
        }
    }
    found
}

/// Whether the trait's options make it use this field. The editor keeps a field's text after its
/// option is switched off.
fn is_switched_on(item: &Trait, field: Field) -> bool {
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
        layer::FOLLOW_EXPRESSION => item.flag(layer::FOLLOW),
        layer::RESET_LEVEL => !item.keys(layer::RESET_KEY).is_empty(),
        return_to_deck::DECK => item.int(return_to_deck::VERSION) < 2,
        return_to_deck::DECK_EXPRESSION => !item.flag(return_to_deck::ASK),
        _ => true,
    }
}

/// The type of a loop: `while`, `until` or `counted`. Old versions stored the editor's wording.
fn loop_kind(stored: &str) -> &'static str {
    let stored = stored.to_lowercase();
    ["while", "until"]
        .into_iter()
        .find(|kind| stored.contains(kind))
        .unwrap_or("counted")
}

/// The expressions by which a Global Key Command selects pieces.
fn of_target(text: &str) -> Vec<(String, TextKind)> {
    let target = Target::decode(text);
    let mut texts = match target.place.as_deref() {
        Some("MAP" | "XY") => vec![target.map],
        Some("ZONE") => vec![target.map, target.zone],
        Some("LOCATION") => vec![target.map, target.location],
        Some("DECK") => vec![target.deck],
        _ => Vec::new(),
    };
    // The compared value may be a regular expression, with braces and dollars of its own.
    texts.extend(
        target
            .property
            .into_iter()
            .flat_map(<[String; 2]>::from)
            .filter(|text| text.starts_with('{')),
    );
    texts
        .into_iter()
        .map(|text| (text, TextKind::Value))
        .collect()
}

/// The expressions and message formats that a component uses.
fn of_component(element: &Element) -> Vec<(String, TextKind)> {
    let is_on = |flag| element.flag_or(flag, false);
    let loops = |kind| is_on("doLoop") && loop_kind(element.get_or_empty("loopType")) == kind;
    let mut found = Vec::new();
    for (attribute, value) in &element.attributes {
        let (kind, is_used) = match attribute.as_str() {
            "target" => {
                found.extend(of_target(value));
                continue;
            }
            "propChanger" => {
                if let [code, text] = &sequence::list(value)[..]
                    && matches!(&**code, "P" | "I")
                {
                    found.push((text.clone(), TextKind::Value));
                }
                continue;
            }
            "filter" | "include" | "match" | "deckCount" => (TextKind::Value, true),
            "propertyFilter" => (
                TextKind::Value,
                element
                    .get("display")
                    .is_none_or(|how| how.contains("filter")),
            ),
            "whileExpression" => (TextKind::Value, loops("while")),
            "untilExpression" => (TextKind::Value, loops("until")),
            "loopCount" => (TextKind::Value, loops("counted")),
            "soundClip" => (TextKind::Value, is_on("doSound")),
            "restrictExpression" => (TextKind::Value, is_on("restrictOption")),
            "deckExpression" => (TextKind::Value, is_on("variableDeck")),
            "matchExpression" => (TextKind::Value, is_on("sendMatching")),
            "limitExpression" => (TextKind::Value, is_on("limitTotal")),
            "stopExpression" => (TextKind::Value, is_on("stop")),
            "reportFormat" => (TextKind::Message, element.flag_or("doReport", true)),
            "format" | "report" | "reshuffleMessage" | "emptyHexReportForma" => {
                (TextKind::Message, true)
            }
            name if name.ends_with("Format") => (TextKind::Message, true),
            _ => continue,
        };
        found.extend(is_used.then(|| (value.clone(), kind)));
    }
    found
}
