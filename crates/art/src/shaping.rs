//! Measures plain Latin text with the shaper that usvg uses, which is kept ready between lines.
//! usvg sets it up again for each document, and that is most of the cost of measuring a name.

use std::sync::Arc;

use harfrust::{Buffer, Direction, GlyphId, Script, ShapeOptions, ShapePlan, ShaperFont};

use crate::cache::Cache;
use crate::text_extent::TextExtent;

/// A font that is ready for shaping, with a cached plan for each script.
pub(crate) struct Shaper {
    font: harfrust::Font,
    plans: Cache<Option<Script>, Arc<ShapePlan>>,
}

impl Shaper {
    /// Loads a font, which must have plain outlines and no variations.
    pub fn new(file: &'static [u8]) -> Option<Self> {
        Some(Self {
            font: harfrust::Font::new(file, 0)?,
            plans: Cache::new(),
        })
    }

    /// Measures a line. `None` where usvg would do more than shape it: collapse its spaces, change
    /// its direction, or fall back to another font.
    pub fn measure(&self, line: &str) -> Option<TextExtent> {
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
            .get_or_try_insert(script, || Ok(Arc::new(plan())));
        let font = ShaperFont::new(&self.font);
        harfrust::shape(&font, &mut buffer, ShapeOptions::new().plan(Some(&plan))).ok()?;

        let (mut pen, mut left, mut right) = (0, 0, 0);
        let (mut top, mut bottom) = (None, None);
        for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let id = Some(glyph.glyph_id).filter(|&id| id != 0)?;
            let ink = font.glyph_extents(GlyphId::new(id));
            if let Some(ink) = ink.filter(|ink| ink.width != 0) {
                let x = pen + place.x_offset + ink.x_bearing;
                let y = place.y_offset + ink.y_bearing;
                (left, right) = (left.min(x), right.max(x + ink.width));
                (top, bottom) = (top.max(Some(y)), bottom.max(Some(-y - ink.height)));
            }
            pen += place.x_advance;
        }
        let ems = |units: i32| f64::from(units) / f64::from(self.font.units_per_em());
        Some(TextExtent {
            left: ems(left),
            right: ems(right.max(pen)),
            ascent: ems(top?),
            descent: ems(bottom?),
        })
    }
}
