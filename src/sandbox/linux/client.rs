//! The grader's end of a launcher.

use super::{access, wire};
use crate::interrupt;
use crate::record::Limits;
use crate::sandbox::{Confinement, Execution, Failure, LAUNCHER_ARGUMENT, Shields, Spec, Workplace, system_paths};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::io::{self, BufReader};
use std::os::fd::OwnedFd;
use std::os::unix::{net::UnixStream, process::CommandExt};
use std::process::{Child, Command, Stdio};

/// How soon Ctrl-C is noticed.
const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };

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
        let connection = Self { socket: BufReader::new(ours), keeper };
        wire::send(connection.socket.get_ref(), [&wire::encode(spec)?])?;
        Ok(connection)
    }

    /// `None` if a stop is requested first.
    fn exchange(&mut self, input: &[u8]) -> io::Result<Option<wire::Reply>> {
        // A launcher that could not set itself up has closed its end, after a reply that says why.
        let _ = wire::send(self.socket.get_ref(), [input]);
        while !interrupt::requested() {
            match poll(&mut [PollFd::new(self.socket.get_ref(), PollFlags::IN)], Some(&PATIENCE)) {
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
    pub fn new(spec: Spec) -> Self {
        Self { spec, connection: None }
    }

    pub fn run(&mut self, input: &[u8]) -> Result<Execution, Failure> {
        let broken = |error: io::Error| match error.kind() {
            _ if interrupt::requested() => Failure::Interrupted,
            io::ErrorKind::UnexpectedEof => Failure::Sandbox("the sandbox's launcher was killed".to_owned()),
            _ => Failure::Sandbox(format!("the sandbox's launcher failed: {error}")),
        };
        let mut connection = self.connection.take().map_or_else(|| Connection::open(&self.spec), Ok).map_err(broken)?;
        let reply = connection.exchange(input).map_err(broken)?.ok_or(Failure::Interrupted)?;
        self.connection = (!reply.spent).then_some(connection);
        reply.execution.map_err(Failure::Sandbox)
    }
}

/// The strongest set-up that runs a shell here. Fails if none of them confines files.
pub fn probe() -> Result<Shields, Failure> {
    let landlock = access::abi_version();
    let mut first_failure = None;
    for (namespaces, seccomp) in [(true, true), (true, false), (false, true), (false, false)] {
        if !namespaces && landlock == 0 {
            break;
        }
        let (shields, limits) = (Shields { namespaces, seccomp, landlock }, Limits::default());
        let spec = Spec {
            argv: ["/bin/sh", "-c", ":"].map(Into::into).into(),
            env: Vec::new(),
            limits,
            cutoff: limits.time_ms.duration(),
            workplace: Workplace::Scratch,
            confinement: Some(Confinement { shields, readable: system_paths() }),
        };
        match Launcher::new(spec).run(b"") {
            Ok(execution) if execution.succeeded() => return Ok(shields),
            Ok(execution) => first_failure.get_or_insert(format!("a shell {}", execution.end)),
            Err(Failure::Sandbox(reason)) => first_failure.get_or_insert(reason),
            Err(interrupted) => return Err(interrupted),
        };
    }
    Err(Failure::Sandbox(format!(
        "neither user namespaces nor Landlock work here, so files cannot be confined ({}); if you trust every submission, pass --no-sandbox",
        first_failure.unwrap_or_default()
    )))
}
