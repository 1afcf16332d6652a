//! `liege check`: reports the errors in module folders, or lints built modules, and writes nothing.

use std::path::PathBuf;

use anyhow::{Context, Result};
use liege_reader::MANIFEST;

use crate::module_finder::open_module;
use crate::output::{Console, FindingsArgs, Outcome};
use crate::progress::Progress;
use crate::{game_args, module_check, project, rules_file};

/// Check module folders, anyone's .vmod or .vmdx, or a NAME.rules.toml; writes nothing
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Module folders or files [default: this folder if it has a module.toml, else all of module-src/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The findings that you accept in a .vmod or .vmdx [default: waivers.toml beside it]
    #[arg(long, value_name = "FILE")]
    waivers: Option<PathBuf>,
    /// The module that a file of rules is for [default: NAME.vmod beside NAME.rules.toml]
    #[arg(long, value_name = "M")]
    module: Option<PathBuf>,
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
        } else if path.extension().is_some_and(|it| it == "toml") {
            let module = args.module.clone().or_else(|| rules_file::module_of(&path).filter(|it| it.exists())).with_context(|| {
                format!("`{}` is not named after a module beside it, as NAME.rules.toml is for NAME.vmod; give the module with --module", path.display())
            })?;
            rules_file::read(&path, &open_module(&module)?)?.1
        } else {
            let mut findings = module_check::check_file(&path)?;
            game_args::waivers(args.waivers.as_deref(), &path)?
                .apply_to_module(&path, &mut findings);
            findings
        });
    }
    args.reporting.report(&findings, console)
}
