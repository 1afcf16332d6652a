//! Draws a small, simple document one shape at a time, and caches each shape's pixels.
//!
//! A game's counters are mostly the same few shapes, and copying their pixels is many times quicker
//! than drawing them. Such a document is always drawn this way, cached or not, so its pixels never
//! depend on what was drawn before.

use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::Node;

use crate::cache::Cache;
use crate::glyph_cache::{GlyphCache, PlainText};
use crate::limits::{DRAWING_STEPS, check_painting};
use crate::measure::TextMeasurer;
use crate::resolve::SvgResolver;
use crate::{Size, Svg};

/// The most shapes in the cache. With [`MAX_PIXELS`], this bounds its memory.
const MAX_CACHED: usize = 2048;
const MAX_PIXELS: u64 = 160 * 160;
const MAX_SHAPES: usize = 48;
const MAX_BYTES: usize = 16 << 10;
const MAX_NESTING: usize = 8;

/// The elements that neither refer to another nor can change one.
#[rustfmt::skip]
const SELF_CONTAINED: [&str; 10] = [
    "g", "rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "text", "tspan",
];

/// The pixels of one shape, drawn alone.
struct CachedShape {
    /// The runs of pixels that the shape covers.
    spans: Vec<Span>,
    /// The premultiplied pixels of each span in turn.
    pixels: Vec<[u8; 4]>,
}

struct Span {
    at: usize,
    length: usize,
    is_opaque: bool,
}

/// A cache of drawn shapes. The key is the text of a document that holds only that shape.
pub(crate) struct ShapeCache {
    shapes: Cache<String, Arc<CachedShape>>,
    glyphs: GlyphCache,
}

impl ShapeCache {
    pub fn new() -> Self {
        Self {
            shapes: Cache::bounded(MAX_CACHED),
            glyphs: GlyphCache::new(),
        }
    }

    /// Draws a document from cached shapes. `None` if it must be drawn whole, as must any document
    /// with an error.
    pub fn draw(
        &self,
        resolver: &SvgResolver,
        measurer: &TextMeasurer,
        svg: &Svg,
    ) -> Option<Pixmap> {
        // The shapes' documents have no prologue, so they would lose its entities.
        if svg.text().len() > MAX_BYTES || svg.text().contains("<!DOCTYPE") {
            return None;
        }
        let document = svg.xml().ok()?;
        let root = document.root_element();
        let is_outermost = |name| ["width", "height", "viewBox"].contains(&name);
        let mut inner = root.descendants().skip(1).filter(Node::is_element);
        if !root.attributes().all(|it| is_outermost(it.name())) || !inner.all(is_self_contained) {
            return None;
        }
        // The size must be stated. Otherwise it would come from the contents, and differ by shape.
        let side = |name| root.attribute(name)?.parse::<u32>().ok();
        let size = Size::within_limits(side("width")?, side("height")?).ok()?;
        let mut shapes = Vec::new();
        find_shapes(root, 0, &mut shapes);
        if !(1..=MAX_SHAPES).contains(&shapes.len()) || size.pixels() > MAX_PIXELS {
            return None;
        }
        let (mut pixmap, mut alone) = (Pixmap::new(size.width, size.height)?, String::new());
        for shape in shapes {
            if let Some(text) = PlainText::of(shape, measurer) {
                self.glyphs.draw(&text, &mut pixmap);
                continue;
            }
            write_alone(shape, &mut alone);
            let draw = || {
                CachedShape::draw(resolver, &alone, size)
                    .map(Arc::new)
                    .ok_or(())
            };
            let cached = self.shapes.get_or_try_insert(alone.as_str(), draw).ok()?;
            cached.composite_onto(pixmap.data_mut().as_chunks_mut().0);
        }
        Some(pixmap)
    }
}

fn is_self_contained(element: Node<'_, '_>) -> bool {
    let has_outside_effect = |name, value: &str| {
        ["style", "filter", "mix-blend-mode"].contains(&name) || value.contains("url")
    };
    SELF_CONTAINED.contains(&element.tag_name().name())
        && !(element.attributes()).any(|it| has_outside_effect(it.name(), it.value()))
}

/// Adds the shapes of `group` to `shapes`.
fn find_shapes<'a, 'text>(group: Node<'a, 'text>, depth: usize, shapes: &mut Vec<Node<'a, 'text>>) {
    let text = group.document().input_text();
    for child in group.children().filter(Node::is_element) {
        // A translucent group stays one shape, since it is faded as a whole.
        if text[child.range()].starts_with("<g")
            && child.has_tag_name("g")
            && !child.has_attribute("opacity")
            && depth < MAX_NESTING
        {
            find_shapes(child, depth + 1, shapes);
        } else {
            shapes.push(child);
        }
    }
}

/// Sets `document` to one that holds only `shape`, inside the elements that are around it.
fn write_alone(shape: Node<'_, '_>, document: &mut String) {
    let text = shape.document().input_text();
    let around = Vec::from_iter(shape.ancestors().skip(1).filter(Node::is_element));
    document.clear();
    for element in around.iter().rev() {
        let inside = element.first_child().unwrap_or(shape).range().start;
        document.push_str(&text[element.range().start..inside]);
    }
    document.push_str(&text[shape.range()]);
    document.extend(around.iter().skip(1).map(|_| "</g>").chain(["</svg>"]));
}

impl CachedShape {
    fn draw(resolver: &SvgResolver, document: &str, size: Size) -> Option<Self> {
        let svg = Svg::new("", document);
        let mut pixmap = Pixmap::new(size.width, size.height)?;
        let tree = resolver.resolve(&svg).ok()?.tree;
        Size::of(&tree).ok()?;
        // The limit is for all the shapes together.
        let steps = check_painting(&tree, size, 1).ok();
        steps.filter(|steps| steps * MAX_SHAPES as f64 <= DRAWING_STEPS)?;
        resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());

        // Skip the blank rows above and below the shape, which are most of the canvas.
        let row = 4 * size.width as usize;
        let is_clear = |row: &&[u8]| row.iter().fold(0, |any, byte| any | byte) == 0;
        let above = pixmap.data().chunks(row).take_while(is_clear).count();
        let rest = &pixmap.data()[above * row..];
        let below = rest.rchunks(row).take_while(is_clear).count();
        let touched = rest[..rest.len() - below * row].as_chunks::<4>().0;

        let (mut spans, mut pixels) = (Vec::new(), Vec::new());
        let mut at = above * size.width as usize;
        let cover = |pixel: &[u8; 4]| (pixel[3] > 0, pixel[3] == u8::MAX);
        for run in touched.chunk_by(|a, b| cover(a) == cover(b)) {
            if let (true, is_opaque) = cover(&run[0]) {
                let length = run.len();
                spans.push(Span {
                    at,
                    length,
                    is_opaque,
                });
                pixels.extend(run);
            }
            at += run.len();
        }
        Some(Self { spans, pixels })
    }

    fn composite_onto(&self, canvas: &mut [[u8; 4]]) {
        let mut rest = self.pixels.as_slice();
        for span in &self.spans {
            let pixels;
            (pixels, rest) = rest.split_at(span.length);
            let canvas = &mut canvas[span.at..][..span.length];
            if span.is_opaque {
                canvas.copy_from_slice(pixels);
                continue;
            }
            for (under, over) in canvas.iter_mut().zip(pixels) {
                let left = u16::from(u8::MAX - over[3]);
                for (under, over) in under.iter_mut().zip(over) {
                    *under = over.saturating_add(((u16::from(*under) * left + 127) / 255) as u8);
                }
            }
        }
    }
}
