//! A map of hexes or squares, and how its cells are numbered.

use liege_art::map::{Cell, GridLayout, LinePosition};
use liege_rules::{Grid, Text};

#[derive(Clone, Debug)]
pub struct GridMap {
    pub layout: GridLayout,
    /// The names that the numbering gives.
    pub cells: Grid,
    /// The numbering of its columns, and of its rows.
    pub axes: [AxisNumbering; 2],
    pub shows_numbers: bool,
    pub checkered: bool,
    pub names: Vec<(Cell, Text)>,
    pub dots: Vec<Cell>,
    pub lines: Vec<(LinePosition, Text)>,
}

/// How the columns or the rows are numbered.
#[derive(Clone, Debug)]
pub struct AxisNumbering {
    pub style: NumberStyle,
    /// The first number. Among letters `A` is 0, and `AA`, which follows `Z`, is 26.
    pub first: i32,
    /// Whether it starts at the right, or at the bottom.
    pub backwards: bool,
    /// The names that it leaves out.
    pub skip: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberStyle {
    /// Numbers, padded with zeros to this many digits.
    Digits(usize),
    Capitals,
    SmallLetters,
}

impl AxisNumbering {
    /// The names of `count` columns or rows, from the left or the top.
    pub fn names(&self, count: u32) -> Vec<String> {
        let name = |number: i32| {
            let size = number.unsigned_abs() as usize;
            let letters = |a: u8| {
                char::from(a + (size % 26) as u8)
                    .to_string()
                    .repeat(1 + size / 26)
            };
            match self.style {
                NumberStyle::Digits(digits) if number < 0 => format!("-{size:0digits$}"),
                NumberStyle::Digits(digits) => format!("{size:0digits$}"),
                NumberStyle::Capitals => letters(b'A'),
                NumberStyle::SmallLetters => letters(b'a'),
            }
        };
        let all = (self.first..)
            .map(name)
            .filter(|name| !self.skip.contains(name));
        let mut names: Vec<_> = all.take(count as usize).collect();
        if self.backwards {
            names.reverse();
        }
        names
    }
}

impl GridMap {
    pub fn find(&self, name: &str) -> Option<Cell> {
        self.cells.find(name).map(Cell::from)
    }

    pub fn name(&self, cell: Cell) -> String {
        self.cells.name(cell.column, cell.row).unwrap_or_default()
    }

    /// Every cell, with its name.
    pub fn named_cells(&self) -> impl Iterator<Item = (Cell, String)> {
        self.cells.cells().map(|(name, cell)| (cell.into(), name))
    }
}
