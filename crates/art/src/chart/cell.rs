//! Measures and positions one cell of a chart, or one block of its text.

use serde::Serialize;

use crate::measure::{TextMeasurer, Words};
use crate::{Align, Error, Font, Frame};

const PAD_X: f64 = 9.0;
const PAD_Y: f64 = 4.0;
pub(super) const EMBLEM_SIZE: f64 = 20.0;
pub(super) const GAP: f64 = 6.0;

#[derive(Serialize)]
pub(super) struct CellLayout {
    frame: Frame,
    text: TextLayout,
    emblem: Option<Emblem>,
    provisional: bool,
    /// In a matrix, the cell's number scaled to the range -1 to 1. It sets the cell's tint.
    tone: Option<f64>,
}

#[derive(Serialize)]
struct Emblem {
    path: String,
    frame: Frame,
}

#[derive(Serialize)]
pub(super) struct TextLayout {
    /// The SVG attributes that select the font.
    font: String,
    size: f64,
    anchor: Align,
    x: f64,
    lines: Vec<TextLine>,
}

#[derive(Serialize)]
struct TextLine {
    text: String,
    y: f64,
}

/// Text that is measured but not yet positioned.
pub(super) struct MeasuredText<'a> {
    words: Words<'a>,
    font: Font,
    size: f64,
}

impl<'a> MeasuredText<'a> {
    pub fn new(
        measurer: &TextMeasurer,
        text: &'a str,
        font: Font,
        size: f64,
    ) -> Result<Self, Error> {
        let words = measurer.words(text, &font)?;
        Ok(Self { words, font, size })
    }

    /// Its width in pixels when wrapped to `limit`.
    pub fn width(&self, limit: f64) -> f64 {
        (self.words.width(limit / self.size) * self.size).ceil()
    }

    fn leading(&self) -> f64 {
        (self.size * 1.3).round()
    }

    fn lines(&self, width: f64) -> Vec<String> {
        self.words.wrap((width + 0.01) / self.size)
    }

    pub fn height(&self, width: f64) -> f64 {
        self.lines(width).len() as f64 * self.leading()
    }

    /// Positions the text, wrapped to the frame's width and centred on its height.
    pub fn place(&self, frame: Frame, anchor: Align) -> TextLayout {
        let top = frame.y + (frame.height - self.height(frame.width)) / 2.0;
        let first = (top + self.leading() / 2.0 + self.size * 0.35).round();
        let line = |(index, text)| TextLine {
            text,
            y: first + index as f64 * self.leading(),
        };
        TextLayout {
            font: self.font.attributes(),
            size: self.size,
            anchor,
            x: frame.x + frame.width * anchor.share(),
            lines: self
                .lines(frame.width)
                .into_iter()
                .enumerate()
                .map(line)
                .collect(),
        }
    }
}

/// A cell that is measured but not yet positioned.
pub(super) struct MeasuredCell<'a> {
    pub content: MeasuredText<'a>,
    pub align: Align,
    pub emblem: Option<&'a str>,
    /// The space reserved for an emblem beside the text. `headroom` is that above it.
    pub indent: f64,
    pub headroom: f64,
    pub provisional: bool,
    pub tone: Option<f64>,
}

impl MeasuredCell<'_> {
    pub fn width(&self, limit: f64) -> f64 {
        (self.content.width(limit) + self.indent).max(EMBLEM_SIZE) + 2.0 * PAD_X
    }

    pub fn height(&self, width: f64) -> f64 {
        let text = self.content.height(width - self.indent - 2.0 * PAD_X);
        text.max(self.content.leading()) + self.headroom + 2.0 * PAD_Y
    }

    pub fn place(&self, frame: Frame) -> CellLayout {
        let inside = Frame {
            x: frame.x + PAD_X + self.indent,
            y: frame.y + self.headroom,
            width: frame.width - 2.0 * PAD_X - self.indent,
            height: frame.height - self.headroom,
        };
        let (x, y) = if self.headroom > 0.0 {
            (
                inside.x + (inside.width - EMBLEM_SIZE) * self.align.share(),
                frame.y + GAP,
            )
        } else {
            (
                frame.x + PAD_X,
                frame.y + (frame.height - EMBLEM_SIZE) / 2.0,
            )
        };
        CellLayout {
            frame,
            text: self.content.place(inside, self.align),
            emblem: self.emblem.map(|path| Emblem {
                path: path.to_owned(),
                frame: Frame {
                    x: x.round(),
                    y: y.round(),
                    width: EMBLEM_SIZE,
                    height: EMBLEM_SIZE,
                },
            }),
            provisional: self.provisional,
            tone: self.tone,
        }
    }
}
