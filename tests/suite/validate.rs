//! `liege validate`: how a game is judged. Each ruleset's own rules are tested beside it.

use std::sync::LazyLock;

use liege_vassal::{Archive, ArchiveWriter};
use serde_json::{Value, json};

use crate::games::table;
use crate::patrol::{self, Edits, Unit};
use crate::project::{Project, Run, shipped};

fn validate(project: &Project, args: &[&str]) -> Run {
    project.run([&["validate", "--format", "json"], args].concat())
}

#[test]
fn with_no_rules_it_says_that_none_were_checked() {
    let run = table()
        .run(["validate", "game.vsav", "--deny-warnings"])
        .exits(0);
    assert!(
        run.stdout.contains("No game rules were checked")
            && run.stdout.contains("Hidden things were not judged"),
        "{run:?}"
    );
    assert!(
        table()
            .run(["validate", "game.vsav", "--lang", "es"])
            .stdout
            .contains("ninguna regla")
    );
}

#[test]
fn a_game_is_compared_with_its_module() {
    let project = table();
    let cases: [(Edits<'_>, &[&str], i32); 7] = [
        (&[("\"1.0.0\"", "\"1.1.0\"")], &["game/other-version"], 0),
        (
            &[("gpid=\"1\"", "gpid=\"9\""), (";Tank", ";Truck")],
            &["game/unknown-piece"],
            0,
        ),
        (&[("Hit:", "Wound:")], &["game/changed-piece"], 0),
        (&[("57344", "57399")], &[], 0),
        (&[("width=\"400\"", "width=\"20\"")], &["game/off-board"], 0),
        (&[("\"Plain\"", "\"Steppe\"")], &["game/unknown-board"], 0),
        (&[("\"Field\"", "\"Meadow\"")], &["game/unknown-map"], 1),
    ];
    project.write("game.vsav", patrol::save(&[Unit::new("Tank", 50, 50)]));
    for (edits, rules, code) in cases {
        project.write("patrol.vmod", patrol::module(edits));
        let run = validate(&project, &["game.vsav", "--module", "patrol.vmod"]).exits(code);
        // A map that the module lacks may be a private one.
        let hidden = &["game/hidden"][..usize::from(rules == ["game/unknown-map"])];
        assert_eq!(
            run.rules(),
            [rules, &["game/no-rules"], hidden].concat(),
            "{edits:?}"
        );
    }
}

#[test]
fn a_hidden_fault_changes_neither_the_findings_nor_the_exit_status() {
    let project = table();
    project.write(
        "game.vsav",
        patrol::save(&[Unit {
            masked: true,
            ..Unit::new("Spy", 900, 900)
        }]),
    );
    assert_eq!(
        validate(&project, &["game.vsav", "--deny-warnings"])
            .exits(0)
            .rules(),
        ["game/no-rules", "game/hidden"]
    );
    let revealed = validate(&project, &["game.vsav", "--deny-warnings", "--reveal"]).exits(1);
    assert_eq!(revealed.rules(), ["game/off-board", "game/no-rules"]);
}

#[test]
fn a_lasting_fault_is_reported_once_and_one_that_returns_again() {
    let project = table();
    for (file, x) in [("1", 50), ("2", 900), ("3", 900), ("4", 50), ("5", 900)] {
        project.write(file, patrol::save(&[Unit::new("Tank", x, 50)]));
    }
    let findings = validate(&project, &["1", "2", "3", "4", "5"]).findings();
    let files: Vec<_> = findings
        .iter()
        .map(|finding| finding["file"].as_str().unwrap())
        .collect();
    assert_eq!(files, ["2", "5", "patrol.vmod"]);
}

#[test]
fn a_place_typed_into_json_is_understood_or_reported() {
    let zone = patrol::component(
        "module.map.boardPicker.board.mapgrid.Zone",
        &[("name", "Dunes"), ("path", "0,0;50,0;0,50")],
    );
    let zones = patrol::component("module.map.boardPicker.board.ZonedGrid", &[]).with_child(zone);
    let island = patrol::map(
        "module.Map",
        "Island",
        [patrol::board("Sand", 50, 50).with_child(zones)],
    );
    let pieces = json!([{"location": " dunes"}, {"map": "island", "x": 5, "y": 5.0}, {"name": "Tank", "map": "Island", "location": "Dunse"}]);
    let project = Project::empty();
    project.write(
        "patrol.vmod",
        patrol::archive(&patrol::build_file([island]), &[]),
    );
    project.write(
        "game.json",
        json!({"format": 1, "module": {"name": "Patrol", "version": "1.0.0"}, "pieces": pieces})
            .to_string(),
    );

    let export = project
        .run(["export", "game.json", "--format", "csv"])
        .exits(0)
        .stdout;
    assert!(
        export.contains("\n#1,,Island,0,0,Dunes\n#2,,Island,5,5,Dunes\n"),
        "{export}"
    );
    let run = validate(&project, &["game.json"]).exits(1);
    assert_eq!(run.rules(), ["game/unknown-location", "game/no-rules"]);
    assert_eq!(run.findings()[0]["hint"], "the nearest spelling is `Dunes`");
}

/// Corlud's module, and the export of its scenario for two.
pub static CORLUD: LazyLock<(Vec<u8>, Value)> = LazyLock::new(|| {
    let project = Project::empty();
    let module = std::fs::read(shipped("corlud")).expect("a module");
    project.write("corlud.vmod", &module);
    let archive = Archive::open(module.clone()).expect("a module");
    let scenario = archive
        .names()
        .find(|name| name.contains("two-crowns"))
        .expect("a scenario");
    project.write("start.vsav", archive.read(&scenario).expect("its save"));
    assert_eq!(
        validate(&project, &["start.vsav"]).exits(0).rules(),
        [""; 0]
    );
    (
        module,
        project.run(["export", "start.vsav"]).exits(0).json(),
    )
});

/// Corlud, and `game.json` as `edit` leaves the scenario's pieces.
fn corlud(edit: impl FnOnce(&mut Vec<Value>)) -> Project {
    let (module, mut game) = CORLUD.clone();
    edit(game["pieces"].as_array_mut().expect("pieces"));
    let project = Project::empty();
    project
        .write("dist/corlud.vmod", module)
        .write("game.json", game.to_string());
    project
}

fn piece<'a>(pieces: &'a mut [Value], property: &str, value: &str) -> &'a mut Value {
    pieces
        .iter_mut()
        .find(|piece| piece["properties"][property] == value)
        .expect("such a piece")
}

