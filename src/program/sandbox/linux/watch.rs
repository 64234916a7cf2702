//! One run: starts the program, drains its stderr and holds it to its limits.

use super::cpu::CpuMeter;
use super::spawn::Spawner;
use super::tree::Tree;
use super::waiting::activity;
use super::wire::{self, Message, Order};
use crate::base::limits::Kib;
use crate::program::sandbox::posix::{Stderr, Stdout};
use crate::program::sandbox::{Breach, Execution, Failure, Spec};
use anyhow::{Context, Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
use std::io::Read;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

/// How often the processes are measured. A run that ends sooner is measured only at its end.
const TICK: Duration = Duration::from_millis(5);
/// How many wall limits a run may take while it is kept waiting for a CPU.
const STARVATION_FACTOR: u32 = 50;

/// Waits for at most `most`, and tells which of the descriptors have something to read.
pub fn readable<const N: usize>(descriptors: [BorrowedFd; N], most: Duration) -> Result<[bool; N]> {
    let mut watched = descriptors.map(|one| PollFd::from_borrowed_fd(one, PollFlags::IN));
    match poll(&mut watched, Some(&Timespec::try_from(most)?)) {
        Ok(_) | Err(Errno::INTR) => Ok(watched.map(|one| !one.revents().is_empty())),
        Err(error) => Err(error.into()),
    }
}

/// Calls `spawn` while this process keeps to `core`, which its child then inherits.
fn on_core<T>(core: Option<usize>, spawn: impl FnOnce() -> Result<T>) -> Result<T> {
    let Some((core, usual)) = core.and_then(|core| Some((core, sched_getaffinity(None).ok()?)))
    else {
        return spawn();
    };
    let mut only = CpuSet::new();
    only.set(core);
    // It only saves time, so the kernel may refuse.
    let _ = sched_setaffinity(None, &only);
    let spawned = spawn();
    let _ = sched_setaffinity(None, &usual);
    spawned
}

/// What a launcher needs for any run, cold or warm.
pub struct Watch<'a> {
    pub spec: &'a Spec,
    pub spawner: Spawner,
    pub tree: Tree,
    /// The socket to the grader.
    pub socket: &'a UnixStream,
}

/// What ends a wait.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// What was awaited has become readable.
    Ready,
    Tick,
    /// The grader has sent this byte.
    Asked(u8),
}

impl Watch<'_> {
    /// Drains stderr for at most one tick. Fails if the grader has gone.
    pub fn wait_a_tick(&self, awaited: BorrowedFd, stderr: &mut Stderr) -> Result<Event> {
        let (started, mut socket) = (Instant::now(), self.socket);
        loop {
            let watched = [awaited, socket.as_fd(), stderr.reader.as_fd()];
            let [is_ready, is_asked, stderr_ready] =
                readable(watched, TICK.saturating_sub(started.elapsed()))?;
            if stderr_ready {
                stderr.pull();
            }
            if is_asked {
                let mut byte = [0];
                ensure!(socket.read_exact(&mut byte).is_ok(), Failure::Interrupted);
                return Ok(Event::Asked(byte[0]));
            } else if is_ready {
                return Ok(Event::Ready);
            } else if started.elapsed() >= TICK {
                return Ok(Event::Tick);
            }
        }
    }

    /// Runs the program once. After an error, the caller ends whatever is still running.
    pub fn run(&mut self, order: &Order, [stdin, stdout]: [OwnedFd; 2]) -> Result<Execution> {
        let limits = &self.spec.limits;
        let mut stderr = Stderr::new()?;
        let streams = [stdin.as_fd(), stdout.as_fd(), stderr.writer.as_fd()];
        let (pid, pidfd) = on_core(order.core, || self.spawner.spawn(&order.args, &streams))?;
        self.tree.begin_run(pid);
        let (stdin, stdout) = (rustix::fs::fstat(stdin)?.st_ino, Stdout::new(stdout));

        let started = Instant::now();
        let (mut age, mut wall_time) = (Duration::ZERO, Duration::ZERO);
        let (mut cpu_meter, mut peak_bytes, mut breach) = (CpuMeter::default(), 0, None);
        while breach.is_none() {
            ensure!(age <= limits.wall() * STARVATION_FACTOR, Failure::Starved);
            let event = self.wait_a_tick(pidfd.as_fd(), &mut stderr)?;
            if let Event::Ready | Event::Asked(wire::STOP) = event {
                break;
            }
            self.tree.reap();
            let snapshot = self.tree.snapshot();
            if event == Event::Asked(wire::LOOK) {
                wire::send(self.socket, &Message::Seen(activity(&snapshot, stdin)))?;
            }
            let interval = started.elapsed() - age;
            age += interval;
            // Load must not cause a time-out: past the CPU limit, only idle time counts towards the
            // wall limit.
            if !order.is_in_dialogue && (age < limits.time_ms.duration() || !snapshot.is_busy()) {
                wall_time += interval;
            }
            // A late tick means that the machine is busy, and not that the program was.
            let cpu = cpu_meter.tick(&snapshot, &self.tree.reaped, interval.min(TICK * 2));
            peak_bytes = peak_bytes.max(snapshot.memory(limits.memory_mib.bytes()));
            breach = (stdout.size_breach(peak_bytes, limits))
                .or((snapshot.threads() > limits.processes).then_some(Breach::Processes))
                .or((cpu > limits.cutoff()).then_some(Breach::Cpu))
                .or((wall_time > limits.wall()).then_some(Breach::Wall));
        }

        self.tree.end_all();
        peak_bytes = peak_bytes.max(self.tree.reaped.peak_bytes);
        Ok(Execution {
            end: self
                .tree
                .end
                .context("the program's exit status was lost")?,
            breach: breach.or_else(|| stdout.size_breach(peak_bytes, limits)),
            cpu: cpu_meter.finish(&self.tree.reaped),
            peak: Kib::from_bytes(peak_bytes),
            stderr: stderr.take(),
            ..Execution::that_printed("")
        })
    }
}
