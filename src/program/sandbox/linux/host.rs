//! A warm host: started once, asked for each run, and stopped in between.
//!
//! | Descriptor | Holds |
//! |---|---|
//! | 0, 1 | Files in memory. Before each run, the grader refills stdin, empties stdout and rewinds both |
//! | 2 | Stderr |
//! | 3 | Requests: a length in 4 bytes, big-endian, then that many bytes of arguments, each ended by a zero byte |
//! | 4 | Replies, each a line in one write: `ready` once, then `done CODE` for each run. A host that forks adds its child's CPU time in µs and peak memory in KiB. `again` asks for the input once more |
//! | 5 | The Landlock rules, if there are any |
//!
//! A host that cannot serve a program or a run simply exits. That, like all else that is out of the
//! ordinary here, is an error. It ends the launcher and the host, and the input is run cold.

use super::processes::{self, Snapshot, own_cpu};
use super::watch::{Event, Watch};
use crate::base::limits::{Kib, Mib};
use crate::program::sandbox::posix::Stderr;
use crate::program::sandbox::{Allowance, End, Execution};
use anyhow::{Context, Result, bail, ensure};
use rustix::fs::{OFlags, SeekFrom, fcntl_setfl, ftruncate, seek};
use rustix::io::fcntl_dupfd_cloexec;
use rustix::process::{Pid, Signal, kill_process};
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd, RawFd};
use std::time::{Duration, Instant};

const HOST_DESCRIPTORS: RawFd = 6;
const MAX_REPLY_BYTES: usize = 80;

/// A host that is waiting for a request.
pub struct Host {
    pid: Pid,
    requests: PipeWriter,
    replies: PipeReader,
    /// Stdin and stdout.
    streams: [OwnedFd; 2],
    stderr: Stderr,
    allowance: Allowance,
    output_limit: Mib,
    /// Its CPU time when it last replied. All that it takes after that is the next run's.
    cpu_before: Duration,
    peak_bytes: u64,
}

impl Host {
    /// Starts a host, and waits until it is ready. All of its runs have this stdin and stdout.
    pub fn start(watch: &mut Watch, allowance: Allowance, streams: [OwnedFd; 2]) -> Result<Self> {
        let limits = &watch.spec.limits;
        let (their_requests, requests) = std::io::pipe()?;
        let (replies, their_replies) = std::io::pipe()?;
        fcntl_setfl(&requests, OFlags::NONBLOCK)?;
        let stderr = Stderr::new()?;
        let mut further = vec![their_requests.as_fd(), their_replies.as_fd()];
        further.extend(watch.spawner.ruleset.as_ref().map(AsFd::as_fd));
        let further: Vec<_> = (further.into_iter())
            .map(|descriptor| fcntl_dupfd_cloexec(descriptor, HOST_DESCRIPTORS))
            .collect::<Result<_, _>>()?;
        let mut all = Vec::from(streams.each_ref().map(AsFd::as_fd));
        all.push(stderr.writer.as_fd());
        all.extend(further.iter().map(AsFd::as_fd));
        let (pid, _) = watch.spawner.spawn(&[], &all)?;
        // The host's end must show as the end of its replies.
        drop((further, their_replies));

        let mut host = Self {
            pid,
            requests,
            replies,
            streams,
            stderr,
            allowance: Allowance {
                cpu: limits.time_ms.duration(),
                wall: limits.wall(),
                ..allowance
            },
            output_limit: limits.output_mib,
            cpu_before: Duration::ZERO,
            peak_bytes: 0,
        };
        let reply = host.await_reply(watch)?;
        ensure!(reply == "ready\n", "the host cannot serve this program");
        host.allowance = allowance;
        host.take_cpu()?;
        host.stderr.take();
        Ok(host)
    }

