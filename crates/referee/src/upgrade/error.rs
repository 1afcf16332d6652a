//! The errors that stop an upgrade. What cannot be carried over is reported, and is no error.

use std::path::PathBuf;

/// Why a game could not be upgraded.
#[derive(Debug, thiserror::Error)]
pub enum UpgradeError {
    /// The game or a module cannot be read, or they do not belong together.
    #[error(transparent)]
    Game(#[from] crate::Error),
    /// The file at this path is exported JSON.
    #[error("`{}` is an export, which lacks the game's secrets and seats; give the save or the log", .0.display())]
    Exported(PathBuf),
    /// The game has pieces from extensions that were not found.
    #[error("the game was played with extensions that are not beside it or `{}`: {names}", module.display())]
    MissingExtensions {
        /// The module's file.
        module: PathBuf,
        /// The extensions' names.
        names: String,
    },
    /// The old module is not the version that the game was saved with.
    #[error("`{}` was saved with version {played}, but `{}` is version {given}; give that version with --from, or leave --from out", game.display(), module.display())]
    OtherVersion {
        /// The game's file.
        game: PathBuf,
        /// The version that it names.
        played: String,
        /// The module's file.
        module: PathBuf,
        /// The module's own version.
        given: String,
    },
    /// A piece of the module at this path cannot be read.
    #[error("cannot read a piece of `{}`", .0.display())]
    BadSlot(PathBuf, #[source] liege_vassal::Error),
    /// The game holds a text that no save can.
    #[error("cannot write the game as a save")]
    Unwritable(#[from] liege_vassal::EncodeError),
}
