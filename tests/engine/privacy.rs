//! What a side keeps secret reaches nobody else's screen, chat or export.

use std::fs;

use liege_rules::Lang;

use crate::leaks;
use crate::module::Module;
use crate::project::Project;
use crate::twin::{Step, Twin};
use crate::vassal::{Answer, Engine, MenuEntry, Spot};

fn open_maps(engine: &mut Engine) -> Vec<String> {
    let maps = engine.maps().into_iter().filter(|map| map.showing);
    maps.map(|map| map.boards.concat()).collect()
}

/// The labels of the toolbar's buttons that can be pressed.
fn buttons(engine: &mut Engine) -> String {
    MenuEntry::paths(&engine.controls()).concat().join("|")
}

#[test]
fn a_private_map_stays_private() {
    let module = Module::of("tests/modules/secrets");
    let mut twin = Twin::start(module, Lang::Es, "start", "red");
    twin.act(Step::on("#1", "commit"));
    let spy = twin.piece("#1");
    assert_eq!(spy.spot().map, "Orders (Red)");

    let engine = &mut twin.engine;
    let offered = buttons(engine);
    assert!(
        offered.contains("Órdenes") && offered.contains("Pacto"),
        "{offered}"
    );
    assert!(!offered.contains("Órdenes ("), "{offered}");
    engine.press(&["toolbar", "Órdenes"]);
    assert_eq!(open_maps(engine), ["table", "orders-red"]);

    let [camp, raid, siege] = [
        ("Table", "Camp"),
        ("Orders (Red)", "Raid"),
        ("Orders (Red)", "Siege"),
    ]
    .map(|(map, place)| engine.spot(map, place));
    engine.chat();
    engine.drag(&spy, &siege);
    engine.fire(&spy, &["Bribe", "+1"]);
    assert_eq!(engine.reread(&spy).get("bribe"), "1");
    assert_eq!(engine.chat(), [""; 0]);
    engine.drag(&spy, &camp);
    engine.drag(&spy, &raid);
    let told = [
        "* Mueve Spy: Órdenes (Rojo) → Mesa, Campamento",
        "* Mueve una ficha a Órdenes (Rojo)",
    ];
    assert_eq!(engine.chat(), told);

    engine.save(&twin.project.path("game.vsav"));
    let exported = |view: &[&str]| {
        let run = module.run(&twin.project, &[&["export", "game.vsav"], view].concat());
        let text = run.exits(0).json().to_string();
        ["Spy", "Decoy"].map(|name| text.contains(name))
    };
    assert_eq!(exported(&[]), [false, false]);
    assert_eq!(exported(&["--side", "Blue"]), [false, true]);
    assert_eq!(exported(&["--reveal"]), [true, true]);

    // Vassal 3.6 leaves a window open when its player changes sides at the same screen.
    if engine.about().vassal.starts_with("3.6") {
        let orders = engine
            .windows()
            .into_iter()
            .find(|window| window.title.contains("Órdenes"));
        engine.close_window(&orders.expect("Red's orders"));
    }
    twin.take_side("blue");
    let engine = &mut twin.engine;
    assert_eq!(open_maps(engine), ["table"]);
    let offered = buttons(engine);
    assert!(!offered.contains("Pacto"), "{offered}");
    engine.press(&["toolbar", "Órdenes"]);
    assert_eq!(open_maps(engine), ["table", "orders-blue"]);
    let slot = engine
        .palette()
        .into_iter()
        .find(|slot| slot.name == "Decoy");
    engine.place(&slot.expect("a decoy"), &camp);
    engine.press(&["toolbar", "Inventario"]);
    engine.expand_trees();
    let windows = engine.windows();
    let inventory = windows
        .iter()
        .find(|window| window.title.contains("Inventario"));
    let inventory = inventory.expect("the inventory");
    let shown = ["Decoy", "Spy", "Raid", "Siege"].map(|word| inventory.says(word));
    assert_eq!(shown, [true, false, false, false], "{inventory:?}");
}

/// Red's turn of `tests/modules/intrigue`, which looks the same to Blue whatever these secrets are.
fn plot(engine: &mut Engine, [order, town, plan, strength]: [&str; 4]) {
    let [spy, courier, block, town] =
        ["assassin", "courier", "pikemen", town].map(|id| engine.piece(id));
    // Too early, since no order is written yet.
    engine.fire(&town, &["Send my orders here"]);
    engine.fire(&courier, &["Secret order", order]);
    engine.fire(&town, &["Send my orders here"]);
    let typed = [Answer::Give(strength)];
    engine.fire_answering(&block, &["Strength", "Type a number…"], &typed);
    engine.press(&["toolbar", "Muster"]);
    engine.press(&["toolbar", "Draw"]);

    let camp = engine.spot("Field", "Camp");
    let hideout = Spot::new("Field", 60 + 100 * i32::from(plan == "Feint"), 500);
    engine.drag(&spy, &hideout);
    let plan = engine.spot("Plans", plan);
    engine.drag(&courier, &plan);
    engine.drag(&courier, &camp);
    engine.press(&["toolbar", "Burn my orders"]);
    engine.fire(&courier, &["Secret order", order]);
}

#[test]
fn no_output_tells_a_secret() {
    let (module, project) = (Module::of("tests/modules/intrigue"), Project::empty());
    let engine = &mut module.open(Lang::En);
    engine.identify("Ana", "open-sesame");
    engine.start("Start");
    module.take_side(engine, "red");
    let spy = engine.piece("assassin");
    engine.fire(&spy, &["Vanish"]);
    engine.save(&project.path("start.vsav"));
    for (game, secrets) in [
        ("one.vlog", ["Poison", "oakham", "Ambuscade", "7351"]),
        ("other.vlog", ["Arson", "elmstead", "Feint", "2468"]),
    ] {
        engine.load(&project.path("start.vsav"));
        engine.begin_log(&project.path(game));
        plot(engine, secrets);
        engine.end_log();
    }
    project.write("intrigue.vmod", fs::read(&module.file).unwrap());
    leaks::assert_none(&project);
}
