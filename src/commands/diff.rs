//! `liege diff`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use liege_referee::diff::{between_games, between_modules};
use liege_referee::{GameFile, Play};
use liege_vassal::Error;
use liege_vassal::module::Module;

use crate::games::ViewArgs;
use crate::output::{Console, Outcome};
use crate::{disk, module_finder};

/// Show what changed between two saves, or two modules
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The earlier save, log, exported JSON, module or module folder
    a: PathBuf,
    /// The later one
    b: PathBuf,
    #[command(flatten)]
    view: ViewArgs,
}

enum Subject {
    Game(GameFile),
    Module(Box<Module>),
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let outline = match (open(&args.a)?, open(&args.b)?) {
        (Subject::Module(old), Subject::Module(new)) => between_modules(&old, &new),
        (Subject::Game(old), Subject::Game(new)) => {
            let [old, new] = with_modules(old, new, &args.view, console)?;
            let data = new.edition.as_ref().and_then(|edition| edition.game_data());
            between_games(&old.position(None)?, &new.position(None)?, data)
        }
        (Subject::Game(_), _) => bail!(mismatch(&args.a, &args.b)),
        (Subject::Module(_), _) => bail!(mismatch(&args.b, &args.a)),
    };
    console.print(&outline.render(console.style))?;
    Ok(Outcome::Clean)
}

fn mismatch(game: &Path, module: &Path) -> String {
    format!(
        "`{}` is a game and `{}` is a module; give two games or two modules",
        game.display(),
        module.display()
    )
}

fn open(path: &Path) -> Result<Subject> {
    if path.is_dir() {
        return Ok(Subject::Module(module_finder::open_module(path)?.into()));
    }
    let bytes = disk::read(path)?;
    match Module::open(bytes.clone()) {
        Ok(module) => Ok(Subject::Module(module.into())),
        Err(Error::NotAnArchive | Error::WrongKind { .. }) => {
            Ok(Subject::Game(GameFile::from_bytes(path, bytes)?))
        }
        Err(error) => Err(error).with_context(|| format!("cannot read `{}`", path.display())),
    }
}

fn with_modules(
    old: GameFile,
    new: GameFile,
    view: &ViewArgs,
    console: &Console,
) -> Result<[Play; 2]> {
    if let (Some(first), Some(second), None) = (old.module_id(), new.module_id(), &view.module)
        && first.name != second.name
    {
        let (a, b) = (old.path.display(), new.path.display());
        bail!(
            "`{a}` is a game of `{}`, and `{b}` of another module, `{}`",
            first.name,
            second.name
        );
    }
    let mut finder = view.finder();
    let (first, second) = (finder.module_for(&old)?, finder.module_for(&new)?);
    // With a module for only one of them, every place would seem to have changed.
    let modules = match (first, second) {
        (Ok(found), Err(_)) | (Err(_), Ok(found)) => (Ok(found.clone()), Ok(found)),
        both => both,
    };
    let (old, mut caveats) = Play::leniently(old, modules.0, &view.options())?;
    let (new, more) = Play::leniently(new, modules.1, &view.options())?;
    caveats.extend(more);
    caveats.dedup();
    caveats.iter().for_each(|caveat| console.progress(caveat));
    Ok([old, new])
}
