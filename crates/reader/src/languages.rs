//! The languages that a game is written in.

use std::ops::Deref;

use liege_rules::Lang;

/// The game's own language, then its translations. Never empty: it defaults to English, even for a
/// game that could not be read.
#[derive(Clone, Debug)]
pub struct Languages(Vec<Lang>);

impl Languages {
    /// The language that the game is written in.
    pub fn own(&self) -> Lang {
        self.0[0]
    }

    /// The other languages.
    pub fn translations(&self) -> &[Lang] {
        &self.0[1..]
    }
}

impl Default for Languages {
    fn default() -> Self {
        Self(vec![Lang::En])
    }
}

impl From<Vec<Lang>> for Languages {
    fn from(listed: Vec<Lang>) -> Self {
        match listed[..] {
            [] => Self::default(),
            _ => Self(listed),
        }
    }
}

impl Deref for Languages {
    type Target = [Lang];

    fn deref(&self) -> &[Lang] {
        &self.0
    }
}
