//! Campaigns of Corlud at War, played through the module's menus and audited by `validate`.
//!
//! After every action Vassal must agree with the rules crate's run of the script. The audit, which
//! replays the logs, must then agree with both.

mod cheats;
mod entries;
mod table;

use liege_rules::Lang;

use crate::twin::Step;
use table::{Table, assert_clean};

const RED: &str = "treasury-red";
const BLUE: &str = "treasury-blue";
/// In Two Crowns: Red's field army and its leader, and Blue's.
const HUMANS: [&str; 5] = ["#2", "#3", "#4", "#5", "#6"];
const ORCS: [&str; 6] = ["#10", "#11", "#12", "#13", "#14", "#15"];
const SPEARMEN: &str = "#3";

/// Red makes an ally, conquers Tikkith, overtaxes it into an uprising, builds, and rests in winter.
fn first_year(table: &mut Table) {
    table.until("orders");
    table.on("#8", "ally");
    assert!(table.on("brenna", "address").said.is_empty());
    table.march(&HUMANS, "tikkith");
    assert_eq!(table.get("brenna", "ally"), "red");
    table.join_battle("tikkith");
    table.wound(SPEARMEN, 31);
    table.choose("tikkith", "end-battle", "attacker");
    table.on("tikkith", "conquer");
    assert_eq!(table.get("tikkith", "state"), "revolt");
    table.until("administration");
    table.choose("valmarca", "recruit-novice", "human-spearmen");
    table.until("events");
    // 70 of tax less 30 for the recruits, 20 of tribute, and 16 of upkeep leave 44.
    assert_eq!(table.gold(), [115 + 22, 120 + 28]);

    table.until("administration");
    table.choose("valmarca", "build", "smithy");
    table.set("tikkith", &["Tax level", "Excessive"]);
    table.next();
    table.act(Step::on("tikkith", "roll-state").rolling(&[3, 90]));
    assert_eq!(table.get("tikkith", "state"), "uprising");
    table.join_battle("tikkith");
    table.choose("tikkith", "end-battle", "defender");
    assert_eq!(table.get("tikkith", "state"), "revolt");
    table.set("tikkith", &["Tax level", "Normal"]);
    table.next();
    // No tax in Valmarca, 80 in Tikkith.
    assert_eq!(table.gold(), [137 + 42, 148 + 28]);

    table.play_season();
    assert_eq!(table.get("valmarca", "smithy"), "true");
    assert_eq!(table.gold(), [179 + 2, 176 + 28]);

    table.until("administration");
    table.choose("#1", "equip", "armour");
    assert_eq!(table.get(SPEARMEN, "casualties"), "31");
    table.until("events");
    assert_eq!(table.get(SPEARMEN, "casualties"), "0");
    assert_eq!(table.gold(), [181 - 10 + 37, 204 + 28]);
}

/// Blue conquers Mokdush, builds a road, plunders Khemsu, and works on the Council.
fn second_year(table: &mut Table) {
    table.march(&ORCS, "mokdush");
    table.join_battle("mokdush");
    table.choose("mokdush", "end-battle", "attacker");
    table.on("mokdush", "conquer");
    table.until("administration");
    table.choose("gorzug", "build", "road");
    assert_eq!(table.get("gorzug", "turns_left"), "4");
    table.until("events");
    assert_eq!(table.get(BLUE, "gold"), (232 - 13).to_string());

    table.act(Step::on(BLUE, "event").rolling(&[84]));
    table.until("orders");
    table.on("#16", "rumours");
    table.act(Step::on("#17", "bribe").answering(Some(1)));
    table.on("tikkith", "address");
    table.order(&ORCS, ["order", ""], "khemsu");
    table.act(Step::button("done.mark").rolling(&[60, 90]));
    assert_eq!(table.get("tikkith", "pledge"), "blue");
    table.join_battle("khemsu");
    table.choose("khemsu", "end-battle", "attacker");
    table.on("khemsu", "plunder");
    table.until("events");
    // A caravan, the bribe, the plunder, and half of Mokdush's 40 less 13 of upkeep.
    assert_eq!(
        table.get(BLUE, "gold"),
        (219 + 30 - 100 + 80 + 13).to_string()
    );

    table.march(&ORCS, "mokdush");
    table.until("administration");
    table.choose("mokdush", "recruit-novice", "uruk-crossbowmen");
    table.until("events");
    table.play_season();
    assert_eq!(table.get("gorzug", "road"), "true");
}

#[test]
fn two_years_in_two_languages_break_no_rule() {
    let mut table = Table::start("first-year", Lang::En, "two-crowns");
    first_year(&mut table);
    let first = table.finish();
    let mut table = Table::resume("second-year", Lang::Es, first.last().expect("a log"));
    second_year(&mut table);
    assert_eq!(table.twin.state.properties["year"], "3");
    assert_clean(&[first, table.finish()].concat());
}

#[test]
fn the_short_scenario_is_won_by_surviving() {
    let mut table = Table::start("crown-kept", Lang::En, "uneasy-crown");
    for left in ["4", "3", "2", "1"] {
        assert_eq!(table.get(RED, "reign"), left);
        assert_eq!(table.get(RED, "standing"), "playing");
        table.play_season();
    }
    assert_eq!(table.get(RED, "standing"), "emperor");
    assert_clean(&table.finish());
}

#[test]
fn the_short_scenario_is_won_by_holding_the_emperors_home() {
    let mut table = Table::start("crown-taken", Lang::En, "uneasy-crown");
    let army = ["#10", "#11", "#12", "#13", "#14", "#15", "#16", "#17"];
    table.march(&army, "tikkith");
    table.until("events");
    table.march(&army, "valmarca");
    table.join_battle("valmarca");
    table.choose("valmarca", "end-battle", "attacker");
    table.on("valmarca", "conquer");
    table.until("events");
    table.play_season();
    assert_eq!(table.get(RED, "standing"), "playing");
    table.play_season();
    assert_eq!(table.get(RED, "standing"), "out");
    assert_eq!(table.get("aldemar", "owner"), "neutral");
    assert_eq!(table.get(BLUE, "standing"), "emperor");
    assert_clean(&table.finish());
}
