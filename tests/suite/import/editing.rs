//! Editing a folder after it has been imported.

use std::collections::{BTreeMap, BTreeSet};

use liege_vassal::module::Module;
use liege_vassal::save::{Recording, SaveWriter};
use liege_vassal::traits::{Trait, TraitKind, clone, marker};
use liege_vassal::{Key, Metadata, Piece, Point};

use super::imported;
use crate::project::Project;
use crate::sample::{Sample, component, slot};

const SHEET: &str = "game/pieces/foot.csv";

fn army() -> Project {
    let unit = |name, strength| {
        Piece::basic(name, "scout.png")
            .with(Trait::prototype("Foot"))
            .with(Trait::marker("Strength", strength))
    };
    let copy = Trait::new(TraitKind::Clone)
        .with(clone::COMMAND, "Copy; again")
        .with(clone::KEY, Key::ctrl('F'));
    let stack = component("module.map.SetupStack", &[("name", "Reserve")])
        .with_child(slot("9", &unit("Militia", "1").with_gpid(9)));
    let sample = Sample::new()
        .prototype("Foot", copy)
        .piece(unit("Guards", "6").with_gpid(2))
        .piece(unit("Rifles, 1st", "3").with_gpid(3))
        .piece(unit("Jaegers", "2").with_gpid(4))
        .on_map(stack);
    imported(sample).0
}

fn build(project: &Project) -> Module {
    project.run(["build", "game"]).exits(0);
    Module::open(project.read("dist/game.vmod")).unwrap()
}

