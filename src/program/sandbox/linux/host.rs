//! A warm host: started once, asked for each run, and stopped in between.
//!
//! Whatever is out of the ordinary here is an error. That ends the launcher and the host, and the
//! grader runs the input cold. `docs/warm-starts.md` has the protocol.

use super::cpu::own_cpu;
use super::spawn::{Child, Spawner};
use super::stderr::Stderr;
use super::tree::{Snapshot, Tree};
use super::watch::{TICK, wait};
use crate::base::limits::{Kib, Limits, Mib};
use crate::program::sandbox::{Allowance, End, Execution};
use anyhow::{Context, bail, ensure};
use rustix::fs::{OFlags, SeekFrom, fcntl_setfl, ftruncate, seek};
use rustix::io::fcntl_dupfd_cloexec;
use rustix::process::{Signal, kill_process};
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

/// A host gets stdin, stdout, stderr, the two pipes, and perhaps the Landlock rules.
const HOST_DESCRIPTORS: RawFd = 6;
const MAX_REPLY_BYTES: usize = 80;

/// A host that is waiting for a request.
pub struct Host {
    process: Child,
    requests: PipeWriter,
    replies: PipeReader,
    stdin: OwnedFd,
    stdout: OwnedFd,
    stderr: Stderr,
    allowance: Allowance,
    output_limit: Mib,
    /// Its CPU time when it last replied. All that it takes after that is the next run's.
    cpu_before: Duration,
    peak: Kib,
}

/// What a host says of a run. One that forks passes on the kernel's figures for its child.
struct Done {
    code: i32,
    childs_cpu: Duration,
    childs_peak: Kib,
}

impl Done {
    fn parse(reply: &str) -> Option<Self> {
        let numbers = reply.strip_prefix("done ")?.split_whitespace();
        let numbers: Vec<u32> = numbers.map(str::parse).collect::<Result<_, _>>().ok()?;
        let (code, microseconds, peak) = match numbers[..] {
            [code] => (code, 0, 0),
            [code, microseconds, peak] => (code, microseconds, peak),
            _ => return None,
        };
        Some(Self {
            code: code.try_into().ok()?,
            childs_cpu: Duration::from_micros(microseconds.into()),
            childs_peak: Kib(peak),
        })
    }
}

impl Host {
    /// Starts a host, and waits until it is ready. All of its runs have this stdin and stdout.
    pub fn start(
        spawner: &mut Spawner,
        tree: &mut Tree,
        limits: &Limits,
        allowance: Allowance,
        [stdin, stdout]: &[OwnedFd; 2],
        lifeline: &UnixStream,
    ) -> anyhow::Result<Self> {
        let (their_requests, requests) = std::io::pipe()?;
        let (replies, their_replies) = std::io::pipe()?;
        fcntl_setfl(&requests, OFlags::NONBLOCK)?;
        let stderr = Stderr::new()?;
        let mut further = vec![their_requests.as_fd(), their_replies.as_fd()];
        further.extend(spawner.ruleset().map(AsFd::as_fd));
        let further: Vec<_> = (further.into_iter())
            .map(|descriptor| fcntl_dupfd_cloexec(descriptor, HOST_DESCRIPTORS))
            .collect::<Result<_, _>>()?;
        let mut streams = vec![stdin.as_fd(), stdout.as_fd(), stderr.writer.as_fd()];
        streams.extend(further.iter().map(AsFd::as_fd));

        let mut host = Self {
            process: spawner.spawn(&streams)?,
            requests,
            replies,
            stdin: stdin.try_clone()?,
            stdout: stdout.try_clone()?,
            stderr,
            allowance,
            output_limit: limits.output_mib,
            cpu_before: Duration::ZERO,
            peak: Kib(0),
        };
        let to_start = Allowance {
            cpu: limits.time_ms.duration(),
            wall: limits.wall(),
            ..allowance
        };
        let reply = host.await_reply(tree, &to_start, lifeline)?;
        ensure!(reply == "ready\n", "the host did not get ready");
        host.cpu_before = host.cpu()?;
        host.stderr.take();
        Ok(host)
    }

