//! Tests each rule at its limit: barely kept, and barely broken.

use super::{PONIENTE, against, game};
use crate::tabletop::{Tabletop, assert_says};

#[test]
fn wounds_fatigue_and_frustration_have_limits() {
    // Sabela has Endurance 2 and Will 2.
    for (field, most, rule) in [
        ("injuries", 2, "wound-limit"),
        ("wounds", 1, "wound-limit"),
        ("fatigue", 2, "fatigue-limit"),
        ("frustration", 2, "frustration-limit"),
    ] {
        game().given("sabela", field, &most.to_string()).is_clean();
        let found = game()
            .given("sabela", field, &(most + 1).to_string())
            .breaks(rule);
        assert_says(&found, &format!("should have at most {most}"));
    }
}

#[test]
fn health_follows_from_the_blows() {
    let struck = || {
        let mut game = against("sabela");
        game.with("ser-aldric", "attack:plain", &[6, 5, 4, 3, 2, 1, 1]);
        game.with("sabela", "injury", &[]);
        game
    };
    struck().is_clean();
    assert_says(
        &struck().put("sabela", "health", "6").breaks("wrong-health"),
        "the sum is: brought forward +6; Attack the target -8; Take a light wound +2 = 0",
    );
    game()
        .put("sabela", "composure", "1")
        .breaks("wrong-health");
    game().put("levy", "health", "5").breaks("wrong-health");
}

#[test]
fn bonus_dice_are_no_more_than_test_dice_but_for_a_fast_weapons() {
    let divided = |id, numbers: &[u32]| {
        let mut game = against("wren");
        game.with(id, "attack:divided", numbers);
        game
    };
    divided("ser-aldric", &[2, 2, 1, 1, 1, 1]).is_clean();
    divided("ser-aldric", &[1, 2, 1, 1, 1]).breaks("bonus-dice");
    divided("sabela", &[1, 1, 1, 1, 1]).is_clean();
    let found = divided("sabela", &[1, 2, 1, 1, 1, 1]).breaks("bonus-dice");
    assert_says(&found, "1D had 3B, and the limit is 2B");

    let mut game = game();
    game.act("", "test", &[1, 2, 0, 9, 1, 1, 1]);
    game.breaks("bonus-dice");
    assert_eq!(
        PONIENTE.with_figure("character", "sabela", "arms", 4),
        [""; 0]
    );
    assert_eq!(
        PONIENTE.with_figure("character", "sabela", "arms", 5),
        ["poniente/bonus-dice"]
    );
}

#[test]
fn defence_and_movement_follow_from_ranks_and_gear() {
    let mut refitted = game();
    for change in ["wear:plate", "carry:shield", "wield:lance"] {
        refitted.with("sabela", change, &[]);
    }
    assert_eq!(
        refitted.values("sabela", ["defence", "movement"]),
        ["10", "1"]
    );
    refitted.is_clean();
    game()
        .put("sabela", "defence", "13")
        .breaks("wrong-defence");
    game()
        .put("ser-aldric", "movement", "4")
        .breaks("wrong-movement");
    // With Athletics 1 he moves 1, unless he has a die in Run.
    let found = PONIENTE.with_figure("character", "sage-orrin", "run", 1);
    assert_eq!(found, ["poniente/wrong-movement"]);
}

#[test]
fn a_side_has_only_so_many_leaders() {
    game().put("sabela", "role", "lieutenant").is_clean();
    let mut three = game();
    three
        .put("sabela", "role", "lieutenant")
        .put("ser-morcant", "role", "lieutenant");
    assert_says(
        &three.breaks("excess-leaders"),
        "lieutenants: 3, and the limit is 2",
    );

    game()
        .put("hal-redhand", "role", "commander")
        .breaks("excess-leaders");
    game()
        .given("lord-garrick", "health", "0")
        .put("hal-redhand", "role", "commander")
        .is_clean();

    // Hal has Status 2.
    let heroes = |ids: &[&str]| {
        let mut game = game();
        game.put("lord-garrick", "role", "")
            .put("hal-redhand", "role", "commander");
        for id in ids {
            game.put(id, "role", "hero");
        }
        game
    };
    heroes(&["sabela"]).is_clean();
    assert_says(
        &heroes(&["sabela", "lady-merewen"]).breaks("excess-leaders"),
        "heroes: 3",
    );
}

