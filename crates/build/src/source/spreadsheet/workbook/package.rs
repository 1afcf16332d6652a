//! Unpacks an xlsx file within Liege's limits, for calamine, which has none of its own.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use liege_vassal::Archive;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::xml::{self, Item};
use super::{Error, MAX_UNPACKED};

const MAX_ELEMENTS: usize = 8_000_000;
/// Roughly the memory that calamine uses for a style or a sheet, besides its names.
const RECORD_BYTES: usize = 400;
/// How many times over the archive may be read. Each sheet is read three times, so more means that
/// several sheets share one file.
const MAX_READS: usize = 4;

/// The files of a workbook that hold its cells.
pub struct Package {
    pub files: LimitedReader,
    /// Whether the workbook says that its formulas have yet to be calculated.
    pub needs_calculating: bool,
}

/// Running totals over a workbook's files, to check against the limits.
#[derive(Default)]
struct Totals {
    bytes: usize,
    elements: usize,
    /// The number of styles and sheets. calamine gives each its own copy of the format, font or
    /// path that it names.
    records: usize,
    longest_name: usize,
    needs_calculating: bool,
}

impl Package {
    pub fn unpack(archive: &Archive) -> Result<Self, Error> {
        let (mut totals, mut parts) = (Totals::default(), Vec::new());
        for entry in archive.names() {
            let name = entry.to_ascii_lowercase().replace('\\', "/");
            if name.ends_with(".xml") || name.ends_with(".rels") {
                let bytes = xml::unpack(archive, &entry, MAX_UNPACKED - totals.bytes)?;
                parts.push((totals.add(&entry, &bytes)?, name, bytes));
            }
        }
        let workbook = parts.iter().find(|(root, ..)| root == "workbook");
        let workbook = workbook.ok_or(Error::OtherFormat)?.1.clone();
        let folder = &workbook[..workbook.rfind('/').map_or(0, |slash| slash + 1)];
        let mut files = BTreeMap::new();
        for (root, name, bytes) in parts {
            // calamine looks for the first two only under their usual names.
            let name = match &*root {
                "sst" => format!("{folder}sharedstrings.xml"),
                "styleSheet" => format!("{folder}styles.xml"),
                "workbook" | "worksheet" | "Relationships" => name,
                _ => continue,
            };
            files.entry(name).or_insert(bytes);
        }
        files.entry("_rels/.rels".into()).or_insert_with(|| {
            let link = format!("Type='/relationships/officeDocument' Target='{workbook}'");
            format!("<Relationships><Relationship {link}/></Relationships>").into()
        });
        let zip = stored(files).map_err(|error| Error::Damaged(error.to_string()))?;
        Ok(Self {
            files: LimitedReader {
                left: MAX_READS * zip.get_ref().len() + (1 << 20),
                zip,
            },
            needs_calculating: totals.needs_calculating,
        })
    }
}

impl Totals {
    /// Counts a file, and gives the name of its root element.
    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<String, Error> {
        self.bytes += bytes.len();
        let mut root = None;
        xml::walk(name, bytes, |item| {
            let Item::Open(element, tag) = item else {
                return Ok(());
            };
            root.get_or_insert_with(|| element.to_owned());
            self.elements += 1;
            match element {
                "xf" | "font" | "fill" | "border" | "sheet" => self.records += 1,
                "numFmt" | "name" | "Relationship" => {
                    self.longest_name = self.longest_name.max(tag.len());
                }
                "calcPr" => {
                    self.needs_calculating = tag.flag("fullCalcOnLoad") == Some(true)
                        || tag.flag("calcOnSave") == Some(false)
                        || tag.flag("calcCompleted") == Some(false);
                }
                _ => {}
            }
            let copied = (self.records).saturating_mul(RECORD_BYTES + self.longest_name);
            if self.elements > MAX_ELEMENTS || copied > MAX_UNPACKED {
                return Err(Error::TooLarge);
            }
            Ok(())
        })?;
        Ok(root.unwrap_or_default())
    }
}

/// A zip archive that is not compressed.
fn stored(files: BTreeMap<String, Vec<u8>>) -> io::Result<Cursor<Vec<u8>>> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::default());
    for (name, bytes) in files {
        zip.start_file(name, options)?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?)
}

/// A reader of an archive that fails after a set number of bytes.
pub struct LimitedReader {
    zip: Cursor<Vec<u8>>,
    left: usize,
}

impl Read for LimitedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.zip.read(buffer)?;
        let left = self.left.checked_sub(length);
        self.left = left.ok_or_else(|| io::Error::other("several sheets share one file"))?;
        Ok(length)
    }
}

impl Seek for LimitedReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.zip.seek(to)
    }
}
