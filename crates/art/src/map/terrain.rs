//! What a map shows, apart from its shapes.

use serde::Serialize;

/// How the ground of an area or a hex is painted.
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
    /// Every look.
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

    /// The word that names this look in a game's source.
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

    /// The look that a word names.
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|look| look.id() == id)
    }
}

/// How a place is painted: with scenery, in a colour of its own, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TerrainStyle {
    /// Its scenery, and its colour unless it has one.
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
