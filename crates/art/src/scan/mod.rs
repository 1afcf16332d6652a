//! Scanned or published art: the grid that is printed on a map, and the counters on a sheet.

mod grid;
mod ink;
mod lattice;
mod periods;
mod ridges;
mod sheet;

use image::RgbImage;

pub use grid::PrintedGrid;

use crate::bitmap::{self, Bitmap};
use crate::map::Rect;
use crate::rasterize::SMALLEST_JPEG;
use crate::{Error, ErrorKind, Picture, Size};

/// The pixels of a PNG, JPEG or GIF file, upright and on white.
pub struct Scan {
    pixels: RgbImage,
    is_jpeg: bool,
}

impl Scan {
    /// Decodes a file. `path` names it in errors.
    pub fn new(path: &str, file: &[u8]) -> Result<Self, Error> {
        if !Bitmap::is_bitmap(file) {
            return Err(ErrorKind::bad_file(path, "it is not a PNG, JPEG or GIF image").into());
        }
        let is_jpeg = bitmap::is_jpeg(file);
        Ok(Self {
            pixels: bitmap::opaque_pixels(path, file)?,
            is_jpeg,
        })
    }

    /// Its size.
    pub fn size(&self) -> Size {
        Size::new(self.pixels.width(), self.pixels.height())
    }

    /// The grid of hexes or squares that is printed on it, if one can be made out.
    pub fn grid(&self) -> Option<PrintedGrid> {
        PrintedGrid::find(&self.pixels)
    }

    /// Its counters or cards, block by block and all of one size. That is found too, unless it is `given`.
    /// There are none if it is in doubt.
    pub fn counters(&self, given: Option<Size>) -> Vec<Rect> {
        sheet::counters(&self.pixels, given)
    }

    /// Where counters that are `expected` on a sheet of backs lie on it. `None` if they do not fit its print.
    pub fn aligned(&self, expected: &[Rect]) -> Option<Vec<Rect>> {
        sheet::aligned(&self.pixels, expected)
    }

    /// A JPEG that shows where these counters are cut.
    pub fn proof(&self, counters: &[Rect]) -> Result<Picture, Error> {
        Ok(Picture::of_rgb(
            &sheet::proof(&self.pixels, counters),
            true,
        )?)
    }

    /// The picture of one counter, or `None` if it is blank. A card from a JPEG stays one.
    pub fn cut(&self, counter: Rect) -> Result<Option<Picture>, Error> {
        let pixels = sheet::crop(&self.pixels, counter);
        if sheet::is_blank(&pixels) {
            return Ok(None);
        }
        let is_jpeg = self.is_jpeg && counter.size().pixels() >= SMALLEST_JPEG;
        Ok(Some(Picture::of_rgb(&pixels, is_jpeg)?))
    }
}
