//! Moving, conquering, and what happens to units.

use liege_rules::Severity::{Error, Warning};

use crate::corlud::play::{HOME, PURSE, Play, Plays, RuleCases, TOWN, WOODS, run_cases, start};

pub const CASES: Plays = &[
    ("long-move", long_move),
    ("against-orders", against_orders),
    ("barred-conquest", barred_conquest),
    ("lost-piece", lost_piece),
    ("barred-equipment", barred_equipment),
    ("barred-hire", barred_hire),
    ("wrong-ability", wrong_ability),
    ("unearned-experience", unearned_experience),
    ("unearned-recovery", unearned_recovery),
    ("wrong-morale", wrong_morale),
];

#[test]
fn each_rule_tells_legal_from_illegal() {
    run_cases(CASES);
}

fn march(play: &mut Play, county: &str) {
    play.send(&play.spears(), county);
}

/// Red's spearmen have marched into a county that has no levies left this year.
pub fn invade<'p>(play: &'p mut Play, county: &str) -> &'p mut Play {
    march(play.given(county, &[("levied", "1")]), county);
    play
}

fn win_battle(play: &mut Play) {
    march(play, WOODS);
    play.dice(&[9, 5])
        .menu(WOODS, "battle", "")
        .menu(WOODS, "battle-turn", "")
        .menu(WOODS, "end-battle", "attacker");
}

fn long_move(case: &mut RuleCases) {
    let arrive = |play: &mut Play| play.drag(&[play.spears()], "corvant");
    case.legal(|play| play.unlogged(|play| arrive(play.end_phases(9))));
    case.error(|play| play.unlogged(|play| arrive(play.end_phases(3))))
        .says("between the two saves");
}

fn against_orders(case: &mut RuleCases) {
    let spears = &start().spears();
    case.legal(|play| march(play, TOWN));
    case.error(|play| play.during("armies").drag(&[spears], TOWN))
        .says("from Valmarca to Aldemar, with no order");
    case.error(|play| play.send(spears, TOWN).drag(&[spears], WOODS))
        .says("from Aldemar to Brenna");
    case.error(|play| play.send(spears, TOWN).drag(&[spears], HOME));
    case.legal(|play| {
        play.send(spears, TOWN).drag(&[spears], WOODS);
        play.drag(&[spears], TOWN);
    });
    for row in ["human-leader", "human-explorer", "human-diplomat"] {
        case.legal(|play| _ = play.send(&play.first(row), "gorzug"));
        case.error(|play| play.drag(&[play.first(row)], "gorzug"));
    }
}

fn barred_conquest(case: &mut RuleCases) {
    for action in ["conquer", "plunder"] {
        case.legal(|play| _ = invade(play, TOWN).menu(TOWN, action, ""));
        case.error(|play| _ = play.during("armies").menu(TOWN, action, ""))
            .says("has no army there");
    }
    case.error(|play| {
        play.during("armies").posted(&start().spears(), TOWN);
        play.menu(TOWN, "conquer", "");
    })
    .says("has not beaten its levies")
    .says("our reading");
    case.legal(|play| {
        win_battle(play);
        play.menu(WOODS, "conquer", "");
    });
    case.error(|play| {
        march(play, TOWN);
        play.menu(TOWN, "conquer", "");
    })
    .says("still defended");
    case.error(|play| {
        _ = invade(play.given(TOWN, &[("ally", "red")]), TOWN).menu(TOWN, "plunder", "")
    })
    .says("is its ally");
    case.error(|play| play.during("armies").set(TOWN, "owner", "red"));
    case.error(|play| play.holding(TOWN).set(TOWN, "owner", "neutral"));
}

fn lost_piece(case: &mut RuleCases) {
    let militia = |play: &Play| play.first("orc-militia");
    case.legal(|play| {
        play.player = "blue".into();
        play.menu(&militia(play), "eliminate", "");
        play.menu(&play.first("orc-leader"), "eliminate", "");
    });
    case.gives(Warning, &[], |play| {
        _ = play.menu(&play.first("orc-explorer"), "eliminate", "")
    });
    case.gives(Error, &["excess-leaders"], |play| {
        let unit = militia(play);
        play.posted(&unit, HOME).menu(&unit, "eliminate", "");
    })
    .says("without a battle");
    case.error(|play| {
        let explorer = play.first("human-explorer");
        play.menu(&explorer, "eliminate", "")
            .end_phases(1)
            .drag(&[&explorer], HOME);
    })
    .says("back from the fallen");
    case.gives(Error, &["excess-leaders"], |play| {
        play.set(&militia(play), "owner", "red")
    });
}

