//! Writes zip archives whose bytes depend only on the entries and their order.
//!
//! The `zip` crate deflates with whichever backend other crates' features choose, and goes back to
//! finish each header, so that a module would have to be held whole a second time.

use std::io::{self, Write};
use std::ops::Deref;

use bytes::Bytes;
use foldhash::HashSet;
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use rayon::prelude::*;

use crate::EncodeError;

const LOCAL_HEADER_LENGTH: usize = 30;
const DIRECTORY_ENTRY_LENGTH: usize = 46;
const UNIX: u8 = 3;
/// A regular file that its owner may write and anyone may read.
const FILE_MODE: u32 = 0o100_644;
const UTF_8_NAME: u16 = 1 << 11;
/// The time and the date of every entry: the start of 1980, which is the earliest.
const NO_DATE: [u8; 4] = [0, 0, 0x21, 0];

/// A file's bytes with their CRC-32, so that a large one is gone through only once. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct ChecksummedFile {
    bytes: Bytes,
    crc: u32,
}

impl ChecksummedFile {
    /// Works out the checksum of a file.
    pub fn new(bytes: impl Into<Bytes>) -> Self {
        let bytes = bytes.into();
        let crc = crc32fast::hash(&bytes);
        Self { bytes, crc }
    }

    /// Its size and CRC-32, which tell whether it changed.
    pub fn fingerprint(&self) -> (usize, u32) {
        (self.bytes.len(), self.crc)
    }
}

impl Deref for ChecksummedFile {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl From<ChecksummedFile> for Vec<u8> {
    fn from(file: ChecksummedFile) -> Self {
        file.bytes.into()
    }
}

/// A file that is ready to go into an archive.
#[derive(Debug)]
pub struct ArchiveEntry {
    name: String,
    packed: Bytes,
    is_deflated: bool,
    size: usize,
    crc: u32,
}

impl ArchiveEntry {
    /// Packs a file. A format that is already compressed is stored without a copy, and the rest deflated.
    pub fn new(name: String, file: Bytes) -> Self {
        let extension = name.rsplit('.').next().unwrap_or_default();
        let deflated = match extension.to_ascii_lowercase().as_str() {
            "png" | "jpg" | "jpeg" | "gif" | "mp3" | "vsav" | "vlog" => None,
            "xml" | "json" => Some(deflate_quickly(&file)),
            _ => Some(compress_to_vec(&file, 6)),
        };
        let mut entry = Self::stored(name, ChecksummedFile::new(file));
        if let Some(deflated) = deflated {
            (entry.packed, entry.is_deflated) = (deflated.into(), true);
        }
        entry
    }

    /// An entry that holds a file as it is.
    pub fn stored(name: String, ChecksummedFile { bytes, crc }: ChecksummedFile) -> Self {
        Self {
            name,
            is_deflated: false,
            size: bytes.len(),
            crc,
            packed: bytes,
        }
    }

    /// Its path in the archive.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The version of the format that a reader needs.
    fn version(&self) -> u8 {
        if self.is_deflated { 20 } else { 10 }
    }

    /// The fields that its own header and the directory both have.
    fn write_description(&self, out: &mut impl Write) -> io::Result<()> {
        let flags = if self.name.is_ascii() { 0 } else { UTF_8_NAME };
        let method: u16 = if self.is_deflated { 8 } else { 0 };
        out.write_all(&[self.version(), 0])?;
        out.write_all(&flags.to_le_bytes())?;
        out.write_all(&method.to_le_bytes())?;
        out.write_all(&NO_DATE)?;
        out.write_all(&self.crc.to_le_bytes())?;
        out.write_all(&(self.packed.len() as u32).to_le_bytes())?;
        out.write_all(&(self.size as u32).to_le_bytes())?;
        out.write_all(&(self.name.len() as u16).to_le_bytes())?;
        // No extra fields follow the name.
        out.write_all(&[0; 2])
    }

