//! Watches folders for changes by polling, which also works on shared drives and with editors that
//! save by replacing a file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use liege_build::IDS_LOCK;
use walkdir::{DirEntry, WalkDir};

const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// The size and the date of each file that a build might read.
#[derive(Debug, PartialEq, Eq)]
pub struct Snapshot(BTreeMap<PathBuf, (u64, Option<SystemTime>)>);

impl Snapshot {
    pub fn of(folder: &Path) -> Self {
        let walk = WalkDir::new(folder).into_iter();
        let entries = walk.filter_entry(|entry| entry.depth() == 0 || is_source(entry));
        let files = entries.flatten().filter_map(|entry| {
            let metadata = entry
                .metadata()
                .ok()
                .filter(|metadata| !metadata.is_dir())?;
            Some((
                entry.into_path(),
                (metadata.len(), metadata.modified().ok()),
            ))
        });
        Self(files.collect())
    }

    /// Updates the snapshot's entry for `ids.lock`, since a build may have rewritten that file.
    pub fn refresh_lock(&mut self, folder: &Path) {
        let lock = folder.join(IDS_LOCK);
        self.0.extend(Self::of(folder).0.remove_entry(&lock));
    }
}

/// Whether an entry may be source: not hidden, not a module, game or preview, and not an editor's
/// lock or backup.
fn is_source(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let endings = ["~", ".vmod", ".vsav", ".vlog", ".pdf", ".html", ".tmp"];
    !(name.starts_with(['.', '~']) || endings.iter().any(|it| name.ends_with(it)))
}

/// Waits until some folders differ from their snapshots and have stopped changing. Updates the
/// snapshots, and returns the indexes of those folders.
pub fn wait(folders: &[PathBuf], snapshots: &mut Vec<Snapshot>) -> Vec<usize> {
    let poll = || {
        sleep(POLL_INTERVAL);
        folders
            .iter()
            .map(|it| Snapshot::of(it))
            .collect::<Vec<_>>()
    };
    let mut now = poll();
    loop {
        // Saving a file often takes several writes, so a change counts once two polls agree on it.
        let earlier = std::mem::replace(&mut now, poll());
        if now == earlier && now != *snapshots {
            let changed = (0..now.len()).filter(|&it| now[it] != snapshots[it]);
            let changed = changed.collect();
            *snapshots = now;
            return changed;
        }
    }
}
