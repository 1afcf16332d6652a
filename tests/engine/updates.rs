//! Compares what `diff` and `validate` say of an updated module with what Vassal does to a game of it.

use std::collections::BTreeSet;

use liege_rules::Lang;
use liege_vassal::Piece;
use liege_vassal::traits::{Trait, dynamic_property, layer};

use crate::patrol::{self, hits, steps};
use crate::project::Project;
use crate::vassal::{Engine, Spot};

fn unit(name: &str, hits: Trait, steps: Trait) -> Piece {
    Piece::basic(name, "").with(hits).with(steps)
}

fn usual(name: &str) -> Piece {
    unit(name, hits("Hit"), steps("Flip"))
}

/// The name of each piece in the first version, and the piece that has its id in the second.
fn versions() -> Vec<(&'static str, Piece)> {
    vec![
        ("Same", usual("Same")),
        ("Marked", usual("Marked").with(Trait::marker("new", "yes"))),
        (
            "Reordered",
            Piece::basic("Reordered", "")
                .with(steps("Flip"))
                .with(hits("Hit")),
        ),
        (
            "New start",
            unit(
                "New start",
                hits("Hit").with(dynamic_property::VALUE, 5),
                steps("Flip"),
            ),
        ),
        (
            "Layer reworded",
            unit("Layer reworded", hits("Hit"), steps("Wear")),
        ),
        (
            "Layer renamed",
            unit(
                "Layer renamed",
                hits("Hit"),
                steps("Flip").with(layer::NAME, "Side"),
            ),
        ),
        (
            "Value reworded",
            unit("Value reworded", hits("Wound"), steps("Flip")),
        ),
        ("Left", usual("Right")),
        ("Right", usual("Left")),
    ]
}

fn module(pieces: &[Piece]) -> Vec<u8> {
    patrol::archive(
        &patrol::build_file([patrol::field(), patrol::palette((1..).zip(pieces))]),
        &[],
    )
}

#[test]
fn the_pieces_that_diff_names_are_those_that_refresh_counters_harms() {
    let (names, updated): (Vec<_>, Vec<_>) = versions().into_iter().unzip();
    let project = Project::empty();
    project
        .write(
            "old.vmod",
            module(&names.iter().map(|name| usual(name)).collect::<Vec<_>>()),
        )
        .write("new.vmod", module(&updated));
    let spot = |index: usize| {
        Spot::new(
            "Field",
            50 + 100 * (index as i32 % 4),
            50 + 100 * (index as i32 / 4),
        )
    };

    let mut engine = Engine::open(&project.path("old.vmod"), Lang::En);
    engine.new_game();
    for (index, slot) in engine.palette().iter().enumerate() {
        let piece = engine.place(slot, &spot(index));
        engine.fire(&piece, &["Hit"]);
        engine.fire(&piece, &["Flip"]);
    }
    engine.save(&project.path("before.vsav"));
    drop(engine);

    let mut engine = Engine::open(&project.path("new.vmod"), Lang::En);
    engine.load(&project.path("before.vsav"));
    engine.refresh_counters_as_offered();
    engine.save(&project.path("after.vsav"));
    let pieces = engine.pieces();
    let is_whole = |index: usize, name: &str| {
        let piece = pieces
            .iter()
            .find(|piece| piece.spot() == spot(index))
            .unwrap();
        piece.name == format!("{name} worn") && piece.get("hits") == "1"
    };
    let harmed: BTreeSet<_> = names
        .iter()
        .copied()
        .enumerate()
        .filter(|&(index, name)| !is_whole(index, name))
        .map(|(_, name)| name)
        .collect();

    let diff = project
        .run(["diff", "old.vmod", "new.vmod"])
        .exits(0)
        .stdout;
    let (_, reasons) = diff
        .split_once("do not survive Refresh Counters:")
        .expect(&diff);
    let named = reasons
        .lines()
        .filter_map(|line| line.strip_prefix("      ")?.split(" → ").next());
    assert_eq!(named.collect::<BTreeSet<_>>(), harmed, "{diff}");
    assert_eq!(harmed.len(), 4, "{harmed:?}");

    let validate = |game, module| {
        project
            .run(["validate", game, "--module", module, "--format", "json"])
            .rules()
    };
    assert_eq!(validate("before.vsav", "old.vmod"), ["game/no-rules"]);
    assert_eq!(
        validate("before.vsav", "new.vmod")
            .iter()
            .filter(|rule| *rule == "game/changed-piece")
            .count(),
        7
    );
    assert_eq!(validate("after.vsav", "new.vmod"), ["game/no-rules"]);
}
