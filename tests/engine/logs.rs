//! A game by email, in logs that Vassal writes: with undos, appended, refreshed and tampered with.

use std::fs;

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::relay;
use crate::vassal::{Engine, Piece};

fn piece(engine: &mut Engine, serial: &str) -> Piece {
    let mut pieces = engine.pieces().into_iter();
    let found = pieces.find(|piece| piece.get("serial") == serial);
    found.expect("a piece with that serial")
}

fn fire(engine: &mut Engine, serial: &str, path: &[&str]) {
    let piece = piece(engine, serial);
    engine.choose(&piece, path);
}

fn drag(engine: &mut Engine, serial: &str, to: &str) {
    let (piece, spot) = (piece(engine, serial), engine.spot("Land", to));
    engine.drag(&piece, &spot);
}

/// Plays the files that [`relay`] describes.
fn play(module: &Module, project: &Project) {
    let engine = &mut module.open(Lang::En);
    let log = |engine: &mut Engine, name: &str, steps: &dyn Fn(&mut Engine)| {
        engine.begin_log(&project.path(name));
        steps(engine);
        engine.end_log();
    };
    let to_the_end = |engine: &mut Engine| while engine.step() {};
    let second_turn = |engine: &mut Engine| {
        fire(engine, "#3", &["Train"]);
        engine.press(&["toolbar", "End"]);
    };
    engine.start("Start");
    module.take_side(engine, "red");
    engine.save(&project.path("start.vsav"));
    log(engine, "1.vlog", &|engine| {
        fire(engine, "west", &["Recruit", "Horse"]);
        engine.undo();
        fire(engine, "west", &["Recruit", "Foot"]);
        drag(engine, "#1", "east");
        engine.press(&["toolbar", "End"]);
        engine.undo();
        engine.undo();
        drag(engine, "#2", "middle");
        engine.press(&["toolbar", "End"]);
    });
    engine.save(&project.path("1.vsav"));
    log(engine, "2.vlog", &second_turn);
    engine.save(&project.path("2.vsav"));
    engine.refresh_counters();
    log(engine, "3-refreshed.vlog", &|engine| {
        drag(engine, "#1", "middle");
        engine.refresh_counters();
        fire(engine, "#2", &["Deploy"]);
    });

    engine.load(&project.path("1.vlog"));
    log(engine, "2-appended.vlog", &|engine| {
        to_the_end(engine);
        second_turn(engine);
    });
    engine.load(&project.path("1.vlog"));
    to_the_end(engine);
    drag(engine, "#1", "east");
    log(engine, "2-tampered.vlog", &second_turn);

    engine.load(&project.path("start.vsav"));
    log(engine, "1-redone.vlog", &|engine| {
        fire(engine, "west", &["Recruit", "Horse"]);
        engine.undo();
        drag(engine, "#1", "east");
        engine.undo();
        // Vassal now takes back the first undo.
        engine.undo();
    });
}

#[test]
fn logs_follow_one_another() {
    let (module, project) = (Module::of("tests/modules/scripted"), Project::empty());
    play(module, &project);
    project.write("scripted.vmod", fs::read(&module.file).unwrap());
    relay::check(&project);

    let export = project.run(["export", "3-refreshed.vlog", "--history", "--reveal"]);
    let export = export.exits(0).stdout;
    assert!(
        export.contains("Foot") && !export.contains("liege_"),
        "{export}"
    );
}

#[test]
fn a_hidden_pieces_records_are_withheld() {
    let (module, project) = (Module::of("tests/modules/secrets"), Project::empty());
    let engine = &mut module.open(Lang::En);
    engine.start("Start");
    module.take_side(engine, "red");
    engine.begin_log(&project.path("game.vlog"));
    // The piece is visible, then hidden, then visible again.
    for entry in ["Commit", "Commit", "Reveal"] {
        fire(engine, "#1", &[entry]);
    }
    engine.end_log();

    let actions = |viewer: &[&str]| {
        let args = [&["export", "game.vlog", "--history"], viewer].concat();
        let export = module.run(&project, &args).exits(0).json();
        let steps = export["history"].as_array().unwrap().iter();
        let ids = steps.map(|step| step["records"][0]["values"]["id"].as_str().unwrap_or("-"));
        ids.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(actions(&[]), "- - reveal");
    assert_eq!(actions(&["--side", "blue"]), "- - reveal");
    assert_eq!(actions(&["--side", "red"]), "commit commit reveal");
}
