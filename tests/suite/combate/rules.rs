//! Tests each rule at its limit: barely kept, and barely broken.

use super::{COMBATE, against, game};
use crate::tabletop::{Tabletop, assert_says};

#[test]
fn some_options_exclude_each_other() {
    game(&["extra_turns", "speed", "specialisation", "wear"]).is_clean();
    for pair in [
        ["mastery", "specialisation"],
        ["speed", "evasion"],
        ["speed", "several_actions"],
        ["extra_turns", "several_actions"],
    ] {
        game(&pair).breaks("exclusive-options");
    }
}

#[test]
fn mastery_and_specialisations_are_capped_by_their_skill() {
    // The fourth grade needs a skill of 12, which Master Ansel just has.
    let short = COMBATE.with_figure("fighter", "master-ansel", "melee", 11);
    assert_eq!(short, ["combate-avanzado/mastery-cap"]);
    game(&[]).put("bosun", "mastery", "2").is_clean();
    game(&[]).put("bosun", "mastery", "3").breaks("mastery-cap");

    // He has two specialisations.
    let has_too_many = |melee| {
        let found = COMBATE.with_figure("fighter", "master-ansel", "melee", melee);
        found.contains(&"combate-avanzado/specialisation-cap".to_owned())
    };
    assert_eq!([4, 3].map(has_too_many), [false, true]);
}

#[test]
fn luck_is_spent_by_fours_while_it_lasts() {
    let spending = |amounts: &[u32]| {
        let mut game = game(&[]);
        for &points in amounts {
            game.with("big-tom", "luck", &[points]);
        }
        game
    };
    spending(&[4, 1]).is_clean();
    spending(&[5]).breaks("excess-luck");
    spending(&[4, 2]).breaks("excess-luck");
}

#[test]
fn the_martial_arts_grid_has_its_134_marks_either_way() {
    let total = |table: &str, field: &str| -> i64 {
        let rows = COMBATE.data.tables[table].rows.values();
        rows.map(|row| row.values[field].number().unwrap()).sum()
    };
    assert_eq!(
        [total("styles", "cost") / 2, total("moves", "styles")],
        [134; 2]
    );
    for (table, row, field) in [("styles", "judo", "cost"), ("moves", "roll", "styles")] {
        assert_eq!(
            COMBATE.with_figure(table, row, field, 16),
            ["combate-avanzado/martial-grid"]
        );
    }
}

#[test]
fn a_battalions_figures_are_held_to_their_formulas() {
    for field in [
        "dexterity",
        "attack",
        "defence",
        "vitality",
        "damage",
        "morale",
    ] {
        let found = COMBATE.with_figure("battalion", "lancers", field, 30);
        assert_eq!(found, ["combate-avanzado/wrong-figure"], "{field}");
    }
    let thinned = || {
        let mut game = game(&[]);
        game.with("pikemen", "losses", &[110]);
        game.with("garrison", "leader", &[]);
        game.with("garrison", "mutiny", &[10]);
        game
    };
    thinned().is_clean();
    let found = thinned()
        .put("pikemen", "damage", "4")
        .breaks("wrong-figure");
    assert_says(&found, "Damage multiplier 4, but should have 2");
    thinned()
        .put("garrison", "morale", "13")
        .breaks("wrong-figure");
    game(&[])
        .put("pikemen", "soldiers", "401")
        .breaks("wrong-figure");
}

#[test]
fn cavalry_and_missile_troops_cannot_close_ranks() {
    game(&[])
        .put("militia", "formation", "close")
        .put("lancers", "formation", "skirmish")
        .is_clean();
    for (id, formation) in [
        ("lancers", "close"),
        ("crossbows", "close"),
        ("gunners", "close"),
        ("militia", "shield-wall"),
        ("garrison", "hedge"),
    ] {
        game(&[])
            .put(id, "formation", formation)
            .breaks("barred-formation");
    }
}

/// A game in which the militia have fallen to Morale 10.
fn wavering() -> Tabletop<'static> {
    let mut game = against("garrison", &[]);
    assert_says(
        &game.with("militia", "fortune:month", &[]),
        "Test for mutiny",
    );
    game
}

#[test]
fn low_morale_calls_for_a_test_and_mutineers_come_back_only_by_rolls() {
    assert_says(&wavering().breaks("mutiny"), "is owed");
    let mut rash = wavering();
    rash.with("militia", "fight:ambush", &[1]);
    rash.with("militia", "mutiny", &[4]);
    assert_says(&rash.breaks("mutiny"), "with no test");

    let tested = |die| {
        let mut game = wavering();
        game.with("militia", "mutiny", &[die]);
        game
    };
    // 7 + 4 reaches 21 less their Morale.
    let mut steady = tested(4);
    steady.with("militia", "fight:ambush", &[1]);
    steady.is_clean();
    let mut lower = tested(4);
    lower.with("militia", "fortune:hunger", &[]);
    lower.breaks("mutiny");

    let mut won_back = tested(3);
    assert_says(&won_back.with("militia", "mutiny", &[7]), "In mutiny: 70%");
    won_back.is_clean();
    assert_says(
        &tested(3).put("militia", "rebels", "0").breaks("mutiny"),
        "no roll",
    );
    let mut defiant = tested(3);
    defiant.with("militia", "fight:ambush", &[1]);
    assert_says(&defiant.breaks("mutiny"), "while in mutiny");
}
