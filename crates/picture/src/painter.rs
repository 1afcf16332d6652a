//! Draws a piece by drawing each of its traits around those inside it.

use std::cell::RefCell;
use std::collections::HashMap;

use liege_vassal::game::{Appearance, Part};
use liege_vassal::is_html;
use liege_vassal::module::Module;
use liege_vassal::traits::{
    Field, Trait, TraitKind, border_outline, invisible, label, layer, mark_moved, mask,
    non_rectangular, old_layer,
};

use crate::{Color, Font, Mark, Picture, Rect, html_label};

/// The size of a back that has no image.
const PLAIN_BACK: f32 = 48.0;

/// Draws the pieces of one module. It remembers the images that it has measured.
pub struct Painter<'m> {
    pub(crate) module: &'m Module,
    images: RefCell<HashMap<String, Picture>>,
    shows_faces: bool,
}

/// A piece's picture so far.
#[derive(Default)]
struct Canvas {
    picture: Picture,
    /// The rectangle around the part that a player can click, by which labels are placed.
    outline: Rect,
}

impl<'m> Painter<'m> {
    /// A painter for the pieces of this module.
    pub fn new(module: &'m Module) -> Self {
        Self {
            module,
            images: RefCell::default(),
            shows_faces: false,
        }
    }

    /// Makes it show the face of a masked piece even if its owner sees that only by peeking.
    #[must_use]
    pub fn showing_faces(self) -> Self {
        Self {
            shows_faces: true,
            ..self
        }
    }

    /// One of the module's images, around its centre. It has no marks if the image is missing.
    pub fn image(&self, name: &str) -> Picture {
        let mut images = self.images.borrow_mut();
        let picture = images
            .entry(name.to_owned())
            .or_insert_with(|| self.file(name));
        picture.clone()
    }

    fn file(&self, name: &str) -> Picture {
        self.module
            .image_size(name)
            .map_or_else(Picture::default, |size| {
                let rect = Rect::centred(size.width as f32, size.height as f32);
                Picture::of(vec![Mark::Image(name.to_owned(), rect)], rect)
            })
    }

    /// A piece, around its centre.
    pub fn piece(&self, piece: &Appearance<'_>) -> Picture {
        self.piece_and_outline(piece).0
    }

    /// A piece, and the outline that it has before it is turned, by which a stack is lined up.
    pub(crate) fn piece_and_outline(&self, piece: &Appearance<'_>) -> (Picture, Rect) {
        let (mut canvas, mut upright) = (Canvas::default(), None);
        for part in &piece.parts {
            if matches!(part, Part::Turn(degrees) if *degrees != 0.0) {
                upright.get_or_insert(canvas.outline);
            }
            canvas = self.add(canvas, part);
        }
        (canvas.picture, upright.unwrap_or(canvas.outline))
    }

