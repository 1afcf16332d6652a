//! `liege completions`: prints a shell's completion script.

use anyhow::Result;
use clap_complete::Shell;

use crate::output::{Console, Outcome};

/// Print a script that makes a shell complete liege's commands
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command, console: &Console) -> Result<Outcome> {
    // Into memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "liege", &mut script);
    console.print(&String::from_utf8_lossy(&script))?;
    Ok(Outcome::Clean)
}
