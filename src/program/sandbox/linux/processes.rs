//! What the kernel says of live processes, mostly through `/proc`.

use std::fs::{self, File};
use std::io::Read;
use std::time::Duration;

/// What `/proc` says of one process or thread.
pub struct Process {
    pub pid: i32,
    state: State,
    pub parent: i32,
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
    pub fn read(pid: i32) -> Option<Self> {
        Self::read_from(pid, &format!("/proc/{pid}/stat"))
    }

    fn read_from(pid: i32, path: &str) -> Option<Self> {
        let mut buffer = [0; 1024];
        let length = File::open(path).ok()?.read(&mut buffer).ok()?;
        // The name before the last `)` is the program's to choose, and may be any bytes.
        let after_name = buffer[..length].rsplit(|&byte| byte == b')').next()?;
        let after_name = str::from_utf8(after_name).ok()?;
        let fields: Vec<_> = after_name.split_whitespace().collect();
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

    /// Whether it only waits to be collected.
    pub fn has_ended(&self) -> bool {
        self.state == State::Zombie
    }

    pub fn each_thread(&self) -> impl Iterator<Item = Self> {
        let pid = self.pid;
        numbered_entries(&format!("/proc/{pid}/task")).filter_map(move |thread| {
            Self::read_from(thread, &format!("/proc/{pid}/task/{thread}/stat"))
        })
    }

    fn resident_bytes(&self) -> u64 {
        // A process whose first thread has ended shows its memory only under the others.
        let mut pages = self.resident_pages;
        if self.state == State::Zombie {
            let of_threads = self.each_thread().map(|thread| thread.resident_pages);
            pages = of_threads.max().unwrap_or(0);
        }
        pages * rustix::param::page_size() as u64
    }
}

/// The entries of a folder whose names are numbers, as processes and descriptors are in `/proc`.
pub fn numbered_entries(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

/// The run's live processes at one moment.
pub struct Snapshot(pub Vec<Process>);

impl Snapshot {
    /// Their CPU time, with that of the children that they have waited for.
    pub fn cpu(&self) -> Duration {
        let ticks: u64 = self.0.iter().map(|process| process.ticks).sum();
        Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
    }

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
            let share = bytes_in(&format!("/proc/{}/smaps_rollup", process.pid), "\nPss:");
            share.unwrap_or_else(|| still_resident(process.pid))
        };
        sum_of_shares(&self.0, precise_over, share)
    }
}

/// Adds up shares of memory that can only be read one after another. A process that ends meanwhile
/// leaves its share to those read later, which counts it twice. So a sum above `confirm_over` is
/// read again, and each process is charged the lower of its two readings.
pub fn sum_of_shares<P>(
    processes: &[P],
    confirm_over: u64,
    mut share: impl FnMut(&P) -> u64,
) -> u64 {
    let first: Vec<_> = processes.iter().map(&mut share).collect();
    let sum = first.iter().sum();
    if sum <= confirm_over {
        return sum;
    }
    let lower = |(process, first)| share(process).min(first);
    processes.iter().zip(first).map(lower).sum()
}

/// A process's CPU time to the nanosecond, where `/proc` counts in hundredths of a second.
pub fn own_cpu(pid: i32) -> Option<Duration> {
    let mut clock = 0;
    // SAFETY: all zeroes is a valid timespec, and both pointers are to live values.
    unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        let is_read = libc::clock_getcpuclockid(pid, &raw mut clock) == 0
            && libc::clock_gettime(clock, &raw mut time) == 0;
        is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

/// How long a process has waited for a CPU, or `None` if it has not had one yet.
pub fn time_kept_waiting(pid: i32) -> Option<Duration> {
    match numbers_in(&format!("/proc/{pid}/schedstat"))[..] {
        [_, _, 0] => None,
        [_, waited, _] => Some(Duration::from_nanos(waited)),
        // This kernel does not keep the figures.
        _ => Some(Duration::ZERO),
    }
}

/// The most that a process has had resident since it started.
pub fn peak_bytes(pid: i32) -> Option<u64> {
    bytes_in(&format!("/proc/{pid}/status"), "\nVmHWM:")
}

/// The figure after `label` in a table of KiB.
fn bytes_in(path: &str, label: &str) -> Option<u64> {
    Some(number_in(path, label)? * 1024)
}

/// The figure after `label` in a table.
pub fn number_in(path: &str, label: &str) -> Option<u64> {
    let table = fs::read_to_string(path).ok()?;
    table
        .split_once(label)?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

/// The words of a file that are whole numbers.
pub fn numbers_in(path: &str) -> Vec<u64> {
    let text = fs::read_to_string(path).unwrap_or_default();
    text.split_whitespace().flat_map(str::parse).collect()
}
