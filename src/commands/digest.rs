//! `liege digest`: tells what happened in a game's files, as text.

use anyhow::Result;
use liege_referee::Books;
use liege_referee::digest::Digest;

use crate::game_args::ValidateArgs;
use crate::output::{Console, Outcome};

/// Tell what happened since your last log, as text to paste into an email
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: ValidateArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let verdict = args.game.validate(Books::Kept, console)?;
    console.print(&Digest::of(&verdict, console.style).to_text())?;
    Ok(Outcome::Clean)
}
