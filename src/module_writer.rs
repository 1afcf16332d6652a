//! Writes a module to the disk, starting while it is still being built.

use std::path::{Path, PathBuf};
use std::thread::{self, Scope, ScopedJoinHandle};

use anyhow::Result;
use liege_reader::fingerprint_of;
use liege_vassal::ArchiveWriter;

use crate::disk::{self, Replacement};
use crate::output::Console;
use crate::{build_record, overwrite};

/// A temporary file to which a thread is writing the entries that a module is likely to start with.
/// Those are its maps, which may be nearly all of it.
pub struct HeadStart<'scope>(ScopedJoinHandle<'scope, Option<(ArchiveWriter, Replacement)>>);

impl<'scope> HeadStart<'scope> {
    pub fn new(scope: &'scope Scope<'scope, '_>, path: PathBuf, start: ArchiveWriter) -> Self {
        Self(scope.spawn(move || {
            let file = Replacement::write(&path, |out| start.write_start(out)).ok()?;
            Some((start, file))
        }))
    }

    /// The file and its entries, if it was written and `module` can go on from there.
    fn fitting(self, module: &ArchiveWriter, path: &Path) -> Option<(ArchiveWriter, Replacement)> {
        let written = self.0.join().ok()?;
        written.filter(|(start, file)| module.starts_with(start) && file.path == path)
    }
}

/// Writes a module beside `path`, and keeps a copy of any other there that Liege did not build. Gives
/// the file to put in place, and its fingerprint.
pub fn write(
    module: &ArchiveWriter,
    path: &Path,
    head_start: Option<HeadStart<'_>>,
    console: &Console,
) -> Result<(Replacement, String)> {
    let write = || match head_start.and_then(|it| it.fitting(module, path)) {
        Some((start, file)) => file.append(|out| module.write_after(&start, out)),
        None => Replacement::write(path, |out| module.write_to(out)),
    };
    // Writing is mostly waiting, so it is kept off the pool's threads.
    let (written, (new, old)) = thread::scope(|scope| {
        let writer = scope.spawn(write);
        let fingerprints = rayon::join(
            || fingerprint_of(|out| module.write_to(out)),
            || disk::try_fingerprint(path),
        );
        (writer.join().expect("writing does not panic"), fingerprints)
    });
    let (written, new) = (written?, new?);
    if !old.is_some_and(|old| old == new || build_record::was_built(path, &old)) {
        overwrite::back_up_unless_ours(path, |_| false, console)?;
    }
    build_record::add_built_hash(path, &new);
    Ok((written, new))
}
