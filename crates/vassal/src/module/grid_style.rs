//! The settings by which Vassal draws a hex or square grid.

use crate::Element;

/// How a grid is drawn. A colour is written as in `0,0,0`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct GridStyle {
    /// The colour of its lines, if they are drawn.
    pub lines: Option<String>,
    /// The colour and the font size of its cells' names, if they are drawn.
    pub names: Option<(String, i32)>,
}

/// All styles are equal, since two grids are the same if they name the same places.
impl PartialEq for GridStyle {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl GridStyle {
    pub(super) fn read(grid: &Element) -> Self {
        let color = |of: &Element| {
            let color = of.get("color").unwrap_or("0,0,0");
            of.flag_or("visible", false).then(|| color.to_owned())
        };
        let numbering = grid.flattened_children().pop();
        Self {
            lines: color(grid),
            names: numbering.and_then(|it| Some((color(it)?, it.number_or("fontSize", 9)))),
        }
    }
}
