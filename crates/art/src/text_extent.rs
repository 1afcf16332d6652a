//! The measurements of one line of text.

/// The bounds of a line of text, in ems from the start of its baseline.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TextExtent {
    /// Zero, or less where ink overhangs the start.
    pub left: f64,
    /// The advance, or more where ink overhangs the end.
    pub right: f64,
    pub ascent: f64,
    pub descent: f64,
}

impl TextExtent {
    pub fn width(self) -> f64 {
        self.right - self.left
    }
}
