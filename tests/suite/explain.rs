//! `liege explain`

use std::collections::BTreeSet;
use std::fs;

use liege_rules::Ruleset;

use crate::project::{Project, repository};

fn explain(args: &[&str]) -> String {
    let run = Project::empty().run([&["explain"], args].concat());
    run.exits(0).stdout
}

fn listed() -> BTreeSet<String> {
    let list = explain(&[]);
    let ids = list.lines().filter_map(|line| line.split_once(' '));
    ids.map(|(id, _)| id.to_owned()).collect()
}

/// Every string in the code that looks like a rule's id.
fn in_the_code() -> BTreeSet<String> {
    let rulesets = liege_games::RULESETS.iter().map(Ruleset::name);
    let families: Vec<_> = rulesets
        .chain(["source", "vassal", "game", "bots"])
        .collect();
    let is_id = |text: &&str| {
        text.split_once('/').is_some_and(|(family, name)| {
            let is_allowed = |c: char| c.is_ascii_lowercase() || c == '-';
            families.contains(&family) && !name.is_empty() && name.chars().all(is_allowed)
        })
    };
    let folders = fs::read_dir(repository("crates")).expect("the crates");
    let folders = folders.map(|entry| entry.expect("a crate").path().join("src"));
    let folders = folders.filter(|it| it.is_dir()).chain([repository("src")]);
    // The rules that a module declares share one page.
    let mut ids = BTreeSet::from(["house/ID".to_owned()]);
    for entry in folders.flat_map(walkdir::WalkDir::new) {
        let path = entry.expect("a readable folder").into_path();
        if path.extension().is_some_and(|it| it == "rs") {
            let code = fs::read_to_string(path).expect("readable code");
            ids.extend(code.split('"').filter(is_id).map(String::from));
        }
    }
    // The shipped games declare some rules in their sources.
    for game in ["corlud", "poniente", "skirmish", "confrontation"] {
        let source = fs::read_to_string(repository(&format!("module-src/{game}/rules.toml")));
        let source = source.expect("a file of rules");
        let names = source
            .lines()
            .filter_map(|it| it.strip_prefix("[rules.")?.strip_suffix(']'));
        ids.extend(names.map(|name| format!("{game}/{name}")));
    }
    ids
}

#[test]
fn the_list_has_every_rule_that_the_code_names_and_no_other() {
    let (listed, used) = (listed(), in_the_code());
    let unmatched: Vec<_> = listed.symmetric_difference(&used).collect();
    assert!(unmatched.is_empty(), "no page, or no rule: {unmatched:?}");
}

#[test]
fn every_page_has_an_example_in_each_language() {
    let mut lacking = Vec::new();
    for id in listed() {
        let [en, es] = ["en", "es"].map(|lang| explain(&[&id, "--lang", lang]));
        let mut paragraphs = en.split("\n\n").zip(es.split("\n\n")).skip(1);
        let is_translated = paragraphs.all(|(en, es)| en != es && !en.trim().is_empty());
        if !(is_translated && en.contains("xample") && es.contains("jemplo")) {
            lacking.push(id);
        }
    }
    assert!(lacking.is_empty(), "{lacking:?}");
}

#[test]
fn a_rule_may_be_named_loosely_and_a_slip_gets_a_hint() {
    let page = explain(&["game/broken-log"]);
    assert!(page.starts_with("game/broken-log\n\nEach log"), "{page}");
    for typed in ["broken-log", "error[game/broken-log]:", "Game/Broken-Log"] {
        assert_eq!(explain(&[typed]), page);
    }
    assert!(explain(&["game"]).lines().all(|it| it.starts_with("game/")));
    Project::empty()
        .run(["explain", "game/broken-lgo"])
        .fails_with("did you mean `game/broken-log`?");
}
