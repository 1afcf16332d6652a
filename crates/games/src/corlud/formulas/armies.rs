//! Experience, recovery, morale, leaders and wizards.

use super::Sum;
use crate::corlud::catalog::{Culture, LeaderRank, Level, Ref};
use crate::corlud::law::{Casting, Constant, Law, WizardRank};
use crate::corlud::realm::{Realm, Side, Unit, Wizard};

impl Law<'_> {
    pub fn level_of(&self, unit: &Unit) -> Option<&Ref<Level>> {
        self.levels.reached_with(unit.xp)
    }

    /// The levels at which units are sold, from the lowest.
    pub fn levels_for_sale(&self) -> impl Iterator<Item = &Ref<Level>> {
        let columns = self
            .densities
            .iter()
            .next()
            .map_or(0, |density| density.recruits.len());
        self.levels.iter().take(columns)
    }

    pub fn reformed_level(&self, unit: &Unit) -> Option<&Ref<Level>> {
        self.levels_for_sale()
            .filter(|level| level.min_xp.value <= unit.xp)
            .last()
    }

    /// How many special abilities a unit's level gives it.
    pub fn abilities(&self, unit: &Unit) -> i64 {
        self.level_of(unit)
            .map_or(0, |level| self.level_abilities.of(&level.id).value)
    }

    pub fn is_shattered(&self, unit: &Unit) -> bool {
        unit.casualties > self[Constant::Shattered].value
    }

    pub fn is_mounted(&self, unit: &Unit) -> bool {
        self.cavalry.get(&unit.id.troop).is_some_and(|is| ***is)
    }

    /// The experience that a unit is left with after recovering its casualties, if it does so
    /// this season.
    pub fn recovered(&self, realm: &Realm, unit: &Unit) -> Option<i64> {
        if unit.garrison {
            return Some(unit.xp);
        }
        let has_moved =
            unit.token.has_left(unit.post.as_ref()) || unit.crossing == realm.clock.turn;
        let ally = realm
            .county_of(&unit.token)
            .and_then(|county| county.ally.as_ref());
        let rests = realm.clock.is_winter() && !has_moved && ally != Some(&unit.owner);
        let each = self[Constant::CasualtiesPerXp].value.max(1);
        let lost = (unit.casualties + each - 1) / each;
        (rests && !unit.levy && !self.is_shattered(unit)).then_some((unit.xp - lost).max(1))
    }

    /// How a unit's morale changes as a season closes.
    pub fn morale_change(&self, realm: &Realm, unit: &Unit) -> i64 {
        let side = &unit.owner;
        let origin = unit.origin.as_ref().and_then(|area| realm.county(area));
        let is_orphan = origin.is_some_and(|county| county.owner != *side);
        let own = realm
            .county_of(&unit.token)
            .filter(|county| county.owner == *side);
        let is_cut_off =
            realm.home(side).is_none() || own.is_some_and(|county| realm.is_isolated(county));
        let is_supplied = unit
            .token
            .at
            .as_ref()
            .is_some_and(|area| realm.has_leader(side, area, "quartermaster"));

        let mut sum = Sum::default();
        self.add_constant(&mut sum, Constant::OriginLost, is_orphan);
        self.add_constant(&mut sum, Constant::CutOff, is_cut_off);
        self.add_constant(&mut sum, Constant::Quartermaster, is_cut_off && is_supplied);
        if !is_orphan && !is_cut_off {
            let room = (unit.id.morale.value - unit.morale).max(0);
            sum.add(
                Constant::MoraleRecovery.name(self),
                room.min(self[Constant::MoraleRecovery].value),
            );
        }
        sum.total.max(-unit.morale)
    }

    /// A side's units of a culture, and the leaders of one rank that they give.
    pub fn leaders_due(
        &self,
        realm: &Realm,
        side: &Side,
        culture: &Ref<Culture>,
        rank: &LeaderRank,
    ) -> Option<(i64, i64)> {
        let units = realm
            .field_army(side)
            .filter(|unit| unit.id.culture == *culture);
        let units = i64::try_from(units.count()).ok()?;
        Some((units, units.checked_div(rank.divisor(culture)?.value)?))
    }

    pub fn mastery(&self, wizard: &Wizard) -> Option<&Ref<WizardRank>> {
        self.masteries.iter().rfind(|rank| rank.min_xp <= wizard.xp)
    }

    /// A wizard's power points for a season.
    pub fn power(&self, wizard: &Wizard) -> i64 {
        wizard.id.power.value + self.mastery(wizard).map_or(0, |rank| rank.power.value)
    }

    /// How many spells a wizard may have learnt in libraries: one for each rank reached.
    pub fn studies(&self, wizard: &Wizard) -> i64 {
        self.masteries
            .iter()
            .map(|rank| i64::from(rank.min_xp <= wizard.xp))
            .sum()
    }

    pub fn casting(&self, total: i64) -> Option<&Ref<Casting>> {
        self.castings.get(self.result("ct12", total)?)
    }
}
