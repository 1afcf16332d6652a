//! `liege validate`

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use crate::output::{Console, Outcome, Reporting};
use crate::play::{GameFile, Play, Referee, Viewing};

/// Check saves, logs or exported JSON against the game's rules
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Saves, logs or exported JSON; several are one game, in order
    #[arg(value_name = "GAME", required = true)]
    games: Vec<PathBuf>,
    #[command(flatten)]
    viewing: Viewing,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let mut shelf = args.viewing.shelf();
    let mut referee = Referee::default();
    let mut first_module = None;
    for path in &args.games {
        let file = GameFile::open(path)?;
        let edition = shelf.module_for(&file)?;
        let edition =
            edition.map_err(|missing| anyhow!("{}", missing.explain().get(console.lang)))?;
        edition.claim(&file)?;
        let name = edition.module.name();
        let first = first_module.get_or_insert_with(|| name.to_owned());
        if first != name {
            bail!(
                "`{}` is a game of another module, `{name}`; those before it are of `{first}`",
                path.display()
            );
        }
        referee.review(&Play::new(file, Some(edition), &args.viewing)?)?;
    }
    args.reporting.report(&referee.findings(), console)
}
