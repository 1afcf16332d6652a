//! Helpers for playing a game of Corlud in Vassal.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, mem};

use liege_rules::Lang;
use liege_rules::script::Outcome;
use serde_json::Value;

use crate::module::Module;
use crate::project::Project;
use crate::twin::{REFEREE, Step, Twin};

pub fn corlud() -> &'static Module {
    Module::of("module-src/corlud")
}

pub struct Table {
    pub twin: Twin,
    /// The kind and the id of each action used so far. A button has no kind.
    pub used: BTreeSet<(String, String)>,
    /// Whether warnings are expected. If not, a warning in the chat fails the test.
    pub breaks_rules: bool,
    /// The prefix of the logs' file names.
    name: &'static str,
    logs: Vec<PathBuf>,
    has_ended_a_season: bool,
}

impl Table {
    /// Starts a scenario as its referee.
    pub fn start(name: &'static str, lang: Lang, scenario: &str) -> Self {
        Self::of(name, Twin::start(corlud(), lang, scenario, REFEREE))
    }

    pub fn resume(name: &'static str, lang: Lang, log: &Path) -> Self {
        Self::of(name, Twin::resume(corlud(), lang, log, REFEREE))
    }

    pub fn of(name: &'static str, twin: Twin) -> Self {
        Self {
            twin,
            used: BTreeSet::new(),
            breaks_rules: false,
            name,
            logs: Vec::new(),
            has_ended_a_season: false,
        }
    }

    /// Plays a step. Any die that the step does not give rolls its middle face.
    #[track_caller]
    pub fn act(&mut self, step: Step<'_>) -> Outcome {
        let step = self.twin.improvise(step);
        let kinds: Vec<_> = self
            .twin
            .state
            .pieces
            .iter()
            .map(|piece| ["serial", "kind"].map(|name| piece.properties[name].to_owned()))
            .collect();
        let outcome = self.twin.act(step);
        let action = &outcome.records[0].values;
        let kind = kinds
            .into_iter()
            .find(|[serial, _]| *serial == action["piece"]);
        self.used.insert((
            kind.map(|[_, kind]| kind).unwrap_or_default(),
            action["id"].clone(),
        ));
        let warning = outcome
            .records
            .iter()
            .find(|record| record.what == "warning");
        assert!(
            self.breaks_rules || warning.is_none(),
            "{warning:?} after {action:?}"
        );
        outcome
    }

    #[track_caller]
    pub fn on(&mut self, piece: &str, action: &str) -> Outcome {
        self.act(Step::on(piece, action))
    }

    #[track_caller]
    pub fn choose(&mut self, piece: &str, action: &str, choice: &str) -> Outcome {
        self.act(Step::on(piece, action).choosing(choice))
    }

    /// Uses an action that places one piece, and returns that piece's serial.
    #[track_caller]
    pub fn obtain(&mut self, piece: &str, action: &str, choice: &str) -> String {
        let placed = self.obtain_all(piece, action, choice).pop();
        placed.expect("a new piece")
    }

    /// Uses an action, and returns the serials of the pieces that it placed.
    #[track_caller]
    pub fn obtain_all(&mut self, piece: &str, action: &str, choice: &str) -> Vec<String> {
        let records = self.choose(piece, action, choice).records.into_iter();
        let placed = records.filter(|it| it.what == "place");
        placed.map(|it| it.values["piece"].clone()).collect()
    }

    /// Sets a battle up and starts its first turn, before which nobody can have won it.
    #[track_caller]
    pub fn join_battle(&mut self, county: &str) {
        self.on(county, "battle");
        self.on(county, "battle-turn");
    }

    #[track_caller]
    pub fn wound(&mut self, unit: &str, percent: i32) {
        let step = Step::on(unit, "take-casualties");
        self.act(step.answering(Some(percent)).answering(Some(100)));
    }

    #[track_caller]
    pub fn next(&mut self) -> Outcome {
        self.act(Step::button("next-phase"))
    }

