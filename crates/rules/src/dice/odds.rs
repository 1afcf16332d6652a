//! The exact odds of a roll.

use std::collections::BTreeMap;
use std::fmt;

use super::Dice;

/// The most distinct totals that dice with faces of their own may have.
const MAX_TOTALS: usize = 10_000;

/// An exact probability, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    ways: u128,
    of: u128,
}

impl Chance {
    /// A probability of 0.
    pub const NONE: Self = Self { ways: 0, of: 1 };
    /// A probability of 1.
    pub const CERTAIN: Self = Self { ways: 1, of: 1 };

    fn new(ways: u128, of: u128) -> Self {
        let common = gcd(ways, of);
        Self {
            ways: ways / common,
            of: of / common,
        }
    }

    /// The chance of this or of `other`, which are different outcomes of one roll.
    pub fn or(self, other: Self) -> Option<Self> {
        let of = (self.of / gcd(self.of, other.of)).checked_mul(other.of)?;
        let ways = (of / self.of * self.ways).checked_add(of / other.of * other.ways)?;
        (ways <= of).then(|| Self::new(ways, of))
    }

    /// The probability as a number from 0 to 1.
    pub fn share(self) -> f64 {
        self.ways as f64 / self.of as f64
    }
}

/// As a fraction: `5/36`, `0` or `1`.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.of {
            1 => write!(f, "{}", self.ways),
            of => write!(f, "{}/{of}", self.ways),
        }
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// How likely each total of a roll is. A fraction whose terms would pass 128 bits is refused, never rounded.
#[derive(Clone, Debug)]
pub struct Odds {
    /// The ways to roll each total or more.
    at_least: BTreeMap<i64, u128>,
    outcomes: u128,
    /// Whether there are totals beyond those listed.
    is_open: bool,
}

impl Odds {
    /// The odds of `dice` with a modifier; `None` if they have more than 2^128 outcomes.
    pub fn of(dice: Dice, modifier: i32) -> Option<Self> {
        let (sides, plus) = (
            dice.sides as usize,
            i64::from(dice.plus) + i64::from(modifier),
        );
        if let Some(faces) = dice.open_faces() {
            return Some(Self::of_open(sides as i64, faces.into(), plus));
        }
        let outcomes = u128::from(dice.sides).checked_pow(dice.count)?;
        if let Some(keep) = dice.keep {
            let sums = keep.ways(dice.count, dice.sides).into_iter();
            let totals = sums.map(|(sum, ways)| (sum + plus, ways));
            return Some(Self::counted(totals.collect(), outcomes));
        }
        let mut ways = vec![1];
        for _ in 0..dice.count {
            // Each new total is reached from a window of the old ones, as wide as the die.
            let mut window = 0;
            let more = (0..ways.len() + sides - 1).map(|index| {
                window -= index.checked_sub(sides).map_or(0, |gone| ways[gone]);
                window += ways.get(index).unwrap_or(&0);
                window
            });
            ways = more.collect();
        }
        let totals = (i64::from(dice.count) + plus..).zip(ways);
        Some(Self::counted(totals.collect(), outcomes))
    }

    /// The odds of the sum of `count` dice with these `faces`, and a modifier.
    pub fn of_faces(faces: &[i32], count: u32, modifier: i32) -> Option<Self> {
        let outcomes = (faces.len() as u128)
            .checked_pow(count)
            .filter(|&it| it > 0)?;
        let mut ways = BTreeMap::from([(i64::from(modifier), 1)]);
        for _ in 0..count {
            for (total, some) in std::mem::take(&mut ways) {
                for &face in faces {
                    *ways.entry(total + i64::from(face)).or_default() += some;
                }
            }
            (ways.len() <= MAX_TOTALS).then_some(())?;
        }
        Some(Self::counted(ways, outcomes))
    }

    fn counted(mut ways: BTreeMap<i64, u128>, outcomes: u128) -> Self {
        let mut above = 0;
        for ways in ways.values_mut().rev() {
            above += *ways;
            *ways = above;
        }
        Self {
            at_least: ways,
            outcomes,
            is_open: false,
        }
    }

