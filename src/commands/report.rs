//! `liege report`

use std::path::PathBuf;

use anyhow::Result;
use liege_rules::say;

use crate::output::{Console, Outcome, tally};
use crate::overwrite::Document;
use crate::play::{Books, Hearing};
use crate::report;

/// Write a game's map, books and findings as one web page
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    hearing: Hearing,
    /// The page to write, such as report.html
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    Document::REPORT.check(&args.out)?;
    let verdict = args.hearing.judge(Books::Kept, console.lang)?;
    let page = report::page(&verdict, &args.hearing.games, console)?;
    Document::REPORT.write(&args.out, page.into_bytes(), console)?;
    let out = args.out.display();
    let tally = tally(&verdict.findings);
    console.progress(&say!(
        "Wrote {out}. {tally}",
        "Escrito {out}. {tally}",
        tally = tally
    ));
    Ok(Outcome::Clean)
}
