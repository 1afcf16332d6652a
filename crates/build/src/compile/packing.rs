//! Puts a compiled module and its images into one archive.

use std::collections::{BTreeMap, HashSet};

use liege_reader::fingerprint;
use liege_vassal::{ArchiveEntry, ArchiveWriter};
use rayon::prelude::*;

use super::error::Result;
use super::{ArchiveEntries, native};
use crate::drawing::{self, Artwork, Image};
use crate::game::Game;

/// A module that lacks only its images.
pub struct Compiled {
    /// The entries that open the archive. The rest are sorted, so that a game always gives the same bytes.
    first: Vec<ArchiveEntry>,
    rest: Vec<ArchiveEntry>,
    /// An imported module to which the source adds nothing takes no images.
    has_images: bool,
    /// The name that each board's image has in the module, by its name in the artwork.
    boards: BTreeMap<String, String>,
    /// The toolbar's pictures that the module uses.
    icons: HashSet<String>,
}

impl Compiled {
    pub(super) fn new(
        first: Vec<ArchiveEntry>,
        rest: ArchiveEntries<'_>,
        has_images: bool,
        boards: BTreeMap<&str, String>,
        icons: HashSet<String>,
    ) -> Self {
        let pack = |(name, file): (_, std::borrow::Cow<'_, [u8]>)| {
            ArchiveEntry::new(name, file.into_owned().into())
        };
        let boards = boards.into_iter();
        Self {
            first,
            rest: rest.into_par_iter().map(pack).collect(),
            has_images,
            boards: (boards.map(|(map, name)| (drawing::board_image(map), name))).collect(),
            icons,
        }
    }

    /// The whole module. It shares the images' bytes with `artwork`.
    pub fn with_images(mut self, artwork: &Artwork) -> Result<ArchiveWriter> {
        let images = artwork.images.par_iter().filter(|_| self.has_images);
        let images = images.flat_map_iter(|(name, image)| {
            let name = self.boards.get(name).unwrap_or(name);
            let is_used = !name.starts_with("icon.") || self.icons.contains(name);
            let own = is_used.then(|| (format!("images/{name}"), &image.own));
            let translations = image.translations.iter();
            let translations =
                translations.map(move |(lang, file)| (format!("images_{lang}/{name}"), file));
            let files = own.into_iter().chain(translations);
            files.map(|(path, file)| ArchiveEntry::new(path, file.clone()))
        });
        self.rest.par_extend(images);
        self.rest.sort_by(|a, b| a.name().cmp(b.name()));
        if let Some([twin, _]) = (self.rest.array_windows()).find(|[a, b]| a.name() == b.name()) {
            return Err(native::file_conflict(twin.name()).into());
        }
        let mut archive = ArchiveWriter::new();
        for entry in self.first.into_iter().chain(self.rest) {
            archive.push(entry)?;
        }
        Ok(archive)
    }
}

/// The name of each map's image in the module.
pub(super) fn board_names<'a>(game: &'a Game, artwork: &Artwork) -> BTreeMap<&'a str, String> {
    let named = game.maps.keys().filter_map(|map| {
        let name = drawing::board_image(map);
        let image = artwork.images.get(&name)?;
        Some((map.as_str(), name_with_hash(&name, image)))
    });
    named.collect()
}

/// A board's image name, with a hash of its content. Vassal caches a board's tiles by name and
/// date, and our dates never change, so the name must.
fn name_with_hash(name: &str, image: &Image) -> String {
    let versions =
        std::iter::once(&image.own).chain(image.translations.iter().map(|(_, bytes)| bytes));
    let hashes: String = versions.map(|bytes| fingerprint(bytes)).collect();
    let is_jpeg = image::guess_format(&image.own).is_ok_and(|it| it == image::ImageFormat::Jpeg);
    let ending = if is_jpeg { "jpg" } else { "png" };
    format!(
        "{}.{}.{ending}",
        name.trim_end_matches(".png"),
        &fingerprint(hashes.as_bytes())[..12]
    )
}

/// The names of the toolbar's pictures that a build file mentions.
pub(super) fn icons_in(build_file: &str) -> HashSet<String> {
    let starts = memchr::memmem::find_iter(build_file.as_bytes(), "icon.");
    let names = starts.filter_map(|start| {
        drawing::icons().find(|name| build_file[start..].starts_with(name.as_str()))
    });
    names.collect()
}
