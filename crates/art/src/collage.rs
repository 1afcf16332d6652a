//! Draws a small, plain document a shape at a time, and keeps each shape for the next document.
//!
//! A game's counters are mostly the same few shapes, and laying their pixels down again is many
//! times quicker than drawing them. Such a document is always drawn so, whatever has been kept,
//! and its pixels therefore depend on nothing else.

use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::Node;

use crate::limits::{DRAWING_STEPS, check_painting};
use crate::memo::Memo;
use crate::resolve::SvgResolver;
use crate::{Size, Svg};

/// With [`MOST_PIXELS`], this bounds the memory of kept shapes.
const MOST_KEPT: usize = 2048;
const MOST_PIXELS: u32 = 160 * 160;
const MOST_SHAPES: usize = 48;
const MOST_BYTES: usize = 16 << 10;
const MOST_NESTING: usize = 8;

/// The elements that neither refer to another nor can change one.
#[rustfmt::skip]
const PLAIN: [&str; 10] = [
    "g", "rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "text", "tspan",
];

/// One shape, drawn alone.
struct Scrap {
    size: Size,
    /// The stretches of the page that it touches.
    spans: Vec<Span>,
    /// Those of each span in turn, premultiplied.
    pixels: Vec<[u8; 4]>,
}

struct Span {
    at: usize,
    length: usize,
    is_opaque: bool,
}

/// The shapes drawn so far, each by the text of a document that holds it alone.
pub(crate) struct ShapeCache {
    shapes: Memo<String, Arc<Scrap>>,
}

impl ShapeCache {
    pub fn new() -> Self {
        Self {
            shapes: Memo::at_most(MOST_KEPT),
        }
    }

    /// `None` for a document that must be drawn whole, as must any with an error.
    pub fn draw(&self, resolver: &SvgResolver, svg: &Svg) -> Option<Pixmap> {
        // Entities would be lost with the prologue.
        if svg.text().len() > MOST_BYTES || svg.text().contains("<!DOCTYPE") {
            return None;
        }
        let document = svg.xml().ok()?;
        let root = document.root_element();
        let is_outermost = |name| ["width", "height", "viewBox"].contains(&name);
        let mut inner = root.descendants().skip(1).filter(Node::is_element);
        if !root.attributes().all(|it| is_outermost(it.name())) || !inner.all(is_plain) {
            return None;
        }
        let mut shapes = Vec::new();
        gather(root, "", "</svg>", 0, &mut shapes);
        if shapes.len() > MOST_SHAPES {
            return None;
        }
        let mut pixmap = None;
        for shape in shapes {
            let draw = || Scrap::draw(resolver, &shape).map(Arc::new).ok_or(());
            let scrap = self.shapes.get_or_try(shape.clone(), draw).ok()?;
            let Size { width, height } = scrap.size;
            pixmap = pixmap.or_else(|| Pixmap::new(width, height));
            scrap.lay_on(pixmap.as_mut()?.data_mut().as_chunks_mut().0);
        }
        pixmap
    }
}

fn is_plain(element: Node<'_, '_>) -> bool {
    let reaches_out = |name, value: &str| {
        ["style", "filter", "mix-blend-mode"].contains(&name) || value.contains("url")
    };
    PLAIN.contains(&element.tag_name().name())
        && !(element.attributes()).any(|it| reaches_out(it.name(), it.value()))
}

/// Makes each shape in `group` a document, inside the tags that are around it.
fn gather(group: Node<'_, '_>, before: &str, after: &str, depth: usize, shapes: &mut Vec<String>) {
    let Some(first) = group.first_child() else {
        return;
    };
    let text = group.document().input_text();
    let before = [before, &text[group.range().start..first.range().start]].concat();
    for child in group.children().filter(Node::is_element) {
        // A translucent group is drawn together, and then faded.
        if text[child.range()].starts_with("<g")
            && child.has_tag_name("g")
            && !child.has_attribute("opacity")
            && depth < MOST_NESTING
        {
            gather(child, &before, &["</g>", after].concat(), depth + 1, shapes);
        } else {
            shapes.push([&before, &text[child.range()], after].concat());
        }
    }
}

impl Scrap {
    fn draw(resolver: &SvgResolver, document: &str) -> Option<Self> {
        let svg = Svg::new("", document);
        let xml = svg.xml().ok()?;
        // With no size of its own, a document takes that of what is in it.
        let side = |name| xml.root_element().attribute(name)?.parse::<u32>().ok();
        let size = Size::new(side("width")?, side("height")?);
        if size.width.checked_mul(size.height)? > MOST_PIXELS {
            return None;
        }
        let mut pixmap = Pixmap::new(size.width, size.height)?;
        let tree = resolver.resolve(&svg).ok()?.tree;
        Size::of(&tree).ok()?;
        // The limit is for all the shapes together.
        let steps = check_painting(&tree, size, 1).ok();
        steps.filter(|steps| steps * MOST_SHAPES as f64 <= DRAWING_STEPS)?;
        resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());

        // Most of the page is above or below the shape.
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

    fn lay_on(&self, page: &mut [[u8; 4]]) {
        let mut rest = self.pixels.as_slice();
        for span in &self.spans {
            let pixels;
            (pixels, rest) = rest.split_at(span.length);
            let page = &mut page[span.at..][..span.length];
            if span.is_opaque {
                page.copy_from_slice(pixels);
                continue;
            }
            for (under, over) in page.iter_mut().zip(pixels) {
                let left = u16::from(u8::MAX - over[3]);
                for (under, over) in under.iter_mut().zip(over) {
                    *under = over.saturating_add(((u16::from(*under) * left + 127) / 255) as u8);
                }
            }
        }
    }
}
