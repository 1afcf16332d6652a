//! The rules on units, agents, leaders and wizards.

use super::game::{Game, MODULE};
use super::trial::{self, Cases, Trial};

pub const CASES: Cases = &[
    ("agent-limit", agent_limit),
    ("level-mismatch", level_mismatch),
    ("spent-unit", spent_unit),
    ("missing-origin", missing_origin),
    ("foreign-breed", foreign_breed),
    ("foreign-wizard", foreign_wizard),
    ("excess-leaders", excess_leaders),
    ("refused-leader", refused_leader),
    ("refused-ally", refused_ally),
];

#[test]
fn each_rule_tells_legal_from_illegal() {
    trial::on_state(CASES);
}

fn agent_limit(trial: &mut Trial) {
    trial.legal(|game| {
        game.piece("human-explorer").eliminate();
        game.add("human-explorer");
    });
    trial
        .error(|game| _ = game.add("elf-explorer").at("Brenna"))
        .says("Red has 2 explorers")
        .says("in Brenna")
        .blames(2, "Valmarca");
    trial
        .error(|game| _ = game.piece("orc-diplomat").set("owner", "red"))
        .says("Rojo tiene 2 diplomáticos");
    trial.warning(|game| _ = game.add("elf-diplomat").set("owner", "neutral"));
}

fn level_mismatch(trial: &mut Trial) {
    for (xp, earned) in [
        (5, "novice"),
        (6, "regular"),
        (15, "regular"),
        (16, "veteran"),
        (30, "veteran"),
        (31, "elite"),
    ] {
        for level in ["novice", "regular", "veteran", "elite"] {
            let change = |game: &mut Game| {
                _ = game
                    .piece("human-archers")
                    .set("xp", xp)
                    .set("level", level)
            };
            if level == earned {
                trial.legal(change);
            } else {
                trial.error(change).is_certain().blames(1, "Valmarca");
            }
        }
    }
    trial
        .error(|game| _ = game.piece("human-archers").set("xp", i32::MAX))
        .expects("Elite", "Novice");
    trial.legal(|game| _ = game.add("human-wizard").set("xp", 6).set("rank", "acolyte"));
    trial
        .error(|game| _ = game.add("human-wizard").set("rank", "master"))
        .says("provisional figure: CT11");
}

fn spent_unit(trial: &mut Trial) {
    trial.legal(|game| _ = game.add("human-archers").set("morale", 1));
    trial.legal(|game| _ = game.add("human-archers").set("morale", 0).eliminate());
    trial.legal(|game| _ = game.add("human-archers").set("morale", 0).in_hex("0101"));
    trial.error(|game| _ = game.add("human-archers").set("morale", 0));
    trial.warning(|game| _ = game.add("human-archers").set("casualties", 100));
}

fn missing_origin(trial: &mut Trial) {
    trial.legal(|game| _ = game.add("human-militia").set("origin", "").in_hex("0101"));
    trial.legal(|game| {
        _ = game
            .add("human-militia")
            .set("origin", "")
            .set("owner", "neutral")
    });
    trial.warning(|game| _ = game.add("human-militia").set("origin", ""));
}

fn foreign_breed(trial: &mut Trial) {
    trial.legal(|game| _ = game.add("orc-infantry"));
    trial.legal(|game| _ = game.add("troll-war-trolls"));
    trial.legal(|game| _ = game.add("uruk-warg-cavalry").set("owner", "blue"));
    trial
        .error(|game| _ = game.add("uruk-warg-cavalry"))
        .expects("Orcs", "Humans");
}

fn foreign_wizard(trial: &mut Trial) {
    trial.legal(|game| _ = game.add("elf-wizard"));
    trial
        .error(|game| _ = game.add("dwarf-wizard"))
        .says("our reading");
    trial.error(|game| {
        game.piece("treasury-blue").set("culture", "");
        game.add("elf-wizard").set("owner", "blue");
    });
}

/// Gives Red this many human units besides the garrison, and these human leaders.
fn army(units: usize, ranks: &[&str]) -> impl FnOnce(&mut Game) {
    move |game| {
        game.state.pieces.retain(|piece| {
            let is_in_field = piece.property("kind") == Some("leader")
                || piece.property("garrison") == Some("false");
            !is_in_field || piece.property("owner") != Some("red")
        });
        (0..units).for_each(|_| _ = game.add("human-militia"));
        ranks
            .iter()
            .for_each(|rank| _ = game.add("human-leader").set("rank", rank));
    }
}

