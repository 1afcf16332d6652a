//! Hex and square grids, and the numbering of their cells.
//!
//! The rounding here is Vassal's, quirks included, since its names are the ones players see.

use std::ops::RangeInclusive;

use super::Size;
use super::grid_style::GridStyle;
use super::location_pattern::{self, Part};
use crate::expression::{self, CannotEvaluate, LookupResult};
use crate::{Element, Point};

/// The distance between columns of regular hexes, divided by that between rows.
const HEX_RATIO: f64 = 0.866_025_403_784_438_6;
const DEFAULT_HEX_SIZE: f64 = 64.0;
/// The maximum length of a row's or column's name. Letters repeat, one more for each 26 cells, and
/// no real grid gets near this.
const MAX_DIGITS: usize = 1000;

/// A grid of hexes or squares.
#[derive(Debug, Clone, PartialEq)]
pub struct RegularGrid {
    shape: Shape,
    origin: Point,
    dx: f64,
    dy: f64,
    numbering: Option<Numbering>,
    pub(super) style: GridStyle,
}

/// The shape of a grid's cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    /// Squares.
    Square {
        /// Whether squares that share only a corner are two steps apart.
        manhattan: bool,
    },
    /// Hexes.
    Hex {
        /// Whether rows are straight, instead of columns.
        sideways: bool,
    },
}

/// Where a cell lies on its grid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GridCell {
    /// The shape of the grid.
    pub shape: Shape,
    /// Its column from the grid's origin, or its row if that is sideways. Odd lines of hexes are shifted.
    pub line: i64,
    /// Its position along that line.
    pub cell: i64,
}

#[derive(Debug, Clone, PartialEq)]
struct Numbering {
    horizontal: Axis,
    vertical: Axis,
    column_first: bool,
    separator: String,
    /// Whether odd columns start a row later. An oblique numbering also slants the other way.
    stagger: bool,
    /// Whether rows run along a slanted line of hexes, as Vassal 3.8 allows.
    oblique: bool,
    format: String,
}

#[derive(Debug, Clone, PartialEq)]
struct Axis {
    letters: bool,
    leading_zeros: usize,
    first: i64,
    descending: bool,
}

impl RegularGrid {
    /// Reads a grid. Returns `None` unless the grid and its numbering are both of known classes.
    pub(super) fn read(element: &Element) -> Option<Self> {
        let (shape, origin, dx, dy);
        if element.built_in_class() == Some("HexGrid") {
            shape = Shape::Hex {
                sideways: element.flag_or("sideways", false),
            };
            origin = Point::new(0, 32);
            dy = element.number_or("dy", DEFAULT_HEX_SIZE);
            // Vassal takes the default width to mean that none was chosen.
            let chosen = element.number_or("dx", HEX_RATIO * DEFAULT_HEX_SIZE);
            dx = if chosen == HEX_RATIO * DEFAULT_HEX_SIZE {
                HEX_RATIO * dy
            } else {
                chosen
            };
        } else if element.built_in_class() == Some("SquareGrid") {
            let manhattan = element.get("range").is_some_and(|it| it != "Metric");
            (shape, origin) = (Shape::Square { manhattan }, Point::new(24, 24));
            (dx, dy) = (element.number_or("dx", 48.0), element.number_or("dy", 48.0));
        } else {
            return None;
        }
        let origin = Point::new(
            element.number_or("x0", origin.x),
            element.number_or("y0", origin.y),
        );
        // Only numberings go inside a grid, and Vassal keeps the last.
        let numbering = match element.flattened_children().pop() {
            Some(numbering) => Some(Numbering::read(numbering, shape)?),
            None => None,
        };
        Some(Self {
            shape,
            origin,
            dx,
            dy,
            numbering,
            style: GridStyle::read(element),
        })
    }

    /// The corners of a cell, as measured from its centre.
    pub(super) fn corners(&self) -> Vec<[f64; 2]> {
        let (x, y, third) = (self.dx / 2.0, self.dy / 2.0, self.dx / 3.0);
        let Shape::Hex { sideways } = self.shape else {
            return vec![[-x, -y], [x, -y], [x, y], [-x, y]];
        };
        let half = [[-third, -y], [third, -y], [2.0 * third, 0.0]];
        let all = half.into_iter().chain(half.map(|[x, y]| [-x, -y]));
        all.map(|[x, y]| if sideways { [y, x] } else { [x, y] })
            .collect()
    }

