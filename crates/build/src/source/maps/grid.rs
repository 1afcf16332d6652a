//! Reads a map of hexes, squares or intersections.

use liege_art::map::{self, Cell, GridLayout, GridPlan, LinePosition, Rect, Terrain, Tiling};
use liege_reader::{ErrorCode, Node, Reader, Section};
use liege_rules::{Grid, Shape, Text, say};

use super::{MapBuilder, cells, numbering, point, report_layout_error, terrain, ways};
use crate::game::{Board, GridMap};

/// The keys that make a map a grid.
pub const KINDS: [&str; 3] = ["hexes", "squares", "intersections"];
pub const KEYS: &[&str] = &[
    "numbering",
    "terrains",
    "key",
    "terrain",
    "roads",
    "rivers",
    "routes",
    "hexsides",
    "missing",
    "names",
];
/// The keys that only a grid with no picture has.
pub const DRAWN_KEYS: &[&str] = &["color", "seed", "lines", "dots"];

const CORNERS: [&str; 2] = ["top_left", "bottom_right"];
/// The default cell size, which fits a counter of the default size.
const DEFAULT_SIZE: u32 = 100;
const MAX_CELLS_PER_SIDE: u16 = 400;

pub fn read(
    reader: &mut Reader<'_>,
    builder: &mut MapBuilder<'_>,
    kind: &str,
    node: &Node,
) -> Option<Board> {
    let own: &[&str] = match kind {
        "hexes" => &["pointy", "shifted", "short"],
        "squares" => &["diagonals", "checkered"],
        _ => &["diagonals"],
    };
    let map = builder.section;
    let section = reader.section(
        node,
        &[&["columns", "rows", "size"], own, &CORNERS].concat(),
    )?;
    let plan = plan(reader, &section, kind)?;
    let mut numbering = numbering::read(reader, map.get("numbering"), plan);
    let missing = numbering
        .as_mut()
        .and_then(|it| leave_out(reader, map, plan, &mut it.cells));
    let layout = layout(
        reader,
        builder,
        &section,
        plan,
        missing.as_deref().unwrap_or_default(),
    );
    let lines = reader.list(map.get("lines")).iter();
    let lines = lines.filter_map(|node| line(reader, node, [plan.columns, plan.rows]));
    let (lines, numbering) = (lines.collect(), missing.and(numbering)?);
    builder.terrains = terrain::of_grid(reader, builder, &numbering.cells);
    let mut grid = GridMap {
        layout: layout?,
        cells: numbering.cells,
        axes: numbering.axes,
        shows_numbers: numbering.is_shown,
        checkered: section.flag(reader, "checkered").unwrap_or_default(),
        names: Vec::new(),
        dots: Vec::new(),
        lines,
    };
    grid.cells.shape = match section.flag(reader, "diagonals") {
        _ if plan.tiling.is_hexes() => Shape::Hexes {
            pointy: plan.tiling == Tiling::PointyHexes,
            odd_shifted: plan.odd_shifted,
        },
        Some(true) => Shape::SquaresWithDiagonals,
        _ => Shape::Squares,
    };
    let is_open_field = plan.tiling.is_hexes()
        && ["terrain", "terrains", "color", "image"]
            .iter()
            .all(|key| map.get(key).is_none());
    if is_open_field {
        let plains = |name| (name, Terrain::Plains.id().to_owned());
        builder.terrains.by_place = grid.cells.names().map(plains).collect();
    }
    read_names_and_dots(reader, map, &mut grid);
    builder.ways = ways::on_grid(reader, map, &grid);
    arrange_trays_and_legend(reader, builder, &grid);
    Some(Board::Grid(Box::new(grid)))
}

fn plan(reader: &mut Reader<'_>, section: &Section<'_>, kind: &str) -> Option<GridPlan> {
    let [columns, rows] = ["columns", "rows"].map(|key| {
        let node = section.require(reader, key)?;
        reader.count(node, 1, MAX_CELLS_PER_SIDE)
    });
    let size = section
        .get("size")
        .and_then(|node| reader.count(node, 24, 600));
    let tiling = match (kind, section.flag(reader, "pointy")) {
        ("hexes", Some(true)) => Tiling::PointyHexes,
        ("hexes", _) => Tiling::FlatHexes,
        ("squares", _) => Tiling::Squares,
        _ => Tiling::Intersections,
    };
    let what = say!("`odd` or `even`", "`odd` ni `even`");
    let shifted = section
        .get("shifted")
        .and_then(|node| reader.choice(node, &what, ["odd", "even"]));
    let mut plan = GridPlan::new(tiling, columns?, rows?, size.unwrap_or(DEFAULT_SIZE));
    plan.odd_shifted = tiling.is_hexes() && shifted == Some("odd");
    plan.shifted_are_short = tiling.is_hexes() && section.flag(reader, "short") == Some(true);
    Some(plan)
}

