//! A game of `tests/modules/marches`, and a version of its module that a designer has edited.

use liege_vassal::Archive;
use serde_json::Value;

use super::upgrade;
use crate::project::Project;
use crate::save_text::{self, position};

pub const FROM: &str = "--from old.vmod";
/// The deck's hands, whose Draw button is the module's only script.
pub const HANDS: &str = "hand = \"hand\"\n";
const SEATS_AND_TURN: [&str; 3] = [
    "PLAYER\topen-sesame\tAna\tRedland",
    "PLAYER\tsecond key\tBea\tBlueland",
    "TURNTurnTracker0\t0|4;0;false;-1;1\\;0\\;0\\;true,true,true",
];

type Edits<'a> = &'a [(&'a str, &'a str)];

/// A game in the summer of its fourth year, and a new version of its module.
pub struct Update(pub Project);

impl Update {
    pub fn of(edits: Edits<'_>) -> Self {
        Self::between(&[], &[], edits)
    }

    /// `earlier` edits make the old module, and `commands` are added to the game.
    pub fn between(earlier: Edits<'_>, commands: &[&str], later: Edits<'_>) -> Self {
        let project = Project::empty();
        project.copy("tests/modules/marches", "marches");
        for (file, edits) in [("old.vmod", earlier), ("new.vmod", later)] {
            for (old, new) in edits {
                project.edit("marches/module.toml", old, new);
            }
            project.run(["build", "marches"]).exits(0);
            project.write(file, project.read("dist/marches.vmod"));
        }
        let start = Archive::open(project.read("old.vmod"))
            .unwrap()
            .read("start.vsav");
        let commands = [&SEATS_AND_TURN, commands].concat();
        project.write(
            "game.vsav",
            save_text::with_commands(&start.unwrap(), &commands),
        );
        Self(project)
    }

    /// What the command prints, on one line, and the position that it writes.
    #[track_caller]
    pub fn run(&self, flags: &str) -> (String, Game) {
        let run = upgrade(
            &self.0,
            &format!("game.vsav --module new.vmod --out up.vsav {flags}"),
        );
        let said = Vec::from_iter(run.exits(0).stdout.split_whitespace().map(String::from));
        (
            said.join(" "),
            Game(position(&self.0, "up.vsav", "new.vmod")),
        )
    }
}

pub struct Game(pub Value);

impl Game {
    pub fn copies(&self, id: &str) -> Vec<&Value> {
        let pieces = self.0["pieces"].as_array().unwrap().iter();
        pieces.filter(|it| it["properties"]["id"] == id).collect()
    }

    /// Where each copy of a piece is.
    pub fn places(&self, id: &str) -> Vec<&str> {
        self.copies(id)
            .iter()
            .map(|it| it["location"].as_str().unwrap())
            .collect()
    }

    pub fn degrees(&self, id: &str) -> &Value {
        &self.copies(id)[0]["unnamed"]["rotation 1"]
    }

    #[track_caller]
    pub fn get(&self, id: &str, property: &str) -> &Value {
        &self.copies(id)[0]["properties"][property]
    }
}

#[track_caller]
pub fn says(said: &str, parts: &[&str]) {
    for part in parts {
        assert!(said.contains(part), "no {part:?} in: {said}");
    }
}
