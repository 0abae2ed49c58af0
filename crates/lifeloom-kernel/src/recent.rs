//! A small cache that threads share. Engines are often rebuilt for a rule and a size that were just in use.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The latest few entries. It is searched one by one, so that a key need not be built or hashed.
pub struct Recent<T> {
    entries: Mutex<VecDeque<T>>,
    most: usize,
}

impl<T> Recent<T> {
    /// An empty cache for at `most` that many entries.
    pub const fn new(most: usize) -> Self {
        Self { entries: Mutex::new(VecDeque::new()), most }
    }

    /// What `pick` takes from the latest entry that suits it.
    pub fn find<R>(&self, pick: impl FnMut(&T) -> Option<R>) -> Option<R> {
        self.entries().iter().find_map(pick)
    }

    /// Adds `entry`, and forgets the oldest if there is no room.
    pub fn add(&self, entry: T) {
        let mut entries = self.entries();
        entries.push_front(entry);
        entries.truncate(self.most);
    }

    fn entries(&self) -> MutexGuard<'_, VecDeque<T>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
