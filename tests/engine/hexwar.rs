//! Plays the tutorial on scanned art, and the recipes of `tests/modules/hexwar`.

use liege_rules::Lang;

use crate::module::Module;
use crate::tutorial;
use crate::twin::{Step, Twin};
use crate::vassal::Engine;

fn drag(engine: &mut Engine, map: &str, id: &str, place: &str) {
    let (piece, spot) = (engine.piece(id), engine.spot(map, place));
    assert_eq!(engine.drag(&piece, &spot).location.as_deref(), Some(place));
}

#[test]
fn the_module_of_the_tutorial_on_scanned_art_is_played_and_refereed() {
    const MAP: &str = "Kestrel Ridge";
    let (project, _) = tutorial::ridge();
    let mut engine = Module::build(&project, "ridge").open(Lang::En);
    engine.start("The battle");
    engine.take_side("Solitaire");
    engine.begin_log(&project.path("turn.vlog"));
    drag(&mut engine, MAP, "lancers", "0804");
    engine.end_log();
    let found = project.run(["validate", "turn.vlog"]).exits(1).stdout;
    let page = tutorial::page("scans-tutorial");
    let (_, promised) = page.rsplit_once("```text\n").expect("a finding");
    for line in promised.lines().take_while(|it| *it != "```") {
        assert!(found.contains(line), "no {line:?} in:\n{found}");
    }

    engine.start("The battle");
    engine.take_side("Solitaire");
    engine.begin_log(&project.path("legal.vlog"));
    drag(&mut engine, MAP, "foot-1", "0604");
    let guards = engine.piece("guards");
    engine.fire(&guards, &["Flip"]);
    engine.use_button("Done");
    drag(&mut engine, MAP, "dragoons", "0705");
    engine.use_button("Done");
    engine.use_button("Reinforcements");
    assert_eq!(engine.piece("battery").location.as_deref(), Some("0104"));
    drag(&mut engine, MAP, "battery", "0504");
    engine.screenshot("ridge");
    engine.end_log();
    let legal = project.run(["validate", "legal.vlog", "--format", "json"]);
    assert_eq!(legal.rules(), [""; 0]);
}

#[test]
fn scripts_see_the_same_places_in_vassal_and_a_log_is_held_to_the_recipes() {
    let module = Module::of("tests/modules/hexwar");
    let mut twin = Twin::start(module, Lang::En, "meeting", "red");
    let [foot, horse, foe] = ["red-foot", "red-horse", "blue-foot"].map(|it| twin.serial_of(it));
    twin.act(Step::on(&foot, "survey"));
    twin.act(Step::on(&foot, "withdraw"));
    twin.act(Step::on(&foot, "survey"));
    assert_eq!(twin.piece(&foot).location.as_deref(), Some("0103"));
    twin.act(Step::on(&foot, "fly"));
    assert_eq!(
        twin.piece(&foot).location.as_deref(),
        Some("0103"),
        "0906 is missing"
    );

    // From 0204 the target is too far off, and behind the ridge.
    let firer = twin.piece(&horse);
    twin.engine.fire(&firer, &["Add: Firing"]);
    twin.catch_up();
    twin.act(Step::on(&foe, "fire"));
    drag(&mut twin.engine, "Field", "red-horse", "0503");
    twin.catch_up();
    twin.act(Step::on(&foe, "fire"));
    let attack = twin.act(Step::on(&foe, "attack").rolling(&[5]));
    assert!(
        attack.said[0]
            .get(Lang::En)
            .starts_with("3 against 3 in 0603, column 1:2,")
    );
    drag(&mut twin.engine, "Field", "red-guns", "0103");
    twin.catch_up();
    twin.act(Step::button("done.mark"));
    twin.take_side("blue");
    twin.act(Step::button("done.mark"));
    assert_eq!(
        twin.engine.piece("turn-marker").location.as_deref(),
        Some("Turn 2")
    );
    twin.engine.screenshot("hexwar");
    // The last is because one tester has pressed Done for both sides.
    assert_eq!(
        twin.verdict(),
        [
            "house/sight",
            "house/sight",
            "house/reinforcements",
            "game/hot-seat"
        ]
    );
}
