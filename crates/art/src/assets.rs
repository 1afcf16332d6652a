//! The files, fonts and images that drawing reads.

use std::sync::Arc;

use crate::bitmap::Bitmap;
use crate::cache::Cache;
use crate::fonts::Fonts;
use crate::{Error, ErrorKind, Files, Svg, files};

/// A module's files and fonts, with a cache of the images loaded so far.
pub(crate) struct Assets {
    pub files: Box<dyn Files>,
    pub fonts: Fonts,
    images: Cache<String, Asset>,
}

/// A loaded image file.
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
            images: Cache::new(),
        })
    }

    /// Loads the image at `path`, or takes it from the cache.
    pub fn image(&self, path: &str) -> Result<Asset, ErrorKind> {
        self.images.get_or_try_insert(&files::normalize(path), || {
            Asset::new(&files::normalize(path), files::read(&*self.files, path)?)
        })
    }
}

impl Asset {
    pub fn new(path: &str, bytes: Vec<u8>) -> Result<Self, ErrorKind> {
        if Bitmap::is_bitmap(&bytes) {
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
