//! The changes to a piece or a property between two moments of a game.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::position::{OFFBOARD, Piece, Properties, VASSAL_PROPERTIES};

/// A change to one piece. An arrival has no `from`, and a loss has no `to`. A piece that becomes
/// hidden looks like a loss.
#[derive(Debug, Serialize)]
pub struct PieceChange {
    pub id: String,
    pub name: String,
    /// The piece's earlier name, if it was renamed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<String>,
    pub from: Option<Place>,
    pub to: Option<Place>,
    pub properties: Vec<ValueChange>,
}

/// Where a piece is.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    pub map: Option<String>,
    pub x: i32,
    pub y: i32,
    pub location: Option<String>,
}

/// A change to one property. `None` means that the property is not set.
#[derive(Debug, Serialize)]
pub struct ValueChange {
    pub name: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl PieceChange {
    /// Compares two states of a piece. `None` if nothing changed that a player would notice.
    pub fn between(before: Option<&Piece>, after: Option<&Piece>) -> Option<Self> {
        let latest = after.or(before)?;
        let mut properties = Vec::new();
        if let Some((before, after)) = before
            .zip(after)
            .filter(|(a, b)| !a.concealed && !b.concealed)
        {
            let is_unknown = |name: &String| {
                before.unevaluated.contains(name) || after.unevaluated.contains(name)
            };
            properties = value_changes(&before.properties, &after.properties);
            properties.extend(value_changes(&before.unnamed, &after.unnamed));
            properties.retain(|change| {
                !VASSAL_PROPERTIES.contains(&&*change.name) && !is_unknown(&change.name)
            });
        }
        let change = Self {
            id: before
                .filter(|_| latest.concealed)
                .unwrap_or(latest)
                .id
                .clone(),
            name: latest.plain_name(),
            was: before
                .map(|before| &before.name)
                .filter(|name| **name != latest.name)
                .cloned(),
            from: before.map(Place::of),
            to: after.map(Place::of),
            properties,
        };
        (change.from != change.to || change.was.is_some() || !change.properties.is_empty())
            .then_some(change)
    }
}

impl Place {
    pub fn of(piece: &Piece) -> Self {
        Self {
            map: piece.map.clone(),
            x: piece.x,
            y: piece.y,
            location: piece.location.clone(),
        }
    }

    /// The name of the location, unless it is blank or `offboard`.
    pub fn name(&self) -> Option<&str> {
        self.location
            .as_deref()
            .filter(|name| !matches!(name.trim(), "" | OFFBOARD))
    }

    /// The name of the location, or else its pixel coordinates.
    pub fn label(&self) -> String {
        self.name()
            .map_or_else(|| format!("({}, {})", self.x, self.y), String::from)
    }
}

/// The properties whose values differ, sorted by name.
pub fn value_changes(before: &Properties, after: &Properties) -> Vec<ValueChange> {
    let names: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let changed = names
        .into_iter()
        .filter(|name| before.get(*name) != after.get(*name));
    let change = |name: &String| ValueChange {
        name: name.clone(),
        before: before.get(name).cloned(),
        after: after.get(name).cloned(),
    };
    changed.map(change).collect()
}
