//! Surprise, deployment, further forces and morale.

use liege_rules::Severity;

use super::{Battle, COUNTY, assert_said, name_of};

const MOUNTAINS: &str = "thurak";
const FOREST: &str = "brenna";

#[test]
fn the_rulebooks_cases_of_surprise() {
    // Blue's die is 2 above its total.
    for (dice, opening) in [
        ([8, 6], "attacker-surprise"),
        ([9, 5], "attacker-ambush"),
        ([7, 6], "even"),
        ([4, 10], "defender-surprise"),
        ([2, 8], "defender-ambush"),
        // A total of −1 counts as 1.
        ([2, 1], "attacker-surprise"),
    ] {
        let mut battle = Battle::of(3, 3);
        battle.act("battle", &dice);
        assert_eq!(battle.get("battle", "opening"), opening, "{dice:?}");
        battle.act("battle-turn", &[]);
        battle.is_legal();
    }
}

#[test]
fn every_modifier_counts() {
    let mut battle = Battle::at(MOUNTAINS);
    battle.county().set("road", true).set("mist", "red");
    for _ in 0..5 {
        battle.add("red", "dwarf-infantry");
    }
    battle
        .add("red", "dwarf-infantry")
        .set("level", "veteran")
        .set("xp", 16)
        .set("ability1", "scouts");
    battle.add("red", "dwarf-leader");
    battle
        .add("red", "dwarf-leader")
        .set("rank", "count")
        .set("ability1", "cunning");
    for _ in 0..15 {
        battle.add("blue", "human-militia");
    }
    let said = battle.act("battle", &[4, 10]);
    assert_said(
        &said,
        "Red rolls 4, leader +3, numbers -2, terrain +5, not scouted -5, cunning +2, mist +3 = 10.",
    );
    assert_said(
        &said,
        "Blue rolls 10, numbers -10, plains or road -2 = -2, which counts as 1.",
    );
    battle.is_legal();

    for (humans, bonus) in [(1, ", terrain +5 = 10."), (2, ", numbers -1 = 4.")] {
        let mut battle = Battle::at(FOREST);
        battle.add("red", "orc-infantry");
        for id in ["elf-archers"; 2]
            .into_iter()
            .chain(vec!["human-militia"; humans])
        {
            battle.add("blue", id);
        }
        assert_said(
            &battle.act("battle", &[5, 5]),
            &format!("Blue rolls 5{bonus}"),
        );
        battle.is_legal();
    }
}

#[test]
fn a_wrong_surprise_is_caught() {
    let mut battle = Battle::of(1, 1);
    battle.act("battle", &[8, 6]);
    battle.by_hand("battle", |banner| banner.set("opening", "attacker-ambush"));
    battle.act("battle-turn", &[]);
    battle.breaks(
        "wrong-surprise",
        "does not start with the surprise that was rolled",
    );

    let mut battle = Battle::of(4, 1);
    battle.forged("battle", &[7, 8], |_, outcome| {
        let record = outcome.records.iter_mut().find(|it| it.what == "surprise");
        record.unwrap().values["total"] = "7".into();
    });
    battle.breaks(
        "wrong-surprise",
        "is 7, but the script gives 6: Surprise: Red rolls 7, numbers -1 = 6",
    );

    let mut battle = Battle::deployed(1, 1);
    battle.act("call-off", &[]);
    assert_eq!(battle.place("#1"), name_of(COUNTY));
    battle.is_legal();
    battle.act("battle", &[10, 1]);
    battle.gives(Severity::Warning, "wrong-surprise", "set up again");
}

#[test]
fn each_side_keeps_to_its_zone() {
    let (even, surprise, defender_surprise, ambush) = ([6, 8], [8, 6], [3, 8], [9, 5]);
    for (dice, piece, inside, outside, words) in [
        (even, "#1", "1022", "1105", "columns 1 to 10"),
        (even, "#2", "2901", "2805", "columns 29 to 48"),
        (surprise, "#1", "2401", "2501", "columns 1 to 24"),
        (defender_surprise, "#2", "2501", "2401", "columns 25 to 48"),
        (ambush, "#2", "3622", "3722", "columns 13 to 36"),
        (ambush, "#2", "1322", "1222", "columns 13 to 36"),
        (ambush, "#1", "2903", "2803", "at a distance of 4"),
        (ambush, "#1", "2408", "2407", "at a distance of 4"),
    ] {
        for hex in [inside, outside] {
            let mut battle = Battle::of(1, 1);
            battle.act("battle", &dice);
            // A slip that is put right in time is no fault, and nor is moving on later.
            battle.by_hand(piece, |unit| unit.in_hex(outside));
            battle.by_hand(piece, |unit| unit.in_hex(hex));
            battle.act("battle-turn", &[]);
            battle.by_hand(piece, |unit| unit.in_hex(outside));
            battle.act("battle-turn", &[]);
            if hex == inside {
                battle.is_legal();
            } else {
                battle.breaks("wrong-deployment", words);
            }
        }
    }
}

