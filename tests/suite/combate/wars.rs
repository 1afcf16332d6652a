//! Battalions, sieges and ships.

use super::{against, game};
use crate::tabletop::assert_says;

#[test]
fn both_battalions_strike_at_once_and_their_figures_follow_their_losses() {
    let mut game = against("pikemen", &[]);
    game.with("swordsmen", "opening", &[5, 4, 2, 5]);
    let said = game.with("swordsmen", "fight:melee", &[10, 1]);
    // 6 + 10 + 2 + 10 against 8; and 6 + 10 + 2 + 2 for the hedge + 1 against 11 + 2 for the wall.
    assert_says(&said, "Against 8: 20 × 5");
    assert_says(&said, "Against 13: 8 × 4");
    let figures = ["soldiers", "vitality", "damage", "morale"];
    assert_eq!(game.values("pikemen", figures), ["300", "180", "3", "11"]);
    assert_eq!(game.values("swordsmen", figures), ["468", "280", "4", "14"]);
    // Half of the 100 can come back, and 19 against 17 brings a fifth of them.
    assert_says(&game.with("pikemen", "regroup", &[8]), "10 of 50");
    game.is_clean();
}

#[test]
fn formation_walls_and_narrow_ground_change_the_losses() {
    let mut game = against("militia", &[]);
    game.with("militia", "form:skirmish", &[5]);
    assert_says(
        &game.with("crossbows", "fight:volley", &[2, 10]),
        "Against 15: 5 × 2, at 50%",
    );
    assert_says(
        &game.with("garrison", "fight:ambush", &[1]),
        "Against 4: 13 × 3, at 200%",
    );
    game.drag("militia", "0501");
    assert_says(&game.with("garrison", "fight:ambush", &[1]), "13 × 1");

    game.with("crossbows", "target", &[]);
    assert_says(
        &game.with("gunners", "fight:volley", &[1, 1]),
        "Against 14: 10 × 1",
    );
    assert_says(&game.with("militia", "form:open", &[4]), "stays as it is");
    assert_says(
        &game.with("swordsmen", "cross:ladders", &[12, 10]),
        "60% get over",
    );
    game.is_clean();
}

#[test]
fn a_ram_fells_a_gate_at_half_its_points_and_a_ship_rolls_for_each_fifth() {
    let mut game = game(&[]);
    assert_says(&game.with("wall", "batter:catapult", &[10, 7]), "20 damage");
    assert!(!game.with("gate", "batter:ram", &[21]).contains("It falls"));
    assert_says(&game.with("gate", "batter:ram", &[0]), "It falls");

    game.with("caravel", "target", &[]);
    // 48 of 100 is two fifths, and 10 of 150 is none.
    let said = game.with("galleon", "broadside", &[10, 1, 4, 10]);
    assert_says(&said, "Fire on board. Penalty: 5");
    assert_eq!(
        [
            game.values("caravel", ["hull"]),
            game.values("galleon", ["hull"])
        ],
        [["52"], ["140"]]
    );
}
