//! Counts each player's dice over a game's steps.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use liege_rules::{FairDice, mean_and_spread};
use liege_vassal::save::Fate;

use super::Deed;
use super::rolls::DiceKind;
use crate::dice::{DiceTally, Luck, PlayerDice};

/// A player's name and side, as far as they are known.
type Roller = (Option<String>, Option<String>);

#[derive(Default)]
struct Counts {
    rolls: usize,
    undone: usize,
    results: BTreeMap<i64, usize>,
}

/// The dice seen so far.
#[derive(Default)]
pub(crate) struct DiceCounter {
    counts: IndexMap<(Roller, DiceKind), Counts>,
    withheld: bool,
}

impl DiceCounter {
    /// Adds the dice of those steps that no earlier file had.
    pub fn count(&mut self, deeds: &[Deed]) {
        let new = deeds.iter().filter(|deed| deed.is_new);
        for deed in new.filter(|deed| deed.fate != Fate::Repeated) {
            self.withheld |= deed.is_secret;
            let actor = deed.actor.as_ref();
            let name = actor.and_then(|it| it.name.clone());
            let side = actor.and_then(|it| Some(it.side()?.id.clone()));
            for roll in deed.rolls.iter().filter(|roll| !roll.is_secret) {
                let key = ((name.clone(), side.clone()), roll.kind.clone());
                let counts = self.counts.entry(key).or_default();
                if deed.fate != Fate::Stands {
                    counts.undone += roll.results.len().max(1);
                    continue;
                }
                counts.rolls += roll.results.len().max(1);
                for &result in &roll.results {
                    *counts.results.entry(result).or_default() += 1;
                }
            }
        }
    }

    /// Measures the dice.
    pub fn tally(&self) -> DiceTally {
        let measured = self.counts.iter().map(|((_, kind), counts)| {
            let can_give = |fair: &FairDice| counts.results.keys().all(|&it| fair.can_give(it));
            kind.fair().filter(can_give)?.compare(&counts.results)
        });
        let measured: Vec<_> = measured.collect();
        let tests = 2 * measured.iter().flatten().count();
        let rows = self.counts.iter().zip(measured);
        let rows = rows.map(|((((player, side), kind), counts), found)| PlayerDice {
            player: player.clone(),
            side: side.clone(),
            dice: kind.name(),
            count: counts.rolls,
            undone: counts.undone,
            results: counts.results.clone(),
            mean: mean_and_spread(&counts.results).map(|(mean, _)| rounded(mean)),
            fair_mean: found.map(|it| rounded(it.fair_mean)),
            spread: mean_and_spread(&counts.results).map(|(_, spread)| rounded(spread)),
            fair_spread: found.map(|it| rounded(it.fair_spread)),
            mean_chance: found.map(|it| rounded(it.mean_chance)),
            spread_chance: found.map(|it| rounded(it.spread_chance)),
            luck: match found {
                Some(found) => Luck::of(found, counts.rolls, tests),
                None if counts.rolls == 0 => Luck::TooFew,
                None => Luck::NoOdds,
            },
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_cached_key(|row| (row.player.is_none(), row.player.clone(), row.side.clone()));
        DiceTally {
            rows,
            withheld: self.withheld,
        }
    }
}

/// A figure to six decimal places, so that it is the same on every machine.
fn rounded(figure: f64) -> f64 {
    (figure * 1e6).round() / 1e6 + 0.0
}
