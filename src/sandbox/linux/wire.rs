//! The messages between the grader and a launcher: frames of a length and that many bytes.
//!
//! The grader sends a `Spec`, then one input for each run. For each, the launcher sends a
//! [`Reply`], the program's stdout and its stderr.

use crate::sandbox::Execution;
use serde::{Deserialize, Serialize};
use std::io::{self, IoSlice, Read, Write};

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub execution: Result<Execution, String>,
    /// The launcher ends after this reply, as a later run would not find it as good as new.
    pub spent: bool,
}

pub fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    postcard::to_stdvec(message).map_err(io::Error::other)
}

/// Sends the frames in one system call where they fit, which wakes the other side once.
pub fn send<const N: usize>(mut stream: impl Write, frames: [&[u8]; N]) -> io::Result<()> {
    let lengths = frames.map(|frame| (frame.len() as u64).to_le_bytes());
    let mut slices: Vec<_> =
        lengths.iter().zip(frames).flat_map(|(length, frame)| [IoSlice::new(length), IoSlice::new(frame)]).collect();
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

pub fn receive(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    stream.read_exact(&mut length)?;
    let mut frame = vec![0; u64::from_le_bytes(length) as usize];
    stream.read_exact(&mut frame)?;
    Ok(frame)
}

pub fn receive_message<T: serde::de::DeserializeOwned>(stream: &mut impl Read) -> io::Result<T> {
    postcard::from_bytes(&receive(stream)?).map_err(io::Error::other)
}

pub fn send_reply(stream: impl Write, reply: &Reply) -> io::Result<()> {
    let (stdout, stderr) = reply.execution.as_ref().map_or((&[][..], &[][..]), |run| (&run.stdout, &run.stderr));
    send(stream, [&encode(reply)?, stdout, stderr])
}

pub fn receive_reply(stream: &mut impl Read) -> io::Result<Reply> {
    let mut reply: Reply = receive_message(stream)?;
    let streams = (receive(stream)?, receive(stream)?);
    if let Ok(run) = &mut reply.execution {
        (run.stdout, run.stderr) = streams;
    }
    Ok(reply)
}
