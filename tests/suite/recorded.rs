//! Games of Corlud that the real Vassal engine played and saved. `tests/engine/run --record` makes them.

use crate::project::Project;
use crate::seen::{self, Seen};
use crate::validate::CORLUD;

/// A project with the recordings and the current module.
pub fn recordings() -> Project {
    let project = Project::empty();
    project
        .copy("tests/saves", ".")
        .write("corlud.vmod", &CORLUD.0);
    project
}

#[test]
fn a_save_and_its_log_export_as_the_engine_saw_them() {
    let project = recordings();
    let seen: Seen = serde_json::from_str(&project.text("legal.json")).unwrap();
    for game in ["legal.vsav", "legal.vlog"] {
        seen::assert_exported(&project.run(["export", game]).exits(0).json(), &seen);
    }
}

/// The ids of Corlud's own rules that a game breaks. Other findings only say that the module has
/// changed since the recording.
#[track_caller]
fn broken_rules(project: &Project, game: &str, exit: i32) -> Vec<String> {
    let mut rules = project
        .run(["validate", "--format", "json", game])
        .exits(exit)
        .rules();
    rules.retain(|rule| rule.starts_with("corlud/"));
    rules.sort();
    rules
}

#[test]
fn a_legal_game_breaks_no_rule() {
    let project = recordings();
    assert_eq!(broken_rules(&project, "legal.vsav", 0), [""; 0]);
    assert_eq!(broken_rules(&project, "legal.vlog", 0), [""; 0]);
}

#[test]
fn an_illegal_game_is_told_each_rule_that_it_breaks() {
    let project = recordings();
    assert_eq!(
        broken_rules(&project, "illegal.vsav", 1),
        [
            "corlud/agent-limit",
            "corlud/density-cap",
            "corlud/level-mismatch",
            "corlud/out-of-range"
        ]
    );
}

#[test]
fn a_players_password_is_never_shown() {
    let project = recordings();
    let export = project.run(["export", "--reveal", "legal.vlog"]).exits(0);
    assert_eq!(export.json()["players"][0]["name"], "Tester");
    assert!(!export.stdout.contains("tester-password"));
}
