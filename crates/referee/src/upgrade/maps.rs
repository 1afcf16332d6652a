//! Finds each of a game's maps and boards in the new module.
//!
//! A save names a map as players do, but names its board by the map's id. So a map that was
//! renamed is found by its board, and one whose id changed by its name.

use std::collections::BTreeMap;
use std::sync::Arc;

use liege_rules::{Text, is_internal, say};
use liege_vassal::Element;
use liege_vassal::save::Recording;

use super::changes::{Changes, Section};
use super::version::{Boards, Version};
use crate::loaded_module::LoadedModule;

/// The new name of each map that the game lays boards on, or `None` if the map is gone.
pub struct MapNames(BTreeMap<String, Option<String>>);

impl MapNames {
    pub fn new(game: &Recording, new: &Version<'_>) -> Self {
        let by_board = game.boards().map(|(map, boards)| {
            let source = boards.first().and_then(|it| new.data.maps.get(&it.name));
            let window = source.and_then(|it| new.module.map(new.stored(&it.name)));
            let is_known = |name: &str| game.boards().any(|(it, _)| it == name);
            let window = window.or_else(|| {
                new.module
                    .renamed_map(map, boards, is_known)
                    .filter(|_| new.is_foreign())
            });
            (map.to_owned(), window.map(|it| it.name.clone()))
        });
        let mut names: BTreeMap<_, _> = by_board.collect();
        let found: Vec<_> = names.values().flatten().cloned().collect();
        for (old, name) in names.iter_mut().filter(|(_, name)| name.is_none()) {
            let window = new.module.map(old).map(|it| it.name.clone());
            *name = window.filter(|window| !found.contains(window));
        }
        // A map with no boards needs no command, so the game may have pieces on any other.
        for window in new.module.maps() {
            if !names.values().flatten().any(|name| *name == window.name) {
                names
                    .entry(window.name.clone())
                    .or_insert_with(|| Some(window.name.clone()));
            }
        }
        Self(names)
    }

    /// What the new module calls the map that the game calls `old`.
    pub fn get(&self, old: &str) -> Option<&str> {
        self.0.get(old)?.as_deref()
    }

    /// The new module with its maps named as the game names them. The game is read with that, so
    /// that a map is known to be public or private even after it was renamed.
    pub fn with_old_names(&self, new: &Arc<LoadedModule>) -> Arc<LoadedModule> {
        if self
            .0
            .iter()
            .all(|(old, name)| name.as_ref().is_none_or(|it| it == old))
        {
            return Arc::clone(new);
        }
        let mut build_file = new.module.build_file().clone();
        self.restore_names(&mut build_file);
        let module = new.module.with_build_file(build_file);
        Arc::new(LoadedModule::new(new.path.clone(), module, Vec::new()))
    }

    fn restore_names(&self, component: &mut Element) {
        if let Some(name) = component.get("mapName") {
            let mut pairs = self.0.iter();
            let old = pairs.find(|(_, now)| now.as_deref() == Some(name));
            // A new map that took an old one's name is left with none.
            component.set("mapName", old.map_or("", |(old, _)| old));
        }
        (component.children.iter_mut()).for_each(|child| self.restore_names(child));
    }

    /// The boards of each of the new module's maps: those that the game had laid, or else the usual.
    pub fn boards(&self, laid: &Boards, new: &Version<'_>, changes: &mut Changes<'_>) -> Boards {
        let gone = self.0.iter().filter(|(_, name)| name.is_none());
        for (old, _) in gone.filter(|(old, _)| !is_internal(old)) {
            let heading = say!(
                "Maps that are gone, with the pieces on them. Cards go back to their decks, and pieces that start every game to their places:",
                "Mapas que ya no están, con las fichas que tenían. Las cartas vuelven a sus mazos, y las fichas presentes en toda partida a sus lugares:",
            );
            changes.public(Section::Lost, heading, old.as_str());
        }
        let mut boards = Boards::new();
        for window in new.module.maps() {
            let name = window.name.as_str();
            let mut setup = &window.default_setup;
            if let Some((old, was)) = laid.iter().find(|(old, _)| self.get(old) == Some(name)) {
                if old != name {
                    let heading = say!("Maps with a new name:", "Mapas con otro nombre:");
                    changes.public(Section::Changed, heading, format!("{old} → {name}"));
                }
                let is_gone =
                    |board: &str| !window.boards.is_empty() && window.board(board).is_none();
                match was.iter().find(|board| is_gone(&board.name)) {
                    Some(gone) => {
                        let heading = gone_boards();
                        changes.public(Section::Lost, heading, format!("{} ({name})", gone.name));
                    }
                    None => setup = was,
                }
            }
            boards.insert(window.name.clone(), setup.clone());
        }
        boards
    }
}

/// The heading for the boards that the new module lacks.
pub fn gone_boards() -> Text {
    say!(
        "Boards that are gone, so their maps now show the usual one:",
        "Tableros que ya no están, así que sus mapas muestran ahora el habitual:",
    )
}
