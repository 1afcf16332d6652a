//! Lists the folders in which modules and their extensions are looked for.

use std::fs;
use std::path::{Path, PathBuf};

/// The folder `NAME_ext`, from which Vassal loads the extensions of `NAME.vmod`.
pub fn extensions_folder(module: &Path) -> PathBuf {
    let mut name = module.with_extension("").into_os_string();
    name.push("_ext");
    name.into()
}

/// The files in a folder, sorted by name. An empty path is the current folder, and a folder that
/// cannot be listed has no files.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.join("."))
        .into_iter()
        .flatten()
        .flatten();
    let mut files: Vec<_> = entries
        .map(|entry| folder.join(entry.file_name()))
        .filter(|path| path.is_file())
        .collect();
    files.sort();
    files
}

/// As [`files_in`], but only the files whose names end in `.suffix`, in any letter case.
pub fn files_with_suffix(folder: &Path, suffix: &str) -> Vec<PathBuf> {
    let mut files = files_in(folder);
    files.retain(|file| {
        file.extension()
            .is_some_and(|found| found.eq_ignore_ascii_case(suffix))
    });
    files
}