/// Takes the `missing` cells out of a grid, with those that short lines lack, and returns them.
fn leave_out(
    reader: &mut Reader<'_>,
    map: &Section<'_>,
    plan: GridPlan,
    grid: &mut Grid,
) -> Option<Vec<Cell>> {
    let named = cells::several(reader, grid, map.get("missing")).into_iter();
    let missing = Vec::from_iter(named.map(|(cell, _)| cell).chain(plan.lacking()));
    grid.missing = missing.iter().map(|it| [it.column, it.row]).collect();
    if grid.names().next().is_none() {
        let message = say!(
            "this leaves the map no cells",
            "esto deja el mapa sin casillas"
        );
        let hint = say!("leave out fewer", "omite menos");
        reader.error(ErrorCode::MapShape, map.span_of("missing"), message, hint);
        return None;
    }
    Some(missing)
}

fn layout(
    reader: &mut Reader<'_>,
    builder: &MapBuilder<'_>,
    section: &Section<'_>,
    plan: GridPlan,
    missing: &[Cell],
) -> Option<GridLayout> {
    let layout = match &builder.picture {
        None => {
            section.forbid(
                reader,
                &CORNERS,
                &say!("a map with an `image`", "un mapa con `image`"),
            );
            plan.lay_out(missing)
        }
        Some(picture) => {
            section.forbid(
                reader,
                &["size", "checkered"],
                &say!("a map with no `image`", "un mapa sin `image`"),
            );
            let [first, last] = CORNERS.map(|key| corner(reader, section, key, picture.size));
            plan.lay_over(picture.size, [first?, last?], missing)
        }
    };
    layout
        .map_err(|error| report_layout_error(reader, section.span, &error))
        .ok()
}

fn corner(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    key: &str,
    picture: map::Size,
) -> Option<map::Point> {
    let (width, height) = (picture.width, picture.height);
    let hint = say!(
        "give the centre of that corner's cell in the picture, which is {width} by {height} pixels: {key} = [x, y]; `liege grid` finds it",
        "da el centro de la casilla de esa esquina en la imagen, que mide {width} por {height} píxeles: {key} = [x, y]; `liege grid` lo encuentra"
    );
    let Some(node) = section.get(key) else {
        if !section.is_misspelt(key) {
            reader.error(
                ErrorCode::MissingKey,
                section.span,
                say!("`{key}` is missing", "falta `{key}`"),
                hint,
            );
        }
        return None;
    };
    let at = point(reader, node)?;
    if !Rect::of(picture).contains(at) {
        let message = say!(
            "this is outside the picture",
            "esto queda fuera de la imagen"
        );
        reader.error(ErrorCode::OutOfRange, node.span, message, hint);
        return None;
    }
    Some(at)
}

/// Reads the `names` and the `dots`.
fn read_names_and_dots(reader: &mut Reader<'_>, map: &Section<'_>, grid: &mut GridMap) {
    for (word, entry) in map
        .get("names")
        .and_then(|node| reader.entries(node))
        .into_iter()
        .flatten()
    {
        let cell = cells::one(reader, &grid.cells, word, entry.key);
        grid.names.extend(cell.zip(reader.text(&entry.node)));
    }
    let dots = cells::several(reader, &grid.cells, map.get("dots"));
    grid.dots = dots.into_iter().map(|(cell, _)| cell).collect();
}

/// Finds room for the boxes, the tracks and the legend.
fn arrange_trays_and_legend(reader: &mut Reader<'_>, builder: &mut MapBuilder<'_>, grid: &GridMap) {
    if let Some((word, span)) = builder
        .names
        .words()
        .find(|(word, _)| grid.find(word).is_some())
    {
        let message = say!(
            "`{word}` is a cell of the grid already",
            "`{word}` ya es una casilla de la cuadrícula"
        );
        reader.error(
            ErrorCode::DuplicateId,
            span,
            message,
            say!("call this something else", "llámalo de otro modo"),
        );
    }
    // The grid's zone takes the map's name. The space keeps its id from clashing with any other.
    builder
        .names
        .claim(reader, "the grid", &builder.name, builder.span);
    builder.arrange(reader, grid.layout.size());
    // A picture may well have its boxes printed over a corner of its grid.
    if builder.picture.is_none() {
        builder.check_uncovered(
            reader,
            grid.named_cells()
                .map(|(cell, name)| (name, grid.layout.centre(cell))),
        );
        let entries = builder.terrains.legend.len();
        if grid.layout.needs_footer(entries) {
            builder.size.height += map::footer_height(entries, builder.size.width);
        }
    }
}

fn line(
    reader: &mut Reader<'_>,
    node: &Node,
    [columns, rows]: [u32; 2],
) -> Option<(LinePosition, Text)> {
    let section = reader.section(node, &["after_column", "after_row", "name"])?;
    let name = section.text(reader, "name").unwrap_or_default();
    let inside = |count: u32| 1..=count.cast_signed() - 1;
    let limit = match section.get("after_row") {
        Some(row) => {
            section.forbid(
                reader,
                &["after_column"],
                &say!("a line with no `after_row`", "una línea sin `after_row`"),
            );
            LinePosition::AfterRow(reader.number(row, inside(rows))?.unsigned_abs())
        }
        None if section.is_misspelt("after_row") => return None,
        None => {
            let column = section.require(reader, "after_column")?;
            LinePosition::AfterColumn(reader.number(column, inside(columns))?.unsigned_abs())
        }
    };
    Some((limit, name))
}
