//! Grids of hexes or squares.
//!
//! Hexes stand in straight lines: columns if they are flat, rows if they are pointy. Every second
//! line is shifted by half a hex. Steps are whole numbers of [`Lattice::PARTS`], so every program
//! finds the same centres, and no rounding can drift across a large grid.

mod draw;
mod region;
mod route;
mod shortest_path;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub use draw::{GridArt, GridLine, LinePosition};
pub use route::SideNetwork;

use super::error::{check_range, check_size};
use super::vector::Vector;
use super::{FRAME, MapError, Point, Size};

/// The margin between the frame and the cells.
const MARGIN: u32 = 20;
/// The band round squares, for the names of their columns and rows.
const BAND: u32 = 30;
/// The strip above the cells, for the title and the legend.
const HEADER: u32 = 96;

/// The shape of a grid's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tiling {
    /// Hexes with a side at the top. Columns are straight, and every second one sits lower.
    #[default]
    FlatHexes,
    /// Hexes with a corner at the top. Rows are straight, and every second one sits to the right.
    PointyHexes,
    /// Squares.
    Squares,
    /// Squares whose centres are drawn, as the crossings of lines.
    Intersections,
}

impl Tiling {
    /// Whether its cells have six sides.
    pub fn is_hexes(self) -> bool {
        matches!(self, Self::FlatHexes | Self::PointyHexes)
    }
}

/// One hex or square. Columns and rows count from 1, at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From the left.
    pub column: i32,
    /// From the top.
    pub row: i32,
}

impl From<[i32; 2]> for Cell {
    fn from([column, row]: [i32; 2]) -> Self {
        Self { column, row }
    }
}

/// The origin and steps from which another program can rebuild the grid.
///
/// They describe straight columns. A pointy grid is a flat one with x and y exchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lattice {
    /// The centre of the first cell of a line that is not shifted, with x and y already exchanged.
    pub origin: Point,
    /// The number of lines from the origin to the grid's first: 1 if that is shifted, and else 0.
    pub lines_before: i32,
    /// The distance from one straight line to the next, in [parts](Self::PARTS) of a pixel.
    pub line_step: i32,
    /// The distance from one cell to the next in its line, in the same parts.
    pub cell_step: i32,
    /// The parts added to a number of steps before it is rounded down to pixels.
    pub bias: i32,
    /// The offset of every second line along its length, in pixels.
    pub shift: i32,
    /// Whether x and y are exchanged.
    pub transposed: bool,
}

impl Lattice {
    /// The parts in a pixel. A power of two, so that a step is exact as a decimal too.
    pub const PARTS: i32 = 256;

    /// The step between lines and the step between cells, in pixels.
    pub fn steps(self) -> [f64; 2] {
        [self.line_step, self.cell_step].map(|step| f64::from(step) / f64::from(Self::PARTS))
    }
}

/// Everything that decides the shapes of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridPlan {
    /// The shape of its cells.
    pub tiling: Tiling,
    /// How many columns.
    pub columns: u32,
    /// How many rows.
    pub rows: u32,
    /// The distance between opposite sides of a cell, in pixels. An odd size is rounded up.
    pub cell_size: u32,
    /// Whether the first line of hexes is the shifted one, instead of the second.
    pub odd_shifted: bool,
    /// Whether each shifted line lacks its last hex.
    pub shifted_are_short: bool,
}

impl GridPlan {
    /// A grid whose even lines are shifted.
    pub fn new(tiling: Tiling, columns: u32, rows: u32, cell_size: u32) -> Self {
        Self {
            tiling,
            columns,
            rows,
            cell_size,
            odd_shifted: false,
            shifted_are_short: false,
        }
    }

