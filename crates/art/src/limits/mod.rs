//! The limits of templates and SVG files. `docs/designers/limits.md` lists them.
//!
//! Each limits a count that is taken before the work is done. None depends on the clock or the
//! machine.

mod expansion;
mod painting;
mod text;

pub(crate) use expansion::{ExpandedSize, expanded_size};
pub(crate) use painting::{DRAWING_STEPS, check_painting};
pub(crate) use text::check_text;

/// The longest side of a picture, in pixels.
pub(crate) const MAX_SIDE: u32 = 16_384;
pub(crate) const MAX_PIXELS: u64 = 100_000_000;

/// The most bytes that a template may write.
pub(crate) const MAX_OUTPUT: usize = 256 << 20;
/// The most parts in one expression. A list counts as its longest item.
pub(crate) const EXPRESSION_PARTS: usize = 1000;
pub(crate) const BRANCHES: usize = 500;
/// How deep the lists and maps that a template makes may nest.
pub(crate) const VALUE_NESTING: usize = 32;

/// How deep SVG elements may nest. It is far beyond real drawings, and safe on a worker thread's
/// stack.
pub(crate) const NESTING: usize = 128;
/// How deep SVG files may include one another.
pub(crate) const INCLUSIONS: usize = 4;
pub(crate) const ELEMENTS: u64 = 1_000_000;
pub(crate) const ATTRIBUTES: usize = 5_000_000;
pub(crate) const BYTES: u64 = 256 << 20;
pub(crate) const REFERENCES: u64 = 200_000;
pub(crate) const CHARACTERS: u64 = 1_500_000;
pub(crate) const CHARACTERS_IN_TEXT: usize = 10_000;
pub(crate) const STYLE_STEPS: u64 = 200_000_000;
pub(crate) const EMBEDDED_PIXELS: u64 = 400_000_000;
/// The most dashes in one line. tiny-skia leaves out a line that has more.
pub(crate) const DASHES: f64 = 1e6;
/// The largest coordinate, in pixels. tiny-skia's arithmetic overflows not far beyond it.
pub(crate) const COORDINATE: f64 = 1e8;

/// A limit that a template or an SVG exceeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Limit {
    #[error("this expression is too long; the limit is {EXPRESSION_PARTS} parts")]
    ExpressionParts,
    #[error("this `if` has too many branches; the limit is {BRANCHES}")]
    Branches,
    #[error(
        "tags and brackets are nested too deep; the limit is 150 levels, and a bracket is 2 to 6"
    )]
    TagNesting,
    #[error("past the recursion limit, of about 16 macros or 9 includes inside one another")]
    Recursion,
    #[error("this range is too long; the limit is 100000 numbers")]
    Range,
    #[error("these lists are nested too deep; the limit is {VALUE_NESTING} levels")]
    ValueNesting,
    #[error("the SVG is nested too deep, with what it refers to; the limit is {NESTING} levels")]
    Nesting,
    #[error("the SVG has too many elements, counting each copy; the limit is {ELEMENTS}")]
    Elements,
    #[error("the SVG has too many attributes; the limit is {ATTRIBUTES}")]
    Attributes,
    #[error("the SVG is too long, with each copy and entity written out; the limit is {} MiB", BYTES >> 20)]
    Bytes,
    #[error(
        "the SVG uses gradients, patterns, clips, masks and filters too often; the limit is {REFERENCES} times"
    )]
    References,
    #[error("the SVG has too much text; the limit is {CHARACTERS} characters")]
    Characters,
    #[error("this text is too long; the limit is {CHARACTERS_IN_TEXT} characters")]
    CharactersInText,
    #[error("the SVG's style sheets take too many steps to apply; the limit is {STYLE_STEPS}")]
    StyleSteps,
    #[error("the images inside the SVG are too large; the limit is {EMBEDDED_PIXELS} pixels")]
    EmbeddedPixels,
    #[error("a line has too many dashes; the limit is {DASHES}")]
    Dashes,
    #[error("a shape is too large or too far away; the limit is {COORDINATE} pixels")]
    Coordinate,
    #[error(
        "patterns, masks, filters and layers take too much memory; the limit at this size is {0} pixels"
    )]
    Layers(u64),
    #[error("the picture takes too long to draw; the limit at this size is {0} million steps")]
    DrawingSteps(u64),
}

impl Limit {
    pub(crate) fn hint(self) -> &'static str {
        match self {
            Self::Recursion => "look for a macro that calls itself, or a file that includes itself",
            Self::Range => "check the numbers that it is given",
            Self::ExpressionParts | Self::TagNesting => "work it out in several `{% set %}` tags",
            Self::Branches => "look the value up in a map, as in `{\"a\": 1, \"b\": 2}[key]`",
            Self::ValueNesting => "add to a list with `list + [item]`",
            Self::CharactersInText => "split it into several texts",
            Self::Dashes => "make the dashes in `stroke-dasharray` longer",
            Self::Layers(_) => "make the pattern's tile or the filter's region smaller",
            _ => "simplify the drawing, or export it from its editor as a PNG",
        }
    }
}
