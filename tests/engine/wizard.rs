//! A new player's first game, through Vassal's start-up wizard with the real mouse and keyboard.

use liege_rules::Lang;

use crate::module::Module;
use crate::source::name_or;
use crate::vassal::Engine;

#[test]
fn a_new_player_starts_a_scenario() {
    let corlud = Module::of("module-src/corlud");
    let (id, scenario) = corlud.source.scenarios.last().expect("a scenario");
    let engine = &mut corlud.open(Lang::En);
    engine.show_wizard();
    engine.find("the wizard", |widget| widget.text == "Select play mode");
    engine.screenshot("wizard-1-welcome");
    engine.click_on("Next >");

    engine.find("the name page", |widget| {
        widget.text.contains("Confirm Password")
    });
    let page = engine.windows().pop().expect("the wizard").widgets;
    let fields = page.iter().filter(|widget| widget.class.ends_with("Field"));
    for (field, text) in fields.zip(["Ana", "swordfish", "swordfish"]) {
        // The page is wider than the wizard, so a field's centre may be out of sight.
        engine.click((field.at.0 - 100, field.at.1), 1);
        engine.xdotool(&format!("sleep 0.5 type {text}"));
    }
    engine.click_on("Next >");

    choose(engine, name_or(&scenario.name, id, Lang::En));
    engine.screenshot("wizard-2-scenario");
    engine.click_on("Next >");

    engine.find("the side page", |widget| widget.text.contains("side"));
    choose(engine, "Blue");
    engine.screenshot("wizard-3-side");
    engine.click_on("Finish");

    engine.wait_for("the map", |engine| engine.maps()[0].showing.then_some(()));
    engine.screenshot("wizard-4-game");
    let chat = engine.chat().join("\n");
    assert!(chat.contains("› Blue: You rule the ratmen."), "{chat}");
    let about = engine.about();
    assert!(about.started);
    assert_eq!(about.side.as_deref(), Some("Blue"));
    let counties = engine
        .pieces()
        .into_iter()
        .filter(|piece| piece.get("kind") == "county");
    let owners: Vec<_> = counties
        .map(|county| county.get("owner").to_owned())
        .collect();
    assert_eq!(owners.len(), corlud.table("county").rows.len());
    assert!(owners.iter().any(|owner| owner == "blue"));
    assert_eq!(
        corlud.bring(engine, "elf-leader", "valmarca").get("owner"),
        "blue"
    );
}

/// Picks a choice from the page's drop-down list.
fn choose(engine: &mut Engine, choice: &str) {
    let list = engine.find("a drop-down list", |widget| widget.class == "JComboBox");
    engine.click(list, 1);
    let row = engine.find(choice, |widget| {
        widget.class != "JComboBox" && widget.text == choice
    });
    engine.click(row, 1);
}