fn excess_leaders(trial: &mut Trial) {
    trial.legal(army(8, &["sir", "sir"]));
    trial.legal(army(12, &["sir", "sir", "sir", "baron"]));
    trial
        .warning(army(8, &["sir", "sir", "sir"]))
        .expects("at most 2", "3")
        .says("Red has 3 leaders of rank Sir")
        .is_certain();
    // With the garrison, these would be 8 and 12.
    trial
        .warning(army(7, &["sir", "sir"]))
        .expects("at most 1", "2");
    trial.warning(army(11, &["baron"])).is_certain();
    trial
        .warning(army(12, &["count"]))
        .says("provisional figure: CT10");
    trial
        .warning(|game| _ = game.add("elf-leader"))
        .says("cifra provisional: CT10");
    trial.warning(|game| _ = game.piece("human-archers").eliminate());
    trial.legal(|game| _ = game.add("human-leader").eliminate());
    // A private note does not excuse it.
    trial.warning(|game| {
        game.state.withheld = true;
        game.add("human-leader");
    });
}

/// Puts neutrals, who have no limit on leaders, in hexes of the battlefield.
fn field(pieces: &[(&str, &str)]) -> impl FnOnce(&mut Game) {
    move |game| {
        pieces
            .iter()
            .for_each(|(id, hex)| _ = game.add(id).set("owner", "neutral").in_hex(hex))
    }
}

/// Every pair of cultures, and whether `lists` has the second in the first one's entry.
fn pairs(lists: &[(&str, &str)]) -> Vec<(&'static str, &'static str, bool)> {
    let cultures = || {
        MODULE.data.tables["cultures"]
            .rows
            .keys()
            .map(String::as_str)
    };
    let has = |list: &str, culture: &str| list.split(' ').any(|id| id == culture);
    let listed = |one, other| {
        lists
            .iter()
            .any(|(ones, others)| has(ones, one) && has(others, other))
    };
    cultures()
        .flat_map(|one| cultures().map(move |other| (one, other, listed(one, other))))
        .collect()
}

fn refused_leader(trial: &mut Trial) {
    // The rulebook lists the leaders of some cultures, and for the others those whom they refuse.
    let only = [
        ("norse", "human dwarf sibbicai vulfen"),
        ("dwarf maazhat", ""),
        ("elf", "human"),
        ("sylvan", "elf centaur feline human"),
        ("centaur", "elf human"),
    ];
    let never = [
        ("human", "maazhat"),
        ("vulfen feline sibbicai", "troll maazhat ratman"),
        ("orc troll", "dwarf norse elf centaur"),
    ];
    for ((troops, leader, listed), (_, _, refused)) in pairs(&only).into_iter().zip(pairs(&never)) {
        let is_choosy = only.iter().any(|(cultures, _)| cultures.contains(troops));
        let (unit, leader_id) = (format!("{troops}-militia"), format!("{leader}-leader"));
        let pieces = [(unit.as_str(), "0101"), (leader_id.as_str(), "0505")];
        if (troops, leader) == ("dwarf", "norse") {
            trial.warning(field(&pieces)).says("only on occasion");
        } else if troops == leader || listed || !(is_choosy || refused) {
            trial.legal(field(&pieces));
        } else {
            trial.error(field(&pieces)).blames(2, "0505");
        }
    }

    let mixed = |character, hex| {
        [
            ("human-militia", "0101"),
            ("dwarf-militia", "0202"),
            (character, hex),
        ]
    };
    trial.legal(field(&mixed("human-leader", "0101")));
    trial.legal(field(&mixed("human-leader", "0303")));
    trial
        .error(field(&mixed("human-leader", "0202")))
        .expects("Dwarves", "Humans");
    trial.legal(field(&[("dwarf-militia", "0202"), ("elf-wizard", "0303")]));
    trial.error(field(&mixed("elf-wizard", "0202")));
    // An enemy's leader is no concern of theirs.
    trial.legal(|game| {
        field(&[("dwarf-militia", "0101")])(game);
        game.piece("human-leader").in_hex("0101");
    });
}

fn refused_ally(trial: &mut Trial) {
    let feuds = [
        ("norse", "orc troll maazhat"),
        ("dwarf elf sylvan centaur", "orc troll ratman maazhat"),
        ("orc troll maazhat", "norse"),
        ("orc troll ratman maazhat", "dwarf elf sylvan centaur"),
    ];
    for (one, other, at_odds) in pairs(&feuds) {
        let (one, other) = (format!("{one}-militia"), format!("{other}-militia"));
        let pieces = [(one.as_str(), "0101"), (other.as_str(), "0505")];
        if at_odds {
            trial.error(field(&pieces)).blames(2, "0101");
        } else {
            trial.legal(field(&pieces));
        }
    }

    trial
        .error(field(&[
            ("elf-archers", "0101"),
            ("uruk-crossbowmen", "0102"),
        ]))
        .is_certain();
    trial
        .error(field(&[
            ("ratman-wizard", "0101"),
            ("dwarf-militia", "0102"),
        ]))
        .says("Dwarves never fight beside Ratmen")
        .says("our reading");
    trial.legal(|game| {
        game.add("elf-archers").in_hex("0101");
        game.add("orc-archers");
        game.piece("orc-infantry").in_hex("0102");
    });
}
