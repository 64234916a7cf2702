//! All of a run's processes: finding them, measuring them and ending them.

use crate::program::sandbox::End;
use crate::program::sandbox::waited::cpu_time;
use rustc_hash::FxHashSet;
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
    /// Fails unless this process is pid 1.
    pub fn init_of_own_namespace() -> anyhow::Result<Self> {
        anyhow::ensure!(
            getpid().is_init(),
            "the launcher is not pid 1 of its namespace"
        );
        Ok(Self::Init)
    }

    /// Has the kernel hand this process its orphaned descendants.
    pub fn become_subreaper() -> anyhow::Result<Self> {
        rustix::process::set_child_subreaper(Some(getpid()))?;
        Ok(Self::Subreaper)
    }
}

/// What `/proc` says of one process or thread.
pub struct Process {
    pub pid: i32,
    state: State,
    parent: i32,
    /// Its own CPU time, and that of the children it has waited for.
    ticks: u64,
    /// Its own minor page faults.
    pub faults: u64,
    /// Those of the children it has waited for.
    pub childrens_faults: u64,
    threads: u32,
    resident_pages: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// On a CPU, or waiting for one.
    Running,
    /// Waiting for a disk, or for a child that it started with `vfork`.
    Blocked,
    Zombie,
    Idle,
}

impl Process {
    fn read(pid: i32) -> Option<Self> {
        Self::read_from(pid, &format!("/proc/{pid}/stat"))
    }

    fn read_from(pid: i32, path: &str) -> Option<Self> {
        let mut buffer = [0; 1024];
        let length = std::io::Read::read(&mut std::fs::File::open(path).ok()?, &mut buffer).ok()?;
        // The name before the last `)` is the program's to choose, and may be any bytes.
        let after_name = buffer[..length].rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<_> = std::str::from_utf8(after_name)
            .ok()?
            .split_whitespace()
            .collect();
        let number = |at: usize| fields.get(at)?.parse::<u64>().ok();
        Some(Self {
            pid,
            state: match *fields.first()? {
                "R" => State::Running,
                "D" => State::Blocked,
                "Z" => State::Zombie,
                _ => State::Idle,
            },
            parent: number(1)? as i32,
            faults: number(7)?,
            childrens_faults: number(8)?,
            ticks: (11..15).map(number).sum::<Option<_>>()?,
            threads: number(17)? as u32,
            resident_pages: number(21)?,
        })
    }

    /// Whether it is on a CPU or waiting for one.
    pub fn is_running(&self) -> bool {
        self.state == State::Running
    }

    fn each_thread(&self) -> impl Iterator<Item = Self> {
        let pid = self.pid;
        numbered_entries(&format!("/proc/{pid}/task")).filter_map(move |thread| {
            Self::read_from(thread, &format!("/proc/{pid}/task/{thread}/stat"))
        })
    }

    fn resident_bytes(&self) -> u64 {
        // A process whose first thread has ended shows its memory only under the others.
        let pages = match self.state {
            State::Zombie => self
                .each_thread()
                .map(|thread| thread.resident_pages)
                .max()
                .unwrap_or(0),
            _ => self.resident_pages,
        };
        pages * rustix::param::page_size() as u64
    }

    /// Resident bytes, with each shared page divided among those that share it.
    fn proportional_bytes(&self) -> Option<u64> {
        let table = std::fs::read_to_string(format!("/proc/{}/smaps_rollup", self.pid)).ok()?;
        Some(
            table
                .split_once("\nPss:")?
                .1
                .split_whitespace()
                .next()?
                .parse::<u64>()
                .ok()?
                * 1024,
        )
    }
}

/// The entries of a folder whose names are numbers, as processes and descriptors are in `/proc`.
pub fn numbered_entries(folder: &str) -> impl Iterator<Item = i32> + use<> {
    std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

/// The run's live processes at one moment.
pub struct Snapshot(Vec<Process>);

impl Snapshot {
    /// The run's processes.
    pub fn processes(&self) -> &[Process] {
        &self.0
    }

    /// Their CPU time, with that of the children that they have waited for.
    pub fn cpu(&self) -> Duration {
        let ticks: u64 = self.0.iter().map(|process| process.ticks).sum();
        Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
    }

    /// How many threads they have in all.
    pub fn threads(&self) -> u32 {
        self.0.iter().map(|process| process.threads).sum()
    }

    /// Whether any thread is running, or is only waiting for a CPU or a disk.
    pub fn is_busy(&self) -> bool {
        self.0.iter().any(|process| {
            let has_child = self.0.iter().any(|other| other.parent == process.pid);
            let is_busy = |thread: &Process| {
                thread.is_running() || (thread.state == State::Blocked && !has_child)
            };
            is_busy(process)
                || (process.threads > 1 && process.each_thread().any(|thread| is_busy(&thread)))
        })
    }

    /// Resident bytes. Above `precise_over`, pages that processes share are counted once, which is
    /// slow to find out.
    pub fn memory(&self, precise_over: u64) -> u64 {
        let rough = self.0.iter().map(Process::resident_bytes).sum();
        if rough <= precise_over || self.0.len() == 1 {
            return rough;
        }
        // A process that has ended since the snapshot has left its share to the others.
        let still_resident = |pid| Process::read(pid).map_or(0, |process| process.resident_bytes());
        let share = |process: &Process| {
            let share = process.proportional_bytes();
            share.unwrap_or_else(|| still_resident(process.pid))
        };
        sum_of_shares(&self.0, precise_over, share)
    }
}

/// Adds up shares of memory that can only be read one after another. A process that ends meanwhile
/// leaves its share to those read later, which counts it twice. So a sum above `confirm_over` is
/// read again, and each process is charged the lower of its two readings.
fn sum_of_shares<P>(processes: &[P], confirm_over: u64, mut share: impl FnMut(&P) -> u64) -> u64 {
    let first: Vec<_> = processes.iter().map(&mut share).collect();
    let sum = first.iter().sum();
    if sum <= confirm_over {
        return sum;
    }
    let readings = processes.iter().zip(first);
    readings
        .map(|(process, first)| share(process).min(first))
        .sum()
}

/// What the processes that have been waited for used.
#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub peak_bytes: u64,
    /// Minor page faults.
    pub faults: u64,
}

