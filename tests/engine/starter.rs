//! Plays the game that `init` writes.

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::vassal::{Engine, Piece};

const MAP: &str = "The Ashby valley";

fn starter() -> (Project, Module) {
    let project = Project::empty();
    project.run(["init", "clash"]).exits(0);
    let module = Module::build(&project, "clash");
    (project, module)
}

fn unit(engine: &mut Engine, id: &str) -> Piece {
    engine
        .pieces()
        .into_iter()
        .find(|piece| piece.get("id") == id)
        .expect("the unit")
}

fn drag(engine: &mut Engine, id: &str, hex: &str) {
    let (piece, spot) = (unit(engine, id), engine.spot(MAP, hex));
    assert_eq!(engine.drag(&piece, &spot).location.as_deref(), Some(hex));
}

#[test]
fn a_legal_turn_validates_clean_and_a_stack_too_high_and_a_move_too_far_are_caught() {
    let (project, module) = starter();
    let mut engine = module.open(Lang::En);
    engine.start("The bridge at Ashby");
    engine.take_side("Red");
    let broken = |file: &str| {
        module
            .run(&project, &["validate", file, "--format", "json"])
            .rules()
    };

    engine.begin_log(&project.path("turn.vlog"));
    drag(&mut engine, "red-guards", "0904");
    drag(&mut engine, "red-guards", "0403");
    drag(&mut engine, "red-line", "0403");
    let line = unit(&mut engine, "red-line");
    engine.fire(&line, &["Flip"]);
    engine.save(&project.path("legal.vsav"));
    engine.screenshot("starter");
    assert_eq!(broken("legal.vsav"), [""; 0]);

    drag(&mut engine, "red-rifles", "0403");
    drag(&mut engine, "red-militia", "0101");
    engine.save(&project.path("stacked.vsav"));
    engine.use_button("Done");
    assert_eq!(engine.global("active").as_deref(), Some("Blue"));
    engine.end_log();
    assert_eq!(broken("stacked.vsav"), ["house/stacking"]);
    assert_eq!(broken("turn.vlog"), ["house/movement", "house/stacking"]);
}

#[test]
fn a_save_outlives_changed_rows_and_a_renamed_entry() {
    let (project, module) = starter();
    let mut engine = module.open(Lang::En);
    engine.start("The bridge at Ashby");
    let rifles = unit(&mut engine, "red-rifles");
    engine.fire(&rifles, &["Flip"]);
    drag(&mut engine, "blue-rangers", "0904");
    let units = |engine: &mut Engine| {
        let facts = |piece: Piece| {
            (
                piece.get("id").to_owned(),
                piece.get("step").to_owned(),
                piece.location,
                piece.name,
            )
        };
        let mut units: Vec<_> = engine.pieces().into_iter().map(facts).collect();
        units.retain(|unit| unit.0 != "red-militia");
        units.sort();
        units
    };
    let (before, militia) = (units(&mut engine), unit(&mut engine, "red-militia"));
    assert!(before.iter().any(|unit| unit.1 == "2"));
    engine.fire(&militia, &["Delete"]);
    engine.save(&project.path("game.vsav"));
    drop(engine);

    let sheet = project.text("clash/units.csv");
    let (header, rows) = sheet.split_once('\n').expect("a header");
    let rows: Vec<_> = rows
        .lines()
        .rev()
        .filter(|row| !row.starts_with("red-militia"))
        .collect();
    project.write(
        "clash/units.csv",
        format!(
            "{header}\nred-hussars,Hussars,Red,4,2,8\n{}\n",
            rows.join("\n")
        ),
    );
    project.edit("clash/module.toml", "red-militia", "red-hussars");
    project.edit(
        "clash/module.toml",
        "moved_mark = true",
        "moved_mark = true\nmenu.flip.name = \"Reduce\"",
    );

    let mut engine = Module::build(&project, "clash").open(Lang::En);
    engine.load(&project.path("game.vsav"));
    engine.refresh_counters();
    assert_eq!(units(&mut engine), before);
    let rifles = unit(&mut engine, "red-rifles");
    engine.fire(&rifles, &["Reduce"]);
    assert_eq!(engine.reread(&rifles).get("step"), "1");
}
