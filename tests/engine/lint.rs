//! Confirms in the engine that each kind of error from `liege check` really affects play.

use std::fs;

use liege_rules::Severity;
use liege_vassal::module::{Module, Size};
use liege_vassal::traits::{
    Trait, TraitKind, place_marker, play_sound, return_to_deck, send_to_location as send, trigger,
};
use liege_vassal::{Element, Key, Piece, Point};
use tempfile::TempDir;

use crate::sample::{Sample, action, component, map, on_board, path_to, send_to, slot};
use crate::vassal::{Engine, Spot};

/// Opens a module in which `check` finds exactly these errors.
fn open(folder: &TempDir, sample: Sample, errors: &[&str]) -> Engine {
    let path = folder.path().join("sample.vmod");
    fs::write(&path, sample.bytes()).expect("room for the module");
    let findings = liege::check_file(&path).expect("a module");
    let found = findings
        .iter()
        .filter(|finding| finding.severity == Severity::Error);
    let mut found: Vec<_> = found
        .map(|finding| finding.rule.trim_start_matches("vassal/"))
        .collect();
    found.dedup();
    assert_eq!(found, errors);
    Engine::open_faulty(&path)
}

#[track_caller]
fn complains(engine: &mut Engine, about: &str, steps: impl FnOnce(&mut Engine)) {
    let problems = engine.problems_during(steps);
    assert!(
        problems.iter().any(|problem| problem.contains(about)),
        "no {about:?} in {problems:?}"
    );
}

fn place(engine: &mut Engine, name: &str) -> crate::vassal::Piece {
    let slot = engine.palette().into_iter().find(|slot| slot.name == name);
    engine.place(&slot.expect("a slot"), &Spot::new("Main", 24, 24))
}

fn stack(id: usize, attributes: &[(&str, &str)]) -> Element {
    let piece = Piece::basic(&id.to_string(), "scout.png");
    let stack = component("module.map.SetupStack", attributes)
        .with("x", 7)
        .with("y", 7);
    stack.with_child(slot(&id.to_string(), &piece))
}

#[test]
fn each_faulty_command_fails_in_play() {
    let square = |board, name| {
        send_to("G", "Main")
            .with(send::BOARD, board)
            .with(send::GRID_LOCATION, name)
    };
    let discard = action(TraitKind::ReturnToDeck, "Go").with(return_to_deck::VERSION, 0);
    let mark = action(TraitKind::PlaceMarker, "Go").with(place_marker::GPID, 99);
    let failing = [
        (
            "bell.wav",
            action(TraitKind::PlaySound, "Go").with(play_sound::SOUND, "bell.wav"),
        ),
        ("Orders", discard.with(return_to_deck::DECK, "Orders")),
        (
            "Could not find",
            mark.with(place_marker::PIECE, path_to("PanelWidget", "Scout")),
        ),
    ];
    let disabled = [
        (
            "condition",
            action(TraitKind::Trigger, "Go").with(trigger::CONDITION, "{(Step > 1}"),
        ),
        ("zone", send_to("Z", "Main").with(send::ZONE, "Fort")),
        ("region", send_to("R", "Main").with(send::REGION, "Spring")),
        ("number", square("Field", "0105")),
        ("no board", square("", "1005")),
    ];
    let working = [
        ("square", square("Field", "{\"0105\"}")),
        ("astray", send_to("L", "Graveyard")),
    ];
    let mut sample = Sample::new().with(map("Dead Pile", on_board("RegionGrid", &[])));
    for (name, item) in failing.iter().chain(&disabled).chain(&working) {
        sample = sample.piece(Piece::basic(name, "scout.png").with(item.clone()));
    }
    let errors = [
        "missing-sound",
        "unknown-destination",
        "unknown-deck",
        "unknown-marker",
        "unbalanced-expression",
    ];
    let folder = TempDir::new().unwrap();
    let engine = &mut open(&folder, sample, &errors);
    engine.new_game();

    for (name, _) in working {
        let piece = place(engine, name);
        engine.fire(&piece, &["Send"]);
        let moved = engine.reread(&piece);
        assert_eq!(moved.map.as_deref(), Some("Main"));
        assert_eq!(moved.location.as_deref() == Some("0105"), name == "square");
    }
    for (about, _) in failing {
        complains(engine, about, |engine| {
            let piece = place(engine, about);
            engine.fire(&piece, &["Go"]);
        });
    }
    complains(engine, "Fort", |engine| {
        for (name, _) in disabled {
            let piece = place(engine, name);
            assert!(!engine.menu(&piece)[0].enabled, "{name}");
        }
    });
}

