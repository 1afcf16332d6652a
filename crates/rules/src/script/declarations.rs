//! The names that a game's script files declare, and how far each definition has been parsed.

use indexmap::IndexMap;

/// The declaration of each name, in the order of the source.
pub type Declarations = IndexMap<String, Declaration>;

/// The first declaration of a name.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    /// The number of its definition, counted through all the files.
    pub position: usize,
    /// The index of its file, and the byte at which its name starts.
    pub place: (usize, usize),
    pub is_formula: bool,
    pub status: Status,
}

impl Declaration {
    /// Stands for a definition that cannot be parsed at all, so that its uses are not reported too.
    pub const UNREADABLE: Self = Self {
        position: usize::MAX,
        place: (0, 0),
        is_formula: false,
        status: Status::Broken,
    };
}

/// How far a definition has been parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Not looked at yet.
    Unparsed,
    /// Waiting, at this depth of the loader's stack, for the definitions that it uses.
    Waiting(usize),
    /// In the library.
    Parsed,
    /// It has an error, which is not reported again where the definition is used.
    Broken,
}
