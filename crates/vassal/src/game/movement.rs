//! A move, and the stack or deck that the piece joins where it lands.

use std::sync::Arc;

use super::Game;
use super::properties::Evaluator;
use crate::save::command::Move;
use crate::traits::{TraitKind, does_not_stack, invisible};

impl Game<'_> {
    pub(super) fn move_piece(&mut self, movement: &Move) {
        let Some(moving) = self.table.find(&movement.id) else {
            return;
        };
        let Some(map) = movement.map.as_ref().map(|map| self.table.map_name(map)) else {
            return self.table.place(moving, None, movement.to);
        };
        let named = movement.onto.as_ref().and_then(|id| self.table.find(id));
        let named = named.filter(|&under| self.table.position(under) == (Some(&map), movement.to));
        let lying = self.table.lying_at(&map, movement.to);
        let found = || {
            lying
                .iter()
                .copied()
                .find(|&fixed| self.accepts(fixed, moving, &map, movement))
        };
        if let Some(fixed) = named.or_else(found) {
            self.merge(fixed, moving);
        } else if self.can_stack(moving, &map)
            && !self.table[moving].is_container()
            && self.table[moving].parent.is_none()
        {
            let stack = self.table.add_stack(Some(map), movement.to);
            self.table.insert(stack, moving, 0);
        } else {
            self.table.place(moving, Some(map), movement.to);
        }
        if let (None, Some(parent)) = (&movement.onto, self.table[moving].parent) {
            self.table.insert(parent, moving, 0);
        }
    }

    /// Whether what already lies at the destination takes the piece in.
    fn accepts(&self, fixed: usize, moving: usize, map: &Arc<str>, movement: &Move) -> bool {
        if self.table[fixed].is_deck() {
            return true;
        }
        let is_seen = |&index: &usize| {
            let hiding = self.table[index]
                .piece
                .traits_of(TraitKind::Invisible)
                .next_back();
            hiding.is_none_or(|hiding| {
                ["null", &movement.password].contains(&&*hiding.raw(invisible::HIDDEN_BY))
            })
        };
        let Some(top) = self.members(fixed).into_iter().rfind(is_seen) else {
            return false;
        };
        let moving_top = self.members(moving).pop().unwrap_or(moving);
        self.can_stack(top, map)
            && self.can_stack(moving_top, map)
            && self.layer(top, map) == self.layer(moving_top, map)
    }

    /// Puts `moving`, or all that is in it, just above `fixed`.
    fn merge(&mut self, fixed: usize, moving: usize) {
        let fixed = self.table[fixed].children.last().copied().unwrap_or(fixed);
        if moving == fixed || Some(moving) == self.table[fixed].parent {
            return;
        }
        let container = match self.table[fixed].parent {
            Some(parent) => parent,
            None if self.table[fixed].is_container() => fixed,
            None => {
                let (map, at) = self.table.position(fixed);
                let stack = self.table.add_stack(map.cloned(), at);
                self.table.insert(stack, fixed, 0);
                stack
            }
        };
        let mut under = fixed;
        for piece in self.members(moving) {
            let mut others = self.table[container]
                .children
                .iter()
                .filter(|&&other| other != piece);
            let level = others
                .position(|&other| other == under)
                .map_or(0, |level| level + 1);
            self.table.insert(container, piece, level);
            under = piece;
        }
    }

    /// The pieces in a stack or deck, or a piece itself.
    fn members(&self, index: usize) -> Vec<usize> {
        let item = &self.table[index];
        if item.is_container() {
            item.children.clone()
        } else {
            vec![index]
        }
    }

    fn can_stack(&self, index: usize, map: &str) -> bool {
        let deciding = self.table[index]
            .piece
            .traits()
            .iter()
            .rev()
            .find_map(|each| match each.kind() {
                TraitKind::DoesNotStack => {
                    Some(each.get(does_not_stack::STACKING).starts_with('L'))
                }
                TraitKind::Mat => Some(false),
                _ => None,
            });
        deciding.unwrap_or(true) && self.map(map).is_none_or(|map| map.stacking)
    }

    fn layer(&self, index: usize, map: &str) -> Option<usize> {
        let (property, order) = self.map(map)?.layers.as_ref()?;
        let value = Evaluator::new(self, index).property(property).ok()??;
        order.iter().position(|layer| *layer == value)
    }
}
