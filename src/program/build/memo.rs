//! What is found out or made once in a run, by whichever worker needs it first.

use rustc_hash::FxHashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub struct Memo<T>(Mutex<FxHashMap<String, Arc<Slot<T>>>>);

/// Whether a worker has begun to make a value, and that value.
type Slot<T> = (AtomicBool, OnceLock<T>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    /// Waits, if another worker is making it.
    pub fn get(&self, key: &str, make: impl FnOnce() -> T) -> T {
        self.slot(key).1.get_or_init(make).clone()
    }

    /// Makes it, unless another worker has begun to.
    pub fn begin(&self, key: &str, make: impl FnOnce() -> T) {
        if !self.slot(key).0.swap(true, Ordering::Relaxed) {
            self.get(key, make);
        }
    }

    pub fn if_made(&self, key: &str) -> Option<T> {
        self.slot(key).1.get().cloned()
    }

    fn slot(&self, key: &str) -> Arc<Slot<T>> {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        slots.entry(key.to_owned()).or_default().clone()
    }
}