    fn add(&self, mut canvas: Canvas, part: &Part<'_>) -> Canvas {
        match part {
            Part::Image(name) => return Canvas::of(self.image(name)),
            Part::PlainBack => return Canvas::of(plain_back()),
            Part::Masked(cover) => return self.masked(canvas, cover),
            Part::Layer(each, image) => {
                let offset = match each.kind() {
                    TraitKind::OldLayer => {
                        numbers(each, [old_layer::X_OFFSET, old_layer::Y_OFFSET])
                    }
                    _ => numbers(each, [layer::X_OFFSET, layer::Y_OFFSET]),
                };
                let mut picture =
                    self.image(image)
                        .placed(decimal(each, layer::SCALE), 0.0, offset);
                // Vassal counts the offset even of a level with no image.
                if picture.marks.is_empty() {
                    picture.bounds = picture.bounds.moved(offset);
                } else if !each.flag(layer::UNDER_WHEN_SELECTED) {
                    canvas.widen(picture.bounds);
                }
                canvas.picture.add(picture);
            }
            Part::Label(each, text) if !text.is_empty() => {
                let picture = self.label(each, text, canvas.outline);
                if each.keys(label::KEY).is_empty() {
                    canvas.widen(picture.bounds);
                }
                canvas.picture.add(picture);
            }
            Part::Label(..) => {}
            Part::Turn(degrees) if degrees.is_normal() => {
                // The middle of an odd number of pixels is half a pixel from the piece's centre.
                let Rect { width, height, .. } = canvas.picture.bounds;
                let [x, y] = [width, height].map(|it| it % 2.0 / 2.0);
                let (sin, cos) = (*degrees as f32).to_radians().sin_cos();
                canvas.picture = canvas.picture.placed(
                    1.0,
                    *degrees as f32,
                    [x - x * cos + y * sin, y - x * sin - y * cos],
                );
                canvas.outline = canvas.outline.turned(*degrees as f32);
            }
            Part::Turn(_) => {}
            Part::Invisible(each) => {
                let background =
                    color(each, invisible::BACKGROUND).map(|it| Mark::fill(canvas.outline, it));
                canvas.picture = canvas
                    .picture
                    .faded(decimal(each, invisible::OPACITY).min(1.0));
                canvas.picture.marks.splice(..0, background);
            }
            Part::Moved(each) => {
                let picture = match (
                    self.image(&each.get(mark_moved::IMAGE)),
                    &*each.get(mark_moved::IMAGE),
                ) {
                    (own, "moved.gif") if own.marks.is_empty() => moved_tag(),
                    (own, _) => own,
                };
                let ([x, y], corner) = (
                    numbers(each, [mark_moved::X_OFFSET, mark_moved::Y_OFFSET]),
                    picture.bounds,
                );
                canvas
                    .picture
                    .add(picture.placed(1.0, 0.0, [x - corner.x, y - corner.y]));
            }
            Part::Border(each) => {
                let line = color(each, border_outline::COLOUR)
                    .zip(Some(each.int(border_outline::THICKNESS).max(0) as f32));
                canvas.picture.marks.push(Mark::Path {
                    data: canvas.outline.path(),
                    fill: None,
                    line,
                });
            }
            Part::Outline(each) => {
                let bounds = self.bounds_of_shape(&each.get(non_rectangular::SHAPE));
                canvas.outline = bounds.map_or(canvas.outline, |it| {
                    it.scaled(decimal(each, non_rectangular::SCALE))
                });
            }
        }
        canvas
    }

    /// The rectangle around a Non-Rectangular trait's shape: `n` and an image, or else a path.
    fn bounds_of_shape(&self, shape: &str) -> Option<Rect> {
        if let Some(image) = shape.strip_prefix('n') {
            return Some(self.image(image))
                .filter(|it| !it.marks.is_empty())
                .map(|it| it.bounds);
        }
        let numbers = shape.split([' ', ',']).filter_map(|it| it.parse().ok());
        let numbers = Vec::from_iter(numbers.filter(|it: &f32| it.is_finite()));
        let points = numbers.as_chunks().0;
        (!points.is_empty()).then(|| Rect::around(points.iter().copied()))
    }

    /// A masked piece as its owner sees it, in the mask's style.
    fn masked(&self, mut face: Canvas, cover: &Trait) -> Canvas {
        let (style, mut back) = (
            cover.get(mask::STYLE),
            Canvas::of(self.image(&cover.get(mask::IMAGE))),
        );
        let (own, other) = (face.outline, back.outline);
        match style.split_at_checked(1).unwrap_or(("I", "")) {
            ("P", _) if self.shows_faces => return face,
            ("P", _) => {}
            ("B", _) => back.picture.add(face.picture.placed(0.5, 0.0, [0.0; 2])),
            ("2", _) => {
                let offset = [own.width - other.width, own.height - other.height]
                    .map(|it| (0.4 * it).trunc());
                back.picture.add(face.picture.placed(0.8, 0.0, offset));
            }
            ("G", image) => {
                let veil = self.image(image);
                face.widen(veil.bounds);
                face.picture.add(veil);
                return face;
            }
            _ => {
                let offset = [(other.width, own.width), (other.height, own.height)]
                    .map(|(back, face)| (back / 4.0 - face / 2.0).trunc());
                face.picture.add(back.picture.placed(0.5, 0.0, offset));
                return face;
            }
        }
        back
    }

