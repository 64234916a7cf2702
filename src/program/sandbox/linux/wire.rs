//! The messages between the grader and a launcher: frames of a length and that many bytes.
//!
//! The grader sends a `Spec`, then the descriptors of stdin and stdout for each run, and perhaps an
//! [`Order`] and the bytes of its files. For each run, the launcher sends a [`Reply`] and the
//! program's stderr.

use crate::program::sandbox::{Execution, Extras, Failure};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use serde::{Deserialize, Serialize};
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

/// [`Extras`] without the files' bytes.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub args: Vec<String>,
    /// Each one's name and size.
    pub files: Vec<(String, u64)>,
    pub folder: Option<String>,
    pub outbox: Option<String>,
}

/// What the launcher is asked for.
pub struct Request {
    /// Stdin and stdout.
    pub streams: [OwnedFd; 2],
    pub order: Order,
}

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
pub fn send_request(
    mut socket: &UnixStream,
    streams: [BorrowedFd<'_>; 2],
    extras: &Extras<'_>,
) -> io::Result<()> {
    let sized = |&(name, bytes): &(&str, &[u8])| (name.to_owned(), bytes.len() as u64);
    let order = Order {
        args: extras.args.clone(),
        files: extras.files.iter().map(sized).collect(),
        folder: extras.folder.map(str::to_owned),
        outbox: extras.outbox.map(str::to_owned),
    };
    let has_order = order != Order::default();
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&streams));
    rustix::io::retry_on_intr(|| {
        rustix::net::sendmsg(
            socket,
            &[IoSlice::new(&[has_order.into()])],
            &mut control,
            SendFlags::NOSIGNAL,
        )
    })?;
    if has_order {
        send(socket, [&encode(&order)?])?;
        for (_, bytes) in &extras.files {
            socket.write_all(bytes)?;
        }
    }
    Ok(())
}

/// The next request, or `None` if the grader has gone. The bytes of its files are left to be read.
pub fn receive_request(mut socket: &UnixStream) -> io::Result<Option<Request>> {
    let mut has_order = [0];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = rustix::io::retry_on_intr(|| {
        rustix::net::recvmsg(
            socket,
            &mut [IoSliceMut::new(&mut has_order)],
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
        let order = match has_order {
            [0] => Order::default(),
            _ => receive_message(&mut socket)?,
        };
        let streams = [stdin, stdout];
        return Ok(Some(Request { streams, order }));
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
