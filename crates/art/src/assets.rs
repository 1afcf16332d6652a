//! Resolves the images and fonts that a document names. On its own usvg opens any path and
//! skips what it cannot find; here it reads only from [`Files`], and every miss is an error.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use image::{ImageFormat, ImageReader, RgbaImage};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use crate::collage::{self, Scrap};
use crate::fonts::{self, Fonts};
use crate::measure::Extent;
use crate::memo::Memo;
use crate::shaping::Shaper;
use crate::symbol::Symbol;
use crate::{Error, ErrorKind, Files, Font, Png, Size, Svg, files};

/// How deep SVG files may include one another.
const MAX_INCLUSIONS: usize = 4;
/// How deep elements may nest: far beyond real drawings, and safe on a worker thread's stack.
const MAX_NESTING: u32 = 128;

/// Everything that drawing reads, and what has been learnt from it so far.
pub(crate) struct Assets {
    pub files: Box<dyn Files>,
    pub extents: Memo<(Font, String), Extent>,
    pub shapers: Memo<Font, Option<Arc<Shaper>>>,
    pub scraps: Memo<String, Arc<Scrap>>,
    pub symbols: Memo<String, Arc<Symbol>>,
    images: Memo<String, Asset>,
    fonts: Fonts,
}

#[derive(Clone)]
pub(crate) enum Asset {
    Vector(Svg),
    Bitmap(Bitmap),
}

#[derive(Clone)]
pub(crate) struct Bitmap {
    path: String,
    format: ImageFormat,
    bytes: Arc<Vec<u8>>,
}

impl Assets {
    pub fn new(files: Box<dyn Files>, fonts: &[String]) -> Result<Self, Error> {
        Ok(Self {
            fonts: Fonts::load(&*files, fonts)?,
            files,
            extents: Memo::new(),
            shapers: Memo::new(),
            scraps: Memo::at_most(collage::MOST_KEPT),
            symbols: Memo::new(),
            images: Memo::new(),
        })
    }

    pub fn image(&self, path: &str) -> Result<Asset, ErrorKind> {
        self.images.get_or_try(path.to_owned(), || {
            Asset::new(path, files::read(&*self.files, path)?)
        })
    }

    /// Parses a document and lays out its text.
    pub fn tree(&self, svg: &Svg) -> Result<Tree, Error> {
        self.included_tree(svg, 0)
    }

    fn included_tree(&self, svg: &Svg, depth: usize) -> Result<Tree, Error> {
        let fault = OnceLock::new();
        let resolve = |path: &str, load: &dyn Fn() -> Result<Asset, ErrorKind>| {
            if fault.get().is_some() {
                return None;
            }
            let image = load().map_err(Error::new);
            let image = image.and_then(|asset| self.include(path, asset, depth));
            image.map_err(|error| fault.set(error)).ok()
        };
        let resolvers = Resolvers {
            image_href: ImageHrefResolver {
                resolve_string: Box::new(|path, _, _| resolve(path, &|| self.image(path))),
                resolve_data: Box::new(|mime, bytes, _, _| {
                    let name = format!("data:{mime}");
                    resolve(&name, &|| Asset::new(&name, bytes.to_vec()))
                }),
            },
            font: &self.fonts.resolver(&fault),
        };
        let options = Options {
            font_family: fonts::SANS.to_owned(),
            max_depth: MAX_NESTING,
            ..Options::default()
        };

        let tree = Tree::from_xmltree(&svg.xml()?, &options, &resolvers)
            .map_err(|error| svg.error(ErrorKind::Svg(error.to_string()), None))?;
        let missing = || fonts::missing_character(tree.root()).map(ErrorKind::MissingCharacter);
        match fault.get().cloned().or_else(|| missing().map(Error::new)) {
            Some(error) => Err(svg.blame(error)),
            None => Ok(tree),
        }
    }

    fn include(&self, path: &str, asset: Asset, depth: usize) -> Result<ImageKind, Error> {
        Ok(match asset {
            Asset::Bitmap(Bitmap { format, bytes, .. }) => match format {
                ImageFormat::Png => ImageKind::PNG(bytes),
                _ => ImageKind::JPEG(bytes),
            },
            Asset::Vector(_) if depth == MAX_INCLUSIONS => {
                let reason = format!("images include one another more than {MAX_INCLUSIONS} deep");
                return Err(ErrorKind::bad_file(path, reason).into());
            }
            Asset::Vector(svg) => ImageKind::SVG(self.included_tree(&svg, depth + 1)?),
        })
    }
}

impl Asset {
    fn new(path: &str, bytes: Vec<u8>) -> Result<Self, ErrorKind> {
        if let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(&bytes) {
            let bitmap = Bitmap {
                path: path.to_owned(),
                format,
                bytes: Arc::new(bytes),
            };
            // resvg would leave a damaged image out without a word.
            bitmap.decode()?;
            return Ok(Self::Bitmap(bitmap));
        }
        match String::from_utf8(bytes) {
            Ok(text) if text.contains("<svg") => Ok(Self::Vector(Svg::new(path, text))),
            _ => Err(ErrorKind::bad_file(
                path,
                "it is not a PNG, JPEG or SVG image",
            )),
        }
    }
}

impl Bitmap {
    pub fn to_png(&self) -> Result<Png, ErrorKind> {
        let (size, pixels) = self.decode()?;
        Png::encode(size, &pixels)
    }

    pub fn size(&self) -> Result<Size, ErrorKind> {
        let (width, height) = self.read(ImageReader::into_dimensions)?;
        Size::within_limits(width, height)
    }

    fn decode(&self) -> Result<(Size, RgbaImage), ErrorKind> {
        Ok((self.size()?, self.read(ImageReader::decode)?.into_rgba8()))
    }

    fn read<'a, T>(
        &'a self,
        part: impl FnOnce(ImageReader<Cursor<&'a [u8]>>) -> image::ImageResult<T>,
    ) -> Result<T, ErrorKind> {
        part(ImageReader::with_format(
            Cursor::new(&self.bytes),
            self.format,
        ))
        .map_err(|error| ErrorKind::bad_file(&self.path, error))
    }
}
