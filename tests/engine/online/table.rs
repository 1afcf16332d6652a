//! Two players at one online game, each writing a log.

use std::collections::BTreeSet;

use liege_rules::Lang;
use serde_json::Value;

use crate::module::Module;
use crate::project::{Project, Run};
use crate::seen::{Seen, assert_exported};
use crate::vassal::{Engine, Server};

pub const LOGS: [&str; 2] = ["red.vlog", "blue.vlog"];

pub struct Table {
    pub red: Engine,
    pub blue: Engine,
    /// After the players, so that they leave before it stops.
    server: Server,
    module: &'static Module,
    project: Project,
}

impl Table {
    /// Red starts a scenario and makes a room, Blue joins it, and both begin their logs.
    #[track_caller]
    pub fn start(module: &'static Module, scenario: &str) -> Self {
        let server = Server::start();
        let [mut red, mut blue] = ["Ana", "Bob"].map(|it| server.open(&module.file, Lang::En, it));
        // With the same dice, a script run at both ends would seem to have run once.
        blue.seed_dice(2);
        red.start(scenario);
        module.take_side(&mut red, "red");
        server.enter(&mut red);
        server.join(&mut blue, &mut red);
        module.take_side(&mut blue, "blue");
        let mut table = Self {
            red,
            blue,
            server,
            module,
            project: Project::empty(),
        };
        table.begin_logs();
        table
    }

    #[track_caller]
    pub fn begin_logs(&mut self) {
        self.deliver();
        self.project = Project::empty();
        for (player, log) in [&mut self.red, &mut self.blue].into_iter().zip(LOGS) {
            player.begin_log(&self.project.path(log));
            // Vassal's own greeting speaks of Synchronize too.
            player.chat();
        }
    }

    #[track_caller]
    pub fn deliver(&mut self) {
        self.red.exchange_with(&mut self.blue);
    }

    /// Red and Blue act, and neither hears from the other until both have done.
    #[track_caller]
    pub fn at_once(&mut self, steps: impl FnOnce(&mut Engine, &mut Engine)) {
        self.server.crossing([&mut self.red, &mut self.blue], steps);
    }

    /// The game as Red has it, and as Blue has it.
    #[track_caller]
    pub fn ends(&mut self) -> [Seen; 2] {
        self.deliver();
        [&mut self.red, &mut self.blue].map(|engine| self.module.seen(engine))
    }

    /// The game, in which both ends must have the same pieces, fields and turn, and no serial twice.
    #[track_caller]
    pub fn agreed(&mut self) -> Seen {
        let [red, blue] = self.ends();
        assert_eq!(red.properties, blue.properties, "Red's turn, then Blue's");
        assert_eq!(red.pieces.len(), blue.pieces.len(), "pieces at each end");
        let mut serials = BTreeSet::new();
        for (piece, twin) in red.pieces.iter().zip(&blue.pieces) {
            assert_eq!(piece, twin, "at Red's end, then at Blue's");
            let serial = &piece.properties["serial"];
            assert!(serials.insert(serial), "two pieces are {serial}");
        }
        red
    }

    #[track_caller]
    pub fn end_logs(&mut self) {
        self.deliver();
        self.red.end_log();
        self.blue.end_log();
    }

    #[track_caller]
    pub fn liege(&self, args: &[&str]) -> Run {
        self.module.run(&self.project, args)
    }

    /// Ends the logs. Both must export as the game that Vassal has, and validate with no warning.
    #[track_caller]
    pub fn finish_clean(&mut self) {
        let game = self.agreed();
        self.end_logs();
        let [red, blue] = LOGS.map(|log| {
            let export = self.liege(&["export", "--reveal", log]).exits(0).json();
            assert_exported(&export, &game);
            self.liege(&["validate", "--reveal", "--deny-warnings", log])
                .exits(0);
            export
        });
        for key in ["turns", "records", "serials"] {
            assert_ne!(red[key], Value::Null, "the export's {key}");
            assert_eq!(red[key], blue[key], "{key} in Red's log, then in Blue's");
        }
    }
}

/// A field of the one piece that comes from the row `id`.
#[track_caller]
pub fn field<'a>(game: &'a Seen, id: &str, field: &str) -> &'a str {
    let pieces = game.pieces.iter().filter(|it| it.properties["id"] == id);
    match Vec::from_iter(pieces)[..] {
        [piece] => &piece.properties[field],
        ref pieces => panic!("{} pieces come from the row `{id}`", pieces.len()),
    }
}
