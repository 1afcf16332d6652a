//! Writes a picture as SVG.

use quick_xml::escape::escape;

use crate::{Color, Mark, Picture, Rect};

impl Picture {
    /// The picture as SVG elements. `image` gives the element that shows an image in a rectangle.
    pub fn to_svg(&self, image: &dyn Fn(&str, Rect) -> String) -> String {
        self.marks.iter().map(|it| element(it, image)).collect()
    }

    /// The picture as a whole SVG file of its own size, which links to each image at `address`.
    pub fn to_svg_file(&self, address: &dyn Fn(&str) -> Option<String>) -> String {
        let body = self.to_svg(&|name, Rect { x, y, width, height }| {
            address(name).map_or_else(String::new, |it| {
                format!(r#"<image href="{}" x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none"/>"#, escape(it))
            })
        });
        let Rect {
            x,
            y,
            width,
            height,
        } = self.bounds;
        let (width, height) = (width.max(1.0), height.max(1.0));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">{body}</svg>"#
        )
    }
}

fn element(mark: &Mark, image: &dyn Fn(&str, Rect) -> String) -> String {
    match mark {
        Mark::Image(name, rect) => image(name, *rect),
        Mark::Text {
            text,
            at: [x, y],
            font,
            color,
        } => {
            let family = font.family.css();
            let weight = if font.is_bold {
                r#" font-weight="bold""#
            } else {
                ""
            };
            let style = if font.is_italic {
                r#" font-style="italic""#
            } else {
                ""
            };
            let text = text.replace(
                |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'),
                "",
            );
            format!(
                r#"<text x="{x}" y="{y}" font-family="{family}" font-size="{}"{weight}{style} text-anchor="middle" style="font-kerning:none" xml:space="preserve" {}>{}</text>"#,
                font.size,
                paint("fill", Some(*color)),
                escape(text)
            )
        }
        Mark::Path { data, fill, line } => {
            let stroke = line.map(|(color, width)| {
                format!(
                    r#" {} stroke-width="{width}""#,
                    paint("stroke", Some(color))
                )
            });
            format!(
                r#"<path d="{}" {}{}/>"#,
                escape(data),
                paint("fill", *fill),
                stroke.unwrap_or_default()
            )
        }
        Mark::Group {
            marks,
            scale,
            degrees,
            offset: [x, y],
            opacity,
        } => {
            let inner = String::from_iter(marks.iter().map(|it| element(it, image)));
            let fade = if *opacity < 1.0 {
                format!(r#" opacity="{opacity}""#)
            } else {
                String::new()
            };
            format!(
                r#"<g transform="translate({x} {y}) rotate({degrees}) scale({scale})"{fade}>{inner}</g>"#
            )
        }
    }
}

fn paint(attribute: &str, color: Option<Color>) -> String {
    let color = color.map_or_else(|| "none".into(), Color::css);
    format!(r#"{attribute}="{color}""#)
}
