//! Skirmish: its rolls against outcomes worked from the text, and its rules.
//!
//! In the scenario Red has 1 spearmen with the captain, 2 longbowmen, 3 knights with the lieutenant,
//! 4 militia and 5 swordsmen. Blue has 1 axemen with the captain, 2 crossbowmen with the lieutenant,
//! 3 light horse, 4 peasants, 5 elephants and 6 chariots.

mod distances;

use std::sync::LazyLock;

use liege_rules::{Severity, Value};

use crate::tabletop::{Shipped, Tabletop, assert_says};

static SKIRMISH: LazyLock<Shipped> = LazyLock::new(|| Shipped::build("skirmish", &["ford"]));

fn start() -> Tabletop<'static> {
    SKIRMISH.start("ford")
}

/// Aims and strikes, for a melee in contact. `numbers` has how many miniatures strike, then the dice:
/// hits, saves, leftover hits, the officer.
#[track_caller]
fn strike(game: &mut Tabletop<'_>, [from, how, at]: [&str; 3], numbers: &[u32]) -> String {
    if how == "fight" {
        gather(game, from, &game.one(at), 72);
    }
    game.act(&game.one(at), "aim", &[]);
    game.act(&game.one(from), how, numbers)
}

#[track_caller]
fn roll(game: &mut Tabletop<'_>, troops: &str, action: &str, die: u32) -> String {
    game.act(&game.one(troops), action, &[die])
}

/// Puts the whole unit on one spot, so many pixels below a piece.
fn gather(game: &mut Tabletop<'_>, troops: &str, near: &str, pixels: i32) {
    let (x, y) = (game.piece(near).x, game.piece(near).y + pixels);
    game.by_hand(|game| {
        for serial in game.all("id", troops) {
            let piece = game.piece(&serial);
            (piece.x, piece.y) = (x, y);
        }
    });
}

fn tests_shown(game: &mut Tabletop<'_>, troops: &str) -> String {
    game.piece(&game.one(troops)).properties["tests"].to_owned()
}

#[test]
fn the_module_is_sound() {
    SKIRMISH.assert_sound("measures");
}

#[test]
fn the_number_to_hit_follows_quality_weapon_range_order_and_cover() {
    for (troops, need) in [
        ("knights", 3),
        ("longbowmen", 5),
        ("spearmen", 5),
        ("militia", 6),
    ] {
        let said = strike(&mut start(), [troops, "fight", "peasants"], &[1, 1]);
        assert_says(&said, &format!("hitting on {need}+"));
    }
    let mut game = start();
    let (bowmen, elephant) = (game.one("longbowmen"), game.one("elephants"));
    gather(&mut game, "longbowmen", &bowmen, 0);
    for (pixels, order, need) in [
        (800, "extended", 4),
        (801, "extended", 5),
        (800, "close", 3),
        (800, "open", 5),
    ] {
        gather(&mut game, "elephants", &bowmen, -pixels);
        game.act(&elephant, &format!("form:{order}"), &[]);
        let said = strike(&mut game, ["longbowmen", "shoot", "elephants"], &[1, 1]);
        assert_says(&said, &format!("hitting on {need}+"));
    }
    game.act(&elephant, "shelter", &[]);
    let said = strike(
        &mut game,
        ["longbowmen", "shoot", "elephants"],
        &[99, 5, 5, 4, 2, 1, 1],
    );
    assert_says(
        &said,
        "6d6, hitting on 6+.\nSixes 0, fives 2, fours 1, threes 0, twos 1, ones 2.\nNo hits.",
    );
}

#[test]
fn piercing_weapons_worsen_armour_but_not_a_shield_and_never_help() {
    for (from, at, dice, need) in [
        ("chariots", "swordsmen", [1, 6, 6], 3),
        ("axemen", "swordsmen", [1, 6, 6], 4),
        ("spearmen", "elephants", [1, 6, 6], 4),
        ("knights", "elephants", [1, 6, 6], 5),
        ("knights", "peasants", [1, 6, 6], 6),
    ] {
        let said = strike(&mut start(), [from, "fight", at], &dice);
        assert_says(&said, &format!("saved on {need}+"));
    }
}