    pub(super) fn location(
        &self,
        at: Point,
        size: Size,
        globals: &dyn Fn(&str) -> LookupResult,
    ) -> LookupResult {
        let Some(numbering) = &self.numbering else {
            return Ok(None);
        };
        let (column, row) = match self.shape {
            Shape::Square { .. } => self.square(at, size, numbering),
            Shape::Hex { sideways } => self.hex(at, size, numbering, sideways),
        };
        let (column, row) = (
            numbering.horizontal.name(column)?,
            numbering.vertical.name(row)?,
        );
        let (first, second) = if numbering.column_first {
            (&column, &row)
        } else {
            (&row, &column)
        };
        let name = expression::evaluate(&numbering.format, |name| {
            Ok(Some(match name {
                "gridLocation" => format!("{first}{}{second}", numbering.separator),
                "column" => column.clone(),
                "row" => row.clone(),
                _ => globals(name)?.unwrap_or_default(),
            }))
        });
        name.map(Some)
    }

    /// The centre of the cell that Vassal finds for a name, even if that is off the board. Vassal
    /// 3.8.0-beta1 ignores an oblique numbering here, so the cell may have another name.
    pub(super) fn locate(&self, name: &str, size: Size) -> Option<Point> {
        let numbering = self.numbering.as_ref()?;
        let (column, mut row) = numbering.indices(name)?;
        let (across, down) = (&numbering.horizontal, &numbering.vertical);
        let (width, height) = (f64::from(size.width), f64::from(size.height));
        let Shape::Hex { sideways } = self.shape else {
            let column = across.directed_index(column, round(width / self.dx));
            let row = down.directed_index(row, round(height / self.dy));
            return Some(Point::new(
                (column as f64 * self.dx + f64::from(self.origin.x)) as i32,
                (row as f64 * self.dy + f64::from(self.origin.y)) as i32,
            ));
        };
        let (across, down) = (
            (across, round(width / self.dy)),
            (down, round(height / self.dx)),
        );
        let ((lines, last_line), (cells, last_cell)) = if sideways {
            (down, across)
        } else {
            (across, down)
        };
        if numbering.stagger && column % 2 != 0 {
            row += if cells.descending { 1 } else { -1 };
        }
        let (line, cell) = (
            lines.directed_index(column, last_line),
            cells.directed_index(row, last_cell),
        );
        let shift = if line % 2 == 0 { 0.0 } else { self.dy / 2.0 };
        let x = ((line as f64 * self.dx) as i32).wrapping_add(self.origin.x);
        let y = ((cell as f64 * self.dy + shift) as i32).wrapping_add(self.origin.y);
        Some(if sideways {
            Point::new(y, x)
        } else {
            Point::new(x, y)
        })
    }

    /// The bounds on the range between two points of the map, for a board with this `corner`. Vassal
    /// first snaps points to a hex grid, so the range is certain only between the centres of hexes.
    pub(super) fn range(&self, from: Point, to: Point, corner: Point) -> RangeInclusive<i32> {
        let clamp = |range: i64| range.clamp(0, i32::MAX.into()) as i32;
        let sideways = match self.shape {
            Shape::Hex { sideways } => sideways,
            Shape::Square { manhattan } => {
                let cells = |from: i32, to: i32, size| {
                    round((f64::from(to) - f64::from(from)) / size).abs()
                };
                let (x, y) = (cells(from.x, to.x, self.dx), cells(from.y, to.y, self.dy));
                let range = clamp(if manhattan { x + y } else { x.max(y) });
                return range..=range;
            }
        };
        // A hex's line and its cell along the line, and the point's distance from its centre.
        let cell = |at: Point, (dx, dy): (i32, i32)| {
            let (x, y) = (at.x.wrapping_add(dx), at.y.wrapping_add(dy));
            let (x, y) = if sideways {
                self.offset(y, x)
            } else {
                self.offset(x, y)
            };
            let line = round(x / self.dx);
            let y = if line % 2 == 0 { y } else { y - self.dy / 2.0 };
            let cell = round(y / self.dy);
            (
                (line, cell),
                (x - line as f64 * self.dx)
                    .abs()
                    .max((y - cell as f64 * self.dy).abs()),
            )
        };
        let is_certain = |at: Point| {
            let mut around = [(-2, -2), (-2, 2), (2, -2), (2, 2)].into_iter();
            cell(at, (-corner.x, -corner.y)).1 <= 2.0
                && around.all(|it| cell(at, it).0 == cell(at, (0, 0)).0)
        };
        let axial = |at| {
            let (line, cell) = cell(at, (0, 0)).0;
            (line, cell - line.div_euclid(2))
        };
        let ((q1, r1), (q2, r2)) = (axial(from), axial(to));
        let range = ((q1 - q2).abs() + (r1 - r2).abs() + (q1 + r1 - q2 - r2).abs()) / 2;
        let doubt = 2 * [from, to].into_iter().filter(|it| !is_certain(*it)).count() as i64;
        clamp(range - doubt)..=clamp(range + doubt)
    }

