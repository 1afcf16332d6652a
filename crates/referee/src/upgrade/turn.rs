//! Carries the turn.
//!
//! A save holds only a number for each level of the tracker, and the length of each list of steps.
//! The old module gives their ids. Without it, levels are matched by their order and their shape.

use std::collections::BTreeMap;

use liege_rules::{State, Text, Turn, say};
use liege_vassal::EncodeError;
use liege_vassal::save::TurnLevelState::{self, Counter, List};

use super::changes::{Changes, Section};
use super::version::{Version, Versions};

/// Rewrites the state of each tracker, and gives the name of the turn.
pub fn carry(
    turns: &mut BTreeMap<usize, String>,
    versions: &Versions<'_>,
    changes: &mut Changes<'_>,
) -> Result<Option<Text>, EncodeError> {
    let new = &versions.new;
    let components = new.module.build_file().descendants();
    let trackers = components.filter(|it| it.class() == "TurnTracker").count();
    for _ in turns.split_off(&trackers) {
        let heading = say!(
            "What the module no longer has:",
            "Lo que el módulo ya no tiene:"
        );
        changes.public(
            Section::Lost,
            heading,
            say!("the turn tracker", "el contador de turnos"),
        );
    }
    // Any other tracker is written in Vassal's own terms, and keeps its state as it is.
    if new.data.turn.is_empty() {
        return Ok(None);
    }
    let saved = turns
        .get(&0)
        .map(|it| TurnLevelState::decode(it))
        .unwrap_or_default();
    let mut levels = first_turn(new);
    let sources = match &versions.old {
        Some(old) => (new
            .data
            .turn
            .keys()
            .map(|id| old.data.turn.get_index_of(id)))
        .collect(),
        None => match_by_shape(&saved, &levels),
    };
    for (depth, (level, source)) in levels.iter_mut().zip(&sources).enumerate() {
        let Some((source, &was)) = source.and_then(|it| Some((it, saved.get(it)?))) else {
            let heading = say!(
                "Levels of the turn, at their first step:",
                "Niveles del turno, en su primer paso:"
            );
            changes.public(Section::Added, heading, level_name(new, depth));
            continue;
        };
        let step = |index| match &versions.old {
            Some(old) => same_step((old, source, index), (new, depth)),
            None => Some(index),
        };
        let now = match (was, *level) {
            (Counter { value, .. }, Counter { loop_limit, .. }) => {
                Some(Counter { value, loop_limit })
            }
            (List { index, .. }, List { length, .. }) => step(index)
                .filter(|&index| index < length)
                .map(|index| List { index, length }),
            _ => None,
        };
        match now {
            Some(now) if versions.old.is_none() && length(now) != length(was) => {
                let heading = say!(
                    "Levels of the turn that have other steps now, and keep the step's number. Check the turn, or add --from:",
                    "Niveles del turno que ahora tienen otros pasos, y conservan el número del paso. Comprueba el turno, o añade --from:",
                );
                changes.public(Section::Changed, heading, level_name(new, depth));
            }
            Some(_) => {}
            None => {
                let heading = say!(
                    "The step of these levels of the turn, which is gone. They are at their first:",
                    "El paso de estos niveles del turno, que ya no está. Quedan en el primero:",
                );
                changes.public(Section::Lost, heading, level_name(new, depth));
            }
        }
        *level = now.unwrap_or(*level);
    }
    for depth in (0..saved.len()).filter(|depth| !sources.contains(&Some(*depth))) {
        let heading = say!(
            "Levels of the turn that are gone:",
            "Niveles del turno que ya no están:"
        );
        let name = versions
            .old
            .as_ref()
            .map_or_else(|| unnamed_level(depth), |old| level_name(old, depth));
        changes.public(Section::Lost, heading, name);
    }
    turns.insert(0, TurnLevelState::encode(&levels)?);
    Ok(turn_name(new, &levels))
}

/// The ids of the steps of one level. A counter has none.
fn steps<'a>(version: &Version<'a>, depth: usize) -> Option<Vec<&'a String>> {
    let (_, table) = version.data.turn.get_index(depth)?;
    Some(
        version
            .data
            .tables
            .get(table.as_ref()?)?
            .rows
            .keys()
            .collect(),
    )
}

fn same_step(
    (old, source, index): (&Version<'_>, usize, usize),
    (new, depth): (&Version<'_>, usize),
) -> Option<usize> {
    let id = *steps(old, source)?.get(index)?;
    steps(new, depth)?.iter().position(|it| *it == id)
}

fn first_turn(version: &Version<'_>) -> Vec<TurnLevelState> {
    let level = |(depth, id): (usize, &String)| match steps(version, depth) {
        Some(steps) => List {
            index: 0,
            length: steps.len(),
        },
        None => {
            let mut components = version.module.build_file().descendants();
            let counter = components
                .find(|it| it.class() == "CounterTurnLevel" && it.get("property") == Some(id));
            let start = counter.and_then(|it| it.get("start")?.parse().ok());
            Counter {
                value: start.unwrap_or(1),
                loop_limit: None,
            }
        }
    };
    version.data.turn.keys().enumerate().map(level).collect()
}

/// How many steps a level has, unless it is a counter.
fn length(level: TurnLevelState) -> Option<usize> {
    match level {
        Counter { .. } => None,
        List { length, .. } => Some(length),
    }
}

/// For each new level, the saved one that it continues. If a level was added or removed, a list goes
/// to the next of its own length, if there is one.
fn match_by_shape(saved: &[TurnLevelState], new: &[TurnLevelState]) -> Vec<Option<usize>> {
    let is_alike =
        |a: &TurnLevelState, b: &TurnLevelState| length(*a).is_some() == length(*b).is_some();
    if saved.len() == new.len() && saved.iter().zip(new).all(|(a, b)| is_alike(a, b)) {
        return (0..new.len()).map(Some).collect();
    }
    let mut sources = vec![None; new.len()];
    let is_equal = |a: &TurnLevelState, b: &TurnLevelState| length(*a) == length(*b);
    for matches in [is_equal, is_alike] {
        for (depth, level) in new.iter().enumerate() {
            let is_free = |it: &usize| !sources.contains(&Some(*it)) && matches(&saved[*it], level);
            sources[depth] = sources[depth].or((0..saved.len()).find(is_free));
        }
    }
    sources
}

fn level_name(version: &Version<'_>, depth: usize) -> Text {
    let level = version.data.turn.get_index(depth);
    let name = level.and_then(|(id, _)| version.data.turn_names.get(id));
    name.cloned().unwrap_or_else(|| unnamed_level(depth))
}

fn unnamed_level(depth: usize) -> Text {
    let number = depth + 1;
    say!("level {number}", "nivel {number}")
}

fn turn_name(version: &Version<'_>, levels: &[TurnLevelState]) -> Option<Text> {
    let mut state = State::default();
    for (depth, (id, level)) in version.data.turn.keys().zip(levels).enumerate() {
        let value = match *level {
            Counter { value, .. } => value.to_string(),
            List { index, .. } => (*steps(version, depth)?.get(index)?).clone(),
        };
        state.properties.insert(id.clone(), value);
    }
    Some(Turn::of(version.data, &state)?.name)
}