fn barred_equipment(case: &mut RuleCases) {
    let spears = &start().spears();
    let built = &[("smithy", "true"), ("stables", "true")];
    case.legal(|play| {
        _ = play
            .given(HOME, built)
            .menu(spears, "equip", "armour")
            .end_phases(6)
    });
    case.legal(|play| {
        play.given(HOME, built).set(spears, "armour", true);
        play.set(PURSE, "gold", 105);
    });
    case.error(|play| _ = play.menu(spears, "equip", "armour"))
        .says("Smithy");
    case.error(|play| play.set(spears, "melee_weapons", true));
    case.error(|play| _ = play.given(HOME, built).menu(spears, "equip", "horses"))
        .says("not cavalry");
}

fn barred_hire(case: &mut RuleCases) {
    let spears = &start().spears();
    let bereave = |play: &mut Play| _ = play.menu(&play.first("human-leader"), "eliminate", "");
    case.error(|play| {
        bereave(play);
        play.menu(spears, "appoint", "sir");
    })
    .expects("at most 1", "2");
    case.legal(|play| {
        bereave(play.at("season", "winter").during("county-state"));
        play.end_phases(1).menu(spears, "appoint", "sir");
    });
    case.gives(Error, &["excess-leaders"], |play| {
        _ = play.menu(&play.first("human-leader"), "promote", "")
    });
    case.gives(Error, &["excess-leaders"], |play| {
        _ = play.place("human-leader", HOME)
    });
}

fn wrong_ability(case: &mut RuleCases) {
    let spears = &start().spears();
    let veteran = &[("xp", "16"), ("level", "veteran")];
    case.legal(|play| _ = play.given(spears, veteran).menu(spears, "train", "fierce"));
    case.error(|play| play.set(spears, "ability1", "fierce"))
        .says("may have 0");
    case.error(|play| {
        _ = play
            .given(spears, veteran)
            .menu(spears, "train", "fierce")
            .menu(spears, "train", "swift")
    });
    case.error(|play| {
        play.given(spears, veteran)
            .menu(spears, "train", "fierce")
            .set(spears, "ability1", "swift")
    });
}

fn unearned_experience(case: &mut RuleCases) {
    case.legal(|play| {
        win_battle(play);
        assert_eq!(play.number(&play.spears(), "xp"), 2);
    });
    case.error(|play| play.set(&play.spears(), "xp", 5))
        .expects("1", "5")
        .blames(1, "Valmarca");
    case.error(|play| play.set(&play.first("human-explorer"), "subversion_xp", 2));
    // Experience that is borrowed for one roll is found out, though it is given back.
    case.error(|play| {
        let diplomat = &play.first("human-diplomat");
        super::agents::order(play, "diplomat", TOWN, &["stab"]).set(
            diplomat,
            "assassination_xp",
            16,
        );
        play.dice(&[20])
            .next_phase()
            .set(diplomat, "assassination_xp", 6);
    })
    .expects("6", "16");
}

fn unearned_recovery(case: &mut RuleCases) {
    let spears = &start().spears();
    let hurt = |play: &mut Play, casualties| {
        _ = play
            .during("administration")
            .given(spears, &[("casualties", casualties)])
    };
    for (casualties, right, wrong) in [("90", "reinforce", "reform"), ("91", "reform", "reinforce")]
    {
        case.legal(|play| {
            hurt(play, casualties);
            play.menu(spears, right, "");
        });
        case.error(|play| {
            hurt(play, casualties);
            play.menu(spears, wrong, "");
        });
    }
    case.error(|play| {
        hurt(play, "30");
        play.set(spears, "casualties", 0);
    })
    .expects("30", "0");
    case.legal(|play| {
        march(
            play.at("season", "winter")
                .holding(TOWN)
                .given(spears, &[("casualties", "30")]),
            TOWN,
        );
        assert_eq!(play.end_phases(2).number(spears, "casualties"), 30);
    });
}

fn wrong_morale(case: &mut RuleCases) {
    let spears = &start().spears();
    case.legal(|play| {
        play.during("county-state")
            .given(spears, &[("morale", "3")]);
        assert_eq!(play.end_phases(1).number(spears, "morale"), 5);
        assert_eq!(play.end_phases(6).number(spears, "morale"), 6);
    });
    case.error(|play| play.set(spears, "morale", 8))
        .expects("6", "8");
}
