//! Scatters trees, peaks and the like over free ground. `templates/map/scenery.svg` draws them.

use serde::Serialize;

use super::free_space::FreeSpace;
use super::random::Rng;
use super::vector::Vector;
use super::{Point, Rect, Size, Terrain};

/// One drawing on the map, which templates call a figure. The middle of its bottom edge is at
/// `x`, `y`.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Sprite {
    /// The id of its drawing, such as `peak-2`.
    motif: String,
    x: i32,
    y: i32,
    scale: f64,
}

/// A family of drawings, numbered from 0.
#[derive(Clone, Copy)]
pub(super) struct SpriteFamily {
    name: &'static str,
    variants: u32,
    /// The box that every variant fits, at scale 1.
    size: (f64, f64),
}

impl SpriteFamily {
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

    /// A random variant, positioned to fill `place`.
    pub fn sprite(self, place: Rect, scale: f64, rng: &mut Rng) -> Sprite {
        Sprite {
            motif: format!("{}-{}", self.name, rng.below(self.variants)),
            x: place.centre().x,
            y: place.bottom(),
            scale: (scale * 100.0).round() / 100.0,
        }
    }
}

const PEAK: SpriteFamily = SpriteFamily::new("peak", 6, 96.0, 68.0);
const CRAG: SpriteFamily = SpriteFamily::new("crag", 4, 50.0, 30.0);
const HILL: SpriteFamily = SpriteFamily::new("hill", 4, 60.0, 22.0);
const OAK: SpriteFamily = SpriteFamily::new("oak", 6, 24.0, 28.0);
const PINE: SpriteFamily = SpriteFamily::new("pine", 4, 18.0, 32.0);
const FIELD: SpriteFamily = SpriteFamily::new("field", 4, 84.0, 36.0);
const FARM: SpriteFamily = SpriteFamily::new("farm", 3, 40.0, 22.0);
const HOUSE: SpriteFamily = SpriteFamily::new("house", 4, 20.0, 18.0);
const CHURCH: SpriteFamily = SpriteFamily::new("church", 1, 24.0, 30.0);
const GRASS: SpriteFamily = SpriteFamily::new("grass", 4, 16.0, 8.0);
const POOL: SpriteFamily = SpriteFamily::new("pool", 2, 44.0, 12.0);
const REED: SpriteFamily = SpriteFamily::new("reed", 2, 22.0, 18.0);
const DUNE: SpriteFamily = SpriteFamily::new("dune", 2, 60.0, 16.0);
pub(super) const WAVE: SpriteFamily = SpriteFamily::new("wave", 3, 44.0, 10.0);

/// One pass of scattering, with one family of sprites.
struct ScatterPass {
    motif: SpriteFamily,
    scale: (f64, f64),
    /// The space that each sprite reserves, as shares of its width and height. Below 1, sprites
    /// overlap.
    footprint: (f64, f64),
    /// The share of the free points that the pass tries.
    rate: f64,
    /// The range of lushness in which the pass places sprites. Lushness is noise from 0 to 1.
    lushness: (f64, f64),
}

const fn pass(
    motif: SpriteFamily,
    scale: (f64, f64),
    footprint: (f64, f64),
    rate: f64,
) -> ScatterPass {
    ScatterPass {
        motif,
        scale,
        footprint,
        rate,
        lushness: (0.0, 1.0),
    }
}

impl ScatterPass {
    const fn where_lushness(self, least: f64, most: f64) -> Self {
        Self {
            lushness: (least, most),
            ..self
        }
    }
}

