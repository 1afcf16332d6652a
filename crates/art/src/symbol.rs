//! Places an image file in a box. An SVG stays a document of its own, so that no style or id
//! passes between it and the template, or another symbol.

use resvg::usvg::Tree;
use resvg::usvg::roxmltree::{Document, Node};

use crate::assets::{Asset, Assets};
use crate::editors::property;
use crate::svg::escape;
use crate::{Color, Error, Frame, Svg};

/// A symbol's `href` is this, its path, a colon, and its default paint as `name:value;` pairs.
/// No path has a colon.
const SCHEME: &str = "symbol:";

/// What a symbol takes from the elements around it, to outline or fade it, unless it has its own.
#[rustfmt::skip]
const INHERITED: [&str; 12] = [
    "color", "fill-opacity", "fill-rule", "paint-order", "stroke", "stroke-dasharray",
    "stroke-dashoffset", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit", "stroke-opacity",
    "stroke-width",
];

impl Assets {
    /// Markup that shows the image at `path` centred in `frame`, as large as fits.
    pub fn symbol(&self, path: &str, frame: Frame, tint: Option<Color>) -> Result<String, Error> {
        let (frame, extra) = match self.image(path)? {
            Asset::Bitmap(_) => (frame, ""),
            Asset::Vector(svg) => {
                // Resolving it as it is reports its faults at its own lines.
                let tree = &self.resolve_file(&svg, "", 1)?.tree;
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
}

/// The path and the default paint in the `href` of a symbol.
pub(crate) fn parse_href(href: &str) -> Option<(&str, &str)> {
    href.strip_prefix(SCHEME)?.split_once(':')
}

/// A document's text with the paint around each symbol added to its `href`, which is all that usvg
/// tells of an image. `None` if there is none to add.
pub(crate) fn with_inherited_paint(xml: &Document<'_>) -> Option<String> {
    let source = xml.input_text();
    let (mut text, mut copied) = (String::new(), 0);
    for image in xml.descendants().filter(|it| it.has_tag_name("image")) {
        let href = image
            .attribute_node("href")
            .filter(|it| it.value().starts_with(SCHEME));
        let Some(end) = href
            .map(|it| it.range_value().end)
            .filter(|end| *end > copied)
        else {
            continue;
        };
        for (name, value) in INHERITED.into_iter().filter_map(|it| inherited(image, it)) {
            text.extend([&source[copied..end], name, ":", value, ";"]);
            copied = end;
        }
    }
    (copied > 0).then(|| text + &source[copied..])
}

/// A gradient or a pattern is not inherited, since its id means nothing in the symbol.
fn inherited<'a>(image: Node<'a, 'a>, name: &'a str) -> Option<(&'a str, &'a str)> {
    const LONGEST: usize = 100;
    let mut values = image.ancestors().filter_map(|it| property(it, name));
    let value = values.find(|it| *it != "inherit")?;
    let is_plain = value.len() <= LONGEST && !value.contains(['"', '\'', '<', '&', ';']);
    (is_plain && !value.contains("url(")).then_some((name, value))
}

/// The document with the default `paint` of an `href`, whose `color` is also its `fill`. These are
/// attributes of the root, since a style sheet would override even a root's own `fill="none"`.
pub(crate) fn painted(svg: &Svg, paint: &str) -> Result<Svg, Error> {
    let xml = svg.xml()?;
    let root = xml.root_element();
    let mut defaults = String::new();
    for name in INHERITED.into_iter().chain(["fill"]) {
        let key = if name == "fill" { "color" } else { name };
        let mut pairs = paint.split(';').filter_map(|it| it.split_once(':'));
        let given = pairs.find(|(it, _)| *it == key);
        if let Some((_, value)) = given.filter(|_| !root.has_attribute(name)) {
            defaults += &format!(r#" {name}="{}""#, escape(value));
        }
    }
    let (before, after) = svg.text().split_at(svg.tag_name(root).end);
    Ok(Svg::new(svg.path(), [before, &defaults, after].concat()))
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
