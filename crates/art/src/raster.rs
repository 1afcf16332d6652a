//! From a resolved SVG tree to PNG bytes.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use crate::ErrorKind;

pub(crate) const MAX_SIDE: u32 = 16_384;
pub(crate) const MAX_PIXELS: u64 = 100_000_000;

/// The size of a picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// Across.
    pub width: u32,
    /// Down.
    pub height: u32,
}

/// A finished picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Png {
    /// Its size.
    pub size: Size,
    /// The PNG file, in 8-bit RGBA, or RGB if it is opaque.
    pub bytes: Vec<u8>,
}

impl Size {
    /// The size `width` by `height`.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub(crate) fn of(tree: &Tree) -> Result<Self, ErrorKind> {
        let size = tree.size().to_int_size();
        Self::within_limits(size.width(), size.height())
    }

    pub(crate) fn within_limits(width: u32, height: u32) -> Result<Self, ErrorKind> {
        if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(ErrorKind::TooLarge { width, height });
        }
        Ok(Self { width, height })
    }

    fn too_large(self) -> ErrorKind {
        let Self { width, height } = self;
        ErrorKind::TooLarge { width, height }
    }
}

impl Png {
    pub(crate) fn draw(tree: &Tree) -> Result<Self, ErrorKind> {
        let size = Size::of(tree)?;
        let mut pixmap = Pixmap::new(size.width, size.height).ok_or(size.too_large())?;
        resvg::render(tree, Transform::identity(), &mut pixmap.as_mut());
        Self::encode(size, &pixmap.take_demultiplied())
    }

    pub(crate) fn encode(size: Size, rgba: &[u8]) -> Result<Self, ErrorKind> {
        let pixels = rgba.as_chunks::<4>().0;
        let rgb: Option<Vec<[u8; 3]>> = (pixels.iter())
            .map(|&[red, green, blue, alpha]| (alpha == u8::MAX).then_some([red, green, blue]))
            .collect();
        let (samples, color) = match &rgb {
            Some(rgb) => (rgb.as_flattened(), ExtendedColorType::Rgb8),
            None => (rgba, ExtendedColorType::Rgba8),
        };
        let mut bytes = Vec::new();
        // Flat artwork packs smaller unfiltered, and higher levels gain little for their time.
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(2), FilterType::NoFilter)
            .write_image(samples, size.width, size.height, color)
            // Writing to memory can fail only on a size that PNG cannot hold.
            .map_err(|_| size.too_large())?;
        Ok(Self { size, bytes })
    }
}
