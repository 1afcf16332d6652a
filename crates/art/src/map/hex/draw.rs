//! Gathers what `templates/map/hexes.svg` draws.

use serde::Serialize;

use super::{HEADER, Hex, HexLayout, Lattice, MARGIN};
use crate::map::chance::Chance;
use crate::map::error::in_range;
use crate::map::margins::{Margins, Places};
use crate::map::scenery::{Figure, Planting};
use crate::map::vector::Vector;
use crate::map::{Caption, FRAME, MapError, Point, Rect, Size, Terrain, Tray, path};
use crate::{Color, Studio, Svg};

const TEMPLATE: &str = "templates/map/hexes.svg";
/// A line's label is repeated about this often, in pixels, so that one is always in view.
const LABEL_INTERVAL: u32 = 700;

/// Where a line crosses the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// Between this column and the next.
    AfterColumn(u32),
    /// Between this row and the next.
    AfterRow(u32),
}

/// A line that follows the sides of hexes from one edge of the field to the other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HexLine {
    /// Where it runs.
    pub limit: Limit,
    /// What is written along it.
    pub label: String,
    /// Its red, green and blue, if it is not to be drawn in the map's ink.
    pub colour: Option<[u8; 3]>,
}

impl HexLine {
    /// A line in the map's ink.
    pub fn new(limit: Limit, label: impl Into<String>) -> Self {
        Self {
            limit,
            label: label.into(),
            colour: None,
        }
    }
}

/// What a hex map shows, in one language.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HexArt {
    /// The title, note and legend.
    pub caption: Caption,
    /// Chooses where each tree and hill stands in its hex.
    pub seed: u64,
    /// The look of every hex, row by row from the top. Empty for a field that is all plains.
    pub terrain: Vec<Vec<Terrain>>,
    /// Lines across the field.
    pub lines: Vec<HexLine>,
    /// Whether each hex shows its name. It does unless told.
    pub numbers: bool,
    /// The boxes and tracks.
    pub trays: Vec<Tray>,
    /// The whole picture, if they make it larger than the layout.
    pub size: Option<Size>,
}

impl Default for HexArt {
    fn default() -> Self {
        let (terrain, lines) = (Vec::new(), Vec::new());
        Self {
            caption: Caption::default(),
            seed: 0,
            terrain,
            lines,
            numbers: true,
            trays: Vec::new(),
            size: None,
        }
    }
}

impl HexArt {
    fn terrain_of(&self, hex: Hex) -> Terrain {
        let row = self.terrain.get(hex.row as usize - 1);
        row.map_or(Terrain::Plains, |row| row[hex.column as usize - 1])
    }
}

#[derive(Serialize)]
struct Context<'a> {
    margins: Margins<'a>,
    outline: String,
    /// Every side of every hex, once.
    grid: String,
    hex_size: u32,
    number_size: u32,
    hexes: Vec<Cell>,
    figures: Vec<Figure>,
    lines: Vec<Line<'a>>,
    trays: &'a [Tray],
}

#[derive(Serialize)]
struct Cell {
    terrain: Terrain,
    /// From 0 to 1, in broad patches.
    shade: f64,
    outline: String,
    name: Option<String>,
    /// The middle of the name's baseline.
    name_at: Point,
}

#[derive(Serialize)]
struct Line<'a> {
    path: String,
    label: &'a str,
    color: Option<String>,
    upright: bool,
    /// The middle of each copy of the label.
    labels: Vec<Point>,
}

impl HexLayout {
    /// Draws the map as a PNG file.
    pub fn draw(&self, studio: &Studio, art: &HexArt) -> Result<Vec<u8>, MapError> {
        Ok(studio.png(&self.svg(studio, art)?)?.bytes)
    }

