//! A map that is the designer's own picture.

use serde::Serialize;

use super::error::check_size;
use super::ways::WaysContext;
use super::{MapError, Point, Size, Tray, Ways, path};
use crate::{Renderer, Svg};

const TEMPLATE: &str = "templates/map/image.svg";
/// The most pixels of a bitmap that is drawn as an image of the document. A larger one is its backdrop.
const MAX_INLINE_PIXELS: u64 = 50_000_000;

/// The contents of a map that is a picture, with what is drawn over and under it, in one language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageArt {
    /// The size of the whole map.
    pub size: Size,
    /// The PNG, JPEG or SVG file.
    pub path: String,
    /// The file's own size, unless it is SVG.
    pub bitmap_size: Option<Size>,
    /// The size at which the file is drawn, from the top left.
    pub image: Size,
    /// Closed lines to draw over it.
    pub outlines: Vec<Vec<Point>>,
    /// Straight lines to draw over it.
    pub links: Vec<[Point; 2]>,
    /// Words to write over it, each with the middle of its baseline and its height.
    pub labels: Vec<(String, Point, u32)>,
    /// Roads and rivers to draw over it.
    pub ways: Ways,
    /// The boxes and tracks to draw, which the picture does not already show.
    pub trays: Vec<Tray>,
}

#[derive(Serialize)]
struct ImageMapContext<'a> {
    size: Size,
    path: &'a str,
    is_backdrop: bool,
    image: Size,
    lines: String,
    labels: &'a [(String, Point, u32)],
    ways: WaysContext,
    trays: &'a [Tray],
}

impl ImageArt {
    /// Renders the map as an SVG document.
    pub fn svg(&self, renderer: &Renderer) -> Result<Svg, MapError> {
        check_size(self.size, 1)?;
        let is_backdrop = (self.bitmap_size)
            .is_some_and(|it| it.pixels().max(self.size.pixels()) > MAX_INLINE_PIXELS);
        let outlines = self.outlines.iter().cloned().map(path::closed);
        let context = ImageMapContext {
            size: self.size,
            path: &self.path,
            is_backdrop,
            image: self.image,
            lines: outlines
                .chain(self.links.iter().copied().map(path::open))
                .collect(),
            labels: &self.labels,
            ways: self.ways.context(1.0),
            trays: &self.trays,
        };
        let mut svg = renderer.template(TEMPLATE)?.render(&context)?;
        svg.backdrop = is_backdrop.then(|| (self.path.clone(), self.image));
        Ok(svg)
    }
}
