//! `liege upgrade` and `liege seats` on modules that Liege did not build, compared with the engine.

use std::collections::BTreeMap;
use std::path::Path;

use liege_rules::Lang;
use liege_vassal::Piece;
use liege_vassal::traits::{Trait, TraitKind, invisible, mask};

use crate::import::corpus;
use crate::patrol;
use crate::project::Project;
use crate::sample::{Sample, action, component, map, on_board};
use crate::vassal::{Engine, MenuEntry, Spot};

/// What a player can tell of a piece: its name, place, menu and picture, and then its properties.
type Seen = (String, BTreeMap<String, String>);

fn survey(engine: &mut Engine) -> Vec<Seen> {
    let pieces = engine.pieces().into_iter().filter(|it| it.map.is_some());
    let mut all = Vec::from_iter(pieces.map(|mut piece| {
        let (menu, picture) = (engine.menu(&piece), engine.draw(&piece).digest);
        piece.properties.retain(|name, _| {
            !["PieceUID", "UniqueID", "MatID", "CurrentMatID", "Selected"].contains(&name.as_str())
                && !name.starts_with("Old")
        });
        (
            format!(
                "{:?} {} {} {} {picture} {:?}",
                piece.map,
                piece.x,
                piece.y,
                piece.name,
                MenuEntry::paths(&menu)
            ),
            piece.properties,
        )
    }));
    all.sort();
    all
}

