//! The grader's end of a launcher.

use super::streams::{self, Files};
use super::wire;
use crate::interrupt;
use crate::sandbox::{Breach, Execution, Extras, Failure, LAUNCHER_ARGUMENT, Spec};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::io::{self, BufReader};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::{net::UnixStream, process::CommandExt};
use std::process::{Child, Command, Stdio};

/// How soon Ctrl-C is noticed.
const PATIENCE: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 50_000_000,
};
/// What is kept of the stdout of a run that broke a limit.
const EXCERPT_BYTES: u64 = 16 * 1024;

/// Runs one command on any number of inputs. When it is dropped, no process of its own is left.
pub struct Launcher {
    spec: Spec,
    connection: Option<Connection>,
}

struct Connection {
    /// Also the lifeline: when it closes, for whatever reason, the launcher ends the run.
    socket: BufReader<UnixStream>,
    keeper: Child,
}

impl Connection {
    fn open(spec: &Spec) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let keeper = Command::new("/proc/self/exe")
            .arg0("tilejudge")
            .arg(LAUNCHER_ARGUMENT)
            .env_clear()
            .envs(std::env::var_os("TMPDIR").map(|folder| ("TMPDIR", folder)))
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let connection = Self {
            socket: BufReader::new(ours),
            keeper,
        };
        wire::send(connection.socket.get_ref(), [&wire::encode(spec)?])?;
        Ok(connection)
    }

    /// Asks for one run and waits for it. Returns `None` if a stop is requested first.
    fn exchange(
        &mut self,
        streams: [BorrowedFd<'_>; 2],
        extras: &Extras<'_>,
    ) -> io::Result<Option<wire::Reply>> {
        match wire::send_request(self.socket.get_ref(), streams, extras) {
            // A launcher that could not set itself up has closed its end, after a reply that says
            // why.
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::BrokenPipe | io::ErrorKind::ConnectionReset
                ) => {}
            sent => sent?,
        }
        while !interrupt::requested() {
            match poll(
                &mut [PollFd::new(self.socket.get_ref(), PollFlags::IN)],
                Some(&PATIENCE),
            ) {
                Ok(0) | Err(rustix::io::Errno::INTR) => {}
                Ok(_) => return wire::receive_reply(&mut self.socket).map(Some),
                Err(error) => return Err(error.into()),
            }
        }
        Ok(None)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(std::net::Shutdown::Both);
        let _ = self.keeper.wait();
    }
}

impl Launcher {
    /// Starts no process until the first run.
    pub fn new(spec: Spec) -> Self {
        Self {
            spec,
            connection: None,
        }
    }

    /// Runs the command as `command < input > output` would.
    pub fn run(&mut self, input: &[u8]) -> Result<Execution, Failure> {
        self.run_with(input, &Extras::default())
    }

    /// As `run`, with arguments and files.
    pub fn run_with(&mut self, input: &[u8], extras: &Extras<'_>) -> Result<Execution, Failure> {
        let files = Files::new(input).map_err(broken)?;
        let mut execution = self.run_on(files.descriptors(), extras)?;
        let most_bytes = if execution.breach.is_some() {
            EXCERPT_BYTES
        } else {
            self.spec.limits.output_mib.bytes()
        };
        execution.stdout = files.output(most_bytes).map_err(broken)?;
        Ok(execution)
    }

    /// Runs the command as `cat input | command | cat` would.
    pub fn run_piped(&mut self, input: &[u8], extras: &Extras<'_>) -> Result<Execution, Failure> {
        let limit = self.spec.limits.output_mib;
        let run = |pipes: [OwnedFd; 2]| self.run_on(pipes.each_ref().map(AsFd::as_fd), extras);
        let (execution, stdout) = streams::through_pipes(input, limit, run).map_err(broken)?;
        let mut execution = execution?;
        if stdout.len() as u64 > limit.bytes() {
            execution.breach = Some(Breach::Output);
        }
        execution.stdout = stdout;
        Ok(execution)
    }

    fn run_on(
        &mut self,
        streams: [BorrowedFd<'_>; 2],
        extras: &Extras<'_>,
    ) -> Result<Execution, Failure> {
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => Connection::open(&self.spec).map_err(broken)?,
        };
        let reply = connection
            .exchange(streams, extras)
            .map_err(broken)?
            .ok_or(Failure::Interrupted)?;
        if !reply.spent {
            self.connection = Some(connection);
        }
        reply.execution
    }
}

fn broken(error: io::Error) -> Failure {
    match error.kind() {
        _ if interrupt::requested() => Failure::Interrupted,
        io::ErrorKind::UnexpectedEof | io::ErrorKind::ConnectionReset => {
            Failure::Machine("the sandbox's launcher was killed; grade again".to_owned())
        }
        _ => super::failure(&anyhow::Error::new(error).context("the sandbox's launcher failed")),
    }
}
