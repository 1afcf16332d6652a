//! A cache that threads share.

use std::hash::Hash;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{PoisonError, RwLock};

use foldhash::HashMap;

/// Remembers the successes of a pure function. What it holds, and in what order, cannot show.
pub(crate) struct Cache<K, V> {
    /// With how often each has been asked for again.
    entries: RwLock<HashMap<K, (V, AtomicU32)>>,
    capacity: usize,
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    pub fn new() -> Self {
        Self::bounded(usize::MAX)
    }

    /// One that, each time that it is full, keeps only what has been in demand since the last.
    pub fn bounded(capacity: usize) -> Self {
        Self {
            entries: RwLock::default(),
            capacity,
        }
    }

    pub fn get_or_try_insert<E>(
        &self,
        key: K,
        compute: impl FnOnce() -> Result<V, E>,
    ) -> Result<V, E> {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        if let Some((value, hits)) = entries.get(&key) {
            hits.fetch_add(1, Ordering::Relaxed);
            return Ok(value.clone());
        }
        // Unlocked while making, which is slow and may come back here.
        drop(entries);
        let value = compute()?;
        let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        if entries.len() >= self.capacity {
            // The two sides of one counter are no demand.
            entries.retain(|_, (_, hits)| std::mem::take(hits.get_mut()) > 1);
        }
        if entries.len() < self.capacity {
            entries.insert(key, (value.clone(), AtomicU32::new(0)));
        }
        Ok(value)
    }
}
