//! Grids of hexes or squares: the names of their cells, and which cells touch.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// Columns and rows of cells, and how they are named.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grid {
    /// Which cells touch.
    pub shape: Shape,
    /// The name of each column, from the left.
    pub columns: Vec<String>,
    /// The name of each row, from the top.
    pub rows: Vec<String>,
    /// Whether a cell's name has its row before its column.
    pub row_first: bool,
    /// The text at the start of a cell's name.
    pub prefix: String,
    /// The text between the column and the row in a cell's name.
    pub separator: String,
    /// The column and row of each cell that is left out.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub missing: BTreeSet<[i32; 2]>,
}

/// Where the places lie on the grid of a module that was made in Vassal's editor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lattice {
    /// Which cells touch.
    pub shape: Shape,
    /// The column and row of each place, from 1.
    pub cells: IndexMap<String, [i32; 2]>,
}

/// Which cells of a grid touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// Squares, which touch if they share a side.
    #[default]
    Squares,
    /// Squares, which touch if they share a side or a corner.
    SquaresWithDiagonals,
    /// Hexes, in straight columns unless they are pointy.
    Hexes {
        /// Whether a corner is at the top, so that rows are straight.
        pointy: bool,
        /// Whether the odd columns (or rows, if pointy) are shifted by half a hex, instead of the even
        /// ones.
        odd_shifted: bool,
    },
}

impl Shape {
    pub(super) fn distance(self, from: [i32; 2], to: [i32; 2]) -> u32 {
        let (from, to) = (self.centre(from), self.centre(to));
        let [across, along] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
        match self {
            Self::Squares => (across + along) / 2,
            Self::SquaresWithDiagonals => across.max(along) / 2,
            Self::Hexes { .. } => across / 3 + along.saturating_sub(across / 3) / 2,
        }
    }

    /// The cells that touch a cell, on an endless grid.
    pub(super) fn around(self, cell @ [column, row]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
        let square = (0..9).map(move |nth| [column + nth % 3 - 1, row + nth / 3 - 1]);
        square.filter(move |&other| self.distance(cell, other) == 1)
    }

    /// The centre of a cell, on a plane that is stretched so that every corner is at whole numbers.
    fn centre(self, mut cell: [i32; 2]) -> [i32; 2] {
        let Self::Hexes {
            pointy,
            odd_shifted,
        } = self
        else {
            return cell.map(|it| 2 * it);
        };
        cell.rotate_left(pointy.into());
        let [line, place] = cell;
        [
            3 * line,
            2 * place + i32::from((line % 2 != 0) == odd_shifted),
        ]
    }

    /// The cell that has this [centre](Self::centre).
    fn cell(self, [x, y]: [i32; 2]) -> [i32; 2] {
        match self {
            Self::Hexes { pointy: true, .. } => [y.div_euclid(2), x / 3],
            Self::Hexes { .. } => [x / 3, y.div_euclid(2)],
            _ => [x / 2, y / 2],
        }
    }

    /// The cells that the line between two centres passes through, with both ends. Where it runs
    /// along a side or through a corner, it keeps to one hand or the other, as `leans_left` says.
    pub(super) fn line(self, from: [i32; 2], to: [i32; 2], leans_left: bool) -> Vec<[i32; 2]> {
        let corners: &[[i32; 2]] = match self {
            Self::Hexes { .. } => &[[2, 0], [1, 1], [-1, 1], [-2, 0], [-1, -1], [1, -1], [2, 0]],
            _ => &[[1, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]],
        };
        let (start, end) = (self.centre(from), self.centre(to));
        let next = |at: &[i32; 2]| {
            let is_left = |corner: [i32; 2]| {
                let [x, y] = [0, 1].map(|axis| i64::from(at[axis] + corner[axis] - start[axis]));
                let side = i64::from(end[0] - start[0]) * y - i64::from(end[1] - start[1]) * x;
                side > 0 || side == 0 && !leans_left
            };
            let exit = corners
                .windows(2)
                .find(|it| !is_left(it[0]) && is_left(it[1]))?;
            (*at != end).then(|| [0, 1].map(|axis| at[axis] + exit[0][axis] + exit[1][axis]))
        };
        std::iter::successors(Some(start), next)
            .map(|it| self.cell(it))
            .collect()
    }
}

