//! A game of Corlud at one moment, with typed values.

mod pieces;
mod place;
mod raw_piece;

use std::collections::BTreeMap;
use std::rc::Rc;

use liege_rules::State;

pub use pieces::{County, Leader, Token, Treasury, Unit, Wizard};
pub use place::{Place, PlaceIndex};
pub use raw_piece::{RawPiece, ValueError};

use super::catalog::{Catalog, Culture, Ref, Side};

/// One position of a campaign, with its pieces sorted by kind.
#[derive(Debug)]
pub struct Campaign<'a> {
    pub catalog: &'a Catalog<'a>,
    pub properties: &'a BTreeMap<String, String>,
    /// Every piece, readable or not.
    pub raw_pieces: Vec<Rc<RawPiece<'a>>>,
    pub counties: Pieces<County<'a>>,
    pub treasuries: Pieces<Treasury<'a>>,
    pub units: Pieces<Unit<'a>>,
    pub leaders: Pieces<Leader<'a>>,
    pub wizards: Pieces<Wizard<'a>>,
    pub explorers: Pieces<Token<'a>>,
    pub diplomats: Pieces<Token<'a>>,
}

/// The readable pieces of one kind.
#[derive(Debug)]
pub struct Pieces<T> {
    in_play: Vec<T>,
    fallen: Vec<T>,
    is_complete: bool,
}

impl<T> Pieces<T> {
    /// The pieces still in the game.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.in_play.iter()
    }

    pub fn fallen(&self) -> impl Iterator<Item = &T> {
        self.fallen.iter()
    }

    /// Whether every piece could be read. If not, a piece's absence proves nothing.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

struct Reader<'a, 'r> {
    catalog: &'a Catalog<'a>,
    raw_pieces: &'r [Rc<RawPiece<'a>>],
    /// Whether every piece is of a known kind.
    is_complete: bool,
}

impl<'a> Reader<'a, '_> {
    fn pieces<T>(
        &self,
        kind: &str,
        read: impl Fn(Token<'a>, &Catalog<'_>) -> Option<T>,
    ) -> Pieces<T> {
        let mut pieces = Pieces {
            in_play: Vec::new(),
            fallen: Vec::new(),
            is_complete: self.is_complete,
        };
        for raw in self.raw_pieces.iter().filter(|raw| raw.is(kind)) {
            match Token::read(raw, self.catalog).and_then(|token| read(token, self.catalog)) {
                Some(piece) if raw.place == Place::Fallen => pieces.fallen.push(piece),
                Some(piece) => pieces.in_play.push(piece),
                None => pieces.is_complete = false,
            }
        }
        pieces
    }
}

impl<'a> Campaign<'a> {
    pub fn read(catalog: &'a Catalog<'a>, places: &PlaceIndex<'a>, state: &'a State) -> Self {
        let raw = |piece| Rc::new(RawPiece::new(catalog.data, piece, places.locate(piece)));
        // Secret orders are no part of the position, and are all that a state can withhold.
        let pieces = state
            .pieces
            .iter()
            .filter(|piece| piece.kind() != Some("order"));
        let raw_pieces: Vec<_> = pieces.map(raw).collect();
        let is_complete = raw_pieces.iter().all(|raw| raw.kind.is_some());
        let reader = Reader {
            catalog,
            raw_pieces: &raw_pieces,
            is_complete,
        };
        Self {
            catalog,
            properties: &state.properties,
            counties: reader.pieces("county", County::read),
            treasuries: reader.pieces("treasury", Treasury::read),
            units: reader.pieces("unit", Unit::read),
            leaders: reader.pieces("leader", Leader::read),
            wizards: reader.pieces("wizard", Wizard::read),
            explorers: reader.pieces("explorer", |token, _| Some(token)),
            diplomats: reader.pieces("diplomat", |token, _| Some(token)),
            raw_pieces,
        }
    }

    /// The counties marked as this side's home, of which there should be one.
    pub fn homes(&self, side: &Ref<Side>) -> Vec<&County<'a>> {
        self.counties
            .iter()
            .filter(|county| county.home.as_ref() == Some(side))
            .collect()
    }

    /// The culture that a side plays: the one on its treasury, or else its home county's.
    pub fn culture_of(&self, side: &Ref<Side>) -> Option<&Ref<Culture>> {
        let treasury = self
            .treasuries
            .iter()
            .find(|treasury| treasury.token.owner == *side);
        let chosen = treasury.and_then(|treasury| treasury.culture.as_ref());
        chosen.or_else(|| self.homes(side).first().map(|home| &home.culture))
    }

    /// A side's units on the battlefield.
    pub fn army(&self, side: &Ref<Side>) -> Vec<&Unit<'a>> {
        self.units
            .iter()
            .filter(|unit| unit.token.is_in_battle() && unit.token.owner == *side)
            .collect()
    }
}
