//! A run's stdin and stdout. The grader makes them, so the launcher never holds an input or an
//! output.

use crate::limits::Mib;
use rustix::fs::{MemfdFlags, Mode, SealFlags, fchmod, fcntl_add_seals, memfd_create};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;

/// Two regular files in memory, which behave as those of `./a < in > out` do.
pub struct Files {
    stdin: File,
    stdout: File,
}

impl Files {
    /// Makes a stdin that holds `input`, and an empty stdout.
    pub fn new(input: &[u8]) -> io::Result<Self> {
        let stdin = File::from(memfd_create(
            "stdin",
            MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING,
        )?);
        stdin.write_all_at(input, 0)?;
        // Unlike the plain seal on writing, this one lets a program map the file as shared.
        fcntl_add_seals(
            &stdin,
            SealFlags::FUTURE_WRITE | SealFlags::GROW | SealFlags::SHRINK,
        )?;
        let stdout = File::from(memfd_create("stdout", MemfdFlags::CLOEXEC)?);
        Ok(Self { stdin, stdout })
    }

    /// Stdin and stdout, to pass to the launcher.
    pub fn descriptors(&self) -> [BorrowedFd<'_>; 2] {
        [self.stdin.as_fd(), self.stdout.as_fd()]
    }

    /// The first bytes that the program wrote.
    pub fn output(&self, most_bytes: u64) -> io::Result<Vec<u8>> {
        let mut output = vec![0; self.stdout.metadata()?.len().min(most_bytes) as usize];
        self.stdout.read_exact_at(&mut output, 0)?;
        Ok(output)
    }
}

/// Calls `run` with a stdin and a stdout that are pipes, and returns what came out too.
///
/// The output is cut one byte past `limit`. When `run` returns, the program must have ended.
pub fn through_pipes<T>(
    input: &[u8],
    limit: Mib,
    run: impl FnOnce([OwnedFd; 2]) -> T,
) -> io::Result<(T, Vec<u8>)> {
    let (stdin, mut feed) = io::pipe()?;
    let (drain, stdout) = io::pipe()?;
    // The program may run as another user, and open them again as /dev/stdin and /dev/stdout.
    fchmod(&stdin, Mode::from_raw_mode(0o444))?;
    fchmod(&stdout, Mode::from_raw_mode(0o222))?;
    std::thread::scope(|scope| {
        let descriptors = [stdin.into(), stdout.into()];
        // A program may leave its input unread.
        std::thread::Builder::new().spawn_scoped(scope, move || drop(feed.write_all(input)))?;
        let reader = std::thread::Builder::new().spawn_scoped(scope, move || {
            let mut output = Vec::new();
            drain
                .take(limit.bytes() + 1)
                .read_to_end(&mut output)
                .map(|_| output)
        })?;
        let result = run(descriptors);
        let output = reader
            .join()
            .map_err(|_| io::Error::other("the output was lost"))??;
        Ok((result, output))
    })
}
