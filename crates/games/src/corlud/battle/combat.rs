//! What the rulebook adds to any way of fighting: castles, rams, toughness and experience.

use super::field::{Field, Fighter, Role, Standing, flag};
use super::tables::Tables;

impl Tables {
    /// The casualties that count against a unit of this culture. A fraction takes a D100.
    pub fn casualties_taken(
        &self,
        culture: &str,
        inflicted: i64,
        dice: &mut dyn Iterator<Item = i64>,
    ) -> Option<i64> {
        let hundredths = inflicted * self.traits.get(culture).map_or(100, |it| it.casualties);
        let fraction = hundredths % 100;
        Some(hundredths / 100 + i64::from(fraction > 0 && dice.next()? < fraction))
    }
}

/// A unit's casualties, as a percentage, once it has lost these soldiers.
pub fn after_losing(casualties: i64, lost: i64, soldiers: i64) -> i64 {
    (casualties + lost * 100 / soldiers).min(100)
}

impl Field<'_> {
    /// Whether the defenders are behind an unbroken gate.
    pub fn is_walled(&self) -> bool {
        self.has_work("castle") && self.gate < self.tables.gate
    }

    pub fn can_ram(&self, unit: &Fighter<'_>) -> bool {
        unit.role == Role::Attacker
            && unit.standing == Standing::Afield
            && !self.tables.cavalry.contains(&unit.troop)
    }

    /// What a unit gains when the battle ends.
    pub fn experience(&self, fighter: &Fighter<'_>) -> i64 {
        let learns = !fighter.unit.is_garrison && !flag(fighter.token(), "levy");
        let fought = matches!(fighter.standing, Standing::Afield | Standing::Fled);
        i64::from(learns && fought && fighter.casualties < 100)
            * (self.tables.experience.battle + fighter.earned)
    }

    /// How many of a side's units were destroyed or driven off.
    pub fn losses(&self, role: Role) -> i64 {
        let is_lost = |unit: &&Fighter<'_>| {
            matches!(unit.standing, Standing::Fled | Standing::Eliminated) || unit.casualties >= 100
        };
        self.army(role).filter(is_lost).count() as i64
    }
}
