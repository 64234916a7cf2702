//! A run's stdin and stdout. The grader makes them, so the launcher never holds an input or an
//! output.

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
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
