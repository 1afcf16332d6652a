//! Builds the context of `templates/map/grid.svg`, and draws a grid map with it.

use serde::Serialize;

use super::{BAND, Cell, GridLayout, GridPlan, HEADER, MARGIN, Tiling};
use crate::map::error::{check_range, check_size};
use crate::map::margins::{MarginPlacement, Margins};
use crate::map::random::Rng;
use crate::map::scenery::{Scenery, Sprite};
use crate::map::vector::Vector;
use crate::map::ways::WaysContext;
use crate::map::{
    Caption, FRAME, MapError, Point, Rect, Size, Terrain, TerrainStyle, Tray, Ways, path,
};
use crate::{Color, Renderer, Svg};

const TEMPLATE: &str = "templates/map/grid.svg";
/// A line's label is repeated about this often, in pixels, so that one is always in view.
const LABEL_INTERVAL: u32 = 700;

/// The position of a line across the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinePosition {
    /// Between this column and the next.
    AfterColumn(u32),
    /// Between this row and the next.
    AfterRow(u32),
}

/// A line that follows the sides of cells from one edge of the field to the other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridLine {
    /// Its position.
    pub position: LinePosition,
    /// The text that is written along it.
    pub label: String,
    /// Its red, green and blue, if it is not to be drawn in the map's ink.
    pub colour: Option<[u8; 3]>,
}

impl GridLine {
    /// A line in the map's ink.
    pub fn new(position: LinePosition, label: impl Into<String>) -> Self {
        Self {
            position,
            label: label.into(),
            colour: None,
        }
    }
}

/// The contents of a grid map, in one language. Lists of cells run row by row from the top left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridArt {
    /// The title, note and legend.
    pub caption: Caption,
    /// The random seed for the positions of trees and hills.
    pub seed: u64,
    /// The colour, as `#rrggbb`, of cells that have no terrain.
    pub color: Option<String>,
    /// Whether every second square is darker.
    pub checkered: bool,
    /// The style of every cell, or empty.
    pub terrain: Vec<TerrainStyle>,
    /// The number to write in every hex, or empty.
    pub numbers: Vec<String>,
    /// The names of the columns and of the rows, to write round squares.
    pub headings: [Vec<String>; 2],
    /// The names of towns and the like.
    pub names: Vec<(Cell, String)>,
    /// Cells whose centre is marked.
    pub dots: Vec<Cell>,
    /// Lines across the field.
    pub lines: Vec<GridLine>,
    /// The roads and rivers.
    pub ways: Ways,
    /// The boxes and tracks.
    pub trays: Vec<Tray>,
    /// The size of the whole map, if the boxes, tracks or legend make it larger than the layout.
    pub size: Option<Size>,
}

#[derive(Serialize)]
struct GridMapContext<'a> {
    margins: Margins<'a>,
    is_hexes: bool,
    is_intersections: bool,
    color: &'a Option<String>,
    outline: String,
    /// The squares, with the band round them.
    board: Rect,
    /// Every line of the grid, once.
    grid: String,
    cell_size: u32,
    number_size: u32,
    cells: Vec<CellContext<'a>>,
    headings: Vec<(&'a str, Point)>,
    names: Vec<(&'a str, Rect)>,
    dots: Vec<Point>,
    figures: Vec<Sprite>,
    lines: Vec<LineContext<'a>>,
    ways: WaysContext,
    trays: &'a [Tray],
}

#[derive(Serialize)]
struct CellContext<'a> {
    ground: Option<&'a TerrainStyle>,
    /// A shade from 0 to 1, which varies in broad patches.
    shade: f64,
    is_dark: bool,
    outline: String,
    number: Option<&'a String>,
    /// The middle of the number's baseline.
    number_at: Point,
    /// Whether a road or a river runs under the number.
    is_crossed: bool,
}

#[derive(Serialize)]
struct LineContext<'a> {
    path: String,
    label: &'a str,
    color: Option<String>,
    upright: bool,
    /// The middle of each copy of the label.
    labels: Vec<Point>,
}

impl GridLayout {
    /// Draws the map as a PNG file.
    pub fn draw(&self, renderer: &Renderer, art: &GridArt) -> Result<Vec<u8>, MapError> {
        Ok(renderer.draw(&self.svg(renderer, art)?)?.bytes)
    }

    /// Whether a legend of so many entries is too long to stand beside the title, and so goes in a footer.
    pub fn needs_footer(&self, entries: usize) -> bool {
        self.size.width as usize * 3 / 5 < entries * 240
    }

