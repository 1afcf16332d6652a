//! Generates the turn tracker, and the label that says whose move it is.

use liege_rules::{Text, say};
use liege_vassal::{EncodeError, sequence};

use super::component::Component;
use super::keys::advance_key;
use super::translations::{self, as_entities, in_all_languages};
use crate::drawing::icon;
use crate::game::{Game, TurnLevel, TurnSteps};

/// The register that is true while a script moves the turn on.
pub const ADVANCING: &str = "liege_advancing";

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
    let tracker = inner.map(|outermost| {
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
    });
    Ok(match game.has_done_marks {
        true => tracker.map(without_own_buttons),
        false => tracker,
    })
}

/// Takes away the tracker's `+` and `−`, which would skip the work of the Done button. Vassal 3.7 can
/// shrink them to nothing. An older one keeps them, so the chat warns whoever uses `+`.
fn without_own_buttons(tracker: Component) -> Component {
    let warning = say!(
        "Warning: that skipped what is due at the end of this step. Undo it, and press Done.",
        "Aviso: así se salta lo que toca al final de este paso. Deshazlo y pulsa Listo."
    );
    let warn = Component::new("module.turn.TurnGlobalHotkey")
        .named_by("name")
        .with("name", "liege by hand")
        .with("match", format!("{{{ADVANCING}!=true}}"))
        .with_translated("reportFormat", warning);
    tracker.with("plusButtonSize", 1).with_children([warn])
}

/// The property that shows a side's name in the label of [`with_awaited_sides`].
pub fn name_switch_property(side: &str) -> String {
    format!("liege_shown.{side}")
}

/// The expression for the value of that property.
pub fn name_switch(is_shown: &str) -> String {
    format!("{is_shown}?\"-->\":\"\"")
}

/// A button's label that ends with the sides whose move it is.
///
/// Each name is in an HTML comment, which its side's property closes early. So the names are in the
/// reader's language, no two players write one property, and Vassal 3.6, which does not evaluate
/// labels, shows just `name`.
pub fn with_awaited_sides(game: &Game, name: &Text) -> Text {
    Text::each_of(
        game.playable_sides().map(|(_, it)| it).chain([name]),
        |lang| {
            let sides = game.playable_sides().map(|(id, side)| {
                let (switch, side) = (name_switch_property(id), as_entities(side.get(lang)));
                format!("<!-- ${switch}$&nbsp;· <b>{side}</b><!-- -->")
            });
            format!("<html><nobr>{}{}", name.get(lang), String::from_iter(sides))
        },
    )
}

fn turn_level(game: &Game, level: &TurnLevel) -> Result<Component, EncodeError> {
    let component = match &level.steps {
        TurnSteps::CountFrom(start) => {
            let format = translations::try_each([&level.name], |lang| {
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
