//! A program in a process group of its own, through POSIX's calls and BSD's `wait4`.

#![allow(unsafe_code)]

use crate::base::limits::{Kib, Limits};
use crate::program::sandbox::both_ends::BothEnds;
use crate::program::sandbox::waited::cpu_time;
use crate::program::sandbox::{End, stack_bytes};
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::{ChildStderr, Command, Stdio};
use std::time::Duration;

/// The unit of `ru_maxrss`.
const PEAK_UNIT_BYTES: u64 = if cfg!(target_vendor = "apple") {
    1
} else {
    1024
};
/// More than a pipe holds. A process that has left the group could write for ever.
const MAX_LAST_READS: usize = 64;

/// A running program. It is killed, with its group, when this is dropped.
pub struct Group {
    /// `None` once it has been collected, as its number may then be another's.
    leader: Option<libc::pid_t>,
    /// `None` once it has no writer left.
    stderr: Option<ChildStderr>,
}

/// What the program used, with the children that it waited for.
pub struct Usage {
    pub end: End,
    pub cpu: Duration,
    /// 0 where it cannot be told from the grader's own.
    pub peak: Kib,
}

impl Group {
    /// Starts `command` in a session of its own, with the limits that the kernel can hold.
    pub fn start(mut command: Command, limits: &Limits) -> io::Result<Self> {
        let cpu_seconds = limits.cutoff().as_secs() + 1;
        let wanted = [
            (libc::RLIMIT_CORE, 0, true),
            (libc::RLIMIT_CPU, cpu_seconds, true),
            (libc::RLIMIT_STACK, stack_bytes(limits), false),
        ];
        // SAFETY: between fork and exec this only makes system calls, on values of its own.
        unsafe {
            command.pre_exec(move || {
                for (resource, value, is_hard) in wanted {
                    let mut limit: libc::rlimit = std::mem::zeroed();
                    libc::getrlimit(resource, &raw mut limit);
                    limit.rlim_cur = limit.rlim_max.min(value as libc::rlim_t);
                    if is_hard {
                        limit.rlim_max = limit.rlim_cur;
                    }
                    libc::setrlimit(resource, &raw const limit);
                }
                checked(libc::setsid())
            });
        }
        let mut child = command.stderr(Stdio::piped()).spawn()?;
        Ok(Self {
            leader: Some(child.id() as libc::pid_t),
            stderr: child.stderr.take(),
        })
    }

    /// Whether its first process has ended. That is not collected, so the group keeps its number.
    pub fn has_ended(&self) -> io::Result<bool> {
        let Some(leader) = self.leader else {
            return Ok(true);
        };
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: all zeroes is a valid siginfo_t, and the pointer is to a live one.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            let id = leader as libc::id_t;
            checked(libc::waitid(libc::P_PID, id, &raw mut info, options))?;
            Ok(info.si_signo != 0)
        }
    }

    /// Waits at most about `patience` for something on stderr. Returns whether anything came.
    pub fn read_stderr(&mut self, kept: &mut BothEnds, patience: Duration) -> bool {
        let Some(pipe) = &mut self.stderr else {
            std::thread::sleep(patience.min(Duration::from_micros(500)));
            return false;
        };
        let mut watched = libc::pollfd {
            fd: pipe.as_raw_fd(),
            events: libc::POLLIN,
            revents: 0,
        };
        let milliseconds = patience.as_micros().div_ceil(1000) as libc::c_int;
        // SAFETY: the pointer is to one live pollfd.
        if unsafe { libc::poll(&raw mut watched, 1, milliseconds) } <= 0 {
            return false;
        }
        let mut buffer = [0; 64 * 1024];
        match pipe.read(&mut buffer) {
            Ok(length @ 1..) => kept.push(&buffer[..length]),
            Ok(0) | Err(_) => self.stderr = None,
        }
        self.stderr.is_some()
    }

    /// Kills what is left of the group, and takes what is left of its stderr.
    pub fn finish(mut self, kept: &mut BothEnds) -> io::Result<Usage> {
        let usage = self.collect()?;
        for _ in 0..MAX_LAST_READS {
            if !self.read_stderr(kept, Duration::ZERO) {
                break;
            }
        }
        Ok(usage)
    }

    fn collect(&mut self) -> io::Result<Usage> {
        let leader = self.leader.take().ok_or(io::ErrorKind::NotFound)?;
        let mut status = 0;
        // SAFETY: all zeroes is a valid rusage, and the pointers are to live values. The leader is
        // our child and has not been collected, so the group of its number is its own.
        let (usage, own) = unsafe {
            let [mut usage, mut own]: [libc::rusage; 2] = std::mem::zeroed();
            libc::killpg(leader, libc::SIGKILL);
            while let Err(error) = checked(libc::wait4(leader, &raw mut status, 0, &raw mut usage))
            {
                if error.kind() != io::ErrorKind::Interrupted {
                    return Err(error);
                }
            }
            libc::getrusage(libc::RUSAGE_SELF, &raw mut own);
            (usage, own)
        };
        // A child's peak starts at what it had as a copy of the grader.
        let is_its_own = usage.ru_maxrss > own.ru_maxrss;
        let peak = if is_its_own { usage.ru_maxrss } else { 0 };
        Ok(Usage {
            end: End::of_status(status),
            cpu: cpu_time(&usage),
            peak: Kib::from_bytes(peak as u64 * PEAK_UNIT_BYTES),
        })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.collect();
    }
}

fn checked(result: libc::c_int) -> io::Result<()> {
    match result {
        ..0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
