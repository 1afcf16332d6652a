//! Passes a template's paint into a symbol, by way of the `href` of the symbol's `<image>`.

use resvg::usvg::roxmltree::{Document, Node};

use crate::editor_quirks::property;
use crate::svg::escape;
use crate::{Error, Svg};

/// The prefix of a symbol's `href`. After it come the path, a colon, and the default paint as
/// `name:value;` pairs. No path has a colon.
pub(crate) const SCHEME: &str = "symbol:";

/// The properties that a symbol inherits from the elements around it, unless it sets its own. They
/// let a template outline or fade it.
#[rustfmt::skip]
const INHERITED: [&str; 12] = [
    "color", "fill-opacity", "fill-rule", "paint-order", "stroke", "stroke-dasharray",
    "stroke-dashoffset", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit", "stroke-opacity",
    "stroke-width",
];

/// The path and the default paint in the `href` of a symbol.
pub(crate) fn parse_href(href: &str) -> Option<(&str, &str)> {
    href.strip_prefix(SCHEME)?.split_once(':')
}

/// Returns a document's text with each symbol's inherited paint added to its `href`, since usvg
/// passes nothing else about an image to its resolver. `None` if there is none to add.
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

/// The name and value of a property that `image` inherits. A gradient or a pattern is left out,
/// since its id means nothing in the symbol.
fn inherited<'a>(image: Node<'a, 'a>, name: &'a str) -> Option<(&'a str, &'a str)> {
    const MAX_VALUE_BYTES: usize = 100;
    let mut values = image.ancestors().filter_map(|it| property(it, name));
    let value = values.find(|it| *it != "inherit")?;
    let is_plain = value.len() <= MAX_VALUE_BYTES && !value.contains(['"', '\'', '<', '&', ';']);
    (is_plain && !value.contains("url(")).then_some((name, value))
}

/// Applies the default `paint` of an `href` to a document, with its `color` also as `fill`. The
/// values become attributes of the root, since a style sheet would override even a root's own
/// `fill="none"`.
pub(crate) fn with_default_paint(svg: &Svg, paint: &str) -> Result<Svg, Error> {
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
