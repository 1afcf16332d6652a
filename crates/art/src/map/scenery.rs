//! Scatters trees, peaks and the like over free ground. `templates/map/scenery.svg` draws them.

use serde::Serialize;

use super::chance::Chance;
use super::room::Room;
use super::vector::Vector;
use super::{Point, Rect, Size, Terrain};

/// One drawing, standing with the middle of its foot at `x`, `y`.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Figure {
    /// The id of its drawing, such as `peak-2`.
    motif: String,
    x: i32,
    y: i32,
    scale: f64,
}

/// A family of drawings, numbered from 0.
#[derive(Clone, Copy)]
pub(super) struct Motif {
    name: &'static str,
    variants: u32,
    /// The box that every variant fits, at scale 1.
    size: (f64, f64),
}

impl Motif {
    pub const fn new(name: &'static str, variants: u32, width: f64, height: f64) -> Self {
        Self {
            name,
            variants,
            size: (width, height),
        }
    }

    pub fn size(self, scale: f64) -> Size {
        Size::new((self.size.0 * scale) as u32, (self.size.1 * scale) as u32)
    }

    /// One of the family, filling `place`.
    pub fn figure(self, place: Rect, scale: f64, chance: &mut Chance) -> Figure {
        Figure {
            motif: format!("{}-{}", self.name, chance.below(self.variants)),
            x: place.centre().x,
            y: place.bottom(),
            scale: (scale * 100.0).round() / 100.0,
        }
    }
}

const PEAK: Motif = Motif::new("peak", 6, 96.0, 68.0);
const CRAG: Motif = Motif::new("crag", 4, 50.0, 30.0);
const HILL: Motif = Motif::new("hill", 4, 60.0, 22.0);
const OAK: Motif = Motif::new("oak", 6, 24.0, 28.0);
const PINE: Motif = Motif::new("pine", 4, 18.0, 32.0);
const FIELD: Motif = Motif::new("field", 4, 84.0, 36.0);
const FARM: Motif = Motif::new("farm", 3, 40.0, 22.0);
const HOUSE: Motif = Motif::new("house", 4, 20.0, 18.0);
const CHURCH: Motif = Motif::new("church", 1, 24.0, 30.0);
const GRASS: Motif = Motif::new("grass", 4, 16.0, 8.0);
const POOL: Motif = Motif::new("pool", 2, 44.0, 12.0);
const REED: Motif = Motif::new("reed", 2, 22.0, 18.0);
const DUNE: Motif = Motif::new("dune", 2, 60.0, 16.0);
pub(super) const WAVE: Motif = Motif::new("wave", 3, 44.0, 10.0);

/// One pass over the ground, with one motif.
struct Sowing {
    motif: Motif,
    scale: (f64, f64),
    /// The ground that each keeps for itself, as shares of its width and height. Below 1 they
    /// overlap.
    footing: (f64, f64),
    /// The share of places that it tries.
    rate: f64,
    /// It grows only where the lushness of the ground, from 0 to 1, is in this range.
    lushness: (f64, f64),
}

const fn sow(motif: Motif, scale: (f64, f64), footing: (f64, f64), rate: f64) -> Sowing {
    Sowing {
        motif,
        scale,
        footing,
        rate,
        lushness: (0.0, 1.0),
    }
}

impl Sowing {
    const fn only(self, least: f64, most: f64) -> Self {
        Self {
            lushness: (least, most),
            ..self
        }
    }
}

/// What grows on each terrain, the largest first.
fn sowings(terrain: Terrain) -> &'static [Sowing] {
    const PLAINS: &[Sowing] = &[
        sow(FIELD, (0.8, 1.1), (1.0, 1.0), 0.006).only(0.45, 1.0),
        sow(FARM, (0.85, 1.0), (1.1, 1.1), 0.0018).only(0.4, 1.0),
        sow(HILL, (0.6, 0.95), (0.8, 0.8), 0.008).only(0.0, 0.3),
        sow(OAK, (0.6, 0.8), (0.6, 0.4), 0.04).only(0.72, 1.0),
        sow(GRASS, (0.8, 1.2), (1.6, 2.0), 0.016),
    ];
    const FOREST: &[Sowing] = &[
        sow(OAK, (1.0, 1.4), (0.56, 0.34), 0.6).only(0.27, 1.0),
        sow(OAK, (0.7, 0.95), (0.8, 0.55), 0.05),
        sow(GRASS, (0.8, 1.0), (1.4, 1.6), 0.03),
    ];
    const MOUNTAIN: &[Sowing] = &[
        sow(PEAK, (1.0, 1.5), (0.56, 0.42), 0.3),
        sow(PEAK, (0.65, 0.9), (0.62, 0.5), 0.3),
        sow(CRAG, (0.65, 1.05), (0.7, 0.6), 0.3),
        sow(PINE, (0.5, 0.65), (0.7, 0.5), 0.05).only(0.5, 1.0),
    ];
    const HILLS: &[Sowing] = &[
        sow(HILL, (0.85, 1.25), (0.62, 0.6), 0.5),
        sow(GRASS, (0.8, 1.0), (1.4, 1.6), 0.03),
    ];
    const MARSH: &[Sowing] = &[
        sow(POOL, (0.8, 1.3), (1.0, 1.2), 0.03),
        sow(REED, (0.8, 1.1), (1.0, 0.9), 0.12),
    ];
    const DESERT: &[Sowing] = &[sow(DUNE, (0.7, 1.2), (0.9, 1.2), 0.08)];
    const WATER: &[Sowing] = &[sow(WAVE, (0.7, 1.0), (1.2, 2.0), 0.04)];
    const TOWN: &[Sowing] = &[
        sow(CHURCH, (1.2, 1.3), (0.9, 0.7), 0.004),
        sow(HOUSE, (0.95, 1.2), (0.8, 0.62), 0.7),
    ];
    match terrain {
        Terrain::Town => TOWN,
        Terrain::Plains => PLAINS,
        Terrain::Forest => FOREST,
        Terrain::Mountain => MOUNTAIN,
        Terrain::Hills => HILLS,
        Terrain::Marsh => MARSH,
        Terrain::Desert => DESERT,
        Terrain::Water => WATER,
    }
}

