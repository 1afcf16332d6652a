//! Editing a folder after it has been imported.

use liege_vassal::module::Module;
use liege_vassal::traits::{Trait, TraitKind, clone, marker};
use liege_vassal::{Key, Piece};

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
        "place,name,gpid,strength\nreserve,Militia,9,1\nunits,Guards,2,6\nunits,\"Rifles, 1st\",3,3\n"
    );
    let prototype = project.text("game/prototypes/foot.toml");
    assert!(
        prototype.ends_with(
            "[[traits]]\ntrait = \"clone\"\ncommand = \"Copy; again\"\nkey = \"Ctrl+F\"\n"
        ),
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
        ["Militia", "Scout", "Sappers", "Guards", "Rifles, 1st"]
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
fn an_old_fault_is_a_warning_and_a_new_one_an_error() {
    let (project, _) = imported(Sample::new().piece(Piece::basic("Ghost", "gone.png")));
    let severities = |code| {
        let findings = project
            .run(["build", "game", "--format", "json"])
            .exits(code)
            .findings();
        let missing = findings
            .into_iter()
            .filter(|it| it["rule"] == "vassal/missing-image");
        missing
            .map(|it| (it["line"].clone(), it["severity"].clone()))
            .collect::<Vec<_>>()
    };
    assert_eq!(severities(0), [(3.into(), "warning".into())]);
    project.edit("game/pieces/units.csv", "scout.png", "scuot.png");
    assert_eq!(
        severities(1),
        [(2.into(), "error".into()), (3.into(), "warning".into())]
    );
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
        "game/prototypes/foot.toml",
        "name = \"Foot\"",
        "name = \"monster\"",
    );
    let run = project.run(["check", "game", "--format", "json"]).exits(1);
    assert_eq!(run.rules(), ["source/conflict"]);
}
