//! All of a run's processes: finding them, collecting them and ending them.

use super::processes::{Process, Snapshot, numbered_entries};
use crate::program::sandbox::End;
use crate::program::sandbox::posix::{Usage, wait4};
use rustc_hash::FxHashSet;
use rustix::process::{Pid, Signal, getpid, kill_process, kill_process_group};
use std::time::Duration;

/// The descendants of this process, whose orphans come to it.
#[derive(Default)]
pub struct Tree {
    /// It is pid 1 of a pid namespace that its keeper made, so every other process is the run's.
    is_init: bool,
    /// Processes known not to descend from us, which need no second look.
    strangers: FxHashSet<i32>,
    /// What the processes that have been collected used.
    pub reaped: Usage,
    /// The process whose end is the run's, and that end.
    main: Option<Pid>,
    pub end: Option<End>,
}

impl Tree {
    /// With `is_init`, it fails unless this process is pid 1. Without, it has the kernel hand this
    /// process its orphaned descendants.
    pub fn new(is_init: bool) -> anyhow::Result<Self> {
        match is_init {
            true => anyhow::ensure!(getpid().is_init(), "the sandbox has no pid namespace"),
            false => rustix::process::set_child_subreaper(Some(getpid()))?,
        }
        Ok(Self {
            is_init,
            ..Self::default()
        })
    }

    pub fn begin_run(&mut self, main: Pid) {
        (self.main, self.end, self.reaped) = (Some(main), None, Usage::default());
    }

    /// The run's processes as they are now.
    pub fn snapshot(&mut self) -> Snapshot {
        let own = getpid().as_raw_pid();
        let others = numbered_entries("/proc").filter(|&pid| pid != own);
        let present: FxHashSet<i32> = others.collect();
        self.strangers.retain(|pid| present.contains(pid));
        let unknown = present.iter().filter(|pid| !self.strangers.contains(pid));
        let mut unknown: Vec<_> = unknown.filter_map(|&pid| Process::read(pid)).collect();
        let mut ours = FxHashSet::from_iter([own]);
        let mut members = Vec::new();
        // A process whose parent has just gone stays undecided until the next look.
        loop {
            let before = unknown.len();
            for process in std::mem::take(&mut unknown) {
                if self.is_init || ours.contains(&process.parent) {
                    ours.insert(process.pid);
                    members.push(process);
                } else if process.parent == 0 || self.strangers.contains(&process.parent) {
                    self.strangers.insert(process.pid);
                } else {
                    unknown.push(process);
                }
            }
            if unknown.len() == before {
                return Snapshot(members);
            }
        }
    }

    /// Collects the children that have ended. Returns whether any is left.
    pub fn reap(&mut self) -> bool {
        while let Ok((pid, end, usage)) = wait4(-1, libc::WNOHANG | libc::__WALL) {
            if pid == 0 {
                return true;
            }
            self.reaped.cpu += usage.cpu;
            self.reaped.faults += usage.faults;
            self.reaped.peak_bytes = self.reaped.peak_bytes.max(usage.peak_bytes);
            if self.main == Pid::from_raw(pid) {
                self.end.get_or_insert(end);
            }
        }
        false
    }

    /// Kills and collects every descendant.
    pub fn end_all(&mut self) {
        while self.reap() {
            if self.is_init {
                // SAFETY: no memory is involved. `new` has confirmed that this is pid 1 of our
                // own namespace, so -1 reaches the run's processes and no others.
                unsafe { libc::kill(-1, libc::SIGKILL) };
            } else {
                // A stale note on a reused pid must not save a process.
                self.strangers.clear();
                let Snapshot(processes) = self.snapshot();
                for pid in processes.iter().filter_map(|one| Pid::from_raw(one.pid)) {
                    // Killing its group too catches children that were forked since the snapshot.
                    let _ = kill_process_group(pid, Signal::KILL);
                    let _ = kill_process(pid, Signal::KILL);
                }
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}
