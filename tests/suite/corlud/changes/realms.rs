//! The set-up, the turn, the treasury and the crown.

use liege_rules::Severity::{Error, Note, Warning};

use super::counties::recruit;
use crate::corlud::game::MODULE;
use crate::corlud::play::{HOME, PURSE, Play, Plays, RuleCases, TOWN, run_cases, start};
use crate::corlud::simulation::table::empty_map;

pub const CASES: Plays = &[
    ("wrong-set-up", wrong_set_up),
    ("out-of-turn", out_of_turn),
    ("early-end", early_end),
    ("wrong-event", wrong_event),
    ("unbalanced-gold", unbalanced_gold),
    ("lost-home", lost_home),
    ("wrong-election", wrong_election),
    ("false-victory", false_victory),
    ("unchecked-turns", unchecked_turns),
];

#[test]
fn each_rule_tells_legal_from_illegal() {
    run_cases(CASES);
}

fn found(play: &mut Play) -> &mut Play {
    play.state = empty_map(&MODULE.data);
    play.trust().menu(HOME, "found", "human-spearmen")
}

#[test]
fn a_player_with_no_side_founds_for_each_side_in_turn() {
    let mut play = start();
    play.player.clear();
    found(&mut play)
        .menu("faylen", "found", "sylvan-archers")
        .is_clean();
    let owners = [HOME, "faylen"].map(|county| play.get(county, "owner"));
    assert_eq!(owners, ["red", "blue"]);
}

fn wrong_set_up(case: &mut RuleCases) {
    case.legal(|play| {
        let explorer = recruit(found(play), HOME, &["novice"; 7]).first("human-explorer");
        play.menu(&explorer, "regular", "").end_phases(1);
        assert_eq!(play.number(PURSE, "gold"), 150 - 7 * 20 + 100);
    });
    case.error(|play| _ = play.menu(&play.first("human-explorer"), "regular", ""));
    case.error(|play| {
        play.player = "green".into();
        play.menu("faylen", "found", "sylvan-archers");
    })
    .says("the game has begun");
    case.gives(Error, &["home-county"], |play| {
        play.set(PURSE, "culture", "norse")
    });
}

fn out_of_turn(case: &mut RuleCases) {
    case.legal(|play| play.during("armies").wind("phase", "administration"));
    case.error(|play| play.during("orders").wind("phase", "administration"))
        .says("not played: Orders");
    case.error(|play| play.during("administration").wind("phase", "county-state"))
        .says("not played: Administration");
    case.error(|play| play.during("armies").wind("phase", "agents"))
        .says("moved back");
    case.gives(Warning, &[], |play| _ = play.menu(HOME, "collect", ""))
        .expects("Administration", "Events");
    case.error(|play| _ = play.during("armies").menu(HOME, "roll-state", ""));
}

fn early_end(case: &mut RuleCases) {
    case.legal(|play| {
        play.during("orders").menu("", "done.mark", "").player = "blue".into();
        assert_eq!(play.menu("", "next-phase", "").phase(), "armies");
    });
    case.gives(Warning, &[], |play| {
        _ = play.during("orders").menu("", "next-phase", "")
    })
    .says("Red ends the phase Orders, and Blue is not done");
    case.gives(Warning, &[], |play| {
        _ = play.send(&play.spears(), TOWN).next_phase()
    })
    .says("the battle of Aldemar unfought");
}

fn wrong_event(case: &mut RuleCases) {
    case.legal(|play| _ = play.dice(&[12]).menu(PURSE, "event", "").end_phases(1));
    case.error(|play| {
        _ = play
            .dice(&[12])
            .menu(PURSE, "event", "")
            .dice(&[100])
            .menu(PURSE, "event", "")
    })
    .says("after Bandits");
}

