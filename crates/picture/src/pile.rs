//! Lays out the pieces of a stack, a deck or a hand.

use liege_vassal::game::Pile;
use liege_vassal::traits::deck;

use crate::{Color, Mark, Painter, Picture, Rect};

/// How far each card of a deck lies to the right of, and above, the one under it.
const CARD_OFFSET: f32 = 2.0;
const MAX_CARDS_SHOWN: i32 = 100;
const HAND_GAP: f32 = 8.0;

/// A picture on a map.
#[derive(Debug, Clone, PartialEq)]
pub struct PlacedPicture {
    /// Vassal's id of the piece, unless it is masked, a deck's back or an empty deck.
    pub id: Option<String>,
    /// The point of the map from which it is measured.
    pub at: [f32; 2],
    /// The picture.
    pub picture: Picture,
}

impl Painter<'_> {
    /// The pieces of a pile, bottom first. A stack is closed, unless it is a player's hand.
    pub fn pile(&self, pile: &Pile<'_>) -> Vec<PlacedPicture> {
        let map = self.module.map(pile.map);
        let offset = map.map(|it| it.stack_offset).unwrap_or_default();
        match self.deck(pile) {
            Some(deck) => deck,
            None if map.is_some_and(|it| it.is_hand) => self.hand(pile),
            None => self.stack(pile, [offset.x as f32, offset.y as f32]),
        }
    }

    fn hand(&self, pile: &Pile<'_>) -> Vec<PlacedPicture> {
        let [mut left, y] = centre(pile);
        let placed = pile.pieces.iter().map(|piece| {
            let picture = self.piece(piece);
            let at = [left - picture.bounds.x, y];
            left += picture.bounds.width + HAND_GAP;
            let id = piece.id.map(String::from);
            PlacedPicture { id, at, picture }
        });
        placed.collect()
    }

    fn stack(&self, pile: &Pile<'_>, [right, up]: [f32; 2]) -> Vec<PlacedPicture> {
        let (mut at, mut under) = (centre(pile), None::<Rect>);
        let placed = pile.pieces.iter().map(|piece| {
            let (picture, outline) = self.piece_and_outline(piece);
            // Pieces of different sizes line up at the edges that they move away from.
            let step =
                |by: f32, [start, length]: [f32; 2], [own_start, own_length]: [f32; 2]| match by {
                    0.0 => 0.0,
                    ..0.0 => by + start + length - own_start - own_length,
                    _ => by + start - own_start,
                };
            if let Some(under) = under.replace(outline) {
                at[0] += step(right, [under.x, under.width], [outline.x, outline.width]);
                at[1] += step(-up, [under.y, under.height], [outline.y, outline.height]);
            }
            PlacedPicture {
                id: piece.id.map(String::from),
                at,
                picture,
            }
        });
        placed.collect()
    }

    fn deck(&self, pile: &Pile<'_>) -> Option<Vec<PlacedPicture>> {
        let ((definition, count), [x, y]) = (pile.deck?, centre(pile));
        let Some(top) = pile.pieces.last() else {
            let [width, height] = [deck::WIDTH, deck::HEIGHT].map(|it| definition.int(it) as f32);
            let rect = Rect::centred(width, height);
            let color = Color::of_setting(&definition.get(deck::OUTLINE_COLOUR))
                .filter(|_| definition.flag(deck::OUTLINE));
            let outline = color.map(|it| Picture::of(vec![Mark::line(rect.path(), it, 1.0)], rect));
            return Some(Vec::from_iter(outline.map(|picture| PlacedPicture {
                id: None,
                at: [x, y],
                picture,
            })));
        };
        let picture = self.piece(top);
        let shown = count.min(definition.int(deck::MOST_SHOWN).clamp(1, MAX_CARDS_SHOWN) as usize);
        let card = |nth: usize| PlacedPicture {
            id: top.id.filter(|_| nth + 1 == shown).map(String::from),
            at: [x + CARD_OFFSET * nth as f32, y - CARD_OFFSET * nth as f32],
            picture: picture.clone(),
        };
        Some((0..shown).map(card).collect())
    }
}

fn centre(pile: &Pile<'_>) -> [f32; 2] {
    [pile.at.x as f32, pile.at.y as f32]
}
