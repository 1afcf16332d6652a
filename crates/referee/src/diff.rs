//! Describes the differences between two games, or two modules, for people to read.

mod compatibility;
mod components;
mod files;
mod games;
mod modules;
mod outline;
mod pairing;
mod pieces;
mod reasons;
mod traits;
mod wording;

pub use games::between_games;
pub use modules::between_modules;
pub use outline::Outline;
pub use outline::OutlineEntry;