    /// Lays the grid out as a map of its own, with a frame and a header, and without the `missing` cells.
    pub fn lay_out(mut self, missing: &[Cell]) -> Result<GridLayout, MapError> {
        self.check()?;
        self.cell_size = self.cell_size.next_multiple_of(2);
        let (is_hexes, step) = (self.tiling.is_hexes(), self.cell_size);
        let (lines, length) = self.transpose(self.columns, self.rows);
        let (line_step, radius, shift, band) = if is_hexes {
            let line_step = (f64::from(step) * 3f64.sqrt() / 2.0).round() as u32;
            (line_step, (line_step * 2).div_ceil(3), step / 2, 0)
        } else {
            (step, step / 2, 0, BAND)
        };
        let (width, height) = self.transpose(
            (lines - 1) * line_step + 2 * radius,
            length * step
                + if (lines > 1 || self.odd_shifted) && !self.shifted_are_short {
                    shift
                } else {
                    0
                },
        );
        let edge = FRAME.cast_unsigned() + MARGIN + band;
        let size = Size::new(width + 2 * edge, height + 2 * edge + HEADER);
        check_size(size, 1)?;
        let (x, y) = self.transpose(edge, edge + HEADER);
        let y = y + step / 2 + if self.odd_shifted { shift } else { 0 };
        let first = Point::new((x + radius).cast_signed(), y.cast_signed());
        Ok(self.layout_at(first, [line_step, step].map(f64::from), size, missing))
    }

    /// Lays the grid over a picture. `corners` are the centres of its top left and bottom right
    /// cells, even if those are `missing`.
    pub fn lay_over(
        mut self,
        size: Size,
        corners: [Point; 2],
        missing: &[Cell],
    ) -> Result<GridLayout, MapError> {
        self.check()?;
        let [first, last] = corners.map(|at| self.transpose(at.x, at.y));
        let (lines, length) = self.transpose(self.columns, self.rows);
        let (ratio, shift) = match self.tiling.is_hexes() {
            true if lines % 2 == 0 && self.odd_shifted => (3f64.sqrt() / 2.0, -0.5),
            true if lines % 2 == 0 => (3f64.sqrt() / 2.0, 0.5),
            true => (3f64.sqrt() / 2.0, 0.0),
            false => (1.0, 0.0),
        };
        let shift = shift - f64::from(self.is_short(lines.cast_signed()));
        let step = |from: i32, to: i32, count: f64| {
            (count != 0.0).then(|| (f64::from(to) - f64::from(from)) / count)
        };
        let line_step = step(first.0, last.0, f64::from(lines - 1));
        let cell_step = step(first.1, last.1, f64::from(length - 1) + shift);
        // A single line says nothing of the step across it, so its cells are taken to be regular.
        let cell_step =
            (cell_step.or(line_step.map(|step| step / ratio))).unwrap_or(self.cell_size.into());
        let line_step = line_step.unwrap_or(cell_step * ratio);
        let squash = line_step / ratio / cell_step;
        if !(12.0..=1000.0).contains(&cell_step) || !(0.5..=2.0).contains(&squash) {
            let (across, down) = self.transpose(line_step, cell_step);
            return Err(MapError::Spacing(
                across.round() as i32,
                down.round() as i32,
            ));
        }
        self.cell_size = cell_step.round() as u32;
        let layout = self.layout_at(
            Point::new(first.0, first.1),
            [line_step, cell_step],
            size,
            missing,
        );
        let is_off = |cell: &Cell| {
            !super::Rect::of(size)
                .grown(-1)
                .contains(layout.centre(*cell))
        };
        let off = layout.cells().find(is_off);
        match off {
            Some(cell) => Err(MapError::OffPicture(cell.column, cell.row)),
            None => Ok(layout),
        }
    }

    /// Whether a line of hexes lacks its last. Lines count from 1.
    fn is_short(self, line: i32) -> bool {
        self.shifted_are_short && self.tiling.is_hexes() && (line % 2 == 1) == self.odd_shifted
    }

