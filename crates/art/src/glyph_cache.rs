//! Draws a counter's plain lettering one glyph at a time, and caches each glyph's coverage.
//!
//! Names differ from counter to counter while their letters do not. As in most text renderers, a glyph
//! is placed to the nearest quarter of a pixel, so that a few drawings of it serve every place.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::Arc;

use resvg::tiny_skia::{FillRule, Mask, Pixmap, Transform};
use resvg::usvg::roxmltree::Node;

use crate::Font;
use crate::cache::Cache;
use crate::measure::TextMeasurer;
use crate::shaping::{Line, Shaper};

const STEPS_PER_PIXEL: i32 = 4;
/// The most glyphs in the cache. With [`MAX_SIZE`], this bounds its memory.
const MAX_CACHED: usize = 8192;
const MAX_SIZE: f32 = 64.0;
const MAX_OFFSET: f32 = 1000.0;
const MAX_BYTES: usize = 200;

/// A line of level text in one colour and a bundled font, such as `fit` writes.
pub(crate) struct PlainText {
    shaper: Arc<Shaper>,
    line: Arc<Line>,
    /// From the font's units to the canvas.
    transform: Transform,
    color: [u8; 3],
}

impl PlainText {
    /// `None` for any other element, or if it or a group around it has an attribute that could matter.
    pub fn of(text: Node<'_, '_>, measurer: &TextMeasurer) -> Option<Self> {
        let words = text
            .first_child()
            .filter(|it| it.is_text() && !it.has_siblings())?;
        let words = words.text().filter(|it| it.len() <= MAX_BYTES)?;
        let font = Font::of(text).filter(|_| text.has_tag_name("text"))?;
        let (mut transform, mut fill) = (Transform::identity(), None);
        for element in text.ancestors().take_while(Node::is_element) {
            let is_root = element.parent_element().is_none();
            if element != text && !is_root && !element.has_tag_name("g") {
                return None;
            }
            for attribute in element.attributes() {
                match (attribute.name(), attribute.value()) {
                    _ if attribute.namespace().is_some() => return None,
                    ("transform", value) => transform = transform.post_concat(matrix(value)?),
                    ("fill", value) => fill = fill.or(Some(value)),
                    ("text-anchor", "start") | ("letter-spacing", "0") => {}
                    ("font-family" | "font-size" | "font-style" | "font-weight", _) => {}
                    ("width" | "height", _) if is_root => {}
                    _ => return None,
                }
            }
        }
        let size = text.attribute("font-size")?.parse::<f32>().ok()?;
        let Transform { sx, sy, tx, ty, .. } = transform;
        let is_small = [size, sx * size, sy * size]
            .iter()
            .all(|it| (1.0..=MAX_SIZE).contains(it));
        let is_near = [tx, ty].iter().all(|it| it.abs() <= MAX_OFFSET);
        let color = fill.unwrap_or("black").parse::<svgtypes::Color>().ok()?;
        if transform.has_skew() || !is_small || !is_near || color.alpha < u8::MAX {
            return None;
        }
        let shaper = measurer.shaper(&font)?;
        let scale = size / shaper.units_per_em();
        Some(Self {
            line: shaper.shape(words)?,
            shaper,
            transform: transform.pre_scale(scale, -scale),
            color: [color.red, color.green, color.blue],
        })
    }

    /// The columns and the rows of `canvas` that the line reaches. A glyph that is moved to its quarter
    /// of a pixel must not spill past them, since the line may have been fitted to a box.
    fn reach(&self, canvas: &Pixmap) -> [Range<i32>; 2] {
        const TOO_THIN_TO_SHOW: f32 = 0.02;
        let Transform { sx, sy, tx, ty, .. } = self.transform;
        let pixels = |ems: [f64; 2], scale: f32, origin: f32, limit: u32| {
            let em = scale.abs() * self.shaper.units_per_em();
            let [start, end] = ems.map(|it| origin + it as f32 * em);
            let (start, end) = (start + TOO_THIN_TO_SHOW, end - TOO_THIN_TO_SHOW);
            (start.floor() as i32).max(0)..(end.ceil() as i32).min(limit.cast_signed())
        };
        let extent = self.line.extent;
        [
            pixels([extent.left, extent.right], sx, tx, canvas.width()),
            pixels([-extent.ascent, extent.descent], sy, ty, canvas.height()),
        ]
    }
}

