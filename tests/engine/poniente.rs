//! A la manera de Poniente: a duel, an intrigue and a battle, through the module's menus.

use liege_rules::Lang;

use crate::module::Module;
use crate::twin::Twin;

fn duel(game: &mut Twin) {
    game.play("sabela", "target", &[]);
    game.play("ser-aldric", "attack:reckless", &[6, 5, 4, 2, 2, 1, 1, 1]);
    game.play("sabela", "injury", &[]);
    game.play("sabela", "wound", &[]);
    assert_eq!(game.made_from("sabela").get("health"), "6");
    game.play("ser-aldric", "target", &[]);
    game.play("sabela", "attack:divided", &[6, 1, 5]);
    game.play("wren", "attack:plain", &[]);
    game.play("sabela", "feat:knock-down", &[6, 6]);
    assert_eq!(game.made_from("ser-aldric").get("situation"), "prone");
}

fn intrigue(game: &mut Twin) {
    game.play("sage-orrin", "target", &[]);
    game.play("sabela", "help:deception", &[]);
    game.play("lady-merewen", "deceive:seduce", &[6, 6, 5, 4, 1, 1]);
    game.play("sage-orrin", "frustration", &[]);
    assert_eq!(game.made_from("sage-orrin").get("composure"), "3");
}

fn battle(game: &mut Twin) {
    game.drag_to("bowmen", "0604");
    game.play("bowmen", "target", &[]);
    game.play("knights", "order:charge", &[6; 7]);
    assert_eq!(game.made_from("bowmen").get("state"), "disorganised");
    game.play("bowmen", "order:rally", &[6; 6]);
    game.play("tower", "target", &[]);
    game.play("sappers", "order:sap", &[6; 8]);
    game.play("levy", "order:retreat", &[1; 4]);
    game.play("levy", "target", &[]);
    game.play("hal-redhand", "rally", &[6; 3]);
    game.play("outriders", "order:defend", &[6; 3]);
    game.play("rangers", "order:shoot", &[6; 9]);
    assert_eq!(game.made_from("levy").get("state"), "routed");
}

/// Plays an ambush in Vassal alone, since a twin's state does not record what is hidden.
fn ambush(game: &mut Twin) {
    game.play("levy", "target", &[]);
    let rangers = game.made_from("rangers");
    game.engine.choose(&rangers, &["Ocultar o revelar"]);
    game.engine.chat();
    // Six dice for the order, four for Stealth, and one more than its three to attack.
    game.engine.with_dice(&[6; 14], |engine| {
        engine.choose(&rangers, &["Dar una orden", "Emboscar"]);
    });
    let chat = game.engine.chat().join("\n");
    assert!(
        chat.contains("Leva: 15 de daño") && !chat.contains("Monteros"),
        "{chat}"
    );
}

#[test]
fn a_short_game_validates_clean_and_a_unit_put_in_order_by_hand_is_caught() {
    let mut game = Twin::start(
        Module::of("module-src/poniente"),
        Lang::Es,
        "aldwick",
        "heron",
    );
    game.engine.set_repainting(false);
    duel(&mut game);
    intrigue(&mut game);
    battle(&mut game);
    game.engine.set_repainting(true);
    game.engine.screenshot("poniente-battle");
    assert_eq!(game.verdict(), ["game/hot-seat"]);

    let mut game = game.again("aldwick");
    game.play("spearmen", "fall:commander", &[1, 1, 1]);
    let spearmen = game.made_from("spearmen");
    game.engine
        .choose(&spearmen, &["Corregir", "Estado", "Organizada"]);
    assert_eq!(game.verdict(), ["poniente/wrong-state"]);
    game.catch_up();
    ambush(&mut game);
}
