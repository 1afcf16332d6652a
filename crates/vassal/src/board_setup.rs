//! The arrangement of a map's boards, which both modules and saves store.

use crate::sequence;

pub(crate) const MAX_BOARDS: usize = 2000;

/// A board's position and orientation on a map.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BoardSetup {
    /// The board's name.
    pub name: String,
    /// Whether it is upside down.
    pub reversed: bool,
    /// Its column among the map's boards, from 0.
    pub column: i32,
    /// Its row among the map's boards, from 0.
    pub row: i32,
}

impl BoardSetup {
    /// A map's only board, the right way up.
    pub fn single(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            reversed: false,
            column: 0,
            row: 0,
        }
    }
}

/// The boards in a board picker's command, which is also how a module stores its default.
pub(crate) fn board_setups(command: &str) -> Vec<BoardSetup> {
    let mut fields = sequence::split(command, '\t');
    fields.next();
    let boards = std::iter::from_fn(|| {
        let board = fields
            .next()
            .filter(|board| !board.is_empty() || fields.rest().is_some())?;
        let mut parts = sequence::split(&board, '/');
        let (name, reversed) = (parts.text().into(), parts.text() == "rev");
        Some(BoardSetup {
            name,
            reversed,
            column: fields.int_or(0),
            row: fields.int_or(0),
        })
    });
    boards.take(MAX_BOARDS + 1).collect()
}
