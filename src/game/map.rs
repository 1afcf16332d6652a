//! Maps, and places on them.

use indexmap::IndexMap;
use liege_art::map::{AreaLayout, HexLayout, Limit, Point, Rect, Size, Terrain};
use liege_rules::Text;

/// The looks that a map explains, and what it calls them.
pub type Legend = Vec<(Terrain, Text)>;

#[derive(Debug)]
pub struct Map {
    pub name: Text,
    pub subtitle: Text,
    pub note: Text,
    pub seed: u64,
    pub legend: Legend,
    pub board: Board,
}

#[derive(Debug)]
pub enum Board {
    Areas(Box<AreaMap>),
    Hexes(HexMap),
}

#[derive(Debug)]
pub struct AreaMap {
    /// The table whose rows are the areas.
    pub table: String,
    pub layout: AreaLayout,
    pub names: IndexMap<String, Text>,
    pub terrain: IndexMap<String, Terrain>,
    pub seas: IndexMap<String, Text>,
    pub boxes: IndexMap<String, HoldingBox>,
}

#[derive(Debug)]
pub struct HoldingBox {
    pub name: Text,
    pub rect: Rect,
    pub color: Option<String>,
}

#[derive(Debug)]
pub struct HexMap {
    pub layout: HexLayout,
    /// Its columns and rows.
    pub shape: [u32; 2],
    /// Rows, top first. Empty for an open field.
    pub terrain: Vec<Vec<Terrain>>,
    pub lines: Vec<(Limit, Text)>,
}

/// An area, a box or a hex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub map: String,
    pub id: String,
    pub name: Text,
    /// Where a piece that never moves stands.
    pub anchor: Point,
    /// Where stacks of other pieces may stand. Never empty.
    pub spots: Vec<Point>,
}

impl Map {
    pub fn size(&self) -> Size {
        match &self.board {
            Board::Areas(areas) => areas.layout.size(),
            Board::Hexes(hexes) => hexes.layout.size(),
        }
    }

    /// The place `id` on this map, whose own id is `map`.
    pub fn place(&self, map: &str, id: &str) -> Option<Place> {
        let (name, anchor, mut spots) = match &self.board {
            Board::Areas(areas) => match areas.boxes.get(id) {
                Some(holding) => {
                    let floor = liege_art::map::HoldingBox::new(id, holding.rect).floor();
                    (holding.name.clone(), floor.centre(), Vec::new())
                }
                None => {
                    let area = areas.layout.areas().iter().find(|area| area.id == id)?;
                    (areas.names[id].clone(), area.marker, area.spots.clone())
                }
            },
            Board::Hexes(hexes) => {
                let (column, row) = hexes.layout.find(id)?;
                (
                    hexes.layout.name(column, row).into(),
                    hexes.layout.centre(column, row)?,
                    Vec::new(),
                )
            }
        };
        if spots.is_empty() {
            spots.push(anchor);
        }
        Some(Place {
            map: map.to_owned(),
            id: id.to_owned(),
            name,
            anchor,
            spots,
        })
    }

    /// The ids of its places, for suggestions. One hex stands for them all.
    pub fn place_ids(&self) -> Vec<String> {
        match &self.board {
            Board::Areas(areas) => areas
                .names
                .keys()
                .chain(areas.boxes.keys())
                .cloned()
                .collect(),
            Board::Hexes(hexes) => vec![hexes.layout.name(1, 1)],
        }
    }
}
