//! A cache of the last build's pictures, so that the next build draws only those that changed.
//!
//! A picture's key is a hash of what it is drawn from. Everything else that it can depend on (Liege
//! itself, the fonts and every file that drawing read) must be unchanged, or the whole cache is
//! ignored.
//!
//! Its file has a line with the [`Index`] as JSON, a line with the fingerprint of that, and then the
//! pictures, end to end.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::io::{self, Write};

use bytes::Bytes;
use foldhash::HashMap;
use liege_reader::{Folder, InputFingerprint, Journal, fingerprint};
use liege_rules::Lang;
use liege_vassal::ChecksummedFile;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::{Artwork, Image};
use crate::game::Game;

/// A hash of all that a picture is drawn from. Only one build of Liege is sure to give the same.
/// It is kept in halves, which are quicker to read as JSON.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct CacheKey(u64, u64);

impl CacheKey {
    pub fn of(input: impl Hash) -> Self {
        let mut hasher = Xxh3Default::new();
        input.hash(&mut hasher);
        let hash = hasher.digest128();
        Self((hash >> 64) as u64, hash as u64)
    }
}

/// A game's languages and fonts.
type Settings = (Vec<Lang>, Vec<String>);

/// The [fingerprint](ChecksummedFile::fingerprint) of an image's own file, and of each translation's.
type ImageFiles = ((usize, u32), Vec<(Lang, (usize, u32))>);

/// What a cache holds, and what it was drawn from.
#[derive(Debug, Serialize, Deserialize)]
struct Index {
    program: String,
    settings: Settings,
    inputs: InputFingerprint,
    images: Vec<(CacheKey, ImageFiles)>,
    boards: Vec<(String, CacheKey)>,
}

/// What a sound cache's file holds.
#[derive(Debug, Default)]
struct Contents {
    settings: Settings,
    images: HashMap<CacheKey, Image>,
    /// The key of each map's image.
    boards: Vec<(String, CacheKey)>,
}

/// The pictures of a folder's last build.
#[derive(Debug)]
pub struct Cache {
    /// The module's folder, which records each read. All drawing must read through it.
    pub(super) folder: Folder,
    journal: Journal,
    program: String,
    contents: Contents,
}

impl Cache {
    /// Reads what the last build's [`CacheFile`] wrote. If that is damaged or out of date, the cache is
    /// empty. `program` tells one build of Liege from another, since each may draw differently.
    pub fn open(file: Vec<u8>, program: &str, folder: &Folder) -> Self {
        let (folder, journal) = folder.journalled();
        let contents = read(file.into(), program, &folder).unwrap_or_default();
        Self {
            folder,
            journal,
            program: program.to_owned(),
            contents,
        }
    }

    /// Empties the cache, unless it was drawn with the languages and fonts of `game`.
    pub(crate) fn adapt_to(&mut self, game: &Game) {
        let settings = (game.languages.to_vec(), game.fonts.clone());
        if self.contents.settings != settings {
            self.contents = Contents {
                settings,
                ..Contents::default()
            };
        }
    }

    pub(super) fn image(&self, key: CacheKey) -> Option<Image> {
        self.contents.images.get(&key).cloned()
    }

    /// The id and the image of each of the last build's maps, if it had any.
    pub(crate) fn boards(&self) -> Option<impl Iterator<Item = (&str, &Image)>> {
        let Contents { images, boards, .. } = &self.contents;
        let found = boards
            .iter()
            .filter_map(|(map, key)| Some((map.as_str(), images.get(key)?)));
        (!boards.is_empty()).then_some(found)
    }

    /// The cache to save for the next build, or `None` if the existing one should stay.
    pub(crate) fn updated(self, game: &Game, artwork: &Artwork) -> Option<CacheFile> {
        let inputs = self
            .journal
            .inputs()
            .filter(|_| is_worth_keeping(artwork))?;
        let images = artwork.images.values().chain(&artwork.measurements);
        let images = BTreeMap::from_iter(images.map(|image| (image.key, image)));
        let files = images.values().flat_map(|image| image.files()).cloned();
        let files = files.collect();
        let listed = images.into_iter().map(|(key, image)| {
            let translations = image.translations.iter();
            let translations = translations.map(|(lang, file)| (*lang, file.fingerprint()));
            (key, (image.own.fingerprint(), translations.collect()))
        });
        let index = Index {
            program: self.program,
            settings: self.contents.settings,
            inputs,
            images: listed.collect(),
            boards: Vec::from_iter(
                artwork
                    .boards(game)
                    .map(|(map, it)| (map.to_owned(), it.key)),
            ),
        };
        Some(CacheFile { index, files })
    }
}

/// The pictures to keep for the next build.
#[derive(Debug)]
pub struct CacheFile {
    index: Index,
    files: Vec<ChecksummedFile>,
}

impl CacheFile {
    /// Writes the file in many small pieces, so `out` should be buffered.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        let index = serde_json::to_string(&self.index)?;
        writeln!(out, "{index}\n{}", fingerprint(index.as_bytes()))?;
        self.files.iter().try_for_each(|file| out.write_all(file))
    }
}

/// Reads a cache's file, if it is whole and nothing that its pictures were drawn from has changed.
fn read(file: Bytes, program: &str, folder: &Folder) -> Option<Contents> {
    let mut parts = file.splitn(3, |&byte| byte == b'\n');
    let (index, expected, mut rest) = (parts.next()?, parts.next()?, parts.next()?);
    (fingerprint(index).as_bytes() == expected).then_some(())?;
    let index: Index = serde_json::from_slice(index).ok()?;
    // Checking the inputs also records them in this build's journal.
    (index.program == program && index.inputs.matches(folder)).then_some(())?;
    let mut next_file = |(size, crc)| {
        let next = ChecksummedFile::new(file.slice_ref(rest.split_off(..size)?));
        (next.fingerprint() == (size, crc)).then_some(next)
    };
    let mut images = HashMap::default();
    images.reserve(index.images.len());
    for (key, (own, translations)) in index.images {
        let own = next_file(own)?;
        let translations = translations.into_iter();
        let translations = translations.map(|(lang, it)| Some((lang, next_file(it)?)));
        let image = Image {
            own,
            translations: translations.collect::<Option<_>>()?,
            is_from_cache: true,
            ..Image::default()
        };
        images.insert(key, image);
    }
    Some(Contents {
        settings: index.settings,
        images,
        boards: index.boards,
    })
}

/// Whether enough was drawn to rewrite the cache. A few small pictures are quicker to draw again
/// than a large cache is to write.
fn is_worth_keeping(artwork: &Artwork) -> bool {
    const LARGE: usize = 4 << 20;
    let (mut drawn, mut all) = (0, 0);
    for image in artwork.images.values() {
        all += image.own.len();
        drawn += if image.is_from_cache {
            0
        } else {
            image.own.len()
        };
    }
    drawn > if all < LARGE { 0 } else { all / 200 }
        || artwork.measurements.iter().any(|it| !it.is_from_cache)
}
