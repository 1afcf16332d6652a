//! Writes a picture as JSON, which `web/src/viewer/scene.ts` describes, for drawing on a canvas.

use serde_json::{Value, json};

use crate::{Color, Mark, Picture, Rect};

impl Picture {
    /// The picture as JSON. `image` gives the number that stands for an image.
    pub fn to_json(&self, image: &mut dyn FnMut(&str) -> usize) -> Value {
        json!({"box": self.bounds.to_array(), "marks": marks(&self.marks, image)})
    }
}

impl Rect {
    /// Its left, top, width and height.
    pub fn to_array(self) -> [f32; 4] {
        [self.x, self.y, self.width, self.height]
    }
}

fn marks(all: &[Mark], image: &mut dyn FnMut(&str) -> usize) -> Vec<Value> {
    all.iter().map(|it| mark(it, image)).collect()
}

fn mark(mark: &Mark, image: &mut dyn FnMut(&str) -> usize) -> Value {
    match mark {
        Mark::Image(name, rect) => json!({"image": image(name), "box": rect.to_array()}),
        Mark::Text {
            text,
            at,
            font,
            color,
        } => {
            let style = if font.is_italic { "italic " } else { "" };
            let weight = if font.is_bold { "bold " } else { "" };
            let css = format!("{style}{weight}{}px {}", font.size, font.family.css());
            json!({"text": text, "at": at, "font": css, "size": font.size, "fill": color.css()})
        }
        Mark::Path { data, fill, line } => {
            let line = line.map(|(color, width)| (color.css(), width));
            json!({"path": data, "fill": fill.map(Color::css), "line": line})
        }
        Mark::Group {
            marks: inner,
            scale,
            degrees,
            offset,
            opacity,
        } => json!({
            "marks": marks(inner, image),
            "scale": scale,
            "degrees": degrees,
            "at": offset,
            "opacity": opacity,
        }),
    }
}
