//! A way across a map, as a finding shows it.

use crate::text::say;
use crate::{Fraction, Text};

/// A longer way is written with its middle left out.
const MAX_WRITTEN: usize = 14;

/// A way that a piece could take, or a line of sight.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Path {
    /// The name of its map.
    pub map: Text,
    /// The names of its places, with both ends.
    pub places: Vec<Text>,
    /// Its cost, unless it is a line of sight.
    pub cost: Option<Fraction>,
    /// The first thing that blocks it.
    pub obstacle: Option<Obstacle>,
}

/// What blocks a [`Path`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Obstacle {
    /// The index of the first place that cannot be entered. It is never 0.
    pub at: usize,
    /// The reason, if the rule gives one.
    pub because: Option<Text>,
}

impl Path {
    /// What sort of path it is.
    pub fn label(&self) -> Text {
        match (self.cost, &self.obstacle) {
            (None, _) => say!("line of sight", "línea de visión"),
            (_, None) => say!("cheapest way", "camino más barato"),
            (_, Some(_)) => say!("blocked way", "camino cortado"),
        }
    }

    /// Its places, its cost and what blocks it.
    pub fn describe(&self) -> Text {
        let count = self.places.len();
        let is_written =
            |at: usize| count <= MAX_WRITTEN || at.min(count - 1 - at) < MAX_WRITTEN / 2 - 1;
        let mut text = Text::each(|lang| {
            let names = self.places.iter().enumerate();
            let names = names.map(|(at, it)| if is_written(at) { it.get(lang) } else { "…" });
            let mut names = Vec::from_iter(names);
            names.dedup();
            names.join(" → ")
        });
        if let Some(cost) = self.cost {
            text = say!(
                "{text}, at a cost of {cost}",
                "{text}, con un coste de {cost}",
                text = text
            );
        }
        let Some(Obstacle { at, because }) = &self.obstacle else {
            return text;
        };
        text = say!(
            "{text}; blocked from {left} to {entered}",
            "{text}; cortado de {left} a {entered}",
            text = text,
            left = self.places[at - 1],
            entered = self.places[*at]
        );
        match because {
            Some(why) => say!("{text}: {why}", "{text}: {why}", text = text, why = why),
            None => text,
        }
    }
}