#[test]
fn edited_json_is_judged_however_it_was_typed_and_saved() {
    let project =
        corlud(|pieces| piece(pieces, "kind", "unit")["properties"]["casualties"] = json!(250));
    let findings = validate(&project, &["game.json"]).exits(1).findings();
    assert!(
        findings[0]["rule"].as_str().unwrap().starts_with("corlud/")
            && findings[0].to_string().contains("250"),
        "{findings:?}"
    );

    let text = format!("\u{feff}{}", project.text("game.json"));
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf16] {
        assert_eq!(
            validate(project.write("game.json", bytes), &["game.json"]).findings(),
            findings
        );
    }
}

#[test]
fn a_pasted_piece_counts_as_one_more() {
    let project = corlud(|pieces| {
        let copy = piece(pieces, "kind", "explorer").clone();
        pieces.push(copy);
    });
    let findings = validate(&project, &["game.json"]).exits(1).findings();
    assert_eq!(
        findings[0]["pieces"].as_array().unwrap().len(),
        2,
        "{findings:?}"
    );
}

#[test]
fn location_wins_over_x_and_y_which_serve_without_it() {
    let place = |location: Value| {
        let project = corlud(|pieces| {
            let home = piece(pieces, "id", "gorzug").clone();
            let explorer = piece(pieces, "kind", "explorer");
            (explorer["x"], explorer["y"], explorer["location"]) =
                (home["x"].clone(), home["y"].clone(), location);
        });
        let mut export = project.run(["export", "game.json"]).exits(0).json();
        let explorer = piece(export["pieces"].as_array_mut().unwrap(), "kind", "explorer");
        (
            explorer["location"].clone(),
            validate(&project, &["game.json"]).rules(),
        )
    };
    assert_eq!(place(json!("Valmarca")), (json!("Valmarca"), vec![]));
    assert_eq!(place(json!("valmarca")).0, "Valmarca");
    assert_eq!(place(Value::Null).0, "Gorzug");
    assert_eq!(place(json!("Valmarka")).1, ["corlud/misplaced-piece"]);
}