/// How a piece of ground is planted.
#[derive(Clone, Copy)]
pub(super) struct Planting {
    pub terrain: Terrain,
    /// The size of everything, where 1 suits an area.
    pub scale: f64,
    /// The share of trees that are conifers.
    pub conifers: f64,
    /// Whether there are glades and farmland. Ground as small as a hex must show its terrain
    /// plainly, so it has neither.
    pub varied: bool,
    /// The point away from which it thins out to nothing.
    pub heart: Option<Point>,
}

impl Planting {
    /// For a hex or a swatch that is so many pixels across.
    pub fn small(terrain: Terrain, across: u32) -> Self {
        let scale = (f64::from(across) / 110.0).min(1.2);
        Self {
            terrain,
            scale,
            conifers: 0.2,
            varied: false,
            heart: None,
        }
    }

    /// For the country round a point.
    pub fn around(terrain: Terrain, heart: Point) -> Self {
        Self {
            varied: terrain == Terrain::Plains,
            heart: Some(heart),
            ..Self::small(terrain, 100)
        }
    }

    fn reaches(self, at: Vector, world: &Chance) -> bool {
        let reach = match self.terrain {
            Terrain::Plains => 400.0,
            Terrain::Town => 70.0,
            _ => 105.0,
        };
        let is_near = |heart: Point| {
            at.distance(heart.into()) < reach * (1.0 + 0.7 * world.patches(at, 70.0))
        };
        self.heart.is_none_or(is_near)
    }

    /// Figures that lie wholly in the free part of `room`, from back to front.
    pub fn scatter(self, room: &Room, world: &Chance) -> Vec<Figure> {
        let mut chance = world.at(room.bounds().x, room.bounds().y);
        let mut unclaimed = room.clone();
        let mut points: Vec<Point> = room.points().collect();
        let mut figures = Vec::new();
        for sowing in sowings(self.terrain) {
            chance.shuffle(&mut points);
            let tries = points.len() as f64 * sowing.rate + chance.between(0.0, 1.0);
            for &point in points.iter().take(tries as usize) {
                let jitter = Vector::new(chance.between(-2.0, 2.0), chance.between(-2.0, 2.0));
                let at = Vector::from(point) + jitter;
                let lushness = if self.varied {
                    world.patches(at, 95.0)
                } else {
                    0.35
                };
                if !(sowing.lushness.0..=sowing.lushness.1).contains(&lushness)
                    || !self.reaches(at, world)
                {
                    continue;
                }
                let cold = world.at(1, 1).patches(at, 130.0) + chance.between(-0.15, 0.15);
                let conifer = sowing.motif.name == OAK.name && cold < self.conifers;
                let motif = if conifer { PINE } else { sowing.motif };
                let scale = self.scale * chance.between(sowing.scale.0, sowing.scale.1);
                let place = Rect::around(at.rounded(), motif.size(scale));
                let footing = footing(place, sowing.footing);
                if room.fits(place) && unclaimed.fits(footing) {
                    unclaimed.take(footing);
                    figures.push(motif.figure(place, scale, &mut chance));
                }
            }
        }
        figures.sort_by_key(|figure| figure.y);
        figures
    }
}

fn footing(place: Rect, (across, up): (f64, f64)) -> Rect {
    let (width, height) = (
        f64::from(place.width) * across,
        f64::from(place.height) * up,
    );
    let rect = Rect::around(place.centre(), Size::new(width as u32, height as u32));
    Rect {
        y: rect.y.max(place.bottom() - rect.height.cast_signed()),
        ..rect
    }
}
