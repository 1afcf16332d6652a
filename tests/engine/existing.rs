//! Rules and scenarios on a module's own pieces, played in Vassal.

use liege_rules::Lang;
use liege_vassal::module::Module;

use crate::import::corpus;
use crate::project::{Project, repository};
use crate::sample::{Sample, map, on_board};
use crate::vassal::{Engine, Piece, Spot};

fn named(engine: &mut Engine, name: &str) -> Piece {
    engine
        .pieces()
        .into_iter()
        .find(|it| it.name.starts_with(name))
        .expect(name)
}

fn drag(engine: &mut Engine, name: &str, map: &str, to: &str) {
    let (piece, spot) = (named(engine, name), engine.spot(map, to));
    assert_eq!(engine.drag(&piece, &spot).location.as_deref(), Some(to));
}

/// The step and the message of each error and warning.
fn verdict(project: &Project, module: &str) -> Vec<String> {
    let findings = project
        .run([
            "validate",
            "turn.vlog",
            "--module",
            module,
            "--format",
            "json",
        ])
        .exits(1)
        .findings();
    let faults = findings.iter().filter(|it| it["severity"] != "note");
    faults
        .map(|it| format!("{}: {}", it["step"], it["message"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_scenario_of_existing_pieces_is_played_and_judged() {
    let project = Project::empty();
    project
        .copy("tests/modules/existing", "game")
        .run(["build", "game"])
        .exits(0);
    let engine = &mut Engine::open(&project.path("dist/game.vmod"), Lang::En);
    engine.start("Ambush");
    engine.take_side("The King");
    let pikes = named(engine, "Pikes");
    assert_eq!(
        [
            pikes.location.as_deref().unwrap(),
            pikes.get("Hits"),
            pikes.get("Worn_Active")
        ],
        ["0303", "2", "true"]
    );
    engine.begin_log(&project.path("turn.vlog"));
    drag(engine, "Pikes", "Main", "0403");
    drag(engine, "Bows", "Main", "0101");
    drag(engine, "Pikes", "Main", "0505");
    engine.end_log();
    assert_eq!(
        verdict(&project, "dist/game.vmod"),
        [
            "3: Pikes spent 3 points from 0303 to 0505, and has 2.",
            "3: 0505 is overstacked."
        ]
    );
}

#[test]
fn cells_are_named_and_touch_as_in_the_engine() {
    let grids =
        [("HexGrid", false), ("HexGrid", true), ("SquareGrid", false)].map(|(shape, sideways)| {
            let grid = on_board(
                shape,
                &[("dx", "50.5"), ("dy", "58.25"), ("x0", "11"), ("y0", "-23")],
            );
            grid.with("sideways", sideways)
                .with_child(on_board(&format!("mapgrid.{shape}Numbering"), &[]))
        });
    let maps = grids
        .into_iter()
        .enumerate()
        .map(|(index, grid)| map(&index.to_string(), grid));
    let (bytes, project) = (
        maps.fold(Sample::new(), Sample::with).bytes(),
        Project::empty(),
    );
    let engine = &mut Engine::open(
        &project.write("grids.vmod", &bytes).path("grids.vmod"),
        Lang::En,
    );
    engine.new_game();
    let module = Module::open(bytes).unwrap();
    for (map, most) in [("0", 6), ("1", 6), ("2", 8)] {
        let places = module.map(map).unwrap().boards[0]
            .places(&module, &[])
            .unwrap();
        assert_eq!(
            places.values().map(|it| it.neighbours.len()).max(),
            Some(most)
        );
        for (name, place) in &places {
            let found = engine.locate(&Spot::new(map, place.at.x, place.at.y));
            assert_eq!(found.name.as_ref(), Some(name));
            assert!(
                found.snap.0.abs_diff(place.at.x) <= 1 && found.snap.1.abs_diff(place.at.y) <= 1,
                "{name}"
            );
            let near = places.iter().filter(|(other, it)| {
                *other != name && it.at.distance(place.at) < if most == 6 { 65 } else { 80 }
            });
            assert!(
                near.clone().count() == place.neighbours.len()
                    && near.clone().all(|(it, _)| place.neighbours.contains(it)),
                "{name}"
            );
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn ragnarok_is_judged_alike_by_rules_in_its_source_and_beside_it() {
    let project = Project::empty();
    let rules = std::fs::read_to_string(repository("tests/modules/ragnarok.rules.toml")).unwrap();
    project.write(
        "ragnarok.vmod",
        std::fs::read(corpus("ragnarok-1.2.vmod")).unwrap(),
    );
    project
        .write("ragnarok.rules.toml", &rules)
        .run(["import", "ragnarok.vmod", "game"])
        .exits(0);
    let scenario = r#"
[scenarios.vigrid]
pieces = [
  { piece = "hero-thor", at = "1010" },
  { piece = "hero-odin", at = "1012", wounded = true },
  { piece = "unit-valkyrie", at = "0510" },
  { piece = "unit-warrior", at = "1110" },
]"#;
    project.write(
        "game/module.toml",
        project.text("game/module.toml") + &rules + scenario,
    );
    project.run(["build", "game", "--deny-warnings"]).exits(0);
    let mut engine = Engine::open_faulty(&project.path("dist/game.vmod"));
    engine.problems_during(|engine| {
        engine.start("vigrid");
        engine.take_side("Aesir");
        engine.begin_log(&project.path("turn.vlog"));
        drag(engine, "hero-thor", "Main Map", "1110");
        drag(engine, "hero-odin", "Main Map", "1015");
        drag(engine, "unit-valkyrie", "Main Map", "1110");
        engine.end_log();
    });
    let broken = [
        "2: hero-odin moved 3 hexes, from 1012 to 1015.",
        "3: Hex 1110 holds more than two counters.",
    ];
    assert_eq!(verdict(&project, "dist/game.vmod"), broken);
    assert_eq!(verdict(&project, "ragnarok.vmod"), broken);
}
