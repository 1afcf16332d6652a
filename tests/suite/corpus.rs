//! Other people's real saves and logs, in the folder that `LIEGE_CORPUS` names, against what
//! Vassal itself reads from them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::project::{Project, Run};

/// The prefix of a game's file name and its module, for each module in the corpus.
const MODULES: [(&str, &str); 4] = [
    ("ccn-", "ccn-4.2.0a60.vmod"),
    ("ragnarok-", "ragnarok-1.2.vmod"),
    ("tour", "tour-1.3.vmod"),
    ("vasl-", "vasl-6.4.4.vmod"),
];
/// What every password in the corpus starts with.
const PASSWORD: &str = "seat-secret";

pub fn corpus() -> PathBuf {
    let folder = std::env::var_os("LIEGE_CORPUS").expect("LIEGE_CORPUS names the corpus");
    fs::canonicalize(folder).expect("LIEGE_CORPUS names a folder")
}

pub fn files(folder: &Path, suffixes: &[&str]) -> Vec<String> {
    let entries = fs::read_dir(folder)
        .expect("a folder of the corpus")
        .flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let names: BTreeSet<_> = names
        .filter(|name| suffixes.iter().any(|suffix| name.ends_with(suffix)))
        .collect();
    assert!(
        !names.is_empty(),
        "{} has no {suffixes:?}",
        folder.display()
    );
    names.into_iter().collect()
}

fn games() -> Vec<String> {
    files(&corpus(), &[".vsav", ".vlog"])
}

pub fn module_of(game: &str) -> &'static str {
    MODULES
        .iter()
        .find(|(start, _)| game.starts_with(start))
        .expect("the game's module")
        .1
}

/// Runs `liege` in the corpus, and checks that the output has no password.
#[track_caller]
fn run(args: &[&str]) -> Run {
    let run = Run::of(Project::empty().command(args).current_dir(corpus()));
    assert!(
        !run.stdout.contains(PASSWORD) && !run.stderr.contains(PASSWORD),
        "{args:?} shows a password"
    );
    run
}

/// The pieces of an export, as the rows of `expected/`.
pub fn rows(export: &Value) -> BTreeSet<String> {
    let cell = |value: &Value| {
        value.as_i64().map_or_else(
            || value.as_str().unwrap_or_default().to_owned(),
            |number| number.to_string(),
        )
    };
    let pieces = export["pieces"].as_array().expect("pieces").iter();
    pieces
        .map(|piece| {
            ["id", "name", "map", "x", "y", "location"]
                .map(|key| cell(&piece[key]))
                .join("\t")
        })
        .collect()
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn every_row_is_what_vassal_holds() {
    let folder = corpus().join("expected");
    for table in files(&folder, &[".tsv"]) {
        let game = table.trim_end_matches(".tsv");
        let ours = rows(
            &run(&["export", game, "--module", module_of(game), "--reveal"])
                .exits(0)
                .json(),
        );
        let vassals: BTreeSet<_> = fs::read_to_string(folder.join(&table))
            .unwrap()
            .lines()
            .skip(1)
            .map(String::from)
            .collect();
        let wrong: Vec<_> = ours.symmetric_difference(&vassals).collect();
        assert!(wrong.is_empty() && !ours.is_empty(), "{game}: {wrong:#?}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn every_game_exports_and_no_command_shows_a_password() {
    for game in &games() {
        let module = module_of(game);
        for view in [&[][..], &["--reveal"]] {
            let run = |args: &[&str]| run(&[args, view].concat());
            let alone = run(&["export", game, "--history"]).exits(0).json();
            let is_withheld = view.is_empty() && alone["withheld"] == true;
            assert!(is_withheld || !rows(&alone).is_empty(), "{game}");
            run(&["export", game, "--module", module, "--history"]).exits(0);
            run(&["export", game, "--module", module, "--format", "csv"]).exits(0);
            run(&["export", game, "--history", "--format", "csv"]).exits(0);
            run(&["validate", game, "--module", module]);
        }
    }
    for pair in games()
        .windows(2)
        .filter(|pair| module_of(&pair[0]) == module_of(&pair[1]))
    {
        run(&[
            "diff",
            &pair[0],
            &pair[1],
            "--module",
            module_of(&pair[0]),
            "--reveal",
        ])
        .exits(0);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn hands_and_face_down_decks_stay_hidden_with_or_without_the_module() {
    for game in ["ccn-rolica1.vsav", "ccn-tutorial.vlog", "tour.vlog"] {
        let all = run(&["export", game, "--reveal"]).json();
        let decks = all["decks"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|deck| deck["face_down"] == true);
        let in_hands = all["pieces"].as_array().unwrap().iter().filter(|piece| {
            piece["map"]
                .as_str()
                .is_some_and(|map| map.contains("Hand"))
        });
        let hidden: Vec<_> = decks
            .flat_map(|deck| deck["pieces"].as_array().unwrap())
            .chain(in_hands.map(|piece| &piece["id"]))
            .collect();
        assert!(!hidden.is_empty(), "{game}");
        for module in [&[][..], &["--module", module_of(game)]] {
            let export = run(&[&["export", game], module].concat()).json();
            assert_eq!(export["withheld"], true);
            let shown = export["pieces"]
                .as_array()
                .unwrap()
                .iter()
                .find(|piece| hidden.contains(&&piece["id"]));
            assert_eq!(shown, None, "{game}");
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn a_game_saved_with_its_module_fits_it() {
    for game in ["ccn-rolica1.vsav", "ragnarok-start.vsav", "tour.vlog"] {
        let mut rules = run(&[
            "validate",
            game,
            "--module",
            module_of(game),
            "--reveal",
            "--format",
            "json",
        ])
        .exits(0)
        .rules();
        // Ragnarok does keep three counters beside a board, and Vassal calls them offboard too.
        rules.retain(|rule| rule != "game/off-board" || !game.starts_with("ragnarok"));
        assert_eq!(rules, ["game/no-rules"], "{game}");
    }
    run(&["validate", "tour.vlog", "--module", "ragnarok-1.2.vmod"]).fails_with("another module");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn every_module_equals_itself_and_differs_from_the_next() {
    let modules = files(&corpus(), &[".vmod", ".vmdx"]);
    for (module, next) in modules.iter().zip(modules.iter().cycle().skip(1)) {
        assert!(
            run(&["diff", module, module])
                .exits(0)
                .stdout
                .starts_with("No differences"),
            "{module}"
        );
        assert!(
            run(&["diff", module, next])
                .exits(0)
                .stdout
                .contains("\nComponents\n"),
            "{module}"
        );
        run(&["check", module]);
    }
}
