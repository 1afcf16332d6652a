//! The stacks, decks and lone pieces on the maps, and which of them a step changes.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::properties::Dependencies;
use super::{Appearance, Game, Part, View};
use crate::Point;
use crate::traits::{Trait, TraitKind, deck, mask};

/// A stack, a deck or a lone piece, as a viewer sees it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Pile<'a> {
    /// The name of its map.
    pub map: &'a str,
    /// Its centre on the map.
    pub at: Point,
    /// Its place among the map's piece layers, from the bottom. One with no layer is above them all.
    pub layer: usize,
    /// The deck's definition and its number of cards, if it is a deck.
    pub deck: Option<(&'a Trait, usize)>,
    /// Its pieces, bottom first. A deck has only its top card.
    pub pieces: Vec<Appearance<'a>>,
}

/// Identifies a pile from step to step. It counts hidden piles too, so it must reach no output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PileId(usize);

/// Follows the piles of one game, so that a step costs little more than drawing those that it changed.
#[derive(Debug, Default)]
pub struct PileWatcher {
    known: BTreeMap<usize, KnownPile>,
    /// The players, who decide what a side's view shows.
    players: Vec<super::Player>,
}

#[derive(Debug)]
struct KnownPile {
    map: Arc<str>,
    at: Point,
    children: Vec<usize>,
    dependencies: Vec<Dependencies>,
}

impl PileWatcher {
    /// Each pile that may have changed since the last call, as `view` sees it, or `None` if that is
    /// nothing. It must be called before the first step, and after every step. Piles come in the order in which to draw them.
    pub fn changes<'g>(
        &mut self,
        game: &'g Game<'_>,
        view: &View,
    ) -> Vec<(PileId, Option<Pile<'g>>)> {
        let (store, players) = (&game.store, game.players());
        let changed = HashSet::<_>::from_iter(game.previous_values.keys().map(|(_, name)| name));
        let is_affected = |it: &Dependencies| {
            it.other_pieces && !store.touched.is_empty()
                || it.properties.iter().any(|name| changed.contains(name))
        };
        let is_new_roster = std::mem::replace(&mut self.players, players) != self.players;
        let touched = store
            .touched
            .iter()
            .map(|&it| store[it].parent.unwrap_or(it));
        let mut stale = Vec::from_iter(touched);
        for (&index, known) in &self.known {
            let (map, at) = store.position(index);
            let is_same = store[index].parent.is_none()
                && (map, at) == (Some(&known.map), known.at)
                && store[index].children == known.children;
            if !is_same || is_new_roster || known.dependencies.iter().any(is_affected) {
                stale.push(index);
            }
        }
        stale.extend(&store.touched);
        stale.sort_unstable();
        stale.dedup();
        let redrawn = stale
            .into_iter()
            .map(|it| (PileId(it), self.redraw(game, it, view)));
        let mut changes = Vec::from_iter(redrawn);
        // The order in which a masked piece came into play could tell what it is.
        changes.sort_by_key(|(_, pile)| {
            let pile = pile.as_ref()?;
            Some((
                pile.deck.is_none(),
                pile.layer,
                pile.is_masked().then_some(pile.at),
            ))
        });
        changes
    }

    fn redraw<'g>(&mut self, game: &'g Game<'_>, index: usize, view: &View) -> Option<Pile<'g>> {
        self.known.remove(&index);
        let (item, (map, at)) = (&game.store[index], game.store.position(index));
        let map = map.filter(|_| !item.removed && item.parent.is_none())?;
        // Vassal leaves an empty stack behind most moves.
        if item.is_container() && !item.is_deck() && item.children.is_empty() {
            return None;
        }
        let pile = game.pile(index, map, view);
        let pieces = pile.iter().flat_map(|it| &it.pieces);
        let known = KnownPile {
            map: Arc::clone(map),
            at,
            children: item.children.clone(),
            dependencies: pieces.map(|it| it.dependencies.clone()).collect(),
        };
        self.known.insert(index, known);
        pile
    }
}

impl Pile<'_> {
    fn is_masked(&self) -> bool {
        self.deck.is_none() && self.pieces.iter().any(|it| it.id.is_none())
    }
}

impl Game<'_> {
    fn pile<'g>(&'g self, index: usize, map: &'g str, view: &View) -> Option<Pile<'g>> {
        if !self.can_see_map(map, view) {
            return None;
        }
        let (item, members) = (&self.store[index], self.members(index));
        let mut pile = Pile {
            map,
            at: self.store.position(index).1,
            layer: usize::MAX,
            deck: item.is_deck().then(|| (item.piece.base(), members.len())),
            pieces: Vec::new(),
        };
        let seen = |&it: &usize| self.appearance_at(it, view);
        pile.pieces = match pile.deck {
            Some((deck, _)) if deck.flag(deck::FACE_DOWN) => {
                Vec::from_iter(members.last().map(|&card| self.back_of(card)))
            }
            Some(_) => Vec::from_iter(members.last().and_then(seen)),
            None => members.iter().filter_map(seen).collect(),
        };
        // A masked piece's layer could tell what it is.
        let top = pile.pieces.last().filter(|_| !pile.is_masked());
        let layer = top.and_then(|it| self.layer(self.store.find(it.id?)?, map));
        pile.layer = layer.unwrap_or(usize::MAX);
        (pile.deck.is_some() || !pile.pieces.is_empty()).then_some(pile)
    }

    fn back_of(&self, card: usize) -> Appearance<'_> {
        let cover = self.store[card]
            .piece
            .traits_of(TraitKind::Mask)
            .next_back();
        let back = cover.map_or(Part::PlainBack, |it| {
            Part::Image(it.get(mask::IMAGE).into())
        });
        Appearance {
            parts: vec![back],
            ..Appearance::default()
        }
    }
}
