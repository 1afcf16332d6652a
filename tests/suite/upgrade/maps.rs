//! `liege upgrade` across a designer's edits to maps, sides and the turn.

use liege_vassal::Archive;
use serde_json::json;

use super::update::{FROM, Game, Update, says};
use crate::save_text::{self, position};

#[test]
fn a_renamed_map_needs_no_old_module_and_a_renamed_side_does() {
    let update = Update::of(&[
        (r#""Field""#, r#""Coast""#),
        ("name = \"Coast\"\nhexes", "name = \"Shore\"\nhexes"),
        ("Redland", "Crimson"),
    ]);
    let seen_by = |side: &str| {
        let export = ["export", "up.vsav", "--module", "new.vmod", "--side", side];
        let all = update.0.run(export).exits(0).stdout;
        ["Raiders", "Eclipse"].map(|name| all.contains(name))
    };
    let (said, game) = update.run("");
    says(
        &said,
        &[
            "add --from: Redland",
            "Coast → Shore Field → Coast Hand (Redland) → Hand (Crimson)",
        ],
    );
    assert_eq!(
        [
            &game.copies("pikes")[0]["map"],
            &game.copies("galley")[0]["map"]
        ],
        ["Coast", "Shore"]
    );
    assert_eq!(
        game.0["players"],
        json!([{"name": "Bea", "side": "Blueland"}])
    );
    assert_eq!(
        [seen_by("Crimson"), seen_by("Blueland")],
        [[false, true], [false, false]]
    );

    let (said, game) = update.run(FROM);
    says(
        &said,
        &[
            "Sides with a new name: Redland → Crimson",
            "Everything in sight was carried over.",
        ],
    );
    assert_eq!(
        game.0["players"][0],
        json!({"name": "Ana", "side": "Crimson"})
    );
    assert_eq!(
        [seen_by("Crimson"), seen_by("Blueland")],
        [[true, true], [false, false]]
    );
}

#[test]
fn with_the_old_module_pieces_stay_in_their_places_on_a_redrawn_map() {
    let update = Update::of(&[
        (
            r#"name = "East", at = [240, 80]"#,
            r#"name = "Orient", at = [240, 330]"#,
        ),
        (
            r#"  { id = "ford", name = "Ford", at = [450, 80], size = [200, 200] },"#,
            "",
        ),
        (r#"at = "ford""#, r#"at = "west""#),
        ("rows = 4 }", "rows = 4, size = 150 }"),
    ]);
    let (said, game) = update.run(FROM);
    says(
        &said,
        &[
            "They stay on the same spot: hidden piece (Ford)",
            "with their places: Galley (0803) Pikes (East) Scouts (East)",
        ],
    );
    let places = ["pikes", "scouts", "galley", "oakham"].map(|id| game.places(id)[0]);
    assert_eq!(places, ["Orient", "Orient", "0803", "West"]);
    let fresh = Archive::open(update.0.read("new.vmod"))
        .unwrap()
        .read("start.vsav");
    update.0.write("fresh.vsav", fresh.unwrap());
    let fresh = Game(position(&update.0, "fresh.vsav", "new.vmod"));
    let spot =
        |game: &Game| ["x", "y"].map(|axis| game.copies("galley")[0][axis].as_i64().unwrap());
    assert!(
        spot(&game)
            .iter()
            .zip(spot(&fresh))
            .all(|(a, b)| (a - b).abs() <= 2)
    );

    let (said, game) = update.run("");
    says(&said, &["If a map was redrawn"]);
    assert_ne!(game.places("galley"), ["0803"]);
}

#[test]
fn a_map_that_shrank_or_is_gone_is_listed() {
    let elsewhere = (r#"at = "0803", map = "coast""#, r#"at = "west""#);
    let (said, game) = Update::of(&[("columns = 8", "columns = 3"), elsewhere]).run("");
    says(&said, &["just inside it: Galley (Coast)"]);
    assert_eq!(game.copies("galley")[0]["board"], "coast");

    let update = Update::of(&[
        (
            "[maps.coast]\nname = \"Coast\"\nhexes = { columns = 8, rows = 4 }\n",
            "",
        ),
        elsewhere,
    ]);
    let (said, game) = update.run("");
    says(&said, &["Maps that are gone", "to their places: Coast"]);
    assert!(game.copies("galley").is_empty());
    says(
        &update.run(FROM).0,
        &["Pieces whose map or deck is gone: Galley (0803)"],
    );
}

#[test]
fn the_turn_follows_its_steps_and_levels() {
    let spring = r#"{ id = "spring", name = "Spring" }"#;
    let thaw = format!(r#"{{ id = "thaw", name = "Thaw" }}, {spring}"#);
    let update = Update::of(&[(spring, &thaw)]);
    says(
        &update.run("").0,
        &[
            "Check the turn, or add --from: Season",
            "at: Year 4, Spring.",
        ],
    );
    let (said, game) = update.run(FROM);
    says(
        &said,
        &[
            "Everything in sight was carried over.",
            "at: Year 4, Summer.",
        ],
    );
    assert_eq!(game.0["properties"]["season"], "Summer");

    let (said, _) = Update::of(&[(r#"{ id = "summer", name = "Summer" }, "#, "")]).run(FROM);
    says(
        &said,
        &["They are at their first: Season", "at: Year 4, Spring."],
    );

    let year = "id = \"year\"\nname = \"Year\"";
    let update = Update::of(&[(year, "id = \"active\"\nname = \"Side\"\nsteps = \"sides\"")]);
    for (flags, gone) in [("", "level 1"), (FROM, "Year")] {
        let gone = format!("Levels of the turn that are gone: {gone}");
        says(
            &update.run(flags).0,
            &[&gone, "at their first step: Side", "at: Redland, Summer."],
        );
    }
}

#[test]
fn a_piece_that_can_never_move_follows_its_place_without_the_old_module() {
    let moved = ("at = [30, 80]", "at = [30, 330]");
    let (said, game) = Update::of(&[moved]).run("");
    says(&said, &["moved with their places: Oakham"]);
    assert_eq!(game.places("oakham"), ["West"]);

    // It is not sent back from where a scenario or a script has put it.
    let elsewhere = ("gold = 9", r#"gold = 9, at = "east""#);
    let script = r#"[buttons.flee]
do = 'for t in town: move t to "east"'
[scenarios.start]"#;
    for later in [
        &[][..],
        &[(elsewhere.1, elsewhere.0), ("[scenarios.start]", script)],
    ] {
        let (_, game) = Update::between(&[elsewhere], &[], later).run("");
        assert_eq!(game.places("oakham"), ["East"]);
    }
}

#[test]
fn a_piece_that_starts_every_game_outlives_its_map() {
    let earlier = [
        (
            "[maps.hand]",
            "[maps.isle]\nboxes = [{ id = \"cove\" }]\n[maps.hand]",
        ),
        (r#"site = "west""#, r#"site = "cove""#),
    ];
    let (_, game) = Update::between(&earlier, &[], &earlier.map(|(old, new)| (new, old))).run("");
    assert_eq!(game.places("oakham"), ["West"]);
    assert_eq!(game.get("oakham", "gold"), "9");
}

#[test]
fn a_reinforcement_keeps_its_place_of_entry_unless_that_is_gone() {
    let earlier = [
        ("facings = 6", "facings = 6\nwait_in = \"west\""),
        (r#""east", facing = 4"#, r#""ford", arrives = 5"#),
    ];
    let enters_at_ford = |update: &Update| {
        let commands = save_text::commands(&update.0.read("up.vsav"));
        commands.iter().any(|it| {
            it.contains(";Scouts/") && it.rsplit_once(";Scouts/").unwrap().1.contains("field.ford")
        })
    };
    let update = Update::between(&earlier, &[], &[]);
    let (_, game) = update.run("");
    assert_eq!(game.get("scouts", "arrives"), "5");
    assert!(enters_at_ford(&update));

    let update = Update::between(&earlier, &[], &[("\"ford\"", "\"bridge\""); 3]);
    says(
        &update.run("").0,
        &["reinforcements enter, which is gone: Scouts (West)"],
    );
    assert!(!enters_at_ford(&update));
}
