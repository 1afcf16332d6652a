//! Finds room on the water for names and ornaments, the most needed first.

use crate::map::free_space::FreeSpace;
use crate::map::random::Rng;
use crate::map::scenery::{Sprite, SpriteFamily, WAVE};
use crate::map::vector::Vector;
use crate::map::{Point, Rect, Size};

const SHIP: SpriteFamily = SpriteFamily::new("ship", 1, 120.0, 104.0);
const SERPENT: SpriteFamily = SpriteFamily::new("serpent", 1, 180.0, 76.0);
const ISLET: SpriteFamily = SpriteFamily::new("islet", 4, 110.0, 80.0);
/// The frames tried for the name of a water, best first.
const NAME_SIZES: [(u32, u32); 7] = [
    (440, 110),
    (340, 104),
    (270, 96),
    (210, 88),
    (160, 80),
    (120, 64),
    (90, 44),
];

/// The water that is still free.
pub(super) struct Sea {
    space: FreeSpace,
}

impl Sea {
    pub fn new(field: Rect, coasts: &[Vec<Point>]) -> Self {
        let mut space = FreeSpace::open(field);
        space.take_shape(coasts, 4);
        Self { space }
    }

    /// Reserves a frame for a name, near its point. `None` if there is no water to write on.
    pub fn place_name(&mut self, point: Point) -> Option<Rect> {
        let near = |reach: f64| NAME_SIZES.map(|(width, height)| (Size::new(width, height), reach));
        let mut choices = near(70.0).into_iter().chain(near(400.0));
        choices.find_map(|(size, reach)| self.space.claim(size, 6, point.into(), reach))
    }

    /// Reserves a rectangle of this size in the most open water. If it must, it shrinks as far as
    /// `smallest` percent.
    pub fn place_ornament(&mut self, size: Size, smallest: u32) -> Option<Rect> {
        let field = self.space.bounds();
        // Margins are tried from the widest down, which centres the place in its stretch of sea.
        let corner = Point::new(field.x, field.bottom()).into();
        (smallest..=100).rev().step_by(10).find_map(|percent| {
            let size = Size::new(size.width * percent / 100, size.height * percent / 100);
            let mut margins = [110, 85, 65, 48, 34, 22].into_iter();
            margins.find_map(|margin| self.space.claim(size, margin, corner, f64::MAX))
        })
    }

    /// Places a ship, a monster, islets and waves in the water that is left.
    pub fn fill(mut self, coasts: &[Vec<Point>], rng: &mut Rng) -> Vec<Sprite> {
        let mut sprites = Vec::new();
        for motif in [SERPENT, SHIP] {
            if let Some(place) = self.place_ornament(motif.size(1.0), 100) {
                sprites.push(motif.sprite(place, 1.0, rng));
            }
        }
        // Islets lie a little way off the shore, and waves keep off its ripples.
        self.space.take_shape(coasts, 50);
        let mut open_sea = self.space.clone();
        open_sea.take_shape(coasts, 130);
        let (mut far, mut near): (Vec<_>, Vec<_>) = (self.space.points())
            .partition(|&point| open_sea.fits(Rect::bounding([point]).grown(1)));
        rng.shuffle(&mut near);
        rng.shuffle(&mut far);
        let islets = near.iter().step_by(40).map(|&point| (ISLET, point, 16));
        let waves = near.iter().chain(&far).step_by(24);
        for (motif, point, margin) in islets.chain(waves.map(|&point| (WAVE, point, 30))) {
            let scale = rng.between(0.65, 1.1);
            let jitter = Vector::new(rng.between(-5.0, 5.0), rng.between(-5.0, 5.0));
            let place = Rect::around((jitter + point.into()).rounded(), motif.size(scale));
            if self.space.fits(place) {
                self.space.take(place.grown(margin));
                sprites.push(motif.sprite(place, scale, rng));
            }
        }
        sprites
    }
}