/// Finds and ends the processes of a run.
pub struct Tree {
    reaper: Reaper,
    /// Processes known not to descend from us, which need no second look.
    strangers: FxHashSet<i32>,
    pub reaped: Usage,
    /// The process whose end is the run's, and that end.
    pub main: Option<(Pid, Option<End>)>,
}

impl Tree {
    /// A tree with no process seen yet.
    pub fn new(reaper: Reaper) -> Self {
        Self {
            reaper,
            strangers: FxHashSet::default(),
            reaped: Usage::default(),
            main: None,
        }
    }

    /// The run's processes as they are now.
    pub fn snapshot(&mut self) -> Snapshot {
        let own = getpid().as_raw_nonzero().get();
        let present: FxHashSet<i32> = numbered_entries("/proc")
            .filter(|&pid| pid != own)
            .collect();
        self.strangers.retain(|pid| present.contains(pid));
        let unknown = present.iter().filter(|pid| !self.strangers.contains(pid));
        let mut unknown: Vec<_> = unknown.filter_map(|&pid| Process::read(pid)).collect();
        let mut ours = FxHashSet::from_iter([own]);
        let mut members = Vec::new();
        // A process whose parent has just gone stays undecided until the next look.
        loop {
            let before = unknown.len();
            for process in std::mem::take(&mut unknown) {
                if self.reaper == Reaper::Init || ours.contains(&process.parent) {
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
        loop {
            let mut status = 0;
            // SAFETY: all zeroes is a valid rusage.
            let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
            // SAFETY: both pointers are to live values of the right types.
            let pid = unsafe {
                libc::wait4(
                    -1,
                    &raw mut status,
                    libc::WNOHANG | libc::__WALL,
                    &raw mut usage,
                )
            };
            if pid <= 0 {
                return pid == 0;
            }
            self.reaped.cpu += cpu_time(&usage);
            self.reaped.faults += usage.ru_minflt as u64;
            self.reaped.peak_bytes = self.reaped.peak_bytes.max(usage.ru_maxrss as u64 * 1024);
            if let Some((main, end @ None)) = &mut self.main
                && main.as_raw_nonzero().get() == pid
            {
                *end = Some(End::of_status(status));
            }
        }
    }

    /// Kills and collects every descendant.
    pub fn end_all(&mut self) {
        while self.reap() {
            if self.reaper == Reaper::Init {
                // SAFETY: no memory is involved. `Init` is only made for pid 1 of our own
                // namespace, so -1 reaches the run's processes and no others.
                unsafe { libc::kill(-1, libc::SIGKILL) };
            } else {
                // A stale note on a reused pid must not save a process.
                self.strangers.clear();
                for pid in self
                    .snapshot()
                    .0
                    .iter()
                    .filter_map(|process| Pid::from_raw(process.pid))
                {
                    // Killing its group too catches children that were forked since the snapshot.
                    let _ = rustix::process::kill_process_group(pid, Signal::KILL);
                    let _ = rustix::process::kill_process(pid, Signal::KILL);
                }
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::sum_of_shares;

    #[test]
    fn a_share_that_an_ending_process_leaves_behind_is_not_counted_twice() {
        // Four processes share 60 bytes. All but the last end just after they are read.
        let mut alive = vec![1, 2, 3, 4];
        let share = |pid: &u32| {
            if !alive.contains(pid) {
                return 0;
            }
            let share = 60 / alive.len() as u64;
            alive.retain(|other| other != pid || *other == 4);
            share
        };
        assert_eq!(sum_of_shares(&[1, 2, 3, 4], 64, share), 60);
        assert_eq!(sum_of_shares(&[1, 2, 3, 4], 64, |_| 40), 160);
    }
}