#[test]
fn a_diff_is_in_the_games_own_words() {
    let project =
        corlud(|pieces| piece(pieces, "id", "valmarca")["properties"]["state"] = json!("revolt"));
    project.write("start.json", CORLUD.1.to_string());
    let text = project
        .run(["diff", "start.json", "game.json", "--lang", "es"])
        .exits(0)
        .stdout;
    assert!(
        text.starts_with("Cambios\n  Valmarca (Rojo)\n      Estado: ")
            && !text.contains("revolt\n"),
        "{text}"
    );
}

#[test]
fn turns_that_no_log_covers_are_named_as_unchecked() {
    let (project, mut later) = (corlud(|_| {}), CORLUD.1.clone());
    later["properties"]["season"] = json!("Autumn");
    project.write("later.json", later.to_string());
    let findings = validate(&project, &["game.json", "later.json"]).findings();
    let gap = findings.iter().find(|it| it["rule"] == "game/gap").unwrap();
    let said = gap["message"].as_str().unwrap();
    assert!(
        said.contains("`game.json`") && said.contains("Autumn"),
        "{said}"
    );
}

/// Corlud and its scenario, with one entry of the module rewritten.
fn with_rewritten(entry: &str, rewrite: impl Fn(String) -> String) -> Project {
    let project = corlud(|_| {});
    let (archive, mut writer) = (
        Archive::open(CORLUD.0.clone()).expect("a module"),
        ArchiveWriter::new(),
    );
    for name in archive.names() {
        let bytes = archive.read(&name).expect("an entry");
        let bytes = if name == entry {
            rewrite(String::from_utf8(bytes).expect("text")).into()
        } else {
            bytes
        };
        writer.add(&name, bytes).expect("a new name");
    }
    project.write("dist/corlud.vmod", writer.to_vec());
    project
}

fn with_rule_data(pointer: &str, value: Value) -> Project {
    with_rewritten("liege/rules.json", |text| {
        let mut data: Value = serde_json::from_str(&text).expect("JSON");
        *data.pointer_mut(pointer).expect("such a key") = value.clone();
        data.to_string()
    })
}

#[test]
fn an_update_that_changes_the_figures_says_so() {
    let project = with_rule_data("/data/tables/levels/rows/novice/values/min_xp", json!(2));
    project.write("old.vmod", &CORLUD.0);
    let text = project
        .run(["diff", "old.vmod", "dist/corlud.vmod"])
        .exits(0)
        .stdout;
    assert!(
        text.contains("other figures in these tables:\n      levels\n"),
        "{text}"
    );
}

#[test]
fn a_game_is_never_judged_by_other_rules_in_silence() {
    let judge = |project: Project| validate(&project, &["game.json"]);
    assert_eq!(
        judge(with_rewritten("buildFile.xml", |text| text + "\n")).rules(),
        ["game/edited-module"]
    );
    assert_eq!(
        judge(with_rule_data("/ruleset/version", json!(0))).rules(),
        ["game/other-rules"]
    );
    judge(with_rule_data("/ruleset/name", json!("chess"))).fails_with("the `chess` rules");
    judge(with_rule_data("/format", json!(99))).fails_with("format 99");
}