    fn length(&self) -> usize {
        LOCAL_HEADER_LENGTH + self.name.len() + self.packed.len()
    }
}

fn write_entries(entries: &[ArchiveEntry], mut out: impl Write) -> io::Result<()> {
    entries.iter().try_for_each(|entry| {
        out.write_all(b"PK\x03\x04")?;
        entry.write_description(&mut out)?;
        out.write_all(entry.name.as_bytes())?;
        out.write_all(&entry.packed)
    })
}

/// Deflates a file that repeats itself so much that a long search gains little. Its parts have a fixed
/// size, so that any number of threads give the same bytes.
fn deflate_quickly(file: &[u8]) -> Vec<u8> {
    const PART: usize = 1 << 17;
    let count = file.len().div_ceil(PART).max(1);
    let parts = (0..count).into_par_iter().map(|index| {
        let (mut compressor, mut packed) = (Box::<CompressorOxide>::default(), Vec::new());
        compressor.set_format_and_level(DataFormat::Raw, 2);
        let part = &file[index * PART..file.len().min((index + 1) * PART)];
        let flush = if index + 1 < count {
            TDEFLFlush::Sync
        } else {
            TDEFLFlush::Finish
        };
        compress_to_output(&mut compressor, part, flush, |bytes| {
            packed.extend_from_slice(bytes);
            true
        });
        packed
    });
    parts.collect::<Vec<_>>().concat()
}

/// The entries of a zip archive, in order, which can be written out any number of times.
#[derive(Debug, Default)]
pub struct ArchiveWriter {
    entries: Vec<ArchiveEntry>,
    names: HashSet<String>,
    /// The bytes of the entries and of the directory, which the format counts in 32 bits.
    length: u32,
}

impl ArchiveWriter {
    /// An archive with no entries.
    pub fn new() -> Self {
        Self::default()
    }

    /// Packs a copy of a file, and appends it.
    pub fn add(&mut self, name: &str, file: impl AsRef<[u8]>) -> Result<(), EncodeError> {
        let file = Bytes::copy_from_slice(file.as_ref());
        self.push(ArchiveEntry::new(name.to_owned(), file))
    }

    /// Appends an entry.
    pub fn push(&mut self, entry: ArchiveEntry) -> Result<(), EncodeError> {
        if !self.names.insert(entry.name.clone()) {
            return Err(EncodeError::DuplicateEntry(entry.name));
        }
        let more = entry.length() + DIRECTORY_ENTRY_LENGTH + entry.name.len();
        let fits = u16::try_from(entry.name.len()).is_ok() && entry.size < u32::MAX as usize;
        self.length = (u32::try_from(more).ok().filter(|_| fits))
            .and_then(|more| self.length.checked_add(more))
            .ok_or(EncodeError::ArchiveTooLarge)?;
        self.entries.push(entry);
        Ok(())
    }

    /// The size of the archive, in bytes.
    pub fn size(&self) -> usize {
        self.length as usize + self.end().len()
    }

    /// Writes the archive in many small pieces, so `out` should be buffered.
    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        self.write_after(&Self::new(), out)
    }

    /// Writes the bytes that the archive will start with, whatever entries are appended.
    pub fn write_start(&self, out: impl Write) -> io::Result<()> {
        write_entries(&self.entries, out)
    }

    /// Whether its first entries are those of `other`, with their very bytes and not a copy.
    pub fn starts_with(&self, other: &Self) -> bool {
        let is_same = |(own, other): (&ArchiveEntry, &ArchiveEntry)| {
            own.name == other.name && std::ptr::eq(&*own.packed, &*other.packed)
        };
        other.entries.len() <= self.entries.len()
            && self.entries.iter().zip(&other.entries).all(is_same)
    }

    /// Writes what follows the [start](Self::write_start) of `earlier`, which it must
    /// [start with](Self::starts_with).
    pub fn write_after(&self, earlier: &Self, mut out: impl Write) -> io::Result<()> {
        write_entries(&self.entries[earlier.entries.len()..], &mut out)?;
        let mut offset = 0;
        for entry in &self.entries {
            out.write_all(b"PK\x01\x02")?;
            out.write_all(&[entry.version(), UNIX])?;
            entry.write_description(&mut out)?;
            // It has no comment, is on the first disk, and is not marked as text.
            out.write_all(&[0; 6])?;
            out.write_all(&(FILE_MODE << 16).to_le_bytes())?;
            out.write_all(&(offset as u32).to_le_bytes())?;
            out.write_all(entry.name.as_bytes())?;
            offset += entry.length();
        }
        out.write_all(&self.end())
    }

