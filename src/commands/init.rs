//! `liege init`: writes the starter game into a new folder.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use liege_build::IDS_LOCK;
use liege_rules::say;
use liege_templates::WORKFLOW;

use crate::output::{Console, Outcome};
use crate::{disk, project};

/// Each file of a new folder, and the template that it comes from. The manifest goes last, so that
/// a folder left half written is not taken for a module.
const FILES: &[(&str, &str)] = &[
    ("units.csv", "starter/units.csv"),
    ("combat.csv", "starter/combat.csv"),
    ("help/playing.md", "starter/help/playing.md"),
    ("liege.schema.json", "liege.schema.json"),
    (GITIGNORE, "starter/gitignore"),
    ("module.toml", "starter/module.toml"),
];
/// The one file that may already exist, as it often does in a new repository. It is left unchanged.
const GITIGNORE: &str = ".gitignore";

/// Write a small, complete hex wargame to start from; never overwrites a file
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The new module's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: &Args, console: &Console) -> Result<Outcome> {
    // A link counts even if it leads nowhere.
    let exists = |file: &str| folder.join(file).symlink_metadata().is_ok();
    let files = FILES
        .iter()
        .map(|(file, _)| *file)
        .chain([WORKFLOW, IDS_LOCK]);
    let taken: Vec<_> = files
        .filter(|&file| file != GITIGNORE && exists(file))
        .collect();
    if !taken.is_empty() {
        bail!(
            "`{}` already has {}, so nothing was written; name a new folder",
            folder.display(),
            taken.join(", ")
        );
    }
    disk::create(
        &folder.join(WORKFLOW),
        liege_templates::workflow().as_bytes(),
    )?;
    for (file, template) in FILES.iter().filter(|(file, _)| !exists(file)) {
        let bytes = liege_templates::read(&format!("templates/{template}"))
            .with_context(|| format!("this Liege lacks `{template}`"))?;
        disk::create(&folder.join(file), bytes)?;
    }
    project::write_lock(&project::open(folder)?)?;
    let folder = folder.display();
    console.progress(&say!(
        "Wrote a game in {folder}. Read its module.toml, then run: liege build {folder}",
        "Se ha creado un juego en {folder}. Lee su module.toml y luego ejecuta: liege build {folder}"
    ));
    Ok(Outcome::Clean)
}