    /// The centre of each cell on a board of this size, with the centres of the cells around it.
    pub(super) fn cells(&self, size: Size) -> impl Iterator<Item = (Point, Vec<Point>, GridCell)> {
        let (is_hex, sideways) = match self.shape {
            Shape::Hex { sideways } => (true, sideways),
            Shape::Square { .. } => (false, false),
        };
        let centre = move |line: i64, cell: i64| {
            let shift = if is_hex && line % 2 != 0 { 0.5 } else { 0.0 };
            let x = round(line as f64 * self.dx + f64::from(self.origin.x)) as i32;
            let y = round((cell as f64 + shift) * self.dy + f64::from(self.origin.y)) as i32;
            if sideways {
                Point::new(y, x)
            } else {
                Point::new(x, y)
            }
        };
        let touches = move |line: i64, across: i64, along: i64| match self.shape {
            Shape::Square { manhattan } => {
                (across, along) != (0, 0) && (!manhattan || across * along == 0)
            }
            Shape::Hex { .. } if across == 0 => along != 0,
            Shape::Hex { .. } => along == 0 || along == if line % 2 == 0 { -1 } else { 1 },
        };
        let span = |length: i32, origin: i32, step: f64| {
            let index = |at: i32| round((f64::from(at) - f64::from(origin)) / step.max(1.0));
            index(0) - 1..=index(length) + 1
        };
        let (across, along) = if sideways {
            (size.height, size.width)
        } else {
            (size.width, size.height)
        };
        let cells = span(along, self.origin.y, self.dy);
        span(across, self.origin.x, self.dx).flat_map(move |line| {
            cells.clone().map(move |cell| {
                let steps = (0..9).map(|nth| (nth % 3 - 1, nth / 3 - 1));
                let around = steps.filter(|&(across, along)| touches(line, across, along));
                (
                    centre(line, cell),
                    around
                        .map(|(across, along)| centre(line + across, cell + along))
                        .collect(),
                    GridCell {
                        shape: self.shape,
                        line,
                        cell,
                    },
                )
            })
        })
    }

    fn square(&self, at: Point, size: Size, numbering: &Numbering) -> (i64, i64) {
        let (x, y) = self.offset(at.x, at.y);
        let (width, height) = (f64::from(size.width), f64::from(size.height));
        // Columns are rounded down, but rows toward zero.
        let row = i64::from((y / self.dy + 0.5) as i32);
        (
            numbering
                .horizontal
                .directed_index(round(x / self.dx), round(width / self.dx)),
            numbering
                .vertical
                .directed_index(row, round(height / self.dy)),
        )
    }

    fn hex(&self, at: Point, size: Size, numbering: &Numbering, sideways: bool) -> (i64, i64) {
        let (x, y) = if sideways {
            self.offset(at.y, at.x)
        } else {
            self.offset(at.x, at.y)
        };
        let line = round(x / self.dx);
        let is_odd = line % 2 != 0;
        let cell = round(if is_odd { y - self.dy / 2.0 } else { y } / self.dy);
        // These two cell sizes are right only for a sideways grid, but Vassal uses them for both
        // orientations.
        let across = (
            &numbering.horizontal,
            round(f64::from(size.width) / self.dy),
        );
        let down = (&numbering.vertical, round(f64::from(size.height) / self.dx));
        let ((lines, last_line), (cells, last_cell)) = if sideways {
            (down, across)
        } else {
            (across, down)
        };
        let stagger = i64::from(numbering.stagger && is_odd);
        let column = lines.directed_index(line, last_line);
        let slant = match (numbering.oblique, numbering.stagger) {
            (false, _) => 0,
            (true, true) => column / 2,
            (true, false) => 1 - column / 2,
        };
        (
            column,
            cells.directed_index(cell + stagger, last_cell) + slant,
        )
    }