fn unbalanced_gold(case: &mut RuleCases) {
    case.legal(|play| _ = play.end_phases(6));
    case.error(|play| {
        play.during("administration")
            .menu(HOME, "recruit-novice", "human-heavy-cavalry");
        play.set(PURSE, "gold", 160);
    })
    .says("“Gold: 160”, but the sum is: brought forward +115; Recruit novices -5 = 110")
    .expects("110", "160");
    case.error(|play| _ = play.during("administration").place("human-militia", HOME))
        .expects("95", "115");
    case.error(|play| play.set(HOME, "takings", 10));
    case.gives(Error, &["out-of-range"], |play| {
        _ = recruit(found(play), HOME, &["novice"; 8])
    })
    .says("but has 10");
    case.error(|play| {
        play.during("administration").player.clear();
        play.forge(["", "next-phase"], "books", "upkeep", 0)
    })
    .says("takings 70 + tribute 0 − upkeep 13 = 57")
    .expects("13", "0");
    case.gives(Note, &[], |play| {
        _ = play.dice(&[40]).menu(PURSE, "adjust", "")
    })
    .says("+40");
}

/// Red takes Blue's home, from which its army and garrison are gone.
fn sack(play: &mut Play) -> &mut Play {
    let spears = play.spears();
    play.state.pieces.retain(|piece| {
        piece.property("owner") != Some("blue")
            || !["unit", "leader"].contains(&piece.property("kind").unwrap())
    });
    play.during("armies")
        .posted(&spears, "gorzug")
        .given(&spears, &[("morale", "15")])
        .menu("gorzug", "conquer", "")
}

fn lost_home(case: &mut RuleCases) {
    case.legal(|play| {
        sack(play);
        assert_eq!(
            [PURSE, "treasury-blue"].map(|it| play.number(it, "gold")),
            [175, 60]
        );
        assert_eq!(
            play.end_phases(14).get("treasury-blue", "standing"),
            "playing"
        );
        assert_eq!(play.end_phases(1).get("treasury-blue", "standing"), "out");
        assert_eq!(play.last("win").get("by"), Some("survival"));
    });
    case.error(|play| sack(play).end_phases(3).set("treasury-blue", "exile", 1))
        .expects("2", "1");
}

/// Red holds or is promised this many counties, as the Council is about to meet.
fn canvass(play: &mut Play, votes: usize) -> &mut Play {
    let counties = MODULE.data.tables["county"].rows.keys();
    let voters: Vec<_> = counties
        .filter(|it| ![HOME, "gorzug"].contains(&it.as_str()))
        .take(votes - 1)
        .collect();
    play.change(&voters, |county| county.properties.insert("pledge", "red"));
    play.at("year", "3")
        .at("season", "winter")
        .during("county-state")
        .end_phases(1)
}

fn wrong_election(case: &mut RuleCases) {
    case.legal(|play| assert_eq!(canvass(play, 26).number(PURSE, "reign"), 0));
    case.legal(|play| assert_eq!(canvass(play, 27).number(PURSE, "reign"), 10));
    case.error(|play| canvass(play, 27).set(PURSE, "reign", 1))
        .expects("10", "1");
    case.error(|play| play.set(TOWN, "pledge", "red"));
}

fn false_victory(case: &mut RuleCases) {
    case.legal(|play| {
        play.during("county-state").given(PURSE, &[("reign", "2")]);
        assert_eq!(play.end_phases(1).get(PURSE, "standing"), "playing");
        assert_eq!(play.end_phases(6).get(PURSE, "standing"), "emperor");
    });
    case.legal(|play| {
        let counties: Vec<_> = MODULE.data.tables["county"].rows.keys().collect();
        sack(play).change(&counties, |county| county.properties.insert("owner", "red"));
        assert_eq!(
            play.during("administration")
                .end_phases(2)
                .last("win")
                .get("by"),
            Some("counties")
        );
    });
    case.error(|play| play.set(PURSE, "standing", "emperor"));
    case.error(|play| play.set("treasury-blue", "standing", "out"));
}

fn unchecked_turns(case: &mut RuleCases) {
    case.legal(|play| play.unlogged(|_| {}));
    case.gives(Note, &[], |play| {
        play.unlogged(|play| _ = play.end_phases(6))
    })
    .says("from Spring 1, Events to Summer 1, Events")
    .says("Gold");
}
