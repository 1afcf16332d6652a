//! Uses everything in a module as a player would, and checks the results against the module's
//! source. Nothing here is specific to one game.

mod built_in_commands;
mod entries;
mod maps;
mod menus;
mod pieces;
mod saves;
pub mod scripts;
mod toolbar;
mod translation;

use std::collections::BTreeSet;

use liege_rules::{Lang, Text};

use crate::module::Module;
use crate::project::Project;
use crate::vassal::Engine;

/// Tours the module once in each of its languages.
pub fn take(module: &Module) {
    let languages = module.source.languages.iter();
    let read: Vec<_> = languages
        .map(|&lang| (lang, take_in(module, lang)))
        .collect();
    for translated in &read[1..] {
        translation::check(module, &read[0], translated);
    }
}

fn take_in(module: &Module, lang: Lang) -> BTreeSet<String> {
    let mut tour = Tour {
        module,
        lang,
        engine: module.open(lang),
        scratch: Project::empty(),
        read: BTreeSet::new(),
    };
    let greeting = tour.engine.chat();
    assert_eq!(greeting.len(), 1, "Vassal warns in the chat: {greeting:?}");
    tour.scenarios();

    tour.engine.new_game();
    tour.join();
    tour.engine.set_repainting(false);
    tour.starting_pieces();
    tour.menus();
    tour.moves();
    tour.palette();
    tour.turn_tracker();
    tour.dice();
    tour.save_and_reload();
    tour.engine.set_repainting(true);
    tour.read_toolbar();
    tour.zoom();
    tour.palette_window();
    tour.other_maps();
    tour.charts();
    tour.help();
    tour.inventory();
    tour.read
}

struct Tour<'a> {
    module: &'a Module,
    lang: Lang,
    engine: Engine,
    scratch: Project,
    /// The module's own texts that the player has been shown.
    read: BTreeSet<String>,
}

impl Tour<'_> {
    fn shown<'t>(&self, text: &'t Text) -> &'t str {
        text.get(self.lang)
    }

    /// Checks that the chat has gained exactly one line, which has these parts in any order.
    #[track_caller]
    fn expect_report(&mut self, parts: &[&str]) -> String {
        let lines = self.engine.chat();
        self.expect_only_report(lines, parts)
    }

    /// The chat after a piece of this kind was dropped, without the lines of its `on_drop` scripts. Those
    /// are for the game's own tests.
    fn chat_after_drop(&mut self, kind: &str) -> Vec<String> {
        let mut actions = self.module.data.scripts.actions.iter();
        let has_script = actions.any(|it| it.on_drop && it.kind.as_deref() == Some(kind));
        let mut lines = self.engine.chat();
        lines.retain(|line| !(has_script && line.starts_with("* ›")));
        lines
    }

    #[track_caller]
    fn expect_only_report(&mut self, mut lines: Vec<String>, parts: &[&str]) -> String {
        assert_eq!(lines.len(), 1, "one report with {parts:?}, not {lines:?}");
        let line = lines.remove(0);
        for part in parts {
            assert!(line.contains(part), "no {part:?} in the report {line:?}");
        }
        self.read.insert(line.clone());
        line
    }

    fn screenshot(&mut self, name: &str) {
        self.engine
            .screenshot(&format!("{}-{}-{name}", self.module.id, self.lang));
    }
}
