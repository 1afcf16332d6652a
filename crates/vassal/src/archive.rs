//! Reads and writes zip archives, the container of modules, extensions, saves and logs.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;

use zip::read::read_zipfile_from_stream;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use crate::{EncodeError, Error};

/// The maximum unpacked size of one entry, or of one decoded game, in bytes.
pub(crate) const MAX_UNPACKED: usize = 1 << 30;
const MAX_ENTRIES: usize = 1_000_000;
const PERMISSIONS: u32 = 0o644;

#[derive(Clone)]
struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A zip archive in memory, whose entries are unpacked on demand. It is cheap to clone.
#[derive(Clone)]
pub struct Archive {
    zip: ZipArchive<Cursor<SharedBytes>>,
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
        let zip = ZipArchive::new(Cursor::new(SharedBytes(Arc::new(bytes))))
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

/// Writes a zip archive whose bytes depend only on the entries and their order.
pub struct ArchiveWriter {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    names: BTreeSet<String>,
}

impl Default for ArchiveWriter {
    fn default() -> Self {
        Self {
            zip: ZipWriter::new(Cursor::default()),
            names: BTreeSet::new(),
        }
    }
}

impl ArchiveWriter {
    /// An archive with no entries.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends an entry. Formats that are already compressed are stored, and the rest deflated.
    pub fn add(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), EncodeError> {
        if !self.names.insert(name.to_owned()) {
            return Err(EncodeError::DuplicateEntry(name.to_owned()));
        }
        let extension = name
            .rsplit('.')
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase();
        match extension.as_str() {
            "png" | "jpg" | "jpeg" | "gif" | "mp3" | "vsav" | "vlog" => {
                self.store(name, bytes.as_ref())
            }
            // These repeat themselves so much that a longer search gains little.
            "xml" | "json" => self.deflate(name, bytes.as_ref(), 2),
            _ => self.deflate(name, bytes.as_ref(), 6),
        }
        .map_err(writing_failed)
    }

    fn store(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Stored)
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(PERMISSIONS);
        self.zip.start_file(name, options)?;
        self.zip.write_all(bytes)
    }

    /// Appends an entry deflated by `miniz_oxide`, since `zip` would use whichever backend other
    /// crates' features choose. `zip` accepts deflated bytes only as a copy from another archive,
    /// so they are wrapped in a local file header, which is enough.
    fn deflate(&mut self, name: &str, bytes: &[u8], level: u8) -> io::Result<()> {
        const VERSION: [u8; 2] = [20, System::Unix as u8];
        const UTF_8_NAME: u16 = 1 << 11;
        const DEFLATED: u16 = 8;
        let packed = miniz_oxide::deflate::compress_to_vec(bytes, level);
        let size = |bytes: &[u8]| u32::try_from(bytes.len()).map_err(io::Error::other);
        let name_length = u16::try_from(name.len()).map_err(io::Error::other)?;
        let flags = if name.is_ascii() { 0 } else { UTF_8_NAME };
        let (time_and_date, extra_length) = ([0; 4], [0; 2]);
        let header: [&[u8]; _] = [
            b"PK\x03\x04",
            &VERSION,
            &flags.to_le_bytes(),
            &DEFLATED.to_le_bytes(),
            &time_and_date,
            &crc32fast::hash(bytes).to_le_bytes(),
            &size(&packed)?.to_le_bytes(),
            &size(bytes)?.to_le_bytes(),
            &name_length.to_le_bytes(),
            &extra_length,
            name.as_bytes(),
        ];
        let mut stream = Cursor::new(header.concat()).chain(&packed[..]);
        let entry = read_zipfile_from_stream(&mut stream)?.ok_or(ZipError::FileNotFound)?;
        Ok((self.zip).raw_copy_file_touch(entry, DateTime::DEFAULT, Some(PERMISSIONS))?)
    }

    /// The finished archive.
    pub fn finish(self) -> Result<Vec<u8>, EncodeError> {
        Ok(self.zip.finish().map_err(writing_failed)?.into_inner())
    }
}

fn writing_failed(error: impl fmt::Display) -> EncodeError {
    EncodeError::Archive(error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No feature that another crate turns on may change what is written.
    #[test]
    fn an_archive_has_the_same_bytes_everywhere() {
        let text: String = (0..50_000_u64)
            .map(|n| format!("{} ", n * n % 977))
            .collect();
        let mut writer = ArchiveWriter::new();
        for name in ["a.xml", "guía.html", "a.png"] {
            writer.add(name, &text).unwrap();
        }
        let bytes = writer.finish().unwrap();
        assert_eq!(crc32fast::hash(&bytes), 2_935_953_761);
        let archive = Archive::open(bytes).unwrap();
        assert_eq!(archive.read("guía.html").unwrap(), text.as_bytes());
    }
}
