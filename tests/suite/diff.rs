//! `liege diff`

mod unknown;

use crate::games::table;
use crate::patrol::{self, Edits, Unit};
use crate::project::Project;

fn between_saves(old: Vec<u8>, new: Vec<u8>) -> String {
    let project = table();
    project.write("a.vsav", old).write("b.vsav", new);
    project.run(["diff", "a.vsav", "b.vsav"]).exits(0).stdout
}

fn update(new: Vec<u8>) -> String {
    let project = Project::empty();
    project
        .write("a.vmod", patrol::module(&[]))
        .write("b.vmod", new);
    project.run(["diff", "a.vmod", "b.vmod"]).exits(0).stdout
}

#[test]
fn two_saves_differ_by_moves_changes_arrivals_and_losses() {
    let (tank, scout) = (Unit::new("Tank", 50, 50), Unit::new("Scout", 150, 50));
    let recruit = |id: &str| Unit {
        id: id.into(),
        ..Unit::new("Scout", 350, 250)
    };
    let later = [
        Unit {
            at: (250, 150),
            hits: 2,
            step: 2,
            ..tank.clone()
        },
        recruit("7"),
        recruit("8"),
    ];
    let later = later.iter().map(Unit::added).chain([
        "GlobalProperty\t;score;3;Module".into(),
        "TURNTurnTracker0\t0|1".into(),
    ]);
    assert_eq!(
        between_saves(patrol::save(&[tank, scout]), patrol::game(later, &[])),
        "\
Game
  Turn: Spring → Autumn

Moves
  Tank: A1 → C2

Changes
  Tank at C2
      Step_Name: full → worn
      hits: 0 → 2

Arrivals
  2 × Scout at D3

Losses
  Scout at B1

Properties
  score: 0 → 3
  season: Spring → Autumn
"
    );
}

#[test]
fn new_ids_and_a_nudge_are_no_difference() {
    let (tank, scout) = (Unit::new("Tank", 50, 50), Unit::new("Scout", 150, 50));
    let refreshed = [
        Unit {
            id: "8".into(),
            ..scout.clone()
        },
        Unit {
            id: "9".into(),
            at: (60, 40),
            ..tank.clone()
        },
    ];
    assert_eq!(
        between_saves(patrol::save(&[tank, scout]), patrol::save(&refreshed)),
        "No differences.\n"
    );
}

#[test]
fn only_a_map_other_than_the_main_one_is_named() {
    let (tank, scout) = (Unit::new("Tank", 50, 50), Unit::new("Scout", 150, 50));
    let project = table();
    project.write(
        "b.vsav",
        patrol::save(&[
            Unit {
                map: "Tent",
                ..tank.clone()
            },
            scout.clone(),
        ]),
    );
    project.write("a.vsav", patrol::save(&[tank, scout]));
    let run = project
        .run(["diff", "a.vsav", "b.vsav", "--side", "Red"])
        .exits(0);
    assert_eq!(run.stdout, "Moves\n  Tank: A1 → (50, 50) on Tent\n");
}

#[test]
fn a_piece_is_not_followed_into_hiding() {
    let spy = Unit::new("Spy", 50, 50);
    let hidden = Unit {
        masked: true,
        at: (350, 250),
        ..spy.clone()
    };
    let text = between_saves(patrol::save(&[spy]), patrol::save(&[hidden]));
    assert!(text.starts_with("Arrivals\n  a hidden piece at D3\n\nLosses\n  Spy at A1\n\nHidden things were not compared"), "{text}");
}

#[test]
fn a_game_is_not_compared_with_a_module() {
    table()
        .run(["diff", "patrol.vmod", "game.vsav"])
        .fails_with("`game.vsav` is a game and `patrol.vmod` is a module");
}

