//! The first minute of a game: its briefing, its first view, its sides and its toolbar.

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::vassal::{Engine, Spot};

/// Starts a scenario in a seat, and opens it again, since the driver takes a seat only once a game has
/// opened. Returns the chat's briefings.
fn open_as(engine: &mut Engine, scenario: &str, seat: &str) -> Vec<String> {
    let project = Project::empty();
    engine.start(scenario);
    engine.take_side(seat);
    engine.save(&project.path("game.vsav"));
    engine.chat();
    engine.load(&project.path("game.vsav"));
    let lines = engine.chat();
    let briefings = lines.iter().filter_map(|line| line.split_once("› "));
    briefings.map(|(_, text)| text.to_owned()).collect()
}

#[test]
fn each_seat_gets_its_own_briefing_and_view() {
    let module = Module::of("tests/modules/seats");
    let engine = &mut module.open(Lang::Es);
    engine.new_game();
    engine.press(&["Field", "Mapa entero", "Mostrar u ocultar la vista general"]);
    let common = "Duelo. Toma la torre, por $100 {1+1}.";
    let [red, blue] = ["Rojo: Ataca.", "Azul: Defiende."];
    let seats = [
        ("Blue", "Z28", vec![common, blue]),
        ("Red", "B2", vec![common, red]),
        ("Umpire", "Y15", vec![common, red, blue]),
    ];
    for (seat, place, briefings) in seats {
        assert_eq!(open_as(engine, "Duel", seat), briefings);
        let spot = engine.spot("Field", place);
        engine.on_screen(&spot);
    }
    engine.chat();
    engine.new_game();
    let chat = engine.chat();
    assert!(!chat.iter().any(|line| line.contains('›')), "{chat:?}");
}

#[test]
fn stepping_through_a_secret_order_leaves_the_view_where_it_is() {
    let (module, project) = (Module::of("tests/modules/seats"), Project::empty());
    let engine = &mut module.open(Lang::En);
    open_as(engine, "Duel", "Blue");
    engine.begin_log(&project.path("game.vlog"));
    let lances = engine.piece("lances");
    engine.fire(&lances, &["Write an order"]);
    engine.end_log();
    engine.load(&project.path("game.vlog"));
    let home = engine.spot("Field", "Z28");
    let before = engine.on_screen(&home);
    while engine.step() {}
    assert_eq!(engine.piece("march").spot().map, "Orders (Blue)");
    assert_eq!(engine.on_screen(&home), before);
}

#[test]
fn a_scenario_offers_only_its_own_sides_and_one_button_opens_a_players_window() {
    let (module, project) = (Module::of("tests/modules/seats"), Project::empty());
    let engine = &mut module.open(Lang::En);
    engine.new_game();
    assert!(engine.free_sides().contains(&"Green".to_owned()));
    engine.start("Duel");
    assert_eq!(
        engine.free_sides(),
        ["<observer>", "Red", "Blue", "Solitaire", "Umpire"]
    );
    engine.take_side("Blue");
    engine.begin_log(&project.path("game.vlog"));
    for expected in [&["Field", "Orders (Blue)"][..], &["Field"]] {
        engine.press(&["toolbar", "Orders"]);
        let open = engine.maps().into_iter().filter(|map| map.showing);
        assert_eq!(Vec::from_iter(open.map(|map| map.name)), expected);
    }
    engine.press(&["toolbar", "Pass"]);
    engine.end_log();
    let game = module
        .run(&project, &["export", "game.vlog"])
        .exits(0)
        .json();
    let players = serde_json::json!([{ "name": "Tester", "side": "Blue" }]);
    assert_eq!(game["players"], players);
}

/// The room that Corlud's toolbar may take on a screen 1366 pixels wide, before it names the sides
/// whose move it is. Two names take up to 100.
const TOOLBAR_WIDTH: i32 = 1366 - 100;

#[test]
fn corlud_opens_on_the_players_realm_with_one_row_of_buttons_and_whole_sheets() {
    let corlud = Module::of("module-src/corlud");
    for (lang, menu, sheets) in [
        (Lang::En, "Lists and notes", ["CH1 Counties", "CH2 Armies"]),
        (
            Lang::Es,
            "Listas y notas",
            ["CH1 Condados", "CH2 Ejércitos"],
        ),
    ] {
        let engine = &mut corlud.open(lang);
        let briefings = open_as(engine, "Two Crowns (2 players)", "Blue");
        assert!(
            matches!(&briefings[..], [_, own] if own.contains("Gorzug")),
            "{briefings:?}"
        );
        let home = engine.spot("Corlud", "Gorzug");
        engine.on_screen(&home);
        engine.screenshot(&format!("opening-corlud-{lang}"));

        let main = engine.windows().remove(0);
        let undo = main.widgets.iter().find(|it| it.class == "JButton");
        let row = undo.expect("a toolbar").at.1;
        let buttons = main.widgets.iter().filter(|it| it.class == "LaunchButton");
        for button in buttons {
            assert!(
                (button.at.1 - row).abs() < 8 && button.right <= TOOLBAR_WIDTH,
                "{button:?}"
            );
        }

        for sheet in sheets {
            engine.press(&["toolbar", menu, sheet]);
            engine.expand_trees();
            engine.screenshot(&format!("opening-corlud-{lang}-{}", &sheet[..3]));
            let mut windows = engine.windows().into_iter();
            let window = windows
                .find(|it| it.title.contains(sheet))
                .expect("the sheet");
            let lines = Vec::from_iter(window.widgets.iter().filter(|it| it.text.contains('·')));
            assert!(!lines.is_empty(), "{window:?}");
            for line in lines {
                assert!(
                    line.right < window.right - 20,
                    "{line:?} in {}",
                    window.right
                );
            }
            engine.close_window(&window);
        }
    }
}

#[test]
fn a_piece_dropped_on_a_countys_marker_lands_beside_it() {
    let corlud = Module::of("module-src/corlud");
    let engine = &mut corlud.open(Lang::En);
    engine.start("Two Crowns (2 players)");
    engine.set_repainting(false);
    let mut counties = engine.pieces();
    counties.retain(|piece| piece.get("kind") == "county");
    assert_eq!(counties.len(), corlud.table("county").rows.len());
    let unit = engine.piece("human-spearmen");
    for county in counties {
        let (x, y) = engine.locate(&county.spot()).snap;
        // A marker is 120 by 76 pixels, and a unit 75 by 75.
        let is_clear = (x - county.x).abs() >= 97 || (y - county.y).abs() >= 75;
        assert!(is_clear, "{} at {x}, {y}", county.name);
        let landing = Spot::new("Corlud", x, y);
        assert_eq!(engine.locate(&landing).name, county.location);
        if county.name == "Brenna" {
            assert_eq!(engine.drag(&unit, &county.spot()).spot(), landing);
        }
    }
}
