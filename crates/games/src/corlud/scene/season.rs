//! What the audit remembers of a season, besides what the pieces hold.

use std::collections::{HashMap, HashSet};

use liege_rules::say;

use super::{Attempt, Cause, Deed};
use crate::corlud::formulas::{Route, Sum};
use crate::corlud::law::{Constant, CountyState, Law};
use crate::corlud::realm::{Area, Phase, Realm, Side, Token};

/// Where a unit's movement was last judged.
#[derive(Clone, Debug)]
pub struct Halt {
    pub at: Area,
    /// The points that it has spent this season.
    pub spent: i64,
    /// Where it halted before a move that was too long, and may go back to.
    pub strayed_from: Option<(Area, i64)>,
}

#[derive(Debug, Default)]
pub struct Season {
    pub halts: HashMap<String, Halt>,
    pub books: HashMap<Side, Sum>,
    /// The units that have conquered or plundered.
    pub raiders: HashSet<String>,
    pub attempts: Vec<Attempt>,
    /// The counties whose uprising has been reported as unfought.
    pub unfought: HashSet<Area>,
}

impl Season {
    /// Joins a season at any point, taking the moves so far on trust.
    pub fn resumed(law: &Law<'_>, realm: &Realm) -> Self {
        let mut season = Self::default();
        season.turn(realm);
        for (serial, halt) in &mut season.halts {
            let unit = &realm.units[serial];
            let cost = unit
                .post
                .as_ref()
                .and_then(|post| law.march(realm, unit, [post, &halt.at], Route::Anywhere));
            halt.spent = cost
                .unwrap_or_default()
                .min(law[Constant::MovementPoints].value);
        }
        season
    }

    /// Starts the next.
    pub fn turn(&mut self, realm: &Realm) {
        let halts = realm.units.iter().filter_map(|(serial, unit)| {
            Some((serial.clone(), Halt::at(unit.token.at.as_ref()?, 0)))
        });
        let books = realm.treasuries.values().map(|treasury| {
            let mut sum = Sum::default();
            sum.add(&say!("brought forward", "saldo anterior"), treasury.gold);
            (treasury.owner.clone(), sum)
        });
        *self = Self {
            halts: halts.collect(),
            books: books.collect(),
            unfought: std::mem::take(&mut self.unfought),
            ..Self::default()
        };
    }

    /// Whether a unit has moved this season, other than in retreat.
    pub fn has_marched(&self, token: &Token) -> bool {
        let halt = self.halts.get(&token.serial);
        halt.is_some_and(|halt| halt.spent > 0 || token.has_left(Some(&halt.at)))
    }

    pub fn note(&mut self, law: &Law<'_>, realm: &Realm, deed: &Deed) {
        match deed {
            Deed::Gold {
                side,
                reason,
                amount,
                ..
            } => self
                .books
                .entry(side.clone())
                .or_default()
                .add(&reason.name(), *amount),
            Deed::Owner {
                county,
                to: side,
                why: Cause::Conquest,
            }
            | Deed::Plunder { side, county, .. } => {
                let army = realm.units_in(county).filter(|unit| unit.owner == *side);
                self.raiders
                    .extend(army.map(|unit| unit.token.serial.clone()));
            }
            Deed::Agent(attempt) if attempt.roll.is_some() => self.attempts.push(attempt.clone()),
            Deed::Cross { unit } => {
                if let Some(halt) = self.halts.get_mut(unit) {
                    halt.spent = law[Constant::MovementPoints].value;
                }
            }
            Deed::PhaseEnds(Phase::Armies | Phase::CountyState) => {
                let risen = realm
                    .counties
                    .values()
                    .filter(|county| county.state.id == CountyState::UPRISING);
                self.unfought = risen.map(|county| county.id.clone()).collect();
            }
            _ => {}
        }
    }
}

impl Halt {
    pub fn at(area: &Area, spent: i64) -> Self {
        Self {
            at: area.clone(),
            spent,
            strayed_from: None,
        }
    }
}
