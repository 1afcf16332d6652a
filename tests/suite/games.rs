//! Behaviour common to every command that reads a game: finding its module, bad files, and secrecy.

use crate::patrol::{self, PASSWORD, Unit};
use crate::project::Project;

/// Patrol, and beside it `game.vsav` with its secrets.
pub fn table() -> Project {
    let project = Project::empty();
    project
        .write("patrol.vmod", patrol::module(&[]))
        .write("game.vsav", patrol::save(&patrol::secrets()));
    project
}

#[test]
fn the_module_is_found_beside_the_game_or_in_dist() {
    for (module, game) in [
        ("turns/any.VMOD", "turns/1.vsav"),
        ("dist/patrol.vmod", "turns/1.vsav"),
        ("dist/patrol.vmod", "dist/1.vsav"),
    ] {
        let project = Project::empty();
        project
            .write(module, patrol::module(&[]))
            .write(game, patrol::save(&patrol::secrets()));
        project
            .write(
                "turns/other.vmod",
                patrol::module(&[("\"Patrol\"", "\"Other\"")]),
            )
            .write("turns/broken.vmod", "PK");
        let run = project.run(["export", game]).exits(0);
        assert_eq!(
            (run.json()["pieces"][0]["location"].as_str(), &*run.stderr),
            (Some("A1"), "")
        );
    }
}

#[test]
fn two_candidates_that_differ_are_refused_until_one_is_chosen() {
    let project = table();
    project.write("dist/copy.vmod", patrol::module(&[]));
    project.run(["export", "game.vsav"]).exits(0);
    project.write(
        "dist/copy.vmod",
        patrol::module(&[("\"Patrol\"", "\"Patrol\" ")]),
    );
    project
        .run(["export", "game.vsav"])
        .fails_with("are both Patrol 1.0.0; choose one with --module");
    project
        .run(["export", "game.vsav", "--module", "dist/copy.vmod"])
        .exits(0);
}

#[test]
fn another_version_is_never_used_unasked() {
    let project = table();
    project.write("patrol.vmod", patrol::module(&[("\"1.0.0\"", "\"2.0.0\"")]));
    project
        .run(["validate", "game.vsav"])
        .fails_with("is Patrol 1.0.0, but `patrol.vmod` is version 2.0.0");
    let run = project.run(["export", "game.vsav", "--reveal"]).exits(0);
    assert_eq!(run.json()["pieces"][0]["name"], "Tank");
    assert!(
        run.json()["pieces"][0]["location"].is_null() && run.stderr.contains("no location names"),
        "{run:?}"
    );
}

#[test]
fn a_save_of_another_module_says_so() {
    let project = table();
    project.write("other.vmod", patrol::module(&[("\"Patrol\"", "\"Other\"")]));
    for command in ["export", "validate"] {
        project
            .run([command, "game.vsav", "--module", "other.vmod"])
            .fails_with("a game of another module, `Patrol`");
    }
}

#[test]
fn a_module_that_was_only_renamed_still_reads_its_games() {
    let project = table();
    project.write("game.json", project.run(["export", "game.vsav"]).stdout);
    project.write(
        "v2.vmod",
        patrol::module(&[("\"Patrol\"", "\"Patrol V2\"")]),
    );
    let run = project
        .run(["diff", "game.json", "game.vsav", "--module", "v2.vmod"])
        .exits(0);
    assert!(
        run.stdout.starts_with("No differences.") && run.stderr.contains("is read with Patrol V2"),
        "{run:?}"
    );
    let run = project.run([
        "validate",
        "game.vsav",
        "--module",
        "v2.vmod",
        "--format",
        "json",
    ]);
    assert_eq!(run.exits(0).rules()[0], "game/other-version");
}

