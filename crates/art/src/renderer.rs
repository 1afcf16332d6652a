//! The entry point for drawing.

use std::sync::Arc;

use minijinja::Environment;

use crate::assets::{Asset, Assets};
use crate::bitmap::{self, Bitmap};
use crate::measure::TextMeasurer;
use crate::resolve::SvgResolver;
use crate::shape_cache::ShapeCache;
use crate::{
    Error, Files, FitOptions, FittedText, Font, Frame, Picture, Size, Svg, Template, backdrop,
    files, template,
};

/// Draws pictures from templates, images and fonts. It can be shared between threads. It caches
/// what it reads and measures, so make a new one when the files change.
pub struct Renderer {
    resolver: Arc<SvgResolver>,
    pub(crate) measurer: Arc<TextMeasurer>,
    shape_cache: ShapeCache,
    environment: Arc<Environment<'static>>,
}

impl Renderer {
    /// A renderer that reads from `files`, and adds the font files at `fonts` to the bundled fonts.
    pub fn new(files: impl Files + 'static, fonts: &[String]) -> Result<Self, Error> {
        let resolver = Arc::new(SvgResolver::new(Assets::new(Box::new(files), fonts)?));
        let measurer = Arc::new(TextMeasurer::new(Arc::clone(&resolver)));
        Ok(Self {
            environment: Arc::new(template::environment(&resolver, &measurer)),
            resolver,
            measurer,
            shape_cache: ShapeCache::new(),
        })
    }

    /// Compiles the template at `path`.
    pub fn template(&self, path: &str) -> Result<Template<'_>, Error> {
        Template::load(&self.environment, path)
    }

    /// Finds every error that [`draw`](Self::draw) would, without drawing a pixel.
    pub fn check(&self, svg: &Svg) -> Result<Size, Error> {
        self.resolver.resolve(svg)?.check(svg)
    }

    /// Draws a document at its own size. If it shows only a PNG or a JPEG, the result is that file.
    pub fn draw(&self, svg: &Svg) -> Result<Picture, Error> {
        let is_plain = svg.backdrop.is_none();
        match is_plain
            .then(|| self.shape_cache.draw(&self.resolver, &self.measurer, svg))
            .flatten()
        {
            Some(pixmap) => Picture::of(pixmap, svg.colors).map_err(|kind| svg.error(kind, None)),
            None => self.draw_enlarged(svg, |_| 1),
        }
    }

    /// Draws a document at a multiple of its size. `times` chooses the multiple from that size. A
    /// document is not enlarged if it shows only a bitmap, or if that would exceed a limit.
    pub fn draw_enlarged(
        &self,
        svg: &Svg,
        times: impl FnOnce(Size) -> u32,
    ) -> Result<Picture, Error> {
        let resolved = self.resolver.resolve(svg)?;
        let Some((path, size)) = &svg.backdrop else {
            return resolved.draw(svg, times);
        };
        let file = files::read(&*self.resolver.assets.files, path)?;
        backdrop::draw(path, &file, *size, &resolved.tree)
    }

    /// The file at `path`, if it is a PNG, a JPEG or a GIF.
    pub fn bitmap_file(&self, path: &str) -> Result<Option<Vec<u8>>, Error> {
        let file = files::read(&*self.resolver.assets.files, path)?;
        Ok(Bitmap::is_bitmap(&file).then_some(file))
    }

    /// The file at `path` without its metadata, if it is a JPEG or a PNG that every viewer shows alike.
    /// It is not decoded.
    pub fn portable_file(&self, path: &str) -> Result<Option<Vec<u8>>, Error> {
        let portable = self
            .bitmap_file(path)?
            .map(|it| bitmap::as_portable(path, &it));
        Ok(portable.transpose()?.flatten())
    }

    /// Loads the PNG, JPEG, GIF or plain SVG file at `path` as an upright PNG or JPEG.
    pub fn image(&self, path: &str) -> Result<Picture, Error> {
        match self.resolver.assets.image(path)? {
            Asset::Vector(svg) => self.draw(&svg),
            Asset::Bitmap(bitmap) => Ok(bitmap.picture()),
        }
    }

    /// The size of the picture that [`image`](Self::image) would return, and whether the file is a
    /// bitmap, which is not decoded.
    pub fn image_size(&self, path: &str) -> Result<(Size, bool), Error> {
        let files = &*self.resolver.assets.files;
        let start = files::read_with(|path| files.read_start(path), path)?;
        if Bitmap::is_bitmap(&start)
            && let Ok(size) = Bitmap::size_of(path, &start)
        {
            return Ok((size, true));
        }
        let bytes = files::read(files, path)?;
        if Bitmap::is_bitmap(&bytes) {
            return Ok((Bitmap::size_of(path, &bytes)?, true));
        }
        match Asset::new(path, bytes)? {
            Asset::Vector(svg) => Ok((self.check(&svg)?, false)),
            Asset::Bitmap(bitmap) => Ok((bitmap.size, true)),
        }
    }

    /// The width of one line of text at `size` pixels.
    pub fn text_width(&self, text: &str, font: &Font, size: f64) -> Result<f64, Error> {
        Ok(self.measurer.measure(text, font)?.width() * size)
    }

    /// Lays text out in a frame, condensing, wrapping and shrinking it until it is all inside.
    pub fn fit(&self, text: &str, frame: Frame, fit: &FitOptions) -> Result<FittedText, Error> {
        fit.apply(&self.measurer, text, frame)
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").finish_non_exhaustive()
    }
}
