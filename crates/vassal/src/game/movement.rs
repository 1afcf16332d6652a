//! Replays a move, merging the piece into any stack or deck where it lands.

use std::sync::Arc;

use super::properties::{Evaluation, Reach};
use super::{Game, View};
use crate::Point;
use crate::save::command::Move;
use crate::traits::{TraitKind, invisible};

impl Game<'_> {
    pub(super) fn move_piece(&mut self, movement: &Move) {
        let Some(moving) = self.store.find(&movement.id) else {
            return;
        };
        let Some(map) = movement.map.as_ref().map(|map| self.store.map_name(map)) else {
            return self.store.place(moving, None, movement.to);
        };
        let named = movement.onto.as_ref().and_then(|id| self.store.find(id));
        let named = named.filter(|&under| self.store.position(under) == (Some(&map), movement.to));
        let lying = self.store.pieces_at(&map, movement.to);
        let found = || {
            lying
                .iter()
                .copied()
                .find(|&target| self.accepts(target, moving, &map, movement))
        };
        if let Some(target) = named.or_else(found) {
            self.merge(target, moving);
        } else if self.can_stack(moving, &map)
            && !self.store[moving].is_container()
            && self.store[moving].parent.is_none()
        {
            let stack = self.store.add_stack(Some(map), movement.to);
            self.store.insert(stack, moving, 0);
        } else {
            self.store.place(moving, Some(map), movement.to);
        }
        if let (None, Some(parent)) = (&movement.onto, self.store[moving].parent) {
            self.store.insert(parent, moving, 0);
        }
    }

    pub(super) fn move_deck(&mut self, id: &str, to: Point) {
        if let Some(deck) = self.store.find(id) {
            let map = self.store.position(deck).0.cloned();
            self.store.place(deck, map, to);
        }
    }

    /// Whether `target`, an item already at the destination, merges with the moving piece.
    fn accepts(&self, target: usize, moving: usize, map: &Arc<str>, movement: &Move) -> bool {
        if self.store[target].is_deck() {
            return true;
        }
        let is_seen = |&index: &usize| {
            let hiding = self.store[index]
                .piece
                .traits_of(TraitKind::Invisible)
                .next_back();
            hiding.is_none_or(|hiding| {
                ["null", &movement.password].contains(&&*hiding.raw(invisible::HIDDEN_BY))
            })
        };
        let Some(top) = self.members(target).into_iter().rfind(is_seen) else {
            return false;
        };
        let moving_top = self.members(moving).pop().unwrap_or(moving);
        self.can_stack(top, map)
            && self.can_stack(moving_top, map)
            && self.layer(top, map) == self.layer(moving_top, map)
    }

    /// Puts `moving`, or its contents if it is a container, just above `target`.
    fn merge(&mut self, target: usize, moving: usize) {
        let target = self.store[target]
            .children
            .last()
            .copied()
            .unwrap_or(target);
        if moving == target || Some(moving) == self.store[target].parent {
            return;
        }
        let container = match self.store[target].parent {
            Some(parent) => parent,
            None if self.store[target].is_container() => target,
            None => {
                let (map, at) = self.store.position(target);
                let stack = self.store.add_stack(map.cloned(), at);
                self.store.insert(stack, target, 0);
                stack
            }
        };
        let mut under = target;
        for piece in self.members(moving) {
            let mut others = self.store[container]
                .children
                .iter()
                .filter(|&&other| other != piece);
            let level = others
                .position(|&other| other == under)
                .map_or(0, |level| level + 1);
            self.store.insert(container, piece, level);
            under = piece;
        }
    }

    /// The pieces in a stack or deck, or a piece itself.
    pub(super) fn members(&self, index: usize) -> Vec<usize> {
        let item = &self.store[index];
        if item.is_container() {
            item.children.clone()
        } else {
            vec![index]
        }
    }

    fn can_stack(&self, index: usize, map: &str) -> bool {
        self.store[index].piece.can_stack() && self.map(map).is_none_or(|map| map.stacking)
    }

    pub(super) fn layer(&self, index: usize, map: &str) -> Option<usize> {
        let (property, order) = self.map(map)?.layers.as_ref()?;
        let evaluation = Evaluation::new(self, &View::Everything, Reach::Game);
        let value = evaluation.piece(index).property(property).ok()??;
        order.iter().position(|layer| *layer == value)
    }
}
