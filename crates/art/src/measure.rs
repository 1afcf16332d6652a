//! Measures text with the engine that draws it, so kerning and fallback fonts are counted.

use std::borrow::Cow;
use std::sync::Arc;

use resvg::usvg::{Node, Text, roxmltree};

use crate::cache::Cache;
use crate::resolve::SvgResolver;
use crate::shaping::Shaper;
use crate::svg::escape;
use crate::text_extent::TextExtent;
use crate::{Error, Svg, fonts};

/// A font family, upright or italic, regular or bold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Font {
    family: Cow<'static, str>,
    bold: bool,
    italic: bool,
}

impl Font {
    /// DejaVu Sans.
    pub const SANS: Self = Self::regular(Cow::Borrowed(fonts::SANS));
    /// DejaVu Sans Condensed.
    pub const CONDENSED: Self = Self::regular(Cow::Borrowed(fonts::CONDENSED));
    /// DejaVu Serif.
    pub const SERIF: Self = Self::regular(Cow::Borrowed(fonts::SERIF));
    /// DejaVu Serif Condensed.
    pub const SERIF_CONDENSED: Self = Self::regular(Cow::Borrowed(fonts::SERIF_CONDENSED));

    const fn regular(family: Cow<'static, str>) -> Self {
        Self {
            family,
            bold: false,
            italic: false,
        }
    }

    /// `sans`, `condensed`, `serif`, `serif-condensed`, or the name of a family.
    pub fn named(name: &str) -> Self {
        match name {
            "sans" | "sans-serif" => Self::SANS,
            "condensed" => Self::CONDENSED,
            "serif" => Self::SERIF,
            "serif-condensed" => Self::SERIF_CONDENSED,
            family => Self::regular(Cow::Owned(family.to_owned())),
        }
    }

    /// This font in bold.
    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// This font in italics.
    pub fn italic(self) -> Self {
        Self {
            italic: true,
            ..self
        }
    }

    /// The font of an element that has just these [`attributes`](Self::attributes).
    pub(crate) fn of(element: roxmltree::Node<'_, '_>) -> Option<Self> {
        let is = |name, special| match element.attribute(name)? {
            "normal" => Some(false),
            value => (value == special).then_some(true),
        };
        let family = element.attribute("font-family")?;
        let family = family.strip_prefix('\'')?.strip_suffix('\'')?;
        Some(Self {
            family: Cow::Owned(family.to_owned()),
            bold: is("font-weight", "bold")?,
            italic: is("font-style", "italic")?,
        })
    }

    /// The SVG attributes that select this font.
    pub(crate) fn attributes(&self) -> String {
        format!(
            r#"font-family="'{}'" font-weight="{}" font-style="{}""#,
            escape(&self.family),
            if self.bold { "bold" } else { "normal" },
            if self.italic { "italic" } else { "normal" },
        )
    }
}

/// The size at which text is measured. Outlines are not hinted, so they scale exactly.
const EM: f32 = 128.0;

/// Measures lines of text, and caches the results.
pub(crate) struct TextMeasurer {
    resolver: Arc<SvgResolver>,
    /// The lines that no shaper can measure.
    extents: Cache<(Font, String), TextExtent>,
    shapers: Cache<Font, Option<Arc<Shaper>>>,
}

impl TextMeasurer {
    pub fn new(resolver: Arc<SvgResolver>) -> Self {
        Self {
            resolver,
            extents: Cache::new(),
            shapers: Cache::new(),
        }
    }

    pub fn measure(&self, line: &str, font: &Font) -> Result<TextExtent, Error> {
        match self.shaper(font).and_then(|shaper| shaper.shape(line)) {
            Some(shaped) => Ok(shaped.extent),
            None => (self.extents).get_or_try_insert(&(font.clone(), line.to_owned()), || {
                self.measure_laid_out(line, font)
            }),
        }
    }

    /// A shaper for the face that usvg selects for `font`, if that face is bundled.
    pub fn shaper(&self, font: &Font) -> Option<Arc<Shaper>> {
        let shaper = self.shapers.get_or_try_insert(font, || {
            let face = self.lay_out("n", font)?.and_then(|text| {
                usize::try_from(text.layouted().first()?.positioned_glyphs.first()?.font.0).ok()
            });
            Ok::<_, Error>(face.and_then(Shaper::new).map(Arc::new))
        });
        shaper.ok()?
    }

    /// Measures a line with usvg, which is slower than a [`Shaper`] but handles any text.
    fn measure_laid_out(&self, line: &str, font: &Font) -> Result<TextExtent, Error> {
        if let Some(control) = line
            .chars()
            .find(|it| it.is_control() && !it.is_whitespace())
        {
            return Err(crate::ErrorKind::MissingCharacter(control).into());
        }
        let Some(text) = self.lay_out(line, font)? else {
            return Ok(TextExtent::default());
        };
        let advance = text.bounding_box();
        let ink = text.flattened().bounding_box().unwrap_or(advance);
        let ems = |length: f32| f64::from(length / EM);
        Ok(TextExtent {
            left: ems(ink.left().min(0.0)),
            right: ems(ink.right().max(advance.right())),
            ascent: ems(-ink.top()),
            descent: ems(ink.bottom()),
        })
    }

