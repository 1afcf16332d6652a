//! The grids, zones and regions that name the points of a board.

use std::ops::RangeInclusive;

use super::location_pattern::{self, Part};
use super::{RegularGrid, Size, declared_properties};
use crate::expression::{self, CannotEvaluate, LookupResult};
use crate::{Element, Point};

/// A grid, which gives location names to the points of a board or zone.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Grid {
    /// Hexes or squares.
    Regular(RegularGrid),
    /// Named points, of which the nearest counts.
    Regions(Vec<Region>),
    /// Polygons, each of which may have a grid of its own.
    Zoned {
        /// The zones; where they overlap, the first counts.
        zones: Vec<Zone>,
        /// The grid for the points outside every zone.
        background: Option<Box<Grid>>,
    },
    /// A custom grid or numbering, or one from a later Vassal. No point on it has a name.
    Unknown {
        /// Its component, by which two such grids are compared.
        definition: Box<Element>,
        /// The zones that it has, if it is a kind of multi-zoned grid.
        zones: Vec<Zone>,
    },
}

/// A named point of an irregular grid.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// Its name.
    pub name: String,
    /// Its position on the board.
    pub at: Point,
}

/// A named polygon on a board.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// Its name.
    pub name: String,
    /// Its corners, on the board.
    pub outline: Vec<Point>,
    /// Its own grid.
    pub grid: Option<Grid>,
    /// Whether it uses the board's grid instead.
    pub uses_background: bool,
    /// The format of its location names, with `$name$` and `$gridLocation$`.
    pub location_format: String,
    pub(crate) properties: Vec<(String, String)>,
    /// The ranges of x and y that its outline spans.
    bounds: [RangeInclusive<i32>; 2],
}

impl Grid {
    /// The grid of a board, zone or multi-zoned grid. Of several, Vassal keeps the last.
    pub(super) fn read_from_parent(parent: &Element) -> Option<Self> {
        let mut members = parent.flattened_children().into_iter();
        members.rfind(|it| may_be_grid(it)).map(Self::read)
    }

    fn read(element: &Element) -> Self {
        let members = element.flattened_children();
        let zones = || {
            let zones = members.iter().filter(|it| it.class().ends_with("Zone"));
            zones.map(|zone| Zone::read(zone)).collect()
        };
        let known = match element.built_in_class() {
            // An unknown child may be a custom zone, which could rename any point.
            Some("ZonedGrid") => members
                .iter()
                .all(|it| it.built_in_class().is_some_and(is_zoned_part))
                .then(|| Self::Zoned {
                    zones: zones(),
                    background: Self::read_from_parent(element).map(Box::new),
                }),
            Some("RegionGrid") => {
                let regions = members
                    .iter()
                    .map(|it| (it.built_in_class()? == "Region").then(|| Region::read(it)));
                regions.collect::<Option<_>>().map(Self::Regions)
            }
            _ => RegularGrid::read(element).map(Self::Regular),
        };
        known.unwrap_or_else(|| Self::Unknown {
            definition: element.clone().into(),
            zones: zones(),
        })
    }

    /// Whether the names of all its points are known.
    pub fn is_known(&self) -> bool {
        match self {
            Self::Unknown { .. } => false,
            Self::Zoned { zones, background } => {
                let inner = zones.iter().filter_map(|zone| zone.grid.as_ref());
                inner.chain(background.as_deref()).all(Self::is_known)
            }
            _ => true,
        }
    }

    /// The point that Vassal finds for a name, on a board of the given size.
    pub fn locate(&self, name: &str, size: Size) -> Option<Point> {
        match self {
            Self::Unknown { .. } => None,
            Self::Regular(grid) => grid.locate(name, size),
            Self::Regions(regions) => {
                let region = regions.iter().find(|region| region.name == name)?;
                Some(region.at)
            }
            Self::Zoned { zones, background } => {
                let background = background.as_deref();
                let in_zone = zones.iter().find_map(|zone| {
                    let grid = if zone.uses_background {
                        background.map(|grid| (grid, size))
                    } else {
                        zone.grid.as_ref().map(|grid| (grid, zone.size()))
                    };
                    zone.locate(name, grid).filter(|&at| zone.contains(at))
                });
                in_zone.or_else(|| background?.locate(name, size))
            }
        }
    }

    /// The bounds on the range between two points of the map, for a board with this `corner`. As in
    /// Vassal, the points are matched with zones as if the corner were the map's own.
    pub(super) fn range(
        &self,
        from: Point,
        to: Point,
        corner: Point,
    ) -> Option<RangeInclusive<i32>> {
        let grid = match self {
            Self::Unknown { .. } => return None,
            Self::Regular(grid) => return Some(grid.range(from, to, corner)),
            Self::Regions(_) => None,
            Self::Zoned { zones, background } => {
                let [one, other] = [from, to].map(|at| zones.iter().position(|it| it.contains(at)));
                let shared = one.filter(|_| one == other).map(|it| &zones[it]);
                let own = shared
                    .filter(|it| !it.uses_background)
                    .and_then(|it| it.grid.as_ref());
                own.or(background.as_deref())
            }
        };
        match grid {
            Some(grid) => grid.range(from, to, corner),
            None => Some(from.distance(to)..=from.distance(to)),
        }
    }

    /// The name of a point on a board or in a zone of the given size.
    pub(super) fn location(
        &self,
        at: Point,
        size: Size,
        globals: &dyn Fn(&str) -> LookupResult,
    ) -> LookupResult {
        match self {
            Self::Unknown { .. } => Err(CannotEvaluate),
            Self::Regular(grid) => grid.location(at, size, globals),
            Self::Regions(regions) => Ok(nearest(regions, at).map(|region| region.name.clone())),
            Self::Zoned { zones, background } => {
                let outer = || {
                    background
                        .as_ref()
                        .map_or(Ok(None), |grid| grid.location(at, size, globals))
                };
                let Some(zone) = zones.iter().find(|zone| zone.contains(at)) else {
                    return outer();
                };
                let inner = match &zone.grid {
                    _ if zone.uses_background => outer(),
                    Some(grid) => grid.location(at, zone.size(), globals),
                    None => Ok(None),
                };
                zone.location(&inner, globals).map(Some)
            }
        }
    }
}