#[test]
fn leftover_hits_are_ignored_by_quality_and_never_by_recruits_or_against_swords() {
    for (from, at, dice, left) in [
        ("axemen", "swordsmen", &[1, 6, 1, 4][..], 2),
        ("axemen", "swordsmen", &[1, 6, 1, 3], 1),
        ("knights", "light-horse", &[1, 6, 1, 5], 2),
        ("knights", "light-horse", &[1, 6, 1, 4], 1),
        ("knights", "elephants", &[1, 6, 1, 6], 1),
        ("knights", "elephants", &[1, 6, 1, 5], 0),
        ("knights", "light-horse", &[2, 6, 6, 1, 1], 1),
        ("knights", "peasants", &[1, 6, 1], 3),
        ("swordsmen", "light-horse", &[1, 6, 1], 1),
    ] {
        let mut game = start();
        strike(&mut game, [from, "fight", at], dice);
        assert_eq!(game.all("id", at).len(), left, "{from} on {at}: {dice:?}");
    }
}

#[test]
fn an_officer_rolls_a_die_fewer_for_each_element_lost_and_falls_on_all_sixes() {
    for (dice, fate) in [
        (&[1, 6, 6, 6, 6, 5][..], "5, and is unhurt"),
        (&[1, 6, 6, 6, 6, 6], "6, 6, 6, and is lost"),
        (&[1, 6, 1, 6, 6], "rolls 6, 6, and is lost"),
        (
            &[7, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 6],
            "rolls 6, and is lost",
        ),
    ] {
        assert_says(
            &strike(&mut start(), ["swordsmen", "fight", "axemen"], dice),
            fate,
        );
    }
}

#[test]
fn a_shot_keeps_the_initiative_with_half_its_dice_rounded_up_and_a_casualty() {
    for (dice, loses) in [
        (&[3, 6, 6, 1, 1, 1][..], false),
        (&[3, 6, 1, 1, 1], true),
        (&[3, 6, 6, 1, 6, 6], true),
    ] {
        let said = strike(&mut start(), ["longbowmen", "shoot", "peasants"], dice);
        assert_eq!(said.contains("Red loses the initiative"), loses, "{said}");
    }
}

#[test]
fn morale_pursuit_and_escape_add_their_modifiers_to_the_die() {
    for (troops, action, least, success) in [
        ("swordsmen", "test", 4, "stands"),
        ("swordsmen", "rear", 6, "stands"),
        ("spearmen", "test", 4, "stands"),
        ("militia", "test", 6, "stands"),
        ("axemen", "test", 2, "stands"),
        ("militia", "halt", 5, "may halt"),
        ("knights", "halt", 3, "may halt"),
        ("swordsmen", "halt", 2, "may halt"),
        ("light-horse", "halt", 4, "may halt"),
    ] {
        for die in [least - 1, least] {
            let said = roll(&mut start(), troops, action, die);
            assert_eq!(said.contains(success), die == least, "{said}");
        }
    }
    for (die, fate) in [(2, "swept"), (3, "fit")] {
        let mut game = start();
        roll(&mut game, "spearmen", "test", 1);
        roll(&mut game, "captain", "escape", die);
        assert_eq!(&game.piece(&game.one("captain")).properties["fate"], fate);
    }
}

#[test]
fn a_lost_element_must_be_tested_for_before_the_initiative_passes() {
    let shot = || {
        let mut game = start();
        strike(
            &mut game,
            ["longbowmen", "shoot", "light-horse"],
            &[2, 6, 6, 1, 1],
        );
        game
    };
    let mut game = shot();
    roll(&mut game, "light-horse", "test", 6);
    game.act("", "done.mark", &[]);
    assert_eq!(game.verdict(), [""; 0]);

    let mut game = shot();
    let note = SKIRMISH.resume(game.state.clone()).findings().remove(0);
    assert_eq!(
        (&*note.rule, note.severity),
        ("skirmish/owed-test", Severity::Note)
    );
    game.act("", "done.mark", &[]);
    let skipped = "skirmish/owed-test: Blue 3 (Light horse) still owed a morale test when the initiative passed: it lost an element";
    assert_eq!(game.verdict(), [skipped]);
}