    fn lay_out(&self, line: &str, font: &Font) -> Result<Option<Box<Text>>, Error> {
        let sample = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><text font-size="{EM}" {}>{}</text></svg>"#,
            font.attributes(),
            escape(line)
        );
        // Drop an error's location: it is in the sample, which the caller never sees.
        let tree = self
            .resolver
            .resolve(&Svg::new("", sample))
            .map(|resolved| resolved.tree)
            .map_err(|error| error.kind)?;
        Ok(match tree.root().children().first() {
            Some(Node::Text(text)) => Some(text.clone()),
            _ => None,
        })
    }

    /// Measures each word, ready for breaking into lines.
    pub fn words<'a>(&self, text: &'a str, font: &Font) -> Result<Words<'a>, Error> {
        let width = |word| Ok::<_, Error>(self.measure(word, font)?.width());
        let mut words = Words::unmeasured(text);
        words.space = width("n n")? - width("nn")?;
        for word in &mut words.words {
            word.width = width(word.text)?;
        }
        Ok(words)
    }
}

/// Splits a word after each hyphen or slash that has three letters on both sides. That keeps
/// `1/506`, `T-34` and `Men-at-Arms` whole.
fn split_compound(word: &str) -> impl Iterator<Item = &str> {
    let letters = |side: &mut dyn Iterator<Item = char>| {
        side.take_while(|it| it.is_alphabetic()).count() >= 3
    };
    let breaks = word.match_indices(['-', '/']).filter(move |&(at, _)| {
        letters(&mut word[..at].chars().rev()) && letters(&mut word[at + 1..].chars())
    });
    let ends = breaks.map(|(at, _)| at + 1).chain([word.len()]);
    ends.scan(0, |start, end| {
        Some(&word[std::mem::replace(start, end)..end])
    })
}

/// A text as a list of measured words, for wrapping. Widths are in ems.
pub(crate) struct Words<'a> {
    words: Vec<Word<'a>>,
    space: f64,
}

struct Word<'a> {
    text: &'a str,
    width: f64,
    starts_line: bool,
    /// Whether a space separates it from the word before.
    spaced: bool,
}

impl<'a> Words<'a> {
    /// Splits a text into words of zero width, so it wraps only at its own line breaks.
    pub fn unmeasured(text: &'a str) -> Self {
        let mut words = Vec::new();
        for paragraph in text.lines() {
            // No-break spaces are not ASCII, so they hold their words together.
            for (index, word) in paragraph.split_ascii_whitespace().enumerate() {
                words.extend(split_compound(word).enumerate().map(|(part, text)| Word {
                    text,
                    width: 0.0,
                    starts_line: index == 0 && part == 0,
                    spaced: part == 0,
                }));
            }
        }
        Self { words, space: 0.0 }
    }

    pub fn count(&self) -> usize {
        self.words.len()
    }

    /// The width of its longest line when wrapped to `limit`.
    pub fn width(&self, limit: f64) -> f64 {
        self.lines(limit)
            .map(|(_, width)| width)
            .fold(0.0, f64::max)
    }

    /// Its lines, each as full as `limit` allows.
    pub fn wrap(&self, limit: f64) -> Vec<String> {
        let join = |line: &[Word]| {
            let pieces = line
                .iter()
                .flat_map(|word| [if word.spaced { " " } else { "" }, word.text]);
            pieces.skip(1).collect()
        };
        self.lines(limit).map(|(line, _)| join(line)).collect()
    }

    /// The narrowest wrapping into `count` lines, or into as few as its own line breaks allow.
    pub fn balance(&self, count: usize) -> Vec<String> {
        let (mut too_narrow, mut enough) = (0.0, self.width(f64::INFINITY) + self.space);
        for _ in 0..16 {
            let limit = f64::midpoint(too_narrow, enough);
            if self.lines(limit).count() <= count {
                enough = limit;
            } else {
                too_narrow = limit;
            }
        }
        self.wrap(enough)
    }

    fn lines(&self, limit: f64) -> impl Iterator<Item = (&[Word<'_>], f64)> {
        let mut rest = self.words.as_slice();
        std::iter::from_fn(move || {
            let (mut taken, mut width) = (1, rest.first()?.width);
            for word in &rest[1..] {
                let longer = width + word.width + if word.spaced { self.space } else { 0.0 };
                if word.starts_line || longer > limit {
                    break;
                }
                (taken, width) = (taken + 1, longer);
            }
            Some((rest.split_off(..taken)?, width))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;
    use crate::assets::Assets;

    struct NoFiles;

    impl crate::Files for NoFiles {
        fn read(&self, _: &str) -> io::Result<Vec<u8>> {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    #[test]
    fn a_shaped_line_measures_as_it_is_laid_out() {
        let assets = Assets::new(Box::new(NoFiles), &[]).unwrap();
        let measurer = TextMeasurer::new(Arc::new(SvgResolver::new(assets)));
        let names = ["AVATAR To", "1/506 PIR", "Officer", "jÑandú f", "4-2-8"];
        let letters = ('!'..='~').chain("ÁÉÍÓÚÜÑáéíóúüñçßøŁž".chars());
        let lines = Vec::from_iter(letters.map(String::from).chain(names.map(String::from)));
        for font in [
            Font::SANS,
            Font::CONDENSED.bold(),
            Font::SERIF.italic(),
            Font::named("Alegreya SC").bold(),
            Font::named("Alegreya").italic(),
        ] {
            for line in &lines {
                let shaped = measurer.shaper(&font).unwrap().shape(line).unwrap().extent;
                let laid_out = measurer.measure_laid_out(line, &font).unwrap();
                let [ours, theirs] =
                    [shaped, laid_out].map(|it| [it.left, it.right, it.ascent, it.descent]);
                // A glyph's stated box may also hold a control point.
                let is_near = (ours.iter().zip(theirs)).all(|(a, b)| (a - b).abs() < 0.01);
                assert!(is_near, "{line} in {font:?}: {ours:?}, {theirs:?}");
            }
        }
    }
}
