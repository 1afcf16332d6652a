//! Generates the zones and grids by which Vassal names the points of a map, and snaps pieces to
//! them.

use std::collections::HashSet;

use liege_art::map::{Point, Rect};
use liege_rules::{Shape, Text};
use liege_vassal::traits::Value;

use crate::compile::component::Component;
use crate::game::{Board, GridMap, Map, NumberStyle};

const BOARD: &str = "module.map.boardPicker.board";
/// A step that is over twice the side of any map.
const COARSEST_STEP: f64 = 40_000.0;

/// The zones of a map. `marked` has the ids of the areas with a marker, which no piece may cover.
pub fn all(map: &Map, marked: &HashSet<&str>) -> Component {
    let named = |name, outline: &[Point], snap: Option<Point>| {
        zone(name, outline, "$name$").with_children(snap.map(single_point_grid))
    };
    let mut zones = Vec::new();
    for rect_place in map.rect_places() {
        zones.push(named(
            rect_place.name,
            &rect_place.rect.corners(),
            rect_place.snaps.then_some(rect_place.middle),
        ));
    }
    for site in map.sites() {
        let snap = matches!(map.board, Board::Points(_)).then_some(site.at);
        let has_spots = marked.contains(site.id.as_str()) && !site.spots.is_empty();
        let spots = (1_usize..).zip(&site.spots);
        let spots = spots.map(|(number, &at)| (format!("{} {number}", site.id), at));
        let zone = named(&site.name, &site.outline, snap);
        zones.push(zone.with_children(has_spots.then(|| regions(spots))));
    }
    if let Board::Grid(grid) = &map.board {
        for cell in grid.layout.missing() {
            let name = format!("missing {}, {}", cell.column, cell.row).into();
            zones.push(zone(&name, &grid.layout.corners(cell), "offboard"));
        }
        // A zone keeps the frame from being numbered too.
        let field = zone(&map.name, &grid.layout.outline(), "$gridLocation$");
        zones.push(field.with_children([if is_numbered(grid) {
            lattice(grid)
        } else {
            let cells = grid.named_cells();
            regions(cells.map(|(cell, name)| (name, grid.layout.centre(cell))))
        }]));
    }
    Component::new(&format!("{BOARD}.ZonedGrid")).with_children(zones)
}

/// Whether Vassal's own numbering can name the cells.
pub fn is_numbered(grid: &GridMap) -> bool {
    (grid.axes.iter())
        .all(|count| count.skip.is_empty() && count.style != NumberStyle::SmallLetters)
}

fn zone(name: &Text, outline: &[Point], location: &str) -> Component {
    let path: Vec<_> = outline
        .iter()
        .map(|point| format!("{},{}", point.x, point.y))
        .collect();
    Component::new(&format!("{BOARD}.mapgrid.Zone"))
        .named_by("name")
        .with_translated("name", name.clone())
        .with("path", path.join(";"))
        .with("locationFormat", location)
        .with("useParentGrid", false)
}

fn snapping(class: &str, origin: Point, [dx, dy]: [f64; 2]) -> Component {
    Component::new(&format!("{BOARD}.{class}"))
        .with("x0", origin.x)
        .with("y0", origin.y)
        .with("dx", dx)
        .with("dy", dy)
        .with("snapTo", true)
        .with("visible", false)
}

/// A grid so coarse that its zone has only this point to snap to.
fn single_point_grid(at: Point) -> Component {
    snapping("SquareGrid", at, [COARSEST_STEP; 2])
}

fn lattice(grid: &GridMap) -> Component {
    let lattice = grid.layout.lattice();
    let (class, attribute, value) = match grid.cells.shape {
        Shape::Hexes { pointy, .. } => ("HexGrid", "sideways", pointy.to_string()),
        Shape::Squares => ("SquareGrid", "range", "Manhattan".into()),
        _ => ("SquareGrid", "range", "Metric".into()),
    };
    snapping(class, lattice.origin, lattice.steps())
        .with(attribute, value)
        .with_children([numbering(grid, class)])
}

/// A grid's numbering. On pointy hexes Vassal's `h` attributes, except `hDescend`, count the rows.
fn numbering(grid: &GridMap, class: &str) -> Component {
    let (cells, lattice) = (&grid.cells, grid.layout.lattice());
    let mut numbering = Component::new(&format!("{BOARD}.mapgrid.{class}Numbering"))
        .with(
            "first",
            if lattice.transposed == cells.row_first {
                "H"
            } else {
                "V"
            },
        )
        .with("sep", &cells.separator)
        .with("visible", false)
        .with("locationFormat", format!("{}$gridLocation$", cells.prefix));
    let mut steps = lattice.steps();
    if grid.layout.plan().tiling.is_hexes() {
        numbering.set("stagger", false);
        steps.reverse();
    }
    let zone = Rect::bounding(grid.layout.outline());
    let axes = [
        ("h", zone.width, &cells.columns),
        ("v", zone.height, &cells.rows),
    ];
    for (index, ((axis, extent, names), count)) in axes.into_iter().zip(&grid.axes).enumerate() {
        let (counter, before) = match (index == 1) == lattice.transposed {
            true => ("h", lattice.lines_before),
            false => ("v", 0),
        };
        // Vassal counts backwards from its own guess at how many cells the zone holds.
        let guess = (f64::from(extent) / steps[index] + 0.5).floor() as i32;
        let offset = match count.backwards {
            true => count.first + names.len() as i32 - 1 + before - guess,
            false => count.first - before,
        };
        let (letters, leading) = match count.style {
            NumberStyle::Digits(digits) => ("N", digits - 1),
            _ => ("A", 0),
        };
        numbering.set(&format!("{counter}Type"), letters);
        numbering.set(&format!("{counter}Off"), offset);
        numbering.set(&format!("{counter}Leading"), leading);
        numbering.set(&format!("{axis}Descend"), count.backwards);
    }
    numbering
}

/// A grid of named points. A piece snaps to the nearest.
fn regions<N: Value>(points: impl Iterator<Item = (N, Point)>) -> Component {
    let region = |(name, at): (N, Point)| {
        Component::new(&format!("{BOARD}.Region"))
            .with("name", name)
            .with("originx", at.x)
            .with("originy", at.y)
    };
    Component::new(&format!("{BOARD}.RegionGrid"))
        .with("snapto", true)
        .with("visible", false)
        .with_children(points.map(region))
}
