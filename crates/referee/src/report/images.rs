//! The images and pictures that a viewer draws. Each is held once, and goes by a number, since a
//! file's name could tell what a masked piece is.

use std::sync::Arc;

use indexmap::IndexSet;
use liege_picture::{ImageFile, Picture, Rect};
use liege_rules::Lang;
use rayon::prelude::*;
use serde_json::value::RawValue;

use crate::loaded_module::LoadedModule;

/// In a report, a file of more bytes than the first number is shrunk to a longest side of the second.
const PIECE_LIMITS: (usize, u32) = (30_000, 400);
const BOARD_LIMITS: (usize, u32) = (1_000_000, 3000);

/// The images of a module that a viewer shows.
pub struct Images {
    /// The versions of the module, oldest first.
    modules: Vec<Arc<LoadedModule>>,
    lang: Lang,
    names: IndexSet<String>,
    /// The names of those that are boards.
    boards: IndexSet<String>,
}

/// Pictures as JSON, in order of their numbers.
#[derive(Default)]
pub(super) struct Pictures(IndexSet<String>);

impl Images {
    pub(super) fn new(modules: Vec<Arc<LoadedModule>>, lang: Lang) -> Self {
        let (names, boards) = Default::default();
        Self {
            modules,
            lang,
            names,
            boards,
        }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// The module's own file of the image with this number, if it has one.
    pub fn file(&self, number: usize) -> Option<ImageFile> {
        let name = self.names.get_index(number)?;
        ImageFile::new(name, self.read(name)?)
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        let mut modules = self.modules.iter().rev();
        modules.find_map(|it| it.module.translated_image(name, self.lang.code()))
    }

    fn number(&mut self, name: &str) -> usize {
        let known = self.names.get_index_of(name);
        known.unwrap_or_else(|| self.names.insert_full(name.to_owned()).0)
    }

    /// Lets a report keep the images of this picture large.
    pub(super) fn note_board(&mut self, board: &Picture) {
        self.boards
            .extend(board.images().into_iter().map(String::from));
    }

    /// A picture as SVG that uses the symbols of [`to_svg`](Self::to_svg).
    pub(super) fn svg_of(&mut self, picture: &Picture) -> String {
        picture
            .images()
            .into_iter()
            .for_each(|name| _ = self.number(name));
        picture.to_svg(&|name, Rect { x, y, width, height }| {
            let number = self.names.get_index_of(name).unwrap_or_default();
            format!(r##"<use href="#image-{number}" x="{x}" y="{y}" width="{width}" height="{height}"/>"##)
        })
    }

    /// An SVG symbol for each image.
    pub(super) fn to_svg(&self) -> String {
        let files = self.names.iter().enumerate().filter_map(|(number, name)| {
            let limits = if self.boards.contains(name) {
                BOARD_LIMITS
            } else {
                PIECE_LIMITS
            };
            Some((number, name, self.read(name)?, limits))
        });
        let symbols = Vec::from_iter(files).into_par_iter().filter_map(|(number, name, bytes, (max_bytes, max_side))| {
            let url = ImageFile::new(name, bytes)?.within(max_bytes, max_side)?.data_url();
            Some(format!(r#"<symbol id="image-{number}"><image width="100%" height="100%" preserveAspectRatio="none" href="{url}"/></symbol>"#))
        });
        symbols.collect()
    }
}

impl Pictures {
    pub fn number(&mut self, picture: &Picture, images: &mut Images) -> usize {
        let json = picture.to_json(&mut |name| images.number(name));
        self.0.insert_full(json.to_string()).0
    }

    pub fn into_json(self) -> Vec<Box<RawValue>> {
        let all = self.0.into_iter().map(RawValue::from_string);
        all.collect::<Result<_, _>>()
            .expect("each was written as JSON")
    }
}
