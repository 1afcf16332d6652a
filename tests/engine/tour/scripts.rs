//! Checks each scripted action that the first scenario offers against the rules crate's run of it.
//! Actions that need a later position are left to their game's own tests.

use std::collections::HashMap;

use liege_rules::script::SERIAL;

use crate::module::Module;
use crate::twin::{Step, Twin};
use crate::vassal::{MenuEntry, Spot, joined};

pub fn try_each(module: &'static Module) {
    let actions = &module.data.scripts.actions;
    let (lang, side) = (module.source.languages[0], module.first_side());
    let (scenario, _) = module.source.scenarios.first().expect("a scenario");
    let mut twin = Twin::start(module, lang, scenario, side);
    twin.engine.set_repainting(false);
    let start = module.seen(&mut twin.engine);
    let pieces = twin.engine.pieces().into_iter();
    let stacked: Vec<_> = pieces
        .filter_map(|piece| piece.stack.and(Some(piece.id)))
        .collect();
    let mut menus = HashMap::new();
    let mut tried = 0;
    for action in actions {
        let choices = action
            .choose
            .iter()
            .flat_map(|table| &module.table(table).rows);
        let menus = menus
            .entry(&action.kind)
            .or_insert_with(|| match &action.kind {
                None => vec![(String::new(), twin.engine.controls())],
                Some(kind) => {
                    let mut pieces = twin.engine.pieces();
                    pieces.retain(|piece| piece.get("kind") == kind);
                    // Try the player's own pieces first, since they offer the most actions.
                    pieces
                        .sort_by_key(|piece| !piece.properties.values().any(|value| value == side));
                    pieces
                        .iter()
                        .map(|piece| (piece.get(SERIAL).to_owned(), twin.engine.menu(piece)))
                        .collect()
                }
            });
        let name = action.name.get(lang);
        let group = action.kind.as_ref();
        let group =
            group.and_then(|kind| module.source.kinds[kind].actions[&action.id].menu.as_ref());
        let within = group.map_or(action.kind.is_none().then_some("toolbar"), |it| {
            Some(it.get(lang))
        });
        let path = Vec::from_iter(within.into_iter().chain([name]));
        let offer = menus.iter().find_map(|(serial, menu)| {
            let (entries, start) = (MenuEntry::paths(menu), joined(&path));
            let entries = Vec::from_iter(entries.iter().map(|entry| joined(entry)));
            let step = Step::on(serial, &action.id);
            if action.choose.is_none() {
                return entries.contains(&start).then_some(step);
            }
            let mut rows = entries
                .iter()
                .filter(|it| it.starts_with(&start))
                .cloned()
                .collect();
            if entries.contains(&start) {
                let piece = twin.piece(serial);
                rows = twin.engine.offered(&piece, &path);
                twin.catch_up();
            }
            let is_offered = |name: &str| {
                rows.iter()
                    .any(|it| it == name || it.ends_with(&format!(": {name}")))
            };
            let (choice, _) = choices
                .clone()
                .find(|(_, row)| is_offered(row.name.get(lang)))?;
            Some(step.choosing(choice))
        });
        match offer {
            Some(step) => {
                println!("{}", action.id);
                twin.act(twin.improvise(step));
                // Undo each action, or together they would lead to positions that no game reaches.
                twin.engine.undo();
                // Vassal's undo leaves a lone piece in no stack. If another then joins it and that
                // is undone too, both leave the map. A drag there and back restacks it.
                for piece in twin.engine.pieces() {
                    if piece.stack.is_none() && stacked.contains(&piece.id) {
                        let home = piece.spot();
                        twin.engine.drag(&piece, &Spot::new(&home.map, 50, 50));
                        twin.engine.drag(&piece, &home);
                    }
                }
                twin.catch_up();
                let undone = module.seen(&mut twin.engine);
                assert_eq!(undone.properties, start.properties, "after undo");
                assert_eq!(undone.pieces.len(), start.pieces.len(), "after undo");
                for (now, before) in undone.pieces.iter().zip(&start.pieces) {
                    assert_eq!(now, before, "after undo");
                }
                tried += 1;
            }
            None => println!("`{}` is not offered", action.id),
        }
    }
    assert!(tried > 0, "`{scenario}` offers no scripted action");
}
