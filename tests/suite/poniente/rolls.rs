//! The rulebook's worked cases, and each sort of roll with results calculated independently of the scripts.

use super::{against, game};
use crate::tabletop::assert_says;

#[test]
fn rank_four_with_two_bonus_dice_keeps_twenty_for_one_degree_against_eighteen() {
    let said = game().act("", "test", &[4, 2, 0, 18, 1, 1, 6, 5, 6, 3]);
    assert_says(&said, "keeps 20, +0: 20.");
    assert_says(&said, "Against 18: Slight success. Degrees: 1.");
}

#[test]
fn the_margin_gives_the_degrees_and_failing_by_five_is_a_fumble() {
    for (difficulty, outcome) in [
        (20, "Degrees: 1"),
        (16, "Degrees: 1"),
        (15, "Degrees: 2"),
        (6, "Degrees: 3"),
        (5, "Degrees: 4"),
        (0, "Degrees: 4"),
        (21, "Failure"),
        (24, "Failure"),
        (25, "Fumble"),
    ] {
        let said = game().act("", "test", &[4, 0, 0, difficulty, 5, 5, 5, 5]);
        assert_says(&said, outcome);
    }
}

#[test]
fn a_helper_of_rank_four_gives_two_once_and_a_passive_value_is_four_times_the_rank() {
    let mut game = against("wren");
    game.with("ser-aldric", "help:athletics", &[]);
    assert_says(
        &game.with("wren", "test:athletics", &[0, 9, 3, 3, 1]),
        "+2: 9.",
    );
    assert_says(
        &game.with("wren", "test:athletics", &[0, 9, 3, 3, 1]),
        "+0: 7.",
    );
    assert_says(
        &game.with("sabela", "feat:steal-up", &[6, 6]),
        "Against 16: Failure",
    );
}

#[test]
fn wounds_take_back_a_blow_and_then_weigh_on_every_roll() {
    let mut game = against("sabela");
    // 20 against 12 is two degrees of 4 + 1, less 2 of armour.
    game.with("ser-aldric", "attack:plain", &[6, 5, 4, 3, 2, 1, 1]);
    assert_eq!(
        game.values("sabela", ["health", "vigour"]),
        ["-2", "defeated"]
    );
    assert_says(
        &game.with("sabela", "injury", &[]),
        "instead of 2 damage: Health 0",
    );
    assert_says(
        &game.with("sabela", "wound", &[]),
        "instead of 6 damage: Health 6",
    );

    game.with("ser-aldric", "target", &[]);
    let said = game.with("sabela", "attack:plain", &[6, 6, 6, 1, 1]);
    assert_says(&said, "3D+2B rolls 6, 6, 6, 1, 1, keeps 18, -1: 17.");
    assert_says(&said, "5 × 2, less 7 of armour");
    game.with("sabela", "fatigue:wound", &[]);
    assert_says(
        &game.with("sabela", "attack:plain", &[1; 6]),
        "keeps 4, -2: 2.",
    );
    assert_eq!(game.verdict(), [""; 0]);
}

#[test]
fn a_stance_lasts_until_its_character_acts_in_a_later_round() {
    let mut game = against("sabela");
    game.with("ser-aldric", "attack:reckless", &[1; 8]);
    game.with("ser-aldric", "target", &[]);
    game.state.properties.insert("round".into(), "2".into());
    assert_says(
        &game.with("sabela", "attack:cautious", &[1; 5]),
        "Against 3:",
    );
    game.with("ser-aldric", "prepare:aim", &[]);
    assert_says(&game.with("sabela", "attack:plain", &[1; 6]), "Against 8:");
    // Aiming's bonus die, less 4 for plate, and 3 for the shield.
    assert_says(
        &game.with("ser-aldric", "dodge", &[6, 6, 6, 1]),
        "Defence 17",
    );
    game.put("ser-aldric", "situation", "cover");
    assert_says(&game.with("sabela", "attack:plain", &[1; 6]), "Against 22:");
}

