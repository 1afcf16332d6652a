//! Scripts do the same in Vassal as in the rules crate.

use liege_rules::Lang;

use crate::module::Module;
use crate::twin::{Step, Twin};
use crate::vassal::Engine;

fn play(lang: Lang) {
    let mut twin = Twin::start(Module::of("tests/modules/scripted"), lang, "start", "red");
    let records = twin
        .act(Step::on("west", "recruit").choosing("foot"))
        .records;
    // Red has the second of three seats, so its serials are one more than a multiple of three.
    assert_eq!(records[1].to_string(), "2 place piece=#7");
    assert_eq!(
        records[2].to_string(),
        "3 recruit unit=#7 cost=3 side=red walled=false"
    );
    let records = twin.act(Step::on("west", "census")).records;
    assert_eq!(
        records[1].to_string(),
        "5 census strays=1 crowded=1 richest=middle rivals=11"
    );
    assert_eq!(
        records[3].to_string(),
        "7 sums floor=-4 rest=1 zero=0 far=11 up=-3"
    );
    assert_eq!(records[4].to_string(), "8 order last=7 early=2 nobody=0");

    twin.act(Step::on("west", "build").choosing("wall"));
    for faces in [&[50, 1, 2][..], &[96, 100, 5, 6, 6], &[5, 97, 20, 3, 4]] {
        twin.act(Step::on("middle", "luck").rolling(faces));
    }
    twin.act(Step::on("west", "gift").answering(Some(-3)));
    twin.act(Step::on("west", "gift").answering(None));
    for (dice, faces, totals) in [
        (
            5,
            &[1, 11, 11, 12, 2, 3, 3, 3, 6, 1, 4, 1, 2][..],
            "high=35 low=4 fixed=6",
        ),
        (1, &[7, 5, 2, 2, 2], "high=1 low=5 fixed=4"),
        (0, &[1, 2, 3], "high=1 low=0 fixed=5"),
    ] {
        let step = Step::on("west", "pool").answering(Some(dice));
        let last = twin.act(step.rolling(faces)).records.pop().unwrap();
        assert!(last.to_string().ends_with(totals), "{last}");
    }
    twin.act(Step::on("#7", "train"));
    for piece in ["#1", "#1", "#1", "#3"] {
        twin.act(Step::on(piece, "deploy"));
    }
    twin.act(Step::button("end"));
    twin.act(Step::on("west", "build").choosing("deep-well"));
    twin.act(Step::button("end"));
    twin.act(Step::on("east", "census"));
    assert_eq!(twin.state.properties["year"], "2");
    twin.finish();
}

#[test]
fn in_english() {
    play(Lang::En);
}

#[test]
fn in_spanish() {
    play(Lang::Es);
}

#[test]
fn entries_are_offered_only_when_their_condition_holds_and_sheets_are_live() {
    let mut twin = Twin::start(
        Module::of("tests/modules/scripted"),
        Lang::En,
        "start",
        "red",
    );
    let offered = |twin: &mut Twin, action: &str| -> Vec<String> {
        let west = twin.piece("west");
        twin.engine.offered(&west, &[action])
    };
    assert_eq!(offered(&mut twin, "Recruit"), ["Foot", "Horse"]);
    twin.act(Step::on("west", "recruit").choosing("horse"));
    twin.act(Step::on("west", "build").choosing("wall"));
    assert_eq!(offered(&mut twin, "Recruit"), [""; 0]);
    assert_eq!(offered(&mut twin, "Build"), ["deep-well"]);

    twin.engine.press(&["toolbar", "Towns"]);
    twin.engine.expand_trees();
    twin.engine.screenshot("sheet");
    let windows = twin.engine.windows();
    assert!(
        windows
            .iter()
            .any(|window| window.says("West: 2 gold, tax -18")),
        "{windows:?}"
    );
    assert!(!windows.iter().any(|window| window.says("east: ")));
}

#[test]
fn pieces_from_the_palette_and_clones_get_serials_that_an_undo_and_a_save_keep() {
    let module = Module::of("tests/modules/scripted");
    let mut twin = Twin::start(module, Lang::En, "start", "red");
    let serials = |twin: &mut Twin| {
        let units = twin
            .engine
            .pieces()
            .into_iter()
            .filter(|piece| piece.get("kind") == "unit");
        let mut serials: Vec<_> = units.map(|piece| piece.get("serial").to_owned()).collect();
        serials.sort_by_key(|it| (it.len(), it.clone()));
        serials
    };
    let horse = module.bring(&mut twin.engine, "horse", "east");
    twin.engine.fire(&horse, &["Clone"]);
    assert_eq!(serials(&mut twin), ["#1", "#2", "#3", "#7", "#10"]);

    let west = twin.piece("west");
    twin.engine.choose(&west, &["Recruit", "Foot"]);
    assert_eq!(serials(&mut twin).len(), 6);
    twin.engine.undo();
    assert_eq!(
        (serials(&mut twin).len(), twin.piece("west").get("gold")),
        (5, "12")
    );

    twin.engine.end_log();
    let project = crate::project::Project::empty();
    twin.engine.save(&project.path("game.vsav"));
    twin.engine.load(&project.path("game.vsav"));
    twin.engine.refresh_counters();
    twin.catch_up();
    let west = twin.piece("west");
    twin.engine.choose(&west, &["Recruit", "Horse"]);
    assert_eq!(
        (
            serials(&mut twin).last().unwrap().as_str(),
            twin.piece("west").get("gold")
        ),
        ("#13", "4")
    );
}

/// A scenario holds only the fields that differ from a new game's.
#[test]
fn a_scenario_starts_afresh_after_another_game() {
    let mut engine = Module::of("tests/modules/scripted").open(Lang::En);
    let fields = |engine: &mut Engine| {
        let west = engine.piece("west");
        ["gold", "wall"].map(|field| west.get(field).to_owned())
    };
    engine.start("Start");
    let at_start = fields(&mut engine);
    let west = engine.piece("west");
    engine.choose(&west, &["Build", "wall"]);
    assert_eq!(fields(&mut engine)[1], "true");
    engine.start("Start");
    assert_eq!(fields(&mut engine), at_start);
}