impl Grid {
    /// The name of a cell, if there is one. Columns and rows count from 1, at the top left.
    pub fn name(&self, column: i32, row: i32) -> Option<String> {
        let index = |number: i32| usize::try_from(number).ok()?.checked_sub(1);
        let mut parts = [
            self.columns.get(index(column)?)?,
            self.rows.get(index(row)?)?,
        ];
        parts.rotate_left(self.row_first.into());
        let (prefix, separator, [first, second]) = (&self.prefix, &self.separator, parts);
        (!self.missing.contains(&[column, row]))
            .then(|| format!("{prefix}{first}{separator}{second}"))
    }

    /// The column and row of the cell with this name.
    pub fn find(&self, name: &str) -> Option<[i32; 2]> {
        let mut axes = [&self.columns, &self.rows];
        axes.rotate_left(self.row_first.into());
        let name = name.strip_prefix(&self.prefix)?;
        let mut cell = (1..).zip(axes[0]).find_map(|(first, part)| {
            let rest = name.strip_prefix(part)?.strip_prefix(&self.separator)?;
            let (second, _) = (1..).zip(axes[1]).find(|(_, part)| *part == rest)?;
            Some([first, second])
        })?;
        cell.rotate_left(self.row_first.into());
        (!self.missing.contains(&cell)).then_some(cell)
    }

    /// The name of every cell, row by row from the top left.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.cells().map(|(name, _)| name)
    }

    /// The same, each with its column and row.
    pub fn cells(&self) -> impl Iterator<Item = (String, [i32; 2])> {
        let row = move |row| {
            (1..)
                .take(self.columns.len())
                .map(move |column| [column, row])
        };
        let all = (1..).take(self.rows.len()).flat_map(row);
        all.filter_map(|cell @ [column, row]| Some((self.name(column, row)?, cell)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Shape;

    /// The centre of a cell as it is printed.
    fn printed(shape: Shape, [column, row]: [i32; 2]) -> [f64; 2] {
        let Shape::Hexes {
            pointy,
            odd_shifted,
        } = shape
        else {
            return [column, row].map(f64::from);
        };
        let (line, place) = if pointy { (row, column) } else { (column, row) };
        let shift = if (line % 2 != 0) == odd_shifted {
            0.5
        } else {
            0.0
        };
        [
            f64::from(line) * 3_f64.sqrt() / 2.0,
            f64::from(place) + shift,
        ]
    }

    /// Lays a ruler a hair to one side of both centres, and notes the nearest centre all along it.
    fn by_ruler(shape: Shape, from: [i32; 2], to: [i32; 2], aside: f64) -> Vec<[i32; 2]> {
        const POINTS: i32 = 30_000;
        let (a, b) = (printed(shape, from), printed(shape, to));
        let (x, y) = (b[0] - a[0], b[1] - a[1]);
        let aside = aside / x.hypot(y).max(1.0);
        let mut cells = vec![from];
        for share in (0..=POINTS).map(|it| f64::from(it) / f64::from(POINTS)) {
            let at = [a[0] + x * share - y * aside, a[1] + y * share + x * aside];
            let [column, row] = cells[cells.len() - 1];
            let gap = |cell| {
                let centre = printed(shape, cell);
                (centre[0] - at[0]).hypot(centre[1] - at[1])
            };
            let near = (0..9).map(|nth| [column + nth % 3 - 1, row + nth / 3 - 1]);
            cells.extend(near.min_by(|a, b| gap(*a).total_cmp(&gap(*b))));
            cells.dedup();
        }
        cells
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(17), cases: 150, ..ProptestConfig::default() })]

        #[test]
        fn a_line_passes_through_the_cells_that_a_ruler_does(sort in 0..5, from in [1..12, 1..12], to in [1..12, 1..12]) {
            let hexes = Shape::Hexes { pointy: sort & 1 == 1, odd_shifted: sort & 2 == 2 };
            let shape = if sort == 4 { Shape::Squares } else { hexes };
            prop_assert_eq!(shape.line(from, to, true), by_ruler(shape, from, to, 0.002));
            prop_assert_eq!(shape.line(from, to, false), by_ruler(shape, from, to, -0.002));
        }
    }
}
