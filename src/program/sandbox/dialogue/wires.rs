//! The pipes of a dialogue, and the passing on of what is said.
//!
//! The grader keeps each pipe's reading end open, so nobody ever meets a broken pipe. It also decides
//! when a listener sees the end of its input.

use crate::program::sandbox::launcher::pipe;
use crate::record::{Speaker, Transcript};
use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::{Errno, ioctl_fionread};
use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

/// As with problemtools, either side may say this much before the other has to read.
const ROOM: usize = 1 << 20;
const BYTES_AT_A_TIME: usize = 64 * 1024;
/// Either program may open its end again.
const PIPE_MODE: u32 = 0o666;

/// One direction of a dialogue.
pub struct Wire {
    speaker: Speaker,
    /// The reading end of the speaker's stdout, until nobody can write to that.
    source: Option<File>,
    /// The listener's stdin. Unless the wire is relayed, it is the same pipe.
    pub stdin: File,
    /// A writing end of that. While it is held, the listener sees no end of its input.
    sink: Option<File>,
    pub is_relayed: bool,
    /// The kernel has refused it its room.
    pub is_cramped: bool,
    /// The listener has ended, so what is said goes nowhere.
    is_unheard: bool,
    /// Read from `source`, and not yet written to `sink`.
    pending: Vec<u8>,
    pub reads: usize,
    pub bytes_read: usize,
}

pub struct Wires {
    pub to_program: Wire,
    pub to_interactor: Wire,
    pub transcript: Transcript,
}

/// What has ended a wait.
#[derive(Clone, Copy)]
pub struct Woken {
    pub by_traffic: bool,
    pub by_signal: bool,
}

impl Wire {
    /// The wire, and the speaker's stdout.
    pub fn new(speaker: Speaker, is_relayed: bool, is_confined: bool) -> io::Result<(Self, File)> {
        let [source, stdout] = pipe(PIPE_MODE, is_confined)?;
        let (stdin, sink) = if is_relayed {
            let [stdin, sink] = pipe(PIPE_MODE, is_confined)?;
            fcntl_setfl(&source, OFlags::NONBLOCK)?;
            fcntl_setfl(&sink, OFlags::NONBLOCK)?;
            (stdin, Some(sink))
        } else {
            // An interactor may close its stdout to say that there is no more input.
            let held = (speaker == Speaker::Program).then(|| stdout.try_clone());
            (source.try_clone()?, held.transpose()?)
        };
        let wire = Self {
            speaker,
            is_cramped: !is_relayed && !enlarge(&source),
            source: Some(source),
            stdin,
            sink,
            is_relayed,
            is_unheard: false,
            pending: Vec::new(),
            reads: 0,
            bytes_read: 0,
        };
        Ok((wire, stdout))
    }

