//! Combate avanzado: a gunfight, a siege and a sea fight, through the module's menus.

use liege_rules::Lang;

use crate::module::Module;
use crate::twin::{Step, Twin};

fn switch(game: &mut Twin, entries: &[&str]) {
    let card = game.piece("chosen");
    for entry in entries {
        game.engine.choose(&card, &["Change", entry]);
    }
    game.catch_up();
}

fn gunfight(game: &mut Twin) {
    game.play("vera", "target", &[]);
    game.play("dandy", "shoot:six", &[9, 1, 20]);
    game.play("bosun", "shoot:single", &[1, 6, 99, 3, 56, 4]);
    assert_eq!(game.made_from("bosun").get("condition"), "blinded");
    game.play("bosun", "target", &[]);
    game.play("master-ansel", "martial:straight", &[10, 1, 20, 1]);
    assert_eq!(game.made_from("bosun").get("condition"), "stunned");
    game.play("dandy", "target", &[]);
    game.play("big-tom", "surprise", &[10, 1]);

    switch(
        game,
        &[
            "Remove: Several actions",
            "Remove: Evasion",
            "Add: Extra turns",
            "Add: Combat speed",
            "Add: Wear and fatigue",
        ],
    );
    game.play("master-ansel", "initiative", &[4]);
    game.play("madame-noir", "initiative", &[6]);
    assert_eq!(game.act(Step::button("order")).said.len(), 7);
    game.play("big-tom", "melee:ram", &[]);
    game.act(Step::button("next-round"));
}

fn siege(game: &mut Twin) {
    game.play("crossbows", "target", &[]);
    game.play("militia", "opening", &[]);
    game.play("militia", "fight:melee", &[1, 10]);
    game.play("militia", "mutiny", &[1]);
    assert_eq!(game.made_from("militia").get("temper"), "mutinous");
    game.play("militia", "target", &[]);
    game.play("crossbows", "fight:volley", &[]);
    game.play("caravel", "target", &[]);
    game.play("galleon", "broadside", &[10, 1, 4, 10]);
    assert_eq!(game.made_from("caravel").get("hull"), "52");
}

#[test]
fn a_short_game_validates_clean_and_cavalry_in_close_order_are_caught() {
    let module = Module::of("module-src/combate-avanzado");
    let mut game = Twin::start(module, Lang::En, "port-sable", "company");
    game.engine.set_repainting(false);
    gunfight(&mut game);
    siege(&mut game);
    game.engine.set_repainting(true);
    game.engine.screenshot("combate-gunfight");
    assert_eq!(game.verdict(), ["game/hot-seat"]);

    let mut game = game.again("port-sable");
    game.play("lancers", "form:close", &[9]);
    assert_eq!(
        game.verdict(),
        ["combate-avanzado/barred-formation", "game/hot-seat"]
    );
}
