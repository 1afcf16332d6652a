//! The report's maps: the boards as the game laid them, marked with area owners, forces and
//! findings.

use indexmap::IndexMap;
use liege_picture::ImageFile;
use liege_rules::{Finding, Piece, Severity};
use liege_vassal::Point;
use liege_vassal::module::{Layout, Map, Size};
use serde::Serialize;

use super::counters::{Counter, Images};
use super::forces::{Force, forces, named_place};
use super::{ReportInput, Side};

/// The most maps in a report. More would make the page too large to send, and the list of pieces
/// covers every map anyway.
const MAX_MAPS: usize = 4;
/// A board's image of more bytes than this is shrunk to `MAX_BOARD_SIDE`.
const MAX_BOARD_BYTES: usize = 400_000;
const MAX_BOARD_SIDE: u32 = 2000;

#[derive(Serialize)]
pub struct MapView {
    name: String,
    /// Left, top, width and height.
    frame: [i64; 4],
    /// How many of the map's pixels make one unit of a mark.
    scale: f64,
    boards: Vec<BoardView>,
    areas: Vec<Area>,
    /// Each number that is written on the map, and where.
    labels: Vec<(i64, [i32; 2])>,
    spots: Vec<Spot>,
    /// The pieces as Vassal draws them. An export has none, and shows its forces instead.
    counters: Option<Vec<Counter>>,
}

#[derive(Serialize)]
struct BoardView {
    frame: [i64; 4],
    image: Option<String>,
    is_reversed: bool,
}

#[derive(Serialize)]
struct Area {
    name: String,
    side: Side,
    outline: Vec<[i64; 2]>,
}

/// A point that has marks, which the template lays out side by side.
#[derive(Default, Serialize)]
struct Spot {
    at: [i64; 2],
    place: String,
    forces: Vec<ForceMark>,
    pins: Vec<Pin>,
}

#[derive(Serialize)]
struct ForceMark {
    side: Side,
    strength: usize,
    contents: String,
}

#[derive(Serialize)]
struct Pin {
    number: usize,
    weight: Severity,
    message: String,
}

/// Builds views of the module's first map, and of the maps that have both a picture and pieces.
pub fn views(input: &ReportInput<'_>, images: &Images) -> Vec<MapView> {
    let (module, forces) = (&input.verdict.loaded_module.module, forces(input));
    let maps = module.maps().iter().enumerate().filter(|(index, map)| {
        let is_on = |force: &Force<'_>| force.pieces[0].map.as_ref() == Some(&map.name);
        let has_picture = map.boards.iter().any(|board| board.image.is_some());
        let is_main = *index == 0 && map.visible_to.is_none();
        !map.is_hand && (is_main || has_picture && forces.iter().any(is_on))
    });
    let views = maps.filter_map(|(_, map)| {
        let setup = input.verdict.position.setup(&map.name);
        let setup = setup.as_deref().unwrap_or(&map.default_setup);
        let layout = Layout::new(module, map, setup);
        MapViewBuilder { input, map, layout }.build(&forces, images)
    });
    views.take(MAX_MAPS).collect()
}

impl MapView {
    /// Whether the finding with this number has a pin here.
    pub fn shows(&self, number: usize) -> bool {
        let mut pins = self.spots.iter().flat_map(|spot| &spot.pins);
        pins.any(|pin| pin.number == number)
    }
}

/// Builds the [`MapView`] of one map.
struct MapViewBuilder<'a> {
    input: &'a ReportInput<'a>,
    map: &'a Map,
    layout: Layout<'a>,
}

