//! The arguments that name games, and the opening of their files.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use liege_referee::{Books, GameFile, ValidateOptions, Verdict, ViewOptions, Waivers};
use liege_rules::Lang;

use crate::disk;
use crate::module_finder::ModuleFinder;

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
}

impl ValidateArgs {
    /// Reads the games and their modules, and judges them.
    pub fn validate(&self, books: Books, lang: Lang) -> Result<Verdict> {
        let options = ValidateOptions {
            view: self.view.options(),
            waivers: self.waivers()?,
            books,
        };
        let mut finder = self.view.finder();
        let files = self.games.iter().map(|path| {
            let file = open_game(path)?;
            let module = finder.module_for(&file)?;
            Ok((file, module.map_err(|why| anyhow!("{}", why.get(lang)))?))
        });
        liege_referee::validate(files, options)
    }

    /// The waivers in the file that is named, or else in the one beside the last game, if any.
    fn waivers(&self) -> Result<Waivers> {
        let beside = (self.games.last()).map(|game| game.with_file_name(Waivers::FILE));
        match self.waivers.clone().or(beside.filter(|it| it.is_file())) {
            Some(path) => Ok(Waivers::parse(
                &path.to_string_lossy(),
                &disk::read(&path)?,
            )?),
            None => Ok(Waivers::default()),
        }
    }
}

/// Reads a save, a log or exported JSON.
pub fn open_game(path: &Path) -> Result<GameFile> {
    Ok(GameFile::from_bytes(path, disk::read(path)?)?)
}
