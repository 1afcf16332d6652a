//! Taxes, recruits, levies, works and the state roll.

use liege_rules::Lang;
use liege_rules::Severity::Warning;

use crate::corlud::play::{HOME, PURSE, Play, Plays, RuleCases, TOWN, WOODS, run_cases, start};

pub const CASES: Plays = &[
    ("wrong-tax", wrong_tax),
    ("barred-recruit", barred_recruit),
    ("barred-levy", barred_levy),
    ("barred-work", barred_work),
    ("early-work", early_work),
    ("barred-repopulation", barred_repopulation),
    ("wrong-state", wrong_state),
    ("unfought-uprising", unfought_uprising),
];

#[test]
fn each_rule_tells_legal_from_illegal() {
    run_cases(CASES);
}

/// Red administers Aldemar, in this state.
pub fn town<'p>(play: &'p mut Play, state: &str) -> &'p mut Play {
    play.during("administration")
        .given(TOWN, &[("owner", "red"), ("state", state)])
}

fn wrong_tax(case: &mut RuleCases) {
    case.legal(|play| {
        town(play, "unrest").set(TOWN, "tax", "excessive");
        play.menu(TOWN, "collect", "");
    });
    case.error(|play| _ = town(play, "revolt").menu(TOWN, "collect", ""))
        .says("su estado es Revueltas");
    case.error(|play| {
        _ = town(play, "calm")
            .menu(TOWN, "collect", "")
            .menu(TOWN, "collect", "")
    });
    case.error(|play| {
        _ = town(play, "calm")
            .menu(TOWN, "build", "road")
            .menu(TOWN, "collect", "")
    });
    case.error(|play| town(play, "calm").forge([TOWN, "collect"], "tax", "amount", 120))
        .says("Dense +100; Normal ×100%; works +0%, culture +0%; this season +0% = 100")
        .says("provisional figure")
        .expects("100", "120");
}

pub fn recruit<'p>(play: &'p mut Play, county: &str, levels: &[&str]) -> &'p mut Play {
    for level in levels {
        play.menu(county, &format!("recruit-{level}"), "human-militia");
    }
    play
}

fn barred_recruit(case: &mut RuleCases) {
    for levels in [&["novice", "novice"][..], &["regular"], &["veteran"]] {
        case.legal(|play| _ = recruit(town(play, "nervous"), TOWN, levels));
    }
    case.error(|play| _ = recruit(town(play, "calm"), TOWN, &["novice"; 3]))
        .expects("at most 2", "3")
        .is_certain();
    case.error(|play| _ = recruit(town(play, "calm"), TOWN, &["regular", "novice"]));
    case.error(|play| _ = recruit(town(play, "calm"), HOME, &["veteran"]));
    case.error(|play| _ = recruit(town(play, "revolt"), TOWN, &["novice"]));
    case.error(|play| {
        _ = recruit(
            town(play, "calm").menu(TOWN, "build", "road"),
            TOWN,
            &["novice"],
        )
    })
    .says("work in progress");
    case.error(|play| {
        let spears = play.spears();
        recruit(
            town(play, "calm").given(&spears, &[("casualties", "20")]),
            HOME,
            &["novice"],
        )
        .menu(&spears, "reinforce", "");
    });

    case.legal(|play| {
        play.during("administration").place("human-militia", HOME);
        play.set(PURSE, "gold", 95);
    });
    case.error(|play| _ = play.during("administration").place("elf-archers", HOME))
        .says("no such unit");
    case.error(|play| _ = play.during("administration").place("human-militia", TOWN))
        .says("does not belong to Red");
    case.error(|play| {
        play.during("administration").place("human-militia", HOME);
        play.set(PURSE, "gold", 95);
        recruit(play, HOME, &["novice"]);
        play.end_phases(1);
    })
    .says("allowance");
    case.error(|play| play.holding(TOWN).set(&start().spears(), "origin", TOWN));
}

/// Blue's orcs stand in a county of Red's.
pub fn besiege<'p>(play: &'p mut Play, county: &str) -> &'p mut Play {
    let orcs = play.first("orc-infantry");
    play.during("armies").holding(county).posted(&orcs, county)
}

fn barred_levy(case: &mut RuleCases) {
    let twice = |play: &mut Play| {
        _ = besiege(play, TOWN)
            .menu(TOWN, "levy", "")
            .end_phases(6)
            .menu(TOWN, "levy", "")
    };
    case.legal(|play| twice(play.at("season", "winter")));
    case.error(twice).says("already called them this year");
    let by_hand = case.gives(Warning, &[], |play| {
        let levy = besiege(play, HOME).place("human-militia", HOME);
        play.set(&levy, "levy", true);
    });
    assert!(
        by_hand
            .0
            .hint
            .unwrap()
            .get(Lang::En)
            .contains("Call the levies")
    );
    case.error(|play| _ = play.during("armies").menu(HOME, "levy", ""))
        .says("nobody is attacking");
    case.error(|play| {
        _ = besiege(play, TOWN)
            .given(TOWN, &[("state", "unrest")])
            .menu(TOWN, "levy", "")
    })
    .says("our reading");
    case.legal(|play| {
        _ = besiege(play, TOWN)
            .given(TOWN, &[("state", "unrest"), ("castle", "true")])
            .menu(TOWN, "levy", "")
    });
    case.error(|play| {
        besiege(play, TOWN)
            .menu(TOWN, "levy", "")
            .unlogged(|play| _ = play.end_phases(6).menu(TOWN, "levy", ""))
    });
}

