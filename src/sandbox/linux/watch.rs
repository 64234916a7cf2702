//! One run: starts the program, drains its stderr and holds it to its limits.

use super::cpu::CpuMeter;
use super::spawn::Spawner;
use super::tree::{Tree, Usage};
use crate::limits::{Kib, Limits};
use crate::sandbox::{Breach, Execution, Failure};
use anyhow::Context;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;
use rustix::pipe::{PipeFlags, pipe_with};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

/// How often the processes are measured. A run that ends sooner is measured only at its end.
const TICK: Duration = Duration::from_millis(5);
/// How many wall limits a run may take while it is kept waiting for a CPU.
const STARVATION_FACTOR: u32 = 50;

/// Both ends of a program's stderr: a compiler's first error is at the start, and a traceback at
/// the end.
struct Stderr {
    /// `None` once it has no writer left.
    pipe: Option<OwnedFd>,
    kept: Vec<u8>,
}

impl Stderr {
    const HEAD_BYTES: usize = 16 * 1024;
    /// Enough for the line that says what went wrong, and a deep stack trace after it.
    const TAIL_BYTES: usize = 96 * 1024;

    /// Reads once, which blocks unless the pipe is ready or has no writer left.
    fn pull(&mut self) {
        let Some(pipe) = &self.pipe else { return };
        let mut buffer = [std::mem::MaybeUninit::uninit(); 64 * 1024];
        match rustix::io::read(pipe, &mut buffer) {
            Ok((bytes, _)) if !bytes.is_empty() => self.kept.extend_from_slice(bytes),
            Err(Errno::INTR) => {}
            _ => self.pipe = None,
        }
        if self.kept.len() > Self::HEAD_BYTES + 2 * Self::TAIL_BYTES {
            self.kept
                .drain(Self::HEAD_BYTES..self.kept.len() - Self::TAIL_BYTES);
        }
    }

    /// Takes what is left in the pipe, without waiting for writers that may have escaped.
    fn finish(mut self) -> rustix::io::Result<Vec<u8>> {
        if let Some(pipe) = &self.pipe {
            fcntl_setfl(pipe, OFlags::NONBLOCK)?;
        }
        while self.pipe.is_some() {
            self.pull();
        }
        Ok(self.kept)
    }
}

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

/// What has happened since the last look.
struct Events {
    program_ended: bool,
    grader_gone: bool,
    stderr_ready: bool,
}

fn wait(
    pidfd: &OwnedFd,
    lifeline: &UnixStream,
    stderr: &Stderr,
    most: Duration,
) -> anyhow::Result<Events> {
    let mut watched = vec![
        PollFd::new(pidfd, PollFlags::IN),
        PollFd::new(lifeline, PollFlags::IN),
    ];
    if let Some(pipe) = &stderr.pipe {
        watched.push(PollFd::new(pipe, PollFlags::IN));
    }
    match poll(&mut watched, Some(&Timespec::try_from(most)?)) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let is_ready = |at: usize| {
        watched
            .get(at)
            .is_some_and(|watched| !watched.revents().is_empty())
    };
    Ok(Events {
        program_ended: is_ready(0),
        grader_gone: is_ready(1),
        stderr_ready: is_ready(2),
    })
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
    // The launcher keeps the writing end open too, so that it is not woken when the program closes
    // it.
    let (our_stderr, their_stderr) = pipe_with(PipeFlags::CLOEXEC)?;
    let mut stderr = Stderr {
        pipe: Some(our_stderr),
        kept: Vec::new(),
    };
    let child = spawner.spawn([stdin.as_fd(), stdout.as_fd(), their_stderr.as_fd()])?;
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
        let events = wait(
            &child.pidfd,
            lifeline,
            &stderr,
            TICK.saturating_sub(meter.last_tick.elapsed()),
        )?;
        if events.grader_gone {
            return Ok(None);
        }
        if events.program_ended {
            break;
        }
        if events.stderr_ready {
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
        stdout: Vec::new(),
        stderr: stderr.finish()?,
        outbox: Default::default(),
    }))
}
