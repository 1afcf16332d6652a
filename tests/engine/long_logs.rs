//! Corlud's logs as Vassal writes them: small enough to email, and readable however long.

use std::fs;
use std::path::Path;

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::seen::assert_exported;
use crate::two_crowns::{Red, SCENARIO, Stopwatch, Work, sit_down};
use crate::vassal::Engine;

const LOG: &str = "game.vlog";

fn corlud() -> &'static Module {
    Module::of("module-src/corlud")
}

/// Logs this many seasons, at least half with a battle. Returns the Vassal that played them.
fn play(project: &Project, seasons: u32) -> Engine {
    let mut engine = corlud().open(Lang::En);
    engine.set_repainting(false);
    engine.start(SCENARIO);
    sit_down(&mut engine);
    engine.begin_log(&project.path(LOG));
    let mut red = Red {
        engine: &mut engine,
        watch: &mut Stopwatch::default(),
    };
    for season in 1..=seasons {
        red.play_season(season);
        println!(
            "season {season}: {:.0?} of CPU so far",
            red.engine.cpu_time()
        );
    }
    let battles = red.watch.0[&Work::QuickBattle].len();
    println!("{battles} battles");
    assert!(2 * battles >= seasons as usize, "only {battles} battles");
    engine.end_log();
    engine
}

#[test]
fn a_season_with_a_battle_takes_at_most_200_kb() {
    let project = Project::empty();
    play(&project, 1);
    let bytes = project.read(LOG).len();
    println!("a season takes {bytes} bytes");
    assert!(bytes <= 200_000, "{bytes} bytes");
    corlud()
        .run(&project, &["validate", "--reveal", "--deny-warnings", LOG])
        .exits(0);
}

/// The heap is set by `tests/engine/run`, and running out of it fails the test.
#[test]
fn forty_seasons_are_written_and_read_in_the_default_heap_in_3_7() {
    let project = Project::empty();
    let played = corlud().seen(&mut play(&project, 40));
    assert_eq!(played.properties["year"], "11");
    println!("40 seasons take {} bytes", project.read(LOG).len());
    // For `cargo bench`.
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("forty-seasons.vlog");
    fs::copy(project.path(LOG), copy).unwrap();

    let reader = &mut corlud().open(Lang::En);
    reader.set_repainting(false);
    reader.load(&project.path(LOG));
    assert_eq!(reader.global("year").as_deref(), Some("1"));
    while reader.step() {}
    let read = corlud().seen(reader);
    assert_eq!(read.properties, played.properties);
    assert_eq!(read.pieces, played.pieces);

    let export = corlud().run(&project, &["export", "--reveal", LOG]);
    assert_exported(&export.exits(0).json(), &played);
}
