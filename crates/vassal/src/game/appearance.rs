//! What a viewer sees of each piece: the images and texts that its traits now show.

use super::layer::Layer;
use super::properties::{Evaluation, PieceProperties, Reach};
use super::visibility::Visibility;
use super::{Game, View};
use crate::Point;
use crate::save::degrees;
use crate::traits::{
    Trait, TraitKind, basic, border_outline, deck, invisible, layer, mark_moved, mask, mat_cargo,
};

/// One piece as a viewer sees it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Appearance<'a> {
    /// Vassal's id of the piece, unless it is masked from the viewer.
    pub id: Option<&'a str>,
    /// What its traits show, innermost first.
    pub parts: Vec<Part<'a>>,
}

/// The effect of one trait on a piece's picture. A part with a trait takes its settings from it.
#[derive(Debug, Clone)]
pub enum Part<'a> {
    /// The image of the Basic Piece, or of the mask that covers it.
    Image(String),
    /// A back that has no image: that of a custom mask, or of a card with no mask.
    PlainBack,
    /// A Layer, and the image of its level.
    Layer(&'a Trait, String),
    /// A Text Label, and its text.
    Label(&'a Trait, String),
    /// A turn of so many degrees clockwise.
    Turn(f64),
    /// A Mask that hides the piece from other players.
    Masked(&'a Trait),
    /// An Invisible trait that hides the piece from other players.
    Invisible(&'a Trait),
    /// A Mark When Moved that is set.
    Moved(&'a Trait),
    /// A Border Outline that is on.
    Border(&'a Trait),
    /// A Non-Rectangular trait, which gives the outline that labels and borders follow.
    Outline(&'a Trait),
}

/// A stack, a deck or a lone piece, as a viewer sees it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Pile<'a> {
    /// Its centre on the map.
    pub at: Point,
    /// The deck's definition and its number of cards, if it is a deck.
    pub deck: Option<(&'a Trait, usize)>,
    /// Its pieces, bottom first. A deck has only its top card.
    pub pieces: Vec<Appearance<'a>>,
}

impl Game<'_> {
    /// The piece with this id as `view` sees it, or `None` if it is hidden entirely.
    pub fn appearance(&self, id: &str, view: &View) -> Option<Appearance<'_>> {
        self.appearance_at(self.store.find(id)?, view)
    }

    /// All that `view` sees on a map, in the order in which to draw it.
    pub fn piles(&self, map: &str, view: &View) -> Vec<Pile<'_>> {
        let is_there = |&index: &usize| {
            self.store[index].parent.is_none()
                && self.store.position(index).0.is_some_and(|it| &**it == map)
        };
        let indices = self
            .store
            .live()
            .filter(|_| self.can_see_map(map, view))
            .filter(is_there);
        let mut piles = Vec::from_iter(indices.filter_map(|index| {
            let pile = self.pile(index, view)?;
            // The order in which a masked piece came into play, or its layer, could tell what it is.
            let is_masked = pile.deck.is_none() && pile.pieces.iter().any(|it| it.id.is_none());
            let top = pile.pieces.last().and_then(|it| self.store.find(it.id?));
            let layer = top
                .filter(|_| !is_masked)
                .and_then(|it| self.layer(it, map));
            let rank = (
                pile.deck.is_none(),
                layer.unwrap_or(usize::MAX),
                is_masked.then_some(pile.at),
            );
            Some((rank, pile))
        }));
        piles.sort_by_key(|(rank, _)| *rank);
        piles.into_iter().map(|(_, pile)| pile).collect()
    }

    fn pile(&self, index: usize, view: &View) -> Option<Pile<'_>> {
        let (item, (_, at)) = (&self.store[index], self.store.position(index));
        let members = self.members(index);
        if !item.is_deck() {
            let pieces = Vec::from_iter(
                members
                    .iter()
                    .filter_map(|&it| self.appearance_at(it, view)),
            );
            return (!pieces.is_empty()).then_some(Pile {
                at,
                deck: None,
                pieces,
            });
        }
        let base = item.piece.base();
        let top = members
            .last()
            .and_then(|&card| match base.flag(deck::FACE_DOWN) {
                true => {
                    let cover = self.store[card]
                        .piece
                        .traits_of(TraitKind::Mask)
                        .next_back();
                    let back = cover.map_or(Part::PlainBack, |it| {
                        Part::Image(it.get(mask::IMAGE).into())
                    });
                    Some(Appearance {
                        id: None,
                        parts: vec![back],
                    })
                }
                false => self.appearance_at(card, view),
            });
        Some(Pile {
            at,
            deck: Some((base, members.len())),
            pieces: Vec::from_iter(top),
        })
    }

    fn appearance_at(&self, index: usize, view: &View) -> Option<Appearance<'_>> {
        let item = &self.store[index];
        let is_seen = match self.visibility(index, view) {
            Visibility::Hidden => return None,
            Visibility::Masked(_) => false,
            Visibility::Full => true,
        };
        let evaluation = Evaluation::new(self, view, Reach::Game);
        let properties = PieceProperties::new(&evaluation, index, is_seen);
        let mut parts = Vec::new();
        for (level, each) in item.piece.traits().iter().enumerate() {
            match each.kind() {
                TraitKind::Mask if !is_seen && self.is_masked_by(each, view) => {
                    parts = vec![Part::Image(each.get(mask::IMAGE).into())];
                }
                TraitKind::Unknown if !is_seen && self.is_custom_mask(each, view) => {
                    parts = vec![Part::PlainBack]
                }
                _ => parts.extend(self.part(each, level, &properties)),
            }
        }
        Some(Appearance {
            id: is_seen.then(|| item.id()),
            parts,
        })
    }

    /// What the trait at `level` shows. One that needs a value which cannot be known shows nothing.
    fn part<'t>(
        &self,
        each: &'t Trait,
        level: usize,
        properties: &PieceProperties<'_>,
    ) -> Option<Part<'t>> {
        let holds = |field| {
            let value = properties.property(&each.get(field)).ok()?;
            Some(!matches!(value.as_deref(), None | Some("" | "false" | "0")))
        };
        let is_set = |field| !each.get(field).is_empty();
        match each.kind() {
            TraitKind::Basic => Some(Part::Image(each.get(basic::IMAGE).into())),
            TraitKind::Layer | TraitKind::OldLayer => {
                let reader = Some(Layer::of(each)).filter(Layer::is_active)?;
                let is_conditional = each.flag(layer::FOLLOW) && is_set(layer::ONLY_PROPERTY);
                let is_shown = !is_conditional
                    || holds(layer::ONLY_PROPERTY)? == (each.get(layer::ONLY_STATE) == "true");
                let image = reader.image(properties.layer_level(level).ok()?);
                is_shown.then(|| Part::Layer(each, image.into()))
            }
            TraitKind::Label => Some(Part::Label(each, properties.label(level).ok()?)),
            TraitKind::Rotate => Some(Part::Turn(degrees(each))),
            TraitKind::MatCargo if each.flag(mat_cargo::KEEP_FACING) => {
                let mat = self.piece(&each.get(mat_cargo::MAT))?;
                Some(Part::Turn(degrees(
                    mat.traits_of(TraitKind::Rotate).next_back()?,
                )))
            }
            TraitKind::Mask => (each.raw(mask::MASKED_BY) != "null").then_some(Part::Masked(each)),
            TraitKind::Invisible => {
                (each.raw(invisible::HIDDEN_BY) != "null").then_some(Part::Invisible(each))
            }
            TraitKind::MarkMoved => each.flag(mark_moved::MOVED).then_some(Part::Moved(each)),
            TraitKind::NonRectangular => Some(Part::Outline(each)),
            TraitKind::BorderOutline => {
                let (first, second) = (border_outline::PROPERTY, border_outline::SECOND_PROPERTY);
                let is_on = match &*each.get(border_outline::COMPARISON) {
                    _ if !is_set(first) => true,
                    _ if !is_set(second) => holds(first)?,
                    "OR" => holds(first)? || holds(second)?,
                    "XOR" => holds(first)? != holds(second)?,
                    "NOR" => !holds(first)? && !holds(second)?,
                    _ => holds(first)? && holds(second)?,
                };
                is_on.then_some(Part::Border(each))
            }
            _ => None,
        }
    }
}
