//! A cache that threads share.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{PoisonError, RwLock};

/// Remembers the successes of a pure function. It is never iterated, so its order cannot leak.
pub(crate) struct Memo<K, V> {
    known: RwLock<HashMap<K, V>>,
    most: usize,
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn new() -> Self {
        Self::at_most(usize::MAX)
    }

    /// One that forgets everything each time that it is full.
    pub fn at_most(most: usize) -> Self {
        Self {
            known: RwLock::default(),
            most,
        }
    }

    pub fn get_or_try<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = known.get(&key) {
            return Ok(value.clone());
        }
        // Unlocked while making, which is slow and may come back here.
        drop(known);
        let value = make()?;
        let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= self.most {
            known.clear();
        }
        known.insert(key, value.clone());
        Ok(value)
    }
}
