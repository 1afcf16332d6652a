//! Liege for its web page: what `src/` is to the command line, with dropped files in place of a disk.
//!
//! The page first has each file [identified](identify), to know what to keep. It then gives the files
//! to a [`Session`], which shows them. Values cross as JSON, which `web/src/page/worker.ts` describes,
//! and an error is a sentence for the reader.

#[cfg(feature = "builder")]
mod builder;
mod files;
mod game;
mod messages;
mod module;
mod outcome;

use liege_findings::Style;
use liege_referee::ViewOptions;
use liege_referee::report::Images;
use liege_rules::{Lang, Text};
use liege_vassal::Archive;
use wasm_bindgen::prelude::wasm_bindgen;

use files::{Dropped, File};
use game::Upgrade;
use outcome::{Download, Shown};

#[wasm_bindgen]
extern "C" {
    /// Tells the page how much of a long job is done.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: usize, total: usize);
}

/// Bytes with a name: a file's path, or an image's media type.
#[wasm_bindgen]
pub struct NamedBytes {
    name: String,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl NamedBytes {
    /// The path or the type.
    pub fn name(&self) -> String {
        self.name.clone()
    }

    /// The bytes, which then leave WebAssembly's memory.
    #[wasm_bindgen(js_name = intoBytes)]
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

fn language(code: &str) -> Lang {
    Lang::from_code(code)
        .filter(|it| it.is_built_in())
        .unwrap_or_default()
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the values have only strings for keys")
}

/// Says what a file is, as JSON.
#[wasm_bindgen]
pub fn identify(path: &str, bytes: Vec<u8>, lang: &str) -> Result<String, String> {
    let identity = files::identify(path, bytes);
    identity
        .map(|it| json(&it))
        .map_err(|it| it.get(language(lang)).to_owned())
}

/// The files in a zip archive, which may come to at most `limit` bytes.
#[wasm_bindgen]
pub fn unpack(
    path: &str,
    bytes: Vec<u8>,
    limit: u32,
    lang: &str,
) -> Result<Vec<NamedBytes>, String> {
    let entries = Archive::open(bytes).and_then(|zip| files::entries(&zip, limit));
    let entries = entries.map_err(|why| {
        messages::unreadable(path, &why)
            .get(language(lang))
            .to_owned()
    })?;
    Ok(Vec::from_iter(entries.into_iter().map(
        |File { path, bytes }| NamedBytes { name: path, bytes },
    )))
}

/// Some files, and then the view of them.
#[wasm_bindgen]
pub struct Session {
    style: Style,
    dropped: Dropped,
    images: Option<Images>,
    downloads: Vec<Download>,
    upgrade: Option<Upgrade>,
}

#[wasm_bindgen]
impl Session {
    /// A session with no files, for a reader of the language `lang`.
    #[wasm_bindgen(constructor)]
    pub fn new(lang: &str) -> Self {
        Self {
            style: Style {
                lang: language(lang),
                lists_all: false,
            },
            dropped: Dropped::default(),
            images: None,
            downloads: Vec::new(),
            upgrade: None,
        }
    }

    /// Adds a file in the role that [`identify`] gave it, or in the role `source`.
    pub fn add(&mut self, role: &str, path: String, bytes: Vec<u8>) -> Result<(), String> {
        let role = serde_json::from_value(role.into()).map_err(|it| it.to_string())?;
        self.dropped.add(role, File { path, bytes });
        Ok(())
    }

    /// Shows the files as an onlooker sees them, or as `side` does, or with everything revealed.
    pub fn open(&mut self, side: Option<String>, reveals: bool) -> Result<String, String> {
        let view = match side {
            _ if reveals => ViewOptions::Reveal,
            Some(side) => ViewOptions::Side(side),
            None => ViewOptions::Observer,
        };
        let dropped = std::mem::take(&mut self.dropped);
        let (shown, upgrade) = show(dropped, view, self.style).map_err(|it| self.words(&it))?;
        let summary = json(&shown.summary(upgrade.as_ref().map(Upgrade::version), self.style.lang));
        (self.images, self.downloads) = (shown.viewer.map(|it| it.images), shown.downloads);
        self.upgrade = upgrade;
        Ok(summary)
    }

    /// How many images the view has.
    #[wasm_bindgen(js_name = imageCount)]
    pub fn image_count(&self) -> usize {
        self.images.as_ref().map_or(0, Images::count)
    }

    /// The image with this number in the view, named by its media type.
    pub fn image(&self, number: usize) -> Option<NamedBytes> {
        let file = self.images.as_ref()?.file(number)?;
        Some(NamedBytes {
            name: file.kind.to_owned(),
            bytes: file.bytes,
        })
    }

    /// The files that were built. They are given only once.
    pub fn downloads(&mut self) -> Vec<NamedBytes> {
        let all = self.downloads.drain(..);
        all.map(|Download { name, bytes }| NamedBytes { name, bytes })
            .collect()
    }

    /// The game as a save for the new module, named by the account of what changed.
    pub fn upgrade(&self) -> Result<Option<NamedBytes>, String> {
        let upgraded = self.upgrade.as_ref().map(Upgrade::run).transpose();
        Ok(upgraded
            .map_err(|it| self.words(&it))?
            .map(|it| NamedBytes {
                name: it.changes.render(self.style),
                bytes: it.save,
            }))
    }

    fn words(&self, text: &Text) -> String {
        text.get(self.style.lang).to_owned()
    }
}

fn show(
    dropped: Dropped,
    view: ViewOptions,
    style: Style,
) -> Result<(Shown, Option<Upgrade>), Text> {
    #[cfg(feature = "builder")]
    if !dropped.source.is_empty() {
        return Ok((
            builder::build(dropped.source, style, &|done, total| {
                report_progress(done, total)
            })?,
            None,
        ));
    }
    match dropped.games.is_empty() {
        true => Ok((module::check(dropped, style)?, None)),
        false => game::judge(dropped, view, style, &|done, total| {
            report_progress(done, total)
        }),
    }
}