    fn offset(&self, x: i32, y: i32) -> (f64, f64) {
        (
            f64::from(x) - f64::from(self.origin.x),
            f64::from(y) - f64::from(self.origin.y),
        )
    }
}

/// Rounds halves up, within a Java `int`.
fn round(value: f64) -> i64 {
    ((value + 0.5).floor() as i32).into()
}

impl Numbering {
    fn read(element: &Element, shape: Shape) -> Option<Self> {
        let oblique = match (shape, element.built_in_class()?) {
            (Shape::Square { .. }, "SquareGridNumbering")
            | (Shape::Hex { .. }, "HexGridNumbering") => false,
            (Shape::Hex { .. }, "ObliqueHexGridNumbering") => true,
            _ => return None,
        };
        Some(Self {
            oblique,
            horizontal: Axis::read(element, 'h'),
            vertical: Axis::read(element, 'v'),
            column_first: element
                .get("first")
                .is_none_or(|first| first.starts_with('H')),
            separator: element.get_or_empty("sep").into(),
            stagger: element.flag_or("stagger", true),
            format: element
                .get("locationFormat")
                .unwrap_or("$gridLocation$")
                .into(),
        })
    }

    /// The column and row in a name, counted from 0.
    fn indices(&self, name: &str) -> Option<(i64, i64)> {
        let axes = [&self.horizontal, &self.vertical];
        let axis = |index: usize| (axes[index].part(), Some(index));
        let separator = (Part::Text(self.separator.clone()), None);
        let parts = location_pattern::parts(&self.format, |property| match property {
            "gridLocation" if self.column_first => vec![axis(0), separator.clone(), axis(1)],
            "gridLocation" => vec![axis(1), separator.clone(), axis(0)],
            "column" => vec![axis(0)],
            "row" => vec![axis(1)],
            _ => Vec::new(),
        });
        let segments = location_pattern::split(&parts, name)?;
        let read = |index: usize| {
            let at = parts.iter().rposition(|(_, tag)| *tag == Some(index))?;
            axes[index].index(segments[at])
        };
        read(0).zip(read(1))
    }
}

impl Axis {
    fn part(&self) -> Part {
        if self.letters {
            Part::Letters
        } else {
            Part::Digits(self.leading_zeros + 1)
        }
    }

    /// The reverse of [`name`](Self::name), for text that fits [`part`](Self::part).
    fn index(&self, name: &str) -> Option<i64> {
        let number: i32 = if self.letters {
            let letters = name.trim_start_matches('-');
            let size = (letters.len() - 1) * 26 + usize::from(letters.bytes().next()? - b'A');
            i32::try_from(size).ok()? * if letters == name { 1 } else { -1 }
        } else {
            name.parse().ok()?
        };
        Some(i64::from(number) - self.first)
    }

    fn read(element: &Element, prefix: char) -> Self {
        Self {
            letters: element
                .get_or_empty(&format!("{prefix}Type"))
                .starts_with('A'),
            leading_zeros: element
                .number_or(&format!("{prefix}Leading"), 1_i32)
                .try_into()
                .unwrap_or(0),
            first: element.number_or(&format!("{prefix}Off"), 1_i32).into(),
            descending: element.flag_or(&format!("{prefix}Descend"), false),
        }
    }

    /// `index`, counted back from `last` if the axis is descending.
    fn directed_index(&self, index: i64, last: i64) -> i64 {
        if self.descending { last - index } else { index }
    }

    /// The name of a row or column: `07`, or in letters `A` to `Z`, then `AA`, `BB` and so on.
    fn name(&self, index: i64) -> Result<String, CannotEvaluate> {
        let number = index + self.first;
        let (sign, size) = (
            if number < 0 { "-" } else { "" },
            number.unsigned_abs() as usize,
        );
        let digits = 1 + if self.letters {
            size / 26
        } else {
            self.leading_zeros
        };
        if digits > MAX_DIGITS {
            Err(CannotEvaluate)
        } else if self.letters {
            let letter = char::from(b'A' + (size % 26) as u8);
            Ok(format!("{sign}{}", letter.to_string().repeat(digits)))
        } else {
            Ok(format!("{sign}{size:0digits$}"))
        }
    }
}
