//! Compares Liege's location names with Vassal's, on every kind of grid that a module may have.

use liege_rules::Lang;
use liege_vassal::module::{Layout, Module};
use liege_vassal::{Element, Point};

use crate::patrol::{self, board, component};
use crate::project::Project;
use crate::vassal::{Engine, Spot};

/// A grid whose shape and numbering follow the bits of `variant`.
fn lattice(shape: &str, variant: u32) -> Element {
    let bit = |place: u32| variant >> place & 1 == 1;
    let numbering = component(
        &format!("module.map.boardPicker.board.mapgrid.{shape}GridNumbering"),
        &[("sep", "-")],
    )
    .with("hDescend", bit(0))
    .with("vDescend", bit(1))
    .with("stagger", bit(2))
    .with("first", if variant.is_multiple_of(3) { "V" } else { "H" })
    .with("hType", if variant.is_multiple_of(5) { "N" } else { "A" })
    .with("hOff", variant * 2)
    .with("vOff", -1)
    .with("vLeading", variant % 3);
    let grid = component(
        &format!("module.map.boardPicker.board.{shape}Grid"),
        &[("dx", "41.7"), ("dy", "48.3"), ("x0", "31"), ("y0", "-12")],
    );
    grid.with("sideways", bit(3)).with_child(numbering)
}

fn regions() -> Element {
    let points = [(40, 40), (300, 60), (120, 250), (120, 130)]
        .into_iter()
        .enumerate();
    let regions = points.map(|(index, (x, y))| {
        component("module.map.boardPicker.board.Region", &[])
            .with("name", format!("Town {index}"))
            .with("originx", x)
            .with("originy", y)
    });
    component("module.map.boardPicker.board.RegionGrid", &[]).with_children(regions)
}

fn zones() -> Element {
    let zone = |name, path| {
        component(
            "module.map.boardPicker.board.mapgrid.Zone",
            &[
                ("name", name),
                ("path", path),
                ("locationFormat", "$name$ $gridLocation$"),
            ],
        )
    };
    component("module.map.boardPicker.board.ZonedGrid", &[]).with_children([
        lattice("Hex", 4),
        zone("Own", "20,20;190,35;150,200;10,160").with_child(lattice("Square", 3)),
        zone("Shared", "100,100;380,120;200,290").with("useParentGrid", true),
        zone("Towns", "250,0;400,0;400,110;250,110").with_child(regions()),
    ])
}

/// Four boards of different sizes in two rows, two of them upside down, inside a margin.
fn mosaic() -> Element {
    let grids = [lattice("Hex", 12), zones(), regions(), lattice("Square", 1)];
    let boards = (0..).zip(grids).map(|(index, grid)| {
        board(&format!("B{index}"), 400 - 30 * index, 300 + 10 * index)
            .with("reversible", true)
            .with_child(grid)
    });
    let setup = Element::new("setup")
        .with_text("MosaicBoardPicker\tB0/rev\t0\t0\tB1/rev\t1\t0\tB2\t0\t1\tB3\t1\t1");
    patrol::map("module.Map", "Mosaic", boards.chain([setup]))
        .with("allowMultiple", true)
        .with("edgeWidth", 25)
        .with("edgeHeight", 15)
}

#[test]
fn every_point_has_vassals_name() {
    let hexes = (0..16).map(|variant| lattice("Hex", variant));
    let grids = hexes
        .chain((0..4).map(|variant| lattice("Square", variant)))
        .chain([regions(), zones()]);
    let maps = grids.enumerate().map(|(index, grid)| {
        patrol::map(
            "module.Map",
            &format!("Grid {index}"),
            [board("Board", 400, 300).with_child(grid)],
        )
        .with("launch", true)
    });
    compare([mosaic()].into_iter().chain(maps), 23);
}

/// Covers either slant, upright and sideways, counted from each corner; then upside down, and in a zone.
#[test]
fn every_oblique_hex_has_vassals_name_in_3_8() {
    let oblique = |variant| {
        let mut grid = lattice("Hex", variant);
        let numbering = &mut grid.children[0];
        numbering.name = numbering.name.replace(".HexGrid", ".ObliqueHexGrid");
        if variant % 7 == 1 {
            numbering.set("locationFormat", "$row$ of $column$");
        }
        // The columns left of the origin count below zero, where halves round the other way.
        grid.with("x0", if variant.is_multiple_of(3) { 31 } else { 170 })
    };
    let plain = |index| board(&format!("B{index}"), 400, 300).with("reversible", true);
    let mut zoned = zones();
    zoned.children[0] = oblique(5);
    zoned.children[1].children[0] = oblique(10);
    let grids = (0..16).map(oblique).chain([zoned, oblique(3)]);
    let maps = grids.enumerate().map(|(index, grid)| {
        let laid = if index == 17 { "/rev" } else { "" };
        let setup = Element::new("setup")
            .with_text(format!("Grid {index}BoardPicker\tB{index}{laid}\t0\t0"));
        patrol::map(
            "module.Map",
            &format!("Grid {index}"),
            [plain(index).with_child(grid), setup],
        )
        .with("launch", true)
    });
    compare(maps, 18);
}

fn compare(maps: impl Iterator<Item = Element>, count: usize) {
    let bytes = patrol::archive(&patrol::build_file(maps), &[]);
    let project = Project::empty();
    let mut engine = Engine::open(
        &project.write("grids.vmod", &bytes).path("grids.vmod"),
        Lang::En,
    );
    engine.new_game();

    let module = Module::open(bytes).unwrap();
    assert_eq!(module.maps().len(), count);
    for map in module.maps() {
        let layout = Layout::new(&module, map, &map.default_setup);
        let (count, width, height) = if map.name == "Mosaic" {
            (600, 853, 691)
        } else {
            (100, 419, 311)
        };
        for at in (0..count).map(|step| Point::new(step * 157 % width, step * 101 % height)) {
            let vassals = engine.locate(&Spot::new(&map.name, at.x, at.y)).name;
            assert_eq!(layout.location(at), vassals, "{} at {at:?}", map.name);
        }
    }
}
