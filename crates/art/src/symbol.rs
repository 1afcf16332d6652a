//! Places an image file in a box. SVG files are inlined, so that they take the colour in force.

use std::sync::Arc;

use resvg::usvg::NonZeroRect;
use resvg::usvg::roxmltree::Node;

use crate::assets::{Asset, Assets};
use crate::svg::escape;
use crate::{Color, Error, Frame, Svg};

/// The markup of an image, cut where its box goes.
pub(crate) struct Symbol {
    element: &'static str,
    rest: String,
}

impl Assets {
    /// Markup that shows the image at `path` centred in `frame`, as large as fits.
    pub fn symbol(&self, path: &str, frame: Frame, color: Option<Color>) -> Result<String, Error> {
        let symbol = self.symbols.get_or_try(path.to_owned(), || {
            Ok::<_, Error>(Arc::new(match self.image(path)? {
                Asset::Vector(svg) => self.inline(path, &svg)?,
                Asset::Bitmap(_) => Symbol {
                    element: "image",
                    rest: format!(r#" href="{}"/>"#, escape(path)),
                },
            }))
        })?;
        let Symbol { element, rest } = &*symbol;
        let Frame {
            x,
            y,
            width,
            height,
        } = frame;
        let tint = color.map_or_else(String::new, |color| format!(r#" color="{color}""#));
        Ok(format!(
            r#"<g{tint} fill="currentColor"><{element} x="{x}" y="{y}" width="{width}" height="{height}"{rest}</g>"#
        ))
    }

    fn inline(&self, path: &str, svg: &Svg) -> Result<Symbol, Error> {
        // Resolving it alone first reports its faults at its own lines.
        let tree = self.tree(svg)?;
        let size = tree.size();
        let document = svg.xml()?;
        let root = document.root_element();

        let mut rest = String::new();
        for namespace in root.namespaces() {
            let prefix = namespace
                .name()
                .map_or_else(String::new, |name| format!(":{name}"));
            rest += &format!(r#" xmlns{prefix}="{}""#, escape(namespace.uri()));
        }
        for attribute in root.attributes().filter(|it| it.namespace().is_none()) {
            if !matches!(attribute.name(), "x" | "y" | "width" | "height") {
                rest += &format!(r#" {}="{}""#, attribute.name(), escape(attribute.value()));
            }
        }
        if !root.has_attribute("viewBox") {
            rest += &format!(r#" viewBox="0 0 {} {}""#, size.width(), size.height());
        }
        // Clipping takes a layer of its own, which is most of the cost of a small drawing.
        let inside = |ink: NonZeroRect| {
            ink.left().min(ink.top()) >= 0.0
                && ink.right() <= size.width()
                && ink.bottom() <= size.height()
        };
        if !root.has_attribute("overflow")
            && tree.root().abs_layer_bounding_box().is_some_and(inside)
        {
            rest += r#" overflow="visible""#;
        }
        rest.push('>');
        if let Some((first, last)) = root.first_child().zip(root.last_child()) {
            rest += svg
                .text()
                .get(first.range().start..last.range().end)
                .unwrap_or_default();
        }
        rest += "</svg>";
        Ok(Symbol {
            element: "svg",
            rest: with_own_ids(rest, root, path),
        })
    }
}

/// Editors number ids alike in every file, so two symbols would use each other's gradients.
fn with_own_ids(mut markup: String, root: Node, path: &str) -> String {
    let prefix: String = path.bytes().map(|byte| format!("{byte:02x}")).collect();
    for id in root.descendants().filter_map(|node| node.attribute("id")) {
        for (before, after) in [
            ("id=\"", '"'),
            ("id='", '\''),
            ("(#", ')'),
            ("\"#", '"'),
            ("'#", '\''),
        ] {
            let (old, new) = (
                format!("{before}{id}{after}"),
                format!("{before}s{prefix}-{id}{after}"),
            );
            markup = markup.replace(&old, &new);
        }
    }
    markup
}
