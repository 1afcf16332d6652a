//! Parses SVG text into a usvg tree, with the images and fonts that it names.
//!
//! On its own usvg opens any path and skips what it cannot find. Here it reads only from
//! [`Files`](crate::Files), and every miss is an error.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Options, Resolvers, Tree, roxmltree};

use crate::assets::{Asset, Assets};
use crate::cache::Cache;
use crate::limits::{self, ExpandedSize, Limit};
use crate::{Error, ErrorKind, Svg, editor_quirks, fonts, links, symbol_paint};

/// How many resolved SVG files are cached. A symbol takes one entry for each of its colours.
const MAX_RESOLVED: usize = 256;

/// Parses SVG documents into usvg trees, and caches the trees of image files.
pub(crate) struct SvgResolver {
    pub assets: Assets,
    /// The key is the path, the default paint, and how many images the file is nested in.
    resolved: Cache<(String, String, usize), Arc<Resolved>>,
}

/// A parsed document, with its styles, links and text resolved.
pub(crate) struct Resolved {
    pub tree: Tree,
    /// The images in it, at any depth.
    pub images: Vec<Asset>,
    expanded_size: ExpandedSize,
}

/// The images loaded so far for one document, with the totals that count towards its limits.
#[derive(Default)]
struct IncludedImages {
    images: Vec<Asset>,
    expanded_size: ExpandedSize,
    /// The images embedded as `data:` URLs, by their bytes.
    embedded: HashMap<Arc<Vec<u8>>, Asset>,
    embedded_pixels: u64,
}

impl SvgResolver {
    pub fn new(assets: Assets) -> Self {
        Self {
            assets,
            resolved: Cache::bounded(MAX_RESOLVED),
        }
    }

    /// Parses a document and lays out its text.
    pub fn resolve(&self, svg: &Svg) -> Result<Resolved, Error> {
        self.resolve_at(svg, 0)
    }

    /// Resolves an image file that is nested `depth` images deep, or takes it from the cache.
    /// `paint` is a symbol's default paint, or empty.
    pub fn resolve_file(
        &self,
        svg: &Svg,
        paint: &str,
        depth: usize,
    ) -> Result<Arc<Resolved>, Error> {
        let key = (svg.path().to_owned(), paint.to_owned(), depth);
        self.resolved.get_or_try_insert(&key, || {
            let with_default_paint =
                (!paint.is_empty()).then(|| symbol_paint::with_default_paint(svg, paint));
            let resolved = self.resolve_at(
                with_default_paint.transpose()?.as_ref().unwrap_or(svg),
                depth,
            )?;
            Ok(Arc::new(resolved))
        })
    }

    fn resolve_at(&self, svg: &Svg, depth: usize) -> Result<Resolved, Error> {
        let xml = svg.xml()?;
        let expanded_size = limits::expanded_size(&xml)
            .map_err(|(limit, node)| svg.error_at(limit.into(), node))?;
        editor_quirks::check(&xml).map_err(|(what, node)| svg.error_at(what.into(), node))?;
        let inheriting =
            symbol_paint::with_inherited_paint(&xml).map(|it| Svg::new(svg.path(), it));
        let xml = inheriting.as_ref().map_or(Ok(xml), Svg::xml)?;

        let first_error = OnceLock::new();
        let included = Mutex::new(IncludedImages {
            expanded_size,
            ..IncludedImages::default()
        });
        let attempt = |include: &dyn Fn(&mut IncludedImages) -> Result<ImageKind, Error>| {
            if first_error.get().is_some() {
                return None;
            }
            let mut included = included.lock().unwrap_or_else(PoisonError::into_inner);
            include(&mut included)
                .map_err(|it| first_error.set(it))
                .ok()
        };
        let resolvers = Resolvers {
            image_href: ImageHrefResolver {
                resolve_string: Box::new(|href, _, _| {
                    attempt(&|included| {
                        let (asset, paint) = match symbol_paint::parse_href(href) {
                            Some((path, paint)) => (self.assets.image(path)?, paint),
                            None => (links::linked_image(&self.assets, svg, href)?, ""),
                        };
                        included.add(asset, depth, |it| self.resolve_file(it, paint, depth + 1))
                    })
                }),
                resolve_data: Box::new(|mime, bytes, _, _| {
                    attempt(&|included| {
                        let asset = included.embed(&format!("data:{mime}"), &bytes)?;
                        included.add(asset, depth, |it| {
                            self.resolve_at(it, depth + 1).map(Arc::new)
                        })
                    })
                }),
            },
            font: &self.assets.fonts.resolver(&first_error),
        };
        let options = Options {
            font_family: fonts::SANS.to_owned(),
            // usvg counts a `use` as two levels.
            max_depth: 2 * limits::NESTING as u32,
            style_sheet: editor_quirks::style_sheet(&xml),
            ..Options::default()
        };

        let tree = Tree::from_xmltree(&xml, &options, &resolvers).map_err(|error| {
            let kind = match error {
                usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
                    Limit::Elements.into()
                }
                error => ErrorKind::Svg(error.to_string()),
            };
            svg.error(kind, None)
        })?;
        let missing = || fonts::missing_character(tree.root()).map(ErrorKind::MissingCharacter);
        if let Some(error) = first_error
            .get()
            .cloned()
            .or_else(|| missing().map(Error::new))
        {
            return Err(svg.locate(error));
        }
        let mut included = included.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Resolved {
            tree,
            images: std::mem::take(&mut included.images),
            expanded_size: included.expanded_size,
        })
    }
}

impl IncludedImages {
    fn embed(&mut self, name: &str, bytes: &Arc<Vec<u8>>) -> Result<Asset, ErrorKind> {
        if let Some(asset) = self.embedded.get(bytes) {
            return Ok(asset.clone());
        }
        let asset = Asset::new(name, bytes.to_vec())?;
        if let Asset::Bitmap(bitmap) = &asset {
            self.embedded_pixels += bitmap.size.pixels();
            if self.embedded_pixels > limits::EMBEDDED_PIXELS {
                return Err(Limit::EmbeddedPixels.into());
            }
        }
        self.embedded.insert(Arc::clone(bytes), asset.clone());
        Ok(asset)
    }

    fn add(
        &mut self,
        asset: Asset,
        depth: usize,
        resolve: impl FnOnce(&Svg) -> Result<Arc<Resolved>, Error>,
    ) -> Result<ImageKind, Error> {
        self.images.push(asset.clone());
        match asset {
            Asset::Bitmap(bitmap) => Ok(bitmap.kind()),
            Asset::Vector(svg) if depth == limits::INCLUSIONS => {
                let most = limits::INCLUSIONS;
                let reason = format!("images include one another more than {most} deep");
                Err(ErrorKind::bad_file(svg.path(), reason).into())
            }
            Asset::Vector(svg) => {
                let inner = resolve(&svg)?;
                self.expanded_size
                    .add(inner.expanded_size, 1)
                    .map_err(ErrorKind::from)?;
                self.images.extend_from_slice(&inner.images);
                Ok(ImageKind::SVG(inner.tree.clone()))
            }
        }
    }
}
