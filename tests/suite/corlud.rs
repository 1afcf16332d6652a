//! Corlud's rules, on the real module's data and scenarios.

mod armies;
mod battles;
mod changes;
mod counties;
mod damage;
mod data;
mod game;
mod geography;
mod orders;
mod pieces;
mod play;
mod scenarios;
mod simulation;
mod trial;
mod worked;

use std::fs;

use liege_findings::manual::{self, Page};

use crate::project::{Project, repository, shipped};
use trial::Cases;

const GROUPS: [Cases; 4] = [data::CASES, pieces::CASES, counties::CASES, armies::CASES];
const PLAYS: [play::Plays; 4] = [
    changes::agents::CASES,
    changes::armies::CASES,
    changes::counties::CASES,
    changes::realms::CASES,
];

/// The pages of the ruleset's own rules, and of those that the module declares.
fn pages() -> Vec<Page> {
    let mut pages = manual::pages(Some(&game::MODULE.data));
    pages.retain(|page| page.id.starts_with("corlud/"));
    pages
}

#[test]
fn the_rules_that_the_module_declares_can_be_explained_without_it() {
    let explain = |args: &[&str]| {
        Project::empty()
            .run([&["explain"], args].concat())
            .exits(0)
            .stdout
    };
    let module = shipped("corlud");
    let listed = explain(&["corlud"]);
    assert_eq!(
        listed,
        explain(&["corlud", "--module", module.to_str().unwrap()])
    );
    assert_eq!(
        listed
            .lines()
            .filter(|it| it.starts_with("corlud/"))
            .count(),
        pages().len()
    );
}

#[test]
fn every_rule_has_cases() {
    let tried: Vec<_> = GROUPS
        .concat()
        .iter()
        .map(|(rule, _)| *rule)
        .chain(PLAYS.concat().iter().map(|(rule, _)| *rule))
        .map(|rule| format!("corlud/{rule}"))
        .chain(battles::RULES.map(String::from))
        .collect();
    for page in pages() {
        assert!(tried.contains(&page.id), "{} has no cases", page.id);
    }
}

#[test]
fn every_rule_is_in_the_docs_and_has_a_page_in_both_languages() {
    let docs = fs::read_to_string(repository("docs/players/corlud-rules.md")).unwrap();
    for page in pages() {
        assert!(
            docs.contains(&format!("| `{}` |", page.id)),
            "{} is not in the docs",
            page.id
        );
        trial::assert_translated(&page.summary);
        trial::assert_translated(&page.explanation);
    }
}
