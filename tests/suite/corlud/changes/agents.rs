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

/// One of Red's agents, who began the season in a county, does these things with middling dice.
pub fn run<'p>(play: &'p mut Play, agent: &str, county: &str, actions: &[&str]) -> &'p mut Play {
    let agent = play.first(&format!("human-{agent}"));
    play.during("agents").posted(&agent, county);
    for action in actions {
        play.dice(&[50]).menu(
            &agent,
            action,
            if *action == "scout" {
                "scout-units"
            } else {
                ""
            },
        );
    }
    play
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
    case.legal(|play| run(play, "explorer", TOWN, &["scout"]).drag(&[explorer], "gorzug"));
    case.error(|play| {
        run(play, "explorer", TOWN, &["scout", "rumours"]).drag(&[explorer], "gorzug")
    });
    case.error(|play| {
        run(play, "explorer", TOWN, &["scout"]).drag(&[explorer], "gorzug");
        play.dice(&[90]).menu(explorer, "rumours", "");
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
            _ = run(play, "diplomat", TOWN, &[])
                .given(PURSE, &[("gold", "500")])
                .dice(&[gifts, 50])
                .menu(diplomat, "bribe", "")
        }
    };
    case.legal(bribe(5));
    case.error(bribe(6)).says("the limit is 250");
    case.error(|play| {
        run(play, "diplomat", TOWN, &[])
            .dice(&[20])
            .forge([diplomat, "stab"], "agent", "total", 75)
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
        .during("agents")
        .menu(PURSE, "hire-wizard", "human-wizard")
        .newest();
    for (action, spell) in deeds {
        play.dice(&[60]).menu(&wizard, action, spell);
    }
}

fn barred_spell(case: &mut RuleCases) {
    let three = &[("learn", "ward"), ("learn", "bolt"), ("learn", "concord")];
    let (learn, cast) = (("learn", "concord"), ("cast", "concord"));
    case.legal(|play| magic(play, &[learn, cast, cast]));
    case.error(|play| magic(play, &[learn, cast, cast, cast]))
        .says("takes 3 power and they have 0");
    case.error(|play| magic(play, &[cast]))
        .says("has not learnt");
    case.error(|play| magic(play, &[("learn", "blight")]));
    case.error(|play| magic(play, three)).says("library");
    case.legal(|play| magic(play.given(HOME, &[("library", "true")]), three));
    case.error(|play| {
        magic(play, &[learn, cast]);
        play.set(&play.newest(), "spent", 0);
    });
}
