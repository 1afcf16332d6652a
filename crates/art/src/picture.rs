//! Checks a picture's size against the limits, and encodes its pixels as PNG or JPEG.

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, RgbImage};
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use png::{ColorType, Encoder, chunk};
use resvg::tiny_skia::{ColorU8, IntSize, Pixmap};
use resvg::usvg::Tree;

use crate::limits::{MAX_PIXELS, MAX_SIDE};
use crate::palette::Indexed;
use crate::{ErrorKind, Size, deflate};

const JPEG_QUALITY: u8 = 85;

/// A finished picture, encoded as a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Its size.
    pub size: Size,
    /// The file. It is a JPEG if it was made from one, and otherwise a PNG.
    pub bytes: Vec<u8>,
    /// Whether it was drawn, and came out wholly transparent.
    pub is_blank: bool,
}

impl Size {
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

    pub(crate) fn too_large(self) -> ErrorKind {
        let Self { width, height } = self;
        ErrorKind::TooLarge { width, height }
    }
}

/// How many colours a picture keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColorMode {
    All,
    /// At most 256, if the picture is opaque.
    Palette,
    /// A JPEG's colours, if the picture is opaque.
    Photo,
}

impl Picture {
    pub(crate) fn of(pixmap: Pixmap, colors: ColorMode) -> Result<Self, ErrorKind> {
        let size = Size::new(pixmap.width(), pixmap.height());
        let pixels = pixmap.data().as_chunks::<4>().0;
        let is_opaque = || pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        let indexed = match colors {
            ColorMode::Photo if is_opaque() => {
                let mut rgb = pixmap.take();
                for pixel in 0..rgb.len() / 4 {
                    rgb.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel);
                }
                rgb.truncate(rgb.len() / 4 * 3);
                return Self::jpeg(size, &rgb);
            }
            ColorMode::Palette if is_opaque() => Some(Indexed::quantized(pixels)),
            _ => Indexed::lossless(pixels),
        };
        let is_blank = pixels.iter().all(|pixel| pixel[3] == 0);
        let picture = match indexed {
            Some(indexed) => Self::write(size, Some(&indexed), &indexed.indices),
            None => Self::write(size, None, &pixmap.take_demultiplied()),
        };
        picture.map(|it| Self { is_blank, ..it })
    }

    /// A picture of one transparent pixel.
    pub fn clear_pixel() -> Self {
        Self::png(Size::new(1, 1), vec![0; 4]).expect("one pixel is within every limit")
    }

    pub(crate) fn png(size: Size, mut rgba: Vec<u8>) -> Result<Self, ErrorKind> {
        for pixel in rgba.as_chunks_mut::<4>().0 {
            let it = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
            *pixel = [it.red(), it.green(), it.blue(), it.alpha()];
        }
        let pixmap =
            IntSize::from_wh(size.width, size.height).and_then(|it| Pixmap::from_vec(rgba, it));
        Self::of(pixmap.ok_or(size.too_large())?, ColorMode::All)
    }

    /// The usual ending of its file's name.
    pub fn ending(&self) -> &'static str {
        match image::guess_format(&self.bytes) {
            Ok(image::ImageFormat::Jpeg) => "jpg",
            _ => "png",
        }
    }

    pub(crate) fn of_rgb(pixels: &RgbImage, is_jpeg: bool) -> Result<Self, ErrorKind> {
        let size = Size::new(pixels.width(), pixels.height());
        let samples = &pixels.as_raw()[..3 * size.pixels() as usize];
        if is_jpeg {
            Self::jpeg(size, samples)
        } else {
            Self::write(size, None, samples)
        }
    }

    pub(crate) fn jpeg(size: Size, rgb: &[u8]) -> Result<Self, ErrorKind> {
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)
            .encode(rgb, size.width, size.height, ExtendedColorType::Rgb8)
            .map_err(|_| size.too_large())?;
        Ok(Self {
            size,
            bytes,
            is_blank: false,
        })
    }

    fn write(size: Size, palette: Option<&Indexed>, samples: &[u8]) -> Result<Self, ErrorKind> {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, size.width, size.height);
        encoder.set_color(match samples.len() as u64 / size.pixels() {
            1 => ColorType::Indexed,
            3 => ColorType::Rgb,
            _ => ColorType::Rgba,
        });
        if let Some(Indexed {
            palette, alphas, ..
        }) = palette
        {
            encoder.set_palette(palette.as_flattened());
            if !alphas.is_empty() {
                encoder.set_trns(alphas);
            }
        }
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_chunk(chunk::IDAT, &compress(samples, size))?;
            writer.finish()
        });
        // Writing to memory can fail only on a size that PNG cannot hold.
        written.map_err(|_| size.too_large())?;
        Ok(Self {
            size,
            bytes,
            is_blank: false,
        })
    }
}

/// Compresses the rows into PNG image data, many at a time. The `png` crate takes them singly, and
/// clears a large buffer for each.
fn compress(samples: &[u8], size: Size) -> Vec<u8> {
    const ROWS_AT_ONCE: usize = 256;
    // Artwork in flat colours compresses better unfiltered, and higher levels gain little for their
    // time.
    const NO_FILTER: u8 = 0;
    let row_length = samples.len() / size.height as usize;
    let band = |rows: &[u8]| {
        let parts = rows.chunks(row_length).flat_map(|row| [&[NO_FILTER], row]);
        Vec::from_iter(parts).concat()
    };
    let is_indexed = row_length == size.width as usize;
    if is_indexed && samples.len() + size.height as usize <= deflate::MAX_BYTES {
        return deflate::compress(&band(samples), row_length + 1);
    }
    let (mut compressor, mut compressed) = (Box::<CompressorOxide>::default(), Vec::new());
    compressor.set_format_and_level(DataFormat::Zlib, 3);
    let mut add = |bytes: &[u8], flush| {
        compress_to_output(&mut compressor, bytes, flush, |output| {
            compressed.extend_from_slice(output);
            true
        });
    };
    for rows in samples.chunks(row_length * ROWS_AT_ONCE) {
        add(&band(rows), TDEFLFlush::None);
    }
    add(&[], TDEFLFlush::Finish);
    compressed
}