#[test]
fn two_modules_differ_by_pieces_traits_components_and_images() {
    let edits = [
        ("\"1.0.0\"", "\"1.1.0\""),
        ("\"Tank\"", "\"Panzer\""),
        (";Tank", ";Panzer"),
        ("Flip", "Wear"),
        ("Autumn", "Autumn,Winter"),
    ];
    let images = [("images/back.png", "redrawn"), ("images/new.png", "")];
    assert_eq!(
        update(patrol::archive(&patrol::edited(&edits), &images)),
        "\
Pieces
  ~ Panzer (id 1)
      name: Tank → Panzer
      Basic Piece, name: Tank → Panzer

Prototypes
  ~ unit
      Layer `Step`, increase command: Flip → Wear

Components
  ~ Patrol [Module]
      version: 1.0.0 → 1.1.0
  ~ Turn [Turn Counter] > [List]
      list: Spring,Autumn → Spring,Autumn,Winter

Images
  ~ back.png
  + new.png

Players will notice
  Refresh Counters renames these pieces:
      Tank → Panzer

Running games survive this update.
"
    );
}

#[test]
fn what_the_editor_respells_is_no_difference() {
    let respelt = patrol::module(&[("57344", "57399"), (";;1.0;;true", ";;1")]);
    assert_eq!(update(respelt), "No differences. Running games survive.\n");
}

#[test]
fn the_verdict_says_why_games_do_not_survive() {
    const LOADING: &str = "Running games do not survive this update:\n";
    const REFRESH: &str = "Running games load, but do not survive Refresh Counters:\n";
    let swapped_ids = [("gpid=\"1\"", "gpid=\"9\""), ("gpid=\"2\"", "gpid=\"1\"")];
    let cases: [(Edits<'_>, &str, &str); 9] = [
        (
            &[("\"Field\"", "\"Meadow\"")],
            LOADING,
            "the pieces on them are lost:\n      Field",
        ),
        (
            &[("\"Plain\"", "\"Steppe\"")],
            LOADING,
            "cannot lay them:\n      Field: Plain",
        ),
        (
            &[("hOff=\"0\"", "hOff=\"1\"")],
            LOADING,
            "Field: Plain (A1 → B1)",
        ),
        (
            &[(">Blue<", ">Green<")],
            LOADING,
            "take them again:\n      Blue",
        ),
        (
            &[("Spring,Autumn", "Spring,Summer,Autumn")],
            LOADING,
            "another turn, or none:\n      Turn",
        ),
        (
            &[("Hit:", "Wound:")],
            REFRESH,
            "forgets the state of Dynamic Property `hits`",
        ),
        (
            &[("gpid=\"2\"", "gpid=\"9\"")],
            REFRESH,
            "cannot find them:\n      Scout",
        ),
        (&swapped_ids, REFRESH, "Tank → Scout"),
        (
            &[("gpid=\"2\"", "gpid=\"1\"")],
            REFRESH,
            "used twice:\n      `1`",
        ),
    ];
    for (edits, verdict, reason) in cases {
        let text = update(patrol::module(edits));
        let reasons = text.split_once(verdict).map(|(_, reasons)| reasons);
        assert!(
            reasons.is_some_and(|reasons| reasons.contains(reason)),
            "{edits:?}\n{text}"
        );
    }
}

#[test]
fn a_piece_whose_image_is_gone_does_not_survive() {
    let text = update(patrol::archive(
        &patrol::edited(&[("back.png", "rear.png")]),
        &[("images/rear.png", "back")],
    ));
    assert!(
        text.contains("do not survive this update:\n  These images are gone")
            && text.contains("      back.png\n"),
        "{text}"
    );
}

#[test]
fn what_players_only_notice_is_said_apart() {
    let text = update(patrol::module(&[
        ("gpid=\"2\"", "gpid=\"9\""),
        (";Scout", ";Truck"),
        ("\"score\"", "\"points\""),
    ]));
    let (_, noticed) = text.split_once("Players will notice\n").expect(&text);
    for subject in ["score", "Scout"] {
        assert!(noticed.contains(&format!(":\n      {subject}\n")), "{text}");
    }
    assert!(
        text.ends_with("Running games survive this update.\n"),
        "{text}"
    );
}
