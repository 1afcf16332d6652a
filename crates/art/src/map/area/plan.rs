//! The input to an area map's layout, and the checks that need no shapes.

use std::collections::BTreeSet;

use crate::map::error::{check_range, check_size};
use crate::map::vector::Vector;
use crate::map::{FRAME, MapError, Point, Rect, Size};

/// How far inside the frame or the panel a point must be.
const POINT_MARGIN: i32 = 110;
/// The least distance between two points.
const MIN_SPACING: u32 = 40;
/// The strip of panel around a box.
const PANEL_MARGIN: i32 = 24;

/// A named point, from which an area or a body of water grows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Site {
    /// The id that errors and the map's art use for it.
    pub id: String,
    /// Its position.
    pub point: Point,
}

impl Site {
    /// The site `id` at `point`.
    pub fn new(id: impl Into<String>, point: Point) -> Self {
        Self {
            id: id.into(),
            point,
        }
    }
}

/// A box for pieces that are not on the land.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HoldingBox {
    /// The id that errors and the map's art use for it.
    pub id: String,
    /// Its bounds, including the strip for its name.
    pub rect: Rect,
}

impl HoldingBox {
    /// The box `id` that fills `rect`.
    pub fn new(id: impl Into<String>, rect: Rect) -> Self {
        Self {
            id: id.into(),
            rect,
        }
    }
}

/// Everything that decides the shapes of an area map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AreaPlan {
    /// The size of the whole map, with its frame and panel.
    pub size: Size,
    /// The random seed for the winding of borders and coasts. It never changes which areas are
    /// neighbours.
    pub seed: u64,
    /// A point in each area. Land fills the space between them, and sea surrounds it.
    pub areas: Vec<Site>,
    /// Points of water, which make bays, straits and lakes, and carry their names.
    pub waters: Vec<Site>,
    /// The points that each river passes, from its source. It stops at the first coast.
    pub rivers: Vec<Vec<Point>>,
    /// Boxes, each to one side of all the areas. That side of the map becomes a panel.
    pub boxes: Vec<HoldingBox>,
    /// The size of the marker that stands under each name.
    pub marker: Size,
    /// The side of a counter.
    pub counter: u32,
}

impl AreaPlan {
    /// An empty map, for markers of 120 by 76 pixels and counters of 75.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            seed: 0,
            areas: Vec::new(),
            waters: Vec::new(),
            rivers: Vec::new(),
            boxes: Vec::new(),
            marker: Size::new(120, 76),
            counter: 75,
        }
    }

    /// Checks the plan, and returns the part of the map that is left for land and sea.
    pub(super) fn checked_field(&self) -> Result<Rect, MapError> {
        check_size(self.size, 600)?;
        check_range("the number of areas", self.areas.len(), 2, 1000)?;
        check_range("the number of water points", self.waters.len(), 0, 1000)?;
        check_range("the number of boxes", self.boxes.len(), 0, 200)?;
        check_range("the marker's width", self.marker.width, 0, 1000)?;
        check_range("the marker's height", self.marker.height, 0, 1000)?;
        check_range("the counter's side", self.counter, 10, 1000)?;

        let mut ids = BTreeSet::new();
        let boxes = self.boxes.iter().map(|holder| &holder.id);
        let mut places = self.areas.iter().map(|site| &site.id).chain(boxes);
        if let Some(id) = places.find(|&id| !ids.insert(id)) {
            return Err(MapError::DuplicateId(id.clone()));
        }

        let inside = Rect::of(self.size).grown(-FRAME);
        all_within(&self.areas, inside.grown(-POINT_MARGIN))?;
        all_within(&self.waters, Rect::of(self.size))?;
        self.check_spacing()?;
        self.check_rivers()?;
        self.beside_boxes(inside)
    }

    pub(super) fn named_rivers(&self) -> impl Iterator<Item = (String, &Vec<Point>)> {
        let ids = (1..).map(|number| format!("river {number}"));
        ids.zip(&self.rivers)
    }

    fn check_rivers(&self) -> Result<(), MapError> {
        check_range("the number of rivers", self.rivers.len(), 0, 100)?;
        for (id, points) in self.named_rivers() {
            if !(2..=50).contains(&points.len()) {
                return Err(MapError::InvalidRiver(id));
            }
            let site = |&point: &Point| Site::new(&id, point);
            all_within(
                &Vec::from_iter(points.iter().map(site)),
                Rect::of(self.size),
            )?;
        }
        Ok(())
    }

    fn check_spacing(&self) -> Result<(), MapError> {
        let sites: Vec<_> = self.areas.iter().chain(&self.waters).collect();
        for (index, site) in sites.iter().enumerate() {
            let near = |other: &&&Site| {
                Vector::from(site.point).distance(other.point.into()) < MIN_SPACING.into()
            };
            if let Some(other) = sites[..index].iter().find(near) {
                return Err(MapError::TooClose(
                    other.id.clone(),
                    site.id.clone(),
                    MIN_SPACING,
                ));
            }
        }
        Ok(())
    }

    /// Checks the boxes, and returns `inside` without the sides of the map on which they stand.
    fn beside_boxes(&self, inside: Rect) -> Result<Rect, MapError> {
        let land = Rect::bounding(self.areas.iter().map(|site| site.point)).grown(POINT_MARGIN);
        let mut field = inside;
        for (index, HoldingBox { id, rect }) in self.boxes.iter().enumerate() {
            if !inside.encloses(*rect) || rect.width.min(rect.height) < 60 {
                return Err(MapError::BoxOffMap(id.clone()));
            }
            if let Some(other) = self.boxes[..index].iter().find(|b| b.rect.overlaps(*rect)) {
                return Err(MapError::BoxesOverlap(other.id.clone(), id.clone()));
            }
            let cut = rect.grown(PANEL_MARGIN);
            let (left, top, right, bottom) = (field.x, field.y, field.right(), field.bottom());
            let choices = [
                Rect::between(left, top, right.min(cut.x), bottom),
                Rect::between(left.max(cut.right()), top, right, bottom),
                Rect::between(left, top, right, bottom.min(cut.y)),
                Rect::between(left, top.max(cut.bottom()), right, bottom),
            ];
            field = choices
                .into_iter()
                .filter(|rest| rest.encloses(land))
                .max_by_key(|rest| rest.width * rest.height)
                .ok_or_else(|| MapError::BoxAmongAreas(id.clone()))?;
        }
        Ok(field)
    }
}

fn all_within(sites: &[Site], allowed: Rect) -> Result<(), MapError> {
    match sites.iter().find(|site| !allowed.contains(site.point)) {
        Some(Site { id, point }) => Err(MapError::OffMap {
            id: id.clone(),
            point: *point,
            allowed,
        }),
        None => Ok(()),
    }
}
