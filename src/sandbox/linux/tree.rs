//! All of a run's processes: finding them, measuring them and ending them.

use crate::sandbox::End;
use rustc_hash::{FxHashMap, FxHashSet};
use rustix::process::{Pid, Signal, getpid};
use std::time::Duration;

/// Why orphans come to this process.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reaper {
    /// It is pid 1 of a pid namespace that its keeper made, so every other process is the run's.
    Init,
    Subreaper,
}

impl Reaper {
    pub fn init_of_own_namespace() -> anyhow::Result<Self> {
        anyhow::ensure!(getpid().is_init(), "the launcher is not pid 1 of its namespace");
        Ok(Self::Init)
    }

    pub fn become_subreaper() -> anyhow::Result<Self> {
        rustix::process::set_child_subreaper(Some(getpid()))?;
        Ok(Self::Subreaper)
    }
}

/// The fields of `/proc/PID/stat` that matter here.
struct Stat {
    is_runnable: bool,
    is_zombie: bool,
    parent: i32,
    /// Its own CPU time, and that of the children it has waited for.
    ticks: u64,
    threads: u32,
    resident_pages: u64,
}

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        let mut buffer = [0; 1024];
        let length = std::io::Read::read(&mut std::fs::File::open(format!("{folder}/stat")).ok()?, &mut buffer).ok()?;
        // The name before the last `)` is the program's to choose, and may be any bytes.
        let after_name = buffer[..length].rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<_> = std::str::from_utf8(after_name).ok()?.split_whitespace().collect();
        let number = |at: usize| fields.get(at)?.parse::<u64>().ok();
        Some(Self {
            is_runnable: matches!(*fields.first()?, "R" | "D"),
            is_zombie: fields[0] == "Z",
            parent: number(1)? as i32,
            ticks: (11..15).map(number).sum::<Option<_>>()?,
            threads: number(17)? as u32,
            resident_pages: number(21)?,
        })
    }
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = i32> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

fn threads_of(pid: i32) -> impl Iterator<Item = Stat> {
    numbered_entries(&format!("/proc/{pid}/task"))
        .filter_map(move |thread| Stat::read(&format!("/proc/{pid}/task/{thread}")))
}

/// The run's live processes at one moment.
pub struct Snapshot(Vec<(i32, Stat)>);

impl Snapshot {
    pub fn cpu(&self) -> Duration {
        let ticks: u64 = self.0.iter().map(|(_, stat)| stat.ticks).sum();
        Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
    }

    pub fn threads(&self) -> u32 {
        self.0.iter().map(|(_, stat)| stat.threads).sum()
    }

    /// Whether any thread is running, or is only waiting for a CPU or a disk.
    pub fn is_busy(&self) -> bool {
        self.0.iter().any(|(pid, stat)| {
            stat.is_runnable || (stat.threads > 1 && threads_of(*pid).any(|thread| thread.is_runnable))
        })
    }

    /// Resident bytes. Above `precise_over`, pages that processes share are counted once, which is slow to find out.
    pub fn memory(&self, precise_over: u64) -> u64 {
        let resident = |(pid, stat): &(i32, Stat)| {
            // A process whose first thread has ended shows its memory only under the others.
            let pages = if stat.is_zombie {
                threads_of(*pid).map(|thread| thread.resident_pages).max().unwrap_or(0)
            } else {
                stat.resident_pages
            };
            pages * rustix::param::page_size() as u64
        };
        let rough = self.0.iter().map(resident).sum();
        if rough <= precise_over || self.0.len() == 1 {
            return rough;
        }
        let proportional = |pid: i32| {
            let table = std::fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
            Some(table.split_once("\nPss:")?.1.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
        };
        // A process that has ended since the snapshot has left its share to the others.
        let still_resident = |pid: i32| Stat::read(&format!("/proc/{pid}")).map_or(0, |stat| resident(&(pid, stat)));
        self.0.iter().map(|&(pid, _)| proportional(pid).unwrap_or_else(|| still_resident(pid))).sum()
    }
}

/// What the processes that have been waited for used.
#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub peak_bytes: u64,
}

pub struct Tree {
    reaper: Reaper,
    /// Processes known not to descend from us, which need no second look.
    strangers: FxHashSet<i32>,
    pub reaped: Usage,
    /// The process whose end is the run's, and that end.
    pub main: Option<(Pid, Option<End>)>,
}

impl Tree {
    pub fn new(reaper: Reaper) -> Self {
        Self { reaper, strangers: FxHashSet::default(), reaped: Usage::default(), main: None }
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let own = getpid().as_raw_nonzero().get();
        let present: FxHashSet<i32> = numbered_entries("/proc").filter(|&pid| pid != own).collect();
        self.strangers.retain(|pid| present.contains(pid));
        let unknown = present.iter().filter(|pid| !self.strangers.contains(pid));
        let mut unknown: FxHashMap<_, _> =
            unknown.filter_map(|&pid| Some((pid, Stat::read(&format!("/proc/{pid}"))?))).collect();
        let (mut ours, mut members) = (FxHashSet::from_iter([own]), Vec::new());
        // A process whose parent has just gone stays undecided until the next look.
        loop {
            let before = unknown.len();
            for (pid, stat) in std::mem::take(&mut unknown) {
                if self.reaper == Reaper::Init || ours.contains(&stat.parent) {
                    ours.insert(pid);
                    members.push((pid, stat));
                } else if stat.parent == 0 || self.strangers.contains(&stat.parent) {
                    self.strangers.insert(pid);
                } else {
                    unknown.insert(pid, stat);
                }
            }
            if unknown.len() == before {
                return Snapshot(members);
            }
        }
    }

    /// Collects the children that have ended. Returns whether any is left.
    pub fn reap(&mut self) -> bool {
        loop {
            let mut status = 0;
            // SAFETY: all zeroes is a valid rusage.
            let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
            // SAFETY: both pointers are to live values of the right types.
            let pid = unsafe { libc::wait4(-1, &raw mut status, libc::WNOHANG | libc::__WALL, &raw mut usage) };
            if pid <= 0 {
                return pid == 0;
            }
            let span = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            self.reaped.cpu += span(usage.ru_utime) + span(usage.ru_stime);
            self.reaped.peak_bytes = self.reaped.peak_bytes.max(usage.ru_maxrss as u64 * 1024);
            if let Some((main, end @ None)) = &mut self.main
                && main.as_raw_nonzero().get() == pid
            {
                *end = Some(if libc::WIFEXITED(status) {
                    End::Exited(libc::WEXITSTATUS(status))
                } else {
                    End::Signalled(libc::WTERMSIG(status))
                });
            }
        }
    }

    /// Kills and collects every descendant.
    pub fn end_all(&mut self) {
        while self.reap() {
            if self.reaper == Reaper::Init {
                // SAFETY: no memory is involved. `Init` is only made for pid 1 of our own namespace,
                // so -1 reaches the run's processes and no others.
                unsafe { libc::kill(-1, libc::SIGKILL) };
            } else {
                // A stale note on a reused pid must not save a process.
                self.strangers.clear();
                for pid in self.snapshot().0.iter().filter_map(|(pid, _)| Pid::from_raw(*pid)) {
                    // Killing its group too catches children that were forked since the snapshot.
                    let _ = rustix::process::kill_process_group(pid, Signal::KILL);
                    let _ = rustix::process::kill_process(pid, Signal::KILL);
                }
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}
