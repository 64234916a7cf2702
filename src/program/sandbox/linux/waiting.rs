//! Tells what a run waits for, from the system call that each of its threads is in.

use super::processes::{Snapshot, number_in, own_cpu};
use crate::program::sandbox::activity::{Activity, Reading};
use libc::c_long;
use std::fs::{self, File};
use std::os::unix::fs::{FileExt, MetadataExt};

/// The JVM's own threads, whose timers never make a program print.
const HOUSEKEEPERS: [&str; 7] = [
    "VM ",
    "C1 Compiler",
    "C2 Compiler",
    "G1 ",
    "Common-Cleaner",
    "Monitor Deflati",
    "Sweeper thread",
];
const MAX_POLLED: u64 = 64;

/// Calls that only some architectures have. On the others, these numbers are no call's.
#[cfg(target_arch = "x86_64")]
const OLD_CALLS: [c_long; 3] = [libc::SYS_poll, libc::SYS_select, libc::SYS_epoll_wait];
#[cfg(not(target_arch = "x86_64"))]
const OLD_CALLS: [c_long; 3] = [-2, -3, -4];
const POLL: c_long = OLD_CALLS[0];
const SELECT: c_long = OLD_CALLS[1];
const EPOLL_WAIT: c_long = OLD_CALLS[2];

/// What the processes are doing, whose stdin is the pipe with this inode.
pub fn activity(snapshot: &Snapshot, stdin: u64) -> Activity {
    if snapshot.0.is_empty() || snapshot.is_busy() {
        return Activity::Busy;
    }
    let (mut reading, mut reads) = (Reading::default(), false);
    for process in &snapshot.0 {
        for thread in process.each_thread().filter(|thread| !thread.has_ended()) {
            let folder = format!("/proc/{}/task/{}", process.pid, thread.pid);
            let thread = Thread { folder, stdin };
            let Ok(line) = fs::read_to_string(thread.path("syscall")) else {
                return Activity::Unknown;
            };
            let Some((call, args)) = parse(&line) else {
                return Activity::Busy;
            };
            reading.has_timer |= has_timer(call, args) && !thread.is_a_housekeeper();
            if thread.awaits_stdin(call, args) {
                reads = true;
                let sleeps = number_in(&thread.path("status"), "\nvoluntary_ctxt_switches:");
                reading.sleeps += sleeps.unwrap_or_default();
            }
        }
    }
    // Threads are looked at one after another. This comes last, so that it shows if any has run.
    reading.cpu = snapshot.0.iter().filter_map(|one| own_cpu(one.pid)).sum();
    match reads {
        true => Activity::Reading(reading),
        false => Activity::Idle,
    }
}

/// A call's number and its arguments, unless the thread is running.
fn parse(line: &str) -> Option<(c_long, [u64; 6])> {
    let mut words = line.split_whitespace();
    let call = words.next()?.parse().ok()?;
    let mut next = || u64::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok();
    Some((call, std::array::from_fn(|_| next().unwrap_or_default())))
}

/// Whether the call may end with nothing else having happened.
fn has_timer(call: c_long, args: [u64; 6]) -> bool {
    let is_finite = |milliseconds: u64| milliseconds as i32 >= 0;
    match call {
        libc::SYS_read | libc::SYS_readv | libc::SYS_write | libc::SYS_writev => false,
        libc::SYS_wait4 | libc::SYS_waitid => false,
        POLL => is_finite(args[2]),
        EPOLL_WAIT | libc::SYS_epoll_pwait => is_finite(args[3]),
        libc::SYS_ppoll => args[2] != 0,
        libc::SYS_futex => args[3] != 0,
        SELECT | libc::SYS_pselect6 => args[4] != 0,
        _ => true,
    }
}

struct Thread {
    folder: String,
    stdin: u64,
}

impl Thread {
    fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }

    fn is_a_housekeeper(&self) -> bool {
        let name = fs::read_to_string(self.path("comm")).unwrap_or_default();
        HOUSEKEEPERS.iter().any(|start| name.starts_with(start))
    }

    fn awaits_stdin(&self, call: c_long, [first, second, ..]: [u64; 6]) -> bool {
        match call {
            libc::SYS_read | libc::SYS_readv => self.is_stdin(first as i32),
            EPOLL_WAIT | libc::SYS_epoll_pwait | libc::SYS_epoll_pwait2 => {
                let watched = fs::read_to_string(self.path(&format!("fdinfo/{}", first as i32)));
                watched.is_ok_and(|list| list.contains(&format!(" ino:{:x} ", self.stdin)))
            }
            // Each entry of the list starts with its descriptor.
            POLL | libc::SYS_ppoll => (0..second.min(MAX_POLLED)).any(|at| {
                let entry = first.wrapping_add(at * size_of::<libc::pollfd>() as u64);
                self.int_at(entry).is_some_and(|one| self.is_stdin(one))
            }),
            // The set has a bit for each descriptor.
            SELECT | libc::SYS_pselect6 if first > 0 => {
                let set = self.int_at(second).unwrap_or_default();
                (0..32).any(|bit| set >> bit & 1 == 1 && self.is_stdin(bit))
            }
            _ => false,
        }
    }

    /// A program may have copied its stdin, or opened it anew.
    fn is_stdin(&self, descriptor: i32) -> bool {
        let file = fs::metadata(self.path(&format!("fd/{descriptor}")));
        file.is_ok_and(|file| file.ino() == self.stdin)
    }

    fn int_at(&self, address: u64) -> Option<i32> {
        let (memory, mut bytes) = (File::open(self.path("mem")).ok()?, [0; 4]);
        memory.read_exact_at(&mut bytes, address).ok()?;
        Some(i32::from_ne_bytes(bytes))
    }
}