#[test]
fn pieces_that_are_alike_become_a_sheet_and_traits_have_names() {
    let project = army();
    assert_eq!(
        project.text(SHEET),
        "place,name,gpid,strength\nreserve,Militia,9,1\nunits,Guards,2,6\nunits,\"Rifles, 1st\",3,3\nunits,Jaegers,4,2\n"
    );
    let prototype = project.text("game/prototypes.toml");
    assert!(
        prototype.contains(r#"{ trait = "clone", command = "Copy; again", key = "Ctrl+F" },"#),
        "{prototype}"
    );
    assert!(
        project
            .text("game/maps/main.toml")
            .contains("place = \"reserve\"")
    );
}

#[test]
fn a_new_row_is_a_new_piece_in_its_place() {
    let project = army();
    project.edit(SHEET, "units,Guards", "units,Sappers,20.0,4\nunits,Guards");
    let module = build(&project);
    let names: Vec<_> = module.slots().map(|slot| slot.name()).collect();
    assert_eq!(
        names,
        [
            "Militia",
            "Scout",
            "Sappers",
            "Guards",
            "Rifles, 1st",
            "Jaegers"
        ]
    );
    let sappers = module.slots().nth(2).unwrap().piece().unwrap();
    assert_eq!(
        (sappers.basic_name(), sappers.gpid()),
        ("Sappers".into(), "20".into())
    );
    assert_eq!(sappers.traits()[2].list(marker::VALUES), ["4"]);

    for (old, new, rule) in [
        (
            "units,Sappers,20.0",
            "units,Sappers,2",
            "vassal/duplicate-piece-id",
        ),
        (
            "units,Sappers,2",
            "unit,Sappers,20",
            "source/dangling-reference",
        ),
    ] {
        project.edit(SHEET, old, new);
        let findings = project
            .run(["check", "game", "--format", "json"])
            .exits(1)
            .findings();
        assert_eq!(findings[0]["rule"], rule);
        assert!(
            findings[0]["file"].as_str().unwrap().ends_with("foot.csv"),
            "{findings:?}"
        );
    }
}

#[test]
fn an_old_fault_is_only_counted_and_a_new_one_is_an_error() {
    let (project, _) = imported(Sample::new().piece(Piece::basic("Ghost", "gone.png")));
    let build = |code| {
        project
            .run(["build", "game", "--format", "json", "--deny-warnings"])
            .exits(code)
    };
    assert_eq!(build(0).rules(), ["vassal/inherited-faults"]);
    project.edit("game/palettes/pieces.toml", "scout.png", "scuot.png");
    let mut errors = build(1).findings();
    errors.retain(|it| it["severity"] == "error");
    assert_eq!(
        (errors.len(), &errors[0]["rule"]),
        (1, &"vassal/missing-image".into())
    );
    assert!(errors[0]["message"].to_string().contains("scuot.png"));
}

#[test]
fn a_row_with_no_id_gets_one_that_lasts() {
    let project = army();
    let gpids = |module: Module| {
        BTreeMap::from_iter(
            module
                .slots()
                .map(|it| (it.name().to_owned(), it.gpid().to_owned())),
        )
    };
    project.edit(SHEET, "units,Guards", "units,Sappers,,4\nunits,Guards");
    let first = gpids(build(&project));
    project.edit(
        SHEET,
        "units,Sappers,,4",
        "units,Miners,,4\nunits,Sappers,,5",
    );
    let mut second = gpids(build(&project));
    assert_eq!(
        BTreeSet::from_iter(second.values().filter(|it| it.parse::<i32>().is_ok())).len(),
        7
    );
    second.remove("Miners");
    assert_eq!(first, second);

    // A namesake that comes earlier in the module takes nothing from it, and neither does a new name.
    project.edit(
        SHEET,
        "reserve,Militia",
        "reserve,Sappers,,9\nreserve,Militia",
    );
    assert_eq!(gpids(build(&project))["Sappers"], first["Sappers"]);
    project.edit(SHEET, "units,Sappers", "units,Pioneers");
    assert_eq!(gpids(build(&project))["Pioneers"], first["Sappers"]);
    project.run(["build", "game", "--locked"]).exits(0);
}

#[test]
fn pieces_with_more_or_fewer_prototypes_share_a_sheet() {
    let piece = |name, uses: &[&str]| {
        uses.iter()
            .fold(Piece::basic(name, "scout.png"), |piece, it| {
                piece.with(Trait::prototype(it))
            })
    };
    let sample = Sample::new()
        .prototype("Foot", Trait::marker("Move", "3"))
        .prototype("Elite", Trait::marker("Morale", "9"))
        .piece(piece("Line", &["Foot"]))
        .piece(piece("Guard", &["Foot", "Elite"]))
        .piece(piece("Levy", &["Foot"]))
        .piece(piece("Staff", &["Elite"]));
    let sheet = imported(sample).0.text("game/pieces/units.csv");
    let prototypes = Vec::from_iter(sheet.lines().map(|it| it.splitn(4, ',').last().unwrap()));
    assert!(
        prototypes[0].starts_with("prototype,prototype_2")
            && prototypes[2].starts_with("Foot,Elite")
            && prototypes[4].starts_with("Elite,"),
        "{sheet}"
    );
}

#[test]
fn a_changed_board_gets_a_new_name_and_an_unchanged_one_keeps_its_own() {
    let board = component(
        "module.map.boardPicker.Board",
        &[("name", "Sea"), ("image", "sea.png")],
    );
    let map = component("module.Map", &[("mapName", "Sea")])
        .with_child(component("module.map.BoardPicker", &[]).with_child(board));
    let (project, _) = imported(Sample::new().with(map).image("sea.png"));
    let mut names = BTreeSet::from(["sea.png".to_owned()]);
    for side in [30, 40] {
        image::RgbImage::new(side, side)
            .save(project.path("game/files/images/sea.png"))
            .unwrap();
        let module = build(&project);
        let board = &module.map("Sea").unwrap().boards[0];
        assert_eq!(board.size(&module).unwrap().width, side as i32);
        assert!(
            names.insert(board.image.clone().unwrap())
                && !module.archive().contains("images/sea.png")
        );
    }
}

#[test]
fn a_build_refreshes_the_scenarios_once_a_piece_has_changed() {
    let hits = || crate::patrol::hits("Hit");
    let mut save = SaveWriter::new();
    let mut hurt = Piece::basic("Unit", "scout.png").with(hits()).with_gpid(2);
    assert!(hurt.set_property("hits", "2"));
    save.stack("Main", Point::new(50, 50), [hurt]).unwrap();
    let save = save
        .finish(&Metadata::new("Sample", "1.0.0", ""), "")
        .unwrap();
    let setup = component(
        "module.PredefinedSetup",
        &[("name", "Start"), ("file", "start.vsav")],
    );
    let (project, _) = imported(
        Sample::new()
            .unit(hits())
            .with(setup)
            .file("start.vsav", save.clone()),
    );

    project.edit("game/palettes/pieces.toml", "\"Hit\"", "\"Wound\"");
    let run = project
        .run(["build", "game", "--format", "json", "--deny-warnings"])
        .exits(0);
    assert_eq!(run.rules(), ["source/refreshed-scenario"]);
    let scenario = Recording::open(build(&project).archive().read("start.vsav").unwrap()).unwrap();
    let unit = scenario
        .pieces()
        .find(|it| it.basic_name() == "Unit")
        .unwrap();
    assert!(unit.traits()[1].type_text().contains("Wound"));
    assert_eq!(unit.stored_property("hits").as_deref(), Some("2"));
    assert_eq!(project.read("game/files/start.vsav"), save);
}

#[test]
fn it_has_the_schema_and_the_workflow_of_a_new_folder_and_passes_that() {
    let project = army();
    project.run(["init", "new"]).exits(0);
    for file in ["liege.schema.json", ".github/workflows/module.yml"] {
        assert_eq!(
            project.text(&format!("game/{file}")),
            project.text(&format!("new/{file}"))
        );
    }
    project
        .run(["build", "game", "--locked", "--deny-warnings"])
        .exits(0);
}

#[test]
fn its_preview_has_its_pieces_with_their_ids_and_properties() {
    let project = army();
    project
        .run(["preview", "game", "--out", "game.html"])
        .exits(0);
    let page = project.text("game.html");
    assert_eq!(page.matches("src=\"data:image/png").count(), 5);
    assert!(
        page.contains("<code>rifles-1st</code>") && page.contains("<i>Strength</i> <span>6</span>")
    );
    project
        .run(["preview", "game", "--out", "game.pdf"])
        .exits(0);
}

#[test]
fn a_new_version_reaches_the_metadata() {
    let project = army();
    project.edit("game/module.toml", "\"1.0.0\"", "\"1.1 beta\"");
    let module = build(&project);
    assert_eq!(module.version(), "1.1 beta");
    assert_eq!(module.metadata().unwrap().version, "1.1 beta");
}

#[test]
fn generated_counters_tables_and_rules_join_it() {
    let project = army();
    let more = include_str!("../../modules/additions.toml");
    project.write("game/module.toml", project.text("game/module.toml") + more);
    let module = build(&project);
    assert!(module.slots().any(|slot| slot.name() == "Giant"));
    assert!(project.text("game/ids.lock").contains("giant = "));
    assert!(module.archive().contains("liege/rules.json"));
    let diff = project.run(["diff", "old.vmod", "game"]).exits(0).stdout;
    assert!(
        !diff.contains("\n  - ") && diff.contains("Running games survive"),
        "{diff}"
    );
    project
        .run(["roll", "omens", "--module", "game", "--odds"])
        .exits(0);

    project.edit(
        "game/prototypes.toml",
        "name = \"Foot\"",
        "name = \"monster\"",
    );
    let run = project.run(["check", "game", "--format", "json"]).exits(1);
    assert_eq!(run.rules(), ["source/conflict"]);
}
