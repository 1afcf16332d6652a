//! The campaign's rules as functions of the game's tables and a realm. They say what is due and what
//! is allowed; the files under `rules/` compare that with what happened.

mod agents;
mod armies;
mod counties;
mod crown;
mod gold;
mod march;
mod sum;

pub use agents::{Errand, Means, Outcome};
pub use counties::Bar;
pub use gold::Books;
pub use march::Route;
pub use sum::Sum;
