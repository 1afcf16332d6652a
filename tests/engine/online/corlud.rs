//! A season of Corlud's Two Crowns in which both players act at once in every phase.

use super::table::{Table, field};
use crate::module::Module;
use crate::two_crowns::{NEXT_PHASE, SCENARIO, march};
use crate::vassal::{Answer, Click, Engine};

const HUMANS: [&str; 4] = [
    "Human Militia",
    "Human Spearmen",
    "Human Archers",
    "Human Outriders",
];

/// Both ends must agree, and neither chat may have told of a crossing. Returns Red's new chat.
#[track_caller]
fn check(table: &mut Table) -> String {
    table.agreed();
    let [red, blue] = [&mut table.red, &mut table.blue].map(|it| it.chat().join("\n"));
    assert!(
        !(red.clone() + &blue).contains("Synchronize"),
        "{red}\n{blue}"
    );
    red
}

/// Both press Next phase at once. Whoever has the baton ends the phase, and the other takes it.
#[track_caller]
fn both_end_the_phase(table: &mut Table, next: &str) -> String {
    check(table);
    table.at_once(|red, blue| {
        red.use_button(NEXT_PHASE);
        blue.use_button(NEXT_PHASE);
    });
    assert_eq!(table.agreed().properties["phase"], next);
    check(table)
}

fn events(table: &mut Table) {
    let quiet = |player: &mut Engine, treasury| {
        player.with_dice(&[50], |it| {
            it.use_entry(treasury, "Roll this season's event")
        });
    };
    table.at_once(|red, blue| {
        quiet(red, "Red Treasury");
        quiet(blue, "Blue Treasury");
    });
    both_end_the_phase(table, "Orders");
}

fn orders(table: &mut Table) {
    const SEND: &str = "Send my secret orders here";
    table.at_once(|red, blue| {
        for unit in HUMANS {
            red.use_entry(unit, "Secret order: march");
        }
        red.use_entry("Human Leader", "Secret order: move");
        blue.use_entry("Orc Archers", "Secret order: march");
    });
    table.at_once(|red, blue| {
        red.use_entry("Tikkith", SEND);
        blue.use_entry("Gorzug", SEND);
    });
    table.at_once(|red, blue| {
        red.use_choice("Human Diplomat", "Secret order", "Offer an alliance");
        red.use_entry("Brenna", SEND);
        blue.use_choice("Orc Diplomat", "Secret order", "Offer an alliance");
        blue.use_entry("Urgrash", SEND);
    });
    let read = both_end_the_phase(table, "Agents");
    for order in [
        "Order of Red: Human Spearmen, from Valmarca to Tikkith.",
        "Order of Red: Offer an alliance, in Brenna.",
        "Order of Blue: Orc Archers, from Gorzug to Gorzug.",
        "Order of Blue: Offer an alliance, in Urgrash.",
    ] {
        assert!(read.contains(order), "no {order:?} in:\n{read}");
    }
    let count = |side| read.matches(&format!("Order of {side}")).count();
    assert_eq!([count("Red"), count("Blue")], [6, 2], "{read}");
}

fn agents(table: &mut Table) {
    let woo = |player: &mut Engine, diplomat, county| {
        march(player, diplomat, county);
        player.use_entry(diplomat, "Offer an alliance");
    };
    table.at_once(|red, blue| {
        woo(red, "Human Diplomat", "Brenna");
        woo(blue, "Orc Diplomat", "Urgrash");
    });
    both_end_the_phase(table, "Armies");
}

fn armies(table: &mut Table) {
    table.at_once(|red, blue| {
        for piece in HUMANS.into_iter().chain(["Human Leader"]) {
            march(red, piece, "Tikkith");
        }
        march(blue, "Orc Archers", "Gorzug");
    });
    // There is one battlefield, so a battle needs the baton, which Blue took last.
    table.red.use_entry("Tikkith", "Set up a battle");
    assert_eq!(field(&table.agreed(), "battle", "county"), "");
    table.at_once(|red, blue| {
        red.use_entry("Tikkith", "Set up a battle");
        blue.use_entry("Blue Treasury", "Forecast this season's gold");
    });
    check(table);
    table.at_once(|red, blue| {
        red.use_entry("Tikkith", "Resolve quickly (provisional)");
        blue.use_choice("Gorzug", "Tax level", "High");
    });
    let battle = check(table);
    assert!(battle.contains("wins the battle of Tikkith"), "{battle}");
    both_end_the_phase(table, "Administration");
}

fn administration(table: &mut Table) {
    let gold = |table: &mut Table| {
        let game = table.agreed();
        ["treasury-red", "treasury-blue"].map(|it| field(&game, it, "gold").parse::<i32>().unwrap())
    };
    let [red, blue] = gold(table);
    let adjust = |player: &mut Engine, treasury, answer| {
        let entry = Click::entry(player, treasury, "Book an agreed adjustment…");
        entry.make_answering(player, &[answer]);
    };
    adjust(&mut table.red, "Red Treasury", Answer::KeepOpen);
    adjust(&mut table.blue, "Blue Treasury", Answer::Give("5"));
    table.deliver();
    table.red.resume(&[Answer::Give("-5")]);
    assert_eq!(gold(table), [red - 5, blue + 5]);

    table.at_once(|red, blue| {
        red.use_choice("Valmarca", "Recruit novices", "Human Spearmen");
        blue.use_choice("Gorzug", "Recruit novices", "Orc Archers");
    });
    let recruits = [
        table.blue.instance("Human Spearmen"),
        table.red.instance("Orc Archers"),
    ];
    let homes = recruits
        .each_ref()
        .map(|it| [it.get("owner"), it.get("origin")]);
    assert_eq!(homes, [["red", "valmarca"], ["blue", "gorzug"]]);
    assert_ne!(
        [recruits[0].get("serial"), recruits[1].get("serial")],
        ["#3", "#13"]
    );
    both_end_the_phase(table, "County state");
}

fn county_state(table: &mut Table) {
    table.at_once(|red, blue| {
        red.use_entry("Valmarca", "Roll its state");
        blue.use_entry("Gorzug", "Roll its state");
    });
    both_end_the_phase(table, "Events");
}

#[test]
fn a_season_with_a_battle_is_the_same_at_both_ends_and_in_both_logs() {
    let table = &mut Table::start(Module::of("module-src/corlud"), SCENARIO);
    for phase in [events, orders, agents, armies, administration, county_state] {
        phase(table);
    }
    assert_eq!(table.agreed().properties["season"], "Summer");
    table.finish_clean();
}
