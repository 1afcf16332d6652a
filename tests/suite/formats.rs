//! Files that people have stored must open in every later Liege. Never change `tests/formats`: add a folder.

use serde_json::Value;

use crate::project::Project;

/// The stored module, and the one that the current Liege builds from the stored source.
const MODULES: [&str; 2] = ["clash.vmod", "clash"];

fn stored() -> Project {
    let project = Project::empty();
    project.copy("tests/formats/1", ".");
    project
}

#[test]
fn a_source_builds_with_its_ids_and_diff_says_to_upgrade_its_running_games() {
    let project = stored();
    let build = ["build", "clash", "--locked", "--deny-warnings"];
    project.run(build).exits(0);
    let diff = project.run(["diff", "clash.vmod", "dist/clash.vmod"]);
    assert!(diff.exits(0).stdout.contains("liege upgrade GAME"));
    project.run(["check", "clash.vmod"]).exits(0);
}

#[test]
fn saves_logs_and_exports_get_the_same_verdicts() {
    let project = stored();
    for module in MODULES {
        for (game, expected) in [
            ("legal.vsav", &[][..]),
            ("stacked.json", &["house/stacking"]),
            ("turn.vlog", &["house/stacking", "house/movement"]),
        ] {
            let mut rules = project
                .run(["validate", game, "--module", module, "--format", "json"])
                .exits(i32::from(!expected.is_empty()))
                .rules();
            rules.retain(|rule| rule.starts_with("house/"));
            assert_eq!(rules, expected, "{game} with {module}");
        }
    }
}

#[test]
fn waivers_waive() {
    let waived = ["validate", "turn.vlog", "--waivers", "agreed.toml"];
    let run = stored().run(waived).exits(0);
    assert!(run.stdout.contains("2 waived"), "{}", run.stdout);
}

/// Asserts that `new` contains all of `old`. Objects may have gained keys.
#[track_caller]
fn assert_within(old: &Value, new: &Value) {
    match (old, new) {
        (Value::Object(old), _) => old
            .iter()
            .for_each(|(key, old)| assert_within(old, &new[key])),
        (Value::Array(old), Value::Array(new)) => {
            assert_eq!(old.len(), new.len());
            old.iter()
                .zip(new)
                .for_each(|(old, new)| assert_within(old, new));
        }
        _ => assert_eq!(old, new),
    }
}

#[test]
fn an_export_says_all_that_it_did() {
    let project = stored();
    let then = serde_json::from_str(&project.text("stacked.json")).unwrap();
    assert_within(&then, &project.run(["export", "turn.vlog"]).exits(0).json());
}
