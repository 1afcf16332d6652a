//! Battles fought hex by hex: the module's aids, experience, and the retreat.

use liege_rules::Severity;

use super::{Battle, COUNTY, Given, assert_said, name_of};

fn begun(attackers: usize, defenders: usize) -> Battle {
    let mut battle = Battle::deployed(attackers, defenders);
    battle.act("battle-turn", &[]);
    battle
}

fn against(defender: &str) -> Battle {
    let mut battle = Battle::of(1, 0);
    battle.add("blue", defender);
    battle.act("battle", &[6, 8]);
    battle.act("battle-turn", &[]);
    battle
}

#[test]
fn casualties_are_multiplied() {
    // What is inflicted, the unit's soldiers, and any D100.
    for (unit, given, percent) in [
        ("troll-monsters", &[25, 100, 49][..], "3"),
        ("troll-monsters", &[25, 100, 50], "2"),
        ("troll-war-trolls", &[30, 10], "30"),
        ("maazhat-infantry", &[10, 100], "8"),
        ("maazhat-infantry", &[11, 100, 79], "9"),
        ("orc-infantry", &[60, 50], "100"),
    ] {
        let mut battle = against(unit);
        battle.on("#2", "take-casualties", given);
        assert_eq!(battle.get("#2", "casualties"), percent, "{unit} {given:?}");
        battle.is_legal();
    }

    let mut battle = against("maazhat-infantry");
    assert_said(
        &battle.on("#2", "take-casualties", &[10, 0]),
        "Nothing was changed",
    );
    battle.run(
        "#2",
        "take-casualties",
        &mut Given(vec![10, 100]),
        |battle, _| {
            battle.piece("#2").set("casualties", 1);
        },
    );
    battle.breaks("wrong-casualties", "is 1, but the script gives 8: Maazhat");
}

#[test]
fn casualties_need_a_fight() {
    let mut battle = Battle::deployed(1, 1);
    battle.by_hand("#2", |unit| unit.set("casualties", 30));
    battle.breaks("wrong-casualties", "before the first battle turn");
    battle.act("battle-turn", &[]);
    battle.by_hand("#2", |unit| unit.set("casualties", 40));
    battle.is_legal();
    battle.by_hand("#2", |unit| unit.set("casualties", 0));
    battle.breaks("wrong-casualties", "recovers casualties");
}

#[test]
fn each_culture_is_told_its_special_attacks() {
    for (unit, words) in [
        (
            "dwarf-bear-cavalry",
            "Charging: an extra attack of 60ohc.\nBattle Order: an extra attack of 40ohe.",
        ),
        (
            "uruk-warg-cavalry",
            "Charging: an extra attack of 50ohe.\nGeneral Order: an extra attack of 40ohe.",
        ),
        (
            "vulfen-infantry",
            "2 attacks of 30ohe may replace the usual one.\nWhen Disordered",
        ),
        ("feline-infantry", "2 attacks of 25ohe"),
        ("centaur-militia", "Charging: +20"),
        (
            "maazhat-infantry",
            "an extra attack of 30ohe.\nIt takes 80%",
        ),
        ("troll-war-trolls", "It takes 10%"),
    ] {
        assert_said(&against(unit).on("#2", "battle-figures", &[]), words);
    }
    assert_eq!(
        against("dwarf-infantry")
            .on("#2", "battle-figures", &[])
            .lines()
            .count(),
        1
    );
}

fn siege() -> Battle {
    let mut battle = Battle::of(1, 1);
    battle.county().set("castle", true);
    battle.add("red", "human-heavy-cavalry");
    assert_said(
        &battle.act("battle", &[6, 8]),
        "-5 offensive and +20 defensive bonus in melee; -10 and +25",
    );
    battle
}

#[test]
fn infantry_ram_the_gate() {
    let mut battle = siege();
    battle.act("battle-turn", &[]);
    assert!(!battle.on("#1", "ram", &[19]).contains("falls"));
    assert_said(&battle.on("#1", "ram", &[1]), "falls");
    battle.is_legal();
    battle.on("#3", "ram", &[1]);
    battle.breaks("barred-ram", "Human Knights");

    let mut battle = siege();
    battle.by_hand("battle", |banner| banner.set("gate", 20));
    battle.act("battle-turn", &[]);
    battle.breaks("barred-ram", "before the fighting starts");
}

