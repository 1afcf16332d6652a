//! The errors that stop a game from being read or judged. Broken rules are findings, not errors.

use std::path::PathBuf;
use std::sync::Arc;

use liege_rules::rule_data::RuleDataError;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a game could not be read or judged.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The game at this path cannot be written as a scenario's pieces, since Liege did not make them.
    #[error("`{}` is not a game of pieces that Liege generated; in an imported module, name the file as a scenario's `save`", .0.display())]
    ScenarioOfOtherModule(PathBuf),
    /// A scenario made from the game at this path would lack its hidden pieces.
    #[error("`{}` has hidden pieces or cards, which a scenario needs too; add --reveal", .0.display())]
    ScenarioWithSecrets(PathBuf),
    /// The file at this path is not a game, or is damaged.
    #[error("cannot read `{}`", .0.display())]
    Unreadable(PathBuf, #[source] FileError),
    /// The rule data of the module at this path cannot be used.
    #[error("cannot use `{}`", .0.display())]
    RuleData(PathBuf, #[source] Arc<RuleDataError>),
    /// The file names another module than the one that it is read with.
    #[error("`{}` is a game of another module, `{named}`; `{}` is `{name}`", game.display(), module.display())]
    OtherModule {
        /// The game's file.
        game: PathBuf,
        /// The module that the file names.
        named: String,
        /// The module's file.
        module: PathBuf,
        /// The module's own name.
        name: String,
    },
    /// The file names no module, and its pieces are not those of the one that it is read with.
    #[error("`{}` is a game of another module: most of what is in it is not in `{}`", game.display(), module.display())]
    UnlikeModule {
        /// The game's file.
        game: PathBuf,
        /// The module's file.
        module: PathBuf,
    },
    /// The files of one game belong to two modules.
    #[error("`{}` is a game of another module, `{own}`; those before it are of `{first}`", game.display())]
    MixedModules {
        /// The first file that differs.
        game: PathBuf,
        /// The name of its module.
        own: String,
        /// The name of the earlier files' module.
        first: String,
    },
    /// The module was built for a ruleset that a later Liege added.
    #[error("`{}` is played by the `{name}` rules, which this Liege does not have; upgrade Liege", module.display())]
    UnknownRuleset {
        /// The module's file.
        module: PathBuf,
        /// The ruleset's name.
        name: String,
    },
    /// A side was asked for in a game with none.
    #[error("this game has no sides, so leave out --side")]
    NoSides,
    /// The side that was asked for is not one of the game's.
    #[error("this game has no side `{typed}`; its sides are {}", sides.join(", "))]
    UnknownSide {
        /// The side, as it was typed.
        typed: String,
        /// The game's sides.
        sides: Vec<String>,
    },
    /// A step was asked for in the file at this path, which is not a log.
    #[error("`{}` has no steps, so --step can only be 0", .0.display())]
    NoSteps(PathBuf),
    /// A step was asked for past the end of a log.
    #[error("`{}` ends at step {last}, so it has no step {step}", log.display())]
    PastLastStep {
        /// The log's file.
        log: PathBuf,
        /// Its last step.
        last: usize,
        /// The step that was asked for.
        step: usize,
    },
    /// There was no file to judge.
    #[error("no game was named")]
    NoGame,
    /// The waivers file is not text. Holds the message.
    #[error("{0}")]
    Waivers(String),
    /// CSV could not be written.
    #[error(transparent)]
    Csv(#[from] csv::Error),
    /// The report's template failed.
    #[error("cannot lay out the report")]
    Report(#[source] minijinja::Error),
}

/// Why a file could not be parsed as a game.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The file is neither an archive nor JSON.
    #[error("the file is not a saved game, a log or exported JSON")]
    NotAGame,
    /// The file is a damaged archive, or an archive of another kind.
    #[error(transparent)]
    Vassal(liege_vassal::Error),
    /// The JSON ends too soon, at this line.
    #[error("the JSON is truncated at line {0}")]
    TruncatedJson(usize),
    /// The JSON has the mistake that this message describes.
    #[error("the JSON is not a valid export: {0}")]
    InvalidJson(String),
    /// The export is in a format that this Liege does not read.
    #[error("the export is in format {found}, and this Liege reads format {readable}")]
    OtherFormat {
        /// Its `format`, as JSON.
        found: String,
        /// The format that this Liege reads.
        readable: u64,
    },
    /// The JSON is valid, but is not an export.
    #[error("the JSON is not an export, which has the keys `format` and `pieces`")]
    NotAnExport,
}
