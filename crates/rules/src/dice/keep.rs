//! Rolls in which only the highest or the lowest dice count.

use std::collections::BTreeMap;
use std::fmt;

/// Which dice of a roll count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// This many, from the highest down.
    Highest(u32),
    /// This many, from the lowest up.
    Lowest(u32),
}

impl Keep {
    /// The most sides of a die in such a roll. Vassal finds the dice to keep by trying each face in
    /// turn, and its loops are limited.
    pub(crate) const MAX_SIDES: u32 = 100;

    /// How many dice count.
    pub fn count(self) -> u32 {
        let (Self::Highest(count) | Self::Lowest(count)) = self;
        count
    }

    /// Splits `faces` into the kept and the dropped. Both are sorted from the face most worth keeping.
    pub fn split(self, faces: &[u32]) -> [Vec<u32>; 2] {
        let mut kept = faces.to_vec();
        kept.sort_unstable();
        if matches!(self, Self::Highest(_)) {
            kept.reverse();
        }
        let dropped = kept.split_off(kept.len().min(self.count() as usize));
        [kept, dropped]
    }

    /// The ways to get each sum from `count` dice, whose outcomes must number under 2^128.
    ///
    /// Faces are assigned to dice in the order in which they are kept. Once enough dice have a face,
    /// the sum is fixed, and the other dice may show any face that is left.
    pub(super) fn ways(self, count: u32, sides: u32) -> BTreeMap<i64, u128> {
        let mut settled = BTreeMap::new();
        // The ways so far, by the number of dice that have a face and their sum.
        let mut open = BTreeMap::from([((0, 0), 1_u128)]);
        for left in (0..sides).rev() {
            let face = match self {
                Self::Highest(_) => left + 1,
                Self::Lowest(_) => sides - left,
            };
            for ((dealt, sum), before) in std::mem::take(&mut open) {
                let (free, wanted) = (count - dealt, self.count() - dealt);
                // Every die that is left shows the last face. To count otherwise could overflow.
                let fewest = if left == 0 { free } else { 0 };
                for (showing, choices) in (0..).zip(binomials(free)).skip(fewest as usize) {
                    let ways = before * choices;
                    let sum = sum + i64::from(face * wanted.min(showing));
                    if showing < wanted {
                        *open.entry((dealt + showing, sum)).or_default() += ways;
                    } else {
                        *settled.entry(sum).or_default() +=
                            ways * u128::from(left).pow(free - showing);
                    }
                }
            }
        }
        settled
    }
}

/// The ways to choose none of `count` things, one of them, and so on.
fn binomials(count: u32) -> Vec<u128> {
    (0..count).fold(vec![1], |row, _| {
        let sums = row.windows(2).map(|pair| pair[0] + pair[1]);
        [1].into_iter().chain(sums).chain([1]).collect()
    })
}

/// Formats as it is written after the dice: `kh4` or `kl1`.
impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Highest(count) => write!(f, "kh{count}"),
            Self::Lowest(count) => write!(f, "kl{count}"),
        }
    }
}
