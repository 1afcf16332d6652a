//! `liege upgrade` and `liege seats` on the games of a module that Liege did not build.

use serde_json::{Value, json};

use super::upgrade;
use crate::patrol::{self, Edits, PASSWORD, Unit};
use crate::project::Project;
use crate::save_text;

fn table(edits: Edits<'_>) -> Project {
    let project = Project::empty();
    let units = patrol::secrets().map(|it| Unit {
        hits: 2,
        step: 2,
        ..it
    });
    let game = patrol::game(
        units.iter().map(Unit::added).chain(["CUSTOM\t1".into()]),
        &[],
    );
    project
        .write("new.vmod", patrol::module(edits))
        .write("game.vsav", game);
    project
}

fn pieces(project: &Project, file: &str, viewer: &[&str]) -> Vec<Value> {
    let run = project.run([&["export", file, "--module", "new.vmod"], viewer].concat());
    run.exits(0).json()["pieces"].as_array().unwrap().clone()
}

#[test]
fn a_reworded_trait_keeps_its_state_on_every_piece_under_a_new_name() {
    let project = table(&[
        ("Hit", "Wound"),
        ("Flip", "Turn over"),
        ("\"Patrol\"", "\"Patrol v2\""),
    ]);
    let run = upgrade(&project, "game.vsav --module new.vmod --out up.vsav").exits(0);
    assert!(
        run.stdout.contains("Everything in sight was carried over") && !run.stdout.contains("Spy"),
        "{run:?}"
    );
    let commands = save_text::commands(&project.read("up.vsav"));
    assert_eq!(
        commands
            .iter()
            .filter(|it| it.contains("Wound") && it.contains("Turn over"))
            .count(),
        3
    );
    assert!(commands.contains(&"CUSTOM\t1".to_owned()));
    let all = pieces(&project, "up.vsav", &["--reveal"]);
    let states = Vec::from_iter(
        all.iter()
            .map(|it| json!([it["properties"]["hits"], it["properties"]["Step_Level"]])),
    );
    assert_eq!(states, vec![json!(["2", "2"]); 3]);
    assert_eq!(pieces(&project, "up.vsav", &[])[1]["concealed"], true);
    project
        .run([
            "validate",
            "up.vsav",
            "--module",
            "new.vmod",
            "--deny-warnings",
        ])
        .exits(0);
}

#[test]
fn a_piece_on_no_map_is_refreshed_and_stays_there() {
    let project = table(&[("Hit", "Wound")]);
    let tank = Unit {
        map: "null",
        hits: 2,
        ..Unit::new("Tank", 50, 50)
    };
    project.write("game.vsav", patrol::game([tank.added()], &[]));
    upgrade(&project, "game.vsav --module new.vmod --out up.vsav").exits(0);
    let commands = save_text::commands(&project.read("up.vsav"));
    let added = Vec::from_iter(commands.iter().filter(|it| it.starts_with("+/")));
    // As in Vassal, a new state ends with the number of the piece's stored properties.
    assert_eq!(added, [&(tank.added().replace("Hit", "Wound") + ";0")]);
}

#[test]
fn a_retired_piece_stays_and_a_lost_value_is_listed() {
    let project = table(&[
        ("gpid=\"1\"", "gpid=\"71\""),
        (";Tank", ";Truck"),
        ("PROP;hits", "PROP;wounds"),
    ]);
    let said = upgrade(
        &project,
        "game.vsav --module new.vmod --out up.vsav --reveal",
    )
    .exits(0)
    .stdout;
    let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        said.contains("They stay in the game as they were: Tank")
            && said.contains("The property hits"),
        "{said}"
    );
    assert_eq!(
        pieces(&project, "up.vsav", &[])[0]["properties"]["hits"],
        "2"
    );
}

#[test]
fn a_freed_seat_passes_its_hidden_pieces_to_a_new_password() {
    let project = table(&[]);
    assert_eq!(
        project.run(["seats", "game.vsav"]).exits(0).stdout,
        "Taken: Red (Ann).\n"
    );
    let run = project
        .run(["seats", "game.vsav", "--free", "red", "--out", "free.vsav"])
        .exits(0);
    let password = run
        .stdout
        .split([' ', '.', '\n'])
        .find(|it| it.starts_with("seat-"))
        .unwrap();
    let text = save_text::commands(&project.read("free.vsav")).concat();
    assert!(!text.contains(PASSWORD) && !run.stdout.contains(PASSWORD));
    assert_eq!(text.matches(password).count(), 2);
    assert_eq!(pieces(&project, "free.vsav", &["--side", "Red"]).len(), 3);
    project
        .run(["seats", "game.vsav", "--free", "Blue", "--out", "x.vsav"])
        .fails_with("the sides that are taken are Red");
    project
        .run(["seats", "game.vsav", "--free", "Red", "--out", "game.vsav"])
        .exits(2);
}

#[test]
fn a_published_game_has_no_password_and_keeps_its_secrets_and_steps() {
    let project = table(&[]);
    let units = patrol::secrets();
    project.write(
        "turn.vlog",
        patrol::game(
            units.iter().map(Unit::added),
            &[&[units[0].moved_to(150, 50)]],
        ),
    );
    for (words, out) in [
        ("turn.vlog --strip-passwords", "out.vlog"),
        ("turn.vlog --free-all", "out.vsav"),
    ] {
        project
            .run(["seats", "--out", out].into_iter().chain(words.split(' ')))
            .exits(0);
        assert!(
            !save_text::commands(&project.read(out))
                .concat()
                .contains(PASSWORD)
        );
        assert_eq!(
            pieces(&project, out, &[]),
            pieces(&project, "turn.vlog", &[])
        );
    }
    assert_eq!(
        project.run(["export", "out.vlog"]).exits(0).json()["steps"],
        1
    );
    assert_eq!(
        project.run(["seats", "out.vsav"]).exits(0).stdout,
        "Every side is free.\n"
    );
}
