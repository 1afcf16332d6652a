//! Writes a module to the disk, starting while it is still being built.

use std::path::Path;
use std::thread::{Scope, ScopedJoinHandle};

use anyhow::Result;
use liege_reader::fingerprint_of;
use liege_vassal::ArchiveWriter;

use crate::disk::{self, Replacement};
use crate::output::Console;
use crate::{build_record, overwrite};

/// A module on its way to `path`. Nothing there changes unless it is [finished](Self::finish).
pub struct ModuleWriter<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    pub path: &'env Path,
    /// The entries that open the module, and the thread that is writing them.
    start: Option<(
        ArchiveWriter,
        ScopedJoinHandle<'scope, Result<Replacement<'env>>>,
    )>,
}

impl<'scope, 'env> ModuleWriter<'scope, 'env> {
    pub fn new(scope: &'scope Scope<'scope, 'env>, path: &'env Path) -> Self {
        Self {
            scope,
            path,
            start: None,
        }
    }

    /// Writes the module's first entries in the background. They hold its maps, which may be nearly
    /// all of it. A first build waits instead, so that one that fails leaves no folder behind.
    pub fn start(&mut self, first: &ArchiveWriter) {
        let (path, copy) = (self.path, first.clone());
        if path.exists() {
            let write = move || Replacement::write(path, |out| copy.write_start(out));
            self.start = Some((first.clone(), self.scope.spawn(write)));
        }
    }

    /// Writes the rest of `module`, keeping a copy of any other at its path that Liege did not build,
    /// and gives its fingerprint.
    pub fn finish(self, module: &ArchiveWriter, console: &Console) -> Result<String> {
        let Self { path, start, .. } = self;
        let write = || match start {
            Some((first, thread)) => {
                let file = thread
                    .join()
                    .unwrap_or_else(|it| std::panic::resume_unwind(it))?;
                file.append(|out| module.write_after(&first, out))
            }
            None => Replacement::write(path, |out| module.write_to(out)),
        };
        let (written, (new, old)) = rayon::join(write, || {
            rayon::join(
                || fingerprint_of(|out| module.write_to(out)),
                || disk::try_fingerprint(path),
            )
        });
        let (written, new) = (written?, new?);
        if !old.is_some_and(|old| old == new || build_record::was_built(path, &old)) {
            overwrite::back_up_unless_ours(path, |_| false, console)?;
        }
        build_record::add_built_hash(path, &new);
        written.put_in_place()?;
        Ok(new)
    }
}
