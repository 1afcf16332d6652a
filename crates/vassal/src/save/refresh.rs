//! Brings a saved game up to date with any module, as Refresh Counters does in Vassal.
//!
//! Unlike Vassal, it also refreshes the pieces that are hidden or on no map, keeps the state of a
//! trait that was only reworded, follows a renamed map, and leaves every piece its id.

use std::collections::{BTreeMap, HashSet};

use super::{Group, SavedGame, Scope};
use crate::module::{Catalogue, Module, StartingGroup};
use crate::traits::{Trait, TraitKind, deck};
use crate::{EncodeError, Piece};

/// Something that a refresh did, or could not do. Each piece is as it was before, and may be hidden.
#[derive(Debug)]
pub enum Refreshed {
    /// The module has no such piece any more, so it stays as it was.
    Retired(Piece),
    /// The piece's new definition cannot hide it, so it stays as it was.
    KeptHidden(Piece),
    /// The piece's id is not its own any more, and it was found by its name.
    FoundByName(Piece),
    /// The piece now has this other name.
    Renamed(Piece, String),
    /// The piece lost the state of this trait.
    LostState(Piece, Trait),
    /// A map has a new name.
    MapRenamed(String, String),
    /// The module has no such map, so the pieces on it cannot be seen.
    MapGone(String),
    /// A map lacks this board, and has its usual ones instead.
    BoardGone(String, String),
    /// The module has no such deck, which stays as it was.
    DeckGone(String),
    /// A new deck was laid out, with those of its cards that the game lacked.
    DeckAdded(String),
}

impl SavedGame {
    /// Fits the game's maps to `module`. It comes before [`refresh`](Self::refresh).
    pub fn follow_maps(&mut self, module: &Module) -> Vec<Refreshed> {
        let (mut done, mut renamed) = (Vec::new(), BTreeMap::new());
        let old = std::mem::take(&mut self.boards);
        for (name, laid) in &old {
            let is_known = |other: &str| old.contains_key(other) || self.boards.contains_key(other);
            let Some(map) = module.renamed_map(name, laid, is_known) else {
                let is_used = self
                    .groups
                    .iter()
                    .any(|it| it.map.as_ref() == Some(name) && !it.pieces.is_empty());
                done.extend(is_used.then(|| Refreshed::MapGone(name.clone())));
                continue;
            };
            if module.map(name).is_none() {
                done.push(Refreshed::MapRenamed(name.clone(), map.name.clone()));
                renamed.insert(name.clone(), map.name.clone());
            }
            let can_replace = !map.boards.is_empty() && !map.default_setup.is_empty();
            let gone = laid
                .iter()
                .find(|it| can_replace && map.board(&it.name).is_none());
            done.extend(gone.map(|it| Refreshed::BoardGone(map.name.clone(), it.name.clone())));
            let laid = if gone.is_some() {
                &map.default_setup
            } else {
                laid
            };
            self.boards.insert(map.name.clone(), laid.clone());
        }
        for map in module
            .maps()
            .iter()
            .filter(|it| !it.default_setup.is_empty())
        {
            self.boards
                .entry(map.name.clone())
                .or_insert_with(|| map.default_setup.clone());
        }
        let rename = |map: &mut String| {
            renamed
                .get(map)
                .into_iter()
                .for_each(|new| map.clone_from(new))
        };
        self.groups
            .iter_mut()
            .filter_map(|it| it.map.as_mut())
            .for_each(rename);
        let properties = std::mem::take(&mut self.properties).into_iter();
        self.properties
            .extend(properties.map(|((mut scope, name), value)| {
                if let Scope::Map(map) | Scope::Zone { map, .. } = &mut scope {
                    rename(map);
                }
                ((scope, name), value)
            }));
        self.unstacked_maps = module
            .maps()
            .iter()
            .filter(|it| !it.stacking)
            .map(|it| it.name.clone())
            .collect();
        done
    }

