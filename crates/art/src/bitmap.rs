//! Loads PNG, JPEG and GIF files, in a form that every viewer shows alike.
//!
//! Java, which shows a module's pictures, ignores EXIF orientation, cannot read a CMYK JPEG, shifts
//! the tones of a grey PNG and drops a GIF's margins. Such files are converted, and others kept.

use std::io::{self, Cursor};
use std::sync::Arc;

use image::metadata::Orientation;
use image::{
    ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage,
};
use resvg::usvg::ImageKind;

use crate::limits::MAX_SIDE;
use crate::opaque::blend_over;
use crate::{ErrorKind, Picture, Size, jpeg};

/// An upright PNG or JPEG that is known to decode.
#[derive(Clone)]
pub(crate) struct Bitmap {
    pub size: Size,
    pub is_opaque: bool,
    pub bytes: Arc<Vec<u8>>,
    is_jpeg: bool,
}

impl Bitmap {
    /// Whether a file is in one of the three formats, whatever its name.
    pub fn is_bitmap(bytes: &[u8]) -> bool {
        matches!(
            image::guess_format(bytes),
            Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif)
        )
    }

    /// Reads the size from the header alone, allowing for the EXIF orientation.
    pub fn size_of(path: &str, bytes: &[u8]) -> Result<Size, ErrorKind> {
        // The decoder of JPEG starts by copying all that it is given.
        let header = match is_jpeg(bytes) {
            true => jpeg::header(bytes).ok_or_else(|| cut_short(path))?,
            false => bytes,
        };
        open(path, header).map(|(_, _, size)| size)
    }

    pub fn new(path: &str, bytes: Vec<u8>) -> Result<Self, ErrorKind> {
        let damaged = |error| undecodable(path, &error);
        let format = image::guess_format(&bytes).map_err(damaged)?;
        let (mut decoder, orientation, size) = open(path, &bytes)?;
        Size::within_limits(size.width, size.height)?;
        let has_exif = decoder.exif_metadata().map_err(damaged)?.is_some();
        // Decode even a file that is kept unchanged, since resvg would silently skip a damaged
        // image.
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);

        let is_jpeg = format == ImageFormat::Jpeg;
        let (is_opaque, bytes) = if is_jpeg {
            let stripped = jpeg::strip(&bytes).ok_or_else(|| cut_short(path))?;
            if stripped.is_portable && orientation == Orientation::NoTransforms {
                (true, stripped.bytes)
            } else {
                (true, Picture::jpeg(size, &image.into_rgb8())?.bytes)
            }
        } else {
            let is_plain = matches!(image.color(), ColorType::Rgb8 | ColorType::Rgba8);
            let pixels = image.into_rgba8();
            let is_opaque = pixels.pixels().all(|pixel| pixel[3] == u8::MAX);
            if format == ImageFormat::Png && is_plain && !has_exif {
                (is_opaque, bytes)
            } else {
                (is_opaque, Picture::png(size, pixels.into_raw())?.bytes)
            }
        };
        Ok(Self {
            size,
            is_opaque,
            bytes: Arc::new(bytes),
            is_jpeg,
        })
    }

    pub fn picture(&self) -> Picture {
        Picture {
            is_blank: false,
            size: self.size,
            bytes: self.bytes.to_vec(),
        }
    }

    pub fn kind(&self) -> ImageKind {
        let bytes = Arc::clone(&self.bytes);
        if self.is_jpeg {
            ImageKind::JPEG(bytes)
        } else {
            ImageKind::PNG(bytes)
        }
    }
}

/// Reads the header. Returns the decoder, the EXIF orientation, and the size once that is applied.
fn open<'a>(
    path: &str,
    bytes: &'a [u8],
) -> Result<(impl ImageDecoder + use<'a>, Orientation, Size), ErrorKind> {
    let damaged = |error| undecodable(path, &error);
    let format = image::guess_format(bytes).map_err(damaged)?;
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let size = match orientation {
        Orientation::Rotate90
        | Orientation::Rotate270
        | Orientation::Rotate90FlipH
        | Orientation::Rotate270FlipH => Size::new(height, width),
        _ => Size::new(width, height),
    };
    if width.max(height) > MAX_SIDE {
        return Err(size.too_large());
    }
    Ok((decoder, orientation, size))
}

fn cut_short(path: &str) -> ErrorKind {
    ErrorKind::bad_file(path, "the file is cut short")
}

fn undecodable(path: &str, error: &ImageError) -> ErrorKind {
    match error {
        ImageError::IoError(it) if it.kind() == io::ErrorKind::UnexpectedEof => cut_short(path),
        _ => ErrorKind::bad_file(path, error.to_string().trim_end()),
    }
}

pub(crate) fn is_jpeg(bytes: &[u8]) -> bool {
    matches!(image::guess_format(bytes), Ok(ImageFormat::Jpeg))
}

/// Decodes a file that may be as large as any map, upright and on white.
pub(crate) fn opaque_pixels(path: &str, bytes: &[u8]) -> Result<RgbImage, ErrorKind> {
    let (decoder, orientation, size) = open(path, bytes)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(|it| undecodable(path, &it))?;
    image.apply_orientation(orientation);
    if !image.has_alpha() {
        return Ok(image.into_rgb8());
    }
    let mut samples = image.into_rgba8().into_raw();
    for pixel in 0..samples.len() / 4 {
        let rgba = std::array::from_fn(|nth| samples[4 * pixel + nth]);
        samples[3 * pixel..][..3].copy_from_slice(&blend_over(rgba, [u8::MAX; 3]));
    }
    samples.truncate(samples.len() / 4 * 3);
    RgbImage::from_raw(size.width, size.height, samples).ok_or(size.too_large())
}

/// The file without its metadata, if that is all that it needs for every viewer to show it alike.
pub(crate) fn as_portable(path: &str, bytes: &[u8]) -> Result<Option<Vec<u8>>, ErrorKind> {
    let (decoder, orientation, _) = open(path, bytes)?;
    Ok(match image::guess_format(bytes) {
        _ if orientation != Orientation::NoTransforms => None,
        Ok(ImageFormat::Jpeg) => {
            let stripped = jpeg::strip(bytes).ok_or_else(|| cut_short(path))?;
            stripped.is_portable.then_some(stripped.bytes)
        }
        Ok(ImageFormat::Png) if decoder.color_type() == ColorType::Rgb8 => Some(bytes.to_vec()),
        _ => None,
    })
}
