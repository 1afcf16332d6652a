//! Finds the properties of a piece that need each other's values.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use liege_rules::{Severity, say};
use liege_vassal::expression::{self, Script};
use liege_vassal::traits::{Trait, TraitKind, calculated_property, label, layer};

use super::{Expanded, cycles, route};
use crate::property_index::defined_by_trait;
use crate::report::{Problem, Report};

const WHOLE_NAME: &str = "PieceName";

pub(super) fn check(pieces: &[Expanded], report: &mut Report) {
    let mut cache = HashMap::new();
    for (definition, piece) in pieces.iter().filter(|(it, _)| it.is_own) {
        let mut edges = BTreeMap::<String, BTreeSet<String>>::new();
        let mut for_name = BTreeSet::new();
        for item in piece.traits() {
            let (defined, needed) = cache
                .entry((item.type_text(), item.state_text()))
                .or_insert_with(|| (defined_by_trait(item), needed_by(item)));
            // An outer trait replaces an inner one's property. Whether a layer is on needs nothing.
            edges.extend(
                defined
                    .iter()
                    .filter(|it| !it.ends_with("_Active"))
                    .map(|it| (it.clone(), needed.clone())),
            );
            // Vassal works out the level of every layer to name a piece.
            for_name.extend(
                needed
                    .iter()
                    .filter(|_| item.kind() == TraitKind::Layer)
                    .cloned(),
            );
        }
        edges.entry(WHOLE_NAME.into()).or_insert(for_name);
        edges.retain(|_, needed| !needed.is_empty());
        for cycle in cycles(&edges) {
            let message = say!(
                "these properties need each other without end: {route}",
                "estas propiedades se necesitan entre sí sin fin: {route}",
                route = route(cycle.iter().cloned()),
            );
            let hint = say!(
                "Vassal reads every property that an expression names, even in a branch that is not taken",
                "Vassal lee toda propiedad que nombre una expresión, incluso en una rama que no se toma"
            );
            report.add(
                *definition,
                Problem::new(Severity::Error, &cycle[0], message).hint(hint),
            );
        }
    }
}

/// The properties that Vassal always reads to work out those that a trait defines.
fn needed_by(item: &Trait) -> BTreeSet<String> {
    let variables = |code: &str| {
        let script = Script::parse(code).ok();
        BTreeSet::from_iter(
            script
                .iter()
                .flat_map(|it| it.variables())
                .map(String::from),
        )
    };
    let read = |text: &str, plain: &dyn Fn(&str) -> BTreeSet<String>| {
        expression::beanshell_body(text).map_or_else(|| plain(text.trim()), variables)
    };
    match item.kind() {
        TraitKind::CalculatedProperty => {
            read(&item.get(calculated_property::EXPRESSION), &variables)
        }
        TraitKind::Layer if item.flag(layer::FOLLOW) => {
            read(&item.get(layer::FOLLOW_EXPRESSION), &|name| {
                [expression::without_dollars(name).into()].into()
            })
        }
        TraitKind::Label => {
            // A label drops its own `$name$`, and is given the piece's name as it is without it.
            let text = item
                .get(label::TEXT)
                .replace(&format!("${}$", item.get(label::PROPERTY)), "");
            let mut names = read(&text, &|format| {
                expression::format_names(format).into_iter().collect()
            });
            names.remove(WHOLE_NAME);
            names
        }
        _ => BTreeSet::new(),
    }
}