/// `#1` comes from Valmarca and starts on the field. `#3` is due on turn 8.
fn from_two_counties() -> Battle {
    let mut battle = Battle::of(1, 1);
    battle.add("red", "human-archers").set("post", "caer-ithel");
    assert_said(
        &battle.act("battle", &[51, 2, 6, 8]),
        "rolls 2, delay +5, and arrives that many turns after the first, on battle turn 8",
    );
    battle
}

#[test]
fn a_further_force_waits_for_its_turn() {
    let mut battle = from_two_counties();
    for _ in 0..7 {
        battle.act("battle-turn", &[]);
    }
    assert_eq!(battle.place("#3"), name_of(COUNTY));
    assert_said(&battle.act("battle-turn", &[]), "Human Archers arrives");
    assert_eq!(battle.place("#3"), "0104");
    battle.is_legal();

    let mut battle = from_two_counties();
    battle.by_hand("#3", |unit| unit.in_hex("0101"));
    battle.act("battle-turn", &[]);
    battle.act("battle-turn", &[]);
    battle.breaks(
        "barred-fighter",
        "on battle turn 1, but its force arrives on turn 8",
    );

    let mut battle = from_two_counties();
    battle.by_hand("battle", |banner| banner.set("clock", 7));
    battle.act("battle-turn", &[]);
    battle.breaks("barred-fighter", "arrives on turn 8");
}

#[test]
fn only_those_who_are_there_and_able_fight() {
    for (origin, is_sabotaged, words) in [
        ("valmarca", false, "did not come from"),
        (COUNTY, true, "sabotaged"),
    ] {
        let mut battle = Battle::of(1, 1);
        battle
            .add("red", "human-archers")
            .at(name_of(origin))
            .set("disabled", is_sabotaged);
        battle.act("battle", &[6, 8]);
        assert_eq!(battle.place("#3"), name_of(origin));
        battle.by_hand("#3", |unit| unit.in_hex("0101"));
        battle.act("battle-turn", &[]);
        battle.breaks("barred-fighter", words);
    }

    let mut battle = Battle::of(1, 1);
    battle.add("blue", "dwarf-infantry");
    battle.add("blue", "elf-leader");
    let said = battle.act("battle", &[6, 8]);
    assert_said(&said, "Dwarf Warriors (Blue) cannot fight beside the rest");
    assert_said(
        &said,
        "Elf Leader (Blue) has no troops on the field who accept them",
    );
}

#[test]
fn morale_follows_allies_leaders_enemies_and_temples() {
    for (unit, company, foe, has_temple, modifier) in [
        ("human-militia", "elf-archers", "ratman-militia", true, "2"),
        ("human-militia", "elf-leader", "ratman-militia", false, "1"),
        (
            "human-militia",
            "troll-monsters",
            "elf-archers",
            false,
            "-1",
        ),
        ("human-militia", "orc-leader", "ratman-militia", false, "0"),
        (
            "norse-militia",
            "dwarf-infantry",
            "ratman-militia",
            false,
            "1",
        ),
        (
            "norse-militia",
            "sibbicai-leader",
            "ratman-militia",
            false,
            "1",
        ),
        (
            "dwarf-militia",
            "dwarf-leader",
            "uruk-crossbowmen",
            false,
            "1",
        ),
        (
            "dwarf-militia",
            "dwarf-leader",
            "troll-monsters",
            false,
            "0",
        ),
        (
            "sylvan-militia",
            "elf-archers",
            "ratman-militia",
            false,
            "1",
        ),
        (
            "vulfen-militia",
            "sibbicai-leader",
            "ratman-militia",
            false,
            "1",
        ),
        (
            "troll-monsters",
            "uruk-crossbowmen",
            "ratman-militia",
            false,
            "1",
        ),
        (
            "troll-monsters",
            "troll-war-trolls",
            "ratman-militia",
            false,
            "1",
        ),
        (
            "troll-monsters",
            "orc-infantry",
            "ratman-militia",
            false,
            "0",
        ),
        (
            "troll-monsters",
            "human-leader",
            "ratman-militia",
            false,
            "1",
        ),
        (
            "troll-monsters",
            "maazhat-leader",
            "ratman-militia",
            false,
            "0",
        ),
    ] {
        let mut battle = Battle::at(COUNTY);
        battle.county().set("temple", has_temple);
        for (side, id) in [("red", unit), ("red", company), ("blue", foe)] {
            battle.add(side, id);
        }
        battle.act("battle", &[10, 7]);
        assert_eq!(battle.get("#1", "nerve"), modifier, "{unit} with {company}");
        battle.act("battle-turn", &[]);
        battle.is_legal();
    }

    let mut battle = Battle::deployed(1, 1);
    battle.by_hand("#1", |unit| unit.set("nerve", 3));
    battle.act("battle-turn", &[]);
    battle.breaks(
        "wrong-battle-morale",
        "starts the battle with a morale modifier",
    );
    battle.by_hand("#1", |unit| unit.set("morale", 9));
    battle.breaks("wrong-battle-morale", "changes only its modifier");
}
