//! A map that is a plain tabletop, with no grid.

use serde::Serialize;

use super::error::check_size;
use super::{Caption, MapError, Size, Tray};
use crate::{Renderer, Svg};

const TEMPLATE: &str = "templates/map/table.svg";

/// The contents of a tabletop map, in one language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TableArt {
    /// The size of the whole map.
    pub size: Size,
    /// The size of the playing surface, which starts at the top left.
    pub cloth: Size,
    /// The cloth's colour as `#rrggbb`, if it is not to be green.
    pub color: Option<String>,
    /// The title and note.
    pub caption: Caption,
    /// How many pixels make a unit of length, and what the unit is called.
    pub scale: Option<(u32, String)>,
    /// Its boxes and tracks.
    pub trays: Vec<Tray>,
}

impl TableArt {
    /// Renders the map as an SVG document.
    pub fn svg(&self, renderer: &Renderer) -> Result<Svg, MapError> {
        check_size(self.size, 1)?;
        Ok(renderer
            .template(TEMPLATE)?
            .render(self)?
            .with_palette_colors())
    }
}