#[test]
fn each_faulty_set_up_spoils_the_game() {
    let sample = Sample::new()
        .prototype("Foot", Trait::marker("Move", "4"))
        .unit(Trait::prototype("foot"))
        .slot(slot("1", &Piece::basic("Blank", "gone.png")))
        .on_map(stack(50, &[("owningBoard", "Sea")]))
        .on_map(stack(
            51,
            &[("useGridLocation", "true"), ("location", "Fort")],
        ))
        .with(component(
            "module.PredefinedSetup",
            &[("name", "Siege"), ("file", "siege.vsav")],
        ));
    let errors = [
        "unknown-prototype",
        "duplicate-piece-id",
        "missing-image",
        "unknown-start-board",
        "unknown-start-location",
        "missing-scenario",
    ];
    let folder = TempDir::new().unwrap();
    let engine = &mut open(&folder, sample, &errors);
    complains(engine, "siege.vsav", |engine| engine.start("Siege"));
    complains(engine, "Fort", Engine::new_game);
    let placed: Vec<_> = engine
        .pieces()
        .into_iter()
        .map(|piece| (piece.name, piece.x))
        .collect();
    assert_eq!(placed, [("51".to_owned(), 7)]);
    assert!(!place(engine, "Unit").properties.contains_key("Move"));
    engine.refresh_counters();
    assert!(engine.chat().concat().contains("Unable to run Refresh"));
    complains(engine, "gone.png", |engine| {
        place(engine, "Scout");
        engine.draw_all();
    });
}

/// Grids of every shape, with every option that changes which cell a name stands for.
fn grids() -> Vec<Element> {
    let mut grids = Vec::new();
    for options in 0..48 {
        let is_on = |bit: u32| (options / 3) >> bit & 1 == 1;
        let shape = ["HexGrid", "HexGrid", "SquareGrid"][options % 3];
        let numbering = on_board(&format!("mapgrid.{shape}Numbering"), &[])
            .with("hDescend", is_on(0))
            .with("vDescend", is_on(1))
            .with("stagger", is_on(2))
            .with("first", if is_on(3) { "V" } else { "H" })
            .with("hType", if options % 5 == 0 { "A" } else { "N" });
        let grid = on_board(
            shape,
            &[("dx", "50.5"), ("dy", "58.25"), ("x0", "11"), ("y0", "23")],
        );
        let grid = grid
            .with("sideways", options % 3 == 1)
            .with_child(numbering);
        let zone = |format| {
            let outline = [
                ("name", "Camp"),
                ("path", "0,0;300,0;300,260;0,260"),
                ("locationFormat", format),
            ];
            on_board("ZonedGrid", &[])
                .with_child(on_board("mapgrid.Zone", &outline).with_child(grid.clone()))
        };
        grids.push(match options % 4 {
            0 => zone("$gridLocation$"),
            1 => zone("$name$ $gridLocation$"),
            _ => grid,
        });
    }
    // The mean of these corners is outside, and only some first corners count as inside.
    for path in [
        "0,0;90,0;90,10;10,10;10,90;0,90",
        "90,10;10,10;10,90;0,90;0,0;90,0",
    ] {
        let zone = on_board("mapgrid.Zone", &[("name", "Camp"), ("path", path)]);
        grids.push(on_board("ZonedGrid", &[]).with_child(zone));
    }
    grids
}

#[test]
fn locations_are_found_where_the_engine_finds_them() {
    find_locations(grids());
}

