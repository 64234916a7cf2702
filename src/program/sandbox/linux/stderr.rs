//! The pipe that is a program's stderr.

use crate::program::sandbox::both_ends::BothEnds;
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;
use rustix::pipe::{PipeFlags, pipe_with};
use std::os::fd::OwnedFd;

/// Both ends of the pipe. With the writing end held open, the launcher is not woken when the
/// program closes it.
pub struct Stderr {
    pub reader: OwnedFd,
    pub writer: OwnedFd,
    kept: BothEnds,
}

impl Stderr {
    /// An empty pipe.
    pub fn new() -> rustix::io::Result<Self> {
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
        fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        Ok(Self {
            reader,
            writer,
            kept: BothEnds::default(),
        })
    }

    /// Reads once, without waiting. Returns whether there may be more.
    pub fn pull(&mut self) -> bool {
        let mut buffer = [std::mem::MaybeUninit::uninit(); 64 * 1024];
        match rustix::io::read(&self.reader, &mut buffer) {
            Ok((bytes, _)) => {
                self.kept.push(bytes);
                !bytes.is_empty()
            }
            Err(error) => error == Errno::INTR,
        }
    }

    /// What has been written since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        while self.pull() {}
        std::mem::take(&mut self.kept).into()
    }
}
