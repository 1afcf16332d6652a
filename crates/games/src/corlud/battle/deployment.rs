//! Where and when each force enters. The attacker's edge is the west.

use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::field::{Field, Opening, Role, word};
use super::tables::Zones;
use crate::corlud::campaign::Place;

/// On a grid of flat hexes whose even columns lie half a hex lower.
#[derive(Clone, Copy, Debug)]
pub struct Hex {
    pub column: i64,
    row: i64,
}

impl Hex {
    pub fn at(place: &Place<'_>) -> Option<Self> {
        let Place::Battlefield { hex: Some(name) } = place else {
            return None;
        };
        let (column, row) = name.split_at_checked(name.len() / 2)?;
        Some(Self {
            column: column.parse().ok()?,
            row: row.parse().ok()?,
        })
    }

    pub fn distance(self, other: Self) -> i64 {
        let half_hexes_down = |hex: Self| 2 * hex.row + i64::from(hex.column % 2 == 0);
        let across = (self.column - other.column).abs();
        let down = (half_hexes_down(self) - half_hexes_down(other)).abs();
        across + (down - across).max(0) / 2
    }
}

impl Zones {
    /// The columns in which a side may deploy.
    pub fn of(&self, role: Role, opening: Opening) -> RangeInclusive<i64> {
        let depth = match (opening, role) {
            (Opening::Ambush(winner), _) if winner == role => self.columns,
            (Opening::Ambush(_), _) => return self.columns / 4 + 1..=self.columns * 3 / 4,
            (Opening::Surprise(winner), _) if winner == role => self.columns / 2,
            (_, Role::Attacker) => self.attacker,
            (_, Role::Defender) => self.defender,
        };
        match role {
            Role::Attacker => 1..=depth,
            Role::Defender => self.columns + 1 - depth..=self.columns,
        }
    }
}

/// The turn on which the force from each county is due: 0 for the one that a D100 picks.
pub fn arrivals(
    field: &Field<'_>,
    dice: &mut dyn Iterator<Item = i64>,
) -> Option<IndexMap<String, i64>> {
    let mut forces = field.neighbours();
    forces.retain(|county| {
        let mut posts = field
            .army(Role::Attacker)
            .filter_map(|unit| word(unit.token(), "post"));
        posts.any(|post| post == *county)
    });
    let count = forces.len() as i64;
    let first = if count > 1 {
        (dice.next()? - 1) * count / 100
    } else {
        0
    };
    let due = |(index, county)| {
        let late = index != first;
        Some((
            county,
            if late {
                1 + dice.next()? + field.tables.late_arrival
            } else {
                0
            },
        ))
    };
    (0..).zip(forces).map(due).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_follow_the_stagger_of_the_columns() {
        let hex = |name| Hex::at(&Place::Battlefield { hex: Some(name) }).unwrap();
        for (from, to, hexes) in [
            ("0101", "0201", 1),
            ("0101", "0202", 2),
            ("0201", "0302", 1),
            ("1503", "2005", 5),
            ("1503", "2006", 6),
            ("2003", "2008", 5),
        ] {
            assert_eq!(hex(from).distance(hex(to)), hexes, "{from} to {to}");
        }
    }
}
