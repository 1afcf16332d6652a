//! `liege upgrade` on the games of the first release, and on bad input.

mod any_module;
mod maps;
mod pieces;
mod update;

use serde_json::json;

use crate::project::{Project, Run, repository, shipped};
use crate::save_text::{self, NOTES, position};

/// The released files, and today's source of Intrigue in `new`.
fn released() -> Project {
    let project = Project::empty();
    project
        .copy("tests/formats/1", ".")
        .copy("tests/modules/intrigue", "new");
    project
}

#[track_caller]
fn upgrade(project: &Project, words: &str) -> Run {
    project.run(["upgrade"].into_iter().chain(words.split_whitespace()))
}

#[test]
fn a_released_game_is_the_same_game_in_todays_module() {
    let project = released();
    for (game, old, new) in [
        ("legal.vsav", "clash.vmod", "clash"),
        ("turn.vlog", "clash.vmod", "clash"),
        ("intrigue/start.vsav", "intrigue/intrigue.vmod", "new"),
        ("intrigue/one.vlog", "intrigue/intrigue.vmod", "new"),
    ] {
        let before = project.read(game);
        for from in [String::new(), format!("--from {old}")] {
            let run = upgrade(
                &project,
                &format!("{game} --module {new} {from} --out up.vsav --reveal"),
            );
            let said = run.exits(0).stdout;
            assert!(
                said.starts_with("Everything was carried over."),
                "{game}: {said}"
            );
            assert_eq!(
                position(&project, "up.vsav", new),
                position(&project, game, old),
                "{game}"
            );
        }
        assert_eq!(project.read(game), before);
        let rules = project
            .run([
                "validate", "up.vsav", "--module", new, "--reveal", "--format", "json",
            ])
            .rules();
        assert!(
            !rules.iter().any(|it| it.starts_with("game/")),
            "{game}: {rules:?}"
        );
    }
}

#[test]
fn a_log_of_corlud_becomes_a_save_of_its_last_position() {
    let (project, module) = (Project::empty(), shipped("corlud"));
    let (module, log) = (
        module.to_str().unwrap(),
        repository("tests/saves/legal.vlog"),
    );
    let log = log.to_str().unwrap();
    let run = project
        .run(["upgrade", log, "--module", module, "--out", "up.vsav"])
        .exits(0);
    assert!(
        run.stdout
            .ends_with("The game goes on at: Year 1, Spring, Armies.\n"),
        "{run:?}"
    );
    assert_eq!(
        position(&project, "up.vsav", module),
        position(&project, log, module)
    );
    let validate = ["validate", "up.vsav", "--module", module, "--deny-warnings"];
    project.run(validate).exits(0);
}

#[test]
fn chess_clocks_keep_their_time() {
    let project = released();
    let clocks = ["CLOCK\tRed\tBlue\t9000\t9000\tfalse\ttrue"];
    let game = save_text::with_commands(&project.read("legal.vsav"), &clocks);
    project.write("game.vsav", game);
    let run = upgrade(&project, "game.vsav --module clash --out up.vsav").exits(0);
    assert!(
        run.stdout.starts_with("Everything was carried over."),
        "{run:?}"
    );
    assert!(save_text::commands(&project.read("up.vsav")).contains(&clocks[0].to_owned()));
}

#[test]
fn seats_and_notes_are_kept_with_their_passwords_and_scratch_is_not() {
    let project = released();
    let more = [
        &NOTES[..],
        &[
            "PLAYER\tsecond key\tBea\tBlue",
            "UNMASK\topen-sesame",
            "GlobalProperty\t;liege_next;stale;Module",
        ],
    ]
    .concat();
    project.write(
        "game.vsav",
        save_text::with_commands(&project.read("intrigue/start.vsav"), &more),
    );
    let run = upgrade(&project, "game.vsav --module new --out up.vsav --reveal").exits(0);
    for secret in ["open-sesame", "second key", "Bluff", "dawn"] {
        assert!(!format!("{run:?}").contains(secret), "{run:?}");
    }
    let written = save_text::commands(&project.read("up.vsav"));
    for command in NOTES.into_iter().chain([
        "PLAYER\topen-sesame\tAna\tRed",
        "PLAYER\tsecond key\tBea\tBlue",
        "UNMASK\topen-sesame",
    ]) {
        assert!(
            written.iter().any(|it| it == command),
            "{command:?} is missing"
        );
    }
    assert!(!written.iter().any(|it| it.contains("stale")));
    let factories = written
        .iter()
        .filter(|it| it.starts_with("+/") && it.contains("piece;;;;liege_factory/"));
    assert_eq!(factories.count(), 1);
    assert_eq!(
        position(&project, "up.vsav", "new")["players"],
        json!([{"name": "Ana", "side": "Red"}, {"name": "Bea", "side": "Blue"}])
    );
}

