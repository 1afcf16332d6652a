//! Taxes, prices, upkeep and plunder.

use liege_rules::say;

use super::Sum;
use crate::corlud::catalog::{Density, Level, Ref, TableValue, UnitType};
use crate::corlud::law::{Constant, Law, TaxLevel};
use crate::corlud::realm::{County, Realm, Side, Unit};

/// A side's season, as Administration ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Books {
    pub takings: i64,
    pub tribute: i64,
    pub upkeep: i64,
    /// What the treasury gains, or pays if the rest is not enough.
    pub saved: i64,
}

impl Law<'_> {
    /// A percentage of some gold, rounded as the group has agreed.
    pub fn share(&self, percent: i64, gold: i64) -> i64 {
        let rounding = if self.is_on("round-up") { 99 } else { 0 };
        percent
            .saturating_mul(gold)
            .saturating_add(rounding)
            .div_euclid(100)
    }

    fn scale(&self, sum: &mut Sum, what: &liege_rules::Text, percent: i64) {
        sum.scale(what, percent, self.share(percent, sum.total));
    }

    fn normal_tax(&self, density: Option<&Ref<Density>>) -> Sum {
        let mut sum = Sum::default();
        if let Some(density) = density {
            sum.add_times(&density.name, self.base_tax.of(&density.id), 1);
        }
        sum
    }

    /// What a county pays at this level, with its works, its culture and the season's fortunes.
    pub fn tax(&self, realm: &Realm, county: &County, level: &Ref<TaxLevel>) -> Sum {
        let density = match self.is_on("unrest-taxes") {
            true => self.willing(county),
            false => Some(&county.density),
        };
        let mut sum = self.normal_tax(density);
        self.scale(&mut sum, &level.name, level.percent.value);
        sum.values.push(level.percent.clone());

        let mut bonuses: Vec<_> = county
            .working()
            .map(|work| (&work.name, &work.tax))
            .collect();
        let culture = &county.culture;
        let ruler = realm
            .treasury(&county.owner)
            .and_then(|it| it.culture.as_ref());
        if ruler == Some(culture) && culture.tax_terrains.contains(&county.terrain.id) {
            bonuses.push((&culture.name, &culture.tax_bonus));
        }
        bonuses.retain(|(_, bonus)| bonus.value != 0);
        let names = crate::corlud::wording::all_of(bonuses.iter().map(|(name, _)| *name));
        self.scale(
            &mut sum,
            &names,
            100 + bonuses.iter().map(|(_, bonus)| bonus.value).sum::<i64>(),
        );

        let fortunes = say!(
            "events, sabotage and spells",
            "sucesos, sabotajes y hechizos"
        );
        self.scale(&mut sum, &fortunes, (100 + county.tax_change).max(0));
        sum
    }

    fn tribute(&self, realm: &Realm, ally: &County) -> i64 {
        let normal = self
            .taxes
            .get(TaxLevel::NORMAL)
            .filter(|_| ally.state.taxes);
        let tax = normal.map_or(0, |level| self.tax(realm, ally, level).total);
        self.share(self[Constant::Tribute].value, tax)
    }

    pub fn price(&self, unit: &UnitType, level: &Ref<Level>) -> i64 {
        self.share(self.prices.of(&level.id).value, unit.cost.value)
    }

    /// The figures behind [`price`](Self::price).
    pub fn price_values<'a>(
        &'a self,
        unit: &'a UnitType,
        level: &Ref<Level>,
    ) -> [&'a TableValue; 2] {
        [&unit.cost, self.prices.of(&level.id)]
    }

    pub fn reinforcing(&self, unit: &Unit) -> Option<i64> {
        Some(self.share(unit.casualties, self.price(&unit.id, self.level_of(unit)?)))
    }

    pub fn reforming(&self, unit: &Unit) -> Option<i64> {
        let price = self.price(&unit.id, self.reformed_level(unit)?);
        Some(self.share(100 - self[Constant::ReformDiscount].value, price))
    }

    fn upkeep(&self, realm: &Realm, side: &Side) -> i64 {
        let worth = |unit: &Unit| {
            let equipment: i64 = unit.equipment.0.iter().map(|item| item.cost.value).sum();
            self.price(&unit.id, &unit.hired) + equipment
        };
        let army = realm
            .field_army(side)
            .map(worth)
            .fold(0, i64::saturating_add);
        self.share(self[Constant::Upkeep].value, army)
    }

    pub fn books(&self, realm: &Realm, side: &Side) -> Books {
        let takings = realm.counties_of(side).map(|county| county.takings).sum();
        let allies = realm
            .counties
            .values()
            .filter(|county| county.ally.as_ref() == Some(side));
        let tribute = allies.map(|ally| self.tribute(realm, ally)).sum();
        let upkeep = self.upkeep(realm, side);
        let left: i64 = takings + tribute - upkeep;
        let saved = self.share(self[Constant::Saved].value, left.max(0)) + left.min(0);
        Books {
            takings,
            tribute,
            upkeep,
            saved,
        }
    }

    pub fn plunder(&self, county: &County) -> Sum {
        let mut sum = self.normal_tax(Some(&county.density));
        self.scale(&mut sum, &county.terrain.name, county.terrain.plunder.value);
        sum
    }

    /// What a treasury loses with its home county.
    pub fn ransom(&self, gold: i64) -> i64 {
        self.share(self[Constant::TreasuryLost].value, gold.max(0))
    }
}
