//! Steps that conflict and cross: the players are told, nobody is accused, and Synchronize recovers.

use super::table::{LOGS, Table};
use super::{END_DAY, both_recruit, market, spend};
use crate::vassal::{Answer, Engine};

const CROSSED: &str = "game/crossed-steps";

/// A player's next script must do nothing but tell both players how to recover.
#[track_caller]
fn assert_told(player: &mut Engine, other: &mut Engine) {
    player.chat();
    other.chat();
    // If the script ran, its prompt would fail the test.
    player.use_entry("West", "Spend");
    player.exchange_with(other);
    for chat in [player.chat(), other.chat()] {
        assert!(chat.concat().contains("Synchronize"), "{chat:#?}");
    }
}

#[track_caller]
fn assert_reported_and_recovered(table: &mut Table) {
    table.end_logs();
    for log in LOGS {
        let run = table.liege(&["validate", "--deny-warnings", "--format", "json", log]);
        let mut findings = run.exits(1).findings();
        findings.retain(|finding| finding["severity"] != "note");
        for finding in &findings {
            assert_eq!(finding["rule"], CROSSED, "{findings:#?}");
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
    assert_told(&mut table.red, &mut table.blue);
    assert_reported_and_recovered(table);
}

#[test]
fn one_ends_the_day_while_the_other_recruits() {
    let table = &mut market();
    table.at_once(|red, blue| {
        red.use_button(END_DAY);
        blue.use_choice("East", "Recruit", "Pikes");
    });
    assert_told(&mut table.blue, &mut table.red);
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
    assert_told(&mut table.red, &mut table.blue);
    assert_reported_and_recovered(table);
}

#[test]
fn one_goes_on_to_another_step_before_the_conflict_arrives() {
    let table = &mut market();
    table.at_once(|red, blue| {
        spend(red, "Middle", Answer::Give("10"));
        spend(blue, "Middle", Answer::Give("25"));
        spend(blue, "East", Answer::Give("1"));
    });
    assert_told(&mut table.red, &mut table.blue);
    assert_reported_and_recovered(table);
}

#[test]
fn one_changes_a_field_while_the_other_is_asked_about_it() {
    let table = &mut market();
    spend(&mut table.red, "Middle", Answer::KeepOpen);
    spend(&mut table.blue, "Middle", Answer::Give("25"));
    table.deliver();
    table.red.resume(&[Answer::Give("10")]);
    assert_eq!(super::field(&table.agreed(), "middle", "gold"), "65");
    both_recruit(table);
    table.finish_clean();
}
