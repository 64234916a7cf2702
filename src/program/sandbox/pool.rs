//! The launchers that each worker keeps, as one is costly to start.

use super::{Launcher, Spec};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

/// Whose program a launcher runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Contestant,
    Puzzle,
}

impl Owner {
    /// How many of their launchers a worker keeps. A program may have a warm and a cold one, and a
    /// puzzle's programs take turns.
    fn most_kept(self) -> usize {
        match self {
            Self::Contestant => 2,
            Self::Puzzle => 12,
        }
    }
}

/// Every worker's launchers.
pub struct Launchers {
    /// Each with its command's owner and number. The one that was used longest ago comes first.
    by_worker: Vec<Mutex<Vec<(Owner, usize, Launcher)>>>,
    next_number: AtomicUsize,
    /// Every build and execution holds this for reading. One that must be alone holds it for
    /// writing. No thread may take it twice.
    pub exclusive: RwLock<()>,
}

impl Launchers {
    pub fn new() -> Self {
        let workers = 0..rayon::current_num_threads();
        Self {
            by_worker: workers.map(|_| Mutex::default()).collect(),
            next_number: AtomicUsize::new(0),
            exclusive: RwLock::default(),
        }
    }
}

/// A command that any worker can run, with a launcher of its own.
pub struct Pooled {
    pub spec: Spec,
    pub owner: Owner,
    pub launchers: Arc<Launchers>,
    number: usize,
}

impl Pooled {
    pub fn new(spec: Spec, owner: Owner, launchers: &Arc<Launchers>) -> Self {
        Self {
            spec,
            owner,
            launchers: launchers.clone(),
            number: launchers.next_number.fetch_add(1, Ordering::Relaxed),
        }
    }

    /// Lends this worker's launcher to `run`, which may borrow another command's too.
    pub fn with_launcher<T>(&self, run: impl FnOnce(&mut Launcher) -> T) -> T {
        let worker = &self.launchers.by_worker[rayon::current_thread_index().unwrap_or(0)];
        let lock = || worker.lock().unwrap_or_else(PoisonError::into_inner);
        let mut kept = lock();
        let mut launcher = match kept.iter().position(|one| one.1 == self.number) {
            Some(at) => kept.remove(at).2,
            None => {
                let rivals = Vec::from_iter((0..kept.len()).filter(|&at| kept[at].0 == self.owner));
                if rivals.len() >= self.owner.most_kept() {
                    kept.remove(rivals[0]);
                }
                Launcher::new(self.spec.clone())
            }
        };
        drop(kept);
        let result = run(&mut launcher);
        lock().push((self.owner, self.number, launcher));
        result
    }
}
