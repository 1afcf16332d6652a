//! Maps, and places on them.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use liege_art::map::{self, AreaLayout, Point, Rect, Size, TerrainStyle};
use liege_rules::{Pair, RIVER, ROAD, Text};

use super::GridMap;

#[derive(Clone, Debug)]
pub struct Map {
    pub name: Text,
    /// Its name without that of the side, if it is one side's copy.
    pub common_name: Text,
    pub subtitle: Text,
    pub note: Text,
    pub seed: u64,
    pub color: Option<String>,
    pub picture: Option<Picture>,
    pub board: Board,
    /// The size of the whole map, with its boxes and tracks.
    pub size: Size,
    pub trays: Vec<Tray>,
    pub terrains: Terrains,
    pub ways: Ways,
    pub scale: Option<Scale>,
    pub ruler: bool,
    /// The only sides that may see it. Empty if anyone may.
    pub private_to: Vec<String>,
    /// The id in the source of the map of which this is one side's copy.
    pub copy_of: Option<String>,
    /// The map that a scenario may replace with this one. They share a window and a name.
    pub instead_of: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Board {
    Areas(Box<AreaMap>),
    /// Areas on the designer's picture.
    Outlines(SiteMap),
    Points(SiteMap),
    Grid(Box<GridMap>),
    Table(TableTop),
}

/// The designer's own picture of a map.
#[derive(Clone, Debug)]
pub struct Picture {
    pub path: String,
    /// The file's own size, unless it is SVG.
    pub bitmap_size: Option<Size>,
    /// The size at which it is shown.
    pub size: Size,
    /// Whether the map's places are drawn over it.
    pub overlay: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Terrains {
    /// The table whose rows are the terrains. Without one, their ids are those of the built-in
    /// looks.
    pub table: Option<String>,
    /// Each place's terrain.
    pub by_place: IndexMap<String, String>,
    /// Each terrain's style and name.
    pub legend: IndexMap<String, (TerrainStyle, Text)>,
}

impl Terrains {
    pub fn style_at(&self, place: &str) -> Option<TerrainStyle> {
        let id = self.by_place.get(place)?;
        let from_legend = self.legend.get(id).map(|(style, _)| style.clone());
        from_legend.or_else(|| map::Terrain::from_id(id).map(TerrainStyle::from))
    }
}

/// Routes, such as roads, and hexsides, such as rivers.
#[derive(Clone, Debug, Default)]
pub struct Ways {
    pub courses: map::Ways,
    /// The neighbours that each kind of route joins.
    pub routes: IndexMap<String, BTreeSet<Pair>>,
    /// The neighbours that each kind of hexside parts.
    pub hexsides: IndexMap<String, BTreeSet<Pair>>,
}

impl Ways {
    pub fn add_route(
        &mut self,
        kind: &str,
        course: Vec<Point>,
        joined: impl IntoIterator<Item = Pair>,
    ) {
        self.routes
            .entry(kind.to_owned())
            .or_default()
            .extend(joined);
        match kind {
            ROAD => self.courses.roads.push(course),
            _ => self.courses.routes.push((kind.to_owned(), course)),
        }
    }

