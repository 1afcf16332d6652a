//! A job that draws one image in each language, or takes it from the cache.

use std::fmt::Debug;
use std::sync::{Arc, LazyLock};

use liege_art::{Picture, Renderer, Size, Svg};
use liege_rules::Lang;
use liege_vassal::ChecksummedFile;
use rayon::prelude::*;
use serde_json::Value as Json;

use super::failures::{Failure, SourceCell};
use super::piece_template::{PieceTemplate, PieceVariant};
use super::{Cache, CacheKey, Image, RenderMode};

/// The file of an overlay that shows nothing. A layer names no such image, since Vassal would still
/// take time to paint it, but a game under way may hold the name from when it showed something.
pub static BLANK_OVERLAY: LazyLock<Vec<u8>> = LazyLock::new(|| Picture::clear_pixel().bytes);

pub struct Job<'a> {
    pub name: String,
    pub subject: SourceCell,
    pub source: JobSource<'a>,
    /// Whether it lies on another picture of the same size. If it is blank, it is then written as
    /// [`BLANK_OVERLAY`].
    pub is_overlay: bool,
}

pub enum JobSource<'a> {
    /// An image file, the same in every language.
    File(String),
    /// A picture that needs no drawing, and the size at which it is shown.
    Finished(Vec<u8>, Size),
    /// One of a template's many pictures, which can be found in the cache without rendering the
    /// template.
    Piece(Arc<PieceTemplate<'a>>, PieceVariant<'a>),
    /// Any other picture. [`JobSource::drawn`] makes one.
    Drawn {
        /// All that its SVG is made from, as text, by which it is found in the cache.
        input: ForLanguage<'a, String>,
        svg: ForLanguage<'a, Result<Svg, Failure>>,
    },
}

type ForLanguage<'a, T> = Box<dyn Fn(Lang) -> T + Send + Sync + 'a>;

impl<'a> JobSource<'a> {
    /// A picture whose `svg` depends only on its `input` for a language, and on the module's files.
    pub fn drawn<I: Debug + 'a>(
        renderer: &'a Renderer,
        input: impl Fn(Lang) -> I + Clone + Send + Sync + 'a,
        svg: fn(&Renderer, I) -> Result<Svg, Failure>,
    ) -> Self {
        let again = input.clone();
        Self::Drawn {
            input: Box::new(move |lang| format!("{:?}", input(lang))),
            svg: Box::new(move |lang| svg(renderer, again(lang))),
        }
    }
}

/// A job that renders a built-in template with the `context` for each language.
pub fn template_job<'a>(
    renderer: &'a Renderer,
    name: String,
    subject: SourceCell,
    template: &'static str,
    context: impl Fn(Lang) -> Json + Clone + Send + Sync + 'a,
) -> Job<'a> {
    let source = JobSource::drawn(
        renderer,
        move |lang| (template, context(lang)),
        |renderer, (template, context)| Ok(renderer.template(template)?.render(&context)?),
    );
    Job {
        is_overlay: false,
        name,
        subject,
        source,
    }
}

impl Job<'_> {
    pub fn run(
        &self,
        renderer: &Renderer,
        languages: &[Lang],
        mode: RenderMode,
        cache: Option<&Cache>,
    ) -> Result<Image, Failure> {
        let languages = match &mode {
            RenderMode::Preview(lang, _) => std::slice::from_ref(lang),
            _ => languages,
        };
        let cached = |key: &dyn Fn() -> CacheKey, draw: &dyn Fn() -> Result<Image, Failure>| {
            let Some(cache) = cache else { return draw() };
            let key = key();
            let image = cache.image(key).map_or_else(draw, Ok)?;
            Ok(Image { key, ..image })
        };
        match &self.source {
            JobSource::File(path) => cached(&|| CacheKey::of(("file", path)), &|| {
                let picture = renderer.image(path)?;
                Ok(Image::single(picture.bytes, picture.size))
            }),
            JobSource::Finished(file, size) => Ok(Image::single(file.clone(), *size)),
            JobSource::Piece(piece_template, variant) => {
                let contexts = languages
                    .iter()
                    .map(|&lang| piece_template.context(variant, lang));
                let (template, contexts) = (&piece_template.template, Vec::from_iter(contexts));
                let key = || CacheKey::of(("piece", template.path(), self.is_overlay, &contexts));
                cached(&key, &|| {
                    let svgs = contexts.iter().map(|context| template.render(context));
                    let svgs = svgs.collect::<Result<Vec<_>, _>>()?;
                    draw(renderer, languages, &svgs, mode, self.is_overlay)
                })
            }
            JobSource::Drawn { input, svg } => {
                let inputs = || String::from_iter(languages.iter().map(|&lang| input(lang)));
                cached(
                    &|| CacheKey::of(("drawn", &self.name, self.is_overlay, inputs())),
                    &|| {
                        let svgs = languages.iter().map(|&lang| svg(lang));
                        let svgs = svgs.collect::<Result<Vec<_>, _>>()?;
                        draw(renderer, languages, &svgs, mode, self.is_overlay)
                    },
                )
            }
        }
    }
}

/// Rasterises `svgs`, which has a document for each language, the game's own first.
fn draw(
    renderer: &Renderer,
    languages: &[Lang],
    svgs: &[Svg],
    mode: RenderMode,
    is_overlay: bool,
) -> Result<Image, Failure> {
    let own = &svgs[0];
    if let RenderMode::Preview(_, medium) = mode {
        let mut own_size = None;
        let picture = renderer.draw_enlarged(own, |size| {
            own_size = Some(size);
            medium.enlargement(size)
        })?;
        return Ok(Image::single(
            picture.bytes,
            own_size.unwrap_or(picture.size),
        ));
    }
    let file = |svg| {
        renderer.draw(svg).map(|picture| {
            let bytes = match picture.is_blank && is_overlay {
                true => BLANK_OVERLAY.clone(),
                false => picture.bytes,
            };
            // Every picture is kept to the end, so none may keep its spare capacity.
            ChecksummedFile::new(bytes.into_boxed_slice())
        })
    };
    let mut others = Vec::from_iter(languages.iter().zip(svgs));
    others.retain(|(_, svg)| svg.text() != own.text());
    let translated = || {
        let files = others
            .par_iter()
            .map(|&(&lang, svg)| Ok((lang, file(svg)?)));
        files.collect::<Vec<Result<_, Failure>>>()
    };
    let (own, translations) = match others[..] {
        [] => (file(own), Vec::new()),
        _ => rayon::join(|| file(own), translated),
    };
    Ok(Image {
        own: own?,
        translations: translations.into_iter().collect::<Result<_, _>>()?,
        ..Image::default()
    })
}
