//! `liege upgrade` across a designer's edits to `tests/modules/marches`.

use liege_vassal::Archive;
use serde_json::{Value, json};

use super::upgrade;
use crate::project::Project;
use crate::save_text::{self, position};

const FROM: &str = "--from old.vmod";
/// The deck's hands, whose Draw button is the module's only script.
const HANDS: &str = "hand = \"hand\"\n";
const SEATS_AND_TURN: [&str; 3] = [
    "PLAYER\topen-sesame\tAna\tRedland",
    "PLAYER\tsecond key\tBea\tBlueland",
    "TURNTurnTracker0\t0|4;0;false;-1;1\\;0\\;0\\;true,true,true",
];

type Edits<'a> = &'a [(&'a str, &'a str)];

/// A game in the summer of its fourth year, and a new version of its module.
struct Update(Project);

impl Update {
    fn of(edits: Edits<'_>) -> Self {
        Self::between(&[], &[], edits)
    }

    /// `earlier` edits make the old module, and `commands` are added to the game.
    fn between(earlier: Edits<'_>, commands: &[&str], later: Edits<'_>) -> Self {
        let project = Project::empty();
        project.copy("tests/modules/marches", "marches");
        for (file, edits) in [("old.vmod", earlier), ("new.vmod", later)] {
            for (old, new) in edits {
                project.edit("marches/module.toml", old, new);
            }
            project.run(["build", "marches"]).exits(0);
            project.write(file, project.read("dist/marches.vmod"));
        }
        let start = Archive::open(project.read("old.vmod"))
            .unwrap()
            .read("start.vsav");
        let commands = [&SEATS_AND_TURN, commands].concat();
        project.write(
            "game.vsav",
            save_text::with_commands(&start.unwrap(), &commands),
        );
        Self(project)
    }

    /// What the command prints, on one line, and the position that it writes.
    #[track_caller]
    fn run(&self, flags: &str) -> (String, Game) {
        let run = upgrade(
            &self.0,
            &format!("game.vsav --module new.vmod --out up.vsav {flags}"),
        );
        let said = Vec::from_iter(run.exits(0).stdout.split_whitespace().map(String::from));
        (
            said.join(" "),
            Game(position(&self.0, "up.vsav", "new.vmod")),
        )
    }
}

struct Game(Value);

impl Game {
    fn copies(&self, id: &str) -> Vec<&Value> {
        let pieces = self.0["pieces"].as_array().unwrap().iter();
        pieces.filter(|it| it["properties"]["id"] == id).collect()
    }

    /// Where each copy of a piece is.
    fn places(&self, id: &str) -> Vec<&str> {
        self.copies(id)
            .iter()
            .map(|it| it["location"].as_str().unwrap())
            .collect()
    }

    fn degrees(&self, id: &str) -> &Value {
        &self.copies(id)[0]["unnamed"]["rotation 1"]
    }

    #[track_caller]
    fn get(&self, id: &str, property: &str) -> &Value {
        &self.copies(id)[0]["properties"][property]
    }
}

#[track_caller]
fn says(said: &str, parts: &[&str]) {
    for part in parts {
        assert!(said.contains(part), "no {part:?} in: {said}");
    }
}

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
fn the_counts_of_a_side_that_is_gone_are_not_lost() {
    let counts = [
        "GlobalProperty\t;liege_serials.green;41;Module",
        "GlobalProperty\t;liege_records.green;7;Module",
        "GlobalProperty\t;liege_records;5;Module",
    ];
    let (_, game) = Update::between(&[], &counts, &[]).run("");
    assert_eq!([&game.0["serials"], &game.0["records"]], [41, 12]);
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
            "Java code saved: CUSTOM",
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
