//! The grader's end of a launcher.

use super::streams::{Files, ReusedFiles};
use super::wire;
use crate::base::interrupt;
use crate::program::sandbox::launcher::Backend;
use crate::program::sandbox::pipes::through_pipes;
use crate::program::sandbox::{Execution, Extras, Failure, LAUNCHER_ARGUMENT, Spec};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, fchmod};
use std::io::{self, BufReader};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::{net::UnixStream, process::CommandExt};
use std::process::{Child, Command, Stdio};

/// How soon Ctrl-C is noticed.
const PATIENCE: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 50_000_000,
};

/// Has a launcher run one command, and starts a new launcher when the last is spent.
pub struct Client {
    spec: Spec,
    connection: Option<Connection>,
    /// For a warm host.
    reused: Option<ReusedFiles>,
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

impl Backend for Client {
    fn run_with(&mut self, input: &[u8], extras: &Extras<'_>) -> Result<Execution, Failure> {
        if self.spec.warm.is_none() {
            return self.run_on_files(&Files::new(input).map_err(broken)?, extras);
        }
        let reused = match self.reused.take() {
            Some(reused) => reused,
            None => ReusedFiles::new().map_err(broken)?,
        };
        let refilled = reused.refill(input).map_err(broken);
        let execution = refilled.and_then(|()| self.run_on_files(&reused.files, extras));
        self.reused = Some(reused);
        execution
    }

    fn run_piped(&mut self, input: &[u8], extras: &Extras<'_>) -> Result<Execution, Failure> {
        let limits = self.spec.limits;
        let run = |pipes: [OwnedFd; 2]| {
            // The program may run as another user, and open them again as /dev/stdin and
            // /dev/stdout.
            for (pipe, mode) in pipes.iter().zip([0o444, 0o222]) {
                fchmod(pipe, Mode::from_raw_mode(mode)).map_err(|error| broken(error.into()))?;
            }
            self.run_on(pipes.each_ref().map(AsFd::as_fd), extras)
        };
        through_pipes(input, &limits, run).map_err(broken)?
    }
}

impl Client {
    /// Starts no process until the first run.
    pub fn new(spec: Spec) -> Self {
        Self {
            spec,
            connection: None,
            reused: None,
        }
    }

    fn run_on_files(&mut self, files: &Files, extras: &Extras<'_>) -> Result<Execution, Failure> {
        let mut execution = self.run_on(files.descriptors(), extras)?;
        let most_bytes = self.spec.most_output_bytes(&execution);
        execution.stdout = files.output(most_bytes).map_err(broken)?;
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
