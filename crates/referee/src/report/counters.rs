//! The counters on the report's maps. The page holds each image once, however many pieces show it.

use std::cell::RefCell;

use indexmap::IndexSet;
use liege_picture::{ImageFile, PlacedPicture, Rect};
use liege_vassal::module::Module;
use rayon::prelude::*;
use serde::Serialize;

use crate::position::Position;

/// An image of more bytes than this is shrunk to `MAX_SIDE`.
const MAX_BYTES: usize = 30_000;
const MAX_SIDE: u32 = 300;

#[derive(Serialize)]
pub struct Counter {
    at: [f32; 2],
    /// Its name and place, unless it is masked.
    title: Option<String>,
    svg: String,
}

/// The names of the images that the counters so far show.
#[derive(Default)]
pub struct Images(RefCell<IndexSet<String>>);

impl Images {
    pub fn counter(&self, placed: &PlacedPicture, position: &Position) -> Counter {
        let piece = position
            .pieces
            .iter()
            .find(|it| Some(&it.id) == placed.id.as_ref());
        let svg = placed.picture.to_svg(&|name, Rect { x, y, width, height }| {
            let (number, _) = self.0.borrow_mut().insert_full(name.to_owned());
            format!(r##"<use href="#image-{number}" x="{x}" y="{y}" width="{width}" height="{height}"/>"##)
        });
        let title = piece.map(|it| {
            [it.location.clone(), Some(it.plain_name())]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(": ")
        });
        Counter {
            at: placed.at,
            title,
            svg,
        }
    }

    /// An SVG symbol for each image.
    pub fn definitions(self, module: &Module) -> String {
        let symbols = Vec::from_iter(self.0.into_inner()).into_par_iter().enumerate().filter_map(|(number, name)| {
            let url = ImageFile::of(module, &name, MAX_BYTES, MAX_SIDE)?.data_url();
            Some(format!(r#"<symbol id="image-{number}"><image width="100%" height="100%" preserveAspectRatio="none" href="{url}"/></symbol>"#))
        });
        symbols.collect()
    }
}
