//! Every scripted entry and button, including those that the tour's opening position does not offer.

use std::collections::BTreeSet;
use std::mem;

use liege_rules::Lang;

use super::table::{Table, corlud};
use super::{RED, SPEARMEN};
use crate::twin::{REFEREE, Step, Twin};

const LEADER: &str = "#6";
const EXPLORER: &str = "#7";
const DIPLOMAT: &str = "#8";

/// Founds a realm in a game with no scenario. Returns the actions used.
fn found_a_realm() -> BTreeSet<(String, String)> {
    let mut table = Table::of("founding", Twin::new_game(corlud(), Lang::En, "green"));
    let placed = table.obtain_all("skarvik", "found", "norse-heavy-infantry");
    let [_garrison, explorer, diplomat] = <[_; 3]>::try_from(placed).expect("three pieces");
    table.on(&explorer, "regular");
    table.on(&diplomat, "regular");
    assert_eq!(
        [
            table.get(&explorer, "subversion_xp"),
            table.get(&diplomat, "influence_xp")
        ],
        ["1", "6"]
    );
    table.choose("skarvik", "recruit-regular", "norse-infantry");
    let veterans = table.obtain("skarvik", "recruit-veteran", "norse-militia");
    assert_eq!(table.get(&veterans, "ability1"), "shield-wall");
    table.on("treasury-green", "event");
    assert_eq!(
        table.get("treasury-green", "gold"),
        (150 - 49 - 40 + 100).to_string()
    );
    table.act(Step::button("standing.choices").choosing("levies-never"));
    table.act(Step::button("standing.choices").choosing("list"));
    let used = mem::take(&mut table.used);
    table.finish();
    used
}

fn hire(table: &mut Table) -> String {
    table.act(Step::on(RED, "adjust").answering(Some(900)));
    let explorer = table.obtain(RED, "hire-explorer", "novice");
    let diplomat = table.obtain(RED, "hire-diplomat", "regular");
    let wizard = table.obtain(RED, "hire-wizard", "orc-wizard");
    table.on(&explorer, "eliminate");
    table.on(&diplomat, "eliminate");
    wizard
}

/// One season's orders, with far more for each agent than the rules allow.
fn give_orders(table: &mut Table, wizard: &str) {
    table.until("orders");
    table.act(Step::button("done.who"));
    let order = table.obtain(SPEARMEN, "order", "");
    table.on(&order, "tear-up");
    for spell in ["scrying", "blight", "bolt"] {
        table.choose(wizard, "learn", spell);
    }
    table.choose("gorzug", "build", "tower");
    table.set("gorzug", &["Correct", "Add the temple"]);

    table.order(&[wizard], ["conjure", "blight"], "aldemar");
    table.choose(EXPLORER, "scout", "scout-units");
    table.on(EXPLORER, "halt-work");
    table.on(EXPLORER, "halt-taxes");
    table.order(&[EXPLORER], ["disable", "temple"], "gorzug");
    table.twin.take_side("red");
    table.on("#12", "sabotage");
    table.twin.take_side(REFEREE);
    table.order(&[DIPLOMAT], ["ally", ""], "brenna");
    table.on(EXPLORER, "rumours");
    for deed in ["bribe", "poison", "stab"] {
        table.on(DIPLOMAT, deed);
    }
    table.on("gorzug", "address");
    table.on(DIPLOMAT, "sound");
    table.order(
        &[LEADER, EXPLORER, DIPLOMAT, wizard],
        ["order", ""],
        "silvarien",
    );
    table.order(&["#5"], ["order", ""], "caer-ithel");
    let dice = [70, 95, 100, 100, 50, 96, 50, 96, 50, 96, 50, 96, 50];
    table.act(Step::button("done.mark").rolling(&dice));
    assert_eq!(table.get("aldemar", "tax_change"), "-50");
    assert_eq!(table.get("gorzug", "disabled"), "temple");
    assert_eq!(table.get("#12", "disabled"), "true");
    assert_eq!(table.get("brenna", "owner"), "red");
    assert_eq!(table.get("#5", "bound"), "caer-ithel");
    table.choose(wizard, "cast", "bolt");

    for (piece, kind) in [
        ("#1", "unit"),
        (LEADER, "leader"),
        (wizard, "wizard"),
        (EXPLORER, "explorer"),
        (DIPLOMAT, "diplomat"),
    ] {
        let spot = corlud().spot(&mut table.twin.engine, &corlud().place("faylen", None));
        let said = table.twin.drop(Step::on(piece, "stray"), &spot).said;
        assert!(said[0].get(Lang::En).contains("only by secret orders"));
        table.used.insert((kind.into(), "stray".into()));
    }
    table.on(wizard, "eliminate");
}

fn fight(table: &mut Table) {
    table.set("aldemar", &["Correct", "Add the castle"]);
    table.drag(&["#2", SPEARMEN], "aldemar");
    table.on("aldemar", "levy");
    for menu in ["aldemar", "battle"] {
        table.on("aldemar", "battle");
        table.on(menu, "battle-turn");
        table.on(menu, "call-off");
    }
    table.on("aldemar", "battle");
    for action in ["battle-figures", "credit", "credit-alone", "ram"] {
        table.on(SPEARMEN, action);
    }
    table.wound(SPEARMEN, 30);
    table.wound("#2", 95);
    table.choose("battle", "end-battle", "attacker");
    table.choose("aldemar", "raze", "castle");
    table.on("aldemar", "plunder");
    table.on("aldemar", "conquer");
    table.on(SPEARMEN, "reinforce");
    table.on("#2", "reform");

    for (county, menu, army) in [("tikkith", "tikkith", "#4"), ("mokdush", "battle", "#14")] {
        table.drag(&[army], county);
        table.on(county, "battle");
        table.on(menu, "quick-battle");
    }
}

fn govern(table: &mut Table) {
    table.on("valmarca", "collect");
    table.choose("valmarca", "recruit-novice", "human-militia");
    table.choose("valmarca", "settle", "elf");
    table.on("valmarca", "abandon");
    table.choose(SPEARMEN, "equip", "melee-weapons");
    table.choose("#1", "train", "fierce");
    let baron = table.obtain(SPEARMEN, "appoint", "baron");
    table.on(&baron, "promote");
    table.choose(&baron, "train", "governor");
    table.on(LEADER, "eliminate");
    table.on("#5", "eliminate");
    table.on(RED, "forecast");
    table.on(RED, "poll");
    for (county, outcome) in [("aldemar", "crush"), ("brenna", "secede")] {
        table.act(Step::on(county, "roll-state").rolling(&[1, 100, 95]));
        table.on(county, outcome);
    }
    table.drag(&[SPEARMEN], "brenna");
    table.on("brenna", "levy");
    table.on("brenna", "battle");
    table.choose("brenna", "end-battle", "defender");
    table.play_season();
}

#[test]
fn every_action_does_in_vassal_what_the_rules_crate_says() {
    let used = found_a_realm();
    let mut table = Table::start("every-action", Lang::En, "two-crowns");
    (table.used, table.breaks_rules) = (used, true);
    let wizard = hire(&mut table);
    give_orders(&mut table, &wizard);
    table.change_log();
    fight(&mut table);
    table.change_log();
    govern(&mut table);
    let actions = corlud().data.scripts.actions.iter();
    let mut unused: Vec<_> = actions
        .map(|action| (action.kind.clone().unwrap_or_default(), action.id.clone()))
        .collect();
    unused.retain(|action| !table.used.contains(action));
    assert_eq!(unused, []);
    table.finish();
}
