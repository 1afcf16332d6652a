//! Compares Vassal's place names and snap points with the maps that were drawn.

use std::fmt::Write;

use liege_art::map::{GridLayout, GridPlan, Point, Size, Tiling};
use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::twin::{Step, Twin};
use crate::vassal::{Engine, Spot};

const HEAD: &str = "format = 1\nname = 'Maps'\nversion = '1.0.0'\n[sides.red]\ncolor = '#b3261e'\n";

/// Opens a new game of a module that has only these maps.
pub fn playing(project: &Project, maps: &str) -> Engine {
    project.write("maps/module.toml", format!("{HEAD}{maps}"));
    project.run(["build", "maps"]).exits(0);
    let mut engine = Engine::open(&project.path("dist/maps.vmod"), Lang::En);
    engine.new_game();
    engine
}

/// Numberings, each with the names that it gives the top left and bottom right of 5 columns and 4 rows.
const NUMBERINGS: &[(&str, [&str; 2])] = &[
    ("first_column = '01', first_row = '01'", ["0101", "0504"]),
    (
        "first_column = 'Y', first_row = 8, start = 'top right'",
        ["CC8", "Y11"],
    ),
    (
        "first_column = '00', first_row = 'A', row_first = true, start = 'bottom left'",
        ["D00", "A04"],
    ),
    (
        "first_column = -2, first_row = '098', separator = '.', prefix = 'N', start = 'bottom right'",
        ["N2.101", "N-2.098"],
    ),
    (
        "first_column = 'g', first_row = 1, skip = 'i', start = 'bottom left'",
        ["g4", "l1"],
    ),
];

const TILINGS: [(Tiling, bool, &str, &str); 6] = [
    (Tiling::FlatHexes, false, "hexes", ""),
    (Tiling::FlatHexes, true, "hexes", ", shifted = 'odd'"),
    (Tiling::PointyHexes, false, "hexes", ", pointy = true"),
    (
        Tiling::PointyHexes,
        true,
        "hexes",
        ", pointy = true, shifted = 'odd'",
    ),
    (Tiling::Squares, false, "squares", ""),
    (Tiling::Intersections, false, "intersections", ""),
];

