//! Starts executions and awaits them, through Linux's launcher or the portable one.

use super::activity::Activity;
use super::{Breach, Execution, Extras, Failure, Spec, portable};
use anyhow::Context;
use std::fs::{File, Permissions};
use std::io::{self, Read, Write};
use std::marker::PhantomData;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::{FileExt, PermissionsExt};

/// What is kept of the stdout of a run that broke a limit.
const EXCERPT_BYTES: u64 = 16 * 1024;

/// Runs one command on any number of inputs, one at a time. When it is dropped, no process of its
/// own is left.
pub struct Launcher {
    pub(super) spec: Spec,
    /// `None` for the portable launcher.
    #[cfg(target_os = "linux")]
    linux: Option<super::linux::Client>,
}

/// A program that has been started. It is held to its limits whether or not it is awaited, and is
/// killed if this is dropped.
#[must_use]
pub enum Running<'a> {
    #[cfg(target_os = "linux")]
    Linux(Box<super::linux::Run<'a>>),
    Portable(portable::Watcher, PhantomData<&'a Launcher>),
}

impl Running<'_> {
    /// Waits for its end. What it printed is in the stdout that it was given, and not here.
    pub fn wait(self) -> Result<Execution, Failure> {
        Ok(match self {
            #[cfg(target_os = "linux")]
            Self::Linux(run) => run.wait()?,
            Self::Portable(watcher, _) => watcher.wait()?,
        })
    }

    /// Ends it now, unless it has ended.
    pub(super) fn stop(self) -> Result<Execution, Failure> {
        match &self {
            #[cfg(target_os = "linux")]
            Self::Linux(run) => run.stop()?,
            Self::Portable(watcher, _) => watcher.stop(),
        }
        self.wait()
    }

    /// What it is doing, or `None` if it has ended.
    pub(super) fn look(&mut self) -> Result<Option<Activity>, Failure> {
        Ok(match self {
            #[cfg(target_os = "linux")]
            Self::Linux(run) => run.look()?,
            Self::Portable(watcher, _) => (!watcher.has_ended()).then_some(Activity::Unknown),
        })
    }

    /// When this becomes readable, it is worth a look.
    pub(super) fn end_signal(&self) -> BorrowedFd<'_> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Linux(run) => run.end_signal(),
            Self::Portable(watcher, _) => watcher.end_signal(),
        }
    }
}

impl Launcher {
    /// The best launcher that this machine has. No process is started until the first run.
    pub fn new(spec: Spec) -> Self {
        #[cfg(target_os = "linux")]
        if !super::needs_portable() {
            return Self::linux(spec, "/proc/self/exe");
        }
        Self::portable(spec)
    }

    /// Linux's launcher. `tilejudge` is the path of the program that plays it.
    #[cfg(target_os = "linux")]
    pub fn linux(spec: Spec, tilejudge: &'static str) -> Self {
        let linux = Some(super::linux::Client::new(tilejudge));
        Self { spec, linux }
    }

    /// The launcher that any Unix can have. It refuses what must be confined or started warm.
    pub fn portable(spec: Spec) -> Self {
        Self {
            spec,
            #[cfg(target_os = "linux")]
            linux: None,
        }
    }

    /// Starts the command with this stdin and stdout, which the caller may then close. The output
    /// limit holds only for a file: whoever reads a pipe must count for itself.
    pub fn start(
        &mut self,
        streams: [BorrowedFd<'_>; 2],
        extras: &Extras<'_>,
    ) -> Result<Running<'_>, Failure> {
        let Spec { argv, warm, .. } = &self.spec;
        let how = if warm.is_some() { "warm" } else { "cold" };
        tracing::debug!("running {how}: {argv:?} {:?}", extras.args);
        #[cfg(target_os = "linux")]
        if let Some(client) = &mut self.linux {
            let run = client.start(&self.spec, streams, extras)?;
            return Ok(Running::Linux(run.into()));
        }
        let watcher = portable::start(&self.spec, streams, extras)?;
        Ok(Running::Portable(watcher, PhantomData))
    }

    /// Runs the command as `command < input > output` would.
    pub fn run(&mut self, input: &[u8], extras: &Extras<'_>) -> Result<Execution, Failure> {
        let [stdin, stdout] = self.files(input).context("cannot hold the input")?;
        let running = self.start([stdin.as_fd(), stdout.as_fd()], extras)?;
        let mut execution = running.wait()?;
        let most_bytes = match execution.breach {
            Some(_) => EXCERPT_BYTES,
            None => self.spec.limits.output_mib.bytes(),
        };
        execution.stdout = start_of(&stdout, most_bytes).context("cannot read the output")?;
        Ok(execution)
    }

    /// Runs the command as `cat input | command | cat` would.
    pub fn run_piped(&mut self, input: &[u8], extras: &Extras<'_>) -> Result<Execution, Failure> {
        let (limits, input) = (self.spec.limits, input.to_owned());
        let (most_bytes, is_confined) =
            (limits.output_mib.bytes(), self.spec.confinement.is_some());
        let [stdin, mut feed] = pipe(0o444, is_confined).context("cannot make a pipe")?;
        let [drain, stdout] = pipe(0o222, is_confined).context("cannot make a pipe")?;
        // Neither thread is joined, as a process that has got away may hold its pipe for ever.
        let (sender, receiver) = std::sync::mpsc::channel();
        let thread = std::thread::Builder::new;
        // A program may leave its input unread.
        let write = move || drop(feed.write_all(&input));
        let read = move || {
            let mut output = Vec::new();
            let read = drain.take(most_bytes + 1).read_to_end(&mut output);
            let _ = sender.send(read.map(|_| output));
        };
        let threads = thread().spawn(write).and_then(|_| thread().spawn(read));
        threads.context("cannot start a thread")?;

        let running = self.start([stdin.as_fd(), stdout.as_fd()], extras)?;
        drop((stdin, stdout));
        let mut execution = running.wait()?;
        let output = receiver.recv_timeout(limits.wall()).ok();
        let output = output.context("a process that the program started still holds its stdout")?;
        execution.stdout = output.context("cannot read the output")?;
        if execution.stdout.len() as u64 > most_bytes {
            execution.breach = Some(Breach::Output);
        }
        Ok(execution)
    }

    /// A stdin that holds `input`, and an empty stdout.
    fn files(&mut self, input: &[u8]) -> io::Result<[File; 2]> {
        #[cfg(target_os = "linux")]
        if let Some(client) = &mut self.linux {
            return client.files(&self.spec, input);
        }
        let stdin = tempfile::tempfile()?;
        stdin.write_all_at(input, 0)?;
        Ok([stdin, tempfile::tempfile()?])
    }
}

/// Both ends of a pipe. A confined program may run as another user, so `mode` lets it open its end
/// again, as `/dev/stdin` or `/dev/stdout`.
pub(super) fn pipe(mode: u32, is_confined: bool) -> io::Result<[File; 2]> {
    let (reader, writer) = io::pipe()?;
    let ends = [OwnedFd::from(reader), writer.into()].map(File::from);
    if is_confined {
        ends[0].set_permissions(Permissions::from_mode(mode))?;
    }
    Ok(ends)
}

fn start_of(file: &File, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut start = vec![0; file.metadata()?.len().min(most_bytes) as usize];
    file.read_exact_at(&mut start, 0)?;
    Ok(start)
}
