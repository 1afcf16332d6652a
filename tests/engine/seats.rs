//! A referee and a solitaire player see and handle what is every side's.

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::vassal::{Answer, Engine, MenuEntry};

fn seats() -> &'static Module {
    Module::of("tests/modules/seats")
}

fn playing(lang: Lang, seat: &str) -> Engine {
    let mut engine = seats().open(lang);
    engine.start("Duel");
    engine.take_side(seat);
    engine.chat();
    engine
}

/// The boards of the open windows.
fn open_maps(engine: &mut Engine) -> Vec<String> {
    let maps = engine.maps().into_iter().filter(|map| map.showing);
    maps.flat_map(|map| map.boards).collect()
}

fn entries(engine: &mut Engine, id: &str) -> Vec<String> {
    let piece = engine.piece(id);
    let menu = engine.menu(&piece);
    let paths = MenuEntry::paths(&menu);
    paths.iter().map(|path| path.join(": ")).collect()
}

/// A piece as Vassal draws it, but for its soft edges, under which its back may show.
fn picture(engine: &mut Engine, project: &Project, id: &str) -> image::RgbImage {
    let piece = engine.piece(id);
    let whole = engine.picture(&piece, &project.path("piece.png"));
    let (width, height) = whole.dimensions();
    image::imageops::crop_imm(&whole, width / 2 - 32, height / 2 - 32, 64, 64).to_image()
}

#[test]
fn a_referee_sees_and_handles_every_secret_and_is_no_side() {
    let project = Project::empty();
    let mut engine = playing(Lang::Es, "Blue");
    let as_its_owner = picture(&mut engine, &project, "lances");
    let back = picture(&mut engine, &project, "pikes");
    let own_entries = entries(&mut engine, "lances");
    let foreign = entries(&mut engine, "pikes");
    assert!(
        !foreign
            .iter()
            .any(|it| it.contains("+1") || it.contains("revelar")),
        "{foreign:?}"
    );

    engine.take_side("Umpire");
    assert!(picture(&mut engine, &project, "lances") == as_its_owner);
    assert!(picture(&mut engine, &project, "pikes") != back);
    let mut without_a_side = own_entries.clone();
    without_a_side.retain(|it| it != "Write an order");
    assert_ne!(without_a_side, own_entries);
    assert_eq!(entries(&mut engine, "lances"), without_a_side);

    engine.begin_log(&project.path("game.vlog"));
    engine.press(&["toolbar", "Órdenes"]);
    assert_eq!(
        open_maps(&mut engine),
        ["field", "orders-red", "orders-blue"]
    );
    engine.screenshot("seats-referee");
    let [pikes, keep] = ["pikes", "keep"].map(|id| engine.piece(id));
    engine.fire(&pikes, &["Strength", "+1"]);
    engine.fire(&pikes, &["Ocultar o revelar"]);
    let pikes = engine.reread(&pikes);
    assert_eq!([pikes.get("strength"), &pikes.name], ["2", "Pikes"]);
    engine.chat();
    engine.fire_answering(&keep, &["Hail"], &[Answer::Give("2")]);
    assert_eq!(engine.chat(), ["* › – hails 2 times"]);
    engine.end_log();

    let run = seats().run(
        &project,
        &["validate", "game.vlog", "--reveal", "--format", "json"],
    );
    assert_eq!(run.exits(0).rules(), [""; 0]);
    let sees_lances = |view: &[&str]| {
        let run = seats().run(&project, &[&["export", "game.vlog"], view].concat());
        run.exits(0).json().to_string().contains("Black Band")
    };
    assert!(!sees_lances(&[]) && !sees_lances(&["--side", "red"]));
    assert!(sees_lances(&["--side", "referee"]) && sees_lances(&["--side", "Juez"]));
}

#[test]
fn a_solitaire_player_acts_for_the_side_of_the_piece_or_else_of_the_turn() {
    let project = Project::empty();
    let mut engine = playing(Lang::Es, "Solitaire");
    engine.begin_log(&project.path("game.vlog"));
    let [lances, wolves, keep] = ["lances", "wolves", "keep"].map(|id| engine.piece(id));
    engine.chat();
    engine.fire(&lances, &["Write an order"]);
    assert_eq!(engine.piece("march").spot().map, "Orders (Blue)");
    // Nobody plays the wolves, so their order is that of the side whose turn it is.
    engine.fire(&wolves, &["Write an order"]);
    engine.fire_answering(&keep, &["Hail"], &[Answer::Cancel]);
    engine.fire_answering(&keep, &["Hail"], &[Answer::Give("3")]);
    // Neither side has to take the baton first.
    engine.press(&["toolbar", "Pass"]);
    engine.press(&["toolbar", "Pass"]);
    let mut said = engine.chat();
    said.retain(|line| line.starts_with("* ›"));
    let expected = [
        "* › Azul writes an order",
        "* › Rojo writes an order",
        "* › Azul hails 3 times",
        "* › Rojo passes",
        "* › Azul passes",
    ];
    assert_eq!(said, expected);
    engine.end_log();

    let run = seats().run(
        &project,
        &["validate", "game.vlog", "--reveal", "--format", "json"],
    );
    assert_eq!(run.exits(0).rules(), [""; 0]);
    let counts = ["", ".red", ".blue"].map(|seat| engine.global(&format!("liege_records{seat}")));
    assert_eq!(counts.map(Option::unwrap), ["0", "3", "7"]);
}

#[test]
fn a_renamed_seat_and_the_scenario_outlive_an_upgrade() {
    let project = Project::empty();
    let mut engine = playing(Lang::En, "Umpire");
    engine.save(&project.path("old.vsav"));
    drop(engine);
    project.copy("tests/modules/seats", "seats");
    project.edit("seats/module.toml", "Umpire", "Judge");
    project.edit("seats/module.toml", "1.0.0", "1.1.0");
    let new = Module::build(&project, "seats");
    let from = seats().file.to_string_lossy();
    new.run(
        &project,
        &["upgrade", "old.vsav", "--from", &from, "--out", "new.vsav"],
    )
    .exits(0);

    let mut engine = new.open(Lang::En);
    engine.load(&project.path("new.vsav"));
    assert_eq!(engine.about().side.as_deref(), Some("Judge"));
    assert!(
        engine
            .chat()
            .iter()
            .any(|it| it.ends_with("› Blue: Defend."))
    );
    assert_eq!(
        engine.free_sides(),
        ["<observer>", "Red", "Blue", "Solitaire"]
    );
}
