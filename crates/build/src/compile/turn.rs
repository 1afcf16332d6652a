//! Generates the turn tracker.

use liege_rules::say;
use liege_vassal::{EncodeError, sequence};

use super::component::Component;
use super::keys::advance_key;
use super::translations::{self, in_all_languages};
use crate::drawing::icon;
use crate::game::{Game, TurnLevel, TurnSteps};

/// The property that docks the turn tracker in the toolbar. Vassal 3.6 ignores it, and shows a
/// button.
pub fn docked() -> Component {
    Component::new("module.properties.GlobalProperty")
        .with("name", "TurnTracker.defaultDocked")
        .with("initialValue", true)
}

pub fn tracker(game: &Game) -> Result<Option<Component>, EncodeError> {
    let mut inner = None;
    for level in game.turn.iter().rev() {
        inner = Some(turn_level(game, level)?.with_children(inner));
    }
    let levels: Vec<_> = (1..=game.turn.len())
        .map(|number| format!("$level{number}$"))
        .collect();
    Ok(inner.map(|outermost| {
        Component::new("module.turn.TurnTracker")
            .named_by("name")
            .with_translated("name", say!("Turn", "Turno"))
            // Translating the text would bring the button back beside the docked tracker.
            .with("buttonText", "")
            .with_translated(
                "reportFormat",
                say!(
                    "Turn: $newTurn$ ($PlayerName$)",
                    "Turno: $newTurn$ ($PlayerName$)"
                ),
            )
            .with("turnFormat", levels.join(" · "))
            .with("icon", icon("turn"))
            .with("nexthotkey", advance_key())
            .with("lengthStyle", "Maximum")
            .with_children([outermost])
    }))
}

fn turn_level(game: &Game, level: &TurnLevel) -> Result<Component, EncodeError> {
    let component = match &level.steps {
        TurnSteps::CountFrom(start) => {
            let format = translations::try_each(|lang| {
                sequence::join([&format!("{} ", level.name.get(lang)), "value", ""], '$')
            })?;
            Component::new("module.turn.CounterTurnLevel")
                .with("start", start)
                .with("incr", 1)
                .with("loop", false)
                .with_translated("turnFormat", format)
        }
        TurnSteps::RowsOf(table) => {
            let steps = translations::list(game.table(table).rows.values().map(|row| &row.name))?;
            Component::new("module.turn.ListTurnLevel")
                .with_translated("list", steps)
                .with("turnFormat", "$value$")
        }
    };
    // Translating a level's name would rename its property too.
    Ok(component
        .named_by("name")
        .with("name", in_all_languages(game, &level.name))
        .with("property", &level.id))
}