    /// Runs the program once, on what its stdin holds now.
    pub fn run(
        &mut self,
        args: &[String],
        tree: &mut Tree,
        lifeline: &UnixStream,
    ) -> anyhow::Result<Execution> {
        let mut reply = self.ask(args, tree, lifeline)?;
        if reply == "again\n" {
            self.forget_run()?;
            reply = self.ask(args, tree, lifeline)?;
        }
        let allowance = self.allowance;
        // Nothing measures it until the next request.
        kill_process(self.process.pid, Signal::STOP)?;
        let done = Done::parse(&reply).context("the host's reply makes no sense")?;

        let snapshot = tree.snapshot();
        ensure!(snapshot.processes().len() == 1, "a process was left behind");
        self.check(&snapshot, &allowance)?;
        let cpu_before = self.cpu_before;
        self.cpu_before = self.cpu()?;
        let cpu = self.cpu_before.saturating_sub(cpu_before) + done.childs_cpu;
        self.peak = self.read_peak().context("the host has gone")?;
        let peak = self.peak.max(done.childs_peak);
        let most = Kib::from_bytes(allowance.memory.bytes());
        ensure!(cpu <= allowance.cpu && peak <= most, "it came near a limit");
        Ok(Execution {
            end: End::Exited(done.code),
            cpu,
            peak,
            is_warm: true,
            stderr: self.stderr.take(),
            ..Execution::that_printed("")
        })
    }

    /// Whether it has grown so large that a new one would leave a run more room.
    pub fn is_worn(&self) -> bool {
        self.peak > Kib::from_bytes(self.allowance.memory.bytes() / 4 * 3)
    }

    fn ask(
        &mut self,
        args: &[String],
        tree: &mut Tree,
        lifeline: &UnixStream,
    ) -> anyhow::Result<String> {
        let words: String = args.iter().flat_map(|word| [word, "\0"]).collect();
        let length = u32::try_from(words.len())?.to_be_bytes();
        self.requests
            .write_all(&[&length, words.as_bytes()].concat())?;
        kill_process(self.process.pid, Signal::CONT)?;
        let allowance = self.allowance;
        self.await_reply(tree, &allowance, lifeline)
    }

    /// Makes the streams and the clock as they were before the last run.
    fn forget_run(&mut self) -> anyhow::Result<()> {
        ftruncate(&self.stdout, 0)?;
        for stream in [&self.stdin, &self.stdout] {
            seek(stream, SeekFrom::Start(0))?;
        }
        self.stderr.take();
        self.cpu_before = self.cpu()?;
        Ok(())
    }

    fn await_reply(
        &mut self,
        tree: &mut Tree,
        allowance: &Allowance,
        lifeline: &UnixStream,
    ) -> anyhow::Result<String> {
        let started = Instant::now();
        let mut last_tick = started;
        let mut reply = Vec::new();
        while !reply.ends_with(b"\n") {
            let watched = [
                self.process.pidfd.as_fd(),
                lifeline.as_fd(),
                self.stderr.reader.as_fd(),
                self.replies.as_fd(),
            ];
            let [host_ended, grader_gone, stderr_ready, reply_ready] =
                wait(watched, TICK.saturating_sub(last_tick.elapsed()))?;
            if host_ended || grader_gone {
                bail!("the host has given up");
            }
            if stderr_ready {
                self.stderr.pull();
            }
            if reply_ready {
                let mut buffer = [0; MAX_REPLY_BYTES];
                let length = self.replies.read(&mut buffer)?;
                reply.extend_from_slice(&buffer[..length]);
                ensure!(length > 0 && reply.len() < MAX_REPLY_BYTES, "no reply came");
            }
            if last_tick.elapsed() >= TICK {
                last_tick = Instant::now();
                ensure!(started.elapsed() <= allowance.wall, "it took too long");
                self.check(&tree.snapshot(), allowance)?;
            }
        }
        Ok(String::from_utf8(reply)?)
    }

    /// Fails if the run has gone past its allowance, or has started a process.
    fn check(&self, snapshot: &Snapshot, allowance: &Allowance) -> anyhow::Result<()> {
        const HOST_AND_ITS_CHILD: usize = 2;
        let processes = snapshot.processes();
        let cpu: Duration = processes.iter().filter_map(|one| own_cpu(one.pid)).sum();
        let memory = allowance.memory.bytes();
        let output = rustix::fs::fstat(&self.stdout)?.st_size as u64;
        let is_within = processes.len() <= HOST_AND_ITS_CHILD
            && snapshot.threads() <= allowance.threads
            && cpu <= self.cpu_before + allowance.cpu
            && snapshot.memory(memory) <= memory
            && output <= self.output_limit.bytes();
        ensure!(is_within, "it came near a limit");
        Ok(())
    }

    fn cpu(&self) -> anyhow::Result<Duration> {
        own_cpu(self.process.pid.as_raw_nonzero().get()).context("the host has gone")
    }

    /// The most that it has had resident since it started.
    fn read_peak(&self) -> Option<Kib> {
        let path = format!("/proc/{}/status", self.process.pid.as_raw_nonzero());
        let status = std::fs::read_to_string(path).ok()?;
        let (_, rest) = status.split_once("\nVmHWM:")?;
        rest.split_whitespace().next()?.parse().ok().map(Kib)
    }
}
