//! Holding boxes and tracks, which any map may have.

use serde::Serialize;

use super::Rect;

/// A holding box, or a track of spaces, in one language.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tray {
    /// The name that is written along its top.
    pub name: String,
    /// Its colour as `#rrggbb`, if it is not to have the frame's.
    pub color: Option<String>,
    /// A track's spaces, each with its label.
    pub spaces: Vec<(Rect, String)>,
    rect: Rect,
    floor: Rect,
}

impl Tray {
    /// The height of the strip for its name.
    pub const NAME_STRIP: u32 = 36;
    /// The width of the border on its other three sides.
    pub const RIM: u32 = 5;

    /// A box that fills `rect`.
    pub fn new(name: impl Into<String>, rect: Rect) -> Self {
        Self {
            name: name.into(),
            color: None,
            spaces: Vec::new(),
            rect,
            floor: Self::floor(rect),
        }
    }

    pub(super) fn rect(&self) -> Rect {
        self.rect
    }

    /// The part of a box under its name, where pieces go.
    pub fn floor(rect: Rect) -> Rect {
        let inside = rect.grown(-Self::RIM.cast_signed());
        let top = rect.y + Self::NAME_STRIP.cast_signed();
        Rect::between(inside.x, top, inside.right(), inside.bottom())
    }
}
