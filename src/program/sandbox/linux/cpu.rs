//! A run's CPU time, over all of its processes.
//!
//! The kernel adds a child's time to its parent's when the parent waits for it, and that sum is
//! exact. But if the parent ignores SIGCHLD, the time is thrown away. So each process is also
//! watched on its own. Page faults are passed on in the same way and are never zero, so they show
//! whether anything was lost.

use super::tree::{Snapshot, Usage};
use rustc_hash::FxHashMap;
use std::time::Duration;

/// A child that is waited for during a snapshot seems lost until the next one.
const TICKS_TO_CONFIRM_A_LOSS: u32 = 3;

#[derive(Clone, Copy, Default)]
struct Counters {
    cpu: Duration,
    faults: u64,
}

/// Adds up a run's CPU time, with that of children that no one waited for.
#[derive(Default)]
pub struct CpuMeter {
    /// The own counters of each live process, at the last tick.
    live: FxHashMap<i32, Counters>,
    /// The sum of those over every process that was ever seen.
    watched: Counters,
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
        for process in snapshot.processes() {
            let earlier = before.get(&process.pid).copied();
            let last = earlier.unwrap_or_default();
            let now = Counters {
                cpu: own_cpu(process.pid).unwrap_or(last.cpu),
                faults: process.faults,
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
        self.ticks_with_a_loss = if self.watched.faults > faults_passed_on {
            self.ticks_with_a_loss + 1
        } else {
            0
        };
        self.total(self.ticks_with_a_loss >= TICKS_TO_CONFIRM_A_LOSS)
    }

    /// The time of a run whose processes have all been collected.
    pub fn finish(&mut self, reaped: &Usage) -> Duration {
        self.passed_on = self.passed_on.max(reaped.cpu);
        self.total(self.watched.faults > reaped.faults)
    }

    fn total(&self, some_was_lost: bool) -> Duration {
        let missed = if some_was_lost {
            self.sampled
        } else {
            Duration::ZERO
        };
        self.passed_on.max(self.watched.cpu + missed)
    }
}

/// A process's CPU time to the nanosecond, where `/proc` counts in hundredths of a second.
pub fn own_cpu(pid: i32) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: both pointers are to live values of the right types.
    let is_read = unsafe {
        libc::clock_getcpuclockid(pid, &raw mut clock) == 0
            && libc::clock_gettime(clock, &raw mut time) == 0
    };
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// How long a process has waited for a CPU, or `None` if it has not had one yet.
fn time_kept_waiting(pid: i32) -> Option<Duration> {
    let text = std::fs::read_to_string(format!("/proc/{pid}/schedstat")).unwrap_or_default();
    let numbers: Vec<u64> = text
        .split_whitespace()
        .filter_map(|number| number.parse().ok())
        .collect();
    match numbers[..] {
        [_, _, 0] => None,
        [_, waited, _] => Some(Duration::from_nanos(waited)),
        // This kernel does not keep the figures.
        _ => Some(Duration::ZERO),
    }
}
