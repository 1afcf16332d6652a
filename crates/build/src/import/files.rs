//! Gives each entry of a module a path that is safe on any file system.

use std::collections::{HashMap, HashSet};

use liege_reader::ErrorCode;
use liege_rules::{Finding, say};
use unicode_normalization::UnicodeNormalization;

pub const FOLDER: &str = "files";

/// The longest file name, in bytes. File systems allow 255, and Windows not much more for a whole
/// path.
const LONGEST_NAME: usize = 150;
/// An entry with a longer name loses its folders.
const LONGEST_PATH: usize = 200;
/// Names that Windows keeps for devices, whatever their ending, and its short name for `.git`.
const RESERVED: &[&str] = &["con", "prn", "aux", "nul", "conin$", "conout$", "git~1"];

/// An entry that is copied into the folder, unchanged except for any passwords.
pub struct CopiedFile {
    pub entry: String,
    /// Its path in [`FOLDER`].
    pub name: String,
}

impl CopiedFile {
    pub fn path(&self) -> String {
        format!("{FOLDER}/{}", self.name)
    }

    pub fn is_renamed(&self) -> bool {
        self.name != self.entry
    }

    pub fn rename_note(&self) -> Option<Finding> {
        let entry = &self.entry;
        self.is_renamed().then(|| {
            let message = say!(
                "`{entry}` is not a safe name on every disk, so the file has another here; a build gives it back its own",
                "`{entry}` no es un nombre seguro en todos los discos, así que aquí el archivo lleva otro; al crear el módulo recupera el suyo"
            );
            let mut finding = Finding::note(ErrorCode::RenamedFile.rule(), message);
            finding.file = Some(self.path());
            finding
        })
    }
}

/// Gives every entry a path, the same whatever their order.
pub fn place(entries: impl Iterator<Item = String>) -> Vec<CopiedFile> {
    let mut entries: Vec<_> = entries.collect();
    // Entries that can keep their names go first, and `images` before `Images`.
    entries.sort_by_cached_key(|entry| {
        let is_unsafe = entry.split('/').any(|part| portable(part) != part);
        (is_unsafe, !entry.starts_with("images/"), entry.clone())
    });
    let mut allocator = PathAllocator::default();
    let files = entries.into_iter().map(|entry| CopiedFile {
        name: allocator.add(&entry),
        entry,
    });
    files.collect()
}

#[derive(Default)]
struct PathAllocator {
    /// Every path in use, case-folded.
    taken: HashSet<String>,
    /// The path of each folder, by its name in the module.
    folders: HashMap<String, String>,
}

impl PathAllocator {
    fn add(&mut self, entry: &str) -> String {
        let (mut outer, mut start) = (String::new(), 0);
        for (end, _) in entry.match_indices('/') {
            if entry.len() <= LONGEST_PATH {
                outer = match self.folders.get(&entry[..end]) {
                    Some(known) => known.clone(),
                    None => self.claim(&outer, &entry[start..end]) + "/",
                };
                self.folders.insert(entry[..end].to_owned(), outer.clone());
            }
            start = end + 1;
        }
        self.claim(&outer, &entry[start..])
    }

    fn claim(&mut self, folder: &str, name: &str) -> String {
        let name = portable(name);
        let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let mut path = format!("{folder}{name}");
        let mut number = 1;
        while !self.taken.insert(path.to_uppercase().to_lowercase()) {
            number += 1;
            path = format!("{folder}{stem}-{number}{ending}");
        }
        path
    }
}

/// Makes one component of a path safe for every file system and for git.
pub fn portable(name: &str) -> String {
    let is_illegal = |c: char| c.is_control() || "<>:\"\\|?*".contains(c);
    let mut name: String = name
        .nfc()
        .map(|c| if is_illegal(c) { '_' } else { c })
        .collect();
    if name.len() > LONGEST_NAME {
        let tail = name.ceil_char_boundary(name.len() - 20);
        name.replace_range(name.floor_char_boundary(LONGEST_NAME - 20)..tail, "");
    }
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_lowercase();
    let is_port = |device| {
        stem.strip_prefix(device)
            .is_some_and(|it| it.chars().count() == 1 && it.starts_with(char::is_numeric))
    };
    // A build skips hidden files, and git would obey some. Some file systems ignore an invisible
    // character before the dot.
    let is_hidden = name
        .trim_start_matches(|c: char| !c.is_ascii() && !c.is_alphanumeric())
        .starts_with('.');
    if name.is_empty()
        || is_hidden
        || RESERVED.contains(&&*stem)
        || is_port("com")
        || is_port("lpt")
    {
        name.insert(0, '_');
    }
    if name.ends_with(['.', ' ']) {
        name.push('_');
    }
    name
}