    /// Renders the map as an SVG document, which is much cheaper than drawing it.
    pub fn svg(&self, renderer: &Renderer, art: &GridArt) -> Result<Svg, MapError> {
        let GridPlan {
            columns,
            rows,
            tiling,
            cell_size,
            ..
        } = self.plan;
        if ![0, self.cells().count()].contains(&art.terrain.len()) {
            return Err(MapError::TerrainShape { columns, rows });
        }
        let size = art.size.unwrap_or(self.size);
        check_size(size, 1)?;
        let edge = FRAME + MARGIN.cast_signed();
        let right = size.width.cast_signed() - edge;
        let placement = MarginPlacement {
            strip: Rect::between(edge, edge - 2, right, edge + HEADER.cast_signed() - 18),
            cartouche: None,
            plate: None,
            has_footer: self.needs_footer(art.caption.legend.len()),
        };
        let board = Rect::bounding(self.outline()).grown(BAND.cast_signed());
        let ways = art.ways.context(f64::from(cell_size) / 100.0);
        let names: Vec<_> = (art.names.iter())
            .map(|(cell, name)| (name.as_str(), self.name_at(*cell, name)))
            .collect();
        let lines = art.lines.iter().map(|line| self.line(line));
        let context = GridMapContext {
            margins: Margins::new(size, &art.caption, placement),
            is_hexes: tiling.is_hexes(),
            is_intersections: tiling == Tiling::Intersections,
            color: &art.color,
            outline: self.edges().into_iter().map(path::closed).collect(),
            board,
            grid: match tiling {
                Tiling::Intersections => self
                    .intersection_lines()
                    .into_iter()
                    .map(path::open)
                    .collect(),
                _ => self.lines_between(|cell, other| cell < other),
            },
            cell_size,
            number_size: self.number_size(),
            cells: self
                .cells()
                .map(|cell| self.cell_context(cell, art, &ways))
                .collect(),
            headings: self.headings(art, board),
            dots: art.dots.iter().map(|&cell| self.centre(cell)).collect(),
            figures: self.scenery(art, &ways),
            names,
            lines: lines.collect::<Result<_, _>>()?,
            ways,
            trays: &art.trays,
        };
        Ok(renderer
            .template(TEMPLATE)?
            .render(&context)?
            .with_palette_colors())
    }

    /// The ends of the lines through the centres of squares.
    pub fn intersection_lines(&self) -> Vec<[Point; 2]> {
        let [columns, rows] = [self.plan.columns, self.plan.rows].map(u32::cast_signed);
        let down = (1..=columns).map(|column| [[column, 1], [column, rows]]);
        let across = (1..=rows).map(|row| [[1, row], [columns, row]]);
        let ends = |ends: [[i32; 2]; 2]| ends.map(|cell| self.centre(cell.into()));
        down.chain(across).map(ends).collect()
    }

    /// The sides between those pairs of cells that are `wanted`.
    fn lines_between(&self, wanted: impl Fn(Cell, Cell) -> bool) -> String {
        self.cells()
            .flat_map(|cell| self.borders(cell).map(move |border| (cell, border)))
            .filter(|&(cell, (_, other))| wanted(cell, other))
            .map(|(cell, (side, _))| path::open([side, side + 1].map(|it| self.corner(cell, it))))
            .collect()
    }

    /// The height of a cell's number.
    pub fn number_size(&self) -> u32 {
        (self.plan.cell_size / 7).clamp(7, 22)
    }

    /// The middle of the baseline of a cell's number.
    pub fn number_at(&self, cell: Cell) -> Point {
        let share = if self.lattice.transposed { 0.43 } else { 0.49 };
        let rise = f64::from(self.plan.cell_size) * share - f64::from(self.number_size());
        (Vector::from(self.centre(cell)) - Vector::new(0.0, rise)).rounded()
    }

    /// The frame for a name, which stands low in its cell and may spill into the cells beside it.
    fn name_at(&self, cell: Cell, name: &str) -> Rect {
        let (size, Point { x, y }) = (self.plan.cell_size, self.centre(cell));
        let height = (size * 27 / 100).clamp(12, 40);
        let width = ((name.chars().count() as u32 + 1) * height / 2).min(size * 2);
        let mut rect = Rect::around(
            Point::new(x, y + (size * 34 / 100).cast_signed()),
            Size::new(width, height),
        );
        let last = self.size.width.cast_signed() - FRAME - width.cast_signed();
        rect.x = rect.x.min(last).max(FRAME);
        rect
    }