#[test]
fn oblique_locations_are_found_where_the_engine_finds_them_in_3_8() {
    fn slant(element: &mut Element) {
        element.name = element
            .name
            .replace(".HexGridNumbering", ".ObliqueHexGridNumbering");
        element.children.iter_mut().for_each(slant);
    }
    let mut grids = grids();
    grids.iter_mut().for_each(slant);
    find_locations(grids);
}

fn find_locations(grids: Vec<Element>) {
    const NAMES: [&str; 9] = [
        "0203",
        "0302",
        "0808",
        "203",
        "B03",
        "03C",
        "BB01",
        "Camp",
        "Camp 0203",
    ];
    let mut sample = Sample::new();
    for (index, grid) in grids.iter().cloned().enumerate() {
        let stacks = NAMES.iter().enumerate().map(|(offset, name)| {
            let attributes = [
                ("owningBoard", "Field"),
                ("useGridLocation", "true"),
                ("location", name),
            ];
            stack(100 + index * NAMES.len() + offset, &attributes)
        });
        sample = sample.with(
            map(&format!("Grid {index}"), grid)
                .with("launch", true)
                .with_children(stacks),
        );
    }
    let module = Module::open(sample.clone().bytes()).unwrap();
    let folder = TempDir::new().unwrap();
    let engine = &mut open(&folder, sample, &["unknown-start-location"]);
    complains(engine, "203", Engine::new_game);

    let pieces = engine.pieces();
    assert_eq!(pieces.len(), grids.len() * NAMES.len());
    for piece in pieces {
        let name = NAMES[(piece.name.parse::<usize>().unwrap() - 100) % NAMES.len()];
        let map = module.map(piece.map.as_deref().unwrap()).unwrap();
        let ours = map.boards[0].grid.as_ref().unwrap().locate(
            name,
            Size {
                width: 600,
                height: 500,
            },
        );
        assert_eq!(
            ours.unwrap_or(Point::new(7, 7)),
            Point::new(piece.x, piece.y),
            "{name} on {}",
            map.name
        );
    }
}

#[test]
fn each_faulty_expression_loop_and_file_fails_in_play() {
    let firing =
        |from, to| action(TraitKind::Trigger, from).with(trigger::ACTION_KEYS, [Key::named(to)]);
    let calculating =
        |name: &str, code: &str| Trait::from_text(format!("calcProp;{name};{code}"), "");
    let when = |code| action(TraitKind::Trigger, "Go").with(trigger::CONDITION, code);
    let faults = [
        ("Infinite", vec![firing("Go", "Back"), firing("Back", "Go")]),
        (
            "Infinite",
            vec![
                calculating("A", "{B + 1}"),
                calculating("B", "{A + 1}"),
                when("{A > 0}"),
            ],
        ),
        (
            "Infinite",
            vec![
                action(TraitKind::Trigger, "Go")
                    .with(trigger::LOOP, true)
                    .with(trigger::LOOP_COUNT, 501),
            ],
        ),
        ("CurrentX +", vec![when("{CurrentX +}")]),
        ("Main Map", vec![when("{Main Map}")]),
        (
            "Weather",
            vec![Trait::from_text(
                r"setprop;Weather;false,0,100,false;Go:82\,130:P\,1",
                "",
            )],
        ),
    ];
    let mut sample = Sample::new()
        .piece(Piece::basic("Blot", "blot.png"))
        .file("images/blot.png", "ink");
    for (index, (_, traits)) in faults.iter().enumerate() {
        sample = sample.piece(
            traits
                .iter()
                .cloned()
                .fold(Piece::basic(&index.to_string(), "scout.png"), Piece::with),
        );
    }
    let folder = TempDir::new().unwrap();
    let engine = &mut open(
        &folder,
        sample,
        &[
            "unreadable-file",
            "invalid-expression",
            "undefined-property",
            "endless-loop",
        ],
    );
    for (index, (about, _)) in faults.iter().enumerate() {
        complains(engine, about, |engine| {
            engine.new_game();
            let piece = place(engine, &index.to_string());
            if engine.menu(&piece).iter().any(|it| it.enabled) {
                engine.fire(&piece, &["Go"]);
            }
        });
    }
    complains(engine, "blot.png", |engine| {
        let blot = place(engine, "Blot");
        engine.draw(&blot);
    });
}
