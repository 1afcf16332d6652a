//! Steps that conflict and cross: the players are told, nobody is accused, and Synchronize recovers.

use super::table::{LOGS, Table};
use super::{END_DAY, both_recruit, market, spend};
use crate::vassal::{Answer, Engine};

const CROSSED: &str = "crossed-steps";

/// A player's next script must only tell them how to recover.
#[track_caller]
fn assert_told(player: &mut Engine, town: &str) {
    let pieces = player.pieces().len();
    player.chat();
    // The script would raise a prompt, which would fail the test.
    player.use_entry(town, "Spend");
    let chat = player.chat();
    assert!(chat.concat().contains("Synchronize"), "{chat:#?}");
    assert_eq!(player.pieces().len(), pieces);
}

#[track_caller]
fn assert_reported_and_recovered(table: &mut Table) {
    assert_told(&mut table.red, "West");
    assert_told(&mut table.blue, "East");
    table.end_logs();
    for log in LOGS {
        let run = table.liege(&["validate", "--deny-warnings", "--format", "json", log]);
        let findings = run.exits(1).findings();
        for finding in &findings {
            assert!(
                finding["rule"].as_str().unwrap().ends_with(CROSSED),
                "{findings:#?}"
            );
            assert!(finding["side"].is_null(), "{finding:#}");
        }
    }

    let [kept, _] = table.ends();
    table.blue.synchronize(&mut table.red);
    assert_eq!(table.agreed().pieces, kept.pieces);
    assert_eq!(table.blue.about().side.as_deref(), Some("Blue"));
    table.begin_logs();
    both_recruit(table);
    table.finish_clean();
}

#[test]
fn both_change_one_field() {
    let table = &mut market();
    table.at_once(|red, blue| {
        spend(red, "Middle", Answer::Give("10"));
        spend(blue, "Middle", Answer::Give("25"));
    });
    assert_reported_and_recovered(table);
}

#[test]
fn one_ends_the_day_while_the_other_recruits() {
    let table = &mut market();
    table.at_once(|red, blue| {
        red.use_button(END_DAY);
        blue.use_choice("East", "Recruit", "Pikes");
    });
    assert_reported_and_recovered(table);
}

#[test]
fn one_takes_the_baton_and_uses_it_while_the_other_ends_the_day() {
    let table = &mut market();
    table.at_once(|red, blue| {
        red.use_button(END_DAY);
        blue.use_button(END_DAY);
        blue.use_button(END_DAY);
    });
    assert_reported_and_recovered(table);
}
