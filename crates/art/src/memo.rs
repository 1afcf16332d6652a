//! A cache that threads share.

use std::hash::Hash;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{PoisonError, RwLock};

use foldhash::HashMap;

/// Remembers the successes of a pure function. What it holds, and in what order, cannot show.
pub(crate) struct Memo<K, V> {
    /// With how often each has been asked for again.
    known: RwLock<HashMap<K, (V, AtomicU32)>>,
    most: usize,
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn new() -> Self {
        Self::at_most(usize::MAX)
    }

    /// One that, each time that it is full, keeps only what has been in demand since the last.
    pub fn at_most(most: usize) -> Self {
        Self {
            known: RwLock::default(),
            most,
        }
    }

    pub fn get_or_try<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        if let Some((value, uses)) = known.get(&key) {
            uses.fetch_add(1, Ordering::Relaxed);
            return Ok(value.clone());
        }
        // Unlocked while making, which is slow and may come back here.
        drop(known);
        let value = make()?;
        let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= self.most {
            // The two sides of one counter are no demand.
            known.retain(|_, (_, uses)| std::mem::take(uses.get_mut()) > 1);
        }
        if known.len() < self.most {
            known.insert(key, (value.clone(), AtomicU32::new(0)));
        }
        Ok(value)
    }
}
