//! `liege upgrade`: writes a game's last position as a save for a new version of its module.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use liege_referee::upgrade::{is_upgraded_save, upgrade};
use liege_rules::say;

use crate::game_args::{self, ViewerArgs};
use crate::module_finder::ModuleFinder;
use crate::output::{Console, Outcome};
use crate::{disk, overwrite};

/// Carry a running game over to a new version of its module
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A save, or a log to take the last position from
    game: PathBuf,
    /// The new .vmod, or its module folder
    #[arg(long, value_name = "NEW")]
    module: PathBuf,
    /// The module that the game was played with, to follow redrawn maps, renamed sides and reordered turns
    #[arg(long, value_name = "OLD")]
    from: Option<PathBuf>,
    /// The save to write, such as upgraded.vsav
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    viewer: ViewerArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let inputs = [&args.game, &args.module].into_iter().chain(&args.from);
    overwrite::check_new_game_file(&args.out, "vsav", inputs)?;
    let file = game_args::open_game(&args.game)?;
    let open = |path: &PathBuf| {
        let module = ModuleFinder::new(Some(path.clone())).module_for(&file)?;
        module.map_err(|why| anyhow!("{}", why.get(console.style.lang)))
    };
    let (new, old) = (
        open(&args.module)?,
        args.from.as_ref().map(open).transpose()?,
    );
    let upgraded = upgrade(file, &new, old.as_ref(), &args.viewer.options())?;
    overwrite::back_up_unless_ours(&args.out, is_upgraded_save, console)?;
    disk::replace(&args.out, &upgraded.save)?;
    console.print(&upgraded.changes.render(console.style))?;
    let (out, name, version) = (args.out.display(), new.module.name(), new.module.version());
    console.progress(&say!(
        "Wrote {out}, for {name} {version}.",
        "Escrito {out}, para {name} {version}."
    ));
    Ok(Outcome::Clean)
}
