//! A game of Corlud at one moment, with typed values.

mod pieces;
mod place;
mod record;

use std::collections::BTreeMap;
use std::rc::Rc;

use liege_rules::{Piece, State};

pub use pieces::{County, Leader, Token, Treasury, Unit, Wizard};
pub use place::{Gazetteer, Place};
pub use record::{Flaw, Record};

use super::figures::{Culture, Figures, Ref, Side};

#[derive(Debug)]
pub struct Campaign<'a> {
    pub figures: &'a Figures<'a>,
    pub properties: &'a BTreeMap<String, String>,
    /// Every piece, readable or not.
    pub records: Vec<Rc<Record<'a>>>,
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
    whole: bool,
}

impl<T> Pieces<T> {
    /// Those still in the game.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.in_play.iter()
    }

    pub fn fallen(&self) -> impl Iterator<Item = &T> {
        self.fallen.iter()
    }

    /// Whether none was unreadable. If any was, a piece's absence proves nothing.
    pub fn is_whole(&self) -> bool {
        self.whole
    }
}

struct Reader<'a, 'r> {
    figures: &'a Figures<'a>,
    records: &'r [Rc<Record<'a>>],
    /// Whether every piece is of a known kind.
    whole: bool,
}

impl<'a> Reader<'a, '_> {
    fn pieces<T>(
        &self,
        kind: &str,
        read: impl Fn(Token<'a>, &Figures<'_>) -> Option<T>,
    ) -> Pieces<T> {
        let mut pieces = Pieces {
            in_play: Vec::new(),
            fallen: Vec::new(),
            whole: self.whole,
        };
        for record in self.records.iter().filter(|record| record.is(kind)) {
            match Token::read(record, self.figures).and_then(|token| read(token, self.figures)) {
                Some(piece) if record.place == Place::Fallen => pieces.fallen.push(piece),
                Some(piece) => pieces.in_play.push(piece),
                None => pieces.whole = false,
            }
        }
        pieces
    }
}

impl<'a> Campaign<'a> {
    pub fn read(figures: &'a Figures<'a>, state: &'a State) -> Self {
        Self::of(figures, state.pieces.iter(), &state.properties)
    }

    pub fn of(
        figures: &'a Figures<'a>,
        pieces: impl Iterator<Item = &'a Piece>,
        properties: &'a BTreeMap<String, String>,
    ) -> Self {
        let places = Gazetteer::of(figures);
        let record = |piece| Rc::new(Record::new(figures.data, piece, places.locate(piece)));
        // Secret orders are no part of the position, and are all that a state can withhold.
        let pieces = pieces.filter(|piece| piece.property("kind") != Some("order"));
        let records: Vec<_> = pieces.map(record).collect();
        let whole = records.iter().all(|record| record.kind.is_some());
        let reader = Reader {
            figures,
            records: &records,
            whole,
        };
        Self {
            figures,
            properties,
            counties: reader.pieces("county", County::read),
            treasuries: reader.pieces("treasury", Treasury::read),
            units: reader.pieces("unit", Unit::read),
            leaders: reader.pieces("leader", Leader::read),
            wizards: reader.pieces("wizard", Wizard::read),
            explorers: reader.pieces("explorer", |token, _| Some(token)),
            diplomats: reader.pieces("diplomat", |token, _| Some(token)),
            records,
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