impl MapViewBuilder<'_> {
    fn build(&self, forces: &[Force<'_>], images: &Images) -> Option<MapView> {
        let module = &self.input.verdict.loaded_module.module;
        let boards = self.layout.boards().iter().map(|laid| BoardView {
            frame: frame(laid.corner, laid.size),
            image: (laid.board.image.as_ref()).and_then(|name| {
                Some(ImageFile::of(module, name, MAX_BOARD_BYTES, MAX_BOARD_SIDE)?.data_url())
            }),
            is_reversed: laid.reversed,
        });
        let boards: Vec<_> = boards.collect();
        let frames = || boards.iter().map(|board| board.frame);
        let [left, top] = [0, 1].map(|axis| frames().map(|it| it[axis]).min());
        let [right, bottom] = [0, 1].map(|axis| frames().map(|it| it[axis] + it[axis + 2]).max());
        let (left, top) = (left?, top?);
        let (width, height) = (right? - left, bottom? - top);
        let (areas, labels) = (self.areas(), &self.input.survey.labels);
        let counters = self
            .input
            .verdict
            .counters
            .as_ref()
            .and_then(|it| it.get(&self.map.name));
        // Areas have room for larger marks than hexes.
        let across = if self.has_areas() { 1000.0 } else { 1600.0 };
        Some(MapView {
            name: self.input.place(&self.map.name),
            frame: [left, top, width, height],
            scale: width.max(height) as f64 / across,
            labels: self
                .pieces()
                .filter_map(|piece| Some((*labels.get(&piece.id)?, [piece.x, piece.y])))
                .collect(),
            spots: self.spots(forces),
            counters: counters.map(|all| {
                all.iter()
                    .map(|it| images.counter(it, &self.input.verdict.position))
                    .collect()
            }),
            areas,
            boards,
        })
    }

    fn has_areas(&self) -> bool {
        let mut maps = self.input.data.maps.values();
        maps.any(|map| map.name.matches(&self.map.name) && map.areas.is_some())
    }

    fn pieces(&self) -> impl Iterator<Item = &Piece> {
        let pieces = self.input.state.pieces.iter();
        pieces.filter(|piece| piece.map.as_ref() == Some(&self.map.name))
    }

    fn areas(&self) -> Vec<Area> {
        let ReportInput { data, survey, .. } = self.input;
        let source = data
            .maps
            .iter()
            .find(|(_, it)| it.name.matches(&self.map.name));
        let places = source.into_iter().flat_map(|(id, _)| data.places(id));
        let mut areas = Vec::new();
        for (name, owner) in places.filter_map(|(id, name)| Some((name, survey.owners.get(id)?))) {
            for laid in self.layout.boards() {
                let zones = laid.board.zones().iter();
                areas.extend(zones.filter(|zone| name.matches(&zone.name)).map(|zone| {
                    Area {
                        name: self.input.localize(name),
                        side: self.input.side(Some(owner)),
                        outline: zone
                            .outline
                            .iter()
                            .map(|&it| translate(it, laid.corner))
                            .collect(),
                    }
                }));
            }
        }
        areas
    }

    fn spots(&self, forces: &[Force<'_>]) -> Vec<Spot> {
        let mut spots = IndexMap::<[i64; 2], Spot>::new();
        for force in forces {
            if let Some(at) = self.point_of(force.pieces[0]) {
                let spot = spots.entry(at).or_default();
                spot.place = force.place(self.input);
                spot.forces.push(ForceMark {
                    side: force.side.clone(),
                    strength: force.strength,
                    contents: force.contents.clone(),
                });
            }
        }
        for (number, finding) in (1..).zip(self.input.findings.iter().map(|it| it.finding)) {
            if let Some(at) = self.point_of_finding(finding) {
                spots.entry(at).or_default().pins.push(Pin {
                    number,
                    weight: finding.effective_severity(),
                    message: self.input.localize(&finding.message),
                });
            }
        }
        spots
            .into_iter()
            .map(|(at, spot)| Spot { at, ..spot })
            .collect()
    }

    /// The point for a finding's pin: the finding's location, or else where its piece now is.
    fn point_of_finding(&self, finding: &Finding) -> Option<[i64; 2]> {
        match &finding.location {
            Some(place) => self.point_of_place(place),
            None => self.point_of(self.pieces().find(|it| finding.pieces.contains(&it.id))?),
        }
    }

    fn point_of(&self, piece: &Piece) -> Option<[i64; 2]> {
        let named = || named_place(piece).and_then(|place| self.point_of_place(place));
        (piece.map.as_ref() == Some(&self.map.name))
            .then(|| named().unwrap_or([piece.x.into(), piece.y.into()]))
    }

    /// The one point that stands for a named place: where its marker or a piece lies, or else where
    /// Vassal locates the name. Edited JSON may give a piece a place and leave its pixel
    /// coordinates elsewhere.
    fn point_of_place(&self, place: &str) -> Option<[i64; 2]> {
        let is_there = |at: Point| self.layout.location(at).is_none_or(|name| name == place);
        let there = self.pieces().filter(|piece| {
            piece.location.as_deref() == Some(place) && is_there(Point::new(piece.x, piece.y))
        });
        if let Some(piece) = there.min_by_key(|it| self.input.data.area_of(it).is_none()) {
            return Some([piece.x.into(), piece.y.into()]);
        }
        self.layout.boards().iter().find_map(|laid| {
            let at = laid.board.grid.as_ref()?.locate(place, laid.size)?;
            let [x, y] = translate(at, laid.corner);
            // On oblique hexes, Vassal finds another cell than the one of that name.
            is_there(Point::new(x.try_into().ok()?, y.try_into().ok()?)).then_some([x, y])
        })
    }
}

fn frame(corner: Point, size: Size) -> [i64; 4] {
    [corner.x, corner.y, size.width, size.height].map(i64::from)
}

fn translate(point: Point, by: Point) -> [i64; 2] {
    [(point.x, by.x), (point.y, by.y)].map(|(a, b)| i64::from(a) + i64::from(b))
}
