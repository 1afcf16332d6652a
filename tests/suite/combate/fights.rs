//! The rulebook's worked cases, and each of a fighter's rolls.

use super::{COMBATE, against, game};
use crate::tabletop::{Tabletop, assert_says};

/// The scenario, with some of its fighters' values changed to match an example.
fn recast(figures: &[(&str, &str, i64)]) -> Tabletop<'static> {
    let mut game = COMBATE.start("port-sable");
    for &(id, field, value) in figures {
        game.put(id, field, &value.to_string());
    }
    game
}

#[test]
fn evasion_two_against_six_hits_of_four_is_twelve_damage() {
    for (options, life) in [(&["evasion"][..], "18"), (&[], "6")] {
        // A quarter of Vera's Dexterity is 2.
        let mut game = against("vera", options);
        game.put("vera", "armour", "0")
            .put("vera", "guard", "still");
        game.with("dandy", "shoot:six", &[5]);
        assert_eq!(game.values("vera", ["life"]), [life]);
    }
}

#[test]
fn initiative_thirty_two_acts_four_times_and_perception_breaks_ties() {
    let mut alone = game(&["extra_turns"]);
    let said = alone.put("vera", "initiative", "32").act("", "order", &[]);
    assert_eq!(
        said,
        "32: Vera Salt\n22: Vera Salt\n12: Vera Salt\n2: Vera Salt"
    );

    let order = |options| {
        let mut game = game(options);
        for (id, roll) in [
            ("big-tom", "7"),
            ("dandy", "12"),
            ("bosun", "11"),
            ("vera", "27"),
        ] {
            game.put(id, "initiative", roll);
        }
        game.act("", "order", &[]).replace('\n', ", ")
    };
    assert_eq!(
        order(&["extra_turns"]),
        "27: Vera Salt, 17: Vera Salt, 12: The Dandy, 11: The Bosun, 7: Vera Salt, 7: Big Tom, 2: The Dandy, 1: The Bosun"
    );
    assert_eq!(
        order(&[]),
        "27: Vera Salt, 12: The Dandy, 11: The Bosun, 7: Big Tom"
    );
}

#[test]
fn dissipation_three_on_ten_damage_leaves_seven_four_one_and_none() {
    for (successes, life) in [(0, "20"), (1, "23"), (2, "26"), (3, "29"), (4, "30")] {
        let mut game = against("vera", &[]);
        // His 13 + 2 just hits, and her dodge starts at 14.
        game.put("vera", "armour", "0")
            .with("bosun", "shoot:single", &[2, 1 + successes]);
        assert_eq!(game.values("vera", ["life"]), [life]);
    }
    assert_says(
        &game(&[]).with("vera", "blast:flame", &[12, 3]),
        "1 × (6 less 2 of armour)",
    );
}

#[test]
fn armour_six_hit_for_four_loses_one() {
    let mut game = game(&["wear"]);
    game.put("vera", "armour", "6")
        .with("vera", "blast:explosive", &[4, 0]);
    assert_eq!(
        game.values("vera", ["armour", "stamina", "life"]),
        ["5", "29", "30"]
    );
}

#[test]
fn point_blank_turns_six_into_nine_and_cannot_be_dodged() {
    let mut game = against("bosun", &[]);
    game.put("vera", "modifier", "-4")
        .put("bosun", "armour", "0");
    assert_says(
        &game.with("vera", "shoot:point-blank", &[2]),
        "takes 9 damage",
    );
}

#[test]
fn a_hero_of_speed_three_fights_three_slow_foes_at_minus_three() {
    let mut game = recast(&[
        ("vera", "dexterity", 15),
        ("vera", "alertness", 15),
        ("dandy", "alertness", 1),
        ("madame-noir", "alertness", 0),
    ]);
    game.put("chosen", "speed", "true")
        .put("chosen", "mastery", "false");
    game.put("big-tom", "life", "0")
        .put("master-ansel", "life", "0");
    game.with("bosun", "target", &[]);
    let said = game.with("vera", "melee:trip", &[2, 2]);
    assert_says(&said, "Speed 3 against 6: -3.\n· Vera Salt: 16 + 2");
}

