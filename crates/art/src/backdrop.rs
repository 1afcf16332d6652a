//! Draws a document over a bitmap that is too large to be one of its images.
//!
//! The bitmap is held once, at three bytes a pixel, and the document is drawn over it a band at a time.

use image::{RgbImage, imageops};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use crate::{Error, ErrorKind, Picture, Size, bitmap};

const BAND_ROWS: u32 = 1024;

/// Draws `tree` over the `file` at `path`, which is shown at `size` from the top left. With nothing over
/// it, the result is the file itself.
pub(crate) fn draw(path: &str, file: &[u8], size: Size, tree: &Tree) -> Result<Picture, Error> {
    let (whole, own) = (
        tree.size().to_int_size(),
        bitmap::opaque_pixels(path, file)?,
    );
    let whole = Size::new(whole.width(), whole.height());
    let is_bare =
        crate::rasterize::is_empty(tree.root()) && own.dimensions() == (whole.width, whole.height);
    if let Some(bytes) = bitmap::as_portable(path, file)?.filter(|_| is_bare) {
        return Ok(Picture {
            size: whole,
            bytes,
            is_blank: false,
        });
    }
    let (Size { width, height }, is_jpeg) = (size, bitmap::is_jpeg(file));
    let scaled = match own {
        same if same.dimensions() == (width, height) => same,
        large if large.width() > width => imageops::thumbnail(&large, width, height),
        small => imageops::resize(&small, width, height, imageops::Triangle),
    };
    let mut pixels = extended(scaled, whole)?;
    let row_length = 3 * whole.width as usize;
    for (band, rows) in (0..).zip(pixels.chunks_mut(row_length * BAND_ROWS as usize)) {
        let mut over = Pixmap::new(whole.width, BAND_ROWS).ok_or(whole.too_large())?;
        let up = Transform::from_translate(0.0, -((band * BAND_ROWS) as f32));
        resvg::render(tree, up, &mut over.as_mut());
        let pairs = rows.as_chunks_mut::<3>().0.iter_mut().zip(over.pixels());
        for (under, top) in pairs.filter(|(_, top)| top.alpha() > 0) {
            for (under, own) in under.iter_mut().zip([top.red(), top.green(), top.blue()]) {
                *under = own + (u16::from(*under) * u16::from(u8::MAX - top.alpha()) / 255) as u8;
            }
        }
    }
    Ok(Picture::of_rgb(&pixels, is_jpeg)?)
}

/// The pixels, with room added in place at the right and the bottom.
fn extended(pixels: RgbImage, to: Size) -> Result<RgbImage, ErrorKind> {
    let [old, new] = [pixels.width(), to.width].map(|it| 3 * it as usize);
    let (rows, mut samples) = (pixels.height() as usize, pixels.into_raw());
    samples.reserve_exact((new * to.height as usize).saturating_sub(samples.len()));
    samples.resize(new * to.height as usize, 0);
    for row in (0..rows).rev().filter(|_| old != new) {
        samples.copy_within(row * old..(row + 1) * old, row * new);
    }
    RgbImage::from_raw(to.width, to.height, samples).ok_or(to.too_large())
}
