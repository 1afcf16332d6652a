//! Generates the toolbar's dice buttons.

use liege_rules::{CustomDice, Dice, Keep, Text, say};
use liege_vassal::Key;

use super::beanshell::evaluated;
use super::component::Component;
use super::keys::key_for;
use super::translations::{Translations, label};
use crate::drawing::{DIE_SIZE, die_image, icon};
use crate::game::Game;

/// The dice buttons. Adds to `properties` the counters that open-ended dice need.
pub fn buttons(
    game: &Game,
    translations: &mut Translations<'_>,
    properties: &mut Component,
) -> Vec<Component> {
    let mut buttons = Vec::new();
    for (id, dice) in &game.dice {
        let name = translations.message(&format!("dice.{id}"), &dice.name);
        let plus = match dice.roll.plus() {
            0 => String::new(),
            plus => format!(" ({plus:+})"),
        };
        let report = |result: &str| {
            say!(
                "Rolled ${name}$: {result} ($PlayerName$)",
                "Tira ${name}$: {result} ($PlayerName$)"
            )
        };
        let button = match dice.roll.open_faces() {
            None => {
                let is_bare = dice.roll.count() == 1 && plus.is_empty();
                let result = if is_bare {
                    "$result$".into()
                } else {
                    format!("$result${plus} = $numericalTotal$")
                };
                closed(dice.roll).with_translated("reportFormat", report(&result))
            }
            Some(faces) => {
                let roll = OpenRoll {
                    id,
                    dice: dice.roll,
                    faces,
                };
                let (steps, button) = roll.components();
                properties.extend(steps);
                buttons.push(roll.reporter(report(&format!(
                    "${}${plus} = ${}$",
                    roll.property("faces"),
                    roll.property("total")
                ))));
                button
            }
        };
        let button = button
            .named_by("name")
            .with("name", format!("liege_roll_{id}"))
            .with("hotkey", key_for(game.dice_shortcuts.get(id), Key::None))
            .with("icon", icon("dice"));
        buttons.push(
            button
                .with_translated("text", label(&dice.name))
                .with_translated(
                    "tooltip",
                    say!("Roll {name}", "Tirar {name}", name = dice.name),
                ),
        );
    }
    buttons.extend(
        game.data
            .dice
            .iter()
            .map(|(id, dice)| custom(game, id, dice, translations)),
    );
    buttons
}

/// A button that shows the faces last rolled.
fn custom(
    game: &Game,
    id: &str,
    dice: &CustomDice,
    translations: &mut Translations<'_>,
) -> Component {
    let name = translations.message(&format!("dice.{id}"), &dice.name);
    let faces: Vec<_> = (1..=dice.count)
        .map(|die| format!("$result{die}$"))
        .collect();
    let has_total = dice.faces.iter().any(|face| face.value.is_some());
    let result = faces.join(", ") + if has_total { " = $numericalTotal$" } else { "" };
    let die = || {
        let faces = dice.faces.iter().enumerate().map(|(index, face)| {
            Component::new("module.SpecialDieFace")
                .named_by("text")
                .with_translated("text", face.name.clone())
                .with("value", face.value.unwrap_or_default())
                .with("icon", die_image(id, index))
        });
        Component::new("module.SpecialDie")
            .named_by("name")
            .with("name", id)
            .with("format", "$result$")
            .with_children(faces)
    };
    Component::new("module.SpecialDiceButton")
        .named_by("name")
        .with("name", format!("liege_roll_{id}"))
        .with_translated("text", label(&dice.name))
        .with_translated(
            "tooltip",
            say!("Roll {name}", "Tirar {name}", name = dice.name),
        )
        .with("hotkey", key_for(game.dice_shortcuts.get(id), Key::None))
        .with("icon", icon("dice"))
        .with("resultChatter", true)
        .with_translated(
            "format",
            say!(
                "Rolled ${name}$: {result} ($PlayerName$)",
                "Tira ${name}$: {result} ($PlayerName$)"
            ),
        )
        .with("resultWindow", false)
        .with("resultButton", true)
        .with("windowX", DIE_SIZE * dice.count)
        .with("windowY", DIE_SIZE)
        .with_children((0..dice.count).map(|_| die()))
}

fn closed(dice: Dice) -> Component {
    let button = Component::new("module.DiceButton")
        .with("nDice", dice.count())
        .with("nSides", dice.sides())
        .with("addToTotal", dice.plus())
        .with("reportTotal", false)
        .with("prompt", false);
    let (option, count) = match dice.keep() {
        None => return button,
        Some(Keep::Highest(count)) => ("l", count),
        Some(Keep::Lowest(count)) => ("s", count),
    };
    button
        .with("keepDice", true)
        .with("keepOption", option)
        .with("keepCount", count)
}

/// An open-ended roll. Vassal has none, so a button loops over hidden buttons that each set a
/// property.
struct OpenRoll<'a> {
    id: &'a str,
    dice: Dice,
    /// How many faces at each end roll again.
    faces: u32,
}

impl OpenRoll<'_> {
    fn property(&self, part: &str) -> String {
        format!("liege_roll.{}.{part}", self.id)
    }

    fn key(&self, step: &str) -> Key {
        Key::named(format!("roll {} {step}", self.id))
    }

    fn setter(&self, step: &str, value: &str) -> Component {
        Component::new("module.properties.ChangePropertyButton")
            .with("text", "")
            .with("hotkey", self.key(step))
            .with("propChanger", ["P", &evaluated(value)])
            .with("reportFormat", "")
    }

    /// The properties, and the button that players press.
    fn components(&self) -> (Vec<Component>, Component) {
        let [die, sign, total, faces, count] = ["die", "sign", "total", "faces", "count"]
            .map(|part| format!("GetProperty(\"{}\")", self.property(part)));
        let (low, high, plus) = (self.faces, self.dice.sides() - self.faces, self.dice.plus());
        let steps = [
            ("die", format!("Random(1,{})", self.dice.sides())),
            ("sign", format!("{count}>0?{sign}:{die}<={low}?-1:1")),
            (
                "total",
                format!("{count}>0?{total}+{sign}*{die}:{die}+({plus})"),
            ),
            (
                "faces",
                format!("{count}>0?{faces}+({sign}<0?\" - \":\" + \")+{die}:{die}"),
            ),
            ("count", format!("{count}+1")),
        ];
        let properties = steps.iter().map(|(part, value)| {
            let reset = (*part == "count").then(|| self.setter("start", "0"));
            Component::new("module.properties.GlobalProperty")
                .with("name", self.property(part))
                .with("initialValue", 0)
                .with_children(std::iter::once(self.setter(part, value)).chain(reset))
        });
        let button = Component::new("module.DoActionButton")
            .with("doHotkey", true)
            .with("hotkeys", steps.each_ref().map(|(part, _)| self.key(part)))
            .with("doLoop", true)
            .with("loopType", "until")
            .with(
                "untilExpression",
                evaluated(&format!("{die}<={high}&&({count}>1||{die}>{low})")),
            )
            .with("preLoopKey", self.key("start"))
            .with("postLoopKey", self.key("report"));
        (properties.collect(), button)
    }

    fn reporter(&self, report: Text) -> Component {
        Component::new("module.DoActionButton")
            .named_by("name")
            .with("name", format!("liege_report_{}", self.id))
            .with("text", "")
            .with("hotkey", self.key("report"))
            .with("doReport", true)
            .with_translated("reportFormat", report)
    }
}