#[test]
fn a_module_folder_serves_as_the_module() {
    let project = Project::empty();
    project
        .copy("tests/modules/awkward", "source")
        .run(["build", "source", "--out", "built"])
        .exits(0);
    let run = project
        .run(["diff", "built/source.vmod", "source"])
        .exits(0);
    assert_eq!(run.stdout, "No differences. Running games survive.\n");
    project.write("game.json", r#"{"format": 1, "pieces": []}"#);
    project
        .run(["validate", "game.json", "--module", "source"])
        .exits(0);
}

#[test]
fn an_extension_that_the_game_names_is_loaded() {
    let project = table();
    let on_island = Unit {
        map: "Island",
        ..Unit::new("Tank", 5, 5)
    };
    project.write(
        "game.vsav",
        patrol::game(["EXT\tisles\t1".into(), on_island.added()], &[]),
    );
    let validate = || {
        project
            .run(["validate", "game.vsav", "--format", "json"])
            .rules()
    };
    assert_eq!(
        validate(),
        [
            "game/missing-extension",
            "game/unknown-map",
            "game/no-rules",
            "game/hidden"
        ]
    );

    let island = patrol::map("module.Map", "Island", [patrol::board("Sand", 50, 50)]);
    let addition =
        patrol::component("module.ExtensionElement", &[("target", "")]).with_child(island);
    let extension =
        patrol::component("module.ModuleExtension", &[("module", "Patrol")]).with_child(addition);
    project.write(
        "patrol_ext/isles.vmdx",
        patrol::archive(&extension.to_xml().unwrap(), &[]),
    );
    assert_eq!(validate(), ["game/no-rules"]);
}

#[test]
fn a_bad_file_gets_one_sentence() {
    let project = table();
    let save = project.read("game.vsav");
    let json = project.run(["export", "game.vsav"]).stdout;
    let files: [(&[u8], &str); 7] = [
        (b"", "the file is empty"),
        (&save[..save.len() / 2], "truncated or damaged"),
        (b"\x89PNG\r\n", "not a saved game, a log or exported JSON"),
        (&json.as_bytes()[..json.len() / 2], "the JSON is truncated"),
        (b"{\"name\": \"left-pad\"}", "not an export"),
        (b"{\"format\": 2, \"pieces\": []}", "in format 2"),
        (
            b"{\"format\": 1,\n\"pieces\": [{\"locaton\": \"A1\"}]}",
            "unknown field `locaton`",
        ),
    ];
    for (bytes, reason) in files {
        project.write("bad", bytes);
        for command in [
            &["export", "bad"][..],
            &["validate", "bad"],
            &["diff", "game.vsav", "bad"],
        ] {
            let run = project.run(command).fails_with(reason);
            assert!(
                run.stderr.lines().count() == 1
                    && run.stderr.contains("`bad`")
                    && run.stdout.is_empty(),
                "{run:?}"
            );
        }
    }
    project
        .run(["export", "patrol.vmod"])
        .fails_with("is a module, not a saved game");
    project
        .run(["export", "game.vsav", "--module", "game.vsav"])
        .fails_with("is a saved game or log, not a module");
    project
        .run(["validate", "nowhere.vsav"])
        .fails_with("there is no file `nowhere.vsav`");
    project.run(["validate", "."]).fails_with("is a folder");
}

#[test]
fn secrets_are_shown_only_to_who_may_know_them_and_the_password_to_nobody() {
    let project = table();
    let [tank, spy, ace] = patrol::secrets();
    let steps = [
        spy.moved_to(900, 900),
        ace.changed_to(&Unit {
            hits: 1,
            ..ace.clone()
        }),
        format!("CHAT<Ann> - {PASSWORD}"),
    ];
    project.write(
        "game.vlog",
        patrol::game([&tank, &spy, &ace].map(Unit::added), &[&steps]),
    );
    let commands = [
        &["export", "game.vlog", "--history"][..],
        &["export", "game.vlog", "--format", "csv"],
        &["export", "game.vlog", "--history", "--format", "csv"],
        &["validate", "game.vlog"],
        &["diff", "game.vsav", "game.vlog"],
    ];
    for (view, sees) in [
        (&[][..], false),
        (&["--side", "Blue"], false),
        (&["--side", "red"], true),
        (&["--reveal"], true),
    ] {
        for command in commands {
            let run = project.run([command, view].concat()).exits(0);
            let all = run.stdout + &run.stderr;
            assert_eq!(all.contains("Spy"), sees, "{command:?} {view:?}\n{all}");
            assert_eq!(
                all.contains("Ace"),
                sees && command[0] != "validate",
                "{command:?} {view:?}\n{all}"
            );
            assert!(!all.contains(PASSWORD), "{command:?} {view:?}\n{all}");
        }
    }
}

#[test]
fn a_misspelt_side_is_refused() {
    table()
        .run(["validate", "game.vsav", "--side", "Rde"])
        .fails_with("its sides are Red, Blue");
}

#[test]
fn wildcards_that_the_shell_passes_on_are_expanded_in_the_order_of_play() {
    let project = table();
    for (turn, x) in [(1, 50), (2, 150), (10, 250)] {
        let save = patrol::save(&[Unit::new("Tank", x, 50)]);
        project.write(format!("[pbem]/turn{turn}.vsav"), save);
    }
    let report = [
        "report",
        "[pbem]/turn*.vsav",
        "--out",
        "r.html",
        "--module",
        "*.vmod",
    ];
    project.run(report).exits(0);
    assert!(
        project
            .text("r.html")
            .contains("turn1.vsav, turn2.vsav, turn10.vsav")
    );
    let diff = project.run(["diff", "[pbem]/turn?.vsav", "--module", "patrol.vmod"]);
    assert!(diff.exits(0).stdout.contains("Tank: A1 → B1"));
    project
        .run(["validate", "round*.vsav"])
        .fails_with("no file matches `round*.vsav`");
}

#[test]
fn a_piece_with_no_name_is_called_by_its_slot_or_its_image_and_never_as_if_masked() {
    let project = table();
    let at = |x: i32| {
        let pieces = [("", "2"), ("reeds.png", ""), ("", "")]
            .into_iter()
            .enumerate();
        let add = |(id, (image, gpid))| format!("+/{id}/piece;;;{image};/Field;{x};50;{gpid}");
        patrol::game(pieces.map(add), &[])
    };
    project.write("a.vsav", at(50)).write("b.vsav", at(150));
    assert_eq!(
        project.run(["diff", "a.vsav", "b.vsav"]).exits(0).stdout,
        "Moves\n  Scout: A1 → B1\n  reeds: A1 → B1\n  (no name): A1 → B1\n"
    );
    project
        .run(["report", "b.vsav", "--out", "r.html"])
        .exits(0);
    assert!(project.text("r.html").contains("Scout, reeds, (no name)"));
}

#[test]
fn a_turn_or_a_name_in_html_is_shown_as_its_words() {
    let project = table();
    let format =
        r#"name="Turn" turnFormat="&lt;html&gt;&lt;b&gt;$level1$&lt;/b&gt;&lt;br&gt;of 1812""#;
    project.write("patrol.vmod", patrol::module(&[(r#"name="Turn""#, format)]));
    let bold = "+/1/piece;;;;<html><i>Old<\\/i> Guard/Field;50;50;";
    project.write("b.vsav", patrol::game([bold.into()], &[]));
    let export = project.run(["export", "b.vsav"]).exits(0).json();
    assert_eq!(export["turns"][0]["text"], "Spring of 1812");
    project
        .run(["report", "b.vsav", "--out", "r.html"])
        .exits(0);
    let page = project.text("r.html");
    assert!(page.contains("<title>Patrol: Turn: Spring of 1812</title>"));
    assert!(!page.contains("&lt;"), "{page}");
    let diff = project.run(["diff", "game.vsav", "b.vsav"]).exits(0).stdout;
    assert!(diff.contains("  Old Guard at A1\n"), "{diff}");
}