/// Whether a child of a board, zone or multi-zoned grid may be a grid. Any class may, except those
/// known not to be.
fn may_be_grid(element: &Element) -> bool {
    !matches!(
        element.built_in_class(),
        Some(
            "Zone"
                | "ZonedGridHighlighter"
                | "ZoneProperty"
                | "GlobalProperty"
                | "GlobalProperties"
        )
    )
}

fn is_zoned_part(class: &str) -> bool {
    matches!(
        class,
        "Zone" | "ZonedGridHighlighter" | "HexGrid" | "SquareGrid" | "RegionGrid"
    )
}

impl Region {
    fn read(element: &Element) -> Self {
        let at = Point::new(
            element.number_or("originx", 0),
            element.number_or("originy", 0),
        );
        Self {
            name: element.get_or_empty("name").into(),
            at,
        }
    }
}

/// The nearest region. Of several at one point the last counts, and of several points that are
/// equally near, the first in the hash table that Vassal keeps them in.
fn nearest(regions: &[Region], to: Point) -> Option<&Region> {
    let gap = |a: i32, b: i32| u128::from(a.abs_diff(b)).pow(2);
    let buckets = (regions.len() * 4).div_ceil(3).next_power_of_two().max(16);
    let rank = |at: Point| {
        (
            gap(at.x, to.x) + gap(at.y, to.y),
            java_hash(at) as usize % buckets,
        )
    };
    let point = regions
        .iter()
        .map(|region| region.at)
        .min_by_key(|&at| rank(at))?;
    regions.iter().rfind(|region| region.at == point)
}

/// The hash that Java's `HashMap` uses for a point.
fn java_hash(at: Point) -> u32 {
    let bits = f64::from(at.x).to_bits() ^ f64::from(at.y).to_bits().wrapping_mul(31);
    let hash = (bits ^ (bits >> 32)) as u32;
    hash ^ (hash >> 16)
}

impl Zone {
    fn read(element: &Element) -> Self {
        let outline = element
            .get_or_empty("path")
            .split(';')
            .filter_map(|corner| {
                let mut numbers = corner.split(',').map(|number| number.trim().parse().ok());
                Some(Point::new(numbers.next()??, numbers.next()??))
            });
        let outline = Vec::from_iter(outline);
        let span = |axis: fn(&Point) -> i32| {
            let along = || outline.iter().map(axis);
            along().min().unwrap_or(0)..=along().max().unwrap_or(0)
        };
        Self {
            name: element.get_or_empty("name").into(),
            bounds: [span(|at| at.x), span(|at| at.y)],
            outline,
            grid: Grid::read_from_parent(element),
            uses_background: element.flag_or("useParentGrid", false),
            location_format: element.get("locationFormat").unwrap_or("$name$").into(),
            properties: declared_properties(element),
        }
    }

    /// Whether a point of the board is inside. The top and left edges are, the others are not.
    pub fn contains(&self, at: Point) -> bool {
        if !(self.bounds[0].contains(&at.x) && self.bounds[1].contains(&at.y)) {
            return false;
        }
        let edges = self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        let gap = |from: i32, to: i32| f64::from(to) - f64::from(from);
        let crossed = edges.filter(|&(a, b)| {
            let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
            (top.y..bottom.y).contains(&at.y)
                && gap(top.x, at.x) < gap(top.y, at.y) / gap(top.y, bottom.y) * gap(top.x, bottom.x)
        });
        crossed.count() % 2 == 1
    }

    /// The point for a location name in this zone: a point on its grid, or else its middle.
    fn locate(&self, name: &str, grid: Option<(&Grid, Size)>) -> Option<Point> {
        let parts = location_pattern::parts(&self.location_format, |property| match property {
            "name" => vec![(Part::Text(self.name.clone()), None)],
            "gridLocation" if grid.is_some() => vec![(Part::Anything, grid)],
            _ => Vec::new(),
        });
        let mut segments = location_pattern::split(&parts, name)?
            .into_iter()
            .zip(&parts)
            .rev();
        if let Some((name, (grid, size))) = segments.find_map(|(name, part)| Some((name, part.1?)))
        {
            return grid.locate(name, size);
        }
        self.middle()
    }

    /// The mean of its corners, or the first corner if the mean is outside.
    pub(super) fn middle(&self) -> Option<Point> {
        let first = *self.outline.first()?;
        let mean = |axis: fn(&Point) -> i32| {
            let sum: i64 = self.outline.iter().map(|at| i64::from(axis(at))).sum();
            (sum / self.outline.len() as i64) as i32
        };
        let middle = Point::new(mean(|at| at.x), mean(|at| at.y));
        Some(if self.contains(middle) { middle } else { first })
    }

    fn size(&self) -> Size {
        let [width, height] = self
            .bounds
            .each_ref()
            .map(|it| it.end().saturating_sub(*it.start()));
        Size { width, height }
    }

    fn location(
        &self,
        in_grid: &LookupResult,
        globals: &dyn Fn(&str) -> LookupResult,
    ) -> Result<String, CannotEvaluate> {
        expression::evaluate(&self.location_format, |name| match name {
            "name" => Ok(Some(self.name.clone())),
            "gridLocation" => Ok(Some(in_grid.clone()?.unwrap_or_default())),
            _ => globals(name),
        })
    }
}
