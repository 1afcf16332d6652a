//! Reads and writes zip archives, the container of modules, extensions, saves and logs.

mod writer;

use std::fmt;
use std::io::{self, Cursor, Read};

use bytes::Bytes;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::Error;

pub use writer::{ArchiveEntry, ArchiveWriter, ChecksummedFile};

/// The maximum unpacked size of one entry, or of one decoded game, in bytes.
pub(crate) const MAX_UNPACKED: usize = 1 << 30;
const MAX_ENTRIES: usize = 1_000_000;

/// A zip archive in memory, whose entries are unpacked on demand. It is cheap to clone.
#[derive(Clone)]
pub struct Archive {
    zip: ZipArchive<Cursor<Bytes>>,
}

impl Archive {
    /// Reads the archive's directory.
    pub fn open(bytes: Vec<u8>) -> Result<Self, Error> {
        if bytes.is_empty() {
            return Err(Error::Empty);
        }
        if !bytes.starts_with(b"PK") {
            return Err(Error::NotAnArchive);
        }
        let zip = ZipArchive::new(Cursor::new(Bytes::from(bytes)))
            .map_err(|_| Error::Damaged("its zip directory cannot be read".into()))?;
        if zip.len() > MAX_ENTRIES {
            return Err(Error::Limit {
                limit: MAX_ENTRIES,
                unit: "entries in an archive",
            });
        }
        Ok(Self { zip })
    }

    /// The names of the files, in the archive's order.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.zip
            .file_names()
            .flatten()
            .filter(|name| !name.ends_with('/'))
            .map(String::from)
    }

    /// Whether there is an entry with exactly this name.
    pub fn contains(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    /// The size and CRC-32 that the archive records for an entry, which tell whether it changed.
    pub fn fingerprint(&self, name: &str) -> Option<(u64, u32)> {
        let mut zip = self.zip.clone();
        let entry = zip.by_index_raw(self.zip.index_for_name(name)?).ok()?;
        Some((entry.size(), entry.crc32()))
    }

    /// The kind of Vassal file that this seems to be, in words for an error message.
    pub(crate) fn description(&self) -> &'static str {
        if self.contains("savedGame") {
            "a saved game or log"
        } else if self.contains("extensiondata") {
            "a module's extension"
        } else if self.contains("buildFile.xml") || self.contains("buildFile") {
            "a module"
        } else {
            "some other zip archive"
        }
    }

    /// Unpacks an entry, of at most 1 GiB.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, Error> {
        self.stream(name, |entry, size| {
            if size > MAX_UNPACKED as u64 {
                return Err(too_large());
            }
            read_limited(entry)
        })
    }

    /// Unpacks no more than the first `length` bytes of an entry, such as an image's header.
    pub fn read_start(&self, name: &str, length: usize) -> Result<Vec<u8>, Error> {
        self.stream(name, |entry, _| read_limited(entry.take(length as u64)))
    }

    /// Calls `consume` with a reader that unpacks an entry, and the size that the archive claims
    /// for it.
    pub(crate) fn stream<T>(
        &self,
        name: &str,
        consume: impl FnOnce(&mut dyn Read, u64) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut zip = self.zip.clone();
        let mut entry = zip.by_name(name).map_err(|error| match error {
            ZipError::FileNotFound => Error::MissingEntry(name.to_owned()),
            other => Error::Damaged(format!("`{name}` cannot be unpacked ({other})")),
        })?;
        let size = entry.size();
        consume(&mut entry, size)
    }
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Archive")
            .field("entries", &self.zip.len())
            .finish()
    }
}

pub(crate) fn too_large() -> Error {
    Error::Limit {
        limit: MAX_UNPACKED >> 20,
        unit: "MiB unpacked",
    }
}

pub(crate) fn unpacking_failed(error: io::Error) -> Error {
    Error::Damaged(format!("it cannot be unpacked ({error})"))
}

fn read_limited(source: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    source
        .take(MAX_UNPACKED as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(unpacking_failed)?;
    if bytes.len() > MAX_UNPACKED {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}
