//! Where the turn tracker stands.

use crate::{GameData, State, Text};

/// One position of a game's turn tracker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turn {
    /// How many times the tracker moves on to get here from turn 1.
    pub index: i64,
    /// Its named levels and then its numbers, as in `Spring 2`.
    pub name: Text,
}

impl Turn {
    /// The turn that `state` is in, unless the game has no tracker or the state does not say.
    pub fn of(data: &GameData, state: &State) -> Option<Self> {
        let (mut index, mut names, mut numbers) = (0_i64, Vec::new(), Vec::new());
        for (level, table) in &data.turn {
            let value = state.properties.get(level)?;
            if let Some(table) = table {
                let rows = &data.tables.get(table)?.rows;
                let (at, (_, row)) = (0..)
                    .zip(rows)
                    .find(|(_, (id, row))| *id == value || row.name.matches(value))?;
                let count = i64::try_from(rows.len()).ok()?;
                index = index.saturating_mul(count).saturating_add(at);
                names.push(&row.name);
            } else {
                index = index.saturating_add(value.parse::<i64>().ok()?.saturating_sub(1));
                numbers.push(value.as_str());
            }
        }
        let name = Text::each(|lang| {
            let words = names.iter().map(|name| name.get(lang));
            let words: Vec<_> = words.chain(numbers.iter().copied()).collect();
            words.join(" ")
        });
        (!data.turn.is_empty()).then_some(Self { index, name })
    }
}
