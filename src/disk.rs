//! Writing files so that a failure or a kill leaves the old one whole.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Puts `bytes` at `path` in one step, making its folder if need be.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    write_beside(path, bytes).with_context(|| format!("cannot write `{}`", path.display()))
}

fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Made by `File`, since a temporary file would otherwise be readable by its owner alone.
    let mut file = tempfile::Builder::new()
        .prefix(".liege-")
        .make_in(folder, |path| std::fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map_err(|error| error.error)?;
    Ok(())
}