#[test]
fn a_weapons_qualities_change_its_dice_and_its_damage() {
    let mut game = against("ser-aldric");
    // 5 + 3, and 1 for his die in Strength.
    let said = game.with("ser-morcant", "attack:plain", &[6; 5]);
    assert_says(&said, "9 × 4, less 8");
    assert_says(&said, "Deadly");
    assert_says(
        &game.with("ser-morcant", "attack:divided", &[]),
        "cannot be used",
    );
    game.with("ser-morcant", "carry:shield", &[]);
    assert_says(&game.with("ser-morcant", "attack:plain", &[1; 3]), "2D+1B");

    assert_says(
        &game.with("wren", "attack:plain", &[100, 1, 1, 1, 1, 1, 1]),
        "4D+2B",
    );
    assert_says(
        &game.with("wren", "attack:plain", &[101, 1, 1, 1, 1, 1]),
        "3D+2B",
    );
    game.put("today", "light", "gloom");
    assert_says(
        &game.with("wren", "attack:plain", &[9, 1, 1, 1, 1]),
        "2D+2B",
    );
}

#[test]
fn influence_meets_the_attitude_and_frustration_takes_some_back() {
    let mut game = against("sage-orrin");
    let said = game.with("lady-merewen", "deceive:seduce", &[6, 6, 5, 4, 1, 1]);
    assert_says(&said, "keeps 21, +1: 22.\n· Against 10");
    assert_says(
        &said,
        "4 × 3, less 3 for Cordiality: Orrin the Sage has Composure 0",
    );
    assert_says(&game.with("sage-orrin", "frustration", &[]), "Composure 3");

    game.with("lady-merewen", "target", &[]);
    game.put("today", "venue", "improper");
    let said = game.with("sage-orrin", "influence:convince", &[6, 6, 4, 1]);
    assert_says(
        &said,
        "3D+1B rolls 6, 6, 4, 1, keeps 16, +1: 17.\n· Against 17",
    );
    assert_eq!(game.verdict(), [""; 0]);
}

#[test]
fn a_unit_is_disorganised_routed_rallied_and_destroyed() {
    let mut game = against("men-at-arms");
    game.drag("wren", "0704");
    game.with("wren", "join", &[]);
    // Three degrees of 5 + 2, less 4.
    game.with("knights", "order:charge", &[2, 2, 2, 1, 6, 6, 6]);
    assert_eq!(
        game.values("men-at-arms", ["state", "health"]),
        ["disorganised", "0"]
    );
    game.with("knights", "standing", &[2; 4]);
    assert_eq!(game.values("men-at-arms", ["state"]), ["routed"]);
    assert_eq!(game.values("wren", ["health"]), ["-1"]);

    assert_says(
        &game.with("men-at-arms", "order:rally", &[6; 6]),
        "Against 9",
    );
    game.with("lady-ysolde", "rally", &[6; 4]);
    assert_eq!(
        game.values("men-at-arms", ["state", "health"]),
        ["organised", "12"]
    );
    game.with("knights", "standing", &[6; 4]);
    game.with("knights", "order:trample", &[6; 8]);
    assert_eq!(game.values("men-at-arms", ["state"]), ["destroyed"]);
    assert_eq!(game.verdict(), [""; 0]);
}

#[test]
fn ground_walls_weather_and_hiding_count_in_a_units_attack() {
    let mut game = against("bowmen");
    game.drag("bowmen", "0604");
    assert_says(
        &game.with("levy", "order:attack", &[6, 6, 6, 6, 1, 1]),
        "Against 11",
    );
    game.with("tower", "target", &[]);
    assert_says(
        &game.with("sappers", "order:sap", &[6, 6, 6, 6, 6, 6, 4, 1]),
        "now adds 1",
    );

    game.with("sappers", "target", &[]);
    game.put("today", "weather", "rain");
    let said = game.with("bowmen", "order:suppress", &[6, 6, 6, 6, 6, 6, 4, 3, 3, 1]);
    // Hills give a bonus die. The sappers have 6, less 5 at work, and 2 for the ruins.
    assert_says(
        &said,
        "3D+1B rolls 4, 3, 3, 1, keeps 10, -2: 8.\n· Against 3",
    );
    assert_eq!(game.values("sappers", ["health", "suppressed"]), ["7", "4"]);

    game.put("rangers", liege_rules::HIDDEN, "true");
    let said = game.with("rangers", "order:ambush", &[6; 14]);
    assert_says(&said, "hidden piece");
    assert_eq!(game.values("sappers", ["state"]), ["disorganised"]);
    assert_eq!(game.verdict(), [""; 0]);
}
