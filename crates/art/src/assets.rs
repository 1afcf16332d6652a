//! The files that drawing reads, and the caches of what has been worked out from them.

use std::sync::Arc;

use crate::bitmap::Bitmap;
use crate::collage::{self, Scrap};
use crate::fonts::Fonts;
use crate::measure::Extent;
use crate::memo::Memo;
use crate::resolve::Resolved;
use crate::shaping::Shaper;
use crate::{Error, ErrorKind, Files, Font, Svg, files};

/// How many resolved SVG files are kept. A symbol takes one place for each of its colours.
const MOST_RESOLVED: usize = 256;

/// Everything that drawing reads, and what has been learnt from it so far.
pub(crate) struct Assets {
    pub files: Box<dyn Files>,
    pub fonts: Fonts,
    pub extents: Memo<(Font, String), Extent>,
    pub shapers: Memo<Font, Option<Arc<Shaper>>>,
    pub scraps: Memo<String, Arc<Scrap>>,
    /// By path, default paint, and how many images it is inside.
    pub resolved: Memo<(String, String, usize), Arc<Resolved>>,
    images: Memo<String, Asset>,
}

/// An image file.
#[derive(Clone)]
pub(crate) enum Asset {
    Vector(Arc<Svg>),
    Bitmap(Bitmap),
}

impl Assets {
    pub fn new(files: Box<dyn Files>, fonts: &[String]) -> Result<Self, Error> {
        Ok(Self {
            fonts: Fonts::load(&*files, fonts)?,
            files,
            extents: Memo::new(),
            shapers: Memo::new(),
            scraps: Memo::at_most(collage::MOST_KEPT),
            resolved: Memo::at_most(MOST_RESOLVED),
            images: Memo::new(),
        })
    }

    pub fn image(&self, path: &str) -> Result<Asset, ErrorKind> {
        self.images.get_or_try(files::plain(path), || {
            Asset::new(&files::plain(path), files::read(&*self.files, path)?)
        })
    }
}

impl Asset {
    pub fn new(path: &str, bytes: Vec<u8>) -> Result<Self, ErrorKind> {
        if Bitmap::is_one(&bytes) {
            return Bitmap::new(path, bytes).map(Self::Bitmap);
        }
        match liege_text::decode(&bytes) {
            text if text.contains("<svg") => Ok(Self::Vector(Arc::new(Svg::new(path, text)))),
            _ => Err(ErrorKind::bad_file(
                path,
                "it is not a PNG, JPEG, GIF or uncompressed SVG image",
            )),
        }
    }
}