#[test]
fn what_is_printed_tells_no_secret() {
    let project = released();
    // Each edit touches something that only Red knows.
    for (old, new) in [
        (
            r#"{ id = "poison", name = "Poison" }, "#,
            r#"{ id = "bribe", name = "Bribe" }, "#,
        ),
        (r#", { id = "famine", name = "Famine" }"#, ""),
        (
            r#"{ id = "assassin", name = "Assassin" }"#,
            r#"{ id = "agent", name = "Agent" }"#,
        ),
        (r#"piece = "assassin""#, r#"piece = "agent""#),
        ("default = 1, change = true", "default = 1"),
    ] {
        project.edit("new/module.toml", old, new);
    }
    let said = |game: &str, flags: &str| {
        let run = upgrade(
            &project,
            &format!("intrigue/{game} --module new --out up.vsav {flags}"),
        )
        .exits(0);
        (run.stdout + &run.stderr).to_lowercase()
    };
    let secrets = ["poison", "famine", "assassin", "pikemen", "7351"];
    for flags in [
        "",
        "--side Blue",
        "--from intrigue/intrigue.vmod --all",
        "--lang es",
    ] {
        let one = said("one.vlog", flags);
        assert_eq!(one, said("other.vlog", flags));
        assert!(one.contains("--side") && one.contains("1 × "), "{one}");
        assert!(!secrets.iter().any(|it| one.contains(it)), "{one}");
    }
    for flags in ["--side Red", "--reveal"] {
        let own = said("one.vlog", flags);
        assert!(
            secrets.iter().all(|it| own.contains(it)) && !own.contains("open-sesame"),
            "{own}"
        );
    }
}

#[test]
fn no_input_and_no_other_file_is_overwritten() {
    let project = released();
    project
        .write("old.vsav", project.read("clash.vmod"))
        .write("keep.vsav", "someone's game");
    let files = ["legal.vsav", "clash.vmod", "old.vsav", "turn.vlog"];
    let before = files.map(|file| project.read(file));
    let absolute = project.path("legal.vsav").display().to_string();
    for out in [
        "legal.vsav",
        "./legal.vsav",
        "clash/../legal.vsav",
        "none/../legal.vsav",
        &absolute,
        "clash.vmod",
        "old.vsav",
    ] {
        let args = [
            "upgrade",
            "legal.vsav",
            "--module",
            "clash.vmod",
            "--from",
            "old.vsav",
            "--out",
            out,
        ];
        project.run(args).fails_with("--out would overwrite");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("legal.vsav", project.path("link.vsav")).unwrap();
        upgrade(&project, "link.vsav --module clash.vmod --out legal.vsav")
            .fails_with("--out would overwrite");
    }
    let to = |out: &str| {
        upgrade(
            &project,
            &format!("legal.vsav --module clash.vmod --out {out}"),
        )
    };
    to("turn.vlog").fails_with("`turn.vlog` is not the name of a save");
    project.write("folder.vsav/file", "");
    to("folder.vsav").fails_with("it is a folder");
    assert_eq!(files.map(|file| project.read(file)), before);

    assert!(to("keep.vsav").exits(0).stderr.contains("keep.vsav.1.bak"));
    assert_eq!(project.text("keep.vsav.1.bak"), "someone's game");
    let first = project.read("keep.vsav");
    assert!(!to("keep.vsav").exits(0).stderr.contains(".bak"));
    assert_eq!(project.read("keep.vsav"), first);
}

#[test]
fn bad_input_is_refused_and_nothing_is_written() {
    let project = released();
    let save = project.read("legal.vsav");
    project
        .write("cut.vsav", &save[..save.len() / 2])
        .write("empty.vsav", "");
    project
        .copy("tests/formats/1/clash", "later")
        .edit("later/module.toml", "0.1.0", "0.2.0");
    project.copy("tests/modules/intrigue", "namesake").edit(
        "namesake/module.toml",
        "\"Intrigue\"",
        "\"Border Clash\"",
    );
    let extended = save_text::with_commands(&save, &["EXT\tcavalry\t1.0"]);
    project.write("extended.vsav", extended);
    for (words, reason) in [
        (
            "legal.vsav --module new",
            "is a game of another module, `Border Clash`; `new` is `Intrigue`",
        ),
        (
            "legal.vsav --module namesake",
            "is a game of another module",
        ),
        (
            "legal.vsav --module clash --from new",
            "is a game of another module",
        ),
        (
            "legal.vsav --module clash --from later",
            "saved with version 0.1.0, but `later` is version 0.2.0",
        ),
        ("legal.vsav --module turn.vlog", "cannot read `turn.vlog`"),
        (
            "legal.vsav --module none.vmod",
            "there is no file `none.vmod`",
        ),
        ("legal.vsav --module clash --side Green", "no side `Green`"),
        ("legal.vsav", "--module"),
        ("stacked.json --module clash", "`stacked.json` is an export"),
        (
            "extended.vsav --module clash",
            "extensions that are not beside it or `clash`: cavalry",
        ),
        ("clash.vmod --module clash", "cannot read `clash.vmod`"),
        ("cut.vsav --module clash", "truncated or damaged"),
        ("empty.vsav --module clash", "empty"),
        ("none.vsav --module clash", "there is no file `none.vsav`"),
    ] {
        upgrade(&project, &format!("{words} --out up.vsav")).fails_with(reason);
        assert!(!project.path("up.vsav").exists(), "{words}");
    }
}
