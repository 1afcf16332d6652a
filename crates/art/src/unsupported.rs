//! The SVG features that cannot be drawn, each with its message and hint.

/// Something in an SVG that cannot be drawn, and would otherwise be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsupported {
    /// Text that the viewer is expected to wrap.
    #[error("this flowed text cannot be drawn")]
    FlowedText,
    /// A `foreignObject` whose words are not also there as SVG.
    #[error("this text is HTML, which cannot be drawn")]
    Html,
    /// A paint that only Inkscape has.
    #[error("a mesh gradient or a hatch cannot be drawn")]
    InkscapePaint,
    /// A `use` of an element in another file.
    #[error("`<use>` cannot take a shape from another file")]
    ExternalUse,
    /// A colour that is mistyped, or in a form that usvg does not know.
    #[error("a colour here cannot be read")]
    Color,
    /// Styles inside `@media screen`.
    #[error("styles inside `@media` cannot be applied")]
    MediaRule,
}

impl Unsupported {
    pub(crate) fn hint(self) -> &'static str {
        match self {
            Self::FlowedText => {
                "in Inkscape, select it, choose Text > Convert to Text or Path > Object to Path, \
                 and save again"
            }
            Self::Html => {
                "in draw.io, select all, turn off Word Wrap and Formatted Text in the Text tab, \
                 and export again; or export a PNG"
            }
            Self::InkscapePaint => "use a plain gradient or a pattern, or export a PNG",
            Self::ExternalUse => "copy the shape into this file, or show the other with `<image>`",
            Self::Color => {
                "write each colour as `#b3261e`, as `rgb(179, 38, 30)` or by its English name, \
                 with no CSS variable"
            }
            Self::MediaRule => "move them out of the `@media` block",
        }
    }
}
