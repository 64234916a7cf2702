//! Runs trusted programs with what any Unix has: for macOS, and for Linux before 5.3. Each is
//! started straight from the grader, and a thread watches it.
//!
//! Without `/proc`, a running program cannot be measured. [`Containment::caveat`] says what that
//! loses.
//!
//! [`Containment::caveat`]: crate::record::Containment::caveat

#![allow(unsafe_code)]

use super::posix::{Stderr, Stdout, Usage, set_hard, set_soft, stack_bytes, unseen_overrun, wait4};
use super::{Breach, End, Execution, Extras, Failure, Spec, WorkingDir, delivery};
use crate::base::interrupt;
use crate::base::limits::{Kib, Limits};
use anyhow::{Context, ensure};
use rustix::process::{self, Pid, Resource, Signal, WaitId, WaitIdOptions};
use std::io::{self, PipeReader};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// The pause between two looks at a program is this part of its age, within these bounds.
const PAUSE_DIVISOR: u32 = 16;
const MIN_PAUSE: Duration = Duration::from_micros(100);
const MAX_PAUSE: Duration = Duration::from_millis(2);

/// The thread that watches a program. Dropping this ends both.
pub struct Watcher {
    thread: Option<JoinHandle<anyhow::Result<Execution>>>,
    must_stop: Arc<AtomicBool>,
    /// The thread holds the other end.
    lifeline: PipeReader,
}

impl Watcher {
    /// It becomes readable when the run ends.
    pub fn end_signal(&self) -> BorrowedFd<'_> {
        self.lifeline.as_fd()
    }

    pub fn has_ended(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn stop(&self) {
        self.must_stop.store(true, Ordering::Relaxed);
    }

    pub fn wait(mut self) -> anyhow::Result<Execution> {
        let joined = self.thread.take().and_then(|thread| thread.join().ok());
        joined.context("the thread that watched the program has failed")?
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.stop();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

pub fn start(
    spec: &Spec,
    [stdin, stdout]: [BorrowedFd<'_>; 2],
    extras: &Extras<'_>,
) -> anyhow::Result<Watcher> {
    let is_plain = spec.confinement.is_none() && spec.warm.is_none();
    ensure!(is_plain, Failure::OldKernel);
    let (program, args) = spec.argv.split_first().context("the command is empty")?;
    let mut command = Command::new(program);
    command.args(args).args(&extras.args).env_clear();
    let mut scratch = None;
    if spec.working_dir == WorkingDir::Inherited {
        ensure!(extras.files.is_empty(), Failure::FilesForCommand);
    } else {
        let made = tempfile::Builder::new().prefix("tilejudge-").tempdir();
        let folder = scratch.insert(made.context("cannot make a scratch folder")?);
        delivery::deliver(extras.files.iter().copied(), extras.outbox, folder.path())
            .context("cannot write a case's files")?;
        let start = folder.path().join(extras.folder.unwrap_or_default());
        command.current_dir(spec.working_dir.kept().unwrap_or(&start));
        command.envs(["HOME", "TMPDIR"].map(|name| (name, folder.path())));
    }
    let (stderr, stdout) = (Stderr::new()?, stdout.try_clone_to_owned()?);
    command
        .envs(spec.env.iter().cloned())
        .stdin(stdin.try_clone_to_owned()?)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.writer.try_clone()?);
    let (limits, outbox) = (spec.limits, extras.outbox.map(str::to_owned));
    let group = Group::start(command, limits)
        .with_context(|| format!("cannot start {}", program.display()))?;

    let must_stop = Arc::new(AtomicBool::new(false));
    let (flag, stdout) = (must_stop.clone(), Stdout::new(stdout));
    let (wall, (lifeline, held)) = (
        (!extras.is_in_dialogue).then_some(limits.wall()),
        io::pipe()?,
    );
    let thread = Some(std::thread::Builder::new().spawn(move || {
        let mut execution = watch(group, &stdout, stderr, &limits, wall, &flag)?;
        if let (Some(scratch), Some(name)) = (scratch, outbox) {
            let outbox = scratch.path().join(name);
            delivery::collect(&outbox, limits.output_mib, &mut execution);
        }
        drop(held);
        Ok(execution)
    })?);
    Ok(Watcher {
        thread,
        must_stop,
        lifeline,
    })
}

/// Waits until the program ends or passes a limit that can be seen from outside.
fn watch(
    mut group: Group,
    stdout: &Stdout,
    mut stderr: Stderr,
    limits: &Limits,
    wall: Option<Duration>,
    must_stop: &AtomicBool,
) -> anyhow::Result<Execution> {
    let started = Instant::now();
    let mut is_overdue = false;
    while !group.has_ended()? && !is_overdue && stdout.size_breach(0, limits).is_none() {
        ensure!(!interrupt::requested(), Failure::Interrupted);
        if must_stop.load(Ordering::Relaxed) {
            break;
        }
        if !stderr.pull() {
            std::thread::sleep((started.elapsed() / PAUSE_DIVISOR).clamp(MIN_PAUSE, MAX_PAUSE));
        }
        // It may have ended in time while the grader was suspended.
        is_overdue = wall.is_some_and(|wall| started.elapsed() > wall) && !group.has_ended()?;
    }
    let (end, usage) = group.end()?;
    let cpu = usage.cpu;
    // A child's peak starts at what it had as a copy of the grader.
    let peak = Some(usage.peak_bytes).filter(|&peak| peak > own_usage().peak_bytes);
    let peak = peak.unwrap_or(0);

    let breach = if let Some(breach) = stdout.size_breach(peak, limits) {
        Some(breach)
    } else if cpu >= limits.cutoff() {
        Some(Breach::Cpu)
    } else {
        is_overdue
            .then(|| unseen_overrun(cpu, Duration::ZERO, limits))
            .transpose()?
    };
    Ok(Execution {
        end,
        breach,
        cpu,
        peak: Kib::from_bytes(peak),
        stderr: stderr.take(),
        ..Execution::that_printed("")
    })
}

fn own_usage() -> Usage {
    // SAFETY: all zeroes is a valid rusage, and the pointer is to a live one.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &raw mut usage);
        usage.into()
    }
}

/// A program in a process group of its own, which is killed when this is dropped. It holds the
/// leader's id until that is collected, as the number may then be another's.
struct Group(Option<Pid>);

impl Group {
    /// Starts `command` in a session of its own, with the limits that the kernel can hold.
    fn start(mut command: Command, limits: Limits) -> io::Result<Self> {
        let prepare = move || {
            let _ = set_hard(Resource::Core, 0);
            let _ = set_hard(Resource::Cpu, limits.cutoff().as_secs() + 1);
            let _ = set_soft(Resource::Stack, stack_bytes(&limits));
            Ok(process::setsid().map(drop)?)
        };
        // SAFETY: between fork and exec this only makes system calls, on values of its own.
        unsafe { command.pre_exec(prepare) };
        Ok(Self(Some(Pid::from_child(&command.spawn()?))))
    }

    /// Whether its first process has ended. That is not collected, so the group keeps its number.
    fn has_ended(&self) -> io::Result<bool> {
        let leader = WaitId::Pid(self.0.ok_or(io::ErrorKind::NotFound)?);
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(leader, options)?.is_some())
    }

    /// Kills what is left of it, and collects its leader.
    fn end(&mut self) -> io::Result<(End, Usage)> {
        let leader = self.0.take().ok_or(io::ErrorKind::NotFound)?;
        let _ = process::kill_process_group(leader, Signal::KILL);
        wait4(leader.as_raw_pid(), 0).map(|(_, end, usage)| (end, usage))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
