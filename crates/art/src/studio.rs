//! The entry point for drawing.

use std::sync::Arc;

use minijinja::Environment;

use crate::assets::{Asset, Assets};
use crate::{Error, Files, Fit, Fitted, Font, Frame, Png, Size, Svg, Template, template};

/// Templates, images and fonts, ready to draw with. Share one between threads: it caches what it
/// reads and measures, so make a new one when the files change.
pub struct Studio {
    pub(crate) assets: Arc<Assets>,
    environment: Arc<Environment<'static>>,
}

impl Studio {
    /// A studio that reads from `files`, with the font files at `fonts` beside the bundled DejaVu.
    pub fn new(files: impl Files + 'static, fonts: &[String]) -> Result<Self, Error> {
        let assets = Arc::new(Assets::new(Box::new(files), fonts)?);
        Ok(Self {
            environment: Arc::new(template::environment(&assets)),
            assets,
        })
    }

    /// Compiles the template at `path`.
    pub fn template(&self, path: &str) -> Result<Template<'_>, Error> {
        Template::load(&self.environment, path)
    }

    /// Finds every error that [`png`](Self::png) would, without drawing a pixel.
    pub fn check(&self, svg: &Svg) -> Result<Size, Error> {
        Size::of(&self.assets.tree(svg)?).map_err(|kind| svg.error(kind, None))
    }

    /// Draws a document at its own size.
    pub fn png(&self, svg: &Svg) -> Result<Png, Error> {
        match self.assets.collage(svg) {
            Some(pixmap) => Png::of(pixmap, svg.colors).map_err(|kind| svg.error(kind, None)),
            None => self.enlarged(svg, |_| 1),
        }
    }

    /// Draws a document at a multiple of its own size, from which `times` chooses it.
    pub fn enlarged(&self, svg: &Svg, times: impl FnOnce(Size) -> u32) -> Result<Png, Error> {
        Png::draw(&self.assets.tree(svg)?, svg.colors, times).map_err(|kind| svg.error(kind, None))
    }

    /// The PNG, JPEG or plain SVG file at `path`, as a PNG.
    pub fn image(&self, path: &str) -> Result<Png, Error> {
        match self.assets.image(path)? {
            Asset::Vector(svg) => self.png(&svg),
            Asset::Bitmap(bitmap) => Ok(bitmap.to_png()?),
        }
    }

    /// The size of the PNG, JPEG or plain SVG file at `path`.
    pub fn image_size(&self, path: &str) -> Result<Size, Error> {
        match self.assets.image(path)? {
            Asset::Vector(svg) => self.check(&svg),
            Asset::Bitmap(bitmap) => Ok(bitmap.size()?),
        }
    }

    /// The width of one line of text at `size` pixels.
    pub fn text_width(&self, text: &str, font: &Font, size: f64) -> Result<f64, Error> {
        Ok(self.assets.measure(text, font)?.width() * size)
    }

    /// Lays text out in a frame, condensing, wrapping and shrinking it until it is all inside.
    pub fn fit(&self, text: &str, frame: Frame, fit: &Fit) -> Result<Fitted, Error> {
        fit.apply(&self.assets, text, frame)
    }
}

impl std::fmt::Debug for Studio {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Studio").finish_non_exhaustive()
    }
}