/// The passes for a terrain, with the largest sprites first.
fn passes(terrain: Terrain) -> &'static [ScatterPass] {
    const PLAINS: &[ScatterPass] = &[
        pass(FIELD, (0.8, 1.1), (1.0, 1.0), 0.006).where_lushness(0.45, 1.0),
        pass(FARM, (0.85, 1.0), (1.1, 1.1), 0.0018).where_lushness(0.4, 1.0),
        pass(HILL, (0.6, 0.95), (0.8, 0.8), 0.008).where_lushness(0.0, 0.3),
        pass(OAK, (0.6, 0.8), (0.6, 0.4), 0.04).where_lushness(0.72, 1.0),
        pass(GRASS, (0.8, 1.2), (1.6, 2.0), 0.016),
    ];
    const FOREST: &[ScatterPass] = &[
        pass(OAK, (1.0, 1.4), (0.56, 0.34), 0.6).where_lushness(0.27, 1.0),
        pass(OAK, (0.7, 0.95), (0.8, 0.55), 0.05),
        pass(GRASS, (0.8, 1.0), (1.4, 1.6), 0.03),
    ];
    const MOUNTAIN: &[ScatterPass] = &[
        pass(PEAK, (1.0, 1.5), (0.56, 0.42), 0.3),
        pass(PEAK, (0.65, 0.9), (0.62, 0.5), 0.3),
        pass(CRAG, (0.65, 1.05), (0.7, 0.6), 0.3),
        pass(PINE, (0.5, 0.65), (0.7, 0.5), 0.05).where_lushness(0.5, 1.0),
    ];
    const HILLS: &[ScatterPass] = &[
        pass(HILL, (0.85, 1.25), (0.62, 0.6), 0.5),
        pass(GRASS, (0.8, 1.0), (1.4, 1.6), 0.03),
    ];
    const MARSH: &[ScatterPass] = &[
        pass(POOL, (0.8, 1.3), (1.0, 1.2), 0.03),
        pass(REED, (0.8, 1.1), (1.0, 0.9), 0.12),
    ];
    const DESERT: &[ScatterPass] = &[pass(DUNE, (0.7, 1.2), (0.9, 1.2), 0.08)];
    const WATER: &[ScatterPass] = &[pass(WAVE, (0.7, 1.0), (1.2, 2.0), 0.04)];
    const TOWN: &[ScatterPass] = &[
        pass(CHURCH, (1.2, 1.3), (0.9, 0.7), 0.004),
        pass(HOUSE, (0.95, 1.2), (0.8, 0.62), 0.7),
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

/// The settings for scattering scenery over one area, point or group of cells.
#[derive(Clone, Copy)]
pub(super) struct Scenery {
    pub terrain: Terrain,
    /// The scale of every sprite, where 1 suits an area.
    pub scale: f64,
    /// The share of trees that are conifers.
    pub conifers: f64,
    /// Whether there are glades and farmland. Ground as small as a hex must show its terrain
    /// plainly, so it has neither.
    pub varied: bool,
    /// The point around which the scenery stands, if it is to thin out with distance.
    pub centre: Option<Point>,
}

impl Scenery {
    /// The settings for a hex or a legend's swatch that is `across` pixels wide.
    pub fn small(terrain: Terrain, across: u32) -> Self {
        let scale = (f64::from(across) / 110.0).min(1.2);
        Self {
            terrain,
            scale,
            conifers: 0.2,
            varied: false,
            centre: None,
        }
    }

    /// The settings for the land round a point of a point-to-point map.
    pub fn around(terrain: Terrain, centre: Point) -> Self {
        Self {
            varied: terrain == Terrain::Plains,
            centre: Some(centre),
            ..Self::small(terrain, 100)
        }
    }

    fn reaches(self, at: Vector, map_rng: &Rng) -> bool {
        let reach = match self.terrain {
            Terrain::Plains => 400.0,
            Terrain::Town => 70.0,
            _ => 105.0,
        };
        let is_near = |centre: Point| {
            at.distance(centre.into()) < reach * (1.0 + 0.7 * map_rng.noise(at, 70.0))
        };
        self.centre.is_none_or(is_near)
    }

    /// Scatters sprites that lie wholly in the free part of `space`, and returns them from back to
    /// front.
    pub fn scatter(self, space: &FreeSpace, map_rng: &Rng) -> Vec<Sprite> {
        let mut rng = map_rng.at(space.bounds().x, space.bounds().y);
        let mut unclaimed = space.clone();
        let mut points: Vec<Point> = space.points().collect();
        let mut sprites = Vec::new();
        for pass in passes(self.terrain) {
            rng.shuffle(&mut points);
            let tries = points.len() as f64 * pass.rate + rng.between(0.0, 1.0);
            for &point in points.iter().take(tries as usize) {
                let jitter = Vector::new(rng.between(-2.0, 2.0), rng.between(-2.0, 2.0));
                let at = Vector::from(point) + jitter;
                let lushness = if self.varied {
                    map_rng.noise(at, 95.0)
                } else {
                    0.35
                };
                if !(pass.lushness.0..=pass.lushness.1).contains(&lushness)
                    || !self.reaches(at, map_rng)
                {
                    continue;
                }
                let cold = map_rng.at(1, 1).noise(at, 130.0) + rng.between(-0.15, 0.15);
                let conifer = pass.motif.name == OAK.name && cold < self.conifers;
                let motif = if conifer { PINE } else { pass.motif };
                let scale = self.scale * rng.between(pass.scale.0, pass.scale.1);
                let place = Rect::around(at.rounded(), motif.size(scale));
                let footprint = footprint(place, pass.footprint);
                if space.fits(place) && unclaimed.fits(footprint) {
                    unclaimed.take(footprint);
                    sprites.push(motif.sprite(place, scale, &mut rng));
                }
            }
        }
        sprites.sort_by_key(|sprite| sprite.y);
        sprites
    }
}

fn footprint(place: Rect, (across, up): (f64, f64)) -> Rect {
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
