//! Turns a module into source in Vassal's own terms, which builds the same module again.
//!
//! A value is given a readable form only if that form encodes back to exactly the original text.

mod component;
mod decoder;
mod document;
mod error;
mod files;
mod kinds;
mod layout;
mod manifest;
mod names;
mod verify;

pub use error::ImportError;

use std::collections::BTreeMap;
use std::path::Path;

use liege_reader::MANIFEST;
use liege_rules::{Finding, Text, say};
use liege_vassal::module::{Module, Slot};
use liege_vassal::{Archive, Element, metadata_sync};

use crate::native::Original;
use crate::passwords::Passwords;
use component::DecodedComponent;
use decoder::Decoder;
use files::CopiedFile;

/// The most that a module's entries may unpack to, all together.
const MAX_GIB: u64 = 4;

/// A module, and the folder that it becomes.
pub struct Import {
    archive: Archive,
    /// The build file, with its passwords replaced.
    root: Element,
    /// The entry that `root` was read from.
    build_file: &'static str,
    /// The text of each source file, by its path.
    sources: BTreeMap<String, String>,
    files: Vec<CopiedFile>,
    passwords: Passwords,
}

impl Import {
    /// Plans the folder for the bytes of a module. `path` only names the module in messages.
    pub fn plan(path: &Path, bytes: Vec<u8>) -> Result<Self, ImportError> {
        let module = Module::open(bytes)?;
        let archive = module.archive().clone();
        let sizes = archive
            .names()
            .filter_map(|name| archive.fingerprint(&name));
        if sizes.fold(0u64, |sum, (size, _)| sum.saturating_add(size)) > MAX_GIB << 30 {
            return Err(ImportError::TooLarge(MAX_GIB));
        }

        let build_file = module.build_entry();
        let mut entries: Vec<_> = archive.names().filter(|name| name != build_file).collect();
        let (passwords, module) = Passwords::replace(&module, &entries);
        entries.retain(|entry| !passwords.left_out.contains_key(entry));
        let root = module.build_file().clone();
        let data = archive.read(metadata_sync::entry_name(&root));
        let data = data.and_then(|bytes| Element::parse(&bytes)).ok();

        let mut decoder = Decoder::for_module(&root);
        let decoded = DecodedComponent::decode(&root, &mut decoder);
        let mut dialect = decoder.into_dialect();
        let is_expected = build_file == metadata_sync::build_file_name(data.as_ref(), &root);
        dialect.build_file = (!is_expected).then(|| build_file.to_owned());
        let stale = data
            .iter()
            .flat_map(|data| metadata_sync::stale_elements(data, &root));
        dialect.stale_metadata = stale
            .map(|(name, value)| (name.into(), value.into()))
            .collect();

        let mut sources = BTreeMap::new();
        let section = layout::lay_out(decoded, &mut sources);
        let files = files::place(entries.into_iter());
        let faults = liege_lint::faults_by_rule(path, module);
        let original = Original::of(&root, |name| archive.read(name).ok());
        manifest::write(
            &root,
            section,
            &dialect,
            &original,
            &files,
            &faults,
            &mut sources,
        );
        Ok(Self {
            archive,
            root,
            build_file,
            sources,
            files,
            passwords,
        })
    }

    /// Calls `put` with each file of the folder, and returns the findings for the author.
    pub fn write<E: From<ImportError>>(
        &self,
        mut put: impl FnMut(&str, &[u8]) -> Result<(), E>,
    ) -> Result<Vec<Finding>, E> {
        let mut remaining = Vec::new();
        let mut put = |path: &str, bytes: &[u8]| {
            remaining.extend(self.passwords.remain_in(bytes).then(|| path.to_owned()));
            put(path, bytes)
        };
        for file in &self.files {
            let rewritten = self.passwords.rewritten.get(&file.entry).cloned();
            let bytes = rewritten.map_or_else(|| self.archive.read(&file.entry), Ok);
            let bytes =
                bytes.map_err(|error| ImportError::UnreadableEntry(file.entry.clone(), error))?;
            put(&file.path(), &bytes)?;
        }
        // The manifest goes last, so that a folder left half written is not taken for a module.
        let (manifest, others): (Vec<_>, Vec<_>) =
            self.sources.iter().partition(|(path, _)| *path == MANIFEST);
        for (path, text) in others.into_iter().chain(manifest) {
            put(path, text.as_bytes())?;
        }
        let renamed = self.files.iter().filter_map(CopiedFile::rename_note);
        Ok(renamed.chain(self.passwords.findings(&remaining)).collect())
    }

    /// The files and folders that it writes directly in its folder.
    pub fn top_level(&self) -> impl Iterator<Item = &str> {
        let first = self
            .sources
            .keys()
            .filter_map(|path| path.split('/').next());
        first.chain([files::FOLDER])
    }

    /// A count of its pieces, other components and files.
    pub fn summary(&self) -> Text {
        let pieces = self.root.descendants().filter_map(Slot::of).count();
        let (others, files) = (self.root.descendants().count() - pieces, self.files.len());
        say!(
            "{pieces} pieces, {others} other components and {files} files",
            "{pieces} fichas, {others} componentes más y {files} archivos"
        )
    }
}