    /// The odds of an open roll. Such a roll has no highest total, but any one total is decided in a
    /// few rolls. So the chance of reaching it is a finite sum, over the most rolls whose outcomes can
    /// be counted.
    fn of_open(sides: i64, open_faces: i64, plus: i64) -> Self {
        let die = sides as u128;
        let outcomes = die.pow(u128::MAX.ilog(die));
        let is_high = |face| face > sides - open_faces;
        let later = outcomes / die;

        // Out of `later`, the ways in which the rolls after the first add up to each sum or more.
        let mut sums = vec![later];
        let reach = |sums: &[u128], sum: i64| sums.get(sum.max(0) as usize).copied();
        for sum in 1.. {
            let ways = (1..=sides).map(|face| match is_high(face) {
                true => reach(&sums, sum - face).unwrap_or_default(),
                false => later * u128::from(face >= sum),
            });
            let ways: u128 = ways.sum();
            if !ways.is_multiple_of(die) {
                break;
            }
            sums.push(ways / die);
        }

        let at_least = |total: i64| {
            let ways = (1..=sides).map(|face| match face {
                _ if is_high(face) => reach(&sums, total - face),
                _ if face <= open_faces => Some(later - reach(&sums, face - total + 1)?),
                _ => Some(later * u128::from(face >= total)),
            });
            Some((total + plus, ways.sum::<Option<u128>>()?))
        };
        let furthest = sums.len() as i64;
        Self {
            at_least: (-furthest..=furthest).filter_map(at_least).collect(),
            outcomes,
            is_open: true,
        }
    }

    /// The totals whose odds are known, lowest first. An open roll also has rarer ones.
    pub fn totals(&self) -> impl Iterator<Item = i64> {
        self.at_least.keys().copied()
    }

    /// The chance of a total from `low` to `high`, either of which may be unbounded. `None` for an
    /// end so far out on an open roll that its fraction is too long.
    pub fn between(&self, low: Option<i64>, high: Option<i64>) -> Option<Chance> {
        let ways_from = |total: i64| match self.at_least.range(total..).next() {
            Some((&next, &ways)) if next == total || !self.is_open => Some(ways),
            _ => (!self.is_open).then_some(0),
        };
        let from = low.map_or(Some(self.outcomes), ways_from)?;
        let beyond = high.map_or(Some(0), |high| ways_from(high.saturating_add(1)))?;
        Some(Chance::new(from.saturating_sub(beyond), self.outcomes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chance(dice: &str, band: &str) -> String {
        let band: crate::Band = band.parse().unwrap();
        let chance =
            Odds::of(dice.parse().unwrap(), 0).and_then(|it| it.between(band.low(), band.high()));
        chance.map_or("too long".into(), |chance| chance.to_string())
    }

    #[test]
    fn known_odds() {
        for (dice, band, odds) in [
            ("2d6", "7", "1/6"),
            ("3d6+1", "11-12", "1/4"),
            ("2d6", "13+", "0"),
            ("2d6", "..12", "1"),
            ("49d6", "49", "1/134713546244127343440523266742756048896"),
            ("4d6kh3", "18", "7/432"),
            ("2d20kl1", "20", "1/400"),
            ("49d6kh48", "..47", "0"),
            ("100d2kl99", "99+", "1"),
            ("50d6", "50", "too long"),
            ("open d100", "96", "0"),
            ("open d100", "97", "1/10000"),
            ("open d100", "96+", "1/20"),
            ("open d100", "..4", "1/20"),
            ("open d20", "41+", "1/400"),
            ("open d20", "9999+", "too long"),
        ] {
            assert_eq!(chance(dice, band), odds, "{band} on {dice}");
        }
        let faces = Odds::of_faces(&[0, 0, 1, 5], 2, 1).unwrap();
        assert_eq!(faces.totals().collect::<Vec<_>>(), [1, 2, 3, 6, 7, 11]);
        assert_eq!(faces.between(Some(4), Some(7)).unwrap().to_string(), "3/8");
    }

    #[test]
    fn the_odds_are_those_of_rolling_every_way_there_is() {
        for (dice, rolls) in [
            ("3d4-2", 3),
            ("6d6kh4", 6),
            ("5d4kl2+1", 5),
            ("open d20+3", 4),
            ("open d40", 3),
        ] {
            let dice: Dice = dice.parse().unwrap();
            let outcomes = dice.sides.pow(rolls);
            let mut counts = BTreeMap::new();
            for mut outcome in 0..outcomes {
                // Past the last roll come ones, which end a total that is already beyond those compared.
                let total = dice.total(|| {
                    let face = outcome % dice.sides + 1;
                    outcome /= dice.sides;
                    face
                });
                *counts.entry(total).or_insert(0) += 1;
            }
            let odds = Odds::of(dice, 0).unwrap();
            for total in -50..=75 {
                let counted =
                    Chance::new(counts.get(&total).copied().unwrap_or(0), outcomes.into());
                assert_eq!(
                    odds.between(Some(total), Some(total)),
                    Some(counted),
                    "{total} on {dice}"
                );
            }
        }
    }
}
