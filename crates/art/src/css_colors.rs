//! Simplifies or refuses the newer CSS colours that editors write. usvg would paint them black.

use std::ops::Range;
use std::str::FromStr;

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{DeclarationTokenizer, StyleSheet};

use crate::Unsupported;

const SVG: &str = "http://www.w3.org/2000/svg";
const PAINTS: [&str; 4] = ["fill", "stroke", "stop-color", "flood-color"];
/// The longest argument list that is searched for its closing bracket.
const MAX_ARGUMENT_BYTES: usize = 200;

/// Removes each newer colour form that has a plain fallback beside it. The removed text becomes
/// spaces, so byte offsets in errors stay right.
pub(crate) fn with_plain_colors(mut text: String) -> String {
    // draw.io: `light-dark(white, black)`. The light colour is kept.
    blank(&mut text, "light-dark(", |_, call| {
        Some([call.start..call.inside, call.comma?..call.end])
    });
    // draw.io: `var(--ge-name, white)`. Only its dark mode defines the name, so the fallback is
    // kept.
    blank(&mut text, "var(", |text, call| {
        let comma = call.comma?;
        let is_draw_io = text[call.inside..comma].trim().starts_with("--ge-");
        is_draw_io.then_some([call.start..comma + 1, call.end - 1..call.end])
    });
    // Inkscape: `red icc-color(…)`.
    blank(&mut text, " icc-color(", |_, call| {
        Some([call.start..call.end, 0..0])
    });
    // Figma: `fill:red;fill:color(display-p3 …)`.
    blank(&mut text, ":color(", |text, call| {
        let before = text.get(call.start.saturating_sub(MAX_ARGUMENT_BYTES)..call.start)?;
        let (earlier, name) = before.rsplit_once(';')?;
        let previous = earlier.rsplit([';', '"', '\'', '{']).next()?;
        let has_fallback = previous.split_once(':')?.0.trim() == name.trim();
        has_fallback.then_some([call.start - name.len() - 1..call.end, 0..0])
    });
    text
}

/// The byte offsets of the parts of a CSS function call.
struct Call {
    start: usize,
    /// After its opening bracket.
    inside: usize,
    /// Its first comma, outside any inner call.
    comma: Option<usize>,
    /// After its closing bracket.
    end: usize,
}

/// Blanks the `parts` of each call that starts with `opening` and is a property's value.
fn blank(text: &mut String, opening: &str, parts: fn(&str, Call) -> Option<[Range<usize>; 2]>) {
    let call = |start: usize| {
        let (inside, mut depth, mut comma) = (start + opening.len(), 0, None);
        for (at, byte) in (inside..)
            .zip(text[inside..].bytes())
            .take(MAX_ARGUMENT_BYTES)
        {
            match byte {
                b'(' => depth += 1,
                b',' if depth == 0 => comma = comma.or(Some(at)),
                b')' if depth == 0 => {
                    let end = at + 1;
                    return Some(Call {
                        start,
                        inside,
                        comma,
                        end,
                    });
                }
                b')' => depth -= 1,
                _ => {}
            }
        }
        None
    };
    let is_value = |&start: &usize| {
        opening.starts_with([' ', ':']) || text[..start].trim_end().ends_with([':', '"', '\''])
    };
    let starts = text.match_indices(opening).map(|(start, _)| start);
    let calls = starts.filter(is_value).filter_map(call);
    let blanks: Vec<_> = calls.filter_map(|it| parts(text, it)).flatten().collect();
    for part in blanks {
        text.replace_range(part.clone(), &" ".repeat(part.len()));
    }
}

/// Finds the first element that would be drawn in the wrong colour.
pub(crate) fn check<'a>(xml: &'a Document<'a>) -> Result<(), (Unsupported, Node<'a, 'a>)> {
    let is_svg = |node: &Node| node.tag_name().namespace() == Some(SVG);
    for node in xml.descendants().filter(is_svg) {
        let name = node.tag_name().name();
        let is_readable = if name == "style" {
            let css = node.text().unwrap_or_default();
            if has_screen_rules(css) {
                return Err((Unsupported::MediaRule, node));
            }
            let rules = StyleSheet::parse(css).rules.into_iter();
            let mut declarations = rules.flat_map(|rule| rule.declarations);
            declarations.all(|it| !PAINTS.contains(&it.name) || is_paint(it.value))
        } else {
            let mut values = PAINTS.map(|paint| node.attribute(paint));
            for it in DeclarationTokenizer::from(node.attribute("style").unwrap_or_default()) {
                if let Some(index) = PAINTS.iter().position(|paint| *paint == it.name) {
                    values[index] = Some(it.value);
                }
            }
            // On an animation element, `fill` is not a colour.
            name == "set"
                || name.starts_with("animate")
                || values.into_iter().flatten().all(is_paint)
        };
        if !is_readable {
            return Err((Unsupported::Color, node));
        }
    }
    Ok(())
}

fn is_paint(value: &str) -> bool {
    let value = value.trim();
    matches!(value, "" | "initial" | "unset")
        || svgtypes::Paint::from_str(value).is_ok()
        || svgtypes::Color::from_str(value).is_ok()
}

/// Whether a style sheet has rules for every screen inside `@media`, which usvg skips.
fn has_screen_rules(css: &str) -> bool {
    let mut queries = css.split("@media").skip(1);
    queries.any(|rest| {
        let query = rest.split('{').next().unwrap_or_default();
        matches!(query.trim(), "screen" | "only screen" | "all")
    })
}
