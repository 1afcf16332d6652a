//! `liege validate`: checks a game's files against its rules, and prints the findings.

use anyhow::Result;
use liege_referee::Books;

use crate::game_args::ValidateArgs;
use crate::output::{Console, FindingsArgs, Outcome};

/// Check saves, logs or exported JSON against the game's rules
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: ValidateArgs,
    #[command(flatten)]
    reporting: FindingsArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let verdict = args.game.validate(Books::Skipped, console)?;
    args.reporting.report(&verdict.findings, console)
}
