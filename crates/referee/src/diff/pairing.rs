//! Matches the items of an older list with those of a newer one.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// The items of two lists, sorted into kept pairs, removed and added.
///
/// Every item starts as removed or added. Each call of [`by`](Self::by) pairs more of the rest, so
/// the most reliable key goes first.
pub struct Pairing<T> {
    pub kept: Vec<(T, T)>,
    pub removed: Vec<T>,
    pub added: Vec<T>,
}

impl<T> Pairing<T> {
    pub fn new(old: impl IntoIterator<Item = T>, new: impl IntoIterator<Item = T>) -> Self {
        Self {
            kept: Vec::new(),
            removed: old.into_iter().collect(),
            added: new.into_iter().collect(),
        }
    }

    /// Pairs the remaining items that have the same key, in order. An item with no key stays
    /// unpaired.
    #[must_use]
    pub fn by<K: Hash + Eq>(mut self, key: impl Fn(&T) -> Option<K>) -> Self {
        let mut waiting = HashMap::<K, VecDeque<usize>>::new();
        for (index, key) in self.added.iter().map(&key).enumerate() {
            if let Some(key) = key {
                waiting.entry(key).or_default().push_back(index);
            }
        }
        let mut added: Vec<_> = self.added.into_iter().map(Some).collect();
        let mut removed = Vec::new();
        for old in self.removed {
            let partner = key(&old).and_then(|key| waiting.get_mut(&key)?.pop_front());
            match partner.and_then(|index| added[index].take()) {
                Some(new) => self.kept.push((old, new)),
                None => removed.push(old),
            }
        }
        Self {
            kept: self.kept,
            removed,
            added: added.into_iter().flatten().collect(),
        }
    }
}

impl<T> Pairing<(usize, T)> {
    /// Sorts the pairs into their old order, and returns whether the new order is the same.
    pub fn sort(&mut self) -> bool {
        self.kept.sort_by_key(|((index, _), _)| *index);
        self.kept.is_sorted_by_key(|(_, (index, _))| *index)
    }
}
