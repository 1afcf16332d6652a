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
mod values;

pub use games::between_games;
pub(crate) use games::pair;
pub use modules::between_modules;
pub use outline::Outline;
pub use outline::OutlineEntry;
