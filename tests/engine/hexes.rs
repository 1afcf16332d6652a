//! What Vassal calls a hex, and where it snaps a piece, against the grid that was drawn.

use liege_art::map::{HexLayout, Orientation, Point};
use liege_rules::Lang;

use crate::project::Project;
use crate::vassal::{Engine, Spot};

/// Opens a new game of a module that has only these maps.
pub fn playing(project: &Project, maps: &str) -> Engine {
    let head = "format = 1\nname = 'Maps'\nversion = '1.0.0'\n[sides.red]\ncolor = '#b3261e'\n";
    project.write("maps/module.toml", format!("{head}{maps}"));
    project.run(["build", "maps"]).exits(0);
    let mut engine = Engine::open(&project.path("dist/maps.vmod"), Lang::En);
    engine.new_game();
    engine
}

#[test]
fn hexes_have_the_names_and_centres_that_are_drawn() {
    // Odd and even counts and sizes, single lines, and numbers of three digits.
    let shapes = [
        (5, 4, 96),
        (4, 5, 87),
        (1, 3, 60),
        (3, 1, 61),
        (101, 2, 40),
        (2, 101, 40),
    ];
    let fields = shapes
        .iter()
        .flat_map(|&shape| [(shape, false), (shape, true)]);
    let fields = Vec::from_iter(fields.map(|((columns, rows, size), pointy)| {
        let orientation = if pointy {
            Orientation::Pointy
        } else {
            Orientation::Flat
        };
        let layout = HexLayout::new(columns, rows, size, orientation).unwrap();
        let id = format!("{orientation:?}-{columns}-{rows}");
        let hexes = format!("columns = {columns}, rows = {rows}, size = {size}, pointy = {pointy}");
        (
            format!("[maps.{id}]\nhexes = {{ {hexes} }}\n"),
            id,
            layout,
            columns,
            rows,
        )
    }));
    let project = Project::empty();
    let mut engine = playing(&project, &String::from_iter(fields.iter().map(|it| &*it.0)));

    for (_, map, layout, columns, rows) in &fields {
        let ends = |last: u32| (1..=last).filter(move |&n| n <= 5 || n + 3 > last);
        let hexes = ends(*columns).flat_map(|column| ends(*rows).map(move |row| (column, row)));
        for (column, row) in hexes {
            let (name, Point { x, y }) = (
                layout.name(column, row),
                layout.centre(column, row).unwrap(),
            );
            let found = engine.spot(map, &name);
            assert_eq!((found.x, found.y), (x, y), "the centre of {name} on {map}");

            // A third of a hex each way is still inside it, towards the four slanting sides.
            let near = (layout.lattice().hex_step / 3).cast_signed();
            for (dx, dy) in [
                (0, 0),
                (near, near),
                (-near, near),
                (near, -near),
                (-near, -near),
            ] {
                let at = engine.locate(&Spot::new(map, x + dx, y + dy));
                let expected = (Some(&name), (x, y));
                assert_eq!(
                    (at.name.as_ref(), at.snap),
                    expected,
                    "{dx}, {dy} off centre on {map}"
                );
            }
        }
    }
}
