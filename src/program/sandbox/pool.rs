//! The launchers that each worker keeps, as one is costly to start.

use super::{Launcher, Spec};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

/// Whose program a launcher runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Contestant,
    Puzzle,
    Mutant,
}

impl Owner {
    /// How many of their launchers a worker keeps. A program may have a warm and a cold one, and the
    /// others take turns.
    fn most_kept(self) -> usize {
        match self {
            Self::Contestant => 2,
            Self::Puzzle | Self::Mutant => 12,
        }
    }
}

/// A launcher, with the command that it runs.
type Kept = (Owner, Arc<Spec>, Launcher);

/// Every worker's launchers.
pub struct Launchers {
    /// The one that was used longest ago comes first.
    by_worker: Vec<Mutex<Vec<Kept>>>,
    /// Every build and execution holds this for reading. One that must be alone holds it for
    /// writing. No thread may take it twice.
    pub exclusive: RwLock<()>,
}

impl Launchers {
    pub fn new() -> Self {
        let workers = 0..rayon::current_num_threads();
        Self {
            by_worker: workers.map(|_| Mutex::default()).collect(),
            exclusive: RwLock::default(),
        }
    }

    /// Lends `run` this worker's launcher for `spec`. It may borrow another command's too.
    pub fn lend<T>(&self, spec: &Arc<Spec>, of: Owner, run: impl FnOnce(&mut Launcher) -> T) -> T {
        let worker = &self.by_worker[rayon::current_thread_index().unwrap_or(0)];
        let lock = || worker.lock().unwrap_or_else(PoisonError::into_inner);
        let mut kept = lock();
        let mut launcher = match kept.iter().position(|one| Arc::ptr_eq(&one.1, spec)) {
            Some(at) => kept.remove(at).2,
            None => {
                let rivals = Vec::from_iter((0..kept.len()).filter(|&at| kept[at].0 == of));
                if rivals.len() >= of.most_kept() {
                    kept.remove(rivals[0]);
                }
                Launcher::new(Spec::clone(spec))
            }
        };
        drop(kept);
        let result = run(&mut launcher);
        lock().push((of, spec.clone(), launcher));
        result
    }
}
