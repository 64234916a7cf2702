//! One direction of a dialogue.
//!
//! The grader keeps each pipe's reading end open, so nobody ever meets a broken pipe. It also decides
//! when the listener sees the end of its input.

use crate::program::sandbox::launcher::pipe;
use crate::record::{Speaker, Transcript};
use rustix::event::{PollFd, PollFlags};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::ioctl_fionread;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};

const BYTES_AT_A_TIME: u64 = 64 * 1024;

pub struct Wire {
    speaker: Speaker,
    /// The reading end of the speaker's stdout, until nobody can write to that.
    source: Option<File>,
    /// The listener's stdin. Unless the wire is relayed, it is the same pipe.
    pub stdin: File,
    /// A writing end of that. While it is held, the listener sees no end of its input.
    sink: Option<File>,
    is_relayed: bool,
    /// The listener has ended, so what is said is only recorded.
    is_unheard: bool,
    /// Read from `source`, and not yet written to `sink`.
    pending: Vec<u8>,
    pub bytes_read: usize,
}

impl Wire {
    /// The wire, and the speaker's stdout.
    pub fn new(speaker: Speaker, is_relayed: bool, is_confined: bool) -> io::Result<(Self, File)> {
        let [source, stdout] = roomy_pipe(is_confined)?;
        let (stdin, sink) = if is_relayed {
            let [stdin, sink] = roomy_pipe(is_confined)?;
            fcntl_setfl(&sink, OFlags::NONBLOCK)?;
            (stdin, Some(sink))
        } else {
            // An interactor may close its stdout to say that there is no more input.
            let held = (speaker == Speaker::Program).then(|| stdout.try_clone());
            (source.try_clone()?, held.transpose()?)
        };
        let wire = Self {
            speaker,
            source: Some(source),
            stdin,
            sink,
            is_relayed,
            is_unheard: false,
            pending: Vec::new(),
            bytes_read: 0,
        };
        Ok((wire, stdout))
    }

    /// What must be ready before `advance` is called, if there is anything to do.
    pub fn awaited(&self) -> Option<PollFd<'_>> {
        match self.sink.as_ref().filter(|_| !self.pending.is_empty()) {
            Some(sink) => Some(PollFd::new(sink, PollFlags::OUT)),
            None if !self.is_relayed && !self.is_unheard => None,
            None => Some(PollFd::new(self.source.as_ref()?, PollFlags::IN)),
        }
    }

    /// Records some bytes and passes them on, without waiting.
    pub fn advance(&mut self, transcript: &mut Transcript) -> io::Result<()> {
        if self.pending.is_empty()
            && let Some(source) = &mut self.source
        {
            self.pending = take_some(source)?;
            self.source.take_if(|_| self.pending.is_empty());
            self.bytes_read += self.pending.len();
            transcript.add(self.speaker, &self.pending);
        }
        let sink = self.sink.as_mut().filter(|_| !self.is_unheard);
        match sink.map_or(Ok(self.pending.len()), |sink| sink.write(&self.pending)) {
            Ok(written) => drop(self.pending.drain(..written)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Whether the speaker has closed its stdout, as far as a relayed wire has come.
    pub fn is_closed_by_speaker(&self) -> bool {
        self.source.is_none()
    }

    /// Whether all that was said has reached the listener's stdin.
    pub fn is_delivered(&self) -> bool {
        !self.is_relayed || (self.pending.is_empty() && self.source.iter().all(is_empty))
    }

    /// Whether the listener has read all that was said.
    pub fn is_consumed(&self) -> bool {
        self.is_delivered() && is_empty(&self.stdin)
    }

    /// Shows the listener the end of its input, if all has been delivered. Tells whether it has.
    pub fn close_if_delivered(&mut self) -> bool {
        if self.is_delivered() {
            self.sink = None;
        }
        self.sink.is_none()
    }

    /// Reads no more, and tells how many of the bytes that were recorded the listener has not read.
    pub fn abandon(&mut self) -> usize {
        self.source = None;
        let unread = ioctl_fionread(&self.stdin).unwrap_or(0) as usize;
        std::mem::take(&mut self.pending).len() + unread
    }

    /// Takes away what the listener has not read. The speaker must have ended.
    pub fn cut(&mut self) -> io::Result<()> {
        self.stop_delivering();
        self.sink = None;
        while !take_some(&mut self.stdin)?.is_empty() {}
        Ok(())
    }

    /// From now on, what is said is thrown away, so that the speaker never waits for room.
    pub fn stop_delivering(&mut self) {
        self.is_unheard = true;
        self.pending.clear();
    }
}

/// As with problemtools, either side may say 1 MiB before the other has to read.
fn roomy_pipe(is_confined: bool) -> io::Result<[File; 2]> {
    let ends = pipe(0o666, is_confined)?;
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&ends[0], 1 << 20);
    Ok(ends)
}

fn is_empty(pipe: &File) -> bool {
    ioctl_fionread(pipe).unwrap_or(0) == 0
}

/// No more than the pipe holds, so that this does not wait.
fn take_some(pipe: &mut File) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; ioctl_fionread(&*pipe)?.min(BYTES_AT_A_TIME) as usize];
    let length = pipe.read(&mut bytes)?;
    bytes.truncate(length);
    Ok(bytes)
}
