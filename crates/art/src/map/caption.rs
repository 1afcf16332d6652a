//! The title, note and legend of a map.

use serde::Serialize;

use super::TerrainStyle;

/// The words around a map, in one language. Whatever is empty is not drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Caption {
    /// The name of the map.
    pub title: String,
    /// A line under the title.
    pub subtitle: String,
    /// Small print, such as a credit.
    pub note: String,
    /// The looks to explain, each with its explanation.
    pub legend: Vec<(TerrainStyle, String)>,
}