    /// Ends phases until this one begins.
    #[track_caller]
    pub fn until(&mut self, phase: &str) {
        let phases = &corlud().table("phases").rows;
        let name = corlud().stored(&phases[phase].name);
        for _ in phases {
            if mem::take(&mut self.has_ended_a_season) {
                self.change_log();
            }
            self.next();
            if self.twin.state.properties["phase"] == name {
                self.has_ended_a_season = phase == "events";
                return;
            }
        }
        panic!("the phase `{phase}` does not come");
    }

    #[track_caller]
    pub fn play_season(&mut self) {
        self.until("events");
    }

    /// Gives each piece the same secret order, for a county.
    #[track_caller]
    pub fn order(&mut self, pieces: &[&str], [action, choice]: [&str; 2], county: &str) {
        for piece in pieces {
            self.choose(piece, action, choice);
        }
        self.on(county, "address");
    }

    /// Goes on to the next Orders phase, orders a march, and has it carried out.
    #[track_caller]
    pub fn march(&mut self, pieces: &[&str], county: &str) {
        if self.twin.state.properties["phase"] != "Orders" {
            self.until("orders");
        }
        self.order(pieces, ["order", ""], county);
        self.next();
    }

    /// Drags pieces to a county by hand, which only orders may do.
    #[track_caller]
    pub fn drag(&mut self, pieces: &[&str], county: &str) {
        let spot = corlud().spot(&mut self.twin.engine, &corlud().place(county, None));
        for piece in pieces {
            self.twin.drop(Step::on(piece, "stray"), &spot);
        }
    }

    /// Changes a field through the piece's menu.
    #[track_caller]
    pub fn set(&mut self, piece: &str, path: &[&str]) {
        let piece = self.twin.piece(piece);
        self.twin.engine.choose(&piece, path);
        self.twin.catch_up();
    }

    /// Changes a number by hand.
    #[track_caller]
    pub fn add(&mut self, piece: &str, field: &str, amount: i32) {
        let kind = corlud().table(self.get(piece, "kind"));
        let number = self.get(piece, field).parse::<i32>().expect("a number") + amount;
        let (name, number) = (kind.fields[field].name.get(Lang::En), number.to_string());
        let found = self.twin.piece(piece);
        match self
            .twin
            .engine
            .menu(&found)
            .iter()
            .any(|it| it.label == "Correct")
        {
            true => self.set(piece, &["Correct", name, "Type a number", &number]),
            false => self.set(piece, &["Correct", name, &number]),
        }
    }

    #[track_caller]
    pub fn get(&self, serial: &str, field: &str) -> &str {
        let piece = self
            .twin
            .state
            .pieces
            .iter()
            .find(|piece| &piece.properties["serial"] == serial);
        &piece
            .unwrap_or_else(|| panic!("no piece {serial}"))
            .properties[field]
    }

    /// Red's gold and Blue's.
    pub fn gold(&self) -> [i32; 2] {
        [super::RED, super::BLUE]
            .map(|treasury| self.get(treasury, "gold").parse().expect("a number"))
    }

    /// Ends the log, and keeps it beside the module for inspection.
    #[track_caller]
    fn end_log(&mut self) -> PathBuf {
        let name = format!("{}-{}.vlog", self.name, self.logs.len() + 1);
        let (log, kept) = (self.twin.finish(), corlud().file.with_file_name(name));
        fs::copy(&log, &kept).expect("room for the log");
        fs::remove_file(&log).expect("a log");
        self.logs.push(kept);
        log
    }

    /// Ends the log and starts another, as players do when they send one.
    #[track_caller]
    pub fn change_log(&mut self) {
        let log = self.end_log();
        self.twin.engine.begin_log(&log);
    }

    /// Closes Vassal, and returns the logs in order.
    #[track_caller]
    pub fn finish(mut self) -> Vec<PathBuf> {
        self.end_log();
        self.logs
    }
}

#[track_caller]
pub fn findings(logs: &[PathBuf], exit: i32) -> Vec<Value> {
    let mut args = vec!["validate", "--reveal", "--format", "json"];
    args.extend(logs.iter().map(|log| log.to_str().expect("a plain path")));
    corlud()
        .run(&Project::empty(), &args)
        .exits(exit)
        .findings()
}

#[track_caller]
pub fn assert_clean(logs: &[PathBuf]) {
    let findings = findings(logs, 0);
    assert!(findings.is_empty(), "{findings:#?}");
}
