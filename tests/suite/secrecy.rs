//! What is hidden from a viewer, and what must not be guessed from the rest.

use serde_json::{Value, json};

use crate::games::table;
use crate::leaks;
use crate::patrol::{self, PASSWORD, Unit};
use crate::project::Project;

fn names(export: &Value) -> Vec<&str> {
    let pieces = export["pieces"].as_array().unwrap().iter();
    pieces.map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn games_of_a_module_of_the_first_release_keep_their_secrets() {
    leaks::assert_none(Project::empty().copy("tests/formats/1/intrigue", "."));
}

#[test]
fn without_its_module_any_of_a_games_windows_may_be_private() {
    let project = Project::empty();
    let [tank, spy, ace] = patrol::secrets();
    project.write("two.vsav", patrol::save(&[tank.clone(), ace]));
    project.write("one.vsav", patrol::save(&[tank, spy]));
    for viewer in [&[][..], &["--side", "Red"]] {
        let run = project.run([&["export", "two.vsav"], viewer].concat());
        assert!(run.stderr.contains("unless you give --reveal"), "{run:?}");
        assert_eq!(names(&run.json()), [""; 0]);
        assert_eq!(run.json()["withheld"], true);
    }
    let all = project.run(["export", "two.vsav", "--reveal"]).json();
    assert_eq!(names(&all), ["Tank", "=Ace"]);
    let alone = project.run(["export", "one.vsav"]).json();
    assert_eq!(names(&alone), ["Tank", "?"]);
}

#[test]
fn a_window_that_the_module_lacks_is_reported_and_may_be_private() {
    let project = table();
    project.write("patrol.vmod", patrol::module(&[("\"Tent\"", "\"Cards\"")]));
    let export = project.run(["export", "game.vsav"]).json();
    assert_eq!(names(&export), ["Tank", "?"]);
    let run = project.run(["validate", "game.vsav"]).exits(1);
    assert!(
        run.stdout.contains("map `Tent`") && !run.stdout.contains("Ace"),
        "{run:?}"
    );
}

#[test]
fn a_piece_that_starts_masked_moves_from_where_it_was() {
    let project = table();
    let [_, spy, _] = patrol::secrets();
    let log = patrol::game([spy.added()], &[&[spy.moved_to(50, 250)]]);
    project.write("game.vlog", log);
    let run = project.run(["export", "game.vlog", "--history", "--format", "csv"]);
    assert_eq!(
        run.stdout.lines().nth(1),
        Some("1,false,Ann,moved,concealed,?,,Field: C2,Field: A3")
    );
}

#[test]
fn joining_the_stack_of_an_invisible_piece_does_not_give_it_away() {
    let project = table();
    let tank = Unit::new("Tank", 50, 50);
    let start = [
        tank.added(),
        format!("+/spy/hide;;Hide\tpiece;;;;Spy/{PASSWORD}\tField;250;150;3"),
        "+/pile/stack/Field;250;150;spy".into(),
    ];
    let join = ["D/pile/Field;250;150;spy;id-Tank/Field;250;150;spy".into()];
    project.write("game.vlog", patrol::game(start, &[&join]));
    let step = &project.run(["export", "game.vlog", "--history"]).json()["history"][0];
    assert_eq!(step["pieces"][0]["to"]["location"], "C2");
    assert_eq!(step["withheld"], json!(null));
}

#[test]
fn a_face_up_deck_shows_only_what_players_can_see_of_it() {
    let project = table();
    let slot = r#"<VASSAL.build.widget.CardSlot gpid="9">+/null/piece;;;;Card/null;0;0;9</VASSAL.build.widget.CardSlot>"#;
    for (cards, may_search, seen) in [
        (slot, false, &["Top"][..]),
        (slot, true, &["Next", "Top"]),
        // Whatever is in a pile that starts empty was seen on its way there.
        ("", false, &["Next", "Top"]),
    ] {
        let class = "VASSAL.build.module.map.DrawPile";
        let metrics = "<VASSAL.build.module.map.StackMetrics";
        let pile = format!(r#"<{class} name="Row" x="50" y="50">{cards}</{class}>{metrics}"#);
        project.write("patrol.vmod", patrol::module(&[(metrics, &pile)]));
        let deck = format!(
            "+/row/deck;true;;40;40;Never;Never;false;{may_search};false;;;;Row/Field;50;50;false;1,2"
        );
        let cards = [
            "+/1/piece;;;;Next/null;0;0;",
            "+/2/piece;;;;Top/null;0;0;",
            &deck,
        ];
        project.write("game.vsav", patrol::game(cards.map(String::from), &[]));
        let export = project.run(["export", "game.vsav"]).exits(0).json();
        assert_eq!(names(&export), seen);
        assert_eq!(export["decks"][0]["size"], 2);
    }
}

#[test]
fn a_piece_in_sight_does_not_tell_where_it_was_hidden() {
    let project = table();
    let noted =
        |map: &str| format!("Field;50;50;1;4;OldMap;{map};OldX;7;OldLocation;Ambush;ClickedX;9");
    let start = [
        format!("+/1/piece;;;;Tank/{}", noted("Field")),
        format!("+/2/piece;;;;Card/{}", noted("Tent")),
        format!("+/3/hide;;Hide\tpiece;;;;Spy/null\t{}", noted("Field")),
    ];
    project.write("game.vsav", patrol::game(start, &[]));
    let notes = |viewer: &[&str]| {
        let export = project
            .run([&["export", "game.vsav"], viewer].concat())
            .json();
        [0, 1, 2].map(|index| {
            let has = |name: &&str| export["pieces"][index]["properties"][name].is_string();
            Vec::from_iter(["OldX", "OldLocation", "ClickedX"].into_iter().filter(has)).join(" ")
        })
    };
    let all = "OldX OldLocation ClickedX";
    assert_eq!(notes(&[]), ["OldX OldLocation", "", ""]);
    assert_eq!(notes(&["--side", "Red"]), [all, all, ""]);
    assert_eq!(notes(&["--reveal"]), [all; 3]);
}

#[test]
fn export_names_the_windows_that_the_module_lacks() {
    let project = table();
    project.write(
        "patrol.vmod",
        patrol::module(&[("\"Field\"", "\"Meadow\"")]),
    );
    let run = project.run(["export", "game.vsav"]).exits(0);
    assert!(
        run.stderr.contains("shows their pieces: `Field`."),
        "{run:?}"
    );
}

#[test]
fn a_fragment_of_a_game_does_not_show_that_its_window_is_the_only_one() {
    let game = format!(
        "begin_save\x1bPLAYER\t{PASSWORD}\tAnn\tRed\x1b+/1/piece;;;;Ace/Hand;5;5;\x1bend_save"
    );
    let export = Project::empty()
        .write("game.vsav", game)
        .run(["export", "game.vsav"]);
    assert_eq!(names(&export.exits(0).json()), [""; 0]);
}
