//! An imported and rebuilt module is the same to Vassal as the original, and native traits and components work.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use liege_rules::Lang;
use liege_vassal::traits::{Trait, TraitKind, invisible, mask, restricted_access};
use liege_vassal::{Element, Key, Piece};

use crate::module::Module;
use crate::patrol;
use crate::project::Project;
use crate::sample::Sample;
use crate::vassal::{Drawing, Engine, MenuEntry, Spot};

pub fn corpus(file: &str) -> PathBuf {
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

/// Everything that Vassal reports about a module and its games.
struct Survey {
    definitions: Vec<String>,
    components: Vec<String>,
    complaints: BTreeSet<String>,
    /// The pieces of each game after its last step, as the rows of `expected/`.
    games: Vec<BTreeSet<String>>,
}

fn survey(mut engine: Engine, games: &[&str]) -> Survey {
    let (mut definitions, mut components, mut rows) = Default::default();
    let problems = engine.problems_during(|engine| {
        (definitions, components) = (engine.definitions(), engine.components());
        rows = games.iter().map(|game| play(engine, game)).collect();
    });
    let headlines = problems.iter().filter_map(|it| it.lines().next());
    Survey {
        definitions,
        components,
        complaints: headlines.map(String::from).collect(),
        games: rows,
    }
}

fn play(engine: &mut Engine, game: &str) -> BTreeSet<String> {
    engine.load(&corpus(game));
    while engine.step() {}
    let rows = engine.pieces().into_iter().map(|piece| {
        let name = piece.get("BasicName").to_owned();
        let [map, location] = [piece.map, piece.location].map(Option::unwrap_or_default);
        format!(
            "{}\t{name}\t{map}\t{}\t{}\t{location}",
            piece.id, piece.x, piece.y
        )
    });
    rows.collect()
}

/// Checks that the rebuilt module matches the original, and that its games have their expected
/// rows, except those in `gone`.
fn compare(module: &str, slots: usize, games: &[&str], gone: &[&str]) {
    let old = survey(Engine::open_faulty(&corpus(module)), games);
    let project = import(module);
    let new = survey(open(&project), games);
    for (old, new) in [
        (&old.definitions, &new.definitions),
        (&old.components, &new.components),
    ] {
        old.iter()
            .zip(new)
            .for_each(|(old, new)| assert_eq!(old, new));
        assert_eq!(old.len(), new.len());
    }
    let found = new.definitions.iter().filter(|it| it.starts_with("slot "));
    assert_eq!(found.count(), slots);
    assert_eq!(old.games, new.games);

    let mut wrong = Vec::new();
    for (game, rows) in games.iter().zip(&new.games) {
        let expected = fs::read_to_string(corpus(&format!("expected/{game}.tsv"))).unwrap();
        let expected: BTreeSet<_> = expected.lines().skip(1).map(String::from).collect();
        wrong.extend(rows.symmetric_difference(&expected).cloned());
    }
    assert_eq!(wrong, gone);
    assert_eq!(old.complaints, new.complaints);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn ragnarok() {
    compare("ragnarok-1.2.vmod", 34, &["ragnarok-start.vsav"], &[]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn tour() {
    compare("tour-1.3.vmod", 21, &["tour.vlog"], &[]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn hex_n_counters() {
    compare("hex-n-counters-1.2.vmod", 13, &[], &[]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn bushido() {
    compare("bushido.vmod", 124, &[], &[]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn napoleonics_in_3_7() {
    compare(
        "ccn-4.2.0a60.vmod",
        748,
        &["ccn-rolica1.vsav", "ccn-tutorial.vlog"],
        // The original module also loses this piece when it loads the game.
        &["1701383513924\tSide Draw\tMain Map\t22\t435\tLeft"],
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
        Drawing {
            name: "Thor".into(),
            ..engine.draw(&odin)
        }
    );
    assert_ne!(engine.draw(&thor).digest, engine.draw(&tyr).digest);

    // The generated palette has a button, though both of the module's own are hidden.
    engine.press_starting("Pieces");
    engine.begin_log(&project.path("game.vlog"));
    let giant = engine.place_named("Giant", &at.offset(200, 0));
    engine.fire(&giant, &["Hit"]);
    assert_eq!(engine.reread(&giant).get("wounds"), "2");
    engine.fire(&giant, &["Wounds", "+1"]);
    engine.chat();
    engine.with_dice(&[5], |engine| engine.press_starting("Omens"));
    assert!(engine.chat().concat().contains("Thunder"));
    engine.end_log();
    let run = project.run([
        "validate",
        "game.vlog",
        "--module",
        "game",
        "--format",
        "json",
    ]);
    assert!(run.rules().contains(&"house/slain".into()), "{run:?}");
    assert!(
        !run.rules().iter().any(|it| it.contains("action")),
        "{run:?}"
    );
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

/// A module with a piece for each way of belonging to a player.
fn secrets() -> Sample {
    let owned = [
        Trait::new(TraitKind::Mask)
            .with(mask::KEY, Key::ctrl('M'))
            .with(mask::COMMAND, "Own"),
        Trait::new(TraitKind::Invisible)
            .with(invisible::KEY, Key::ctrl('I'))
            .with(invisible::COMMAND, "Own"),
        Trait::new(TraitKind::RestrictedAccess).with(restricted_access::BY_PLAYER, true),
    ];
    let pieces = owned.map(|it| {
        Piece::basic(it.kind().name(), "")
            .with(patrol::hits("Hit"))
            .with(it)
    });
    let sides = ["Red", "Blue", "Green"].map(|side| Element::new("entry").with_text(side));
    let roster = patrol::component("module.PlayerRoster", &[]).with_children(sides);
    pieces
        .into_iter()
        .fold(Sample::new().with(roster), Sample::piece)
}

/// The side and the pieces that a player gets on loading a game.
#[derive(Debug, PartialEq)]
struct Seen {
    side: Option<String>,
    /// Each piece's name, and whether the player may hit it.
    pieces: Vec<(String, bool)>,
}

fn seen_by(engine: &mut Engine, password: &str, game: &Path) -> Seen {
    engine.identify("Someone", password);
    engine.load(game);
    let pieces = engine.pieces().into_iter().map(|piece| {
        // An invisible piece has no name, and no player can click on it.
        let can_hit =
            !piece.name.is_empty() && MenuEntry::paths(&engine.menu(&piece)).contains(&vec!["Hit"]);
        (piece.name, can_hit)
    });
    Seen {
        pieces: pieces.collect(),
        side: engine.about().side,
    }
}

#[test]
fn made_up_passwords_keep_seats_and_hidden_pieces() {
    let (project, real) = (Project::empty(), ["red/s3cret;", "1"]);
    let [old, new] = ["old.vsav", "game/files/ambush.vsav"].map(|file| project.path(file));
    project.write("old.vmod", secrets().bytes());
    let engine = &mut Engine::open(&project.path("old.vmod"), Lang::En);
    for (row, (side, password)) in (0..).zip(["Red", "Blue"].into_iter().zip(real)) {
        engine.identify(side, password);
        if row == 0 {
            engine.new_game()
        } else {
            engine.load(&old)
        }
        engine.take_side(side);
        for (column, name) in (0..).zip(["mask", "invisible", "restricted_access"]) {
            let piece =
                engine.place_named(name, &Spot::new("Main", 72 + 96 * column, 72 + 96 * row));
            engine.fire(&piece, &[if column < 2 { "Own" } else { "Hit" }]);
        }
        engine.save(&old);
    }
    project.write(
        "new.vmod",
        secrets()
            .file("ambush.vsav", project.read("old.vsav"))
            .bytes(),
    );
    project.run(["import", "new.vmod", "game"]).exits(0);

    let stranger = seen_by(engine, "stranger", &old);
    let hidden = [("?", false), ("", false), ("restricted_access", false)];
    assert_eq!(
        stranger.pieces,
        [hidden, hidden]
            .concat()
            .iter()
            .map(|&(name, can_hit)| (name.into(), can_hit))
            .collect::<Vec<_>>()
    );
    let mut heirs = ["made-up-001", "made-up-002"].map(|password| seen_by(engine, password, &new));
    heirs.sort_by_key(|heir| heir.side.as_deref() != Some("Red"));
    for (password, heir) in real.into_iter().zip(heirs) {
        assert!(
            heir.side.is_some() && heir.pieces.iter().filter(|it| it.1).count() == 3,
            "{heir:?}"
        );
        assert_eq!(seen_by(engine, password, &old), heir);
        assert_eq!(seen_by(engine, password, &new), stranger);
    }
    let free = engine.free_sides();
    assert!(
        free.contains(&"Green".into())
            && !free.contains(&"Red".into())
            && !free.contains(&"Blue".into()),
        "{free:?}"
    );
}
