//! Checks that pieces with the same name have the same translations, since Vassal translates a
//! piece by its name.

use std::collections::hash_map::Entry;

use liege_reader::{ErrorCode, Reader};
use liege_rules::say;

use super::origins::Origins;
use crate::game::Game;

pub fn check(reader: &mut Reader<'_>, game: &Game, origins: &Origins) {
    let mut first_use = foldhash::HashMap::default();
    for kind in game.kinds.keys() {
        for (id, row) in &game.table(kind).rows {
            let name = row.name.get(game.language());
            let (other, wordings) = match first_use.entry(name) {
                Entry::Occupied(first) => *first.get(),
                Entry::Vacant(free) => *free.insert((id, &row.name)),
            };
            let differs = game
                .languages
                .iter()
                .any(|&lang| wordings.get(lang) != row.name.get(lang));
            if differs && let Some(span) = origins.span(kind, Some(id), Some("name")) {
                reader.error(
                    ErrorCode::UnsafeText,
                    span,
                    say!(
                        "Vassal can translate the name `{name}` in only one way",
                        "Vassal solo admite una traducción del nombre `{name}`"
                    ),
                    say!(
                        "translate it as `{other}` does, or rename one of them",
                        "tradúcelo igual que `{other}`, o cambia el nombre de uno"
                    ),
                );
            }
        }
    }
}
