//! Looks up files in a module and its extensions, as Vassal does.

use std::collections::BTreeSet;

use liege_vassal::Archive;
use unicode_normalization::UnicodeNormalization;

/// The images that Vassal itself has in `images/`.
#[rustfmt::skip]
const BUILT_IN_IMAGES: &[&str] = &[
    "Edit16.gif", "Help16.gif", "Save16.gif", "SaveAs16.gif", "Splash.gif", "Splash.png",
    "StepForward16.gif", "Undo16.gif", "VASSAL-256x256.png", "black.jpg", "camera.gif", "chart.gif",
    "chess_clock.png", "connect.gif", "counter.gif", "die.gif", "disconnect.gif", "getMessages.gif",
    "globe_selected.gif", "globe_unselected.gif", "inventory.gif", "keyCommand.gif",
    "lockedRoom.gif", "map.gif", "mm-extension-active.png", "mm-extension-inactive.png",
    "mm-file.png", "mm-gamefolder-closed.png", "mm-gamefolder-open.png", "mm-module.png",
    "moved.gif", "notes.gif", "overview.gif", "playerAway.gif", "playerLooking.gif",
    "postMessage.gif", "recenter.gif", "status.gif", "thread.gif", "unmoved.gif", "zoom.png",
    "zoomIn.gif", "zoomIn.png", "zoomOut.gif", "zoomOut.png",
];

/// The entries of a module and of its extensions.
pub(crate) struct ArchiveFiles<'a> {
    archives: &'a [Archive],
    names: BTreeSet<String>,
}

impl<'a> ArchiveFiles<'a> {
    pub fn new(archives: &'a [Archive]) -> Self {
        Self {
            archives,
            names: archives.iter().flat_map(Archive::names).collect(),
        }
    }

    /// The entry that Vassal opens for `name`. Old Macs stored accents apart from their letters,
    /// and old modules left out `.gif`.
    pub fn find(&self, name: &str) -> Option<&str> {
        let entry = self
            .names
            .get(name)
            .or_else(|| self.names.get(&name.nfd().collect::<String>()))
            .or_else(|| self.names.get(&format!("{name}.gif")));
        entry.map(String::as_str)
    }

    /// Whether an image is in the module, its extensions or Vassal itself.
    pub fn has_image(&self, name: &str) -> bool {
        match name.strip_prefix("/images/") {
            Some(own) => BUILT_IN_IMAGES.contains(&own),
            // Vassal's other folders differ between versions.
            None if name.starts_with('/') => {
                name.starts_with("/icons/") || name.starts_with("/help/")
            }
            None => {
                self.find(&format!("images/{name}")).is_some()
                    || BUILT_IN_IMAGES
                        .iter()
                        .any(|own| *own == name || own.strip_suffix(".gif") == Some(name))
            }
        }
    }

    /// The names under `folder`, which ends in a slash or is empty.
    pub fn names_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let from = self.names.range(folder.to_owned()..);
        from.map_while(move |name| name.strip_prefix(folder))
    }

    pub fn read(&self, entry: &str) -> Result<Vec<u8>, liege_vassal::Error> {
        let holder = self.archives.iter().find(|archive| archive.contains(entry));
        holder
            .ok_or_else(|| liege_vassal::Error::MissingEntry(entry.into()))?
            .read(entry)
    }

    /// The text of each entry that has one of these suffixes and can be read.
    pub fn texts(&self, suffixes: &[&str]) -> impl Iterator<Item = String> {
        let wanted = self.names.iter().filter(|name| {
            let suffix = name.rsplit('.').next().unwrap_or_default();
            suffixes
                .iter()
                .any(|known| known.eq_ignore_ascii_case(suffix))
        });
        wanted.filter_map(|name| Some(liege_text::decode(&self.read(name).ok()?).into_owned()))
    }
}
