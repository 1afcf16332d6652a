//! Checks how an update affects a game's sides, turn trackers, global properties and rule data.

use std::collections::BTreeSet;

use liege_rules::{Table, is_internal, say};
use liege_vassal::game::GLOBAL_FIELDS;
use liege_vassal::module::Module;
use liege_vassal::{Element, sequence};

use super::Reasons;
use crate::rule_data;

pub(super) fn check_globals(
    old: &Module,
    new: &Module,
    breakages: &mut Reasons,
    notices: &mut Reasons,
) {
    if old.name() != new.name() {
        let reason = say!(
            "The module has a new name, so Vassal asks before it loads a game of:",
            "El módulo tiene otro nombre, así que Vassal pregunta antes de cargar una partida de:",
        );
        notices.add(reason, old.name());
    }
    let sides = new.sides();
    for side in old.sides().into_iter().filter(|side| !sides.contains(side)) {
        breakages.add(
            say!(
                "These sides are gone, so nobody can take them again:",
                "Estos bandos ya no están, así que nadie puede volver a tomarlos:"
            ),
            side,
        );
    }
    let kept: BTreeSet<_> = new
        .initial_properties()
        .into_iter()
        .map(|(scope, name, _)| (scope, name))
        .collect();
    for (scope, name, _) in old.initial_properties() {
        let property = (scope, name);
        let field = property
            .1
            .strip_prefix(GLOBAL_FIELDS)
            .and_then(|it| it.strip_prefix('.'));
        if let Some(field) = field.filter(|_| !kept.contains(&property)) {
            let reason = say!(
                "These fields of pieces are gone, and their values are dropped:",
                "Estos campos de fichas ya no están, y sus valores se pierden:"
            );
            notices.add(reason, field);
        } else if !kept.contains(&property) && !is_internal(&property.1) {
            notices.add(
                say!(
                    "These global properties are gone, and their values are dropped:",
                    "Estas propiedades globales ya no están, y sus valores se pierden:"
                ),
                property.1,
            );
        }
    }
    // A save identifies a tracker, and each of its levels and steps, only by its index.
    let mut successors = trackers(new);
    for tracker in trackers(old) {
        if !successors
            .next()
            .is_some_and(|other| keeps_turns(tracker, other))
        {
            let reason = say!(
                "These turn trackers would show another turn, or none:",
                "Estos contadores de turno mostrarían otro turno, o ninguno:"
            );
            breakages.add(reason, tracker.get("name").unwrap_or_default());
        }
    }
}

fn trackers(module: &Module) -> impl Iterator<Item = &Element> {
    module
        .build_file()
        .descendants()
        .filter(|element| element.class() == "TurnTracker")
}

/// Whether a saved turn still means the same in the new tracker or level. Steps may be reworded in
/// place, or added at the end.
fn keeps_turns(old: &Element, new: &Element) -> bool {
    let [before, after] =
        [old, new].map(|level| sequence::list(level.get("list").unwrap_or_default()));
    let has_shifted = |(index, step)| {
        after
            .get(index)
            .is_none_or(|now| now != step && after.contains(step))
    };
    let [inner, new_inner] = [old, new].map(|level| {
        level
            .children
            .iter()
            .filter(|child| child.class().ends_with("TurnLevel"))
            .collect::<Vec<_>>()
    });
    old.name == new.name
        && !before.iter().enumerate().any(has_shifted)
        && inner.len() <= new_inner.len()
        && inner
            .iter()
            .zip(new_inner)
            .all(|(old, new)| keeps_turns(old, new))
}

pub(super) fn check_rule_data(old: &Module, new: &Module, notices: &mut Reasons) {
    let [Ok(Some(before)), Ok(Some(after))] =
        [old, new].map(|module| rule_data::read(module.archive()))
    else {
        return;
    };
    for (id, table) in &before.data.tables {
        let kept = after.data.tables.get(id);
        let has_changed = table.rows.iter().any(|(id, row)| {
            kept.and_then(|table| table.rows.get(id))
                .is_none_or(|now| now.values != row.values || now.roll != row.roll)
        });
        if has_changed && after.ruleset.is_some() {
            let reason = say!(
                "The new module judges games by other figures in these tables:",
                "El módulo nuevo juzga las partidas con otras cifras en estas tablas:",
            );
            notices.add(reason, Table::written_as(id));
        }
    }
}
