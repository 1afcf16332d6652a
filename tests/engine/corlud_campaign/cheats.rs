//! One season of cheating, in which each cheat must be caught by its own rule.

use std::fs;
use std::path::Path;

use liege_rules::{Lang, Record};
use liege_vassal::save::Recording;

use super::table::{Table, corlud, findings};
use super::{RED, SPEARMEN};
use crate::twin::Step;

/// A cheat's phase, the rules that must catch it, and the function that commits it.
type Cheat = (&'static str, &'static str, fn(&mut Table));

const CHEATS: &[Cheat] = &[
    ("events", "wrong-event", |table| {
        table.act(Step::on(RED, "event").rolling(&[17]));
        table.act(Step::on(RED, "event").rolling(&[100]));
    }),
    ("events", "out-of-turn", |table| {
        drop(table.on("valmarca", "collect"))
    }),
    ("orders", "agent-limit", |table| {
        drop(table.choose(RED, "hire-diplomat", "novice"))
    }),
    (
        "orders",
        "second-action barred-alliance barred-spell",
        |table| {
            table.choose("#7", "scout", "scout-units");
            table.order(&["#7"], ["rumours", ""], "aldemar");
            table.order(&["#8"], ["ally", ""], "hrafnes");
            let wizard = table.obtain(RED, "hire-wizard", "human-wizard");
            table.choose(&wizard, "learn", "concord");
            table.order(&[&*wizard; 3], ["conjure", "concord"], "valmarca");
            table.act(Step::button("next-phase").rolling(&[50, 50, 50, 70, 70, 70]));
        },
    ),
    ("armies", "against-orders", |table| {
        table.drag(&["#5"], "vermik")
    }),
    ("armies", "against-orders", |table| {
        table.drag(&["#16"], "valmarca")
    }),
    ("armies", "garrison", |table| table.drag(&["#1"], "aldemar")),
    ("armies", "barred-conquest", |table| {
        table.drag(&["#2"], "brenna");
        table.on("brenna", "conquer");
    }),
    ("armies", "barred-conquest", |table| {
        table.drag(&["#4"], "rakhsi");
        table.on("rakhsi", "plunder");
    }),
    ("armies", "barred-levy", |table| {
        drop(table.on("brenna", "levy"))
    }),
    ("administration", "wrong-tax", |table| {
        drop(table.on("valmarca", "collect"))
    }),
    ("administration", "barred-recruit", |table| {
        drop(table.choose("valmarca", "recruit-veteran", "human-militia"))
    }),
    ("administration", "barred-equipment", |table| {
        drop(table.choose(SPEARMEN, "equip", "armour"))
    }),
    ("administration", "barred-hire", |table| {
        drop(table.choose(SPEARMEN, "appoint", "baron"))
    }),
    ("administration", "barred-work", |table| {
        drop(table.choose("valmarca", "build", "castle"))
    }),
    ("administration", "barred-repopulation", |table| {
        drop(table.choose("brenna", "settle", "elf"))
    }),
    ("administration", "early-work", |table| {
        table.add("valmarca", "turns_left", -1)
    }),
    ("administration", "unbalanced-gold", |table| {
        table.add(RED, "gold", 50)
    }),
    ("administration", "unearned-experience", |table| {
        table.add(SPEARMEN, "xp", 5)
    }),
    ("administration", "wrong-morale", |table| {
        table.add("#2", "morale", 1)
    }),
    ("county-state", "wrong-state", |table| {
        table.act(Step::on("brenna", "roll-state").rolling(&[20]));
        table.act(Step::on("brenna", "roll-state").rolling(&[90]));
    }),
    ("county-state", "wrong-state", |table| {
        table.set("gorzug", &["Correct", "State", "Nervous"])
    }),
    ("county-state", "wrong-election", |table| {
        table.add(RED, "reign", 1)
    }),
    ("county-state", "false-victory", |table| {
        table.set("treasury-blue", &["Correct", "Standing", "Emperor"])
    }),
];

/// The steps, from 1, in which the votes were counted.
fn polls(log: &Path) -> Vec<u64> {
    let log = Recording::open(fs::read(log).expect("a file")).expect("a log");
    let (mut game, mut step, mut polls) = (log.start(None), 0, Vec::new());
    while game.step().is_some() {
        step += 1;
        let records = game.values_assigned(Record::PROPERTY);
        polls.extend(
            records
                .iter()
                .any(|record| record.contains(" action id=poll "))
                .then_some(step),
        );
    }
    polls
}

#[test]
fn each_cheat_is_caught_by_its_rule() {
    let mut table = Table::start("cheats", Lang::En, "two-crowns");
    table.breaks_rules = true;
    table.act(Step::on(RED, "adjust").answering(Some(500)));
    // Counting the votes changes nothing, so it marks in the log where each cheat starts and ends.
    table.on(RED, "poll");
    for &(phase, _, cheat) in CHEATS {
        let name = &corlud().table("phases").rows[phase].name;
        if !name.matches(&table.twin.state.properties["phase"]) {
            table.until(phase);
        }
        cheat(&mut table);
        table.on(RED, "poll");
    }
    table.next();
    let logs = table.finish();

    let (polls, findings) = (polls(&logs[0]), findings(&logs, 1));
    assert_eq!(polls.len(), CHEATS.len() + 1);
    let mut missed = Vec::new();
    for (&(_, rule, _), steps) in CHEATS.iter().zip(polls.windows(2)) {
        let during = findings.iter().filter(|finding| {
            finding["step"]
                .as_u64()
                .is_some_and(|step| (steps[0]..steps[1]).contains(&step))
        });
        let rules: Vec<_> = during
            .filter_map(|finding| finding["rule"].as_str())
            .collect();
        if !(rule.split(' ')).all(|it| rules.contains(&format!("corlud/{it}").as_str())) {
            missed.push(format!("{rule} in steps {steps:?}, which have {rules:?}"));
        }
    }
    assert_eq!(missed, [""; 0], "{findings:#?}");
}
