//! Places an image file in a box. An SVG stays a document of its own, so that no style or id
//! passes between it and the template, or another symbol.

use resvg::usvg::Tree;

use crate::assets::Asset;
use crate::resolve::SvgResolver;
use crate::svg::escape;
use crate::symbol_paint::SCHEME;
use crate::{Color, Error, Frame};

/// Markup that shows the image at `path` centred in `frame`, as large as fits.
pub(crate) fn markup(
    resolver: &SvgResolver,
    path: &str,
    frame: Frame,
    tint: Option<Color>,
) -> Result<String, Error> {
    let (frame, extra) = match resolver.assets.image(path)? {
        Asset::Bitmap(_) => (frame, ""),
        Asset::Vector(svg) => {
            // Resolve the file with no paint added, so that its errors point at its own lines.
            let tree = &resolver.resolve_file(&svg, "", 1)?.tree;
            // resvg draws an SVG image on a copy of the whole layer, and does not cut it at its
            // edge. Either attribute gives it a small layer, and `slice` also cuts it.
            let extra = if overflows(tree) {
                r#" preserveAspectRatio="xMidYMid slice""#
            } else {
                r#" style="isolation:isolate""#
            };
            (fitted(tree, frame), extra)
        }
    };
    let Frame {
        x,
        y,
        width,
        height,
    } = frame;
    let paint = tint.map_or_else(String::new, |tint| format!("color:{tint};"));
    let path = escape(path);
    Ok(format!(
        r#"<image href="{SCHEME}{path}:{paint}" x="{x}" y="{y}" width="{width}" height="{height}"{extra}/>"#
    ))
}

/// The largest box of the document's shape that is centred in `frame`.
fn fitted(tree: &Tree, frame: Frame) -> Frame {
    let own = [tree.size().width(), tree.size().height()].map(f64::from);
    let scale = (frame.width / own[0]).min(frame.height / own[1]);
    let [width, height] = own.map(|side| side * scale);
    Frame {
        x: frame.x + (frame.width - width) / 2.0,
        y: frame.y + (frame.height - height) / 2.0,
        width,
        height,
    }
}

/// Whether anything is drawn off the page, by more than rounding.
fn overflows(tree: &Tree) -> bool {
    let (width, height) = (tree.size().width(), tree.size().height());
    let slack = width.min(height) * 1e-5;
    tree.root().abs_layer_bounding_box().is_some_and(|ink| {
        let past = [
            -ink.left(),
            -ink.top(),
            ink.right() - width,
            ink.bottom() - height,
        ];
        past.iter().any(|by| *by > slack)
    })
}
