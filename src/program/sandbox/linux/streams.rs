//! A run's stdin and stdout. The grader makes them, so the launcher never holds an input or an
//! output.

use rustix::fs::{
    MemfdFlags, Mode, OFlags, SealFlags, fchmod, fcntl_add_seals, fcntl_setfl, memfd_create,
};
use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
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

/// The files of a warm host. It shares their positions, so they can be refilled from outside.
pub struct ReusedFiles {
    pub files: Files,
    /// The host's stdin, open for writing.
    feed: File,
}

impl ReusedFiles {
    /// Makes an empty stdin that the host can only read, and an empty stdout.
    pub fn new() -> io::Result<Self> {
        let feed = File::from(memfd_create("stdin", MemfdFlags::CLOEXEC)?);
        fchmod(&feed, Mode::from_raw_mode(0o444))?;
        let stdin = File::open(format!("/proc/self/fd/{}", feed.as_raw_fd()))?;
        let stdout = File::from(memfd_create("stdout", MemfdFlags::CLOEXEC)?);
        let files = Files { stdin, stdout };
        Ok(Self { files, feed })
    }

    /// Makes them as new, with `input` on stdin.
    pub fn refill(&self, input: &[u8]) -> io::Result<()> {
        self.feed.write_all_at(input, 0)?;
        self.feed.set_len(input.len() as u64)?;
        self.files.stdout.set_len(0)?;
        for mut file in [&self.files.stdin, &self.files.stdout] {
            file.rewind()?;
            fcntl_setfl(file, OFlags::empty())?;
        }
        Ok(())
    }
}
