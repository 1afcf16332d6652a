//! The position of the turn tracker.

use crate::{GameData, State, Text};

/// One position of a game's turn tracker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turn {
    /// How many times the tracker moves on to get here from turn 1.
    pub index: i64,
    /// The names of all its levels, as in `Year 2, Spring`.
    pub name: Text,
    /// The name of each level, slowest first.
    pub levels: Vec<Text>,
}

impl Turn {
    /// The turn that `state` is in, unless the game has no tracker or the state does not say.
    pub fn of(data: &GameData, state: &State) -> Option<Self> {
        let (mut index, mut levels) = (0_i64, Vec::new());
        for (level, table) in &data.turn {
            let value = state.properties.get(level)?;
            if let Some(table) = table {
                let rows = &data.tables.get(table)?.rows;
                let (at, (_, row)) = (0..)
                    .zip(rows)
                    .find(|(_, (id, row))| *id == value || row.name.matches(value))?;
                let count = i64::try_from(rows.len()).ok()?;
                index = index.saturating_mul(count).saturating_add(at);
                levels.push(row.name.clone());
            } else {
                index = index.saturating_add(value.parse::<i64>().ok()?.saturating_sub(1));
                let name = |lang| {
                    data.turn_names
                        .get(level)
                        .map_or(&**level, |it| it.get(lang))
                };
                levels.push(Text::each(|lang| format!("{} {value}", name(lang))));
            }
        }
        (!levels.is_empty()).then(|| Self {
            index,
            name: joined(&levels),
            levels,
        })
    }

    /// The name of its `depth` slowest levels.
    pub fn name_to(&self, depth: usize) -> Text {
        joined(self.levels.get(..depth).unwrap_or(&self.levels))
    }
}

fn joined(levels: &[Text]) -> Text {
    Text::each(|lang| {
        let names: Vec<_> = levels.iter().map(|level| level.get(lang)).collect();
        names.join(", ")
    })
}
