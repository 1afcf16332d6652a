//! A hand of `tests/modules/cards`, which the other side must not see.

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::vassal::{Engine, Piece};

/// Vassal names the place of a card in a pile after the pile.
const DECK: &str = "signals";
const DISCARDS: &str = "signals.discards";
const NAMES: [&str; 4] = ["Spark", "Torch", "Bonfire", "Sea fog"];

fn on(engine: &mut Engine, map: &str) -> Vec<Piece> {
    let mut cards = engine.pieces();
    cards.retain(|card| card.map.as_deref() == Some(map));
    cards
}

fn count_in(engine: &mut Engine, place: &str) -> usize {
    on(engine, "Table")
        .iter()
        .filter(|card| card.location.as_deref() == Some(place))
        .count()
}

/// Takes a side, then saves and reloads, because Vassal opens a side's windows as a game loads.
fn sit_down(module: &Module, engine: &mut Engine, side: &str, scratch: &Project) {
    module.take_side(engine, side);
    engine.save(&scratch.path("seated.vsav"));
    engine.load(&scratch.path("seated.vsav"));
}

#[track_caller]
fn names_no_card(text: &str) {
    for name in NAMES {
        assert!(
            !text.to_lowercase().contains(&name.to_lowercase()),
            "{name} is in {text}"
        );
    }
}

#[test]
fn a_hand_stays_hidden_from_the_other_side() {
    let module = Module::of("tests/modules/cards");
    let mut engine = module.open(Lang::En);
    engine.new_game();
    let scratch = Project::empty();
    sit_down(module, &mut engine, "north", &scratch);
    assert_eq!(count_in(&mut engine, DECK), 10);
    engine.chat();

    engine.press(&["toolbar", "Deal"]);
    engine.press(&["toolbar", "Draw"]);
    let hand = on(&mut engine, "Hand (North)");
    assert_eq!(
        (
            hand.len(),
            on(&mut engine, "Hand (South)").len(),
            count_in(&mut engine, DECK)
        ),
        (4, 3, 3)
    );
    assert!(
        hand.iter().all(|card| card.shown == card.get("name")),
        "{hand:?}"
    );
    engine.press(&["toolbar", "Hand"]);
    engine.screenshot("cards-hand");

    // Use every action that does not reveal the card.
    engine.fire(&hand[0], &["Add: Spent"]);
    engine.fire(&hand[0], &["Hide or reveal"]);
    engine.fire(&hand[0], &["Play"]);
    engine.fire(&hand[1], &["Shuffle into the deck"]);
    let deck = on(&mut engine, "Table")
        .into_iter()
        .find(|card| card.location.as_deref() == Some(DECK));
    engine.drag(&hand[2], &deck.expect("a card in the deck").spot());
    assert_eq!(
        (
            count_in(&mut engine, DECK),
            count_in(&mut engine, "In play")
        ),
        (5, 1)
    );
    let said = engine.chat().join("\n");
    assert!(
        said.contains("North draws a card from Signals") && said.contains("Played hidden card"),
        "{said}"
    );
    names_no_card(&said);

    engine.save(&scratch.path("game.vsav"));
    names_no_card(
        &module
            .run(&scratch, &["export", "game.vsav"])
            .exits(0)
            .stdout,
    );
    let revealed = module
        .run(&scratch, &["export", "game.vsav", "--reveal"])
        .exits(0)
        .stdout;
    assert!(NAMES.iter().all(|name| revealed.contains(name)));

    engine.identify("Other", "another player");
    engine.load(&scratch.path("game.vsav"));
    sit_down(module, &mut engine, "south", &scratch);
    engine.press(&["toolbar", "Hand"]);
    let open = engine.maps().into_iter().skip(1).filter(|map| map.showing);
    assert_eq!(Vec::from_iter(open.map(|map| map.name)), ["Hand (South)"]);
    assert_eq!(engine.reread(&hand[0]).shown, "hidden card");
    engine.press(&["toolbar", "Inventory"]);
    engine.expand_trees();
    names_no_card(&format!("{:?}", engine.windows()));

    engine.chat();
    let card = on(&mut engine, "Hand (South)").remove(0);
    engine.fire(&card, &["Play"]);
    engine.press(&["toolbar", "Score"]);
    let said = engine.chat();
    assert_eq!(
        said[..2],
        [
            format!("* Played {} (In play)", card.get("name")),
            format!("* › The trick is worth {}", card.get("power"))
        ]
    );
    assert_eq!(
        (
            count_in(&mut engine, DISCARDS),
            count_in(&mut engine, "In play")
        ),
        (2, 0)
    );
    engine.press(&["toolbar", "Turn one up"]);
    assert_eq!(
        [DECK, DISCARDS, "In play"].map(|place| count_in(&mut engine, place)),
        [6, 0, 1]
    );

    engine.chat();
    engine.roll(&["toolbar", "Wind"], &[1, 2]);
    assert_eq!(engine.chat(), ["* Rolled Wind: Flame, Gust = 3 (Other)"]);

    engine.start("Opening");
    assert_eq!(
        [DECK, DISCARDS, "In play"].map(|place| count_in(&mut engine, place)),
        [7, 1, 1]
    );
    assert_eq!(on(&mut engine, "Hand (North)")[0].get("id"), "bonfire");
    engine.screenshot("cards-table");
}

#[test]
fn decks_share_their_discards_and_a_deal_shuffles_them_in_when_it_runs_out() {
    let module = Module::of("tests/modules/eras");
    let mut engine = module.open(Lang::from_code("de").expect("German"));
    engine.new_game();
    let scratch = Project::empty();
    sit_down(module, &mut engine, "north", &scratch);
    engine.begin_log(&scratch.path("game.vlog"));
    let mut counts_after = |buttons: &[&str]| {
        buttons.iter().for_each(|it| engine.use_button(it));
        engine.use_button("Zählen");
        let said = engine.chat().join("\n");
        said.rsplit("Karten: ").next().expect("a count").to_owned()
    };
    assert_eq!(counts_after(&[]), "8 3 0");
    assert_eq!(counts_after(&["Deal: Frühling", "Deal: Herbst"]), "3 1 0");
    assert_eq!(counts_after(&["Abwerfen"]), "3 1 7");
    assert_eq!(
        counts_after(&["Deal: Frühling"]),
        "3 1 2",
        "3 cards, and 2 of its own 5 discards"
    );
    assert_eq!(
        counts_after(&["Deal: Herbst"]),
        "3 0 2",
        "it does not reshuffle"
    );
    assert_eq!(counts_after(&["Shuffle: Herbst"]), "3 2 0");
    assert_eq!(on(&mut engine, "Hand (Norden)").len(), 6);
    engine.use_button("Charts");
    engine.screenshot("eras");
    engine.end_log();
    let args = ["validate", "game.vlog", "--reveal", "--format", "json"];
    assert_eq!(module.run(&scratch, &args).rules(), [""; 0]);
}