    /// Every cell of the whole rectangle, row by row from the top left.
    pub fn cells(self) -> impl Iterator<Item = Cell> + use<> {
        let columns = 1..=self.columns.cast_signed();
        let row = move |row| columns.clone().map(move |column| Cell { column, row });
        (1..=self.rows.cast_signed()).flat_map(row)
    }

    /// The cells that short lines lack.
    pub fn lacking(self) -> impl Iterator<Item = Cell> + use<> {
        let length = self.transpose(self.columns, self.rows).1.cast_signed();
        self.cells().filter(move |cell| {
            let (line, place) = self.transpose(cell.column, cell.row);
            place == length && self.is_short(line)
        })
    }

    fn check(self) -> Result<(), MapError> {
        check_range("the number of columns", self.columns, 1, 400)?;
        check_range("the number of rows", self.rows, 1, 400)?;
        check_range("the size of a cell", self.cell_size, 24, 600)
    }

    fn layout_at(self, first: Point, steps: [f64; 2], size: Size, missing: &[Cell]) -> GridLayout {
        let (is_hexes, parts) = (self.tiling.is_hexes(), Lattice::PARTS);
        let [line_step, cell_step] = steps.map(|step| (step * f64::from(parts)).round() as i32);
        let shift = if is_hexes { cell_step / 2 / parts } else { 0 };
        let before = i32::from(is_hexes && self.odd_shifted);
        let lattice = Lattice {
            origin: Point::new(
                first.x - before * line_step / parts,
                first.y - before * shift,
            ),
            lines_before: before,
            line_step,
            cell_step,
            bias: if is_hexes { 0 } else { parts / 2 },
            shift,
            transposed: self.tiling == Tiling::PointyHexes,
        };
        let missing = missing.iter().copied().chain(self.lacking());
        let mut missing = Vec::from_iter(missing.map(|it| [it.row, it.column]));
        missing.sort_unstable();
        missing.dedup();
        GridLayout {
            plan: self,
            size,
            lattice,
            missing,
        }
    }

    /// Converts x and y to across and along the straight lines, or back.
    fn transpose<T>(self, a: T, b: T) -> (T, T) {
        match self.tiling {
            Tiling::PointyHexes => (b, a),
            _ => (a, b),
        }
    }
}

/// The shapes and positions of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridLayout {
    plan: GridPlan,
    size: Size,
    lattice: Lattice,
    /// The row and column of each cell that is left out, in order.
    missing: Vec<[i32; 2]>,
}

impl GridLayout {
    /// The plan that it was laid out from, with the final size of its cells.
    pub fn plan(&self) -> GridPlan {
        self.plan
    }

