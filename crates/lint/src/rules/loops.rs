//! Loops that cannot end: of keys, of properties, and those of a trigger or a button.

mod keys;
mod properties;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use liege_rules::{Severity, Text, say};
use liege_vassal::expression::{self, Comparison};
use liege_vassal::traits::{Trait, TraitKind, trigger};
use liege_vassal::{Key, Piece};
use pathfinding::prelude::{bfs_loop, strongly_connected_components};

use crate::context::LintContext;
use crate::definition::Definition;
use crate::expression_fields::loop_kind;
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const ENDLESS: Rule = Rule {
    id: "vassal/endless-loop",
    explanation: || {
        say!(
            "Keys fire each other with no condition to stop them, through triggers, buttons, Global Key Commands, new markers or the key that a map sends to moved pieces. Or properties need each other's values. Or a loop repeats more than the 500 times that Vassal allows. Vassal shows an Infinite Loop dialog or hangs. Loops with a condition that depends on the game are not reported.",
            "Unas teclas se activan entre sí sin condición que las detenga, a través de disparadores, botones, Global Key Commands, marcadores nuevos o la tecla que un mapa envía a las piezas movidas. O unas propiedades necesitan cada una el valor de la otra. O un bucle se repite más de las 500 veces que Vassal permite. Vassal muestra un aviso de bucle infinito o se cuelga. No se señalan los bucles cuya condición depende de la partida."
        )
    },
    check,
};

/// The most times that Vassal repeats one loop.
const LOOP_LIMIT: i32 = 500;

/// A piece as it enters play, with the definition that it comes from.
type Expanded<'a> = (&'a Definition<'a>, Piece);

fn check(context: &LintContext, report: &mut Report) {
    let pieces = context
        .definitions
        .iter()
        .filter(|it| it.is_used && !it.is_prototype());
    let pieces = pieces.map(|it| {
        (
            it,
            context.module.prototypes().expand_leniently(&it.piece).0,
        )
    });
    let pieces: Vec<Expanded> = pieces.collect();
    keys::check(context, &pieces, report);
    properties::check(&pieces, report);
    for item in context
        .own_traits()
        .filter(|it| it.kind() == TraitKind::Trigger && it.flag(trigger::LOOP))
    {
        let [kind, when, until, count] = [
            trigger::LOOP_TYPE,
            trigger::WHILE,
            trigger::UNTIL,
            trigger::LOOP_COUNT,
        ]
        .map(|it| item.get(it));
        if let Some(problem) = too_long(&kind, &when, &until, &count) {
            report.add(&context.action(item), problem);
        }
    }
    for button in context
        .own_components()
        .filter(|it| it.flag_or("doLoop", false))
    {
        let [kind, when, until, count] = [
            "loopType",
            "whileExpression",
            "untilExpression",
            "loopCount",
        ]
        .map(|it| button.get_or_empty(it));
        if let Some(problem) = too_long(kind, when, until, count) {
            report.add(button, problem);
        }
    }
}

/// The value of an expression that reads no property.
fn fixed_value(text: &str) -> Option<String> {
    expression::evaluate_with(text, |_| None)
}

/// Whether a filter lets every piece through.
fn always_holds(filter: &str) -> bool {
    match expression::beanshell_body(filter) {
        Some(_) => fixed_value(filter).is_some_and(|it| it == "true"),
        None => !filter.contains('$') && Comparison::parse_all(filter).iter().any(Vec::is_empty),
    }
}

fn too_long(kind: &str, when: &str, until: &str, count: &str) -> Option<Problem> {
    let is_beanshell = |text| expression::beanshell_body(text).is_some();
    let (text, is_endless) = match loop_kind(kind) {
        "while" => (when, is_beanshell(when) && always_holds(when)),
        "until" => (
            until,
            until.trim().is_empty() || is_beanshell(until) && fixed_value(until)? == "false",
        ),
        _ => (count, fixed_value(count)?.parse::<i32>().ok()? > LOOP_LIMIT),
    };
    let message = say!(
        "with `{text}`, this loop does not end within the {LOOP_LIMIT} rounds that Vassal allows",
        "con `{text}`, este bucle no termina en las {LOOP_LIMIT} vueltas que Vassal permite"
    );
    let hint = say!(
        "give it a condition or a count that ends it sooner",
        "dale una condición o un número que lo termine antes"
    );
    is_endless.then(|| Problem::new(Severity::Error, text, message).hint(hint))
}

/// One shortest cycle from each knot of a graph. Each ends with the node that it starts with.
fn cycles<N: Clone + Ord + Hash>(edges: &BTreeMap<N, BTreeSet<N>>) -> Vec<Vec<N>> {
    let next = |node: &N| edges.get(node).into_iter().flatten().cloned();
    let knots = strongly_connected_components(&Vec::from_iter(edges.keys().cloned()), next);
    let is_knot = |nodes: &&Vec<N>| nodes.len() > 1 || next(&nodes[0]).any(|it| it == nodes[0]);
    let mut found = Vec::from_iter(
        knots
            .iter()
            .filter(is_knot)
            .filter_map(|it| bfs_loop(it.iter().min()?, next)),
    );
    found.sort();
    found
}

/// The names along a cycle, with arrows between them.
fn route(names: impl Iterator<Item = String>) -> Text {
    let mut names = Vec::from_iter(names.map(|it| format!("`{it}`")));
    if names.len() > 2 {
        names.dedup();
    }
    names.join(" → ").into()
}

/// The key in the field of this name, if the trait has such a field.
fn key_in(item: &Trait, field: &str) -> Option<Key> {
    item.keys(item.kind().field(field)?).pop()
}
