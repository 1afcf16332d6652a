//! Generates what makes a toolbar compact: menus of buttons, and buttons with only an icon.

use liege_rules::{Text, say};

use super::component::Component;
use super::translations::label;
use crate::drawing::icon;
use crate::game::Game;

pub fn inventory_name() -> Text {
    say!("Inventory", "Inventario")
}

pub fn notes_name() -> Text {
    say!("Notes", "Notas")
}

/// The text and the tooltip of a button that opens a window.
pub fn caption(game: &Game, name: &Text, tooltip: Text) -> [Text; 2] {
    match game.has_compact_toolbar {
        true => ["".into(), name.clone()],
        false => [label(name), tooltip],
    }
}

/// The menus of the main toolbar: one of dice, and one of lists. Dice with faces of their own stay
/// out, since their buttons show the last roll.
pub fn menus(game: &Game) -> Vec<Component> {
    let dice = game.dice.values().map(|dice| dice.name.clone());
    let sheets = game.sheets.values().map(|sheet| sheet.name.clone());
    let lists = sheets.chain([inventory_name(), notes_name()]);
    let menus = [
        menu(game, "dice", say!("Dice", "Dados"), dice.collect()),
        menu(
            game,
            "sheet",
            say!("Lists and notes", "Listas y notas"),
            lists.collect(),
        ),
    ];
    menus.into_iter().flatten().collect()
}

/// A menu that takes the buttons with these names off its toolbar, if that is to be compact and there
/// are several.
pub fn menu(game: &Game, picture: &str, name: Text, buttons: Vec<Text>) -> Option<Component> {
    let labels = buttons
        .iter()
        .map(|it| label(it).get(game.language()).to_owned());
    (game.has_compact_toolbar && buttons.len() > 1).then(|| {
        Component::new("module.ToolbarMenu")
            .named_by("description")
            .with("description", format!("liege {picture}"))
            .with("text", "")
            .with_translated("tooltip", name)
            .with("icon", icon(picture))
            .with("menuItems", Vec::from_iter(labels))
    })
}
