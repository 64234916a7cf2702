//! The launchers that each worker keeps, as one is costly to start.

use crate::program::sandbox::{Launcher, Spec};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, RwLock};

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

/// Names one program's launchers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ticket {
    pub(super) owner: Owner,
    serial: usize,
}

/// Every worker's launchers.
pub struct Launchers {
    /// The one that was used longest ago comes first.
    by_worker: Vec<Mutex<Vec<(Ticket, Launcher)>>>,
    next_serial: AtomicUsize,
    /// Every build and execution holds this for reading. One that must be alone holds it for
    /// writing. No thread may take it twice.
    pub exclusive: RwLock<()>,
}

impl Launchers {
    /// Room for each worker's launchers. None is started yet.
    pub fn new() -> Self {
        let workers = 0..rayon::current_num_threads();
        Self {
            by_worker: workers.map(|_| Mutex::default()).collect(),
            next_serial: AtomicUsize::new(0),
            exclusive: RwLock::default(),
        }
    }

    /// A ticket that no other program has.
    pub(super) fn ticket(&self, owner: Owner) -> Ticket {
        let serial = self.next_serial.fetch_add(1, Ordering::Relaxed);
        Ticket { owner, serial }
    }

    /// Calls `run` with this worker's launcher for `ticket`, which is made from `spec` if need be.
    pub(super) fn with<T>(
        &self,
        ticket: Ticket,
        spec: &Spec,
        run: impl FnOnce(&mut Launcher) -> T,
    ) -> T {
        let worker = &self.by_worker[rayon::current_thread_index().unwrap_or(0)];
        let mut kept = worker.lock().unwrap_or_else(PoisonError::into_inner);
        let mut launcher = match kept.iter().position(|(own, _)| *own == ticket) {
            Some(at) => kept.remove(at).1,
            None => {
                let mut rivals = (0..kept.len()).filter(|&at| kept[at].0.owner == ticket.owner);
                if let Some(oldest) = rivals.next()
                    && rivals.count() + 1 >= ticket.owner.most_kept()
                {
                    kept.remove(oldest);
                }
                Launcher::new(spec.clone())
            }
        };
        let result = run(&mut launcher);
        kept.push((ticket, launcher));
        result
    }
}
