//! `liege import`: turns a Vassal module into a source folder, and checks that it builds the same.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};
use liege_build::Import;
use liege_rules::say;

use crate::output::{Console, FindingsArgs, Outcome};
use crate::{disk, project};

/// Turn any Vassal module into a folder of source that builds it again
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A .vmod, or an extension's .vmdx
    module: PathBuf,
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { module, folder }: &Args, console: &Console) -> Result<Outcome> {
    let shown = folder.display();
    let is_new = match fs::read_dir(folder).map(|mut entries| entries.next()) {
        Ok(None) => false,
        Ok(Some(_)) => bail!("`{shown}` is not empty, so nothing was written; name a new folder"),
        Err(error) if error.kind() == io::ErrorKind::NotFound => true,
        Err(error) => return Err(error).context(format!("cannot use `{shown}` as a folder")),
    };
    let failed = || format!("cannot import `{}`", module.display());
    let import = Import::plan(module, disk::read(module)?).with_context(failed)?;

    let written = import
        .write(|file, bytes| disk::create(&folder.join(file), bytes))
        .and_then(|findings| verify(&import, folder).map(|()| findings));
    let mut findings = written
        .inspect_err(|_| undo(folder, is_new, import.top_level()))
        .with_context(failed)?;

    for file in findings
        .iter_mut()
        .filter_map(|finding| finding.file.as_mut())
    {
        *file = folder.join(&file).display().to_string();
    }
    if !findings.is_empty() {
        FindingsArgs::default().report(&findings, console)?;
    }
    let summary = import.summary();
    console.progress(&say!(
        "Imported {summary} into {shown}, and checked that it builds the same module. Next: liege build {shown}",
        "Se han importado {summary} en {shown}, y se ha comprobado que crea el mismo módulo. Ahora: liege build {shown}",
        summary = summary
    ));
    Ok(Outcome::Clean)
}

/// Builds the new folder, and compares the result with the original.
fn verify(import: &Import, folder: &Path) -> Result<()> {
    let mut project = project::open(folder)?;
    let built = project::compile(&mut project)?;
    import.verify(&project, built)?;
    project::write_lock(&project)
}

/// Removes the files that were written, so that a partial import is never taken for a complete one.
fn undo<'a>(folder: &Path, is_new: bool, written: impl Iterator<Item = &'a str>) {
    // Errors are ignored, since the failure that led here is the one to report.
    for path in written.map(|name| folder.join(name)) {
        let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
    }
    if is_new {
        let _ = fs::remove_dir(folder);
    }
}