#[test]
fn friends_of_no_higher_type_test_within_twenty_centimetres_of_a_rout() {
    for (friends, pixels, owed) in [
        ("chariots", 100, 0),
        ("peasants", 320, 1),
        ("peasants", 321, 0),
        ("light-horse", 320, 1),
        ("militia", 100, 0),
    ] {
        // The elephants flee, or else are eliminated.
        for dice in [&[][..], &[1, 6, 1]] {
            let mut game = start();
            let elephant = game.one("elephants");
            gather(&mut game, "peasants", &elephant, 900);
            gather(&mut game, friends, &elephant, pixels);
            match dice {
                [] => roll(&mut game, "elephants", "test", 1),
                _ => strike(&mut game, ["swordsmen", "fight", "elephants"], dice),
            };
            assert_eq!(
                tests_shown(&mut game, friends),
                owed.to_string(),
                "{friends}"
            );
            assert_eq!(game.verdict().len(), owed, "{friends} at {pixels}");
        }
    }
}

#[test]
fn units_test_within_twenty_centimetres_of_a_lost_officer() {
    for (pixels, owing) in [(320, 2), (321, 1)] {
        let mut game = start();
        let lieutenant = game.one("lieutenant");
        gather(&mut game, "longbowmen", &lieutenant, -pixels);
        gather(&mut game, "militia", &lieutenant, -900);
        strike(
            &mut game,
            ["axemen", "fight", "knights"],
            &[1, 6, 6, 6, 6, 6],
        );
        assert_eq!(
            tests_shown(&mut game, "longbowmen"),
            (owing - 1).to_string()
        );
        let verdict = game.verdict();
        assert_eq!(verdict.len(), owing, "{verdict:?}");
        assert_says(
            &verdict[0],
            "owes a morale test: the Lieutenant fell or fled",
        );
    }
}

#[test]
fn a_unit_that_stops_fleeing_is_caught_in_a_log_and_between_saves() {
    let rally = |game: &mut Tabletop<'_>| {
        for serial in game.all("id", "militia") {
            game.set(&serial, "fleeing", "false");
        }
    };
    let [mut left, mut logged, mut saved] = [(); 3].map(|()| {
        let mut game = start();
        roll(&mut game, "militia", "test", 1);
        game
    });
    left.by_hand(|game| {
        game.all("id", "militia")
            .iter()
            .for_each(|it| game.remove(it))
    });
    assert_eq!(left.verdict(), [""; 0]);
    logged.by_hand(rally);
    saved.unseen(rally);
    for mut game in [logged, saved] {
        let rallied = "skirmish/rallied: Red 4 (Militia) was fleeing, and has recovered";
        assert_eq!(game.verdict(), [rallied]);
    }
}

#[test]
fn a_unit_is_of_one_sort_with_its_printed_figures() {
    for (field, value, fault) in [
        (
            "unit",
            "1",
            "mixed-unit: the elements of Red 1 (Spearmen) are different troops",
        ),
        ("order", "open", "are not all in the same order"),
        ("fleeing", "true", "are not all fleeing"),
        (
            "quality",
            "veteran",
            "invalid-value: the `quality` of Militia cannot be `veteran`",
        ),
        ("unit", "21", "invalid-value: the `unit`"),
    ] {
        let mut game = start();
        let verdict = game.given("militia", field, value).verdict();
        assert_eq!(verdict.len(), 1, "{verdict:?}");
        assert_says(&verdict[0], fault);
    }
    let mut data = SKIRMISH.data.clone();
    data.tables["element"].rows["militia"].values["weapon"] = Value::Word("lance".into());
    assert_eq!(
        SKIRMISH.ruleset().check_data(&data)[0].rule,
        "skirmish/wrong-weapon"
    );
}
