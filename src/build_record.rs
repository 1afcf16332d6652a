//! The records that a build keeps about a module, in the folder `.liege` beside it.
//!
//! `NAME.receipt` lets the next build skip a module that is up to date. `NAME.hashes` lists every
//! module built here, so that one edited by hand can be told apart and backed up.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use liege_reader::{Folder, InputFingerprint};
use serde::{Deserialize, Serialize};

use crate::disk;

const FOLDER: &str = ".liege";

/// The inputs and hash of a built module, stored in `NAME.receipt`.
#[derive(Serialize, Deserialize)]
struct BuildRecord {
    /// The [`program_stamp`] of the Liege that built the module.
    program: String,
    inputs: InputFingerprint,
    fingerprint: String,
}

/// The version, size and date of this program, which tell two builds of one version apart.
pub fn program_stamp() -> Option<String> {
    let program = std::env::current_exe().and_then(fs::metadata).ok()?;
    let (size, date) = (program.len(), program.modified().ok()?);
    Some(format!("{} {size} {date:?}", env!("CARGO_PKG_VERSION")))
}

/// The path of one of the files that are kept about `module`.
pub fn path(module: &Path, extension: &str) -> PathBuf {
    let name = module.file_stem().unwrap_or_default().display();
    (module.with_file_name(FOLDER)).join(format!("{name}.{extension}"))
}

/// Writes the build record. Call it only for a build that had nothing to report.
pub fn write(module: &Path, fingerprint: String, program: String, inputs: InputFingerprint) {
    if let Ok(record) = serde_json::to_vec(&BuildRecord {
        program,
        inputs,
        fingerprint,
    }) {
        disk::try_replace(&path(module, "receipt"), |out| out.write_all(&record));
    }
}

/// Whether `module` is up to date: building `folder` would give the same bytes.
pub fn is_current(module: &Path, folder: &Folder) -> bool {
    let record = disk::try_read(&path(module, "receipt"));
    let record = record.and_then(|bytes| serde_json::from_slice::<BuildRecord>(&bytes).ok());
    record.is_some_and(|record| {
        program_stamp() == Some(record.program)
            && record.inputs.matches(folder)
            && disk::try_fingerprint(module) == Some(record.fingerprint)
    })
}

/// Whether a build has written a module with this hash to `module`.
pub fn was_built(module: &Path, fingerprint: &str) -> bool {
    let hashes = disk::try_read(&path(module, "hashes")).unwrap_or_default();
    (hashes.split(|&byte| byte == b'\n')).any(|line| line == fingerprint.as_bytes())
}

/// Adds a hash to those of the modules built here. It is added before the module is written, and
/// never removed, so that neither a killed build nor two at once make a module look edited.
pub fn add_built_hash(module: &Path, fingerprint: &str) {
    let append = || -> io::Result<()> {
        let folder = module.with_file_name(FOLDER);
        if !folder.exists() {
            fs::create_dir_all(&folder)?;
            fs::write(folder.join(".gitignore"), "*\n")?;
        }
        let mut options = OpenOptions::new();
        let mut hashes = (options.append(true).create(true)).open(path(module, "hashes"))?;
        hashes.write_all(format!("{fingerprint}\n").as_bytes())
    };
    if !was_built(module, fingerprint) {
        // Failure is harmless: without the hash, the next build only makes a needless backup.
        let _ = append();
    }
}
