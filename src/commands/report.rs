//! `liege report`: validates a game, and writes the result as a web page.

use std::path::PathBuf;

use anyhow::Result;
use liege_findings::count_summary;
use liege_referee::{Books, report};
use liege_rules::say;

use crate::game_args::ValidateArgs;
use crate::output::{Console, Outcome};
use crate::overwrite::OutputKind;

/// Write a game's digest, replay, findings and books as one web page
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: ValidateArgs,
    /// The page to write, such as report.html
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    OutputKind::REPORT.check_replaceable(&args.out)?;
    let verdict = args.game.validate(Books::Kept, console)?;
    let page = report::page(&verdict, &args.game.games, console.style)?;
    OutputKind::REPORT.write(&args.out, page.into_bytes(), console)?;
    let out = args.out.display();
    let counts = count_summary(&verdict.findings);
    console.progress(&say!(
        "Wrote {out}. {counts}",
        "Escrito {out}. {counts}",
        counts = counts
    ));
    Ok(Outcome::Clean)
}