    fn headings<'a>(&self, art: &'a GridArt, board: Rect) -> Vec<(&'a str, Point)> {
        let band = board.grown(-BAND.cast_signed() * 3 / 5);
        let [columns, rows] = art.headings.each_ref().map(|names| (1..).zip(names));
        let columns = columns.flat_map(|(column, name)| {
            let x = self.centre(Cell { column, row: 1 }).x;
            [band.y, band.bottom()].map(|y| (name.as_str(), Point::new(x, y)))
        });
        let rows = rows.flat_map(|(row, name)| {
            let y = self.centre(Cell { column: 1, row }).y;
            [band.x, band.right()].map(|x| (name.as_str(), Point::new(x, y)))
        });
        columns.chain(rows).collect()
    }

    fn cell_context<'a>(
        &self,
        cell: Cell,
        art: &'a GridArt,
        ways: &WaysContext,
    ) -> CellContext<'a> {
        let patch = 4.0 * f64::from(self.plan.cell_size);
        let shade = Rng::new(art.seed).noise(self.centre(cell).into(), patch);
        // The bottom left square is dark, as in chess.
        let from_corner = cell.column + self.plan.rows.cast_signed() - cell.row;
        CellContext {
            ground: art.terrain.get(self.index(cell)),
            shade: (shade * 10.0).round() / 10.0,
            is_dark: art.checkered && from_corner % 2 == 1,
            outline: path::closed((0..self.sides()).map(|corner| self.corner(cell, corner))),
            number: art.numbers.get(self.index(cell)),
            number_at: self.number_at(cell),
            is_crossed: ways.passes(self.number_at(cell), f64::from(self.number_size()) * 1.6),
        }
    }

    fn scenery(&self, art: &GridArt, ways: &WaysContext) -> Vec<Sprite> {
        let size = self.number_size();
        let mut figures = Vec::new();
        for region in self.regions(|cell| art.terrain.get(self.index(cell))?.look) {
            let Some(look) = region.terrain else { continue };
            let mut space = self.free_space(&region);
            for &cell in &region.cells {
                let Some(number) = art.numbers.get(self.index(cell)) else {
                    break;
                };
                let Point { x, y } = self.number_at(cell);
                let written = Size::new(size * number.len() as u32 * 3 / 5, size * 2 / 3);
                space.take(Rect::around(
                    Point::new(x, y - size.cast_signed() / 3),
                    written,
                ));
            }
            // Hills and peaks are too large to stand beside a road, so it is drawn over them.
            if matches!(look, Terrain::Plains | Terrain::Forest | Terrain::Marsh) {
                ways.reserve_in(&mut space);
            }
            let scenery = Scenery::small(look, self.plan.cell_size);
            figures.extend(scenery.scatter(&space, &Rng::new(art.seed)));
        }
        figures
    }

    fn line<'a>(&self, line: &'a GridLine) -> Result<LineContext<'a>, MapError> {
        let (upright, last) = match line.position {
            LinePosition::AfterColumn(column) => {
                check_range("the column before a line", column, 1, self.plan.columns - 1)?;
                (true, column.cast_signed())
            }
            LinePosition::AfterRow(row) => {
                check_range("the row before a line", row, 1, self.plan.rows - 1)?;
                (false, row.cast_signed())
            }
        };
        let index = |cell: Cell| if upright { cell.column } else { cell.row };
        let beside = self
            .cells()
            .filter(|&cell| (last..=last + 1).contains(&index(cell)));
        let band = Rect::bounding(beside.map(|cell| self.centre(cell)));
        let (start, length) = if upright {
            (band.y, band.height)
        } else {
            (band.x, band.width)
        };
        let count = (length / LABEL_INTERVAL).max(1);
        let label = |nth: u32| {
            let along = start + (length * (2 * nth + 1) / (2 * count)).cast_signed();
            let Point { x, y } = band.centre();
            if upright {
                Point::new(x, along)
            } else {
                Point::new(along, y)
            }
        };
        Ok(LineContext {
            path: self.lines_between(|cell, other| index(cell) == last && index(other) > last),
            label: &line.label,
            color: line.colour.map(|rgb| Color::from_rgb(rgb).to_string()),
            upright,
            labels: (0..count).map(label).collect(),
        })
    }
}