    /// The map as a document, which costs a fraction of drawing it.
    pub fn svg(&self, studio: &Studio, art: &HexArt) -> Result<Svg, MapError> {
        let Self { columns, rows, .. } = *self;
        let whole_row = |row: &Vec<Terrain>| row.len() == columns as usize;
        let whole = art.terrain.len() == rows as usize && art.terrain.iter().all(whole_row);
        if !whole && !art.terrain.is_empty() {
            return Err(MapError::TerrainShape { columns, rows });
        }
        let edge = FRAME + MARGIN.cast_signed();
        let right = self.size.width.cast_signed() - edge;
        let strip = Rect::between(edge, edge - 2, right, edge + HEADER.cast_signed() - 18);
        let places = Places {
            strip,
            cartouche: None,
            plate: None,
        };
        let context = Context {
            margins: Margins::new(art.size.unwrap_or(self.size), &art.caption, places),
            trays: &art.trays,
            outline: path::closed(self.outline()),
            grid: self.sides(|hex, other| hex < other),
            hex_size: self.lattice.hex_step,
            number_size: self.number_size(),
            hexes: self.hexes().map(|hex| self.cell(hex, art)).collect(),
            figures: self.figures(art),
            lines: art
                .lines
                .iter()
                .map(|line| self.line(line))
                .collect::<Result<_, _>>()?,
        };
        Ok(studio.template(TEMPLATE)?.render(&context)?.in_few_colors())
    }

    pub(super) fn hexes(&self) -> impl Iterator<Item = Hex> {
        let columns = 1..=self.columns.cast_signed();
        let row = move |row| columns.clone().map(move |column| Hex { column, row });
        (1..=self.rows.cast_signed()).flat_map(row)
    }

    /// The sides between those pairs of hexes that are `wanted`.
    fn sides(&self, wanted: impl Fn(Hex, Hex) -> bool) -> String {
        let sides = self
            .hexes()
            .flat_map(|hex| (0..6).map(move |side| (hex, side)));
        sides
            .filter(|&(hex, side)| {
                let other = self.neighbour(hex, side);
                self.has(other) && wanted(hex, other)
            })
            .map(|(hex, side)| path::open([self.corner(hex, side), self.corner(hex, side + 1)]))
            .collect()
    }

    fn number_size(&self) -> u32 {
        (self.lattice.hex_step / 7).clamp(7, 22)
    }

    /// The middle of the baseline of a hex's name.
    fn name_at(&self, hex: Hex) -> Point {
        let Lattice {
            hex_step,
            transposed,
            ..
        } = self.lattice;
        let top = f64::from(hex_step) * if transposed { 0.43 } else { 0.49 };
        (self.middle(hex) + Vector::new(0.0, f64::from(self.number_size()) - top)).rounded()
    }

    fn cell(&self, hex: Hex, art: &HexArt) -> Cell {
        let patch = 4.0 * f64::from(self.lattice.hex_step);
        let shade = Chance::new(art.seed).patches(self.middle(hex), patch);
        let name = || self.name(hex.column.cast_unsigned(), hex.row.cast_unsigned());
        Cell {
            terrain: art.terrain_of(hex),
            shade: (shade * 10.0).round() / 10.0,
            outline: path::closed((0..6).map(|corner| self.corner(hex, corner))),
            name: art.numbers.then(name),
            name_at: self.name_at(hex),
        }
    }

    fn figures(&self, art: &HexArt) -> Vec<Figure> {
        let size = self.number_size();
        let written = Size::new(size * self.lattice.digits as u32 * 6 / 5, size * 2 / 3);
        let mut figures = Vec::new();
        for tract in self.tracts(|hex| art.terrain_of(hex)) {
            let mut room = self.room(&tract);
            for &hex in tract.hexes.iter().filter(|_| art.numbers) {
                let Point { x, y } = self.name_at(hex);
                room.take(Rect::around(
                    Point::new(x, y - size.cast_signed() / 3),
                    written,
                ));
            }
            let planting = Planting::small(tract.terrain, self.lattice.hex_step);
            figures.extend(planting.scatter(&room, &Chance::new(art.seed)));
        }
        figures
    }

    fn line<'a>(&self, line: &'a HexLine) -> Result<Line<'a>, MapError> {
        let (upright, last) = match line.limit {
            Limit::AfterColumn(column) => {
                in_range("the column before a line", column, 1, self.columns - 1)?;
                (true, column.cast_signed())
            }
            Limit::AfterRow(row) => {
                in_range("the row before a line", row, 1, self.rows - 1)?;
                (false, row.cast_signed())
            }
        };
        let index = |hex: Hex| if upright { hex.column } else { hex.row };
        let beside = self
            .hexes()
            .filter(|&hex| (last..=last + 1).contains(&index(hex)));
        let band = Rect::bounding(beside.map(|hex| self.middle(hex).rounded()));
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
        Ok(Line {
            path: self.sides(|hex, other| index(hex) == last && index(other) > last),
            label: &line.label,
            color: line.colour.map(|rgb| Color::from_rgb(rgb).to_string()),
            upright,
            labels: (0..count).map(label).collect(),
        })
    }
}
