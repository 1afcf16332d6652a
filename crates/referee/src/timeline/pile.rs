//! The things that are drawn on a map: boards, the tints of areas, decks and stacks.

use std::collections::HashMap;
use std::rc::Rc;

use liege_picture::{Picture, Rect};
use liege_rules::Text;
use liege_vassal::Point;

use crate::position::Piece;

/// What a pile is, in the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    Board,
    /// The tint that shows who holds an area.
    Area,
    Deck,
    /// A stack or a lone piece, in this one of its map's piece layers.
    Pieces(usize),
}

/// One thing on a map, as the viewer sees it.
#[derive(PartialEq)]
pub struct Pile {
    pub map: String,
    pub at: Point,
    pub layer: Layer,
    /// Vassal's name for its place.
    pub location: Option<String>,
    /// The name of a deck with its size, or of an area with its owner.
    pub title: Option<Text>,
    /// Its pictures, bottom first.
    pub counters: Vec<Counter>,
}

#[derive(PartialEq)]
pub struct Counter {
    pub picture: Picture,
    /// The point of the map from which the picture is measured.
    pub at: [f32; 2],
    /// The piece, unless it is masked or the picture is of no piece.
    pub piece: Option<Rc<Piece>>,
}

/// The piles that leave the maps, and those that come.
#[derive(Default)]
pub struct PileChanges {
    pub gone: Vec<Rc<Pile>>,
    pub added: Vec<Rc<Pile>>,
}

impl Pile {
    /// A board or a tint, whose picture is measured from `at`.
    pub fn flat(map: &str, at: Point, layer: Layer, picture: Picture) -> Self {
        Self {
            map: map.to_owned(),
            at,
            layer,
            location: None,
            title: None,
            counters: vec![Counter {
                picture,
                at: [at.x as f32, at.y as f32],
                piece: None,
            }],
        }
    }

    pub fn key(&self) -> (String, Point, Layer) {
        (self.map.clone(), self.at, self.layer)
    }

    /// The rectangle of the map around its pictures, if it has any.
    pub fn bounds(&self) -> Option<Rect> {
        let each = self
            .counters
            .iter()
            .map(|it| it.picture.bounds.moved(it.at));
        each.reduce(Rect::with)
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Rc<Piece>> {
        self.counters.iter().filter_map(|it| it.piece.as_ref())
    }
}

impl PileChanges {
    /// The changes without the piles that both leave and come. A pile that only looks the same
    /// counts as the same, or the viewer would learn that something hidden had changed in it.
    pub fn net(self) -> Self {
        let mut gone = HashMap::<_, Vec<_>>::new();
        for pile in self.gone {
            gone.entry(pile.key()).or_default().push(pile);
        }
        let mut added = self.added;
        added.retain(|pile| {
            let there = gone.entry(pile.key()).or_default();
            let same = there.iter().position(|it| it == pile);
            same.map(|at| there.remove(at)).is_none()
        });
        let gone = gone.into_values().flatten().collect();
        Self { gone, added }
    }
}