    /// Runs the program once, on what its stdin holds now.
    pub fn run(&mut self, args: &[String], watch: &mut Watch) -> Result<Execution> {
        let words: String = args.iter().flat_map(|word| [word, "\0"]).collect();
        let request = [&u32::try_from(words.len())?.to_be_bytes(), words.as_bytes()].concat();
        self.requests.write_all(&request)?;
        kill_process(self.pid, Signal::CONT)?;
        let mut reply = self.await_reply(watch)?;
        if reply == "again\n" {
            self.forget_run()?;
            self.requests.write_all(&request)?;
            reply = self.await_reply(watch)?;
        }
        // Nothing measures it until the next request.
        kill_process(self.pid, Signal::STOP)?;
        let (code, childs_microseconds, childs_kib) = match numbers_of_done(&reply).as_deref() {
            Some(&[code]) => (code, 0, 0),
            Some(&[code, microseconds, kib]) => (code, microseconds, kib),
            _ => bail!("the host cannot serve this run"),
        };

        let snapshot = watch.tree.snapshot();
        ensure!(snapshot.0.len() == 1, "a process was left behind");
        self.check(&snapshot)?;
        let cpu = self.take_cpu()? + Duration::from_micros(childs_microseconds.into());
        let own_peak = processes::peak_bytes(self.pid.as_raw_pid());
        self.peak_bytes = own_peak.context("the host has gone")?;
        let peak = Kib::from_bytes(self.peak_bytes).max(Kib(childs_kib));
        let most = Kib::from_bytes(self.allowance.memory.bytes());
        let is_within = cpu <= self.allowance.cpu && peak <= most;
        ensure!(is_within, "it came near a limit");
        Ok(Execution {
            end: End::Exited(code.try_into()?),
            cpu,
            peak,
            is_warm: true,
            stderr: self.stderr.take(),
            ..Execution::that_printed("")
        })
    }

    /// Whether it has grown so large that a new one would leave a run more room.
    pub fn is_worn(&self) -> bool {
        self.peak_bytes > self.allowance.memory.bytes() / 4 * 3
    }

    /// Makes the streams and the clock as they were before the last run.
    fn forget_run(&mut self) -> Result<()> {
        ftruncate(&self.streams[1], 0)?;
        for stream in &self.streams {
            seek(stream, SeekFrom::Start(0))?;
        }
        self.stderr.take();
        self.take_cpu().map(drop)
    }

    /// It is empty if the host has ended.
    fn await_reply(&mut self, watch: &mut Watch) -> Result<String> {
        let started = Instant::now();
        while watch.wait_a_tick(self.replies.as_fd(), &mut self.stderr)? != Event::Ready {
            ensure!(started.elapsed() <= self.allowance.wall, "it took too long");
            self.check(&watch.tree.snapshot())?;
        }
        let mut reply = [0; MAX_REPLY_BYTES];
        let length = self.replies.read(&mut reply)?;
        Ok(str::from_utf8(&reply[..length])?.to_owned())
    }

    /// Fails if the run has gone past its allowance, or has started a process.
    fn check(&self, snapshot: &Snapshot) -> Result<()> {
        const HOST_AND_ITS_CHILD: usize = 2;
        let cpu: Duration = snapshot.0.iter().filter_map(|one| own_cpu(one.pid)).sum();
        let memory = self.allowance.memory.bytes();
        let output = rustix::fs::fstat(&self.streams[1])?.st_size as u64;
        let is_within = snapshot.0.len() <= HOST_AND_ITS_CHILD
            && snapshot.threads() <= self.allowance.threads
            && cpu <= self.cpu_before + self.allowance.cpu
            && snapshot.memory(memory) <= memory
            && output <= self.output_limit.bytes();
        ensure!(is_within, "it came near a limit");
        Ok(())
    }

    /// Its own CPU time since the last call.
    fn take_cpu(&mut self) -> Result<Duration> {
        let now = own_cpu(self.pid.as_raw_pid()).context("the host has gone")?;
        Ok(now.saturating_sub(std::mem::replace(&mut self.cpu_before, now)))
    }
}

fn numbers_of_done(reply: &str) -> Option<Vec<u32>> {
    let numbers = reply.strip_prefix("done ")?.strip_suffix('\n')?;
    numbers.split(' ').map(|word| word.parse().ok()).collect()
}
