//! Lays out the stacks and decks of a map.

use liege_vassal::game::{Game, Pile, View};
use liege_vassal::traits::deck;

use crate::{Color, Mark, Painter, Picture, Rect};

/// How far each card of a deck lies to the right of, and above, the one under it.
const CARD_OFFSET: f32 = 2.0;
const MAX_CARDS_SHOWN: i32 = 100;

/// A picture on a map.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PlacedPicture {
    /// Vassal's id of the piece, unless it is masked, a deck's back or an empty deck.
    pub id: Option<String>,
    /// The point of the map from which it is measured.
    pub at: [f32; 2],
    /// The picture.
    pub picture: Picture,
}

impl Painter<'_> {
    /// All the pieces that `view` sees on a map, bottom first, with their stacks closed.
    pub fn map(&self, game: &Game<'_>, map: &str, view: &View) -> Vec<PlacedPicture> {
        let offset = self
            .module
            .map(map)
            .map(|it| it.stack_offset)
            .unwrap_or_default();
        let piles = game.piles(map, view);
        let draw = |pile| {
            self.deck(pile)
                .unwrap_or_else(|| self.stack(pile, [offset.x as f32, offset.y as f32]))
        };
        piles.iter().flat_map(draw).collect()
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
