//! Each scripted action that the first scenario offers, held to the rules crate's run of it.
//! One that needs a later position is left to its game's own tests.

use liege_rules::script::SERIAL;

use crate::module::Module;
use crate::source::name_or;
use crate::twin::{Step, Twin};
use crate::vassal::Entry;

pub fn try_each(module: &'static Module) {
    let actions = &module.data.scripts.actions;
    if actions.is_empty() {
        return;
    }
    let (lang, side) = (module.source.languages[0], module.first_side());
    let (scenario, _) = module.source.scenarios.first().expect("a scenario");
    let mut twin = Twin::start(module, lang, scenario, side);
    twin.engine.set_repainting(false);
    let mut tried = 0;
    for action in actions {
        let choices = action
            .choose
            .iter()
            .flat_map(|table| &module.table(table).rows);
        let menus = match &action.kind {
            None => vec![(String::new(), twin.engine.controls())],
            Some(kind) => {
                let mut pieces = twin.engine.pieces();
                pieces.retain(|piece| piece.get("kind") == kind);
                // The player's own pieces have the most to do.
                pieces.sort_by_key(|piece| !piece.properties.values().any(|value| value == side));
                pieces
                    .iter()
                    .map(|piece| (piece.get(SERIAL).to_owned(), twin.engine.menu(piece)))
                    .collect()
            }
        };
        let name = match &action.kind {
            None => &module.source.buttons[&action.id].name,
            Some(kind) => &module.source.kinds[kind].actions[&action.id].name,
        };
        let name = name_or(name, &action.id, lang);
        let offer = menus.iter().find_map(|(piece, menu)| {
            let path = Entry::paths(menu)
                .into_iter()
                .find(|path| path.contains(&name))?;
            let choice = choices
                .clone()
                .find(|(_, row)| path.last() == Some(&row.name.get(lang)));
            Some(Step::on(piece, &action.id).choosing(choice.map_or("", |(id, _)| id)))
        });
        match offer {
            Some(step) => {
                println!("{}", action.id);
                twin.act(twin.improvise(step));
                tried += 1;
            }
            None => println!("`{}` is not offered", action.id),
        }
    }
    assert!(tried > 0, "`{scenario}` offers no scripted action");
    twin.finish();
}
