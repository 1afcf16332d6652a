//! Draws the pieces of any Vassal module as Vassal does.
//!
//! A [`Painter`] turns what a viewer sees of a piece into a [`Picture`]: a list of images, texts and
//! shapes, which can be written as SVG or as JSON. Of a module's HTML only the words, colours and images are
//! kept, so a picture runs no script and fetches nothing.

mod board;
mod color;
mod font;
mod html_label;
mod image_file;
mod json;
mod mark;
mod painter;
mod palette;
mod pile;
mod svg;

pub use color::Color;
pub use font::{Family, Font};
pub use image_file::ImageFile;
pub use mark::{Mark, Picture, Rect};
pub use painter::Painter;
pub use palette::slot_titles;
pub use pile::PlacedPicture;
