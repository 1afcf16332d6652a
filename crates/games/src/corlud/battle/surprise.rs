//! The roll for surprise.

use liege_rules::{Text, say};

use super::field::{Field, Opening, Role};
use super::tables::Surprise;

/// What a side adds to its D10, each with its reason.
pub fn modifiers(field: &Field<'_>, role: Role) -> Vec<(Text, i64)> {
    let (table, terrain) = (&field.tables.surprise, &field.marker.terrain.id);
    let army = field.army(role);
    let seen = army.clone().filter(|unit| !unit.can("scouts")).count() as i64;
    let at_home = table.grounds.iter().filter(|(ground, cultures, _)| {
        let natives = army
            .clone()
            .filter(|it| cultures.contains(&it.unit.culture.id));
        ground == terrain && 2 * natives.count() > army.clone().count()
    });
    let is_blind = role == Role::Attacker && !field.favours("scouted", role);
    let is_open =
        role == Role::Defender && (*terrain == table.open_terrain || field.has_work("road"));
    let all = [
        (
            say!("leader", "líder"),
            field.command(role) * table.per_leader_level,
        ),
        (say!("numbers", "tamaño"), table.for_numbers(seen)),
        (
            say!("terrain", "terreno"),
            at_home.map(|(.., bonus)| bonus).sum(),
        ),
        (
            say!("not scouted", "sin explorar"),
            table.blind * i64::from(is_blind),
        ),
        (
            say!("plains or road", "llanura o carretera"),
            table.open * i64::from(is_open),
        ),
        (say!("cunning", "astucia"), field.gift(role, "cunning")),
        (
            say!("mist", "niebla"),
            field.tables.worth("mist", field.favours("mist", role)),
        ),
    ];
    all.into_iter().filter(|&(_, value)| value != 0).collect()
}

/// A total below 1 counts as 1, or nothing could double it.
pub fn total(die: i64, modifiers: &[(Text, i64)]) -> i64 {
    (die + modifiers.iter().map(|(_, value)| value).sum::<i64>()).max(1)
}

impl Surprise {
    fn for_numbers(&self, units: i64) -> i64 {
        ((units - self.free_units).max(0) * self.per_unit).max(self.worst_size)
    }

    pub fn opening(&self, attacker: i64, defender: i64) -> Opening {
        let (winner, high, low) = if attacker >= defender {
            (Role::Attacker, attacker, defender)
        } else {
            (Role::Defender, defender, attacker)
        };
        if high >= low * self.ambush {
            Opening::Ambush(winner)
        } else if high >= low * self.sufficient {
            Opening::Surprise(winner)
        } else {
            Opening::Even
        }
    }
}
