//! Reads and writes the `moduledata` and `savedata` entries, which say what a file is without
//! loading it.
//!
//! [`Metadata`] holds only the main values. [`metadata_sync`](crate::metadata_sync) edits an
//! existing entry without losing the rest.

use crate::{Archive, Element, EncodeError, Error};

/// The Vassal version recorded in the files that this crate writes. Every Vassal from 3.6 on opens
/// them without a warning.
pub const VASSAL_VERSION: &str = "3.6.0-SNAPSHOT";

/// The name, version and description that a module or save records.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metadata {
    /// The module's name. A save's own entry has none.
    pub name: String,
    /// The module's version.
    pub version: String,
    /// A line about the module, or the comment on a save.
    pub description: String,
    /// The version of Vassal that wrote the file.
    pub vassal_version: String,
    /// When Vassal wrote it, in milliseconds since 1970. Liege dates nothing.
    pub saved: Option<u64>,
}

impl Metadata {
    /// The metadata of a module, stamped with [`VASSAL_VERSION`].
    pub fn new(name: &str, version: &str, description: &str) -> Self {
        Self {
            name: name.into(),
            version: version.into(),
            description: description.into(),
            vassal_version: VASSAL_VERSION.into(),
            saved: None,
        }
    }

    /// Reads a `moduledata`, `savedata` or `extensiondata` entry.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let root = Element::parse(bytes)?;
        // Translations repeat an element with a `lang` attribute.
        let text = |name| {
            let original = root
                .children_of(name)
                .find(|child| child.get("lang").is_none());
            original.map(|child| child.text.clone()).unwrap_or_default()
        };
        Ok(Self {
            name: text("name"),
            version: text("version"),
            description: text("description"),
            vassal_version: text("VassalVersion"),
            saved: text("dateSaved").parse().ok().filter(|&it| it > 0),
        })
    }

    /// The `moduledata` of a module, save or log, if it has one that can be read.
    pub fn of_module(archive: &Archive) -> Option<Self> {
        Self::parse(&archive.read("moduledata").ok()?).ok()
    }

    /// Writes the entry. Its date is fixed, so that the same input gives the same bytes.
    pub fn to_xml(&self) -> Result<String, EncodeError> {
        let fields = [
            ("version", self.version.as_str()),
            ("VassalVersion", &self.vassal_version),
            ("dateSaved", "0"),
            ("description", &self.description),
            ("name", &self.name),
        ];
        let present = fields.into_iter().filter(|(_, text)| !text.is_empty());
        let children = present.map(|(name, text)| Element::new(name).with_text(text));
        Element::new("data")
            .with("version", 1)
            .with_children(children)
            .to_xml()
    }
}
