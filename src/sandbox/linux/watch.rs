//! One run: feeds the program, drains it and holds it to its limits.

use super::spawn::Spawner;
use super::tree::{Tree, Usage};
use crate::record::Kib;
use crate::sandbox::{Breach, Execution, Spec};
use anyhow::Context;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;
use rustix::pipe::{PipeFlags, pipe_with};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

/// How often the processes are measured. A run that ends sooner is not measured at all.
const TICK: Duration = Duration::from_millis(5);
/// What is kept of stderr, and of the stdout of a run that broke a limit.
const EXCERPT_BYTES: usize = 16 * 1024;
/// How many wall limits a run may take while it is kept waiting for a CPU.
const STARVATION_FACTOR: u32 = 50;

struct Feed<'a> {
    pipe: Option<OwnedFd>,
    rest: &'a [u8],
}

impl Feed<'_> {
    fn push(&mut self) {
        let Some(pipe) = &self.pipe else { return };
        match rustix::io::write(pipe, self.rest) {
            Ok(written) if written < self.rest.len() => self.rest = &self.rest[written..],
            Err(Errno::AGAIN | Errno::INTR) => {}
            // All is written, or the program has closed its stdin, which it may.
            _ => self.pipe = None,
        }
    }
}

struct Drain {
    pipe: Option<OwnedFd>,
    kept: Vec<u8>,
    keep: usize,
    total: u64,
}

impl Drain {
    /// Also returns the end that the program writes to.
    fn new(keep: usize) -> rustix::io::Result<(Self, OwnedFd)> {
        let (ours, theirs) = pipe_with(PipeFlags::CLOEXEC)?;
        Ok((Self { pipe: Some(ours), kept: Vec::new(), keep, total: 0 }, theirs))
    }

    /// Reads once, which blocks unless the pipe is ready or has no writer left.
    fn pull(&mut self) {
        let mut buffer = [std::mem::MaybeUninit::uninit(); 64 * 1024];
        match self.pipe.as_ref().map(|pipe| rustix::io::read(pipe, &mut buffer)) {
            Some(Ok((bytes, _))) if !bytes.is_empty() => {
                self.total += bytes.len() as u64;
                self.kept.extend_from_slice(&bytes[..bytes.len().min(self.keep - self.kept.len())]);
            }
            Some(Err(Errno::INTR)) => {}
            _ => self.pipe = None,
        }
    }

    /// Takes what is left in the pipe, without waiting for writers that may have escaped.
    fn finish(&mut self) -> rustix::io::Result<()> {
        if let Some(pipe) = &self.pipe {
            fcntl_setfl(pipe, OFlags::NONBLOCK)?;
        }
        while self.pipe.is_some() {
            self.pull();
        }
        Ok(())
    }
}

/// The measurements taken while the program runs.
struct Meter<'a> {
    spec: &'a Spec,
    started: Instant,
    last_tick: Instant,
    /// Wall time, less what the program spent waiting for a CPU.
    charged: Duration,
    seen: Usage,
}

impl Meter<'_> {
    fn tick(&mut self, tree: &mut Tree) -> Option<Breach> {
        let limits = &self.spec.limits;
        tree.reap();
        let (snapshot, now) = (tree.snapshot(), Instant::now());
        let elapsed = now - self.started;
        // Load must not cause a time-out: past the CPU limit, only idle time counts towards the wall limit.
        if elapsed < limits.time_ms.duration() || !snapshot.is_busy() {
            self.charged += now - self.last_tick;
        }
        self.last_tick = now;
        self.seen.cpu = self.seen.cpu.max(tree.reaped.cpu + snapshot.cpu());
        self.seen.peak_bytes = self.seen.peak_bytes.max(snapshot.memory(limits.memory_mib.bytes()));
        let breaches = [
            (self.seen.peak_bytes > limits.memory_mib.bytes(), Breach::Memory),
            (snapshot.threads() > limits.processes, Breach::Processes),
            (self.seen.cpu > self.spec.cutoff, Breach::Cpu),
            (self.charged > limits.wall() || elapsed > limits.wall() * STARVATION_FACTOR, Breach::Wall),
        ];
        breaches.into_iter().find_map(|(is_over, breach)| is_over.then_some(breach))
    }
}

/// `None` if the grader has gone. The caller ends whatever is still running.
pub fn run(
    spawner: &mut Spawner,
    tree: &mut Tree,
    spec: &Spec,
    input: &[u8],
    lifeline: &UnixStream,
) -> anyhow::Result<Option<Execution>> {
    let most_output = spec.limits.output_mib.bytes();
    let (their_stdin, our_stdin) = pipe_with(PipeFlags::CLOEXEC)?;
    fcntl_setfl(&our_stdin, OFlags::NONBLOCK)?;
    let mut feed = Feed { pipe: Some(our_stdin), rest: input };
    feed.push();
    let ((mut stdout, their_stdout), (mut stderr, their_stderr)) =
        (Drain::new(most_output as usize)?, Drain::new(EXCERPT_BYTES)?);

    let child = spawner.spawn([their_stdin, their_stdout, their_stderr])?;
    (tree.main, tree.reaped) = (Some((child.pid, None)), Usage::default());
    let started = Instant::now();
    let mut meter = Meter { spec, started, last_tick: started, charged: Duration::ZERO, seen: Usage::default() };
    let flood = |stdout: &Drain| (stdout.total > most_output).then_some(Breach::Output);

    let mut breach = None;
    while breach.is_none() {
        // The lifeline stands in for a closed pipe, with no events asked for.
        let watch = |pipe: &'_ Option<OwnedFd>, events| pipe.as_ref().map_or(PollFlags::empty(), |_| events);
        let mut watched = [(&feed.pipe, PollFlags::OUT), (&stdout.pipe, PollFlags::IN), (&stderr.pipe, PollFlags::IN)]
            .map(|(pipe, events)| {
                PollFd::from_borrowed_fd(pipe.as_ref().map_or(lifeline.as_fd(), AsFd::as_fd), watch(pipe, events))
            })
            .to_vec();
        watched.extend([PollFd::new(&child.pidfd, PollFlags::IN), PollFd::new(lifeline, PollFlags::IN)]);
        match poll(&mut watched, Some(&Timespec::try_from(TICK.saturating_sub(meter.last_tick.elapsed()))?)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let [can_write, has_stdout, has_stderr, has_ended, grader_gone] =
            std::array::from_fn(|at| !watched[at].revents().is_empty());
        if grader_gone {
            return Ok(None);
        }
        if has_ended {
            break;
        }
        if can_write {
            feed.push();
        }
        if has_stdout {
            stdout.pull();
        }
        if has_stderr {
            stderr.pull();
        }
        breach = flood(&stdout);
        if breach.is_none() && meter.last_tick.elapsed() >= TICK {
            breach = meter.tick(tree);
        }
    }

    tree.end_all();
    stdout.finish()?;
    stderr.finish()?;
    let peak_bytes = meter.seen.peak_bytes.max(tree.reaped.peak_bytes);
    let breach = breach.or(flood(&stdout)).or((peak_bytes > spec.limits.memory_mib.bytes()).then_some(Breach::Memory));
    if breach.is_some() {
        stdout.kept.truncate(EXCERPT_BYTES);
    }
    Ok(Some(Execution {
        end: tree.main.and_then(|(_, end)| end).context("the program's exit status was lost")?,
        breach,
        cpu: meter.seen.cpu.max(tree.reaped.cpu),
        peak: Kib::from_bytes(peak_bytes),
        stdout: stdout.kept,
        stderr: stderr.kept,
    }))
}
