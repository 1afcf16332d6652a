//! A cache that threads share.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{PoisonError, RwLock};

use foldhash::HashMap;

/// Caches the successful results of a pure function, so its contents and their order never affect
/// the output.
pub(crate) struct Cache<K, V> {
    /// Each value, with its number of hits since the last eviction.
    entries: RwLock<HashMap<K, (V, AtomicU32)>>,
    capacity: usize,
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    pub fn new() -> Self {
        Self::bounded(usize::MAX)
    }

    /// A cache of at most `capacity` entries. Each time it is full, it evicts those with fewer than
    /// two hits since the last eviction.
    pub fn bounded(capacity: usize) -> Self {
        Self {
            entries: RwLock::default(),
            capacity,
        }
    }

    /// Returns the cached value, or else computes and caches it. An error is not cached.
    pub fn get_or_try_insert<Q, E>(
        &self,
        key: &Q,
        compute: impl FnOnce() -> Result<V, E>,
    ) -> Result<V, E>
    where
        K: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned = K> + ?Sized,
    {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        if let Some((value, hits)) = entries.get(key) {
            hits.fetch_add(1, Ordering::Relaxed);
            return Ok(value.clone());
        }
        // Release the lock first: computing is slow, and may use this cache again.
        drop(entries);
        let value = compute()?;
        let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        if entries.len() >= self.capacity {
            // A single hit may be only the other side of the same counter, so it does not count.
            entries.retain(|_, (_, hits)| std::mem::take(hits.get_mut()) > 1);
        }
        if entries.len() < self.capacity {
            entries.insert(key.to_owned(), (value.clone(), AtomicU32::new(0)));
        }
        Ok(value)
    }
}
