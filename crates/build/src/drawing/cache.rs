//! A cache of the last build's pictures, so that the next build draws only those that changed.
//!
//! A picture's key is a hash of what it is drawn from. Everything else that it can depend on (Liege
//! itself, the fonts and every file that drawing read) must be unchanged, or the whole cache is
//! ignored.

use std::collections::BTreeMap;

use liege_reader::{Folder, InputFingerprint, Journal};
use liege_rules::Lang;
use liege_vassal::{Archive, ArchiveEntry, ArchiveWriter, EncodeError};

use super::{Artwork, Image};
use crate::game::Game;

/// The entry that records what the pictures were drawn from.
const INPUTS: &str = "inputs.json";

/// A game's languages and fonts, and the stamp of the program that drew it.
type CacheSettings = (Vec<Lang>, Vec<String>, String);

/// Why the pictures could not be packed for the next build.
#[derive(Debug, thiserror::Error)]
pub enum CacheError {
    /// The archive cannot be written.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// The record of its inputs cannot be written.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

pub struct Cache {
    /// The module's folder, which records each read. All drawing must read through it.
    pub(super) folder: Folder,
    journal: Journal,
    settings: CacheSettings,
    earlier: Option<Archive>,
}

impl Cache {
    /// Opens the cache in `earlier`. One that is missing, damaged or out of date is treated as
    /// empty.
    pub fn open(earlier: Option<Archive>, program: &str, game: &Game, folder: &Folder) -> Self {
        let (folder, journal) = folder.journalled();
        let settings = (
            game.languages.to_vec(),
            game.fonts.clone(),
            program.to_owned(),
        );
        let earlier = earlier.and_then(|archive| {
            let (then, inputs): (CacheSettings, InputFingerprint) =
                serde_json::from_slice(&archive.read(INPUTS).ok()?).ok()?;
            // Checking the inputs also records them in this build's journal.
            (then == settings && inputs.matches(&folder)).then_some(archive)
        });
        Self {
            folder,
            journal,
            settings,
            earlier,
        }
    }

    pub(super) fn image(&self, digest: &str) -> Option<Image> {
        let read = |lang| self.earlier.as_ref()?.stored(&entry(digest, lang));
        let pngs = self
            .settings
            .0
            .iter()
            .map(|&lang| Some((lang, read(lang)?)));
        let mut translations = pngs.collect::<Option<Vec<_>>>()?;
        let (_, own) = translations.remove(0);
        translations.retain(|(_, png)| !png.is_empty());
        Some(Image {
            own,
            translations,
            is_from_cache: true,
            ..Image::default()
        })
    }

    /// The cache to save for the next build, or `None` if the existing one should stay.
    pub fn updated(&self, artwork: &Artwork) -> Result<Option<ArchiveWriter>, CacheError> {
        let (inputs, (languages, ..)) = (self.journal.inputs(), &self.settings);
        let Some(inputs) = inputs.filter(|_| is_worth_keeping(artwork)) else {
            return Ok(None);
        };
        let mut archive = ArchiveWriter::new();
        archive.add(INPUTS, serde_json::to_vec(&(&self.settings, inputs))?)?;
        let images = artwork.images.values().chain(&artwork.measurements);
        let images = images.map(|image| (&image.digest, image));
        for (digest, image) in images.collect::<BTreeMap<_, _>>() {
            archive.push(ArchiveEntry::new(
                entry(digest, languages[0]),
                image.own.clone(),
            ))?;
            // Each language has an entry, if only an empty one, so that a lost entry is noticed.
            for &lang in &languages[1..] {
                let own = image.translations.iter().find(|(of, _)| *of == lang);
                let file = own.map(|(_, file)| file.clone()).unwrap_or_default();
                archive.push(ArchiveEntry::new(entry(digest, lang), file))?;
            }
        }
        Ok(Some(archive))
    }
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

fn entry(digest: &str, lang: Lang) -> String {
    format!("{digest}.{lang}.png")
}
