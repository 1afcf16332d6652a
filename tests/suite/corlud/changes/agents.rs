//! Explorers, diplomats and wizards.

use liege_rules::Severity::Warning;

use super::armies::invade;
use crate::corlud::play::{HOME, PURSE, Play, Plays, RuleCases, TOWN, run_cases, start};

pub const CASES: Plays = &[
    ("second-action", second_action),
    ("wrong-agent-roll", wrong_agent_roll),
    ("barred-alliance", barred_alliance),
    ("barred-spell", barred_spell),
];

#[test]
fn each_rule_tells_legal_from_illegal() {
    run_cases(CASES);
}

/// One of Red's agents, who began the season in a county, is ordered to do these things there.
pub fn order<'p>(play: &'p mut Play, agent: &str, county: &str, actions: &[&str]) -> &'p mut Play {
    let agent = play.first(&format!("human-{agent}"));
    play.during("orders").posted(&agent, county);
    for &action in actions {
        let choice = if action == "scout" { "scout-units" } else { "" };
        play.menu(&agent, action, choice);
    }
    if !actions.is_empty() {
        play.menu(county, "address", "");
    }
    play
}

/// The same, and the orders are carried out with middling dice.
fn run<'p>(play: &'p mut Play, agent: &str, county: &str, actions: &[&str]) -> &'p mut Play {
    order(play, agent, county, actions)
        .dice(&[50; 3])
        .next_phase()
}

fn second_action(case: &mut RuleCases) {
    let explorer = &start().first("human-explorer");
    case.legal(|play| _ = run(play, "explorer", TOWN, &["scout", "rumours"]));
    case.error(|play| _ = run(play, "explorer", TOWN, &["scout", "rumours", "halt-taxes"]))
        .says("more than twice");
    case.error(|play| _ = run(play, "explorer", TOWN, &["scout", "scout"]))
        .says("repeats");
    case.error(|play| _ = run(play, "diplomat", TOWN, &["poison", "stab"]))
        .says("repeats");
    case.legal(|play| {
        _ = order(play, "explorer", TOWN, &["scout"])
            .dice(&[50])
            .send(explorer, "gorzug")
    });
    case.error(|play| {
        _ = order(play, "explorer", TOWN, &["scout", "rumours"])
            .dice(&[50; 2])
            .send(explorer, "gorzug")
    });
    case.error(|play| {
        order(play, "explorer", TOWN, &["scout"])
            .order(&[explorer], ["rumours", ""], "gorzug")
            .unwrap();
        play.dice(&[50, 90]).next_phase();
    })
    .says("have moved");
    case.error(|play| {
        _ = invade(play, TOWN)
            .menu(TOWN, "plunder", "")
            .menu(TOWN, "plunder", "")
    })
    .says("our reading");
}

fn wrong_agent_roll(case: &mut RuleCases) {
    let diplomat = &start().first("human-diplomat");
    let bribe = |gifts| {
        move |play: &mut Play| {
            _ = order(play, "diplomat", TOWN, &[])
                .given(PURSE, &[("gold", "500")])
                .dice(&[gifts, 50])
                .menu(diplomat, "bribe", "")
                .next_phase()
        }
    };
    case.legal(bribe(5));
    case.error(bribe(6)).says("the limit is 250");
    case.error(|play| {
        order(play, "diplomat", TOWN, &["stab"]).player.clear();
        play.dice(&[20])
            .forge(["", "next-phase"], "agent", "total", 75)
    })
    .says("the dice give 20; rank +55, circumstances -30 = 45")
    .expects("45", "75");
}

fn barred_alliance(case: &mut RuleCases) {
    case.legal(|play| {
        assert_eq!(
            run(play, "diplomat", TOWN, &["ally"]).get(TOWN, "ally"),
            "red"
        )
    });
    case.error(|play| _ = run(play, "diplomat", "corvant", &["ally"]))
        .says("borders none");
    case.error(|play| play.set(TOWN, "ally", "red"));
    case.legal(|play| play.given(TOWN, &[("ally", "red")]).set(TOWN, "ally", ""));
    case.gives(Warning, &[], |play| {
        _ = run(
            play.given(TOWN, &[("ally", "red")]),
            "explorer",
            TOWN,
            &["halt-taxes"],
        )
    });
    case.legal(|play| {
        play.during("administration")
            .given("corvant", &[("ally", "red")]);
        assert_eq!(play.end_phases(1).get("corvant", "ally"), "");
    });
}

/// Red hires a wizard, who does each of these.
fn magic(play: &mut Play, deeds: &[(&str, &str)]) {
    let wizard = play
        .during("orders")
        .menu(PURSE, "hire-wizard", "human-wizard")
        .newest();
    for (action, spell) in deeds {
        play.menu(&wizard, action, spell);
    }
    play.dice(&[60; 3]).next_phase();
}

fn barred_spell(case: &mut RuleCases) {
    let three = &[("learn", "ward"), ("learn", "bolt"), ("learn", "concord")];
    let (learn, cast) = (("learn", "concord"), ("conjure", "concord"));
    case.legal(|play| magic(play, &[learn, cast, cast]));
    case.error(|play| magic(play, &[learn, cast, cast, cast]))
        .says("takes 3 power and they have 0");
    case.error(|play| magic(play, &[("cast", "bolt")]))
        .says("has not learnt");
    case.error(|play| magic(play, &[("learn", "blight")]));
    case.error(|play| magic(play, three)).says("library");
    case.legal(|play| magic(play.given(HOME, &[("library", "true")]), three));
    case.error(|play| {
        magic(play, &[learn, cast]);
        play.set(&play.newest(), "spent", 0);
    });
}
