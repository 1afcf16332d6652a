//! Reads and adds to the commands of a save, and exports a game in a form that two saves can share.

use liege_vassal::{Archive, ArchiveWriter};
use serde_json::Value;

use crate::project::Project;

/// A note of each kind, as Vassal writes it.
pub const NOTES: [&str; 4] = [
    "NOTES\tHold the ford",
    "PNOTES\tAgreed: no raids|in winter",
    "PNOTE\topen-sesame\tBluff in the west",
    "SNOTE\tPlan\topen-sesame\ttrue\tStrike at dawn\t01/02/2026 3:04 PM\tAna",
];

/// The commands of a save, whatever their nesting.
pub fn commands(save: &[u8]) -> Vec<String> {
    let game = Archive::open(save.to_vec()).unwrap().read("savedGame");
    let game = String::from_utf8(game.unwrap()).unwrap();
    let plain = game.strip_prefix("!VCSK").map_or(game.clone(), |hex| {
        let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        let bytes = (2..hex.len()).step_by(2).map(|at| byte(at) ^ byte(0));
        String::from_utf8(bytes.collect()).unwrap()
    });
    let commands = plain.split('\x1b');
    commands
        .map(|it| it.trim_end_matches('\\').to_owned())
        .collect()
}

/// The save with more commands at its end.
pub fn with_commands(save: &[u8], more: &[&str]) -> Vec<u8> {
    let mut all = commands(save);
    let end = all.iter().position(|it| it == "end_save").unwrap();
    all.splice(end..end, more.iter().map(|it| (*it).to_owned()));
    let (old, mut new) = (Archive::open(save.to_vec()).unwrap(), ArchiveWriter::new());
    new.add("savedGame", all.join("\x1b")).unwrap();
    for entry in ["savedata", "moduledata"] {
        new.add(entry, old.read(entry).unwrap()).unwrap();
    }
    new.to_vec()
}

/// All of a game's last position, secrets included, in an order that does not depend on the file.
#[track_caller]
pub fn position(project: &Project, game: &str, module: &str) -> Value {
    let run = project.run(["export", game, "--module", module, "--reveal"]);
    let mut position = run.exits(0).json();
    let all = position.as_object_mut().unwrap();
    // `records` and `serials` sum up `counts`, which a module of the first release does not have.
    all.retain(|key, _| !["step", "steps", "counts"].contains(&key.as_str()));
    // An upgrade is meant to change this.
    all["module"].as_object_mut().unwrap().remove("version");
    for piece in all["pieces"].as_array_mut().unwrap() {
        // A slot's number is the module's, and not part of the game.
        piece.as_object_mut().unwrap().remove("gpid");
        // Vassal 3.7 adds this as it loads a piece, and 3.6 does not.
        piece["properties"]
            .as_object_mut()
            .unwrap()
            .remove("UniqueID");
    }
    for (_, list) in all.iter_mut() {
        if let Some(list) = list.as_array_mut() {
            list.sort_by_cached_key(Value::to_string);
        }
    }
    position
}
