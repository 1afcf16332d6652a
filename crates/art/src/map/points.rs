//! Maps of points joined by lines.

use serde::Serialize;

use super::error::check_size;
use super::free_space::FreeSpace;
use super::margins::{MarginPlacement, Margins};
use super::random::Rng;
use super::scenery::{Scenery, Sprite};
use super::vector::{Segment, Vector};
use super::ways::WaysContext;
use super::{Caption, FRAME, MapError, Point, Rect, Size, TerrainStyle, Tray, Ways, path};
use crate::{Renderer, Svg};

const TEMPLATE: &str = "templates/map/points.svg";
const LABEL: Size = Size::new(190, 34);

/// A point of a point-to-point map, in one language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedPoint {
    /// The name that is written beside it.
    pub name: String,
    /// Its centre.
    pub at: Point,
    /// The outline of the land that is nearer to this point than to any other.
    pub outline: Vec<Point>,
    /// The style of the point and of that land.
    pub ground: TerrainStyle,
}

impl NamedPoint {
    /// The radius of a point's circle, which holds a counter of the usual size.
    pub const RADIUS: u32 = 46;
}

/// The contents of a point-to-point map, in one language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointArt {
    /// The size of the whole map.
    pub size: Size,
    /// The land, inside the frame.
    pub field: Rect,
    /// The land's colour as `#rrggbb`, if it is not to be parchment.
    pub color: Option<String>,
    /// The title, note and legend.
    pub caption: Caption,
    /// The random seed for the positions of trees and hills.
    pub seed: u64,
    /// The points.
    pub points: Vec<NamedPoint>,
    /// The ends of each connection that is not a road.
    pub links: Vec<[Point; 2]>,
    /// The roads and rivers.
    pub ways: Ways,
    /// The boxes and tracks.
    pub trays: Vec<Tray>,
}

#[derive(Serialize)]
struct PointMapContext<'a> {
    margins: Margins<'a>,
    field: Rect,
    color: &'a Option<String>,
    radius: u32,
    points: Vec<PointContext<'a>>,
    links: String,
    ways: WaysContext,
    figures: Vec<Sprite>,
    trays: &'a [Tray],
}

#[derive(Serialize)]
struct PointContext<'a> {
    name: &'a str,
    at: Point,
    label: Rect,
    ground: &'a TerrainStyle,
}

impl PointArt {
    /// Renders the map as an SVG document.
    pub fn svg(&self, renderer: &Renderer) -> Result<Svg, MapError> {
        check_size(self.size, 1)?;
        let ways = self.ways.context(1.1);
        let links = || self.links.iter().map(|&[from, to]| Segment::new(from, to));
        let disc =
            |at: Point| Rect::new(at.x, at.y, 0, 0).grown(NamedPoint::RADIUS.cast_signed() + 2);
        let occupied = |mut space: FreeSpace| {
            ways.reserve_in(&mut space);
            let near = space.bounds();
            let ends = |it: &Segment| Rect::bounding([it.0.rounded(), it.1.rounded()]).grown(1);
            space.take_line(links().filter(|it| ends(it).overlaps(near)), 3);
            self.points.iter().for_each(|it| space.take(disc(it.at)));
            self.trays.iter().for_each(|it| space.take(it.rect()));
            space
        };
        let mut land = occupied(FreeSpace::open(self.field));
        let mut points = Vec::new();
        for NamedPoint {
            name, at, ground, ..
        } in &self.points
        {
            let width = (name.chars().count() as u32 * 15).min(LABEL.width);
            let label = label(&land, *at, Size::new(width.max(40), LABEL.height));
            land.take(label);
            points.push(PointContext {
                name,
                at: *at,
                label,
                ground,
            });
        }
        let corner = Vector::new(self.field.x.into(), self.field.y.into());
        let cartouche = land.claim(Size::new(380, 150), 12, corner, f64::MAX);

        let mut figures = Vec::new();
        for point in &self.points {
            let Some(look) = point.ground.look else {
                continue;
            };
            let mut space = occupied(FreeSpace::inside(&point.outline, 4));
            let written = points.iter().map(|it| it.label).chain(cartouche);
            written.for_each(|rect| space.take(rect));
            let scenery = Scenery::around(look, point.at);
            figures.extend(scenery.scatter(&space, &Rng::new(self.seed)));
        }
        let placement = MarginPlacement {
            strip: Rect::between(FRAME, 2, self.field.right(), FRAME - 2),
            cartouche,
            plate: None,
            has_footer: true,
        };
        let context = PointMapContext {
            margins: Margins::new(self.size, &self.caption, placement),
            field: self.field,
            color: &self.color,
            radius: NamedPoint::RADIUS,
            points,
            links: self.links.iter().copied().map(path::open).collect(),
            ways,
            figures,
            trays: &self.trays,
        };
        Ok(renderer
            .template(TEMPLATE)?
            .render(&context)?
            .with_palette_colors())
    }
}

/// Finds a position where a name crosses no line: under its point if possible, and else over or
/// beside it.
fn label(land: &FreeSpace, at: Point, size: Size) -> Rect {
    let reach = |side: u32| (NamedPoint::RADIUS + 12 + side / 2).cast_signed();
    let (right, down) = (reach(size.width), reach(size.height));
    let aside = (size.width / 2 + 16).cast_signed();
    let beside = [(0, down), (0, -down), (right, 0), (-right, 0)];
    let diagonal = [
        (aside, down),
        (-aside, down),
        (aside, -down),
        (-aside, -down),
    ];
    let place = |(x, y): (i32, i32)| Rect::around(Point::new(at.x + x, at.y + y), size);
    let mut candidates = beside.into_iter().chain(diagonal).map(place);
    candidates
        .find(|&it| land.fits(it))
        .unwrap_or(place(beside[0]))
}
