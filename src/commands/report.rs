//! `liege report`

use std::path::PathBuf;

use anyhow::{Result, bail};
use liege_rules::say;

use crate::output::{Console, Outcome, tally};
use crate::play::{Books, Hearing};
use crate::{disk, report};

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
    let verdict = args.hearing.judge(Books::Kept, console.lang)?;
    let (games, out) = (&args.hearing.games, args.out.display());
    if let Ok(target) = args.out.canonicalize() {
        let mut inputs = games.iter().chain([&verdict.edition.path]);
        if inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target)) {
            bail!(
                "the report would overwrite `{out}`, which it is made from; give --out another name"
            );
        }
    }
    let page = report::page(&verdict, games, console.lang)?;
    disk::replace(&args.out, page.as_bytes())?;
    let tally = tally(&verdict.findings);
    console.progress(&say!(
        "Wrote {out}. {tally}",
        "Escrito {out}. {tally}",
        tally = tally
    ));
    Ok(Outcome::Clean)
}
