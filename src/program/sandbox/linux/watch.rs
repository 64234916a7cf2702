//! One run: starts the program, drains its stderr and holds it to its limits.

use super::cpu::CpuMeter;
use super::spawn::Spawner;
use super::stderr::Stderr;
use super::tree::{Tree, Usage};
use crate::base::limits::{Kib, Limits};
use crate::program::sandbox::{Breach, Execution, Failure};
use anyhow::Context;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

/// How often the processes are measured. A run that ends sooner is measured only at its end.
pub const TICK: Duration = Duration::from_millis(5);
/// How many wall limits a run may take while it is kept waiting for a CPU.
const STARVATION_FACTOR: u32 = 50;

/// The measurements taken while the program runs.
struct Meter<'a> {
    limits: &'a Limits,
    stdout: &'a OwnedFd,
    started: Instant,
    last_tick: Instant,
    /// Wall time, less what the program spent waiting for a CPU.
    charged: Duration,
    cpu: CpuMeter,
    peak_bytes: u64,
}

impl Meter<'_> {
    /// Measures the run, and returns the limit that it has passed, if any.
    fn tick(&mut self, tree: &mut Tree) -> Option<Breach> {
        let limits = self.limits;
        tree.reap();
        let snapshot = tree.snapshot();
        let now = Instant::now();
        let interval = now - self.last_tick;
        self.last_tick = now;

        // Load must not cause a time-out: past the CPU limit, only idle time counts towards the
        // wall limit.
        if now - self.started < limits.time_ms.duration() || !snapshot.is_busy() {
            self.charged += interval;
        }
        // A late tick means that the machine is busy, and not that the program was.
        let cpu = self
            .cpu
            .tick(&snapshot, &tree.reaped, interval.min(TICK * 2));
        self.peak_bytes = self
            .peak_bytes
            .max(snapshot.memory(limits.memory_mib.bytes()));

        if let Some(breach) = self.size_breach() {
            Some(breach)
        } else if snapshot.threads() > limits.processes {
            Some(Breach::Processes)
        } else if cpu > limits.cutoff() {
            Some(Breach::Cpu)
        } else if self.charged > limits.wall() {
            Some(Breach::Wall)
        } else {
            None
        }
    }

    fn size_breach(&self) -> Option<Breach> {
        let output_bytes = rustix::fs::fstat(self.stdout).map_or(0, |file| file.st_size as u64);
        if output_bytes > self.limits.output_mib.bytes() {
            Some(Breach::Output)
        } else if self.peak_bytes > self.limits.memory_mib.bytes() {
            Some(Breach::Memory)
        } else {
            None
        }
    }

    fn is_starved(&self) -> bool {
        self.last_tick - self.started > self.limits.wall() * STARVATION_FACTOR
    }
}

/// Waits for at most `most`, and tells which of the descriptors have something to read.
pub fn wait<const N: usize>(
    descriptors: [BorrowedFd<'_>; N],
    most: Duration,
) -> anyhow::Result<[bool; N]> {
    let mut watched = descriptors.map(|one| PollFd::from_borrowed_fd(one, PollFlags::IN));
    match poll(&mut watched, Some(&Timespec::try_from(most)?)) {
        Ok(_) | Err(Errno::INTR) => Ok(watched.map(|one| !one.revents().is_empty())),
        Err(error) => Err(error.into()),
    }
}

/// Runs the program once. Returns `None` if the grader has gone. The caller ends whatever is still
/// running.
pub fn run(
    spawner: &mut Spawner,
    tree: &mut Tree,
    limits: &Limits,
    [stdin, stdout]: &[OwnedFd; 2],
    lifeline: &UnixStream,
) -> anyhow::Result<Option<Execution>> {
    let mut stderr = Stderr::new()?;
    let child = spawner.spawn(&[stdin.as_fd(), stdout.as_fd(), stderr.writer.as_fd()])?;
    tree.main = Some((child.pid, None));
    tree.reaped = Usage::default();

    let started = Instant::now();
    let mut meter = Meter {
        limits,
        stdout,
        started,
        last_tick: started,
        charged: Duration::ZERO,
        cpu: CpuMeter::default(),
        peak_bytes: 0,
    };
    let mut breach = None;
    while breach.is_none() {
        if meter.is_starved() {
            let advice =
                "the machine is so busy that the program got no CPU; grade again with fewer --jobs";
            return Err(Failure::Machine(advice.to_owned()).into());
        }
        let [program_ended, grader_gone, stderr_ready] = wait(
            [child.pidfd.as_fd(), lifeline.as_fd(), stderr.reader.as_fd()],
            TICK.saturating_sub(meter.last_tick.elapsed()),
        )?;
        if grader_gone {
            return Ok(None);
        }
        if program_ended {
            break;
        }
        if stderr_ready {
            stderr.pull();
        }
        if meter.last_tick.elapsed() >= TICK {
            breach = meter.tick(tree);
        }
    }

    tree.end_all();
    meter.peak_bytes = meter.peak_bytes.max(tree.reaped.peak_bytes);
    Ok(Some(Execution {
        end: tree
            .main
            .and_then(|(_, end)| end)
            .context("the program's exit status was lost")?,
        breach: breach.or_else(|| meter.size_breach()),
        cpu: meter.cpu.finish(&tree.reaped),
        peak: Kib::from_bytes(meter.peak_bytes),
        is_warm: false,
        stdout: Vec::new(),
        stderr: stderr.take(),
        outbox: Default::default(),
    }))
}