#[test]
fn a_skill_of_seven_is_nine_in_its_specialisation_and_five_outside_it() {
    for (weapon, score) in [("revolver", "Vera Salt: 19 +"), ("smg", "Vera Salt: 15 +")] {
        let mut game = recast(&[("vera", "firearms", 7), ("vera", "dexterity", 10)]);
        game.put("chosen", "specialisation", "true")
            .put("vera", "weapon", weapon);
        game.put("bosun", "armour", "99")
            .with("bosun", "target", &[]);
        assert_says(&game.with("vera", "shoot:single", &[2, 1]), score);
    }
}

#[test]
fn a_dodge_takes_initiative_eight_to_ten_and_an_attack_always_spends_it() {
    let mut game = against("vera", &[]);
    game.put("vera", "initiative", "8")
        .put("bosun", "initiative", "9");
    assert_says(
        &game.with("bosun", "melee:punch", &[4, 2]),
        "A miss, against 16",
    );
    assert_eq!(game.values("vera", ["initiative"]), ["10"]);
    assert_eq!(game.values("bosun", ["initiative"]), ["7"]);
    // 10 + 10, 1 for his staff and 1 for Reflexes.
    assert_says(
        &game.with("master-ansel", "initiative", &[3]),
        "22 + 3 = 25",
    );
}

#[test]
fn a_critical_blow_finds_its_spot_and_stuns_until_the_round_ends() {
    let mut game = against("bosun", &["mastery", "location", "stun"]);
    // 30 against 10, 2 for the move and 3 for Strength make 25. Less 3 of armour, and halved on an arm.
    let said = game.with("master-ansel", "martial:straight", &[10, 1, 60]);
    assert_says(&said, "Right hand");
    assert_eq!(game.values("bosun", ["life", "stamina"]), ["29", "24"]);
    // 16 reaches his Build, and 5 + 7 + 2 is short of 15.
    game.with("master-ansel", "melee:punch", &[7, 1, 20, 2]);
    assert_eq!(game.values("bosun", ["condition"]), ["stunned"]);
    game.act("", "next-round", &[]);
    assert_eq!(game.values("bosun", ["condition"]), [""]);
    game.is_clean();
}

#[test]
fn a_fumble_can_call_for_more_and_each_takes_effect() {
    let mut game = against("vera", &[]);
    let said = game.with("bosun", "shoot:single", &[1, 6, 99, 3, 56, 4]);
    for words in [
        "Stray shot, 6: Far off",
        "Twice over",
        "Half blind",
        "It lasts 4",
    ] {
        assert_says(&said, words);
    }
    assert_eq!(
        game.values("bosun", ["modifier", "condition"]),
        ["-5", "blinded"]
    );
    assert_says(&game.with("vera", "fumble", &[15]), "Too slow");
    assert_says(
        &game.with("vera", "fumble", &[61, 1, 2, 3, 4, 10]),
        "It lasts 20",
    );
    assert_says(&game.with("vera", "landing:d20", &[12]), "Far off");
}

#[test]
fn luck_surprise_stray_fire_and_wear_follow_their_formulas() {
    let mut game = against("dandy", &[]);
    game.put("vera", "modifier", "-4")
        .with("vera", "luck", &[2]);
    assert_says(&game.with("vera", "surprise", &[1, 3]), "17 + 1 = 18");
    assert_eq!(game.values("dandy", ["condition"]), ["surprised"]);
    assert_says(&game.with("big-tom", "stray", &[25, 4]), "Short by 5");
    // 6 + 2 for Strength + 3, against 1 + 5.
    assert_says(&game.with("madame-noir", "nick", &[3, 6, 1]), "loses 5");
    assert_says(&game.with("madame-noir", "repair", &[5, 4, 4]), "It fails");
    assert_says(
        &game.with("madame-noir", "repair", &[5, 5, 4]),
        "As good as new",
    );
    game.is_clean();
}