    fn label(&self, each: &Trait, text: &str, outline: Rect) -> Picture {
        let font = Font::of_java(
            &each.get(label::FONT_FAMILY),
            each.int(label::FONT_STYLE),
            each.int(label::FONT_SIZE),
        );
        let ink = color(each, label::FOREGROUND);
        let mut picture = match is_html(text) {
            true => html_label::lay_out(text, font, ink.unwrap_or(Color::BLACK), &|it| {
                self.image(it)
            }),
            false => plain_label(text, font, ink.unwrap_or(Color::BLACK)),
        };
        picture.marks.retain(|_| ink.is_some());
        let size = picture.bounds;
        picture.marks.splice(
            ..0,
            color(each, label::BACKGROUND).map(|it| Mark::fill(size, it)),
        );
        // Each setting is the first letter of top, left, centre, bottom or right.
        let along = |[place, edge, offset]: [Field; 3], start: f32, length: f32, own: f32| {
            let anchor = match each.get(place).chars().next() {
                Some('t' | 'l') => start,
                Some('b' | 'r') => start + length,
                _ => 0.0,
            };
            let before = match each.get(edge).chars().next() {
                Some('b' | 'r') => own,
                Some('c') => (own / 2.0).trunc(),
                _ => 0.0,
            };
            anchor - before + each.int(offset) as f32
        };
        let across = [
            label::HORIZONTAL_POSITION,
            label::HORIZONTAL_JUSTIFICATION,
            label::HORIZONTAL_OFFSET,
        ];
        let down = [
            label::VERTICAL_POSITION,
            label::VERTICAL_JUSTIFICATION,
            label::VERTICAL_OFFSET,
        ];
        let corner = [
            along(across, outline.x, outline.width, size.width),
            along(down, outline.y, outline.height, size.height),
        ];
        picture
            .placed(1.0, 0.0, corner)
            .placed(1.0, each.int(label::ROTATION) as f32, [0.0; 2])
    }
}

impl Canvas {
    fn of(picture: Picture) -> Self {
        Self {
            outline: picture.bounds,
            picture,
        }
    }

    fn widen(&mut self, by: Rect) {
        self.outline = if self.outline.width == 0.0 {
            by
        } else {
            self.outline.with(by)
        };
    }
}

fn numbers(each: &Trait, fields: [Field; 2]) -> [f32; 2] {
    fields.map(|it| each.int(it) as f32)
}

/// A scale or an opacity, which is 1 unless the trait says otherwise.
fn decimal(each: &Trait, field: Field) -> f32 {
    each.get(field)
        .parse()
        .ok()
        .filter(|it| (0.0..=1000.0).contains(it))
        .unwrap_or(1.0)
}

fn color(each: &Trait, field: Field) -> Option<Color> {
    Color::of_setting(&each.get(field))
}

/// One line of text, from its top left corner.
fn plain_label(text: &str, font: Font, color: Color) -> Picture {
    let marks = vec![Mark::text(text, [0.0, font.ascent()], font, color)];
    Picture::of(marks, Rect::new(0.0, 0.0, font.width(text), font.height()))
}

impl Picture {
    /// A square with a few letters on it, to stand for a piece whose own picture is not known.
    pub fn token(letters: &str, side: f32, color: Color) -> Self {
        tag(
            letters,
            (side * 0.42) as i32,
            Rect::centred(side, side),
            [color.ink(), color],
        )
    }

    /// A shape with these corners, which is filled with a wash of `color`.
    pub fn tint(corners: &[[f32; 2]], Color([red, green, blue, _]): Color) -> Self {
        let points = String::from_iter(corners.iter().map(|[x, y]| format!("{x} {y} ")));
        let shape = Mark::Path {
            data: format!("M{points}z"),
            fill: Some(Color([red, green, blue, 0x55])),
            line: Some((Color([red, green, blue, 0xdd]), 3.0)),
        };
        Self::of(vec![shape], Rect::around(corners.iter().copied()))
    }
}

/// A few letters in the middle of a rectangle.
fn tag(text: &str, size: i32, rect: Rect, [ink, paper]: [Color; 2]) -> Picture {
    let font = Font::of_java("", 1, size);
    let words = Mark::Text {
        text: text.into(),
        at: [0.0, (0.36 * font.size).round()],
        font,
        color: ink,
    };
    Picture::of(
        vec![
            Mark::Path {
                data: rect.path(),
                fill: Some(paper),
                line: Some((ink, 1.0)),
            },
            words,
        ],
        rect,
    )
}

fn plain_back() -> Picture {
    tag(
        "?",
        28,
        Rect::centred(PLAIN_BACK, PLAIN_BACK),
        [Color::WHITE, Color::rgb(111, 106, 96)],
    )
}

/// Stands for the image that comes with Vassal, and that no module holds.
fn moved_tag() -> Picture {
    tag(
        "M",
        9,
        Rect::centred(14.0, 14.0),
        [Color::BLACK, Color::rgb(255, 214, 64)],
    )
}
