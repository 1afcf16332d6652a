//! The kinds of terrain that can be drawn, and the style of a place.

use serde::Serialize;

/// A kind of terrain, which sets the colour and scenery of an area or a hex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Terrain {
    /// Grass and fields.
    #[default]
    Plains,
    /// Trees.
    Forest,
    /// Peaks.
    Mountain,
    /// Rounded hills.
    Hills,
    /// Reeds and pools.
    Marsh,
    /// Dunes.
    Desert,
    /// Open water.
    Water,
    /// Houses.
    Town,
}

impl Terrain {
    /// Every kind of terrain.
    pub const ALL: &[Self] = &[
        Self::Plains,
        Self::Forest,
        Self::Mountain,
        Self::Hills,
        Self::Marsh,
        Self::Desert,
        Self::Water,
        Self::Town,
    ];

    /// The name of this terrain in a game's source.
    pub fn id(self) -> &'static str {
        match self {
            Self::Plains => "plains",
            Self::Forest => "forest",
            Self::Mountain => "mountain",
            Self::Hills => "hills",
            Self::Marsh => "marsh",
            Self::Desert => "desert",
            Self::Water => "water",
            Self::Town => "town",
        }
    }

    /// The terrain with this name in a game's source.
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|look| look.id() == id)
    }
}

/// How a place is painted: with scenery, in a colour of its own, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TerrainStyle {
    /// The terrain that sets its scenery, and also its colour if `color` is `None`.
    pub look: Option<Terrain>,
    /// Its colour, as `#rrggbb`.
    pub color: Option<String>,
}

impl From<Terrain> for TerrainStyle {
    fn from(look: Terrain) -> Self {
        Self {
            look: Some(look),
            color: None,
        }
    }
}
