//! `liege validate`

use anyhow::Result;

use crate::output::{Console, Outcome, Reporting};
use crate::play::{Books, Hearing};

/// Check saves, logs or exported JSON against the game's rules
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    hearing: Hearing,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let verdict = args.hearing.judge(Books::Skipped, console.lang)?;
    args.reporting.report(&verdict.findings, console)
}