    /// The size of the whole map, with its frame.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The origin and steps of the grid.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Every cell, row by row from the top left.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.plan.cells().filter(|&cell| self.has(cell))
    }

    /// The cells that are left out.
    pub fn missing(&self) -> impl Iterator<Item = Cell> {
        self.missing
            .iter()
            .map(|&[row, column]| Cell { column, row })
    }

    /// The centre of a cell.
    pub fn centre(&self, cell: Cell) -> Point {
        let lattice = self.lattice;
        let (line, place) = self.indices(cell);
        let pixels = |count: i32, step: i32| {
            (count.saturating_mul(step).saturating_add(lattice.bias)) / Lattice::PARTS
        };
        let (x, y) = self.plan.transpose(
            lattice.origin.x + pixels(line, lattice.line_step),
            lattice.origin.y + pixels(place, lattice.cell_step) + line % 2 * lattice.shift,
        );
        Point::new(x, y)
    }

    /// The corners of a cell.
    pub fn corners(&self, cell: Cell) -> Vec<Point> {
        let corners = (0..self.sides()).map(|corner| self.corner(cell, corner));
        corners.map(Vector::rounded).collect()
    }

    /// The edge of the field as it would be with no cell left out, as a simple polygon.
    pub fn outline(&self) -> Vec<Point> {
        let whole = Self {
            missing: Vec::new(),
            ..*self
        };
        whole.edges().swap_remove(0)
    }

    /// The edges of the field and of the holes in it, as polygons.
    fn edges(&self) -> Vec<Vec<Point>> {
        let (sides, mut walked, mut edges) = (self.sides(), BTreeSet::new(), Vec::new());
        // Side 3 of the first cell is always on the edge.
        let all = self
            .cells()
            .flat_map(|cell| (3..3 + sides).map(move |it| (cell, it % sides)));
        for (mut cell, mut side) in
            all.filter(|&(cell, side)| !self.has(self.neighbour(cell, side)))
        {
            let mut edge = Vec::new();
            while walked.insert((cell, side)) {
                edge.push(self.corner(cell, side).rounded());
                side = (side + 1) % sides;
                // Squares may have to go round a corner twice.
                while let Some(next) = Some(self.neighbour(cell, side)).filter(|&it| self.has(it)) {
                    (cell, side) = (next, (side + sides / 2 + 1) % sides);
                }
            }
            edges.extend((!edge.is_empty()).then_some(edge));
        }
        edges
    }

    fn has(&self, Cell { column, row }: Cell) -> bool {
        (1..=self.plan.columns.cast_signed()).contains(&column)
            && (1..=self.plan.rows.cast_signed()).contains(&row)
            && self.missing.binary_search(&[row, column]).is_err()
    }

    /// A cell's position among [`cells`](Self::cells).
    fn index(&self, Cell { column, row }: Cell) -> usize {
        let left_out = self.missing.partition_point(|&it| it < [row, column]);
        (row as usize - 1) * self.plan.columns as usize + column as usize - 1 - left_out
    }

    fn sides(&self) -> usize {
        if self.plan.tiling.is_hexes() { 6 } else { 4 }
    }

    /// A cell's line and its place in that, counted from the lattice's origin.
    fn indices(&self, cell: Cell) -> (i32, i32) {
        let (line, place) = self.plan.transpose(cell.column - 1, cell.row - 1);
        (line + self.lattice.lines_before, place)
    }

    /// The position of one corner of a cell. Side `n` runs from corner `n` to the next.
    fn corner(&self, cell: Cell, corner: usize) -> Vector {
        let (line, place) = self.indices(cell);
        // Offsets from the centre: across in `parts` of the line step, and along in halves of the
        // cell step.
        let (parts, low, (across, halves)) = if self.plan.tiling.is_hexes() {
            let corners = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];
            (3, line.rem_euclid(2), corners[corner % 6])
        } else {
            (2, 0, [(1, -1), (1, 1), (-1, 1), (-1, -1)][corner % 4])
        };
        let ([line_step, cell_step], origin) = (self.lattice.steps(), self.lattice.origin);
        let x = f64::from(parts * line + across) * line_step / f64::from(parts);
        let y = f64::from(2 * place + low + halves) * cell_step / 2.0;
        let (x, y) = (self.plan).transpose(x + f64::from(origin.x), y + f64::from(origin.y));
        Vector::new(x, y)
    }

    /// The cell across a side, which may be off the field.
    fn neighbour(&self, cell: Cell, side: usize) -> Cell {
        let low = self.indices(cell).0.rem_euclid(2);
        let (across, along) = if self.plan.tiling.is_hexes() {
            [
                (1, low),
                (0, 1),
                (-1, low),
                (-1, low - 1),
                (0, -1),
                (1, low - 1),
            ][side % 6]
        } else {
            [(1, 0), (0, 1), (-1, 0), (0, -1)][side % 4]
        };
        let (right, down) = self.plan.transpose(across, along);
        Cell::from([cell.column + right, cell.row + down])
    }

    /// Each side of a cell that has another cell across it, with that cell.
    fn borders(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell)> {
        let around = (0..self.sides()).map(move |side| (side, self.neighbour(cell, side)));
        around.filter(|&(_, other)| self.has(other))
    }
}
