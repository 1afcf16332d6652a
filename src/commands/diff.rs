//! `liege diff`: prints the differences between two games or two modules.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use liege_referee::diff::{between_games, between_modules};
use liege_referee::{GameFile, GameView};
use liege_vassal::Error;
use liege_vassal::module::Module;

use crate::game_args::ViewArgs;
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

/// One of the two things to compare.
enum Input {
    Game(GameFile),
    Module(Box<Module>),
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let outline = match (open(&args.a)?, open(&args.b)?) {
        (Input::Module(old), Input::Module(new)) => between_modules(&old, &new),
        (Input::Game(old), Input::Game(new)) => {
            let [old, new] = with_modules(old, new, &args.view, console)?;
            let data = new
                .loaded_module
                .as_ref()
                .and_then(|loaded| loaded.game_data());
            between_games(&old.position(None)?, &new.position(None)?, data)
        }
        (Input::Game(_), _) => bail!(mismatch(&args.a, &args.b)),
        (Input::Module(_), _) => bail!(mismatch(&args.b, &args.a)),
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

fn open(path: &Path) -> Result<Input> {
    if path.is_dir() {
        return Ok(Input::Module(module_finder::open_module(path)?.into()));
    }
    let bytes = disk::read(path)?;
    match Module::open(bytes.clone()) {
        Ok(module) => Ok(Input::Module(module.into())),
        Err(Error::NotAnArchive | Error::WrongKind { .. }) => {
            Ok(Input::Game(GameFile::from_bytes(path, bytes)?))
        }
        Err(error) => Err(error).with_context(|| format!("cannot read `{}`", path.display())),
    }
}

/// Pairs two games with their modules, and prints any notes about those.
fn with_modules(
    old: GameFile,
    new: GameFile,
    view: &ViewArgs,
    console: &Console,
) -> Result<[GameView; 2]> {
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
    // If only one game's module is found, both use it, or every place would seem to have changed.
    let modules = match (first, second) {
        (Ok(found), Err(_)) | (Err(_), Ok(found)) => (Ok(found.clone()), Ok(found)),
        both => both,
    };
    let (old, mut notes) = GameView::with_optional_module(old, modules.0, &view.options())?;
    let (new, more) = GameView::with_optional_module(new, modules.1, &view.options())?;
    notes.extend(more);
    notes.dedup();
    notes.iter().for_each(|note| console.progress(note));
    Ok([old, new])
}
