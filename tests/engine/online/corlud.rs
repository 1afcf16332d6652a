//! A season of Corlud's Two Crowns in which both players act at once in every phase that needs them.

use super::table::{Table, field};
use crate::module::Module;
use crate::two_crowns::{DONE, SCENARIO};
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

/// Both press Done at once, so that neither sees the other's mark. Both then press again at once:
/// whoever has the baton goes on, and the other takes it.
#[track_caller]
fn both_are_done(table: &mut Table, next: &str) -> String {
    check(table);
    let press = |red: &mut Engine, blue: &mut Engine| {
        red.use_button(DONE);
        blue.use_button(DONE);
    };
    let phase = table.agreed().properties["phase"].clone();
    table.at_once(press);
    assert_eq!(table.agreed().properties["phase"], phase);
    table.at_once(press);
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
    table.red.use_button(DONE);
    assert_eq!(table.agreed().properties["phase"], "Orders");
}

fn orders(table: &mut Table) {
    const SEND: &str = "Send my secret orders here";
    table.at_once(|red, blue| {
        for unit in HUMANS {
            red.use_entry(unit, "Secret order: march");
        }
        red.use_entry("Human Leader", "Secret order: march");
        blue.use_entry("Orc Archers", "Secret order: march");
    });
    table.at_once(|red, blue| {
        red.use_entry("Tikkith", SEND);
        blue.use_entry("Vermik", SEND);
    });
    table.at_once(|red, blue| {
        red.use_entry("Human Diplomat", "Secret order: offer an alliance");
        red.use_entry("Brenna", SEND);
        blue.use_entry("Orc Diplomat", "Secret order: offer an alliance");
        blue.use_entry("Urgrash", SEND);
    });
    let read = both_are_done(table, "Armies");
    for order in [
        "Human Spearmen (Red) marches from Valmarca to Tikkith.",
        "Human Diplomat (Red) offers Brenna an alliance.",
        "Orc Archers (Blue) stays in Gorzug: Vermik is too far.",
        "Orc Diplomat (Blue) offers Urgrash an alliance.",
    ] {
        assert!(read.contains(order), "no {order:?} in:\n{read}");
    }
    assert_eq!(read.matches("marches from").count(), 4, "{read}");
}

fn armies(table: &mut Table) {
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
    table.red.use_button(DONE);
    assert_eq!(table.agreed().properties["phase"], "Administration");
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
    both_are_done(table, "Orders");
}

#[test]
fn a_season_with_a_battle_is_the_same_at_both_ends_and_in_both_logs() {
    let table = &mut Table::start(Module::of("module-src/corlud"), SCENARIO);
    for phase in [events, orders, armies, administration] {
        phase(table);
    }
    assert_eq!(table.agreed().properties["season"], "Summer");
    table.finish_clean();
}