fn matrix(attribute: &str) -> Option<Transform> {
    let svgtypes::Transform { a, b, c, d, e, f } = attribute.parse().ok()?;
    let [a, b, c, d, e, f] = [a, b, c, d, e, f].map(|it| it as f32);
    Some(Transform::from_row(a, b, c, d, e, f))
}

/// All that a glyph's pixels depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GlyphKey {
    face: usize,
    id: u32,
    /// The bits of its scale, across and down.
    scale: [u32; 2],
    /// Its origin's place within a pixel.
    steps: [i32; 2],
}

/// How much of each pixel a glyph covers.
struct Coverage {
    mask: Mask,
    /// The mask's top left, from the pixel that has the glyph's origin.
    corner: [i32; 2],
}

pub(crate) struct GlyphCache(Cache<GlyphKey, Option<Arc<Coverage>>>);

impl GlyphCache {
    pub fn new() -> Self {
        Self(Cache::bounded(MAX_CACHED))
    }

    pub fn draw(&self, text: &PlainText, canvas: &mut Pixmap) {
        let Transform { sx, sy, tx, ty, .. } = text.transform;
        let reach = text.reach(canvas);
        for glyph in &text.line.glyphs {
            let origin = [tx + sx * glyph.x as f32, ty + sy * glyph.y as f32];
            let origin = origin.map(|it| (it * STEPS_PER_PIXEL as f32).round() as i32);
            let key = GlyphKey {
                face: text.shaper.face,
                id: glyph.id,
                scale: [sx, sy].map(f32::to_bits),
                steps: origin.map(|it| it.rem_euclid(STEPS_PER_PIXEL)),
            };
            let draw = || Ok::<_, Infallible>(Coverage::of(&text.shaper, key).map(Arc::new));
            if let Ok(Some(coverage)) = self.0.get_or_try_insert(&key, draw) {
                let pixel = origin.map(|it| it.div_euclid(STEPS_PER_PIXEL));
                coverage.paint(canvas, &reach, pixel, text.color);
            }
        }
    }
}

impl Coverage {
    /// `None` for a glyph with no ink, such as a space.
    fn of(shaper: &Shaper, key: GlyphKey) -> Option<Self> {
        let [sx, sy] = key.scale.map(f32::from_bits);
        let [x, y] = key.steps.map(|it| it as f32 / STEPS_PER_PIXEL as f32);
        let outline = shaper.outline(key.id)?;
        let outline = outline.transform(Transform::from_row(sx, 0.0, 0.0, sy, x, y))?;
        let bounds = outline.bounds().round_out()?;
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        let corner = [bounds.x(), bounds.y()];
        let inside = Transform::from_translate(-corner[0] as f32, -corner[1] as f32);
        mask.fill_path(&outline, FillRule::Winding, true, inside);
        Some(Self { mask, corner })
    }

    fn paint(
        &self,
        canvas: &mut Pixmap,
        [across, down]: &[Range<i32>; 2],
        [x, y]: [i32; 2],
        [red, green, blue]: [u8; 3],
    ) {
        let width = canvas.width().cast_signed();
        let pixels = canvas.data_mut().as_chunks_mut::<4>().0;
        let rows = self.mask.data().chunks(self.mask.width() as usize);
        for (y, row) in (y + self.corner[1]..down.end).zip(rows) {
            for (x, &share) in (x + self.corner[0]..across.end).zip(row) {
                if share == 0 || x < across.start || y < down.start {
                    continue;
                }
                let (pixel, share) = (&mut pixels[(y * width + x) as usize], u16::from(share));
                for (under, over) in pixel.iter_mut().zip([red, green, blue, u8::MAX]) {
                    let sum = u16::from(over) * share + u16::from(*under) * (255 - share);
                    *under = ((sum + 127) / 255) as u8;
                }
            }
        }
    }
}