/// The surveys of a game as it was, after Refresh Counters, and after `liege upgrade`.
fn both_ways(project: &Project, module: &Path, game: &Path) -> [Vec<Seen>; 3] {
    project
        .run([
            "upgrade".as_ref(),
            game.as_os_str(),
            "--module".as_ref(),
            module.as_os_str(),
            "--out".as_ref(),
            "up.vsav".as_ref(),
        ])
        .exits(0);
    let mut surveys = <[Vec<_>; 3]>::default();
    Engine::open_faulty(module).problems_during(|engine| {
        engine.load(game);
        while engine.step() {}
        surveys[0] = survey(engine);
        engine.refresh_counters_as_offered();
        engine.save(&project.path("refreshed.vsav"));
        for (index, file) in [(1, "refreshed.vsav"), (2, "up.vsav")] {
            engine.load(&project.path(file));
            surveys[index] = survey(engine);
        }
    });
    surveys
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn ragnarok_is_upgraded_as_the_engine_refreshes_it() {
    let project = Project::empty();
    project
        .run([
            "import".as_ref(),
            corpus("ragnarok-1.2.vmod").as_os_str(),
            "game".as_ref(),
        ])
        .exits(0);
    project
        .edit(
            "game/prototypes.toml",
            "command = \"Deadpile\"",
            "command = \"Valhalla\"",
        )
        .edit("game/pieces/aesir.csv", "hero-thor.png", "hero-odin.png")
        .edit(
            "game/module.toml",
            "Ragnarok (SPI) 1981",
            "Ragnarok (SPI) v2",
        );
    project.run(["build", "game"]).exits(0);
    let [old, refreshed, upgraded] = both_ways(
        &project,
        &project.path("dist/game.vmod"),
        &corpus("ragnarok-start.vsav"),
    );
    assert!(old != refreshed && old.len() > 20);
    assert_eq!(upgraded, refreshed);
}

#[test]
#[ignore = "needs UPGRADE_MODULE and UPGRADE_GAME"]
fn any_game_is_upgraded_as_the_engine_refreshes_it() {
    let [module, game] = ["UPGRADE_MODULE", "UPGRADE_GAME"].map(|it| std::env::var(it).expect(it));
    let [old, refreshed, upgraded] = both_ways(&Project::empty(), module.as_ref(), game.as_ref());
    let only = |one: &[Seen], other: &[Seen]| {
        Vec::from_iter(one.iter().filter(|it| !other.contains(it)).cloned())
    };
    println!(
        "{} pieces, of which a refresh changes {}",
        old.len(),
        only(&refreshed, &old).len()
    );
    let [ours, theirs]: [Vec<Seen>; 2] = [only(&upgraded, &refreshed), only(&refreshed, &upgraded)];
    assert_eq!(ours, theirs);
}

fn sample(hit: &str) -> Vec<u8> {
    let sides = ["Red", "Blue"].map(|it| liege_vassal::Element::new("entry").with_text(it));
    let cover = action(TraitKind::Mask, "Mask").with(mask::IMAGE, "scout.png");
    let hiding = action(TraitKind::Invisible, "Hide").with(invisible::ACCESS, "player:");
    let unit = |name, hidden: Trait| {
        Piece::basic(name, "scout.png")
            .with(patrol::hits(hit))
            .with(hidden)
    };
    let roster = component("module.PlayerRoster", &[]).with_children(sides);
    Sample::new()
        .with(roster)
        .piece(unit("Spy", cover))
        .piece(unit("Ghost", hiding))
        .bytes()
}

#[test]
fn hidden_pieces_keep_their_values_and_pass_to_the_seats_new_player() {
    let project = Project::empty();
    project
        .write("old.vmod", sample("Hit"))
        .write("new.vmod", sample("Wound"));
    let engine = &mut Engine::open(&project.path("old.vmod"), Lang::En);
    engine.identify("Ann", "forgotten");
    engine.new_game();
    engine.take_side("Red");
    for (name, command, x) in [("Spy", "Mask", 24), ("Ghost", "Hide", 120)] {
        let piece = engine.place_named(name, &Spot::new("Main", x, 24));
        engine.fire(&piece, &["Hit"]);
        engine.fire(&piece, &[command]);
    }
    engine.save(&project.path("game.vsav"));

    project
        .run([
            "upgrade",
            "game.vsav",
            "--module",
            "new.vmod",
            "--out",
            "up.vsav",
        ])
        .exits(0);
    let said = project
        .run([
            "seats",
            "up.vsav",
            "--module",
            "new.vmod",
            "--free",
            "Red",
            "--out",
            "free.vsav",
        ])
        .exits(0)
        .stdout;
    let password = said
        .split([' ', '.', '\n'])
        .find(|it| it.starts_with("seat-"))
        .unwrap();
    let engine = &mut Engine::open(&project.path("new.vmod"), Lang::En);
    for (password, is_owner) in [("forgotten", false), (password, true)] {
        engine.identify("Bea", password);
        engine.load(&project.path("free.vsav"));
        assert_eq!(engine.about().side.as_deref() == Some("Red"), is_owner);
        let pieces = engine.pieces();
        let known = pieces
            .iter()
            .filter(|it| it.name.contains("Spy") || it.name.contains("Ghost"));
        assert_eq!(known.clone().count(), if is_owner { 2 } else { 0 });
        for piece in known {
            engine.fire(piece, &["Wound"]);
            assert_eq!(engine.reread(piece).get("hits"), "2");
        }
    }
}

#[test]
fn a_zones_property_is_read_from_a_save_and_written_to_one() {
    let supply = component(
        "module.properties.ZoneProperty",
        &[("name", "Supply"), ("initialValue", "0")],
    );
    let depot = on_board(
        "mapgrid.Zone",
        &[("name", "Depot"), ("path", "0,0;200,0;200,200;0,200")],
    )
    .with_child(supply);
    let stocking = Trait::from_text(r"setprop;Supply;false,0,100,false;Stock:82\,130:P\,7", "");
    let sample = Sample::new().with(map("Rear", on_board("ZonedGrid", &[]).with_child(depot)));
    let sample = sample.piece(
        Piece::basic("Wagon", "scout.png")
            .with(stocking)
            .with(Trait::from_text("calcProp;Load;{Supply}", "")),
    );
    let project = Project::empty();
    let engine = &mut Engine::open(
        &project.write("rear.vmod", sample.bytes()).path("rear.vmod"),
        Lang::En,
    );
    engine.new_game();
    let wagon = engine.place_named("Wagon", &Spot::new("Rear", 50, 50));
    engine.fire(&wagon, &["Stock"]);
    engine.save(&project.path("game.vsav"));
    assert_eq!(
        project.run(["export", "game.vsav"]).exits(0).json()["pieces"][0]["properties"]["Load"],
        "7"
    );

    let said = project
        .run([
            "upgrade",
            "game.vsav",
            "--module",
            "rear.vmod",
            "--out",
            "up.vsav",
        ])
        .exits(0)
        .stdout;
    assert!(said.starts_with("Everything"), "{said}");
    engine.new_game();
    engine.load(&project.path("up.vsav"));
    assert_eq!(engine.pieces()[0].get("Load"), "7");
}