    pub fn add_hexsides(
        &mut self,
        kind: &str,
        course: Vec<Point>,
        parted: impl IntoIterator<Item = Pair>,
    ) {
        self.hexsides
            .entry(kind.to_owned())
            .or_default()
            .extend(parted);
        match kind {
            RIVER => self.courses.rivers.push(course),
            _ => self.courses.hexsides.push((kind.to_owned(), course)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Scale {
    pub unit: Text,
    pub pixels: u32,
}

/// The top of a table, which is one place.
#[derive(Clone, Debug)]
pub struct TableTop {
    pub id: String,
    pub name: Text,
    pub size: Size,
}

#[derive(Clone, Debug)]
pub struct AreaMap {
    /// The table whose rows are the areas.
    pub table: String,
    pub layout: AreaLayout,
    pub sites: Vec<Site>,
    pub seas: IndexMap<String, Text>,
}

#[derive(Clone, Debug)]
pub struct SiteMap {
    /// The table whose rows are the sites.
    pub table: String,
    pub sites: Vec<Site>,
    /// The part of the map that is divided among the sites.
    pub field: Rect,
}

/// An area or a point.
#[derive(Clone, Debug, Default)]
pub struct Site {
    pub id: String,
    pub name: Text,
    pub at: Point,
    /// Where stacks may stand. If empty, they stand on `at`.
    pub spots: Vec<Point>,
    pub outline: Vec<Point>,
    pub neighbours: Vec<String>,
}

/// A holding box, or a track.
#[derive(Clone, Debug)]
pub struct Tray {
    pub id: String,
    pub name: Text,
    pub rect: Rect,
    pub color: Option<String>,
    /// The spaces of a track. Empty for a box.
    pub spaces: Vec<Space>,
    /// Whether the designer chose where it is.
    pub is_placed: bool,
}

/// One step of a track.
#[derive(Clone, Debug)]
pub struct Space {
    pub id: String,
    pub name: Text,
    /// The text drawn in the space.
    pub label: Text,
    pub rect: Rect,
}

/// A place that is a rectangle: a box, a track's space or a table's top.
pub struct RectPlace<'a> {
    pub id: &'a str,
    pub name: &'a Text,
    pub rect: Rect,
    /// Where pieces are sent.
    pub middle: Point,
    /// Whether pieces dropped in it go to the middle.
    pub snaps: bool,
}

/// An area, a point, a box or a cell.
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
    /// The map's rectangular places, topmost first.
    pub fn rect_places(&self) -> Vec<RectPlace<'_>> {
        let rect_place = |id, name, rect, floor: Rect, snaps| RectPlace {
            id,
            name,
            rect,
            middle: floor.centre(),
            snaps,
        };
        let mut rect_places = Vec::new();
        for tray in &self.trays {
            if tray.spaces.is_empty() {
                let floor = map::Tray::floor(tray.rect);
                rect_places.push(rect_place(
                    tray.id.as_str(),
                    &tray.name,
                    tray.rect,
                    floor,
                    false,
                ));
            }
            let spaces = tray.spaces.iter();
            rect_places
                .extend(spaces.map(|it| rect_place(&it.id, &it.name, it.rect, it.rect, true)));
        }
        if let Board::Table(cloth) = &self.board {
            let rect = Rect::new(0, 0, cloth.size.width, cloth.size.height);
            let mut top = rect_place(&cloth.id, &cloth.name, rect, rect, false);
            // The nearest point to the middle that no box covers. The corner is under the title.
            let is_free = |at: &Point| {
                !self
                    .trays
                    .iter()
                    .any(|tray| tray.rect.grown(2).contains(*at))
            };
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
            rect_places.push(top);
        }
        rect_places
    }

    pub fn sites(&self) -> &[Site] {
        match &self.board {
            Board::Areas(areas) => &areas.sites,
            Board::Outlines(map) | Board::Points(map) => &map.sites,
            Board::Grid(_) | Board::Table(_) => &[],
        }
    }

    pub fn grid(&self) -> Option<&GridMap> {
        match &self.board {
            Board::Grid(grid) => Some(grid),
            _ => None,
        }
    }

    /// The place `id` on this map, whose own id is `map`.
    pub fn place(&self, map: &str, id: &str) -> Option<Place> {
        let place = |name: &Text, anchor, spots: &[Point]| Place {
            map: map.to_owned(),
            id: id.to_owned(),
            name: name.clone(),
            anchor,
            spots: if spots.is_empty() {
                vec![anchor]
            } else {
                spots.to_vec()
            },
        };
        if let Some(rect_place) = self
            .rect_places()
            .iter()
            .find(|rect_place| rect_place.id == id)
        {
            Some(place(rect_place.name, rect_place.middle, &[]))
        } else if let Some(site) = self.sites().iter().find(|site| site.id == id) {
            Some(place(&site.name, site.at, &site.spots))
        } else {
            let grid = self.grid()?;
            Some(place(&id.into(), grid.layout.centre(grid.find(id)?), &[]))
        }
    }

    /// The place that contains a point. Pieces go to that exact point, unless the place snaps them.
    pub fn place_around(&self, map: &str, at: Point) -> Option<Place> {
        let rect_places = self.rect_places();
        let rect_place = rect_places
            .iter()
            .find(|rect_place| map::encloses(&rect_place.rect.corners(), at));
        let site = self
            .sites()
            .iter()
            .find(|site| map::encloses(&site.outline, at));
        let (id, snaps) = rect_place
            .map(|rect_place| (rect_place.id, rect_place.snaps))
            .or_else(|| Some((&site?.id, matches!(self.board, Board::Points(_)))))?;
        let mut place = self.place(map, id)?;
        if !snaps {
            (place.anchor, place.spots) = (at, vec![at]);
        }
        Some(place)
    }
}
