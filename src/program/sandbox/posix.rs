//! What both launchers need of the system: errors, limits, a child's end, and its stderr.

#![allow(unsafe_code)]

use super::{Breach, End, Failure, Scarce};
use crate::base::interrupt;
use crate::base::limits::{Limits, Mib};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::OwnedFd;
use std::time::Duration;

/// The unit of `ru_maxrss`.
const PEAK_UNIT_BYTES: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// What is kept of stderr. A compiler's first error is at the start, and a traceback at the end,
/// with a deep stack trace after it.
const HEAD_BYTES: usize = 16 * 1024;
const TAIL_BYTES: usize = 96 * 1024;
const BYTES_AT_A_TIME: u64 = 64 * 1024;
/// More than a pipe holds. A process that has got away could write for ever.
const MAX_LAST_READS: usize = 64;

/// Turns the -1 of a system call into its error.
pub fn checked<T: Default + PartialOrd>(result: T) -> io::Result<T> {
    match result < T::default() {
        true => Err(io::Error::last_os_error()),
        false => Ok(result),
    }
}

/// Tells a machine that has run short of something from a kernel that refuses.
impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        if let Some(failure) = error.downcast_ref::<Self>() {
            return failure.clone();
        }
        let code = error.chain().find_map(|cause| {
            if let Some(errno) = cause.downcast_ref::<rustix::io::Errno>() {
                return Some(errno.raw_os_error());
            }
            cause.downcast_ref::<io::Error>()?.raw_os_error()
        });
        let scarce = match code {
            _ if interrupt::requested() => return Self::Interrupted,
            Some(libc::EMFILE | libc::ENFILE) => Scarce::Descriptors,
            Some(libc::EAGAIN) => Scarce::Processes,
            Some(libc::ENOMEM) => Scarce::Memory,
            Some(libc::EFBIG) => Scarce::FileSize,
            _ => return Self::Sandbox(format!("{error:#}")),
        };
        Self::Shortage(format!("{error:#}"), scarce)
    }
}

pub fn set_soft(resource: Resource, wanted: u64) -> rustix::io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
    setrlimit(resource, Rlimit { current, maximum })
}

pub fn set_hard(resource: Resource, wanted: u64) -> rustix::io::Result<()> {
    let maximum = Some(wanted.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    let current = maximum;
    setrlimit(resource, Rlimit { current, maximum })
}

/// The soft limit on a program's stack.
pub fn stack_bytes(limits: &Limits) -> u64 {
    /// Each thread reserves this much too, which the kernel refuses if it is more than the machine
    /// has.
    const MAX_STACK: Mib = Mib(2048);
    limits.memory_mib.min(MAX_STACK).bytes()
}

/// A program's stdout, if that is a file. A pipe is let go of, so that whoever reads it sees when
/// the program closes it.
pub struct Stdout(Option<File>);

impl Stdout {
    pub fn new(stream: OwnedFd) -> Self {
        let is_file = |file: &File| file.metadata().is_ok_and(|found| found.is_file());
        Self(Some(File::from(stream)).filter(is_file))
    }

    /// The limit on output or on memory, if a run has passed one.
    pub fn size_breach(&self, peak_bytes: u64, limits: &Limits) -> Option<Breach> {
        let size = self.0.as_ref().and_then(|file| file.metadata().ok());
        match size.is_some_and(|file| file.len() > limits.output_mib.bytes()) {
            true => Some(Breach::Output),
            false => (peak_bytes > limits.memory_mib.bytes()).then_some(Breach::Memory),
        }
    }
}

/// The breach of a program that has reached the wall limit, where nothing shows what it waited for.
/// `others` is the CPU time of whatever it talked to.
pub fn unseen_overrun(cpu: Duration, others: Duration, limits: &Limits) -> Result<Breach, Failure> {
    /// With this part of the wall limit as CPU time, it was working, and not waiting.
    const WORKING_DIVISOR: u32 = 10;
    if cpu > limits.time_ms.duration() {
        Ok(Breach::Cpu)
    } else if cpu + others > limits.wall() / WORKING_DIVISOR {
        let (cpu, wall) = (cpu.into(), limits.wall().into());
        Err(Failure::MaybeStarved { cpu, wall })
    } else {
        Ok(Breach::Wall)
    }
}

/// What processes have used, with the children that they waited for.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub peak_bytes: u64,
    /// Minor page faults.
    pub faults: u64,
}

impl From<libc::rusage> for Usage {
    fn from(usage: libc::rusage) -> Self {
        let span = |of: libc::timeval| Duration::new(of.tv_sec as u64, of.tv_usec as u32 * 1000);
        Self {
            cpu: span(usage.ru_utime) + span(usage.ru_stime),
            peak_bytes: usage.ru_maxrss as u64 * PEAK_UNIT_BYTES,
            faults: usage.ru_minflt as u64,
        }
    }
}

/// Collects a child that has ended. Its id is 0 if `WNOHANG` finds none.
pub fn wait4(pid: libc::pid_t, options: libc::c_int) -> io::Result<(libc::pid_t, End, Usage)> {
    let mut status = 0;
    // SAFETY: all zeroes is a valid rusage.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the right types.
    match checked(unsafe { libc::wait4(pid, &raw mut status, options, &raw mut usage) }) {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => wait4(pid, options),
        found if libc::WIFEXITED(status) => {
            Ok((found?, End::Exited(libc::WEXITSTATUS(status)), usage.into()))
        }
        found => Ok((found?, End::Signalled(libc::WTERMSIG(status)), usage.into())),
    }
}

/// The pipe that is a program's stderr. With the writing end held open here, nobody is woken when
/// the program closes it.
pub struct Stderr {
    pub reader: PipeReader,
    pub writer: PipeWriter,
    kept: Vec<u8>,
}

impl Stderr {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        Ok(Self {
            reader,
            writer,
            kept: Vec::new(),
        })
    }

    /// Reads a little, without waiting. Returns whether anything came.
    pub fn pull(&mut self) -> bool {
        if self.kept.len() > HEAD_BYTES + 2 * TAIL_BYTES {
            self.kept.drain(HEAD_BYTES..self.kept.len() - TAIL_BYTES);
        }
        let before = self.kept.len();
        // An empty pipe is an error, which loses nothing that was read before it.
        let mut some = (&self.reader).take(BYTES_AT_A_TIME);
        let _ = some.read_to_end(&mut self.kept);
        self.kept.len() > before
    }

    /// Both ends of what has been written since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        let _ = (0..MAX_LAST_READS).all(|_| self.pull());
        std::mem::take(&mut self.kept)
    }
}
