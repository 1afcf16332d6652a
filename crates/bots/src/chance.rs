//! The bots' source of chance, which gives the same numbers on every machine.

/// A seeded generator. A copy goes on to give the same numbers.
#[derive(Clone, Debug)]
pub struct Chance(fastrand::Rng);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// A generator of its own, seeded from this one.
    pub fn fork(&mut self) -> Self {
        Self(self.0.fork())
    }

    /// A number from `least` to `most`.
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        self.0.i32(least..=most.max(least))
    }

    /// True so many times in a hundred.
    pub fn percent(&mut self, times: i32) -> bool {
        self.between(1, 100) <= times
    }

    /// One of `items`, unless there are none.
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        // A range of `usize` would give other numbers where that has 32 bits.
        let last = u32::try_from(items.len()).ok()?.checked_sub(1)?;
        Some(items.swap_remove(self.0.u32(..=last) as usize))
    }
}