#[test]
fn the_end_gives_experience_and_returns_the_survivors() {
    let mut battle = Battle::of(2, 2);
    battle.add("blue", "orc-infantry").set("levy", true);
    battle.add("red", "human-leader");
    battle.piece("caer-ithel").set("owner", "blue");
    battle.piece("#1").set("xp", 3);
    battle.act("battle", &[6, 8]);
    battle.act("battle-turn", &[]);
    battle.by_hand("#3", |unit| unit.eliminate());
    battle.on("#1", "credit-alone", &[]);
    battle.on("#2", "credit", &[]);
    battle.act("end-battle:attacker", &[]);
    battle.is_legal();

    let (here, refuge) = (name_of(COUNTY), name_of("caer-ithel"));
    for (unit, xp, place) in [
        ("#1", "6", here),
        ("#2", "3", here),
        ("#3", "1", "The Fallen"),
        ("#4", "2", refuge),
        ("#5", "1", "The Fallen"),
        ("#6", "", here),
    ] {
        assert_eq!(
            [battle.get(unit, "xp"), battle.place(unit)],
            [xp, place],
            "{unit}"
        );
    }
    assert_eq!(battle.get("#1", "level"), "regular");
    assert_eq!(
        [battle.get(COUNTY, "victor"), battle.get("battle", "county")],
        ["red", ""]
    );
}

#[test]
fn a_unit_that_leaves_before_the_fighting_gains_nothing() {
    let mut battle = Battle::deployed(2, 1);
    battle.by_hand("#2", |unit| unit.at(name_of(COUNTY)));
    battle.act("battle-turn", &[]);
    battle.act("end-battle:attacker", &[]);
    assert_eq!([battle.get("#1", "xp"), battle.get("#2", "xp")], ["2", "1"]);
    battle.is_legal();
}

#[test]
fn experience_needs_a_cause() {
    let mut battle = begun(1, 2);
    battle.by_hand("#1", |unit| unit.set("xp", 2));
    battle.breaks("wrong-battle-experience", "before the battle ended");
    battle.on("#1", "credit", &[]);
    battle.act("end-battle:defender", &[]);
    battle.breaks(
        "wrong-battle-experience",
        "claims 1 XP for eliminations, but the enemy lost 0",
    );
    assert_eq!(battle.place("#1"), "Valmarca");

    let mut battle = begun(1, 1);
    battle.forged("end-battle:attacker", &[], |battle, _| {
        battle.piece("#1").set("xp", 5);
    });
    battle.breaks(
        "wrong-battle-experience",
        "is 5, but the script gives 2: Human Spearmen (Red) gains 1 XP and has 2",
    );
}

#[test]
fn the_winner_must_have_won_and_the_loser_leave() {
    let mut battle = begun(1, 1);
    battle.by_hand("#1", |unit| unit.eliminate());
    battle.act("end-battle:attacker", &[]);
    battle.breaks("wrong-victor", "with no units left");

    let mut battle = Battle::deployed(1, 1);
    battle.act("end-battle:attacker", &[]);
    battle.gives(Severity::Warning, "wrong-victor", "before its first turn");

    let mut battle = begun(1, 1);
    battle.forged("end-battle:defender", &[], |battle, _| {
        battle.piece("#1").at("Gorzug");
    });
    battle.breaks(
        "wrong-victor",
        "is Gorzug, but the script gives Valmarca: Units of Red that retreat to Valmarca: 1",
    );
}

#[test]
fn an_empty_county_falls_with_no_fight() {
    let mut battle = Battle::of(1, 0);
    assert_said(&battle.act("battle", &[]), "Red wins");
    assert_eq!(
        [battle.get(COUNTY, "victor"), battle.get("#1", "xp")],
        ["red", "1"]
    );
    battle.is_legal();

    assert_said(&Battle::of(0, 1).act("battle", &[]), "nobody to fight");
    assert_said(
        &begun(1, 1).on("valmarca", "battle", &[]),
        "The field is taken",
    );
}
