//! `liege upgrade` across a designer's edits to pieces, cards and properties.

use serde_json::json;

use super::update::{FROM, Game, HANDS, Update, says};
use crate::save_text::{self, position};

#[test]
fn values_outlive_edits_to_rows_and_fields_and_each_loss_is_listed() {
    let update = Update::of(&[
        (r#"  { id = "scouts", name = "Scouts", side = "red" },"#, ""),
        (r#"  { piece = "scouts", at = "east", facing = 4 },"#, ""),
        (r#"name = "Pikes""#, r#"name = "Pikemen""#),
        (
            r#"{ id = "angry", name = "Angry" }"#,
            r#"{ id = "wild", name = "Wild" }"#,
        ),
        (r#"mood = "angry", "#, ""),
        (
            r#"fields.hits = { type = "number", name = "Hits", default = 0"#,
            r#"fields.food = { type = "number", name = "Food", default = 5"#,
        ),
        ("hits = 2, ", ""),
        ("hits = 7351, ", ""),
        ("least = 5", "least = 2"),
        ("facings = 6", "facings = 12"),
        (
            r#"site = "west" }"#,
            r#"site = "west" }, { id = "elmstead", name = "Elmstead", site = "east" }"#,
        ),
    ]);
    let (said, game) = update.run("");
    says(
        &said,
        &[
            "Not carried over Pieces that the module no longer has: Scouts (East)",
            "The field hits, which is gone or no longer changes in play: Galley (0803): 0 Pikemen (East): 2",
            "Values that Mood can no longer have: Pikemen (East): angry → calm",
            "Changed Rank, to follow its number: Pikemen (East): green → veteran",
            "Added New pieces, where they start: Elmstead",
            "The field Food, at its starting value: Galley (0803): 5 Pikemen (East): 5",
            "The game goes on at: Year 4, Summer.",
        ],
    );
    assert!(
        !said.contains("7351") && !said.contains("Raiders"),
        "{said}"
    );
    let values = ["name", "mood", "xp", "rank", "food", "hits"].map(|it| game.get("pikes", it));
    assert_eq!(
        json!(values),
        json!(["Pikemen", "calm", "3", "veteran", "5", null])
    );
    assert_eq!(game.degrees("pikes"), "120");
    assert_eq!(
        [game.get("oakham", "gold"), game.get("elmstead", "gold")],
        ["9", "3"]
    );
    assert_eq!(
        (game.places("scouts"), game.places("elmstead")),
        (vec![], vec!["East"])
    );
    assert_eq!(game.get("raiders", "ObscuredToOthers"), "true");
    says(
        &update.run("--lang es").0,
        &[
            "No se conserva Fichas que el módulo ya no tiene: Scouts (East)",
            "Se añade",
        ],
    );
}

#[test]
fn a_facing_or_a_mask_that_no_longer_fits_is_listed() {
    let edits = [
        ("facings = 6", "facings = 4"),
        ("can = [\"hide\"]\n", ""),
        (", hidden = true", ""),
    ];
    let (said, game) = Update::of(&edits).run("");
    says(
        &said,
        &[
            "nearest that they can: Pikes (East) The hiding",
            "everyone now sees: hidden piece (Ford)",
        ],
    );
    assert_eq!(
        [game.degrees("pikes"), game.degrees("scouts")],
        ["90", "180"]
    );
}

#[test]
fn a_first_script_brings_serials_and_the_last_takes_them_away() {
    let (said, game) =
        Update::between(&[(HANDS, "# hands")], &[], &[("# hands", HANDS)]).run("--reveal");
    says(&said, &["Everything was carried over."]);
    let ids = ["pikes", "scouts", "raiders", "galley", "eclipse"];
    let mut serials = ids.map(|id| game.get(id, "serial").as_str().unwrap());
    serials.sort_unstable();
    assert_eq!(serials, ["#1", "#2", "#3", "#4", "#5"]);
    assert_eq!(
        [
            game.get("oakham", "serial"),
            game.get("oakham", "gold"),
            game.get("famine", "serial")
        ],
        ["oakham", "9", ""]
    );
    assert_eq!(game.0["serials"], 5);

    let (said, game) = Update::of(&[(HANDS, "")]).run("--reveal");
    says(&said, &["Everything was carried over."]);
    assert_eq!(
        json!([game.get("oakham", "gold"), game.get("pikes", "serial")]),
        json!(["9", null])
    );
}

#[test]
fn each_seat_keeps_its_counts_and_those_of_a_side_that_is_gone_are_not_lost() {
    let set = |name, value| format!("GlobalProperty\t;liege_{name};{value};Module");
    let kept = [
        set("serials.red", 7),
        set("records.red", 3),
        set("claims.blue", 8),
    ];
    let others = [
        set("serials.green", 41),
        set("records.green", 7),
        set("records", 5),
    ];
    let commands = Vec::from_iter(kept.iter().chain(&others).map(String::as_str));
    let update = Update::between(&[], &commands, &[]);
    let (_, game) = update.run("");
    assert_eq!([&game.0["serials"], &game.0["records"]], [41, 15]);
    let written = save_text::commands(&update.0.read("up.vsav"));
    assert!(kept.iter().all(|it| written.contains(it)));
}

#[test]
fn decks_gain_and_lose_cards_and_hands_are_kept() {
    let (said, game) = Update::of(&[
        (
            r#"name = "Famine", copies = 3"#,
            r#"name = "Famine", copies = 2 }, { id = "flood", name = "Flood", copies = 2"#,
        ),
        ("at = [660, 80]", "at = [30, 300]"),
    ])
    .run("");
    says(
        &said,
        &[
            "stays there: Famine",
            "New cards, in their decks: 2 × Flood",
        ],
    );
    let places = ["famine", "flood", "comet", "eclipse"].map(|id| game.places(id));
    assert_eq!(
        json!(places),
        json!([
            ["omens", "omens"],
            ["omens", "omens"],
            ["omens.discards"],
            ["Hand"]
        ])
    );
    assert_eq!(game.copies("flood")[0]["zone"], "stock");

    let (said, game) = Update::of(&[
        ("[decks.omens]", "[decks.fates]"),
        (HANDS, ""),
        (
            "[maps.hand]\nname = \"Hand\"\nprivate_to = \"each side\"\n",
            "",
        ),
        (
            r#"  { piece = "eclipse", at = "hand", map = "hand-red" },"#,
            "",
        ),
    ])
    .run("");
    says(
        &said,
        &[
            "if one does: omens omens.discards",
            "Hand (Blueland) Hand (Redland)",
        ],
    );
    assert!(!said.contains("Eclipse"), "{said}");
    let places = ["eclipse", "comet"].map(|id| game.places(id));
    assert_eq!(json!(places), json!([["fates"], ["fates.discards"]]));
}

#[test]
fn a_card_that_left_the_game_does_not_come_back() {
    let new_card = (
        r#"copies = 3 }"#,
        r#"copies = 3 }, { id = "flood", name = "Flood", copies = 1 }"#,
    );
    let script = "[buttons.burn]\ndo = 'for c in card: remove c'\n\n[scenarios.start]";
    for way_out in [
        ("[kinds.card]", "[kinds.card]\ncan = [\"delete\"]"),
        ("[scenarios.start]", script),
    ] {
        // The first piece of a scenario is the bottom card of its deck, or else the scripts' own.
        let update = Update::between(&[way_out], &["-/1000001", "-/1000002"], &[new_card]);
        let famines = Game(position(&update.0, "game.vsav", "old.vmod"))
            .copies("famine")
            .len();
        assert!(famines < 3);
        let (said, game) = update.run("");
        says(&said, &["only --from tells which are new: Omens"]);
        assert_eq!(
            [game.copies("famine").len(), game.copies("flood").len()],
            [famines, 0]
        );
        let (said, game) = update.run(FROM);
        says(
            &said,
            &["Added New cards, in their decks: Flood Everything in sight"],
        );
        assert_eq!(
            [game.copies("famine").len(), game.copies("flood").len()],
            [famines, 1]
        );
    }
}

#[test]
fn the_designers_own_properties_and_traits_keep_their_state() {
    let globals = |other: &str| {
        let property = |name| {
            format!(
                "[vassal.GlobalProperties.GlobalProperty-{name}]\nname = \"{name}\"\ninitialValue = \"1\"\n"
            )
        };
        format!("{}{}[scenarios.start]", property("score"), property(other))
    };
    let traits = r#"can = ["hide"]
traits = [{ trait = "dynamic_property", name = "oath", value = "sworn", description = "Before" }]"#;
    let earlier = [
        ("[scenarios.start]", &*globals("weather")),
        (r#"can = ["hide"]"#, traits),
    ];
    let commands = [
        "GlobalProperty\t;score;12;Module",
        "GlobalProperty\t;weather;3;Module",
        "CUSTOM\t1",
    ];
    let later = [
        ("\"weather\"", "\"tide\""),
        (
            r#""sworn", description = "Before""#,
            r#""none", description = "After""#,
        ),
    ];
    let (said, game) = Update::between(&earlier, &commands, &later).run("");
    says(
        &said,
        &[
            "Global properties that are gone: weather",
            "New global properties: tide: 1",
        ],
    );
    assert_eq!(
        [&game.0["properties"]["score"], game.get("pikes", "oath")],
        ["12", "sworn"]
    );
}

#[test]
fn validate_and_diff_point_to_an_upgrade_which_then_satisfies_them() {
    let update = Update::of(&[("facings = 6", "facings = 12"), ("\"Coast\"", "\"Shore\"")]);
    let validate = |game| {
        update
            .0
            .run(["validate", game, "--module", "new.vmod", "--format", "json"])
            .findings()
    };
    let findings = validate("game.vsav");
    for rule in ["game/changed-piece", "game/unknown-map"] {
        let finding = findings.iter().find(|it| it["rule"] == rule).expect(rule);
        says(&finding["hint"].to_string(), &["`liege upgrade`"]);
    }
    let diff = update.0.run(["diff", "old.vmod", "new.vmod"]).exits(0);
    says(&diff.stdout, &["do not survive", "`liege upgrade`"]);
    update.run("");
    let left = validate("up.vsav");
    assert!(left.iter().all(|it| it["severity"] == "note"), "{left:?}");
}
