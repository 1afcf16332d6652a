//! `liege simulate`: lets seeded random bots play a game's scripts, and reports what goes wrong.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::value_parser;
use liege_bots::Options;
use liege_referee::LoadedModule;
use liege_rules::Text;

use crate::module_finder::open_module;
use crate::output::{Console, FindingsArgs, Outcome};
use crate::project;

/// Let random bots play a game's scripts, to find dead ends and other faults
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Module folders or files [default: this folder if it has a module.toml, else all of module-src/]
    #[arg(value_name = "FOLDER")]
    paths: Vec<PathBuf>,
    /// The seed of the first game; each further game takes the next number
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many games of each scenario to play
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// Stop a game when its turn moves on after this many steps
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    steps: u32,
    /// Play only the scenario with this id
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,
    /// Print every step and chat line before the findings
    #[arg(long, conflicts_with = "format")]
    transcript: bool,
    #[command(flatten)]
    reporting: FindingsArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let options = Options {
        seed: args.seed,
        games: args.games,
        steps: args.steps,
        scenario: args.scenario.clone(),
        keeps_transcript: args.transcript,
    };
    let mut findings = Vec::new();
    for path in project::folders_or_default(&args.paths)? {
        let (path, style) = (project::folder_at(&path), console.style);
        let shown = path.display().to_string();
        let module = LoadedModule::new(path.clone(), open_module(&path)?, Vec::new());
        let report = liege_bots::simulate(module, &options)
            .with_context(|| format!("cannot play `{shown}`"))?;
        let lines = report.transcript.iter().map(|it| style.line(it) + "\n");
        console.print(&String::from_iter(lines))?;
        let summary = |lang| format!("{shown}: {}", report.summary.get(lang));
        console.progress(&Text::each(summary));
        for mut finding in report.findings {
            // Findings are folded by their cause, and those of two modules must stay apart.
            finding.cause = finding.cause.map(|cause| format!("{shown} {cause}"));
            finding.file = Some(shown.clone());
            findings.push(finding);
        }
    }
    args.reporting.report(&findings, console)
}
