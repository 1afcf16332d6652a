//! Online play: two Vassals on Vassal's own server, with their messages made to cross.

mod conflicts;
mod corlud;
mod table;

use crate::module::Module;
use crate::vassal::{Answer, Click, Engine};
use table::{Table, field};

const END_DAY: &str = "End the day";

/// Red holds West and Blue holds East, each with 100 gold.
fn market() -> Table {
    Table::start(Module::of("tests/modules/market"), "Start")
}

#[track_caller]
fn spend(player: &mut Engine, town: &str, answer: Answer) {
    Click::entry(player, town, "Spend").make_answering(player, &[answer]);
}

/// The gold of West and of East, on which both ends must agree.
#[track_caller]
fn gold(table: &mut Table) -> [i32; 2] {
    let game = table.agreed();
    ["west", "east"].map(|town| field(&game, town, "gold").parse().unwrap())
}

fn both_recruit(table: &mut Table) {
    let [west, east] = gold(table);
    table.at_once(|red, blue| {
        red.use_choice("West", "Recruit", "Foot");
        blue.use_choice("East", "Recruit", "Horse");
    });
    assert_eq!(gold(table), [west - 1, east - 2]);

    // A script finds its piece by the serial, so each die must reach the right one.
    table.at_once(|red, blue| {
        red.with_dice(&[3], |red| red.use_entry("Foot", "Drill"));
        blue.with_dice(&[5], |blue| blue.use_entry("Horse", "Drill"));
    });
    let game = table.agreed();
    let units = ["foot", "horse"].map(|id| ["owner", "xp"].map(|name| field(&game, id, name)));
    assert_eq!(units, [["red", "3"], ["blue", "5"]]);
}

fn blue_acts_while_red_is_asked(table: &mut Table) {
    let [west, east] = gold(table);
    spend(&mut table.red, "West", Answer::KeepOpen);
    spend(&mut table.blue, "East", Answer::Give("7"));
    table.deliver();
    table.red.resume(&[Answer::Give("30")]);
    assert_eq!(gold(table), [west - 30, east - 7]);
}

fn both_end_the_day(table: &mut Table) {
    table.at_once(|red, blue| {
        red.use_button(END_DAY);
        blue.use_button(END_DAY);
    });
    // Red held the baton, so Blue's press only took it.
    assert_eq!(table.agreed().properties["day"], "2");
    table.blue.use_button(END_DAY);
    assert_eq!(table.agreed().properties["day"], "3");
    table.red.use_button(END_DAY);
    assert_eq!(table.agreed().properties["day"], "3");
    table.red.use_button(END_DAY);
    assert_eq!(table.agreed().properties["day"], "4");
}

#[test]
fn what_two_players_may_do_at_once_comes_out_right() {
    let table = &mut market();
    both_recruit(table);
    blue_acts_while_red_is_asked(table);
    let before = gold(table);
    both_end_the_day(table);
    // Three days, each with 10 of income and 1 of upkeep.
    assert_eq!(gold(table), before.map(|gold| gold + 27));
    table.finish_clean();
}
