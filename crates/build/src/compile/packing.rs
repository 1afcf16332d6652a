//! Puts a compiled module and its images into one archive.

use std::collections::{BTreeMap, HashSet};

use liege_vassal::{ArchiveEntry, ArchiveWriter, EncodeError};
use rayon::prelude::*;

use super::error::Result;
use super::{ArchiveEntries, native};
use crate::drawing::{self, Artwork, Image};

/// The images of the maps. They open the archive, so that a large scan can be on its way to the disk
/// while the rest is compiled.
pub struct Boards {
    /// The name that each map's image has in the module.
    pub(super) names: BTreeMap<String, String>,
    pub archive: ArchiveWriter,
}

impl Boards {
    /// Packs the image of each map, by its id.
    pub fn new<'a>(boards: impl Iterator<Item = (&'a str, &'a Image)>) -> Result<Self> {
        let (mut names, mut archive) = (BTreeMap::new(), ArchiveWriter::new());
        for (map, image) in boards {
            let name = name_with_hash(&drawing::board_image(map), image);
            entries(&name, image).try_for_each(|entry| archive.push(entry))?;
            names.insert(map.to_owned(), name);
        }
        Ok(Self { names, archive })
    }
}

/// A module that lacks only its images, other than the boards.
pub struct Compiled {
    /// The entries that open the archive. The rest are sorted, so that a game always gives the same bytes.
    archive: ArchiveWriter,
    rest: Vec<ArchiveEntry>,
    /// An imported module to which the source adds nothing takes no images.
    has_images: bool,
    /// The artwork's names for the boards, and for the toolbar's pictures that the module does not use.
    left_out: HashSet<String>,
}

impl Compiled {
    pub(super) fn new(
        Boards { names, mut archive }: Boards,
        first: Vec<ArchiveEntry>,
        rest: ArchiveEntries<'_>,
        has_images: bool,
        icons: &HashSet<String>,
    ) -> Result<Self> {
        (first.into_iter()).try_for_each(|entry| archive.push(entry))?;
        let pack = |(name, file): (_, std::borrow::Cow<'_, [u8]>)| {
            ArchiveEntry::new(name, file.into_owned().into())
        };
        let unused = drawing::icons().filter(|icon| !icons.contains(icon));
        Ok(Self {
            archive,
            rest: rest.into_par_iter().map(pack).collect(),
            has_images,
            left_out: names
                .keys()
                .map(|map| drawing::board_image(map))
                .chain(unused)
                .collect(),
        })
    }

    /// The whole module. It shares the images' bytes with `artwork`.
    pub fn with_images(mut self, artwork: &Artwork) -> Result<ArchiveWriter> {
        let images = artwork.images.par_iter();
        let images = images.filter(|(name, _)| self.has_images && !self.left_out.contains(*name));
        self.rest
            .par_extend(images.flat_map_iter(|(name, image)| entries(name, image)));
        self.rest.sort_by(|a, b| a.name().cmp(b.name()));
        for entry in self.rest {
            match self.archive.push(entry) {
                Err(EncodeError::DuplicateEntry(name)) => {
                    return Err(native::file_conflict(&name).into());
                }
                pushed => pushed?,
            }
        }
        Ok(self.archive)
    }
}

/// The entries of an image: its own, and one for each translation.
fn entries(name: &str, image: &Image) -> impl Iterator<Item = ArchiveEntry> {
    let translations = image.translations.iter();
    let translations =
        translations.map(move |(lang, file)| (format!("images_{lang}/{name}"), file));
    let files = std::iter::once((["images/", name].concat(), &image.own)).chain(translations);
    files.map(|(path, file)| ArchiveEntry::stored(path, file.clone()))
}

/// A board's image name, with a hash of its content. Vassal caches a board's tiles by name and
/// date, and our dates never change, so the name must.
fn name_with_hash(name: &str, image: &Image) -> String {
    let is_jpeg = image::guess_format(&image.own).is_ok_and(|it| it == image::ImageFormat::Jpeg);
    let ending = if is_jpeg { "jpg" } else { "png" };
    format!(
        "{}.{}.{ending}",
        name.trim_end_matches(".png"),
        &image.fingerprint()[..12]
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
