//! Maps, and places on them.

use indexmap::IndexMap;
use liege_art::map::{AreaLayout, HexLayout, Limit, Point, Rect, Size, Terrain};
use liege_rules::Text;

/// The looks that a map explains, and what it calls them.
pub type Legend = Vec<(Terrain, Text)>;

#[derive(Clone, Debug)]
pub struct Map {
    pub name: Text,
    pub subtitle: Text,
    pub note: Text,
    pub seed: u64,
    pub legend: Legend,
    pub board: Board,
    /// The whole picture, with the boxes and tracks.
    pub size: Size,
    pub trays: Vec<Tray>,
    /// The only sides that may see it. Empty if anyone may.
    pub private_to: Vec<String>,
    /// The entry of the source of which this is one side's copy.
    pub copy_of: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Board {
    Areas(Box<AreaMap>),
    Hexes(HexMap),
    Table(Cloth),
}

/// The top of a table, which is one place.
#[derive(Clone, Debug)]
pub struct Cloth {
    pub id: String,
    pub name: Text,
    pub size: Size,
    pub color: Option<String>,
}

#[derive(Clone, Debug)]
pub struct AreaMap {
    /// The table whose rows are the areas.
    pub table: String,
    pub layout: AreaLayout,
    pub names: IndexMap<String, Text>,
    pub terrain: IndexMap<String, Terrain>,
    pub seas: IndexMap<String, Text>,
}

/// A holding box, or a track.
#[derive(Clone, Debug)]
pub struct Tray {
    pub id: String,
    pub name: Text,
    pub rect: Rect,
    pub color: Option<String>,
    /// None in a box.
    pub spaces: Vec<Space>,
    /// Whether the designer chose where it is.
    pub is_placed: bool,
}

/// One step of a track.
#[derive(Clone, Debug)]
pub struct Space {
    pub id: String,
    pub name: Text,
    /// What is written in it.
    pub label: Text,
    pub rect: Rect,
}

/// A place that is a rectangle: a box, a track's space or a table's top.
pub struct Plot<'a> {
    pub id: &'a str,
    pub name: &'a Text,
    pub rect: Rect,
    /// Where pieces are sent.
    pub middle: Point,
    /// Whether pieces dropped in it go to the middle.
    pub snaps: bool,
}

#[derive(Clone, Debug)]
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
    /// Those that lie on others come first.
    pub fn plots(&self) -> Vec<Plot<'_>> {
        let plot = |id, name, rect, floor: Rect, snaps| Plot {
            id,
            name,
            rect,
            middle: floor.centre(),
            snaps,
        };
        let mut plots = Vec::new();
        for tray in &self.trays {
            if tray.spaces.is_empty() {
                let floor = liege_art::map::Tray::floor(tray.rect);
                plots.push(plot(tray.id.as_str(), &tray.name, tray.rect, floor, false));
            }
            let spaces = tray.spaces.iter();
            plots.extend(spaces.map(|it| plot(&it.id, &it.name, it.rect, it.rect, true)));
        }
        if let Board::Table(cloth) = &self.board {
            let rect = Rect::new(0, 0, cloth.size.width, cloth.size.height);
            let mut top = plot(&cloth.id, &cloth.name, rect, rect, false);
            // The nearest point to the middle that no box covers. The corner is under the title.
            let is_free = |at: &Point| !self.trays.iter().any(|tray| tray.rect.grown(2).holds(*at));
            let (middle, step) = (top.middle, 20);
            let columns = (step..rect.right()).step_by(step as usize);
            let points = columns.flat_map(|x| {
                let rows = (step..rect.bottom()).step_by(step as usize);
                rows.map(move |y| Point::new(x, y))
            });
            if !is_free(&middle) {
                let distance = |at: &Point| (at.x - middle.x).abs() + (at.y - middle.y).abs();
                top.middle = points
                    .filter(is_free)
                    .min_by_key(distance)
                    .unwrap_or(middle);
            }
            plots.push(top);
        }
        plots
    }

    /// The place `id` on this map, whose own id is `map`.
    pub fn place(&self, map: &str, id: &str) -> Option<Place> {
        let plot = self.plots().into_iter().find(|plot| plot.id == id);
        let (name, anchor, mut spots) = match (plot, &self.board) {
            (Some(plot), _) => (plot.name.clone(), plot.middle, Vec::new()),
            (None, Board::Table(_)) => return None,
            (None, Board::Areas(areas)) => {
                let area = areas.layout.areas().iter().find(|area| area.id == id)?;
                (areas.names[id].clone(), area.marker, area.spots.clone())
            }
            (None, Board::Hexes(hexes)) => {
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
        let mut ids: Vec<_> = self.plots().iter().map(|plot| plot.id.to_owned()).collect();
        match &self.board {
            Board::Areas(areas) => ids.extend(areas.names.keys().cloned()),
            Board::Hexes(hexes) => ids.push(hexes.layout.name(1, 1)),
            Board::Table(_) => {}
        }
        ids
    }
}
