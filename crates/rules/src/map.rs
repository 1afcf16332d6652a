//! A map as the rules see it: its places, their terrain, and the links between them.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::Text;

/// A map. Places are identified by id, and a grid cell's id is its name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MapData {
    /// The map's name. A piece's `map` holds this in one of its languages.
    pub name: Text,
    /// The table whose rows are its areas or points. A piece's `location` holds a row's name in one of
    /// its languages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub areas: Option<String>,
    /// The names of its holding boxes and its tracks' spaces, by id. The surface of a tabletop map
    /// counts as a box.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub boxes: IndexMap<String, Text>,
    /// Its hexes or squares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    /// The only sides that may see it. Empty if anyone may.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub private_to: Vec<String>,
    /// The id in the source, if each side has a copy of it and this is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copy_of: Option<String>,
    /// The map that a scenario may replace by this one. The two share a window and a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instead_of: Option<String>,
    /// The boards that it may be, in a module that was made in Vassal's editor. Its places are then
    /// the keys of `links`, and each one's id is its name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<String>,
    /// The only zones of those boards that are part of it. Empty if all are.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<String>,
    /// The table whose rows are its terrains. Without one, a terrain is the id of a look.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terrains: Option<String>,
    /// The terrain of each place that has one.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub terrain: IndexMap<String, String>,
    /// The neighbours of each area or point.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub links: IndexMap<String, Vec<String>>,
    /// The neighbours that a road joins.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub roads: BTreeSet<Pair>,
    /// The neighbours that a river separates.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub rivers: BTreeSet<Pair>,
    /// How many pixels make a unit of length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<u32>,
}

/// Two places, in either order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pair([String; 2]);

impl Pair {
    /// The places with these ids.
    pub fn new(a: &str, b: &str) -> Self {
        Self([a.min(b).to_owned(), a.max(b).to_owned()])
    }
}

impl MapData {
    /// The name of a hex or a square, if the map has it. Columns and rows count from 1, at the top left.
    pub fn hex_name(&self, column: i32, row: i32) -> Option<String> {
        self.grid.as_ref()?.name(column, row)
    }

    /// Whether it has a cell with this name, or has [`boards`](Self::boards) with such a place.
    pub(crate) fn has_cell(&self, name: &str) -> bool {
        match &self.grid {
            Some(grid) => grid.find(name).is_some(),
            None => !self.boards.is_empty() && self.links.contains_key(name),
        }
    }

    /// The id of a place's terrain.
    pub fn terrain(&self, place: &str) -> Option<&str> {
        self.terrain.get(place).map(String::as_str)
    }

    /// The places one step from a place. A box has none.
    pub fn neighbours(&self, place: &str) -> Vec<String> {
        match &self.grid {
            Some(grid) => grid.neighbours(place),
            None => self.links.get(place).cloned().unwrap_or_default(),
        }
    }

    /// Whether its places have neighbours. Those of a tabletop or a plain picture do not.
    pub fn has_neighbours(&self) -> bool {
        self.grid.is_some()
            || self
                .links
                .values()
                .any(|it| self.boards.is_empty() || !it.is_empty())
    }

    /// Whether a road joins two neighbours.
    pub fn has_road(&self, a: &str, b: &str) -> bool {
        self.roads.contains(&Pair::new(a, b))
    }

    /// Whether a river separates two neighbours.
    pub fn has_river(&self, a: &str, b: &str) -> bool {
        self.rivers.contains(&Pair::new(a, b))
    }

    /// The fewest steps from one place to another, if any lead there.
    pub fn distance(&self, from: &str, to: &str) -> Option<u32> {
        if let Some(grid) = &self.grid {
            return Some(grid.shape.distance(grid.find(from)?, grid.find(to)?));
        }
        let (mut seen, mut ring, mut steps) = (HashSet::from([from]), vec![from], 0);
        while !ring.contains(&to) {
            ring = self.next_ring(&ring, &mut seen);
            ring.first()?;
            steps += 1;
        }
        self.links.contains_key(to).then_some(steps)
    }

    /// Every place within `steps` of a place, and on a grid a few more. `None` if they are more than `most`.
    pub(crate) fn around(&self, place: &str, steps: i32, most: usize) -> Option<Vec<String>> {
        if let Some(grid) = &self.grid {
            let Some([column, row]) = grid.find(place) else {
                return Some(Vec::new());
            };
            let span = |middle: i32| middle - steps.max(0)..=middle + steps.max(0);
            let square = span(column).flat_map(|x| span(row).filter_map(move |y| grid.name(x, y)));
            return (span(0).count().pow(2) <= most).then(|| square.collect());
        }
        let (mut seen, mut ring) = (HashSet::from([place]), vec![place]);
        for _ in 0..steps {
            ring = self.next_ring(&ring, &mut seen);
            if ring.is_empty() || seen.len() > most {
                break;
            }
        }
        (seen.len() <= most).then(|| seen.into_iter().map(str::to_owned).collect())
    }

    /// The neighbours of the areas or points in `ring` that were not yet `seen`.
    fn next_ring<'m>(&'m self, ring: &[&str], seen: &mut HashSet<&'m str>) -> Vec<&'m str> {
        let around = ring.iter().filter_map(|&place| self.links.get(place));
        let around = around.flatten().map(String::as_str);
        around.filter(|place| seen.insert(place)).collect()
    }
}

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
    fn distance(self, from: [i32; 2], to: [i32; 2]) -> u32 {
        let [across, down] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
        match self {
            Self::Squares => across + down,
            Self::SquaresWithDiagonals => across.max(down),
            Self::Hexes {
                pointy,
                odd_shifted,
            } => {
                let (line, along) = (usize::from(pointy), usize::from(!pointy));
                let is_shifted = |hex: [i32; 2]| (hex[line] % 2 == 1) == odd_shifted;
                let halves = |hex: [i32; 2]| 2 * hex[along] + i32::from(is_shifted(hex));
                let lines = from[line].abs_diff(to[line]);
                lines + halves(from).abs_diff(halves(to)).saturating_sub(lines) / 2
            }
        }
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
        Some(format!("{prefix}{first}{separator}{second}"))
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
        Some(cell)
    }

    /// The name of every cell, row by row from the top left.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let row = move |row| (1..).map_while(move |column| self.name(column, row));
        (1..).take(self.rows.len()).flat_map(row)
    }

    fn neighbours(&self, name: &str) -> Vec<String> {
        let Some(cell @ [column, row]) = self.find(name) else {
            return Vec::new();
        };
        (0..9)
            .map(|nth| [column + nth % 3 - 1, row + nth / 3 - 1])
            .filter(|&other| self.shape.distance(cell, other) == 1)
            .filter_map(|[column, row]| self.name(column, row))
            .collect()
    }
}
