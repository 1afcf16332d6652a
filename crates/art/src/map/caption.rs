//! The title, note and legend of a map.

use serde::Serialize;

use super::TerrainStyle;

/// The text around a map, in one language. An empty part is not drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Caption {
    /// The name of the map.
    pub title: String,
    /// A line under the title.
    pub subtitle: String,
    /// Small print, such as a credit.
    pub note: String,
    /// The legend's entries: each style, with its label.
    pub legend: Vec<(TerrainStyle, String)>,
}