    /// The bytes of the archive.
    pub fn to_vec(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.size());
        self.write_to(&mut bytes).expect("a `Vec` takes any bytes");
        bytes
    }

    /// The records that say where the directory is. Only Zip64's can count 65,535 entries or more.
    fn end(&self) -> Vec<u8> {
        let count = self.entries.len() as u64;
        let start = self.entries.iter().map(ArchiveEntry::length).sum::<usize>() as u32;
        let length = self.length - start;
        let zip64: [&[u8]; _] = [
            b"PK\x06\x06",
            // The length of the rest of this record, the versions that wrote it and can read it, and its disks.
            &44_u64.to_le_bytes(),
            &[45, UNIX, 45, 0],
            &[0; 8],
            &count.to_le_bytes(),
            &count.to_le_bytes(),
            &u64::from(length).to_le_bytes(),
            &u64::from(start).to_le_bytes(),
            // Where that record is, on the first disk of one.
            b"PK\x06\x07",
            &[0; 4],
            &u64::from(self.length).to_le_bytes(),
            &1_u32.to_le_bytes(),
        ];
        let count = u16::try_from(count).unwrap_or(u16::MAX);
        let plain: [&[u8]; _] = [
            b"PK\x05\x06",
            &[0; 4],
            &count.to_le_bytes(),
            &count.to_le_bytes(),
            &length.to_le_bytes(),
            &start.to_le_bytes(),
            &[0; 2],
        ];
        let zip64 = if count == u16::MAX { &zip64[..] } else { &[] };
        [zip64, &plain].concat().concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Archive;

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
        let bytes = writer.to_vec();
        assert_eq!(crc32fast::hash(&bytes), 2_471_600_404);
        let archive = Archive::open(bytes).unwrap();
        assert_eq!(archive.read("guía.html").unwrap(), text.as_bytes());
    }

    #[test]
    fn a_file_that_is_deflated_in_parts_reads_back() {
        let text: String = (0..400_000_u64).map(|n| format!("{} ", n * n)).collect();
        for length in [0, 1 << 20, (1 << 20) + 1, 2 << 20, text.len()] {
            let mut writer = ArchiveWriter::new();
            writer.add("a.xml", &text[..length]).unwrap();
            let archive = Archive::open(writer.to_vec()).unwrap();
            assert!(archive.read("a.xml").unwrap() == text.as_bytes()[..length]);
        }
    }

    #[test]
    fn an_archive_goes_on_only_from_its_own_start() {
        let [a, b] = ["a", "b"].map(ChecksummedFile::new);
        let archive = |entries: &[(&str, &ChecksummedFile)]| {
            let mut writer = ArchiveWriter::new();
            for &(name, file) in entries {
                writer
                    .push(ArchiveEntry::stored(name.into(), file.clone()))
                    .unwrap();
            }
            writer
        };
        let (start, whole) = (archive(&[("1", &a)]), archive(&[("1", &a), ("2", &b)]));
        assert!(whole.starts_with(&start) && !start.starts_with(&whole));
        for other in [("1", &b), ("2", &a), ("2", &b)] {
            assert!(!whole.starts_with(&archive(&[other])));
        }
        let mut bytes = Vec::new();
        start.write_start(&mut bytes).unwrap();
        whole.write_after(&start, &mut bytes).unwrap();
        assert_eq!(bytes, whole.to_vec());
    }

    #[test]
    fn any_number_of_entries_reads_back() {
        for count in [0, 65_534, 65_535, 70_000] {
            let mut writer = ArchiveWriter::new();
            for n in 0..count {
                writer.add(&format!("{n}.png"), n.to_string()).unwrap();
            }
            let bytes = writer.to_vec();
            assert_eq!(bytes.len(), writer.size());
            let archive = Archive::open(bytes).unwrap();
            assert_eq!(archive.names().count(), count);
            for n in (0..count).rev().step_by(9_999) {
                let file = archive.read(&format!("{n}.png")).unwrap();
                assert_eq!(file, n.to_string().as_bytes());
            }
        }
    }

    #[test]
    fn an_archive_of_four_gibibytes_is_refused() {
        let (mut writer, file) = (ArchiveWriter::new(), Bytes::from(vec![0; 1 << 20]));
        let mut add = |n| {
            writer.push(ArchiveEntry {
                packed: file.clone(),
                ..ArchiveEntry::new(format!("{n}.png"), Bytes::new())
            })
        };
        assert_eq!((0..4095).try_for_each(&mut add), Ok(()));
        assert_eq!(add(4095), Err(EncodeError::ArchiveTooLarge));
    }
}