    /// Makes again only the pieces whose definitions have changed. `None` if there is no such piece.
    pub fn refresh_changed(
        &mut self,
        catalogue: &Catalogue,
    ) -> Result<Option<Vec<Refreshed>>, EncodeError> {
        let mut done = None;
        let pieces = self.groups.iter_mut().flat_map(|it| &mut it.pieces);
        for piece in pieces.filter(|it| catalogue.has_changed(it)) {
            refresh_piece(piece, catalogue, done.get_or_insert_default())?;
        }
        Ok(done)
    }

    /// Makes every piece and deck again from its definition. `start` has the module's at-start
    /// stacks and decks for this game's boards.
    pub fn refresh(
        &mut self,
        catalogue: &Catalogue,
        start: &[StartingGroup],
    ) -> Result<Vec<Refreshed>, EncodeError> {
        let mut done = Vec::new();
        for piece in self.groups.iter_mut().flat_map(|it| &mut it.pieces) {
            refresh_piece(piece, catalogue, &mut done)?;
        }
        let name = |group: &Group| Some(group.deck.as_ref()?.get(deck::NAME).into_owned());
        let piles = start.iter().filter(|it| it.group.deck.is_some());
        let mut unseen = Vec::from_iter(piles);
        for group in self.groups.iter_mut().filter(|it| it.deck.is_some()) {
            let same = unseen
                .iter()
                .position(|it| (name(&it.group), &it.group.map) == (name(group), &group.map));
            match same.map(|at| unseen.remove(at)) {
                Some(pile) => refresh_deck(group, pile)?,
                None => done.extend(name(group).map(Refreshed::DeckGone)),
            }
        }
        let present: HashSet<_> = self.pieces().map(|it| it.gpid().into_owned()).collect();
        for pile in unseen.into_iter().filter(|it| it.is_on_laid_board) {
            let mut group = pile.group.clone();
            group.pieces.retain(|card| !present.contains(&*card.gpid()));
            done.extend(name(&group).map(Refreshed::DeckAdded));
            self.groups.insert(0, group);
        }
        Ok(done)
    }
}

fn refresh_piece(
    piece: &mut Piece,
    catalogue: &Catalogue,
    done: &mut Vec<Refreshed>,
) -> Result<(), EncodeError> {
    let Some((source, has_id)) = catalogue.source_of(piece) else {
        done.push(Refreshed::Retired(piece.clone()));
        return Ok(());
    };
    let mut new = source.piece.clone().with_gpid(if has_id {
        piece.gpid()
    } else {
        source.gpid.as_str().into()
    });
    let lost = new.take_state_of(piece)?;
    // Custom traits hide pieces too.
    if lost.iter().any(|it| {
        matches!(
            it.kind(),
            TraitKind::Mask | TraitKind::Invisible | TraitKind::Unknown
        )
    }) {
        done.push(Refreshed::KeptHidden(piece.clone()));
        return Ok(());
    }
    done.extend(
        lost.into_iter()
            .map(|it| Refreshed::LostState(piece.clone(), it.clone())),
    );
    if new.basic_name() != piece.basic_name() {
        done.push(Refreshed::Renamed(piece.clone(), new.basic_name().into()));
    } else if !has_id && !piece.gpid().is_empty() {
        done.push(Refreshed::FoundByName(piece.clone()));
    }
    *piece = new;
    Ok(())
}

/// Gives a deck its new settings and place. It stays face down if it may.
fn refresh_deck(group: &mut Group, pile: &StartingGroup) -> Result<(), EncodeError> {
    if let (Some(old), Some(mut new)) = (&group.deck, pile.group.deck.clone()) {
        if old.flag(deck::FACE_DOWN) || new.get(deck::FACE_DOWN_WHEN) != "Always" {
            new.set(deck::FACE_DOWN, old.flag(deck::FACE_DOWN))?;
        }
        group.deck = Some(new);
    }
    if pile.is_on_laid_board {
        group.at = pile.group.at;
    }
    Ok(())
}
