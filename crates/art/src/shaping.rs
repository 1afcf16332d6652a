//! Shapes plain Latin text with the shaper that usvg uses, which is kept ready between lines.
//! usvg sets it up again for each document, and that is most of the cost of a name.

use std::sync::Arc;

use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use harfrust::{Buffer, Direction, GlyphId, Script, ShapeOptions, ShapePlan, ShaperFont};
use resvg::tiny_skia::{Path, PathBuilder};

use crate::cache::Cache;
use crate::fonts;
use crate::text_extent::TextExtent;

/// The most lines that a shaper remembers. Each is wanted several times as a counter is drawn.
const MAX_LINES: usize = 4096;

/// A bundled font that is ready for shaping, with a cached plan for each script.
pub(crate) struct Shaper {
    /// Its number among the bundled faces.
    pub face: usize,
    font: harfrust::Font,
    plans: Cache<Option<Script>, Arc<ShapePlan>>,
    lines: Cache<String, Arc<Line>>,
}

/// A line of text that has been shaped.
pub(crate) struct Line {
    pub glyphs: Vec<Glyph>,
    pub extent: TextExtent,
}

/// A glyph, and its origin in the font's units, in which `y` runs upwards.
pub(crate) struct Glyph {
    pub id: u32,
    pub x: i32,
    pub y: i32,
}

impl Shaper {
    /// Loads a face, if it is bundled. Those have plain outlines and no variations.
    pub fn new(face: usize) -> Option<Self> {
        Some(Self {
            face,
            font: harfrust::Font::new(fonts::bundled(face)?, 0)?,
            plans: Cache::new(),
            lines: Cache::bounded(MAX_LINES),
        })
    }

    pub fn units_per_em(&self) -> f32 {
        self.font.units_per_em().into()
    }

    /// A glyph's outline, in the font's units. `None` if it has none.
    pub fn outline(&self, id: u32) -> Option<Path> {
        let (mut elements, mut path) = (Vec::new(), PathBuilder::new());
        let glyph = self.font.outline_glyphs().get(GlyphId::new(id))?;
        (glyph.draw(&DrawOptions::default(), DrawMemory::Scratch, &mut elements)).ok()?;
        for element in elements {
            match element {
                PathElement::MoveTo { x, y } => path.move_to(x, y),
                PathElement::LineTo { x, y } => path.line_to(x, y),
                PathElement::QuadTo { cx0, cy0, x, y } => path.quad_to(cx0, cy0, x, y),
                PathElement::CurveTo {
                    cx0,
                    cy0,
                    cx1,
                    cy1,
                    x,
                    y,
                } => path.cubic_to(cx0, cy0, cx1, cy1, x, y),
                PathElement::Close => path.close(),
            }
        }
        path.finish()
    }

    /// Shapes a line. `None` where usvg would do more than shape it: collapse its spaces, change
    /// its direction, or fall back to another font.
    pub fn shape(&self, line: &str) -> Option<Arc<Line>> {
        let shape = || self.shape_afresh(line).map(Arc::new).ok_or(());
        self.lines.get_or_try_insert(line, shape).ok()
    }

    fn shape_afresh(&self, line: &str) -> Option<Line> {
        let is_plain = |it| matches!(it, '!'..='~' | 'À'..='ž');
        let is_word = |word: &str| !word.is_empty() && word.chars().all(is_plain);
        if !line.split(' ').all(is_word) {
            return None;
        }
        let mut buffer = Buffer::new();
        buffer.push_str(line);
        buffer.set_direction(Direction::LeftToRight);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let plan = || ShapePlan::new(&self.font, Direction::LeftToRight, script, None, &[]);
        let Ok::<_, std::convert::Infallible>(plan) = self
            .plans
            .get_or_try_insert(&script, || Ok(Arc::new(plan())));
        let font = ShaperFont::new(&self.font);
        harfrust::shape(&font, &mut buffer, ShapeOptions::new().plan(Some(&plan))).ok()?;

        let (mut pen, mut left, mut right) = (0, 0, 0);
        let (mut top, mut bottom, mut glyphs) = (None, None, Vec::new());
        for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let id = Some(glyph.glyph_id).filter(|&id| id != 0)?;
            let (x, y) = (pen + place.x_offset, place.y_offset);
            glyphs.push(Glyph { id, x, y });
            let ink = font.glyph_extents(GlyphId::new(id));
            if let Some(ink) = ink.filter(|ink| ink.width != 0) {
                let (x, y) = (x + ink.x_bearing, y + ink.y_bearing);
                (left, right) = (left.min(x), right.max(x + ink.width));
                (top, bottom) = (top.max(Some(y)), bottom.max(Some(-y - ink.height)));
            }
            pen += place.x_advance;
        }
        let ems = |units: i32| f64::from(units) / f64::from(self.font.units_per_em());
        let extent = TextExtent {
            left: ems(left),
            right: ems(right.max(pen)),
            ascent: ems(top?),
            descent: ems(bottom?),
        };
        Some(Line { glyphs, extent })
    }
}
