//! A run's CPU time, over all of its processes.
//!
//! The kernel adds a child's time to its parent's when the parent waits for it, and that sum is
//! exact. But if the parent ignores SIGCHLD, the time is thrown away. So each process is also
//! watched on its own. Page faults are passed on in the same way and are never zero, so they show
//! whether anything was lost.

use super::processes::{Snapshot, own_cpu, time_kept_waiting};
use crate::program::sandbox::posix::Usage;
use rustc_hash::FxHashMap;
use std::time::Duration;

/// A child that is waited for during a snapshot seems lost until the next one.
const TICKS_TO_CONFIRM_A_LOSS: u32 = 3;

/// Adds up a run's CPU time, with that of children that no one waited for.
#[derive(Default)]
pub struct CpuMeter {
    /// The own counters of each live process, at the last tick.
    live: FxHashMap<i32, Usage>,
    /// The sum of those over every process that was ever seen.
    watched: Usage,
    /// An estimate for children that come and go between ticks.
    sampled: Duration,
    /// The kernel's sum.
    passed_on: Duration,
    ticks_with_a_loss: u32,
}

impl CpuMeter {
    /// Takes in a snapshot that stands for `interval` of the run, and returns the time so far.
    pub fn tick(&mut self, snapshot: &Snapshot, reaped: &Usage, interval: Duration) -> Duration {
        let before = std::mem::take(&mut self.live);
        let mut faults_passed_on = reaped.faults;
        for process in &snapshot.0 {
            let earlier = before.get(&process.pid).copied();
            let last = earlier.unwrap_or_default();
            let now = Usage {
                cpu: own_cpu(process.pid).unwrap_or(last.cpu),
                faults: process.faults,
                peak_bytes: 0,
            };
            self.watched.cpu += now.cpu.saturating_sub(last.cpu);
            self.watched.faults += now.faults.saturating_sub(last.faults);
            // A new process that is found at work stands for all that were missed since the last
            // tick.
            if earlier.is_none()
                && process.is_running()
                && let Some(waited) = time_kept_waiting(process.pid)
            {
                self.sampled += interval.saturating_sub(now.cpu + waited);
            }
            faults_passed_on += process.faults + process.childrens_faults;
            self.live.insert(process.pid, now);
        }
        self.passed_on = self.passed_on.max(reaped.cpu + snapshot.cpu());
        self.ticks_with_a_loss = match self.watched.faults > faults_passed_on {
            true => self.ticks_with_a_loss + 1,
            false => 0,
        };
        self.total(self.ticks_with_a_loss >= TICKS_TO_CONFIRM_A_LOSS)
    }

    /// The time of a run whose processes have all been collected.
    pub fn finish(&mut self, reaped: &Usage) -> Duration {
        self.passed_on = self.passed_on.max(reaped.cpu);
        self.total(self.watched.faults > reaped.faults)
    }

    fn total(&self, some_was_lost: bool) -> Duration {
        let missed = self.sampled * u32::from(some_was_lost);
        self.passed_on.max(self.watched.cpu + missed)
    }
}
