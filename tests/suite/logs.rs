//! Logs that Vassal wrote, through `validate` and `export`; and waivers of what is found in them.

use std::sync::LazyLock;

use serde_json::json;

use crate::project::{Project, Run};
use crate::relay::{self, faults};

/// The files of the game, and its module.
pub fn game() -> Project {
    static MODULE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let project = Project::empty();
        project.copy("tests/modules/scripted", "scripted");
        project.run(["build", "scripted"]).exits(0);
        project.read("dist/scripted.vmod")
    });
    let project = Project::empty();
    project
        .copy("tests/saves/relay", ".")
        .write("scripted.vmod", &*MODULE);
    project
}

#[test]
fn a_log_continues_or_repeats_the_one_before_or_is_a_finding() {
    relay::check(&game());
}

#[test]
fn a_broken_log_says_how_far_off_it_starts() {
    let said = |files| faults(&game(), files)[0]["message"].to_string();
    assert!(said("1.vlog 2-tampered.vlog").contains("`1.vlog`: 1 piece differs."));
    let leap = said("1.vlog 3-refreshed.vlog --lang es");
    assert!(
        leap.contains("el turno pasa de «year 1, Húmeda» a «year 2, Seca», faltan 2 apuntes"),
        "{leap}"
    );
}

#[test]
fn a_lasting_misfit_is_reported_once_though_its_pieces_get_new_ids() {
    let project = game();
    project.copy("tests/modules/scripted", "newer");
    project.edit("newer/module.toml", "name = \"Train\"", "name = \"Drill\"");
    let changed = |files: &str| {
        let args = format!("validate --format json --module newer {files}");
        let rules = project.run(args.split(' ')).rules();
        rules
            .iter()
            .filter(|it| *it == "game/changed-piece")
            .count()
    };
    assert!(changed("1.vlog") > 0);
    assert_eq!(
        changed("1.vlog 2-appended.vlog 3-refreshed.vlog"),
        changed("1.vlog")
    );
}

#[test]
fn an_export_stands_for_its_save() {
    let project = game();
    let export = project.run(["export", "1.vlog"]).exits(0);
    assert_eq!(
        (&export.json()["records"], &export.json()["serials"]),
        (&json!(3), &json!(4))
    );
    project.write("1.json", export.stdout);
    assert!(faults(&project, "1.vlog 1.json 2.vlog").is_empty());
    assert_eq!(faults(&project, "1.vlog 1.json 2-tampered.vlog").len(), 1);
}

#[test]
fn a_history_has_each_steps_records_and_an_undo_has_none() {
    let export = game()
        .run(["export", "1.vlog", "--history"])
        .exits(0)
        .json();
    let steps = export["history"].as_array().unwrap();
    let recruit = steps
        .iter()
        .find(|step| step["records"].is_array())
        .unwrap();
    assert_eq!(
        recruit["records"][1],
        json!({"number": 2, "what": "recruit", "values": {"unit": "#4", "cost": "8", "side": "red", "walled": "false"}})
    );
    let undos: Vec<_> = steps.iter().filter(|step| step["undo"] == true).collect();
    assert_eq!(undos.len(), 3);
    assert!(undos.iter().all(|step| step["records"].is_null()));
}

#[test]
fn the_modules_machinery_shows_nowhere() {
    let project = game();
    for args in [
        "export 3-refreshed.vlog --history --reveal",
        "export 3-refreshed.vlog --history --format csv",
        "export 1.vlog --history",
        "export 1.vlog --format csv",
        "diff start.vsav 3-refreshed.vlog",
    ] {
        let text = project.run(args.split(' ')).exits(0).stdout;
        assert!(
            text.contains("Foot") && !text.contains("liege_"),
            "{args}: {text}"
        );
    }
}

fn waiving(waivers: &str, flags: &[&str]) -> Run {
    let args = [&["validate", "1.vlog", "2-tampered.vlog"], flags].concat();
    game().write("waivers.toml", waivers).run(args)
}

const WAIVER: &str =
    "format = 1\n[[waive]]\nrule = \"game/broken-log\"\nreason = \"A slip of the mouse\"\n";

#[test]
fn a_waived_finding_is_shown_and_does_not_count() {
    waiving("format = 1", &[]).exits(1);
    let text = waiving(WAIVER, &[]).exits(0).stdout;
    for part in [
        "waived[game/broken-log]",
        "reason: A slip of the mouse",
        ", 1 waived.",
    ] {
        assert!(text.contains(part), "{text}");
    }
    let json = waiving(WAIVER, &["--format", "json"]).findings();
    let finding = json
        .iter()
        .find(|it| it["rule"] == "game/broken-log")
        .unwrap();
    assert_eq!(finding["severity"], "note");
    assert_eq!(
        finding["waived"],
        json!({"severity": "error", "reason": "A slip of the mouse"})
    );
    assert!(
        !waiving(WAIVER, &["--format", "github"])
            .stdout
            .contains("::error")
    );
}

#[test]
fn a_narrower_waiver_must_fit_and_is_noted_if_it_does_not() {
    let with = |line: &str| waiving(&format!("{WAIVER}{line}"), &[]);
    with(r"file = 'C:\games\2-Tampered.vlog'").exits(0);
    with("turn = 'Year 1 húmeda'").exits(0);
    with("turn = 'year 1'").exits(0);
    for line in [
        "file = '1.vlog'",
        "step = 3",
        "turn = 'year 1, Dry'",
        "side = 'blue'",
        "where = 'West'",
        "piece = 7",
    ] {
        let text = with(line).exits(1).stdout;
        assert!(
            text.contains("fits no finding") && text.contains("waivers.toml:3:8"),
            "{text}"
        );
    }
}

#[test]
fn a_mistake_has_its_line_and_a_hint_and_waives_nothing() {
    for (old, new, said) in [
        (
            "broken-log",
            "broken-lgo",
            ["waivers.toml:3:", "did you mean `game/broken-log`?"],
        ),
        (
            "game/",
            "",
            ["no rule `broken-log`", "did you mean `game/broken-log`?"],
        ),
        (
            "reason",
            "stpe = 3\nreason",
            ["waivers.toml:4:", "did you mean `step`?"],
        ),
        (
            "A slip of the mouse",
            " ",
            ["waivers.toml:4:", "`reason` is empty"],
        ),
        ("mouse\"", "mouse", ["waivers.toml:4:", "not valid TOML"]),
        ("= 1", "= 2", ["waivers.toml:1:", "upgrade Liege"]),
    ] {
        let text = waiving(&WAIVER.replace(old, new), &[]).exits(1).stdout;
        assert!(said.iter().all(|part| text.contains(part)), "{text}");
        assert!(text.contains("error[game/broken-log]"), "{text}");
    }
}

#[test]
fn a_flag_names_another_file_which_must_be_there() {
    let project = game();
    let args = [
        "validate",
        "1.vlog",
        "2-tampered.vlog",
        "--waivers",
        "ours.toml",
    ];
    project.run(args).fails_with("there is no file `ours.toml`");
    project.write("ours.toml", WAIVER).run(args).exits(0);
}
