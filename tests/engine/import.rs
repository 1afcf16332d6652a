//! Vassal cannot tell a rebuilt module from the original, and plays what is written in its own terms.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::vassal::{Engine, Spot};

fn corpus(file: &str) -> PathBuf {
    let folder = std::env::var_os("LIEGE_CORPUS").expect("LIEGE_CORPUS names the corpus");
    fs::canonicalize(PathBuf::from(folder).join(file)).expect("a file of the corpus")
}

fn import(module: &str) -> Project {
    let project = Project::empty();
    project
        .run(["import", corpus(module).to_str().unwrap(), "game"])
        .exits(0);
    project
}

fn open(project: &Project) -> Engine {
    project.run(["build", "game"]).exits(0);
    Engine::open_faulty(&project.path("dist/game.vmod"))
}

/// Holds all that Vassal makes of the rebuilt module to what it makes of the original, its
/// complaints included. Then each of `games` must load in the rebuilt one to its expected rows.
fn compare(module: &str, slots: usize, games: &[&str]) {
    let survey = |engine: &mut Engine| {
        let mut lines = Vec::new();
        let problems = engine.problems_during(|engine| {
            lines = [engine.definitions(), engine.components()].concat();
        });
        let headlines = problems
            .iter()
            .filter_map(|it| it.lines().next())
            .map(String::from);
        (lines, headlines.collect::<BTreeSet<_>>())
    };
    let (original, complaints) = survey(&mut Engine::open_faulty(&corpus(module)));
    let project = import(module);
    let engine = &mut open(&project);
    let (rebuilt, new_complaints) = survey(engine);
    original
        .iter()
        .zip(&rebuilt)
        .for_each(|(old, new)| assert_eq!(old, new));
    assert_eq!(original.len(), rebuilt.len());
    assert_eq!(
        rebuilt
            .iter()
            .filter(|line| line.starts_with("slot "))
            .count(),
        slots
    );
    assert_eq!(complaints, new_complaints);

    for game in games {
        let mut pieces = Vec::new();
        engine.problems_during(|engine| {
            engine.load(&corpus(game));
            while engine.step() {}
            pieces = engine.pieces();
        });
        let rows = pieces.into_iter().map(|piece| {
            let [map, location] = [piece.map, piece.location].map(Option::unwrap_or_default);
            format!(
                "{}\t{}\t{map}\t{}\t{}\t{location}",
                piece.id, piece.name, piece.x, piece.y
            )
        });
        let expected = fs::read_to_string(corpus(&format!("expected/{game}.tsv"))).unwrap();
        let expected: BTreeSet<_> = expected.lines().skip(1).map(String::from).collect();
        let rows: BTreeSet<_> = rows.collect();
        let wrong: Vec<_> = rows.symmetric_difference(&expected).collect();
        assert!(wrong.is_empty(), "{game}: {wrong:#?}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn ragnarok() {
    compare("ragnarok-1.2.vmod", 34, &["ragnarok-start.vsav"]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn tour() {
    compare("tour-1.3.vmod", 21, &["tour.vlog"]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn hex_n_counters() {
    compare("hex-n-counters-1.2.vmod", 13, &[]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn bushido() {
    compare("bushido.vmod", 124, &[]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn napoleonics_in_3_7() {
    compare(
        "ccn-4.2.0a60.vmod",
        748,
        &["ccn-rolica1.vsav", "ccn-tutorial.vlog"],
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn an_edited_row_and_generated_additions_show_in_ragnarok() {
    let project = import("ragnarok-1.2.vmod");
    let more = include_str!("../modules/additions.toml");
    project
        .edit(
            "game/pieces/aesir.csv",
            "hero-thor,196,hero-thor.png",
            "Thor,196,hero-odin.png",
        )
        .write("game/module.toml", project.text("game/module.toml") + more);
    let engine = &mut open(&project);
    // Some of the module's unused pieces lack their images.
    engine.problems_during(|engine| {
        engine.start("At Start");
        engine.palette();
    });

    let at = Spot::new("Main Map", 600, 500);
    let [thor, odin, tyr] = ["196", "195", "197"].map(|gpid| engine.place_named(gpid, &at));
    assert_eq!(thor.name, "Thor");
    assert_eq!(
        engine.draw(&thor),
        crate::vassal::Drawing {
            name: "Thor".into(),
            ..engine.draw(&odin)
        }
    );
    assert_ne!(engine.draw(&thor).digest, engine.draw(&tyr).digest);

    let giant = engine.place_named("Giant", &at.offset(200, 0));
    engine.fire(&giant, &["Wounds", "+1"]);
    engine.chat();
    engine.with_dice(&[5], |engine| engine.press_starting("Omens"));
    assert!(engine.chat().concat().contains("Thunder"));
    engine.save(&project.path("game.vsav"));
    let run = project.run([
        "validate",
        "game.vsav",
        "--module",
        "game",
        "--format",
        "json",
    ]);
    assert!(run.rules().contains(&"house/slain".into()), "{run:?}");
}

#[test]
fn traits_and_components_by_name_work_in_a_generated_module() {
    let engine = &mut Module::of("tests/modules/native").open(Lang::En);
    engine.start("Camp");
    let guards = engine.piece("guards");
    assert_eq!(guards.get("Bread"), "2");
    engine.fire(&guards, &["Eat; drink"]);
    assert_eq!(engine.reread(&guards).get("Bread"), "1");
    engine.press_starting("Supper");
    assert_eq!(engine.reread(&guards).get("Bread"), "0");
    engine.fire(&guards, &["March"]);
    assert!(engine.reread(&guards).x > guards.x);
    engine.chat();
    engine.with_dice(&[7], |engine| engine.press_starting("Weather"));
    assert!(engine.chat().concat().contains("Weather = 7"));
}
