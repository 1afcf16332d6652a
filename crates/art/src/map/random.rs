//! A seeded random number generator. It is implemented here because a seed must give the same
//! borders for ever: games in progress have pieces standing inside them.

use super::vector::Vector;

/// A SplitMix64 generator.
#[derive(Clone, Debug)]
pub(super) struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Derives a separate generator for one position, so that editing a map changes it only nearby.
    pub fn at(&self, x: i32, y: i32) -> Self {
        let place = u64::from(x.cast_unsigned()) << 32 | u64::from(y.cast_unsigned());
        Self(Self(self.clone().bits() ^ place).bits())
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        let share = (self.bits() >> 11) as f64 / (1u64 << 53) as f64;
        low + (high - low) * share
    }

    /// Shuffles a slice, by the Fisher-Yates method.
    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        for last in (1..things.len()).rev() {
            things.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// A whole number less than `limit`.
    pub fn below(&mut self, limit: u32) -> u32 {
        self.between(0.0, limit.into()) as u32
    }

    /// Value noise: a number from 0 to 1 that changes smoothly, in patches about `patch` pixels
    /// across.
    pub fn noise(&self, p: Vector, patch: f64) -> f64 {
        let (x, y) = (p.x / patch, p.y / patch);
        let corner = |dx: i32, dy: i32| {
            self.at(x.floor() as i32 + dx, y.floor() as i32 + dy)
                .between(0.0, 1.0)
        };
        let blend = |from: f64, to: f64, at: f64| {
            let share = at - at.floor();
            from + (to - from) * share * share * (3.0 - 2.0 * share)
        };
        blend(
            blend(corner(0, 0), corner(1, 0), x),
            blend(corner(0, 1), corner(1, 1), x),
            y,
        )
    }
}
