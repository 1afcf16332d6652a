//! Embeds a board's image in the report, shrinking it if it is large.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat};
use liege_vassal::module::Module;

/// An image of up to this many bytes is embedded unchanged.
const MAX_UNCHANGED_BYTES: usize = 400_000;
/// The longest side of a shrunk image, in pixels.
const MAX_SIDE: u32 = 2000;
const JPEG_QUALITY: u8 = 78;

/// The image as a `data:` URL, or `None` if it is missing or cannot be read.
pub fn data_url(module: &Module, name: &str) -> Option<String> {
    let entries = [format!("images/{name}"), format!("images/{name}.gif")];
    let mut archives = module.archives().iter();
    let bytes = archives.find_map(|it| entries.iter().find_map(|entry| it.read(entry).ok()))?;
    let (kind, bytes) = match image::guess_format(&bytes) {
        Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif)
            if bytes.len() > MAX_UNCHANGED_BYTES =>
        {
            shrink(&bytes)?
        }
        Ok(format) => (format.to_mime_type(), bytes),
        // As an image, an SVG can run no script and fetch nothing.
        Err(_) if name.to_lowercase().ends_with(".svg") => ("image/svg+xml", bytes),
        Err(_) => return None,
    };
    Some(format!("data:{kind};base64,{}", STANDARD.encode(bytes)))
}

fn shrink(bytes: &[u8]) -> Option<(&'static str, Vec<u8>)> {
    let mut image = image::load_from_memory(bytes).ok()?;
    if image.width().max(image.height()) > MAX_SIDE {
        image = image.thumbnail(MAX_SIDE, MAX_SIDE);
    }
    let mut small = Cursor::new(Vec::new());
    let encoder = JpegEncoder::new_with_quality(&mut small, JPEG_QUALITY);
    let opaque = DynamicImage::from(image.into_rgb8());
    opaque.write_with_encoder(encoder).ok()?;
    Some(("image/jpeg", small.into_inner()))
}
