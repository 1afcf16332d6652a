//! `liege check`: reports the errors in module folders, or lints built modules, and writes nothing.

use std::path::PathBuf;

use anyhow::Result;
use liege_reader::MANIFEST;

use crate::output::{Console, FindingsArgs, Outcome};
use crate::progress::Progress;
use crate::{module_check, project};

/// Check module folders, or anyone's .vmod or .vmdx; writes nothing
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Module folders or files [default: this folder if it has a module.toml, else all of module-src/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reporting: FindingsArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let mut findings = Vec::new();
    for path in project::folders_or_default(&args.paths)? {
        let is_source = path.is_dir() || path.ends_with(MANIFEST);
        findings.extend(if is_source {
            let project = project::open(&path)?;
            let progress = Progress::new(project.name());
            project.check(&|total| progress.advance(total))?
        } else {
            module_check::check_file(&path)?
        });
    }
    args.reporting.report(&findings, console)
}
