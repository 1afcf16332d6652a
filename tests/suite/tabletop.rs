//! A game in `module-src`, played by its own scripts and audited as it goes, with no Vassal.

mod by_id;

use std::collections::BTreeMap;
use std::fs;

use liege_rules::auditor::Auditor;
use liege_rules::script::{Call, Host, Program, SERIALS};
use liege_rules::{Finding, GameData, Lang, Piece, Ruleset, State, Text};
use liege_vassal::Archive;

use crate::project::{Project, repository, shipped};

/// A built module's game data and scenarios.
#[derive(Clone)]
pub struct Shipped {
    id: &'static str,
    pub data: GameData,
    scenarios: BTreeMap<&'static str, State>,
}

impl Shipped {
    pub fn build(id: &'static str, scenarios: &[&'static str]) -> Self {
        let project = Project::empty();
        let module = fs::read(shipped(id)).unwrap();
        project.write("game.vmod", &module);
        let archive = Archive::open(module).unwrap();
        let scenario = |name: &&'static str| {
            project.write("game.vsav", archive.read(&format!("{name}.vsav")).unwrap());
            let export = project.run(["export", "game.vsav"]).exits(0);
            let mut state: State = serde_json::from_value(export.json()).unwrap();
            // An export leaves out the count from which new pieces take their serials.
            let numbered = state
                .pieces
                .iter()
                .filter(|it| it.serial().starts_with('#'));
            state
                .properties
                .insert(SERIALS.into(), numbered.count().to_string());
            (*name, state)
        };
        let rules = archive.read("liege/rules.json").unwrap();
        let rules: serde_json::Value = serde_json::from_slice(&rules).unwrap();
        Self {
            id,
            data: serde_json::from_value(rules["data"].clone()).unwrap(),
            scenarios: scenarios.iter().map(scenario).collect(),
        }
    }

    pub fn ruleset(&self) -> &'static Ruleset {
        liege_games::ruleset(self.id).unwrap()
    }

    pub fn start(&self, scenario: &str) -> Tabletop<'_> {
        self.resume(self.scenarios[scenario].clone())
    }

    /// Resumes from a saved state, with no history.
    pub fn resume(&self, state: State) -> Tabletop<'_> {
        Tabletop {
            shipped: self,
            program: Program::new(&self.data).unwrap(),
            auditor: Auditor::new(&self.data, Some(self.ruleset()), state.clone()),
            state,
            player: "",
        }
    }

    /// The checks that every game must pass: it is valid as shipped, notices a missing table or an
    /// impossible value, and lists its rules on its page.
    pub fn assert_sound(&self, needed: &str) {
        let (id, rules) = (self.id, self.ruleset());
        assert_eq!(rules.check_data(&self.data), []);
        for state in self.scenarios.values() {
            assert_eq!(self.resume(state.clone()).verdict(), [""; 0]);
            let mut state = state.clone();
            let mut pieces = state.pieces.iter_mut();
            let piece = pieces.find(|it| it.property("side").is_some()).unwrap();
            piece.properties.insert("side", "green");
            let found = rules.check_state(&self.data, &state);
            assert_eq!(found[0].rule, format!("{id}/invalid-value"), "{found:?}");
        }
        let mut data = self.data.clone();
        data.tables.shift_remove(needed).unwrap();
        for found in [
            rules.check_data(&data),
            rules.check_state(&data, &State::default()),
        ] {
            assert_eq!(found[0].rule, format!("{id}/missing-figure"));
        }
        let docs = fs::read_to_string(repository(&format!("module-src/{id}/README.md"))).unwrap();
        for page in rules.pages() {
            assert!(docs.contains(&format!("| `{}` |", page.id)), "{}", page.id);
        }
    }
}

#[track_caller]
pub fn assert_says(said: &str, words: &str) {
    assert!(said.contains(words), "no {words:?} in:\n{said}");
}

pub struct Tabletop<'d> {
    shipped: &'d Shipped,
    program: Program<'d>,
    auditor: Auditor<'d>,
    pub state: State,
    /// The side that is playing now; empty for an observer.
    pub player: &'static str,
}

/// The numbers that a script will be given, answers and faces alike, in the order that it asks.
struct Loaded<'a>(std::slice::Iter<'a, u32>);

impl Host for Loaded<'_> {
    fn die(&mut self, _: u32) -> u32 {
        *self.0.next().expect("another die")
    }

    fn answer(&mut self, _: &Text) -> Option<i32> {
        Some(self.0.next().expect("another answer").cast_signed())
    }
}

impl Tabletop<'_> {
    /// Uses `action` or `action:choice` on the piece with this serial, or as a button. It must use
    /// up the `numbers`. Returns its messages in English.
    #[track_caller]
    pub fn act(&mut self, piece: &str, action: &str, numbers: &[u32]) -> String {
        let (action, choice) = action.split_once(':').unwrap_or((action, ""));
        let call = Call {
            action,
            piece,
            choice,
            player: self.player,
        };
        let mut host = Loaded(numbers.iter());
        let outcome = self.program.run(call, &mut self.state, &mut host).unwrap();
        let said: Vec<_> = outcome.said.iter().map(|it| it.get(Lang::En)).collect();
        assert_eq!(host.0.len(), 0, "numbers were left over after {said:?}");
        self.auditor.step_to(&self.state, outcome.records.clone());
        said.join("\n")
    }

    /// A step in which the state is changed by hand.
    pub fn by_hand(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        self.auditor.step_to(&self.state, Vec::new());
    }

    /// Changes the state outside any step, as if the next file were a save.
    pub fn unseen(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        self.auditor.skip_to(self.state.clone());
    }

    /// The serials of the pieces with this property.
    pub fn all(&self, property: &str, value: &str) -> Vec<String> {
        let pieces = self.state.pieces.iter();
        let pieces = pieces.filter(|it| it.property(property) == Some(value));
        pieces.map(|it| it.serial().to_owned()).collect()
    }

    /// The serial of the first piece made from this row.
    #[track_caller]
    pub fn one(&self, id: &str) -> String {
        self.all("id", id).remove(0)
    }

    #[track_caller]
    pub fn piece(&mut self, serial: &str) -> &mut Piece {
        let mut pieces = self.state.pieces.iter_mut();
        pieces
            .find(|it| it.serial() == serial)
            .expect("a piece in play")
    }

    #[track_caller]
    pub fn set(&mut self, serial: &str, property: &str, value: &str) {
        self.piece(serial).properties.insert(property, value);
    }

    pub fn remove(&mut self, serial: &str) {
        self.state.pieces.retain(|it| it.serial() != serial);
    }

    /// Ends the game. Every finding must read differently in the two languages.
    pub fn findings(&mut self) -> Vec<Finding> {
        let findings = self.auditor.finish();
        for Finding { message, .. } in &findings {
            assert_ne!(message.get(Lang::En), message.get(Lang::Es));
        }
        findings
    }

    /// As `findings`, each as its rule and its English message.
    pub fn verdict(&mut self) -> Vec<String> {
        let line = |it: Finding| format!("{}: {}", it.rule, it.message.get(Lang::En));
        self.findings().into_iter().map(line).collect()
    }
}