fn next_round(game: &mut Tabletop<'_>) {
    game.by_hand(|game| drop(game.state.properties.insert("round".into(), "2".into())));
}

#[test]
fn a_commander_and_a_lieutenant_have_only_so_many_orders() {
    let spent = || {
        let mut game = game();
        for _ in 0..3 {
            assert_says(&game.with("levy", "order:march", &[4; 4]), "Lord Garrick");
        }
        assert_says(&game.with("levy", "order:march", &[4; 3]), "Hal Redhand");
        game
    };
    let mut legal = spent();
    next_round(&mut legal);
    assert_says(&legal.with("levy", "order:march", &[4; 4]), "gives order 1");
    legal.is_clean();

    let mut cheat = spent();
    assert_says(&cheat.with("levy", "order:march", &[4; 4]), "Warning");
    next_round(&mut cheat);
    cheat.with("levy", "order:march", &[4; 4]);
    assert_says(
        &cheat.breaks("excess-orders"),
        "4 orders in round 1, and the limit is 3",
    );

    let mut attached = game();
    attached
        .drag("lord-garrick", "1004")
        .put("hal-redhand", "role", "");
    attached.with("lord-garrick", "join", &[]);
    attached.with("levy", "order:march", &[4; 4]);
    assert_says(&attached.breaks("excess-orders"), "while attached");
}

#[test]
fn units_keep_to_the_room_and_the_ground_that_they_may_use() {
    game()
        .drag("bowmen", "0604")
        .drag("wren", "0604")
        .is_clean();
    game()
        .drag("bowmen", "0604")
        .drag("rangers", "0604")
        .breaks("overfull-fort");

    let (city, road, peak) = ("0104", "0201", "0101");
    game()
        .drag("knights", road)
        .drag("catapults", city)
        .drag("levy", peak)
        .is_clean();
    for (unit, hex) in [("knights", city), ("knights", peak), ("catapults", road)] {
        game().drag(unit, hex).breaks("barred-terrain");
    }

    game()
        .put("rangers", liege_rules::HIDDEN, "true")
        .is_clean();
    game()
        .put("bowmen", liege_rules::HIDDEN, "true")
        .breaks("hidden-in-the-open");
}

#[test]
fn a_units_state_changes_only_as_the_rules_allow() {
    let through = |states: &[&str]| {
        let mut game = game();
        for state in states {
            game.put("levy", "state", state);
        }
        game
    };
    through(&["disorganised", "routed", "destroyed"]).is_clean();
    through(&["disorganised", "destroyed"]).is_clean();
    through(&["routed"]).breaks("wrong-state");
    through(&["destroyed"]).breaks("wrong-state");
    through(&["disorganised", "organised"]).breaks("wrong-state");
    game().given("levy", "health", "0").breaks("wrong-state");
    game().put("levy", "setbacks", "2").breaks("wrong-state");
    game()
        .put("levy", "setbacks", "1")
        .put("levy", "setbacks", "0")
        .breaks("wrong-state");

    let mut botched = game();
    assert_says(
        &botched.with("levy", "order:retreat", &[1; 4]),
        "Levy: Routed",
    );
    botched.is_clean();
    // With Endurance 2, a second setback is the last.
    let mut spent = game();
    spent.put("levy", "setbacks", "1");
    assert_says(&spent.with("levy", "fall:hero", &[1]), "Levy: Destroyed");
    spent.is_clean();

    let later = |mut game: Tabletop<'static>| {
        let levy = game.one("levy");
        game.unseen(|game| game.set(&levy, "state", "organised"));
        game
    };
    later(through(&["disorganised", "routed"])).is_clean();
    later(through(&["disorganised", "destroyed"])).breaks("wrong-state");
}
