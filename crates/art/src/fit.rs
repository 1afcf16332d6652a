//! Fits text into a box by condensing, wrapping and shrinking it. It is never cut.

use serde::Serialize;

use crate::measure::{TextMeasurer, Words};
use crate::svg::escape;
use crate::text_extent::TextExtent;
use crate::{Error, Font};

/// The smallest horizontal scale of letters. Beyond it, the font size shrinks instead.
const MIN_SQUEEZE: f64 = 0.82;
/// The factor by which an extra line must enlarge the text to be worth adding.
const WRAP_GAIN: f64 = 1.03;
// Vertical metrics, in ems. Every line is given at least the room of `Ag`, so that neighbouring
// counters share a size and a baseline whatever letters they have.
const CAP_HEIGHT: f64 = 0.73;
const ASCENT: f64 = 0.76;
const DESCENT: f64 = 0.22;
const LEADING: f64 = 1.08;

/// A box, in pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Frame {
    /// Its left edge.
    pub x: f64,
    /// Its top edge.
    pub y: f64,
    /// Its width.
    pub width: f64,
    /// Its height.
    pub height: f64,
}

/// The horizontal alignment of a line in its box. The names are those of SVG's `text-anchor`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Align {
    /// At the left.
    Start,
    /// In the centre.
    #[default]
    Middle,
    /// At the right.
    End,
}

impl Align {
    /// The share of the spare width that goes on the left.
    pub(crate) fn share(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

/// The font, largest size and alignment of text that is to be fitted into a box.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FitOptions {
    /// The font.
    pub font: Font,
    /// The largest size, in pixels.
    pub size: f64,
    /// The alignment of each line.
    pub align: Align,
    /// The most lines to wrap into. The text's own line breaks are always kept.
    pub max_lines: usize,
}

/// Text laid out inside a [`Frame`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FittedText {
    /// The final font size, in pixels.
    pub size: f64,
    /// Its lines, top to bottom.
    pub lines: Vec<String>,
    font: Font,
    squeeze: f64,
    origins: Vec<(f64, f64)>,
}

impl FitOptions {
    /// Centred text in as many lines as suit the box.
    pub fn new(font: Font, size: f64) -> Self {
        Self {
            font,
            size,
            align: Align::Middle,
            max_lines: usize::MAX,
        }
    }

    pub(crate) fn apply(
        &self,
        measurer: &TextMeasurer,
        text: &str,
        frame: Frame,
    ) -> Result<FittedText, Error> {
        let block = |lines| Block::measure(measurer, lines, &self.font);
        let size = |block: &Block| block.size_in(frame).min(self.size);
        // The score is the geometric mean of a letter's height and width, so squeezing lowers it.
        let score = |block: &Block| size(block) * block.squeeze(size(block), frame).sqrt();

        let words = Words::unmeasured(text);
        let mut best = block(words.wrap(f64::INFINITY))?;
        let mut count = 1;
        while count < self.max_lines.min(words.count()) {
            // Add one line at a time to a short text, and several at a time to a long one.
            count = (count + 1 + count / 16).min(self.max_lines);
            let tallest = frame.height / ((count - 1) as f64 * LEADING + ASCENT + DESCENT);
            if tallest.min(self.size) <= score(&best) {
                break;
            }
            // Most names fit on their line, and then their words are never measured.
            let wrapped = block(measurer.words(text, &self.font)?.balance(count))?;
            if score(&wrapped) > score(&best) * WRAP_GAIN {
                best = wrapped;
            }
        }
        let size = size(&best).max(0.0);
        Ok(self.place(best, size, frame))
    }

    fn place(&self, block: Block, size: f64, frame: Frame) -> FittedText {
        let squeeze = block.squeeze(size, frame);
        // Capitals are centred, unless that would push an accent or a tail out of the frame.
        let centred = frame.y + (frame.height + (CAP_HEIGHT - block.baseline_span()) * size) / 2.0;
        let highest = frame.y + block.ascent() * size;
        let lowest = frame.y + frame.height - (block.baseline_span() + block.descent()) * size;
        // Round to a whole pixel, since a baseline between pixels blurs the foot of every letter.
        let first = centred.round().min(lowest).max(highest);

        let origin = |(index, extent): (usize, &TextExtent)| {
            let spare = frame.width - extent.width() * size * squeeze;
            let x = frame.x + spare * self.align.share() - extent.left * size * squeeze;
            (x, first + index as f64 * LEADING * size)
        };
        FittedText {
            origins: block.extents.iter().enumerate().map(origin).collect(),
            lines: block.lines,
            font: self.font.clone(),
            size,
            squeeze,
        }
    }
}

impl FittedText {
    /// One `<text>` element for each line. They inherit their fill and stroke.
    pub fn to_svg(&self) -> String {
        let (size, squeeze, font) = (self.size, self.squeeze, self.font.attributes());
        let line = |(text, (x, y)): (&String, &(f64, f64))| {
            format!(
                r#"<text transform="matrix({squeeze:.4} 0 0 1 {x:.3} {y:.3})" font-size="{size:.4}" {font} text-anchor="start" letter-spacing="0">{}</text>"#,
                escape(text)
            )
        };
        self.lines.iter().zip(&self.origins).map(line).collect()
    }
}

/// One way to break the text into lines. Lengths are in ems.
struct Block {
    lines: Vec<String>,
    extents: Vec<TextExtent>,
}

impl Block {
    fn measure(measurer: &TextMeasurer, lines: Vec<String>, font: &Font) -> Result<Self, Error> {
        let extents = lines.iter().map(|line| measurer.measure(line, font));
        let extents = extents.collect::<Result<_, _>>()?;
        Ok(Self { lines, extents })
    }

    fn max_length(&self, least: f64, length: impl Fn(TextExtent) -> f64) -> f64 {
        self.extents
            .iter()
            .copied()
            .map(length)
            .fold(least, f64::max)
    }

    fn width(&self) -> f64 {
        self.max_length(0.0, TextExtent::width)
    }

    fn ascent(&self) -> f64 {
        self.max_length(ASCENT, |line| line.ascent)
    }

    fn descent(&self) -> f64 {
        self.max_length(DESCENT, |line| line.descent)
    }

    /// The distance from the first baseline to the last.
    fn baseline_span(&self) -> f64 {
        self.lines.len().saturating_sub(1) as f64 * LEADING
    }

    fn squeeze(&self, size: f64, frame: Frame) -> f64 {
        (frame.width / (self.width() * size)).min(1.0)
    }

    fn size_in(&self, frame: Frame) -> f64 {
        let height = self.ascent() + self.baseline_span() + self.descent();
        (frame.width / (self.width() * MIN_SQUEEZE)).min(frame.height / height)
    }
}
