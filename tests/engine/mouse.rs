//! Play with the real mouse, which fails on a map that lacks any of its mouse components.

use liege_rules::Lang;

use crate::module::Module;

#[test]
fn a_counter_is_dragged_inspected_and_changed_with_the_mouse() {
    let corlud = Module::of("module-src/corlud");
    let engine = &mut corlud.open(Lang::En);
    engine.new_game();
    corlud.take_side(engine, "red");
    engine.click_on("Pieces");
    let slot = engine.find("the palette", |widget| widget.text == "Human Spearmen");
    let valmarca = corlud.spot(engine, &corlud.place("valmarca", None));
    let to = engine.centre(&valmarca);
    engine.drag_mouse(slot, to);
    let unit = engine.wait_for("a new unit", |engine| {
        engine
            .pieces()
            .into_iter()
            .find(|piece| piece.get("kind") == "unit")
    });
    assert_eq!((unit.get("owner"), unit.get("origin")), ("red", "valmarca"));
    let aldemar = corlud.spot(engine, &corlud.place("aldemar", None));
    let marker = engine.piece("brenna");

    let from = engine.centre(&unit.spot());
    let to = engine.on_screen(&aldemar);
    engine.chat();
    engine.drag_mouse(from, to);
    let unit = engine.wait_for("the drop", |engine| {
        Some(engine.reread(&unit)).filter(|unit| unit.location.as_deref() == Some("Aldemar"))
    });
    let report = engine.chat().join("\n");
    assert!(
        report.contains("Valmarca") && report.contains("Aldemar"),
        "{report}"
    );

    corlud.bring(engine, "human-archers", "aldemar");
    let at = engine.on_screen(&unit.spot());
    engine.xdotool(&format!(
        "mousemove {} {} sleep 0.2 mousemove_relative 1 1",
        at.0, at.1
    ));
    engine.wait_for("the stack viewer", |engine| {
        (engine.inspected("Corlud").len() == 2).then_some(())
    });
    engine.screenshot("stack-viewer");

    let unit = engine.piece("human-archers");
    engine.click(at, 3);
    engine.click_on("Battle");
    engine.click_on("Morale modifier");
    engine.click_on("+1");
    engine.wait_for("a higher modifier", |engine| {
        (engine.reread(&unit).get("nerve") == "1").then_some(())
    });

    // A marker stays where it is, yet has its menu.
    let at = engine.on_screen(&marker.spot());
    engine.drag_mouse(at, from);
    engine.click(at, 3);
    engine.click_on("Tax level");
    engine.click_on("High");
    engine.wait_for("higher taxes", |engine| {
        (engine.reread(&marker).get("tax") == "high").then_some(())
    });
    assert_eq!(engine.reread(&marker).spot(), marker.spot());

    // A long choice is a list, in which a double click picks a row.
    engine.click(at, 3);
    engine.expect_prompt();
    engine.click_on("Correct…");
    let (x, y) = engine.find("a row", |widget| widget.text == "Add the road");
    engine.screenshot("list");
    engine.xdotool(&format!(
        "mousemove {x} {y} sleep 0.2 click --repeat 2 --delay 60 1"
    ));
    engine.wait_for("a road", |engine| {
        (engine.reread(&marker).get("road") == "true").then_some(())
    });
}
