//! Cases worked by hand from the rulebook. The module's scripts must reach each figure, since a
//! replay would pass a script that is wrong.

use super::changes::agents::order;
use super::changes::armies::invade;
use super::changes::counties::{besiege, recruit, town};
use super::play::{HOME, PURSE, Play, TOWN, WOODS, start};

fn figure(play: &Play, what: &str, key: &str) -> i64 {
    play.last(what).get(key).unwrap().parse().unwrap()
}

fn breaks(play: &mut Play, rule: &str) -> bool {
    play.auditor.finish().iter().any(|it| it.rule == rule)
}

#[test]
fn eight_humans_give_two_sirs_and_twelve_give_three_and_a_baron() {
    for (units, sirs, barons) in [(8, 2, 0), (11, 2, 0), (12, 3, 1)] {
        for (rank, due) in [("sir", sirs), ("baron", barons)] {
            let mut play = start();
            // It starts with four, a Sir and the garrison.
            (4..units).for_each(|_| _ = play.place("human-militia", HOME));
            let spears = play.trust().spears();
            (usize::from(rank == "sir")..due).for_each(|_| _ = play.menu(&spears, "appoint", rank));
            play.is_clean().menu(&spears, "appoint", rank);
            assert!(breaks(&mut play, "corlud/barred-hire"), "{units} {rank}");
        }
    }
}

#[test]
fn works_take_their_time_by_population_terrain_and_culture() {
    for (county, work, turns) in [
        (WOODS, "road", 8),
        ("grimdal", "road", 4),
        ("urgrash", "smithy", 1),
    ] {
        let mut play = start();
        play.during("administration")
            .holding(county)
            .menu(county, "build", work);
        assert_eq!(play.is_clean().number(county, "turns_left"), turns);
    }
}

#[test]
fn a_base_of_100_with_road_castle_and_temple_is_140() {
    let mut play = start();
    town(&mut play, "calm").given(
        TOWN,
        &[("road", "true"), ("castle", "true"), ("temple", "true")],
    );
    assert_eq!(
        play.menu(TOWN, "collect", "")
            .is_clean()
            .number(TOWN, "takings"),
        140
    );
}

#[test]
fn a_cultures_tax_bonus_needs_its_owner_its_county_and_its_terrain() {
    for (culture, county, tax) in [
        ("dwarf", "grimdal", 105),
        ("dwarf", "borgrund", 70),
        ("human", "grimdal", 70),
    ] {
        let mut play = start();
        play.during("administration")
            .holding(county)
            .given(PURSE, &[("culture", culture)]);
        assert_eq!(
            play.menu(county, "collect", "").number(county, "takings"),
            tax
        );
        assert!(!breaks(&mut play, "corlud/wrong-tax"));
    }
}

#[test]
fn of_75_unspent_37_reach_the_treasury() {
    let mut play = start();
    // The starting army's upkeep is 13.
    play.during("administration")
        .given(HOME, &[("taxed", "normal"), ("takings", "88")]);
    assert_eq!(
        play.end_phases(1).is_clean().number(PURSE, "gold"),
        115 + 37
    );
}

#[test]
fn unrest_recruits_as_one_level_less() {
    for (county, levels, is_lawful) in [
        (TOWN, &["novice"][..], true),
        (TOWN, &["regular"], true),
        (TOWN, &["veteran"], false),
        (TOWN, &["novice", "novice"], false),
        (WOODS, &["novice"], false),
    ] {
        let mut play = start();
        play.during("administration")
            .given(county, &[("owner", "red"), ("state", "unrest")]);
        assert_eq!(
            breaks(recruit(&mut play, county, levels), "corlud/barred-recruit"),
            !is_lawful,
            "{county} {levels:?}"
        );
    }
}

#[test]
fn levies_are_2_4_or_6_novices_who_go_home_with_the_season() {
    for (county, count) in [(WOODS, 2), (HOME, 4), (TOWN, 6)] {
        let mut play = start();
        let levies = |play: &Play| {
            play.pieces("unit")
                .filter(|it| it.property("levy") == Some("true") && it.property("xp") == Some("1"))
                .count()
        };
        assert_eq!(
            levies(besiege(&mut play, county).menu(county, "levy", "")),
            count
        );
        assert_eq!(levies(play.end_phases(3).is_clean()), 0);
    }
}

#[test]
fn resting_in_winter_with_17_xp_and_31_percent_casualties_leaves_13() {
    let mut play = start();
    let spears = play
        .at("season", "winter")
        .during("administration")
        .spears();
    play.given(
        &spears,
        &[("xp", "17"), ("level", "veteran"), ("casualties", "31")],
    );
    play.end_phases(1).is_clean();
    assert_eq!(
        ["xp", "casualties"].map(|it| play.number(&spears, it)),
        [13, 0]
    );
}

#[test]
fn an_agents_totals_of_90_91_175_and_176_earn_0_1_1_and_2() {
    // A novice scouting units adds 25.
    for (faces, total, xp) in [
        (&[65][..], 90, 0),
        (&[66], 91, 1),
        (&[100, 50], 175, 1),
        (&[100, 51], 176, 2),
    ] {
        let mut play = start();
        let explorer = order(&mut play, "explorer", TOWN, &["scout"]).first("human-explorer");
        play.dice(faces).next_phase().is_clean();
        assert_eq!(figure(&play, "agent", "total"), total);
        assert_eq!(play.number(&explorer, "exploration_xp"), 1 + xp);
    }
}

#[test]
fn a_unit_cut_off_and_with_its_origin_lost_loses_3_morale_a_turn() {
    let mut play = start();
    let spears = play.during("county-state").holding("corvant").spears();
    play.posted(&spears, "corvant")
        .given(&spears, &[("origin", TOWN)]);
    play.menu(&play.first("human-leader"), "eliminate", "");
    assert_eq!(
        play.given("corvant", &[("isolated", "true")])
            .end_phases(1)
            .number(&spears, "morale"),
        3
    );
    play.end_phases(6).is_clean();
    assert_eq!(play.last("lost").get("why"), Some("morale"));
    assert_eq!(play.get("corvant", "owner"), "neutral");
}

#[test]
fn plunder_of_a_base_of_40_is_80_in_plains_and_40_in_forest() {
    for (county, loot) in [("tikkith", 80), (WOODS, 40)] {
        let mut play = start();
        invade(&mut play, county)
            .menu(county, "plunder", "")
            .is_clean();
        assert_eq!(play.number(PURSE, "gold"), 115 + loot);
        assert_eq!(
            ["state", "owner"].map(|it| play.get(county, it)),
            ["revolt", "neutral"]
        );
    }
}

#[test]
fn a_dense_human_county_lost_after_5_turns_of_orc_settlement_is_moderate_and_regrows_in_2() {
    let mut play = start();
    play.during("armies").given(
        TOWN,
        &[("owner", "blue"), ("settlers", "orc"), ("turns_left", "4")],
    );
    invade(&mut play, TOWN).menu(TOWN, "conquer", "").is_clean();
    assert_eq!(
        ["culture", "density"].map(|it| play.get(TOWN, it)),
        ["human", "moderate"]
    );

    town(&mut play, "calm")
        .given(TOWN, &[("levied", "0")])
        .menu(TOWN, "settle", "human");
    assert_eq!(play.end_phases(1).get(TOWN, "density"), "moderate");
    assert_eq!(play.end_phases(6).is_clean().get(TOWN, "density"), "dense");
}
