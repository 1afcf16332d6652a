//! Handles the markup from Inkscape, Illustrator and draw.io that usvg does not support.
//!
//! usvg silently skips such markup. Here it is either made drawable or refused.

use resvg::usvg::roxmltree::{Document, Node};

use crate::{Unsupported, css_colors};

/// Finds the first visible element that would be left out.
pub(crate) fn check<'a>(xml: &'a Document<'a>) -> Result<(), (Unsupported, Node<'a, 'a>)> {
    for node in xml.descendants().filter(Node::is_element) {
        let what = match node.tag_name().name() {
            "flowRoot" | "textArea" if has_words(node) => Unsupported::FlowedText,
            "text" if is_wrapped_by_reader(node) => Unsupported::FlowedText,
            "foreignObject" if has_words(node) && !has_fallback(node) => Unsupported::Html,
            "use" if node.attribute("href").is_some_and(is_external) => Unsupported::ExternalUse,
            _ => continue,
        };
        if !(node.ancestors()).any(|it| property(it, "display") == Some("none")) {
            return Err((what, node));
        }
    }
    check_paints(xml)?;
    css_colors::check(xml)
}

/// Finds the first element that is painted with a mesh gradient or a hatch.
fn check_paints<'a>(xml: &'a Document<'a>) -> Result<(), (Unsupported, Node<'a, 'a>)> {
    let is_unknown = |it: &Node| matches!(it.tag_name().name(), "meshgradient" | "hatch");
    let unknown = xml.descendants().filter(is_unknown);
    let urls: foldhash::HashSet<_> = unknown
        .filter_map(|it| Some(format!("url(#{})", it.attribute("id")?)))
        .collect();
    if urls.is_empty() {
        return Ok(());
    }
    // Only a paint that is used is an error, since editors leave unused ones behind.
    let uses_one = |node: &Node| {
        let mut paints = ["fill", "stroke"].into_iter();
        paints.any(|name| property(*node, name).is_some_and(|it| urls.contains(it)))
    };
    let user = xml.descendants().find(uses_one);
    user.map_or(Ok(()), |node| Err((Unsupported::InkscapePaint, node)))
}

/// A style sheet that hides the notice "Text is not SVG", which draw.io adds for viewers without
/// HTML. Once [`check`] has passed, every label is drawn whole and the notice is untrue.
pub(crate) fn style_sheet(xml: &Document<'_>) -> Option<String> {
    const FEATURE: &str = "http://www.w3.org/TR/SVG11/feature#Extensibility";
    (xml.input_text().contains(FEATURE))
        .then(|| format!(r#"switch > g[requiredFeatures="{FEATURE}"] + a {{ display: none }}"#))
}

fn is_external(href: &str) -> bool {
    !href.trim().is_empty() && !href.trim_start().starts_with('#')
}

/// A property's value in `style`, or else as an attribute.
pub(crate) fn property<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    let style = simplecss::DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
    let declared = style.filter(|it| it.name == name).last();
    declared.map(|it| it.value).or_else(|| node.attribute(name))
}

fn letters<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = char> + 'a {
    let texts = node.descendants().filter(Node::is_text);
    texts
        .flat_map(|it| it.text().unwrap_or_default().chars())
        .filter(|it| !it.is_whitespace())
}

fn has_words(node: Node<'_, '_>) -> bool {
    letters(node).next().is_some()
}

/// Whether a `text` element leaves its wrapping to the viewer. Inkscape 1 also writes each line's
/// position, unless it is told not to.
fn is_wrapped_by_reader(text: Node<'_, '_>) -> bool {
    let is_set = |name| property(text, name).is_some_and(|it| !["0", "none", "auto"].contains(&it));
    let is_placed = |it: Node| it.has_tag_name("tspan") && it.has_attribute("y");
    (is_set("shape-inside") || is_set("inline-size"))
        && has_words(text)
        && !text.descendants().any(is_placed)
}

/// Whether a `switch` offers the same words as SVG, or a picture of them. draw.io's text is cut
/// short with "..." when it is long or has several lines.
fn has_fallback(html: Node<'_, '_>) -> bool {
    let is_whole = |it: Node| it.has_tag_name("image") || letters(it).eq(letters(html));
    html.parent().is_some_and(|it| it.has_tag_name("switch"))
        && html.next_sibling_element().is_some_and(is_whole)
}
