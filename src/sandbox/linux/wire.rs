//! The messages between the grader and a launcher: frames of a length and that many bytes.
//!
//! The grader sends a `Spec`, then the descriptors of stdin and stdout for each run. For each, the
//! launcher sends a [`Reply`] and the program's stderr.

use crate::sandbox::{Execution, Failure};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use serde::{Deserialize, Serialize};
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

/// The launcher's answer to one request.
#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub execution: Result<Execution, Failure>,
    /// The launcher ends after this reply, as a later run would not find it as good as new.
    pub spent: bool,
}

/// A message as bytes.
pub fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    postcard::to_stdvec(message).map_err(io::Error::other)
}

/// Sends the frames in one system call where they fit, which wakes the other side once.
pub fn send<const N: usize>(mut stream: impl Write, frames: [&[u8]; N]) -> io::Result<()> {
    let lengths = frames.map(|frame| (frame.len() as u64).to_le_bytes());
    let mut slices: Vec<_> = lengths
        .iter()
        .zip(frames)
        .flat_map(|(length, frame)| [IoSlice::new(length), IoSlice::new(frame)])
        .collect();
    let mut rest = &mut slices[..];
    while !rest.is_empty() {
        match stream.write_vectored(rest) {
            Ok(written) => IoSlice::advance_slices(&mut rest, written),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

fn receive(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    stream.read_exact(&mut length)?;
    let mut frame = vec![0; u64::from_le_bytes(length) as usize];
    stream.read_exact(&mut frame)?;
    Ok(frame)
}

/// Reads and decodes one message.
pub fn receive_message<T: serde::de::DeserializeOwned>(stream: &mut impl Read) -> io::Result<T> {
    postcard::from_bytes(&receive(stream)?).map_err(io::Error::other)
}

/// Asks for a run with this stdin and stdout.
pub fn send_request(socket: &UnixStream, streams: [BorrowedFd<'_>; 2]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&streams));
    rustix::io::retry_on_intr(|| {
        rustix::net::sendmsg(
            socket,
            &[IoSlice::new(&[0])],
            &mut control,
            SendFlags::NOSIGNAL,
        )
    })?;
    Ok(())
}

/// The next run's stdin and stdout, or `None` if the grader has gone.
pub fn receive_request(socket: &UnixStream) -> io::Result<Option<[OwnedFd; 2]>> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = rustix::io::retry_on_intr(|| {
        rustix::net::recvmsg(
            socket,
            &mut [IoSliceMut::new(&mut [0])],
            &mut control,
            RecvFlags::CMSG_CLOEXEC,
        )
    })?;
    if received.bytes == 0 {
        return Ok(None);
    }
    if let Some(RecvAncillaryMessage::ScmRights(mut streams)) = control.drain().next()
        && let (Some(stdin), Some(stdout)) = (streams.next(), streams.next())
    {
        return Ok(Some([stdin, stdout]));
    }
    // The kernel drops the descriptors that there is no room for.
    Err(rustix::io::Errno::MFILE.into())
}

/// Sends a reply, and then the program's stderr.
pub fn send_reply(stream: impl Write, reply: &Reply) -> io::Result<()> {
    let stderr = reply
        .execution
        .as_ref()
        .map_or(&[][..], |execution| &execution.stderr);
    send(stream, [&encode(reply)?, stderr])
}

/// Reads what `send_reply` sent.
pub fn receive_reply(stream: &mut impl Read) -> io::Result<Reply> {
    let mut reply: Reply = receive_message(stream)?;
    let stderr = receive(stream)?;
    if let Ok(execution) = &mut reply.execution {
        execution.stderr = stderr;
    }
    Ok(reply)
}
