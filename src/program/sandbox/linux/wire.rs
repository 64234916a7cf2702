//! The messages between the grader and a launcher, each after its length.
//!
//! The grader sends a `Spec`. For each run, it then sends one byte that carries stdin and stdout,
//! an [`Order`] and the bytes of its files, and the launcher sends a [`Reply`]. Until that
//! comes, the grader may send [`LOOK`] or [`STOP`].

use crate::program::sandbox::activity::Activity;
use crate::program::sandbox::{Execution, Extras, Failure};
use rustix::io::{Errno, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::{Deserialize, Serialize};
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

const RUN: u8 = 0;
/// Asks for the program's [`Activity`].
pub const LOOK: u8 = 1;
/// Ends the run.
pub const STOP: u8 = 2;

/// [`Extras`] without the files' bytes.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub args: Vec<String>,
    /// Each one's name and size.
    pub files: Vec<(String, u64)>,
    pub folder: Option<String>,
    pub outbox: Option<String>,
    pub is_in_dialogue: bool,
    pub core: Option<usize>,
}

impl Order {
    /// What it puts into the scratch folder.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.files.iter().map(|(name, _)| name).chain(&self.outbox)
    }
}

/// What a launcher sends.
#[derive(Serialize, Deserialize)]
pub enum Message {
    Seen(Activity),
    Ended(Reply),
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub execution: Result<Execution, Failure>,
    /// The launcher ends after this reply, as a later run would not find it as good as new.
    pub spent: bool,
}

/// A message is sent in one system call, which wakes the other side once.
fn framed(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    Ok([&bytes.len().to_ne_bytes(), &bytes[..]].concat())
}

pub fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    socket.write_all(&framed(message)?)
}

pub fn send_reply(socket: &UnixStream, reply: Reply) -> io::Result<()> {
    send(socket, &Message::Ended(reply))
}

pub fn receive<T: serde::de::DeserializeOwned>(mut stream: impl Read) -> io::Result<T> {
    let mut length = [0; size_of::<usize>()];
    stream.read_exact(&mut length)?;
    let mut bytes = vec![0; usize::from_ne_bytes(length)];
    stream.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

/// Asks for a run with this stdin and stdout.
pub fn send_request(
    mut socket: &UnixStream,
    streams: [BorrowedFd<'_>; 2],
    extras: &Extras<'_>,
) -> io::Result<()> {
    let sized = |&(name, bytes): &(&str, &[u8])| (name.to_owned(), bytes.len() as u64);
    let order = framed(&Order {
        args: extras.args.clone(),
        files: extras.files.iter().map(sized).collect(),
        folder: extras.folder.map(str::to_owned),
        outbox: extras.outbox.map(str::to_owned),
        is_in_dialogue: extras.is_in_dialogue,
        core: extras.core,
    })?;
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&streams));
    let parts = [IoSlice::new(&[RUN]), IoSlice::new(&order)];
    let sent = retry_on_intr(|| sendmsg(socket, &parts, &mut control, SendFlags::NOSIGNAL))?;
    socket.write_all(&order[sent - 1..])?;
    (extras.files.iter()).try_for_each(|(_, bytes)| socket.write_all(bytes))
}

pub fn send_byte(socket: &UnixStream, byte: u8) -> io::Result<()> {
    retry_on_intr(|| rustix::net::send(socket, &[byte], SendFlags::NOSIGNAL))?;
    Ok(())
}

/// The next run's stdin, stdout and order, or `None` if the grader has gone. The bytes of its files
/// are left to be read.
pub fn receive_request(socket: &UnixStream) -> io::Result<Option<([OwnedFd; 2], Order)>> {
    let mut carrier = [LOOK];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::CMSG_CLOEXEC;
    // What was sent as the last run ended is passed over.
    while carrier != [RUN] {
        let mut parts = [IoSliceMut::new(&mut carrier)];
        if retry_on_intr(|| recvmsg(socket, &mut parts, &mut control, flags))?.bytes == 0 {
            return Ok(None);
        }
    }
    if let Some(RecvAncillaryMessage::ScmRights(mut streams)) = control.drain().next()
        && let (Some(stdin), Some(stdout)) = (streams.next(), streams.next())
    {
        return Ok(Some(([stdin, stdout], receive(socket)?)));
    }
    // The kernel drops the descriptors that there is no room for.
    Err(Errno::MFILE.into())
}
