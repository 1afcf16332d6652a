//! The parts that a picture is made of.

use std::collections::BTreeSet;

use crate::{Color, Font};

/// A rectangle, in pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rect {
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
}

/// One thing that is drawn.
#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    /// One of the module's images, stretched over a rectangle.
    Image(String, Rect),
    /// One line of text.
    Text {
        /// Its words.
        text: String,
        /// The middle of its baseline.
        at: [f32; 2],
        /// Its font.
        font: Font,
        /// Its colour.
        color: Color,
    },
    /// A line or a shape.
    Path {
        /// Its course, as in SVG.
        data: String,
        /// Its colour inside.
        fill: Option<Color>,
        /// The colour and width of its line.
        line: Option<(Color, f32)>,
    },
    /// Marks that are scaled, turned and then moved together.
    Group {
        /// The marks, bottom first.
        marks: Vec<Mark>,
        /// Their scale.
        scale: f32,
        /// Their turn, in degrees clockwise.
        degrees: f32,
        /// Their move.
        offset: [f32; 2],
        /// Their opacity, from 0 to 1.
        opacity: f32,
    },
}

/// Marks, with the room that they take. A piece's are measured from its centre.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Picture {
    /// The marks, bottom first.
    pub marks: Vec<Mark>,
    /// The rectangle around them.
    pub bounds: Rect,
}

/// How deep groups may nest. Turns and masks beyond it are left out.
const MAX_DEPTH: usize = 32;

impl Rect {
    pub(crate) const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// A rectangle around the origin. As in Vassal, it starts on a whole pixel.
    pub(crate) fn centred(width: f32, height: f32) -> Self {
        Self::new(
            -(width / 2.0).trunc(),
            -(height / 2.0).trunc(),
            width,
            height,
        )
    }

    /// The rectangle, moved right and down.
    #[must_use]
    pub fn moved(self, [x, y]: [f32; 2]) -> Self {
        Self::new(self.x + x, self.y + y, self.width, self.height)
    }

    pub(crate) fn scaled(self, by: f32) -> Self {
        let [x, y, width, height] =
            [self.x, self.y, self.width, self.height].map(|it| (it * by).trunc());
        Self::new(x, y, width, height)
    }

    /// Whether a point is in it, or within `margin` of it.
    pub fn is_near(self, [x, y]: [f32; 2], margin: f32) -> bool {
        let holds = |at: f32, start: f32, length: f32| {
            (start - margin..=start + length + margin).contains(&at)
        };
        holds(x, self.x, self.width) && holds(y, self.y, self.height)
    }

    /// The rectangle around both.
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        Self::around([self, other].iter().flat_map(|it| it.corners()))
    }

    /// The rectangle around this one, once it is turned clockwise about the origin.
    pub(crate) fn turned(self, degrees: f32) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self::around(
            self.corners()
                .into_iter()
                .map(|[x, y]| [x * cos - y * sin, x * sin + y * cos]),
        )
    }

    pub(crate) fn path(self) -> String {
        let Self {
            x,
            y,
            width,
            height,
        } = self;
        format!("M{x} {y}h{width}v{height}h{}z", -width)
    }

    fn corners(self) -> [[f32; 2]; 4] {
        let (right, bottom) = (self.x + self.width, self.y + self.height);
        [
            [self.x, self.y],
            [right, self.y],
            [self.x, bottom],
            [right, bottom],
        ]
    }

    /// The whole pixels that hold the points, but for an error of rounding.
    pub(crate) fn around(points: impl Iterator<Item = [f32; 2]> + Clone) -> Self {
        let [(x, right), (y, bottom)] = [0, 1].map(|axis| {
            let along = points.clone().map(|it| it[axis]);
            let (least, most) = (
                along.clone().fold(f32::MAX, f32::min),
                along.fold(f32::MIN, f32::max),
            );
            ((least + 0.01).floor(), (most - 0.01).ceil())
        });
        Self::new(x, y, right - x, bottom - y)
    }
}

impl Mark {
    pub(crate) fn fill(rect: Rect, color: Color) -> Self {
        Self::Path {
            data: rect.path(),
            fill: Some(color),
            line: None,
        }
    }

    /// A line along `data`. Java draws it through the middle of the pixels.
    pub(crate) fn line(data: String, color: Color, width: f32) -> Self {
        Self::group(
            vec![Self::Path {
                data,
                fill: None,
                line: Some((color, width)),
            }],
            1.0,
            0.0,
            [0.5; 2],
        )
    }

    /// A line of text that starts at `x`, on the baseline `y`.
    pub(crate) fn text(text: &str, [x, y]: [f32; 2], font: Font, color: Color) -> Self {
        Self::Text {
            text: text.to_owned(),
            at: [x + font.width(text) / 2.0, y],
            font,
            color,
        }
    }

    pub(crate) fn group(marks: Vec<Self>, scale: f32, degrees: f32, offset: [f32; 2]) -> Self {
        Self::Group {
            marks,
            scale,
            degrees,
            offset,
            opacity: 1.0,
        }
    }

    fn depth(&self) -> usize {
        match self {
            Self::Group { marks, .. } => 1 + marks.iter().map(Self::depth).max().unwrap_or(0),
            _ => 0,
        }
    }
}

impl Picture {
    pub(crate) fn of(marks: Vec<Mark>, bounds: Rect) -> Self {
        Self { marks, bounds }
    }

    /// Draws `other` over it.
    pub(crate) fn add(&mut self, other: Self) {
        self.bounds = self.bounds.with(other.bounds);
        self.marks.extend(other.marks);
    }

    /// The picture scaled, turned and then moved.
    pub(crate) fn placed(self, scale: f32, degrees: f32, offset: [f32; 2]) -> Self {
        if (scale, degrees, offset) == (1.0, 0.0, [0.0; 2])
            || self.marks.is_empty()
            || self.is_too_deep()
        {
            return self;
        }
        let bounds = self.bounds.scaled(scale).turned(degrees).moved(offset);
        Self::of(
            vec![Mark::group(self.marks, scale, degrees, offset)],
            bounds,
        )
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        if self.is_too_deep() {
            return self;
        }
        let group = Mark::Group {
            marks: self.marks,
            scale: 1.0,
            degrees: 0.0,
            offset: [0.0; 2],
            opacity,
        };
        Self::of(vec![group], self.bounds)
    }

    fn is_too_deep(&self) -> bool {
        self.marks.iter().any(|it| it.depth() >= MAX_DEPTH)
    }

    /// The names of the images that it shows.
    pub fn images(&self) -> BTreeSet<&str> {
        let (mut names, mut pending) = (BTreeSet::new(), Vec::from_iter(&self.marks));
        while let Some(mark) = pending.pop() {
            match mark {
                Mark::Image(name, _) => _ = names.insert(name.as_str()),
                Mark::Group { marks, .. } => pending.extend(marks),
                _ => {}
            }
        }
        names
    }
}
