//! Generates one button for all the sides' copies of a private map.
//!
//! It fires the key of each copy's window, and Vassal opens only those that the player may see.

use indexmap::IndexMap;
use liege_rules::{SCENARIO, Text, say};
use liege_vassal::Key;

use crate::compile::component::Component;
use crate::compile::keys::key;
use crate::compile::machine::{Machine, Op};
use crate::compile::opening::stored_id;
use crate::compile::translations::label;
use crate::drawing::icon;
use crate::game::Game;

/// The key that opens or closes the window of one side's copy.
pub fn toggle_key(map: &str) -> Key {
    key("show", map)
}

pub fn buttons(game: &Game, machine: &mut Machine) -> Vec<Component> {
    let mut copies: IndexMap<&str, (&Text, Vec<Op>)> = IndexMap::new();
    for (id, map) in game.active_maps(None) {
        let (Some(original), [side]) = (&map.copy_of, &map.private_to[..]) else {
            continue;
        };
        // A referee has no use for the window of a side that is not in the game.
        let scenarios = game.scenarios.iter().filter(|(_, it)| it.leaves_out(side));
        let is_in = scenarios.map(|(id, _)| format!("{SCENARIO}!=\"{}\"", stored_id(id)));
        let toggle = Op::Fire(toggle_key(id));
        let toggle = match Vec::from_iter(is_in).join("&&") {
            is_in if is_in.is_empty() => toggle,
            is_in => Op::when(&is_in, vec![toggle]),
        };
        let entry = copies.entry(original);
        entry
            .or_insert((&map.common_name, Vec::new()))
            .1
            .push(toggle);
    }
    let tooltip = say!(
        "Show or hide your own window, which no other side can see",
        "Mostrar u ocultar tu ventana, que ningún otro bando puede ver"
    );
    // Among the icons of a compact toolbar, a word stands out.
    let picture = if game.has_compact_toolbar {
        String::new()
    } else {
        icon("map")
    };
    let buttons = copies.into_iter().map(|(id, (name, toggles))| {
        machine
            .button(&format!("window {id}"), &toggles)
            .with_translated("text", label(name))
            .with_translated("tooltip", tooltip.clone())
            .with("icon", picture.as_str())
    });
    buttons.collect()
}