    /// The descriptors that would let it advance.
    fn awaited(&self) -> impl Iterator<Item = PollFd<'_>> {
        let reads = (self.is_relayed || self.is_unheard) && self.pending.len() < ROOM;
        let source = self.source.as_ref().filter(|_| reads);
        let sink = self.sink.as_ref().filter(|_| !self.pending.is_empty());
        let source = source.map(|source| PollFd::new(source, PollFlags::IN));
        source
            .into_iter()
            .chain(sink.map(|sink| PollFd::new(sink, PollFlags::OUT)))
    }

    /// Records some bytes and passes them on, without waiting.
    fn advance(&mut self, transcript: &mut Transcript) -> io::Result<()> {
        let known = self.pending.len();
        if let Some(source) = self.source.as_ref().filter(|_| known < ROOM) {
            self.pending.reserve(BYTES_AT_A_TIME);
            match rustix::io::read(source, spare_capacity(&mut self.pending)) {
                Ok(0) => self.source = None,
                Ok(count) => {
                    (self.reads, self.bytes_read) = (self.reads + 1, self.bytes_read + count)
                }
                Err(Errno::AGAIN) => {}
                Err(error) => return Err(error.into()),
            }
            // The judge's last words tell how it ended, and a program's are a matter of chance.
            if !self.is_unheard || self.speaker == Speaker::Judge {
                transcript.add(self.speaker, &self.pending[known..]);
            }
        }
        let sink = self.sink.as_ref().filter(|_| !self.is_unheard);
        match sink.map_or(Ok(self.pending.len()), |sink| {
            rustix::io::write(sink, &self.pending)
        }) {
            Ok(written) => drop(self.pending.drain(..written)),
            Err(Errno::AGAIN) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Whether the speaker has closed its stdout, as far as a relayed wire has come.
    pub fn is_closed_by_speaker(&self) -> bool {
        self.source.is_none()
    }

    /// Whether all that was said has reached the listener's stdin.
    pub fn is_delivered(&self) -> bool {
        !self.is_relayed
            || (self.pending.is_empty() && self.source.iter().all(|one| unread(one) == 0))
    }

    /// Whether the listener has read all that was said.
    pub fn is_consumed(&self) -> bool {
        self.is_delivered() && unread(&self.stdin) == 0
    }

    /// Shows the listener the end of its input, if all has been delivered.
    pub fn close_if_delivered(&mut self) {
        if self.is_delivered() {
            self.sink = None;
        }
    }

    /// Takes away what the listener has not read. The speaker must have ended.
    pub fn cut(&mut self) -> io::Result<()> {
        self.sink = None;
        self.stop_delivering()?;
        io::copy(&mut self.stdin, &mut io::sink()).map(drop)
    }

    /// From now on, what is said is thrown away, so that the speaker never waits for room.
    pub fn stop_delivering(&mut self) -> io::Result<()> {
        self.is_unheard = true;
        self.pending.clear();
        Ok(self
            .source
            .iter()
            .try_for_each(|source| fcntl_setfl(source, OFlags::NONBLOCK))?)
    }
}

impl Wires {
    /// Waits at most so long for something to pass on, or for one of the `signals`.
    pub fn relay<'a>(
        &mut self,
        signals: impl Iterator<Item = BorrowedFd<'a>>,
        most: Duration,
    ) -> anyhow::Result<Woken> {
        let mut polled = Vec::from_iter(self.to_interactor.awaited());
        let answers = polled.len();
        polled.extend(self.to_program.awaited());
        let questions = polled.len();
        polled.extend(signals.map(|signal| PollFd::from_borrowed_fd(signal, PollFlags::IN)));
        match poll(&mut polled, Some(&Timespec::try_from(most)?)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let parts = [0..answers, answers..questions, questions..polled.len()];
        let [has_answer, has_question, by_signal] =
            parts.map(|part| polled[part].iter().any(|one| !one.revents().is_empty()));
        if has_answer {
            self.to_interactor.advance(&mut self.transcript)?;
        }
        if has_question {
            self.to_program.advance(&mut self.transcript)?;
        }
        Ok(Woken {
            by_traffic: has_answer || has_question,
            by_signal,
        })
    }

    /// The interactor has ended. What it has not read is taken out of the transcript.
    pub fn stop_answers(&mut self) -> io::Result<()> {
        let wire = &mut self.to_interactor;
        if !wire.is_unheard {
            self.transcript
                .retract(wire.pending.len() + unread(&wire.stdin));
        }
        wire.stop_delivering()
    }

    /// Records what is still in the pipes, once both sides have ended.
    pub fn drain(&mut self) -> anyhow::Result<()> {
        self.to_program.stop_delivering()?;
        self.stop_answers()?;
        // A process that has got away could write for ever.
        for _ in 0..2 * ROOM / BYTES_AT_A_TIME {
            if !self.relay(std::iter::empty(), Duration::ZERO)?.by_traffic {
                break;
            }
        }
        Ok(())
    }
}

/// Tells whether that worked. Each user has only so much memory for pipes.
#[cfg(target_os = "linux")]
fn enlarge(pipe: &File) -> bool {
    rustix::pipe::fcntl_setpipe_size(pipe, ROOM).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn enlarge(_: &File) -> bool {
    false
}

fn unread(pipe: &File) -> usize {
    ioctl_fionread(pipe).unwrap_or(0) as usize
}
