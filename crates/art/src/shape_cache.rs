//! Draws a small, simple document one shape at a time, and caches each shape's pixels.
//!
//! A game's counters are mostly the same few shapes, and copying their pixels is many times quicker
//! than drawing them. Such a document is always drawn this way, cached or not, so its pixels never
//! depend on what was drawn before.

use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::Node;

use crate::cache::Cache;
use crate::limits::{DRAWING_STEPS, check_painting};
use crate::resolve::SvgResolver;
use crate::{Size, Svg};

/// The most shapes in the cache. With [`MAX_PIXELS`], this bounds its memory.
const MAX_CACHED: usize = 2048;
const MAX_PIXELS: u32 = 160 * 160;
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
    size: Size,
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
}

impl ShapeCache {
    pub fn new() -> Self {
        Self {
            shapes: Cache::bounded(MAX_CACHED),
        }
    }

    /// Draws a document from cached shapes. `None` if it must be drawn whole, as must any document
    /// with an error.
    pub fn draw(&self, resolver: &SvgResolver, svg: &Svg) -> Option<Pixmap> {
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
        let mut shapes = Vec::new();
        split_shapes(root, "", "</svg>", 0, &mut shapes);
        if shapes.len() > MAX_SHAPES {
            return None;
        }
        let mut pixmap = None;
        for shape in shapes {
            let draw = || CachedShape::draw(resolver, &shape).map(Arc::new).ok_or(());
            let cached = self.shapes.get_or_try_insert(shape.clone(), draw).ok()?;
            let Size { width, height } = cached.size;
            pixmap = pixmap.or_else(|| Pixmap::new(width, height));
            cached.composite_onto(pixmap.as_mut()?.data_mut().as_chunks_mut().0);
        }
        pixmap
    }
}

fn is_self_contained(element: Node<'_, '_>) -> bool {
    let has_outside_effect = |name, value: &str| {
        ["style", "filter", "mix-blend-mode"].contains(&name) || value.contains("url")
    };
    SELF_CONTAINED.contains(&element.tag_name().name())
        && !(element.attributes()).any(|it| has_outside_effect(it.name(), it.value()))
}

/// Adds a document to `shapes` for each shape in `group`. `before` and `after` are the tags of the
/// group's ancestors.
fn split_shapes(
    group: Node<'_, '_>,
    before: &str,
    after: &str,
    depth: usize,
    shapes: &mut Vec<String>,
) {
    let Some(first) = group.first_child() else {
        return;
    };
    let text = group.document().input_text();
    let before = [before, &text[group.range().start..first.range().start]].concat();
    for child in group.children().filter(Node::is_element) {
        // A translucent group stays one shape, since it is faded as a whole.
        if text[child.range()].starts_with("<g")
            && child.has_tag_name("g")
            && !child.has_attribute("opacity")
            && depth < MAX_NESTING
        {
            split_shapes(child, &before, &["</g>", after].concat(), depth + 1, shapes);
        } else {
            shapes.push([&before, &text[child.range()], after].concat());
        }
    }
}

impl CachedShape {
    fn draw(resolver: &SvgResolver, document: &str) -> Option<Self> {
        let svg = Svg::new("", document);
        let xml = svg.xml().ok()?;
        // The size must be stated. Otherwise it would come from the contents, and differ by shape.
        let side = |name| xml.root_element().attribute(name)?.parse::<u32>().ok();
        let size = Size::new(side("width")?, side("height")?);
        if size.width.checked_mul(size.height)? > MAX_PIXELS {
            return None;
        }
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
        Some(Self {
            size,
            spans,
            pixels,
        })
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