fn barred_work(case: &mut RuleCases) {
    case.legal(|play| _ = town(play, "calm").menu(TOWN, "build", "tower"));
    case.error(|play| _ = town(play, "nervous").menu(TOWN, "build", "tower"));
    case.error(|play| {
        _ = town(play, "calm")
            .menu(TOWN, "collect", "")
            .menu(TOWN, "build", "tower")
    })
    .says("paid taxes");
    case.error(|play| {
        _ = town(play, "calm")
            .menu(TOWN, "build", "road")
            .menu(TOWN, "build", "tower")
    });
}

fn early_work(case: &mut RuleCases) {
    case.legal(|play| {
        town(play, "calm")
            .menu(TOWN, "build", "tower")
            .end_phases(6);
        assert_eq!(play.get(TOWN, "tower"), "false");
        assert_eq!(play.end_phases(1).get(TOWN, "tower"), "true");
    });
    let by_hand = |turns| {
        move |play: &mut Play| {
            town(play, "calm").set(TOWN, "building", "castle");
            play.set(TOWN, "turns_left", turns);
        }
    };
    case.legal(by_hand(7));
    case.error(by_hand(6)).expects("7", "6");
    case.error(|play| {
        town(play, "calm")
            .menu(TOWN, "build", "castle")
            .set(TOWN, "turns_left", 1)
    })
    .expects("7", "1");
    case.error(|play| play.set(HOME, "castle", true));

    let hurried = |left| {
        move |play: &mut Play| {
            town(play, "calm")
                .menu(TOWN, "build", "castle")
                .unlogged(|play| play.end_phases(2).set(TOWN, "turns_left", left))
        }
    };
    case.legal(hurried(6));
    case.gives(Warning, &[], hurried(5));
    case.error(hurried(1));
}

fn barred_repopulation(case: &mut RuleCases) {
    case.legal(|play| {
        let spears = play.spears();
        play.during("administration")
            .holding(WOODS)
            .posted(&spears, WOODS)
            .menu(WOODS, "settle", "elf");
        assert_eq!(play.end_phases(18).get(WOODS, "culture"), "human");
        assert_eq!(play.end_phases(1).get(WOODS, "culture"), "elf");
    });
    case.legal(|play| {
        town(play, "calm").menu(TOWN, "settle", "elf").end_phases(1);
        assert_eq!(
            play.number(TOWN, "turns_left"),
            9,
            "with no guards it stands still"
        );
    });
    case.error(|play| _ = town(play, "revolt").menu(TOWN, "settle", "elf"));
    case.error(|play| play.set(HOME, "density", "dense"));
    case.error(|play| town(play, "calm").set(TOWN, "culture", "norse"));
}

fn roll(play: &mut Play, face: u32) -> &mut Play {
    play.dice(&[face]).menu(TOWN, "roll-state", "")
}

fn wrong_state(case: &mut RuleCases) {
    let ready = |play: &mut Play| _ = town(play, "calm").end_phases(1);
    case.legal(|play| {
        ready(play);
        roll(play, 20).end_phases(1);
    });
    case.error(|play| {
        ready(play);
        roll(roll(play, 20), 90);
    })
    .says("second time");
    case.error(|play| {
        ready(play);
        roll(play, 20).set(TOWN, "state", "pacified");
    })
    .expects("Calm", "Pacified");
    case.error(|play| {
        ready(play);
        play.dice(&[20])
            .forge([TOWN, "roll-state"], "state", "total", 110);
    })
    .says("rolls 20 + 50 as a base, culture +30 = 100")
    .says("provisional figure")
    .expects("100", "110");
    case.error(|play| play.set(HOME, "mood", 50));
    case.error(|play| play.set(HOME, "for_life", true));
}

fn unfought_uprising(case: &mut RuleCases) {
    let rise = |play: &mut Play| {
        town(play, "calm")
            .during("county-state")
            .given(TOWN, &[("mood", "-200")]);
        assert_eq!(roll(play, 20).get(TOWN, "state"), "uprising");
    };
    case.legal(|play| {
        rise(play);
        play.fight(TOWN).unwrap();
        assert_eq!(play.end_phases(1).get(TOWN, "owner"), "neutral");
    });
    case.error(|play| {
        rise(play);
        play.menu(TOWN, "crush", "");
    });
    case.error(|play| {
        rise(play);
        play.end_phases(7);
    })
    .says("unfought in Aldemar");
}
