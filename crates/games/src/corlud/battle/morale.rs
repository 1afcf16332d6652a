//! What temples, leaders, allies and enemies do to a unit's morale in a battle.

use super::field::{Field, Fighter};

pub fn modifier(field: &Field<'_>, fighter: &Fighter<'_>) -> i64 {
    let (tables, role, unit) = (field.tables, fighter.role, fighter.unit);
    let felt = tables.feelings.iter().filter(|feeling| {
        // War trolls hearten other trolls, not themselves.
        let applies =
            feeling.culture == unit.culture.id && !feeling.beside_breeds.contains(&unit.breed.id);
        let beside = field.army(role).any(|ally| {
            feeling.beside.contains(&ally.unit.culture.id)
                || feeling.beside_breeds.contains(&ally.unit.breed.id)
        });
        let led = field
            .captains(role)
            .any(|it| feeling.led_by.contains(&it.culture.id));
        let against = field
            .army(role.foe())
            .any(|foe| feeling.against.contains(&foe.unit.culture.id));
        applies && (beside || led || against)
    });
    felt.map(|feeling| feeling.morale).sum::<i64>()
        + tables.temple * i64::from(field.has_work("temple"))
        + field.gift(role, "inspiring")
        + tables.worth("steadfast", fighter.can("steadfast"))
}