type Corners = Option<[&'static str; 2]>;

/// The source of a map for each tiling and numbering, and each one's layout and known corners.
fn grids() -> (String, Vec<(GridLayout, Corners)>) {
    let (mut source, mut grids) = (HEAD.to_owned(), Vec::new());
    for (tiling, odd_shifted, key, more) in TILINGS {
        let mut add =
            |(columns, rows, size), numbering: &str, corners, picture: Option<[Point; 2]>| {
                let mut plan = GridPlan::new(tiling, columns, rows, size);
                plan.odd_shifted = odd_shifted;
                let (image, sizing, layout) = match picture {
                    None => ("", format!("size = {size}"), plan.lay_out(&[])),
                    Some(both @ [a, b]) => (
                        "image = 'blank.svg'",
                        format!(
                            "top_left = [{}, {}], bottom_right = [{}, {}]",
                            a.x, a.y, b.x, b.y
                        ),
                        plan.lay_over(Size::new(750, 650), both, &[]),
                    ),
                };
                let (id, shape) = (
                    grids.len(),
                    format!("columns = {columns}, rows = {rows}, {sizing}{more}"),
                );
                writeln!(
                    source,
                    "[maps.m{id}]\n{key} = {{ {shape} }}\nnumbering = {{ {numbering} }}\n{image}"
                )
                .unwrap();
                grids.push((layout.unwrap(), corners));
            };
        for &(numbering, corners) in NUMBERINGS {
            add((5, 4, 87), numbering, Some(corners), None);
        }
        // Steps that are not whole pixels, a single line, and numbers of three digits.
        add(
            (6, 5, 100),
            "start = 'bottom right'",
            None,
            Some([Point::new(121, 117), Point::new(603, 516)]),
        );
        add((1, 3, 60), "start = 'bottom right'", None, None);
        if !odd_shifted {
            add((101, 1, 40), "", None, None);
        }
    }
    (source, grids)
}

#[test]
fn every_cell_has_the_name_and_centre_that_are_drawn() {
    let (project, (source, grids)) = (Project::empty(), grids());
    project.write("grids/module.toml", source);
    project.write(
        "grids/blank.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='750' height='650'/>",
    );
    let module = Module::build(&project, "grids");
    let mut engine = module.open(Lang::En);
    engine.new_game();

    assert_eq!(module.data.maps.len(), grids.len());
    for ((map, data), (layout, corners)) in module.data.maps.iter().zip(grids) {
        let names = module.data.place_ids(map);
        assert_eq!(names.len(), layout.cells().count());
        if let Some(corners) = corners {
            assert_eq!([&names[0], &names[19]], corners, "the corners of {map}");
        }
        for (cell, name) in layout.cells().zip(&names) {
            assert_eq!(data.hex_name(cell.column, cell.row).as_ref(), Some(name));
            let Point { x, y } = layout.centre(cell);
            // Points most of the way to two opposite corners are still inside the cell.
            let corners = layout.corners(cell);
            let near = |it: Point| ((it.x - x) * 5 / 8, (it.y - y) * 5 / 8);
            for (dx, dy) in [
                (0, 0),
                near(corners[1]),
                near(corners[1 + corners.len() / 2]),
            ] {
                let snap = engine.locate(&Spot::new(map, x + dx, y + dy));
                assert_eq!(
                    snap.snap,
                    (x, y),
                    "{dx}, {dy} off the centre of {name} on {map}"
                );
                if (dx, dy) == (0, 0) {
                    assert_eq!(snap.name.as_ref(), Some(name), "on {map}");
                }
            }
            let is_beside =
                |&(other, _): &(_, &String)| layout.side_between([cell, other]).is_some();
            let drawn = layout
                .cells()
                .zip(&names)
                .filter(is_beside)
                .map(|(_, name)| name.clone());
            assert_eq!(
                data.neighbours(name),
                Vec::from_iter(drawn),
                "round {name} on {map}"
            );
        }
    }
}

#[test]
fn points_tracks_and_boxes_have_our_names_and_scripts_reach_them() {
    let module = Module::of("tests/modules/boards");
    let mut twin = Twin::start(module, Lang::Es, "start", "red");
    let scout = twin.piece("#1");
    assert_eq!(scout.spot(), Spot::new("Skirmish", 720, 480));

    for (action, map, place) in [
        ("valley", "valley", "0304"),
        ("coast", "coast", "C2"),
        ("goban", "goban", "J12"),
        ("scan", "scan", "10.10"),
        ("city", "marches", "corby"),
        ("track", "valley", "turn-3"),
    ] {
        let step = Step::on("#1", action);
        twin.act(if action == "scan" {
            step.answering(Some(10))
        } else {
            step
        });
        let at = twin.piece("#1").spot();
        assert_eq!(
            twin.engine.locate(&at.offset(7, -7)).snap,
            (at.x, at.y),
            "{place}"
        );
        let told = twin.act(Step::on("#1", "report")).records[1].to_string();
        let is_ashby = place == "0304";
        assert!(
            told.ends_with(&format!("map={map} place={place} is_ashby={is_ashby}")),
            "{told}"
        );
    }
    twin.finish();

    let engine = &mut twin.engine;
    for (id, map) in &module.data.maps {
        for (_, name) in module.data.places(id) {
            let at = engine.spot(module.stored(&map.name), module.stored(name));
            assert_eq!(
                engine.locate(&at).name.as_deref(),
                Some(module.stored(name))
            );
        }
    }
    for (map, x, y, name, snap) in [
        ("The Marches", 560, 330, "Brook Hall", (450, 330)),
        ("Island", 600, 290, "North", (600, 290)),
        ("Island", 600, 320, "South", (600, 320)),
        ("Skirmish", 333, 777, "Skirmish", (333, 777)),
    ] {
        let found = engine.locate(&Spot::new(map, x, y));
        assert_eq!((found.name.as_deref(), found.snap), (Some(name), snap));
    }
}
