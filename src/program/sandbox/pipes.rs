//! A run whose stdin and stdout are pipes.

use super::{Breach, Execution, Failure};
use crate::base::limits::Limits;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;

/// Calls `run` with a stdin and a stdout that are pipes, and adds what came out to its execution.
///
/// When `run` returns, the program must have ended.
pub fn through_pipes(
    input: &[u8],
    limits: &Limits,
    run: impl FnOnce([OwnedFd; 2]) -> Result<Execution, Failure>,
) -> io::Result<Result<Execution, Failure>> {
    let (stdin, mut feed) = io::pipe()?;
    let (drain, stdout) = io::pipe()?;
    let (input, most_bytes) = (input.to_owned(), limits.output_mib.bytes());
    // Neither thread is joined, as a process that has got away may hold its pipe for ever.
    let (sender, receiver) = std::sync::mpsc::channel();
    // A program may leave its input unread.
    std::thread::Builder::new().spawn(move || drop(feed.write_all(&input)))?;
    std::thread::Builder::new().spawn(move || {
        let mut output = Vec::new();
        let read = drain.take(most_bytes + 1).read_to_end(&mut output);
        let _ = sender.send(read.map(|_| output));
    })?;
    let mut result = run([stdin.into(), stdout.into()]);
    if let Ok(execution) = &mut result {
        let lost =
            |_| io::Error::other("a process that the program started still holds its stdout");
        execution.stdout = receiver.recv_timeout(limits.wall()).map_err(lost)??;
        if execution.stdout.len() as u64 > most_bytes {
            execution.breach = Some(Breach::Output);
        }
    }
    Ok(result)
}
