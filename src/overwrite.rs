//! Guards for the files that a command is about to replace.
//!
//! Liege replaces its own output freely. Anyone else's file of the same kind is copied first, and a
//! file of another kind is never touched.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use liege_reader::fingerprint;
use liege_rules::say;

use crate::disk;

use crate::output::Console;

/// The placeholder that an output has in place of its hash until it is written.
const BLANK_HASH: &[u8; 32] = b"00000000000000000000000000000000";

/// A kind of file that `--out` names. Each such file holds a hash of itself, which shows whether it
/// has been edited.
pub struct OutputKind {
    /// The kind's name in messages.
    name: &'static str,
    /// The kind's file extensions, the usual one first.
    extensions: &'static [&'static str],
    /// The text that comes just before the hash in every such file.
    signature: &'static str,
}

impl OutputKind {
    pub const REPORT: Self = Self {
        name: "report",
        extensions: &["html", "htm"],
        signature: "liege-report:",
    };
    pub const GALLERY: Self = Self {
        name: "gallery",
        extensions: &["html", "htm"],
        signature: "liege-gallery:",
    };
    pub const BOOKLET: Self = Self {
        name: "booklet",
        extensions: &["pdf"],
        signature: "liege-booklet:",
    };

    /// Whether `path` has one of this kind's extensions.
    pub fn matches_extension(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        (self.extensions.iter()).any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// Fails if `path` holds a file of another kind.
    pub fn check_replaceable(&self, path: &Path) -> Result<()> {
        let is_taken = !self.matches_extension(path) && path.exists();
        if is_taken && !self.is_unedited(&contents(path)?) {
            let (name, extension) = (self.name, self.extensions[0]);
            bail!(
                "the {name} would overwrite `{}`, which is no {name}, so nothing was written; give --out a name such as {name}.{extension}",
                path.display()
            );
        }
        Ok(())
    }

    /// Fills in the hash and writes `bytes` to `path`. An existing file is backed up first, unless
    /// it is as Liege wrote it.
    pub fn write(&self, path: &Path, mut bytes: Vec<u8>, console: &Console) -> Result<()> {
        self.check_replaceable(path)?;
        back_up_unless_ours(path, |old| self.is_unedited(old), console)?;
        if let Some(range) = self.hash_range(&bytes) {
            let hash = fingerprint(&bytes);
            bytes[range].copy_from_slice(hash.as_bytes());
        }
        crate::disk::replace(path, &bytes)
    }

    /// Whether the hash in `bytes` is correct, which shows that Liege wrote them.
    fn is_unedited(&self, bytes: &[u8]) -> bool {
        self.hash_range(bytes).is_some_and(|range| {
            let blanked = [&bytes[..range.start], BLANK_HASH, &bytes[range.end..]].concat();
            bytes[range] == *fingerprint(&blanked).as_bytes()
        })
    }

    fn hash_range(&self, bytes: &[u8]) -> Option<Range<usize>> {
        let start = memchr::memmem::find(bytes, self.signature.as_bytes())? + self.signature.len();
        Some(start..start + BLANK_HASH.len()).filter(|range| range.end <= bytes.len())
    }
}

/// Backs up the file at `path`, unless there is none or `is_ours` accepts its bytes.
pub fn back_up_unless_ours(
    path: &Path,
    is_ours: impl FnOnce(&[u8]) -> bool,
    console: &Console,
) -> Result<()> {
    let old = contents(path)?;
    if old.is_empty() || is_ours(&old) {
        return Ok(());
    }
    let shown = path.display();
    let copy = back_up(path, &old)
        .with_context(|| format!("cannot keep a copy of `{shown}`, so it was not replaced"))?;
    let copy = copy.display();
    console.progress(&say!(
        "note: {shown} may hold changes that Liege did not make, so a copy is kept as {copy}",
        "nota: {shown} puede tener cambios que no hizo Liege, así que se guarda una copia en {copy}"
    ));
    Ok(())
}

/// The bytes of the file at `path`; empty if there is no file.
fn contents(path: &Path) -> Result<Vec<u8>> {
    let shown = path.display();
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => {
            fs::read(path).with_context(|| format!("cannot read `{shown}`, so it was not replaced"))
        }
        Ok(metadata) if metadata.is_dir() => bail!("cannot write `{shown}`: it is a folder"),
        Ok(_) => bail!("cannot write `{shown}`: it is a device or a pipe, not a file"),
        Err(_) => Ok(Vec::new()),
    }
}

/// Writes `bytes` to the first free name of `PATH.1.bak`, `PATH.2.bak` and so on, unless one of
/// them holds those bytes already. The extension keeps a copy from being taken for the module.
fn back_up(path: &Path, bytes: &[u8]) -> std::io::Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let copy = path.with_added_extension(format!("{number}.bak"));
        match File::create_new(&copy) {
            Ok(mut file) => {
                let written = file.write_all(bytes).and_then(|()| file.sync_all());
                // A partial copy is removed, or it would be taken for a complete one.
                written.inspect_err(|_| drop(fs::remove_file(&copy)))?;
                return Ok(copy);
            }
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            Err(_) if crate::disk::try_read(&copy).is_some_and(|existing| existing == bytes) => {
                return Ok(copy);
            }
            Err(_) => {}
        }
    }
}

/// Fails unless `out` has the `suffix` of a save or a log, and is none of the files that are read.
pub fn check_new_game_file<'a>(
    out: &Path,
    suffix: &str,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let is_out = |input: &&PathBuf| {
        input
            .canonicalize()
            .is_ok_and(|input| disk::resolve(out) == input)
    };
    if let Some(input) = inputs.into_iter().find(is_out) {
        bail!(
            "--out would overwrite `{}`, so nothing was written; give it another name, such as new.{suffix}",
            input.display()
        );
    }
    if !(out.extension()).is_some_and(|it| it.eq_ignore_ascii_case(suffix)) {
        let sort = if suffix == "vlog" { "log" } else { "save" };
        bail!(
            "`{}` is not the name of a {sort}, so nothing was written; give --out a name such as new.{suffix}",
            out.display()
        );
    }
    Ok(())
}
