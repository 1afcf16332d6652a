//! Reads the XML entries that Vassal needs to open a module, and checks that Vassal can parse them.

use super::Module;
use crate::xml_error::MalformedXml;
use crate::{Archive, Element, Error, Metadata, xml};

/// The build file's name since Vassal 3.5, and its name before that.
pub const BUILD_FILES: [&str; 2] = ["buildFile.xml", "buildFile"];
/// The names of an extension's metadata entry and of a module's. An extension has both.
const METADATA_ENTRIES: [&str; 2] = ["extensiondata", "moduledata"];

/// The build file that goes with a version of Vassal.
pub fn build_file_for(vassal_version: &str) -> &'static str {
    let numbers = vassal_version.split(|c: char| !c.is_ascii_digit());
    let mut numbers = numbers.map(|number| number.parse::<u32>().unwrap_or(0));
    let [new, old] = BUILD_FILES;
    if (numbers.next(), numbers.next()) < (Some(3), Some(5)) {
        old
    } else {
        new
    }
}

/// The name and tree of the build file. If there are two, Vassal opens the one that goes with the
/// version in the metadata.
pub(super) fn read_build_file(archive: &Archive) -> Result<(&'static str, Element), Error> {
    let [new, old] = BUILD_FILES;
    let expected = own_metadata(archive).map_or(old, |entry| {
        let metadata = archive
            .read(entry)
            .and_then(|bytes| Metadata::parse(&bytes));
        match metadata.unwrap_or_default().vassal_version.as_str() {
            "" => new,
            version => build_file_for(version),
        }
    });
    let mut names = [expected].into_iter().chain(BUILD_FILES);
    let entry = names
        .find(|name| archive.contains(name))
        .ok_or(Error::WrongKind {
            expected: "a module",
            found: archive.description(),
        })?;
    let bytes = archive.read(entry)?;
    let root = Element::parse(&bytes).map_err(|error| match error {
        Error::Xml { .. } => {
            malformed_build_file(entry, &bytes).map_or(error, |it| Error::BuildFile(it.into()))
        }
        error => error,
    })?;
    Ok((entry, root))
}

fn own_metadata(archive: &Archive) -> Option<&'static str> {
    METADATA_ENTRIES
        .into_iter()
        .find(|entry| archive.contains(entry))
}

fn malformed_build_file(entry: &'static str, bytes: &[u8]) -> Option<MalformedXml> {
    Some(MalformedXml {
        entry,
        error: xml::first_error(bytes)?,
        is_fatal: true,
    })
}

impl Module {
    /// The entries that Liege could read or do without, but that Vassal's parser refuses.
    pub fn malformed_xml(&self) -> Vec<MalformedXml> {
        let bytes = self.archive().read(self.build_entry).ok();
        let build_file = bytes.and_then(|bytes| malformed_build_file(self.build_entry, &bytes));
        let metadata = METADATA_ENTRIES
            .into_iter()
            .filter_map(|entry| self.malformed_metadata(entry));
        build_file.into_iter().chain(metadata).collect()
    }

    /// The error in a metadata entry, if any. Vassal keeps the values that it has read before the
    /// error. If those lack `VassalVersion`, it takes the module for a new one, and so does not
    /// find an old module's build file.
    fn malformed_metadata(&self, entry: &'static str) -> Option<MalformedXml> {
        let bytes = self.archive().read(entry).ok()?;
        if matches!(Element::parse(&bytes), Err(Error::Limit { .. })) {
            return None;
        }
        let error = xml::first_error(&bytes)?;
        let text = xml::decode(&bytes);
        let version_end = text.find("</VassalVersion>").map(|at| &text[..at]);
        let has_version = version_end.is_some_and(|before| error.comes_after(before));
        let is_fatal = !has_version
            && own_metadata(self.archive()) == Some(entry)
            && !self.archive().contains(BUILD_FILES[0]);
        Some(MalformedXml {
            entry,
            error,
            is_fatal,
        })
    }
}
