//! A module's image as a file to put in a page, shrunk if it is large.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat};
use liege_vassal::module::Module;

const JPEG_QUALITY: u8 = 78;

/// The file of an image.
#[derive(Debug, Clone)]
pub struct ImageFile {
    /// Its media type.
    pub kind: &'static str,
    /// Its bytes.
    pub bytes: Vec<u8>,
}

impl ImageFile {
    /// One of the module's images, or `None` if it is missing or cannot be read. A file of more than
    /// `max_bytes` is packed again, with no side longer than `max_side`.
    pub fn of(module: &Module, name: &str, max_bytes: usize, max_side: u32) -> Option<Self> {
        Self::new(name, module.image(name)?)?.within(max_bytes, max_side)
    }

    /// The file just as it is, unless it is no image.
    pub fn new(name: &str, bytes: Vec<u8>) -> Option<Self> {
        let kind = match image::guess_format(&bytes) {
            Ok(format) => format.to_mime_type(),
            // As an image, an SVG can run no script and fetch nothing.
            Err(_) if name.to_lowercase().ends_with(".svg") => "image/svg+xml",
            Err(_) => return None,
        };
        Some(Self { kind, bytes })
    }

    /// The file, packed again with no side longer than `max_side` if it has more than `max_bytes`.
    pub fn within(self, max_bytes: usize, max_side: u32) -> Option<Self> {
        let can_shrink = ["image/png", "image/jpeg", "image/gif"].contains(&self.kind);
        match can_shrink && self.bytes.len() > max_bytes {
            true => Self::shrunk(&self.bytes, max_side),
            false => Some(self),
        }
    }

    /// The file as a `data:` URL.
    pub fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.kind, STANDARD.encode(&self.bytes))
    }

    fn shrunk(bytes: &[u8], max_side: u32) -> Option<Self> {
        let mut image = image::load_from_memory(bytes).ok()?;
        if image.width().max(image.height()) > max_side {
            image = image.thumbnail(max_side, max_side);
        }
        let mut small = Cursor::new(Vec::new());
        let is_opaque =
            !image.color().has_alpha() || image.to_rgba8().pixels().all(|it| it[3] == u8::MAX);
        let format = if is_opaque {
            let encoder = JpegEncoder::new_with_quality(&mut small, JPEG_QUALITY);
            DynamicImage::from(image.into_rgb8())
                .write_with_encoder(encoder)
                .ok()?;
            ImageFormat::Jpeg
        } else {
            image.write_to(&mut small, ImageFormat::Png).ok()?;
            ImageFormat::Png
        };
        Some(Self {
            kind: format.to_mime_type(),
            bytes: small.into_inner(),
        })
    }
}
