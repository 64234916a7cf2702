//! The grader's end of a launcher. It makes a run's stdin and stdout, so that the launcher never
//! holds an input or an output.

use super::watch::readable;
use super::wire::{self, Message, Reply};
use crate::base::interrupt;
use crate::program::sandbox::activity::Activity;
use crate::program::sandbox::{Execution, Extras, Failure, LAUNCHER_ARGUMENT, Spec};
use anyhow::ensure;
use rustix::fs::{MemfdFlags, Mode, OFlags, SealFlags, memfd_create};
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Seek};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::{fs::FileExt, net::UnixStream, process::CommandExt};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// How soon Ctrl-C is noticed.
const PATIENCE: Duration = Duration::from_millis(50);

/// Has a launcher run one command, and starts a new launcher when the last is spent.
pub struct Client {
    tilejudge: &'static str,
    connection: Option<Connection>,
    /// A warm host's stdin and stdout, and that stdin open for writing. The host shares their
    /// positions, so they can be refilled from outside.
    hosts_files: Option<[File; 3]>,
}

impl Client {
    pub fn new(tilejudge: &'static str) -> Self {
        Self {
            tilejudge,
            connection: None,
            hosts_files: None,
        }
    }

    /// Asks for one run, which has then begun.
    pub fn start<'a>(
        &'a mut self,
        spec: &Spec,
        streams: [BorrowedFd<'_>; 2],
        extras: &Extras<'_>,
    ) -> anyhow::Result<Run<'a>> {
        let connection = match self.connection.take() {
            Some(connection) => connection,
            None => Connection::open(self.tilejudge, spec).map_err(broken)?,
        };
        unless_closed(wire::send_request(
            connection.socket.get_ref(),
            streams,
            extras,
        ))?;
        Ok(Run {
            client: self,
            connection,
            reply: None,
        })
    }

    /// Two regular files in memory, which behave as those of `./a < in > out` do.
    pub fn files(&mut self, spec: &Spec, input: &[u8]) -> io::Result<[File; 2]> {
        let make = |name, flags| memfd_create(name, MemfdFlags::CLOEXEC | flags).map(File::from);
        if spec.warm.is_none() {
            let stdin = make("stdin", MemfdFlags::ALLOW_SEALING)?;
            stdin.write_all_at(input, 0)?;
            // Unlike the plain seal on writing, this one lets a program map the file as shared.
            let seals = SealFlags::FUTURE_WRITE | SealFlags::GROW | SealFlags::SHRINK;
            rustix::fs::fcntl_add_seals(&stdin, seals)?;
            return Ok([stdin, make("stdout", MemfdFlags::empty())?]);
        }
        let [stdin, stdout, feed] = match &mut self.hosts_files {
            Some(files) => files,
            none => {
                let feed = make("stdin", MemfdFlags::empty())?;
                rustix::fs::fchmod(&feed, Mode::from_raw_mode(0o444))?;
                let stdin = File::open(format!("/proc/self/fd/{}", feed.as_raw_fd()))?;
                none.insert([stdin, make("stdout", MemfdFlags::empty())?, feed])
            }
        };
        feed.write_all_at(input, 0)?;
        feed.set_len(input.len() as u64)?;
        stdout.set_len(0)?;
        for mut file in [&*stdin, stdout] {
            file.rewind()?;
            rustix::fs::fcntl_setfl(file, OFlags::empty())?;
        }
        Ok([stdin.try_clone()?, stdout.try_clone()?])
    }
}

/// A run that a launcher has been asked for.
pub struct Run<'a> {
    client: &'a mut Client,
    connection: Connection,
    reply: Option<Reply>,
}

impl Run<'_> {
    /// It becomes readable when the run ends, unless `look` has seen that.
    pub fn end_signal(&self) -> BorrowedFd<'_> {
        self.connection.socket.get_ref().as_fd()
    }

    /// `None` if it has ended.
    pub fn look(&mut self) -> anyhow::Result<Option<Activity>> {
        if self.reply.is_none() {
            self.connection.ask(wire::LOOK)?;
            match self.connection.await_message()? {
                Message::Seen(activity) => return Ok(Some(activity)),
                Message::Ended(reply) => self.reply = Some(reply),
            }
        }
        Ok(None)
    }

    pub fn stop(&self) -> anyhow::Result<()> {
        self.connection.ask(wire::STOP)
    }

    pub fn wait(mut self) -> anyhow::Result<Execution> {
        let message = self.reply.map(|reply| Ok(Message::Ended(reply)));
        let Message::Ended(reply) = message.unwrap_or_else(|| self.connection.await_message())?
        else {
            anyhow::bail!("the sandbox has answered what it was not asked");
        };
        if !reply.spent {
            self.client.connection = Some(self.connection);
        }
        Ok(reply.execution?)
    }
}

struct Connection {
    /// Also the lifeline: when it closes, the launcher ends the run.
    socket: BufReader<UnixStream>,
    keeper: Child,
}

impl Connection {
    fn open(tilejudge: &str, spec: &Spec) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let keeper = Command::new(tilejudge)
            .arg0("tilejudge")
            .arg(LAUNCHER_ARGUMENT)
            .env_clear()
            .envs(std::env::var_os("TMPDIR").map(|folder| ("TMPDIR", folder)))
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let socket = BufReader::new(ours);
        let connection = Self { socket, keeper };
        wire::send(connection.socket.get_ref(), spec)?;
        Ok(connection)
    }

    fn ask(&self, byte: u8) -> anyhow::Result<()> {
        unless_closed(wire::send_byte(self.socket.get_ref(), byte))
    }

    fn await_message(&mut self) -> anyhow::Result<Message> {
        loop {
            ensure!(!interrupt::requested(), Failure::Interrupted);
            let has_some = !self.socket.buffer().is_empty();
            if has_some || readable([self.socket.get_ref().as_fd()], PATIENCE)? == [true] {
                return wire::receive(&mut self.socket).map_err(broken);
            }
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(std::net::Shutdown::Both);
        let _ = self.keeper.wait();
    }
}

/// A launcher that is spent, or could not set itself up, has left its reply to be read.
fn unless_closed(sent: io::Result<()>) -> anyhow::Result<()> {
    let is_closed = |kind| matches!(kind, ErrorKind::BrokenPipe | ErrorKind::ConnectionReset);
    match sent {
        Err(error) if !is_closed(error.kind()) => Err(broken(error)),
        _ => Ok(()),
    }
}

fn broken(error: io::Error) -> anyhow::Error {
    match error.kind() {
        _ if interrupt::requested() => Failure::Interrupted.into(),
        ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset => Failure::LauncherKilled.into(),
        _ => anyhow::Error::new(error).context("the sandbox failed"),
    }
}
