//! Pieces that lie together, as both modules and saves lay them out.

use crate::traits::Trait;
use crate::{Piece, Point};

/// A stack, a deck or a lone piece.
#[derive(Debug, Clone)]
pub struct Group {
    /// Its map, if it is on one.
    pub map: Option<String>,
    /// Its centre on the map.
    pub at: Point,
    /// The deck's definition, if it is a deck.
    pub deck: Option<Trait>,
    /// Its pieces, bottom first.
    pub pieces: Vec<Piece>,
}
