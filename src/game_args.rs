//! The arguments that name games, and the opening of their files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use liege_referee::{
    Books, GameFile, LoadedModule, ValidateOptions, Verdict, ViewOptions, Waivers,
};

use crate::module_finder::ModuleFinder;
use crate::output::{Console, FindingsArgs};
use crate::{disk, rules_file};

/// The flags of a command that reads games.
#[derive(Debug, clap::Args)]
pub struct ViewArgs {
    /// The game's .vmod, or its module folder [default: looked for beside the game and in dist/]
    #[arg(long, value_name = "M")]
    pub module: Option<PathBuf>,
    #[command(flatten)]
    viewer: ViewerArgs,
}

/// The flags that say how much hidden information a command prints.
#[derive(Debug, clap::Args)]
pub struct ViewerArgs {
    /// Also show what this side may see
    #[arg(long, value_name = "S", conflicts_with = "reveal")]
    side: Option<String>,
    /// Show all that is hidden, except passwords
    #[arg(long)]
    reveal: bool,
}

impl ViewArgs {
    pub fn finder(&self) -> ModuleFinder {
        ModuleFinder::new(self.module.clone())
    }

    pub fn options(&self) -> ViewOptions {
        self.viewer.options()
    }
}

impl ViewerArgs {
    pub fn options(&self) -> ViewOptions {
        match &self.side {
            _ if self.reveal => ViewOptions::Reveal,
            Some(side) => ViewOptions::Side(side.clone()),
            None => ViewOptions::Observer,
        }
    }
}

/// The arguments of a command that judges a game.
#[derive(Debug, clap::Args)]
pub struct ValidateArgs {
    /// Saves, logs or exported JSON; several are one game, in order
    #[arg(value_name = "GAME", required = true)]
    pub games: Vec<PathBuf>,
    #[command(flatten)]
    view: ViewArgs,
    /// The findings that the players let pass [default: waivers.toml beside the last game]
    #[arg(long, value_name = "FILE")]
    waivers: Option<PathBuf>,
    /// House rules for a module that Liege did not build [default: NAME.rules.toml beside NAME.vmod]
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

impl ValidateArgs {
    /// Reads the games and their modules, and judges them.
    pub fn validate(&self, books: Books, console: &Console) -> Result<Verdict> {
        let options = ValidateOptions {
            view: self.view.options(),
            waivers: waivers(self.waivers.as_deref(), &self.games[self.games.len() - 1])?,
            books,
            progress: &|_, _| {},
        };
        let (mut finder, mut last) = (self.view.finder(), None::<[Arc<LoadedModule>; 2]>);
        let files = self.games.iter().map(|path| {
            let file = open_game(path)?;
            let module = finder.module_for(&file)?;
            let module = module.map_err(|why| anyhow!("{}", why.get(console.style.lang)))?;
            let with_rules = match last.take().filter(|[plain, _]| Arc::ptr_eq(plain, &module)) {
                Some([_, with_rules]) => with_rules,
                None => self.with_rules(&module, console)?,
            };
            last = Some([module, Arc::clone(&with_rules)]);
            Ok((file, with_rules))
        });
        liege_referee::validate(files, options)
    }

    /// The module with the rules of its file of rules, if it has one.
    fn with_rules(
        &self,
        loaded: &Arc<LoadedModule>,
        console: &Console,
    ) -> Result<Arc<LoadedModule>> {
        let Some(path) = self
            .rules
            .clone()
            .or_else(|| rules_file::beside(&loaded.path))
        else {
            return Ok(Arc::clone(loaded));
        };
        let (rules, module) = (path.display(), loaded.path.display());
        if loaded.game_data().is_some() {
            bail!(
                "`{module}` has rules of its own, so `{rules}` cannot judge it; add those rules to the module's source"
            );
        }
        let (data, findings) = rules_file::read(&path, &loaded.module)?;
        let Some(data) = data else {
            FindingsArgs::default().report(&findings, console)?;
            bail!("`{rules}` has errors, so the game was not judged");
        };
        Ok(Arc::new(loaded.with_rules(data)))
    }
}

/// The waivers in the file that is `named`, or else in the one beside `checked`, if any.
pub fn waivers(named: Option<&Path>, checked: &Path) -> Result<Waivers> {
    let beside = checked.with_file_name(Waivers::FILE);
    match named.or(beside.is_file().then_some(&beside)) {
        Some(path) => Ok(Waivers::parse(&path.to_string_lossy(), &disk::read(path)?)?),
        None => Ok(Waivers::default()),
    }
}

/// Reads a save, a log or exported JSON.
pub fn open_game(path: &Path) -> Result<GameFile> {
    Ok(GameFile::from_bytes(path, disk::read(path)?)?)
}
