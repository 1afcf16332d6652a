//! Compares the results that some dice gave with those that fair dice give.

use std::collections::BTreeMap;

use super::{Dice, Odds};

/// The most multiplications that an exact chance may take. Beyond it there are so many rolls that the
/// normal curve is close.
const MAX_WORK: f64 = 3e7;
/// The most totals that dice with faces of their own may have.
const MAX_TOTALS: usize = 1000;
const ROUNDING: f64 = 1e-6;

/// How likely each result of fair dice is.
#[derive(Clone, Debug, PartialEq)]
pub struct FairDice(BTreeMap<i64, f64>);

/// Results, measured against fair dice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The mean of fair dice.
    pub fair_mean: f64,
    /// The standard deviation of fair dice.
    pub fair_spread: f64,
    /// The chance that as many fair rolls have a mean as far from the fair one, either way.
    pub mean_chance: f64,
    /// The chance that as many fair rolls keep as close to the middle, or as far from it.
    pub spread_chance: f64,
}

impl FairDice {
    /// The totals of dice that are not open. `None` if they have too many outcomes to count.
    pub fn of(dice: Dice) -> Option<Self> {
        let odds = Odds::of(dice, 0).filter(|_| dice.open_faces().is_none())?;
        let chance = |total| Some((total, odds.between(Some(total), Some(total))?.share()));
        odds.totals().map(chance).collect::<Option<_>>().map(Self)
    }

    /// The totals of dice with these faces. `None` if there is only one total, or too many.
    pub fn of_faces(dice: &[Vec<i32>]) -> Option<Self> {
        let mut totals = BTreeMap::from([(0, 1.0)]);
        for faces in dice {
            let mut next = BTreeMap::new();
            for (total, chance) in totals {
                for &face in faces {
                    *next.entry(total + i64::from(face)).or_default() +=
                        chance / faces.len() as f64;
                }
            }
            totals = Some(next).filter(|it| it.len() <= MAX_TOTALS)?;
        }
        (totals.len() > 1).then_some(Self(totals))
    }

    /// Whether the dice can give this result.
    pub fn can_give(&self, result: i64) -> bool {
        self.0.contains_key(&result)
    }

    /// Measures `results`, which says how often each came up. `None` if there are none.
    pub fn compare(&self, results: &BTreeMap<i64, usize>) -> Option<Comparison> {
        let count = Some(results.values().sum::<usize>()).filter(|&it| it > 0)?;
        let (fair_mean, fair_spread) = self.moments();
        let chance = |score: &dyn Fn(i64) -> i64| {
            let scored = results.iter();
            let sum = scored.map(|(&result, &times)| score(result) as f64 * times as f64);
            self.scored(score).chance_as_far(count, sum.sum())
        };
        Some(Comparison {
            fair_mean,
            fair_spread,
            mean_chance: chance(&|result| result),
            spread_chance: chance(&|result| ((result as f64 - fair_mean).abs() + ROUNDING) as i64),
        })
    }

    /// The mean and the standard deviation.
    fn moments(&self) -> (f64, f64) {
        let average = |of: &dyn Fn(f64) -> f64| {
            let terms = self.0.iter().map(|(&it, chance)| of(it as f64) * chance);
            terms.sum::<f64>()
        };
        let mean = average(&|result| result);
        (mean, average(&|result| (result - mean).powi(2)).sqrt())
    }

    /// The same dice, with each result replaced by its score.
    fn scored(&self, score: &dyn Fn(i64) -> i64) -> Self {
        let mut scores = BTreeMap::new();
        for (&result, chance) in &self.0 {
            *scores.entry(score(result)).or_default() += chance;
        }
        Self(scores)
    }

