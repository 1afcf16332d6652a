//! Fields of hexes.
//!
//! Hexes stand in straight lines: columns if they are flat, rows if they are pointy. Every second
//! line is shifted on by half a hex. Both steps are whole pixels, so every centre is one too and
//! no rounding can drift across a large field.

mod draw;
#[cfg(test)]
mod tests;
mod tract;

pub use draw::{HexArt, HexLine, Limit};

use super::error::{in_range, sized};
use super::vector::Vector;
use super::{FRAME, MapError, Point, Size};

/// The margin between the frame and the hexes.
const MARGIN: u32 = 20;
/// The strip above the hexes, for the title and the legend.
const HEADER: u32 = 96;

/// Which part of a hex is at the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// A side. Columns are straight, and the even ones sit half a hex lower.
    #[default]
    Flat,
    /// A corner. Rows are straight, and the even ones sit half a hex to the right.
    Pointy,
}

/// The figures from which another program can rebuild the grid.
///
/// They describe flat hexes. A pointy grid is a flat one with x and y exchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lattice {
    /// The centre of the first hex, with x and y already exchanged if the grid is transposed.
    pub origin: Point,
    /// From one straight line of hexes to the next.
    pub line_step: u32,
    /// From one hex to the next in its line. Always even.
    pub hex_step: u32,
    /// Whether x and y are exchanged.
    pub transposed: bool,
    /// How many digits the column has in a hex's name, and the row too.
    pub digits: usize,
}

/// The shapes and positions of a hex map. Columns and rows count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HexLayout {
    columns: u32,
    rows: u32,
    size: Size,
    lattice: Lattice,
}

impl HexLayout {
    /// Lays out a field whose hexes measure `hex_size` between opposite sides, or one pixel more
    /// if that is odd.
    pub fn new(
        columns: u32,
        rows: u32,
        hex_size: u32,
        orientation: Orientation,
    ) -> Result<Self, MapError> {
        in_range("the number of columns", columns, 1, 400)?;
        in_range("the number of rows", rows, 1, 400)?;
        in_range("the size of a hex", hex_size, 24, 600)?;
        let transposed = orientation == Orientation::Pointy;
        let hex_step = hex_size.next_multiple_of(2);
        let line_step = (f64::from(hex_step) * 3f64.sqrt() / 2.0).round() as u32;
        let radius = (line_step * 2).div_ceil(3);
        let (lines, length) = exchange(transposed, columns, rows);
        let shift = if lines > 1 { hex_step / 2 } else { 0 };
        let extent = (
            (lines - 1) * line_step + 2 * radius,
            length * hex_step + shift,
        );
        let (width, height) = exchange(transposed, extent.0, extent.1);

        let edge = FRAME.cast_unsigned() + MARGIN;
        let size = Size::new(width + 2 * edge, height + 2 * edge + HEADER);
        sized(size, 1)?;
        let (x, y) = exchange(transposed, edge, edge + HEADER);
        let origin = Point::new((x + radius).cast_signed(), (y + hex_step / 2).cast_signed());
        let digits = if columns.max(rows) > 99 { 3 } else { 2 };
        let lattice = Lattice {
            origin,
            line_step,
            hex_step,
            transposed,
            digits,
        };
        Ok(Self {
            columns,
            rows,
            size,
            lattice,
        })
    }

    /// The size of the whole map, with its frame.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The figures of the grid.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The centre of a hex, if the field has it.
    pub fn centre(&self, column: u32, row: u32) -> Option<Point> {
        let hex = Hex {
            column: column.try_into().ok()?,
            row: row.try_into().ok()?,
        };
        self.has(hex).then(|| self.middle(hex).rounded())
    }

    /// The number printed in a hex: its column, then its row.
    pub fn name(&self, column: u32, row: u32) -> String {
        let digits = self.lattice.digits;
        format!("{column:0digits$}{row:0digits$}")
    }

    /// The column and row of the hex that has this name.
    pub fn find(&self, name: &str) -> Option<(u32, u32)> {
        let (column, row) = name.split_at_checked(self.lattice.digits)?;
        let (column, row) = (column.parse().ok()?, row.parse().ok()?);
        (self.centre(column, row).is_some() && self.name(column, row) == name)
            .then_some((column, row))
    }

    /// The edge of the field, as a simple polygon.
    pub fn outline(&self) -> Vec<Point> {
        // The upper left side of the first hex is always on the edge. Walk on from there.
        let start = (Hex { column: 1, row: 1 }, 3);
        let (mut hex, mut side) = start;
        let mut outline = Vec::new();
        loop {
            outline.push(self.corner(hex, side).rounded());
            side = (side + 1) % 6;
            let next = self.neighbour(hex, side);
            if self.has(next) {
                (hex, side) = (next, (side + 4) % 6);
            }
            if (hex, side) == start {
                return outline;
            }
        }
    }

    fn has(&self, hex: Hex) -> bool {
        (1..=self.columns.cast_signed()).contains(&hex.column)
            && (1..=self.rows.cast_signed()).contains(&hex.row)
    }

    fn middle(&self, hex: Hex) -> Vector {
        self.offset_from(hex, 0, 0)
    }

    /// Side `n` of a hex runs from its corner `n` to the next.
    fn corner(&self, hex: Hex, corner: usize) -> Vector {
        let (thirds, halves) = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)][corner % 6];
        self.offset_from(hex, thirds, halves)
    }

    /// A point so many thirds of a line step and halves of a hex step from a hex's centre.
    fn offset_from(&self, hex: Hex, thirds: i32, halves: i32) -> Vector {
        let Lattice {
            origin,
            line_step,
            hex_step,
            transposed,
            ..
        } = self.lattice;
        let (line, place) = exchange(transposed, hex.column - 1, hex.row - 1);
        let x = f64::from(3 * line + thirds) * f64::from(line_step) / 3.0;
        let y = f64::from(2 * place + line.rem_euclid(2) + halves) * f64::from(hex_step) / 2.0;
        let (x, y) = exchange(transposed, x + f64::from(origin.x), y + f64::from(origin.y));
        Vector::new(x, y)
    }

    /// The hex across a side, which may be off the field.
    fn neighbour(&self, hex: Hex, side: usize) -> Hex {
        let transposed = self.lattice.transposed;
        let (line, place) = exchange(transposed, hex.column, hex.row);
        let low = (line - 1).rem_euclid(2);
        let steps = [
            (1, low),
            (0, 1),
            (-1, low),
            (-1, low - 1),
            (0, -1),
            (1, low - 1),
        ];
        let (across, along) = steps[side % 6];
        let (column, row) = exchange(transposed, line + across, place + along);
        Hex { column, row }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Hex {
    column: i32,
    row: i32,
}

fn exchange<T>(exchanged: bool, a: T, b: T) -> (T, T) {
    if exchanged { (b, a) } else { (a, b) }
}
