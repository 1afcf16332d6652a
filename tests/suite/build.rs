//! `build`: reproducible bytes, stable piece ids, and no partly written files.

use std::collections::BTreeMap;

use liege_vassal::{Archive, Element};

use crate::project::{Project, Run};

const MANIFEST: &str = r##"
format = 1
name = "Test"
version = "1.0.0"
sides.Red.color = "#b3261e"
maps.field.hexes = { columns = 4, rows = 3 }
scenarios.start.pieces = [{ piece = "foot", at = "0101", hits = 1 }]

[kinds.unit]
rows = "units.csv"
fields.side = { one_of = "sides" }
fields.hits = { type = "number", default = 0, change = true }
"##;
const MODULE: &str = "dist/game.vmod";

fn game(rows: &str) -> Project {
    let project = Project::empty();
    project.write("module-src/game/module.toml", MANIFEST);
    set_rows(&project, rows);
    project
}

fn set_rows(project: &Project, ids: &str) {
    let rows: String = ids.split(' ').map(|id| format!("{id},Red\n")).collect();
    project.write("module-src/game/units.csv", format!("id,side\n{rows}"));
}

/// Builds, and returns the number by which Vassal knows each piece.
fn numbers(project: &Project) -> BTreeMap<String, i32> {
    project.run(["build"]).exits(0);
    let build_file = Archive::open(project.read(MODULE))
        .unwrap()
        .read("buildFile.xml")
        .unwrap();
    let root = Element::parse(&build_file).unwrap();
    let slots = root
        .descendants()
        .filter(|element| element.class() == "PieceSlot");
    slots
        .map(|slot| {
            (
                slot.get("entryName").unwrap().to_owned(),
                slot.get("gpid").unwrap().parse().unwrap(),
            )
        })
        .collect()
}

#[test]
fn the_same_source_gives_the_same_bytes_anywhere_on_any_number_of_threads() {
    let build = |threads: &str, zone: &str| {
        let project = game("foot horse guns");
        Run::of(
            project
                .command(["build"])
                .env("RAYON_NUM_THREADS", threads)
                .env("TZ", zone),
        )
        .exits(0);
        project.read(MODULE)
    };
    assert!(build("1", "UTC") == build("5", "Asia/Tokyo"));
}

#[test]
fn piece_ids_survive_reordering_adding_and_removing_rows() {
    let project = game("foot horse guns");
    let before = numbers(&project);
    set_rows(&project, "scouts guns foot");
    let after = numbers(&project);
    assert_eq!(
        (after["foot"], after["guns"]),
        (before["foot"], before["guns"])
    );
    assert!(!before.values().any(|&number| number == after["scouts"]));
    let lock = project.text("module-src/game/ids.lock");
    assert!(
        lock.ends_with(&format!("[retired]\nhorse = {}\n", before["horse"])),
        "{lock}"
    );
}

#[test]
fn a_retired_id_is_never_reused() {
    let wanted = numbers(&game("foot horse"))["horse"];
    let project = game("foot horse");
    project.write(
        "module-src/game/ids.lock",
        format!("format = 1\n[retired]\nmules = {wanted}\n"),
    );
    assert_ne!(numbers(&project)["horse"], wanted);
}

#[test]
fn a_stale_lock_is_a_warning_that_locked_makes_an_error() {
    let project = game("foot");
    assert_eq!(
        project.run(["check", "--format", "json"]).exits(0).rules(),
        ["source/ids-lock"]
    );
    project.run(["check", "--deny-warnings"]).exits(1);
    project.run(["build", "--locked"]).exits(1);
    assert!(!project.path("module-src/game/ids.lock").exists() && !project.path("dist").exists());

    project.run(["build"]).exits(0);
    project.run(["build", "--locked"]).exits(0);
    project.run(["check", "--deny-warnings"]).exits(0);
}

#[test]
fn a_failed_build_leaves_the_module_and_the_lock_as_they_were() {
    let project = game("foot horse");
    project.run(["build"]).exits(0);
    let files = || [MODULE, "module-src/game/ids.lock"].map(|file| project.read(file));
    let before = files();
    project.write("module-src/game/units.csv", "id,side\nfoot,Green\n");
    project.run(["build"]).exits(1);
    assert!(files() == before);
}

#[test]
fn a_module_is_named_after_its_folder() {
    let project = game("foot");
    Run::of(
        project
            .command(["build", "--out", "../../out"])
            .current_dir(project.path("module-src/game")),
    )
    .exits(0);
    assert!(project.path("out/game.vmod").is_file());
    project.write("other/game/module.toml", MANIFEST);
    project
        .run(["build", "module-src/game", "other/game"])
        .fails_with("would both be built as");
}

#[test]
fn a_place_that_cannot_be_written_is_named() {
    game("foot")
        .write("dist", "a file")
        .run(["build"])
        .fails_with("cannot write `dist");
}