    /// The chance that `count` rolls add up to something as far from their expected sum as `sum` is.
    fn chance_as_far(&self, count: usize, sum: f64) -> f64 {
        let (mean, spread) = self.moments();
        let (rolls, mut results) = (count as f64, self.0.keys().copied());
        let (Some(lowest), Some(highest)) = (results.next(), results.next_back()) else {
            return 1.0;
        };
        let (expected, width) = (mean * rolls, highest.abs_diff(lowest));
        let distance = (sum - expected).abs();
        if rolls * rolls * width as f64 * self.0.len() as f64 / 2.0 > MAX_WORK {
            return normal_tails((distance - 0.5).max(0.0) / (spread * rolls.sqrt()));
        }
        // The chance of each sum, from the lowest up.
        let mut sums = vec![1.0];
        for _ in 0..count {
            let mut next = vec![0.0; sums.len() + width as usize];
            for (result, chance) in &self.0 {
                let shifted = &mut next[result.abs_diff(lowest) as usize..];
                for (new, old) in shifted.iter_mut().zip(&sums) {
                    *new += old * chance;
                }
            }
            sums = next;
        }
        let offset = lowest as f64 * rolls - expected;
        let far = sums.iter().enumerate();
        let far = far.filter(|&(at, _)| (offset + at as f64).abs() >= distance - ROUNDING);
        far.map(|(_, chance)| chance).sum::<f64>().min(1.0)
    }
}

/// The mean and the standard deviation of `results`, which says how often each came up. `None` if there
/// are none.
pub fn mean_and_spread(results: &BTreeMap<i64, usize>) -> Option<(f64, f64)> {
    let count = results.values().sum::<usize>() as f64;
    let shares = results
        .iter()
        .map(|(&it, &times)| (it, times as f64 / count));
    (count > 0.0).then(|| FairDice(shares.collect()).moments())
}

/// The share of a normal curve that lies more than `deviations` from its middle, on either side.
fn normal_tails(deviations: f64) -> f64 {
    const SLICE: f64 = 0.001;
    let middles = (0..10_000).map(|slice| deviations + (f64::from(slice) + 0.5) * SLICE);
    let area: f64 = middles.map(|at| (-at * at / 2.0).exp() * SLICE).sum();
    (2.0 * area / std::f64::consts::TAU.sqrt()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::{Comparison, FairDice};

    fn compare(dice: &str, results: &[(i64, usize)]) -> Comparison {
        let fair = FairDice::of(dice.parse().unwrap()).unwrap();
        fair.compare(&results.iter().copied().collect()).unwrap()
    }

    #[track_caller]
    fn assert_near(found: f64, expected: f64) {
        assert!((found / expected - 1.0).abs() < 0.005, "{found}");
    }

    #[test]
    fn few_rolls_get_their_exact_chances() {
        let sixes = compare("d6", &[(6, 3)]);
        assert_near(sixes.fair_mean, 3.5);
        assert_near(sixes.fair_spread, (35.0_f64 / 12.0).sqrt());
        // Three sixes, or three ones.
        assert_near(sixes.mean_chance, 2.0 / 216.0);
        // Only ones and sixes, or only threes and fours.
        assert_near(sixes.spread_chance, 2.0 / 27.0);
        assert_near(compare("2d6", &[(11, 1)]).mean_chance, 6.0 / 36.0);
    }

    #[test]
    fn a_fair_mean_does_not_hide_an_unfair_spread() {
        let extremes = compare("d6", &[(1, 10), (6, 10)]);
        assert_near(extremes.mean_chance, 1.0);
        assert_eq!(
            super::mean_and_spread(&[(1, 10), (6, 10)].into()),
            Some((3.5, 2.5))
        );
        assert!(extremes.spread_chance < 1e-9);
    }

    #[test]
    fn many_rolls_follow_the_normal_curve() {
        // 1.96 standard deviations, and half a pip, above the expected sum.
        let many = compare("d2", &[(1, 499_020), (2, 500_980)]);
        assert_near(many.mean_chance, 0.0501);
    }

    #[test]
    fn dice_with_no_values_have_no_odds() {
        assert_eq!(FairDice::of_faces(&[vec![0, 0]]), None);
        let fudge = FairDice::of_faces(&[vec![-1, 0, 1], vec![-1, 0, 1]]).unwrap();
        assert!(fudge.can_give(-2) && !fudge.can_give(3));
    }
}
