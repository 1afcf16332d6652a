//! Maps of points joined by lines.

use serde::Serialize;

use super::chance::Chance;
use super::error::sized;
use super::margins::{Margins, Places};
use super::room::Room;
use super::scenery::{Figure, Planting};
use super::vector::{Segment, Vector};
use super::ways::Drawn;
use super::{Caption, FRAME, Ground, MapError, Point, Rect, Size, Tray, Ways, path};
use crate::{Studio, Svg};

const TEMPLATE: &str = "templates/map/points.svg";
const LABEL: Size = Size::new(190, 34);

/// A point, in one language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Station {
    /// What is written beside it.
    pub name: String,
    /// Its centre.
    pub at: Point,
    /// The ground that is nearer to it than to any other.
    pub outline: Vec<Point>,
    /// How it and that ground are painted.
    pub ground: Ground,
}

impl Station {
    /// Room for a counter of the usual size.
    pub const RADIUS: u32 = 46;
}

/// What a point-to-point map shows, in one language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointArt {
    /// The whole picture.
    pub size: Size,
    /// The land, inside the frame.
    pub field: Rect,
    /// The land's colour as `#rrggbb`, if it is not to be parchment.
    pub color: Option<String>,
    /// The title, note and legend.
    pub caption: Caption,
    /// Chooses where each tree and hill stands.
    pub seed: u64,
    /// The points.
    pub stations: Vec<Station>,
    /// The ends of each connection that is not a road.
    pub links: Vec<[Point; 2]>,
    /// The roads and rivers.
    pub ways: Ways,
    /// The boxes and tracks.
    pub trays: Vec<Tray>,
}

#[derive(Serialize)]
struct Context<'a> {
    margins: Margins<'a>,
    field: Rect,
    color: &'a Option<String>,
    radius: u32,
    points: Vec<Mark<'a>>,
    links: String,
    ways: Drawn,
    figures: Vec<Figure>,
    trays: &'a [Tray],
}

#[derive(Serialize)]
struct Mark<'a> {
    name: &'a str,
    at: Point,
    label: Rect,
    ground: &'a Ground,
}

impl PointArt {
    /// The map as a document.
    pub fn svg(&self, studio: &Studio) -> Result<Svg, MapError> {
        sized(self.size, 1)?;
        let ways = self.ways.drawn(1.1);
        let links = || self.links.iter().map(|&[from, to]| Segment::new(from, to));
        let disc = |at: Point| Rect::new(at.x, at.y, 0, 0).grown(Station::RADIUS.cast_signed() + 2);
        let occupied = |mut room: Room| {
            ways.clear(&mut room);
            let near = room.bounds();
            let ends = |it: &Segment| Rect::bounding([it.0.rounded(), it.1.rounded()]).grown(1);
            room.take_line(links().filter(|it| ends(it).overlaps(near)), 3);
            self.stations.iter().for_each(|it| room.take(disc(it.at)));
            self.trays.iter().for_each(|it| room.take(it.rect()));
            room
        };
        let mut land = occupied(Room::open(self.field));
        let mut points = Vec::new();
        for Station {
            name, at, ground, ..
        } in &self.stations
        {
            let width = (name.chars().count() as u32 * 15).min(LABEL.width);
            let label = label(&land, *at, Size::new(width.max(40), LABEL.height));
            land.take(label);
            points.push(Mark {
                name,
                at: *at,
                label,
                ground,
            });
        }
        let corner = Vector::new(self.field.x.into(), self.field.y.into());
        let cartouche = land.claim(Size::new(380, 150), 12, corner, f64::MAX);

        let mut figures = Vec::new();
        for station in &self.stations {
            let Some(look) = station.ground.look else {
                continue;
            };
            let mut room = occupied(Room::inside(&station.outline, 4));
            let written = points.iter().map(|it| it.label).chain(cartouche);
            written.for_each(|rect| room.take(rect));
            let planting = Planting::around(look, station.at);
            figures.extend(planting.scatter(&room, &Chance::new(self.seed)));
        }
        let places = Places {
            strip: Rect::between(FRAME, 2, self.field.right(), FRAME - 2),
            cartouche,
            plate: None,
            has_footer: true,
        };
        let context = Context {
            margins: Margins::new(self.size, &self.caption, places),
            field: self.field,
            color: &self.color,
            radius: Station::RADIUS,
            points,
            links: self.links.iter().copied().map(path::open).collect(),
            ways,
            figures,
            trays: &self.trays,
        };
        Ok(studio.template(TEMPLATE)?.render(&context)?.in_few_colors())
    }
}

/// Where a name crosses no line: under its point if it can, and else over it or beside it.
fn label(land: &Room, at: Point, size: Size) -> Rect {
    let reach = |side: u32| (Station::RADIUS + 12 + side / 2).cast_signed();
    let (right, down) = (reach(size.width), reach(size.height));
    let aside = (size.width / 2 + 16).cast_signed();
    let beside = [(0, down), (0, -down), (right, 0), (-right, 0)];
    let askew = [
        (aside, down),
        (-aside, down),
        (aside, -down),
        (-aside, -down),
    ];
    let place = |(x, y): (i32, i32)| Rect::around(Point::new(at.x + x, at.y + y), size);
    let mut places = beside.into_iter().chain(askew).map(place);
    places.find(|&it| land.fits(it)).unwrap_or(place(beside[0]))
}
