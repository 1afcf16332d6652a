//! Measures and positions one cell of a chart, or one block of its text.

use serde::Serialize;

use crate::measure::{TextMeasurer, Words};
use crate::{Align, Error, Font, Frame};

const PAD_X: f64 = 9.0;
const PAD_Y: f64 = 4.0;
pub(super) const EMBLEM: f64 = 20.0;
pub(super) const GAP: f64 = 6.0;

#[derive(Serialize)]
pub(super) struct Cell {
    frame: Frame,
    text: Text,
    emblem: Option<Emblem>,
    provisional: bool,
    /// In a matrix, its number on a scale from -1 to 1.
    tone: Option<f64>,
}

#[derive(Serialize)]
struct Emblem {
    path: String,
    frame: Frame,
}

#[derive(Serialize)]
pub(super) struct Text {
    /// SVG attributes.
    font: String,
    size: f64,
    anchor: Align,
    x: f64,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    text: String,
    y: f64,
}

/// Measured text that has no place yet.
pub(super) struct Passage<'a> {
    words: Words<'a>,
    font: Font,
    size: f64,
}

impl<'a> Passage<'a> {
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

    /// Wrapped to the frame's width and centred on its height.
    pub fn place(&self, frame: Frame, anchor: Align) -> Text {
        let top = frame.y + (frame.height - self.height(frame.width)) / 2.0;
        let first = (top + self.leading() / 2.0 + self.size * 0.35).round();
        let line = |(index, text)| Line {
            text,
            y: first + index as f64 * self.leading(),
        };
        Text {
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

/// A cell that has no place yet.
pub(super) struct Entry<'a> {
    pub passage: Passage<'a>,
    pub align: Align,
    pub emblem: Option<&'a str>,
    /// Room kept for an emblem, beside the text and above it.
    pub indent: f64,
    pub headroom: f64,
    pub provisional: bool,
    pub tone: Option<f64>,
}

impl Entry<'_> {
    pub fn width(&self, limit: f64) -> f64 {
        (self.passage.width(limit) + self.indent).max(EMBLEM) + 2.0 * PAD_X
    }

    pub fn height(&self, width: f64) -> f64 {
        let text = self.passage.height(width - self.indent - 2.0 * PAD_X);
        text.max(self.passage.leading()) + self.headroom + 2.0 * PAD_Y
    }

    pub fn place(&self, frame: Frame) -> Cell {
        let inside = Frame {
            x: frame.x + PAD_X + self.indent,
            y: frame.y + self.headroom,
            width: frame.width - 2.0 * PAD_X - self.indent,
            height: frame.height - self.headroom,
        };
        let (x, y) = if self.headroom > 0.0 {
            (
                inside.x + (inside.width - EMBLEM) * self.align.share(),
                frame.y + GAP,
            )
        } else {
            (frame.x + PAD_X, frame.y + (frame.height - EMBLEM) / 2.0)
        };
        Cell {
            frame,
            text: self.passage.place(inside, self.align),
            emblem: self.emblem.map(|path| Emblem {
                path: path.to_owned(),
                frame: Frame {
                    x: x.round(),
                    y: y.round(),
                    width: EMBLEM,
                    height: EMBLEM,
                },
            }),
            provisional: self.provisional,
            tone: self.tone,
        }
    }
}
