//! Tells whether a run has touched the folders that it may write to.

use rustix::fs::{Mode, OFlags};
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

/// The writable folders of one launcher, and how they were before its first run.
pub struct Scratch {
    /// The first of them, where a program works.
    pub home: PathBuf,
    /// They share one file system, which holds nothing else. If not, there is only `home`.
    is_mounted: bool,
    folders: Vec<OwnedFd>,
    files_when_empty: u64,
    stamps: Vec<[i64; 3]>,
}

impl Scratch {
    pub fn new(folders: &[&Path], is_mounted: bool) -> io::Result<Self> {
        let flags = OFlags::PATH | OFlags::CLOEXEC;
        let open = |folder: &&Path| rustix::fs::open(*folder, flags, Mode::empty());
        let mut scratch = Self {
            home: folders[0].to_owned(),
            is_mounted,
            folders: folders.iter().map(open).collect::<Result<_, _>>()?,
            files_when_empty: 0,
            stamps: Vec::new(),
        };
        scratch.files_when_empty = scratch.files()?;
        scratch.note_own_change()?;
        Ok(scratch)
    }

    /// Takes the folders' times and modes as they are now to be the launcher's own doing.
    pub fn note_own_change(&mut self) -> io::Result<()> {
        self.stamps = self.read_stamps()?;
        Ok(())
    }

    /// Whether the folders' times and modes are as the launcher left them.
    pub fn has_same_stamps(&self) -> bool {
        self.read_stamps().is_ok_and(|stamps| stamps == self.stamps)
    }

    /// Times alone would miss a change in the clock tick of the launcher's last one.
    pub fn is_empty(&self) -> bool {
        self.files().ok() == Some(self.files_when_empty)
    }

    /// A number that changes with the number of files.
    fn files(&self) -> io::Result<u64> {
        Ok(match self.is_mounted {
            true => rustix::fs::fstatfs(&self.folders[0])?.f_ffree,
            false => std::fs::read_dir(&self.home)?.take(1).count() as u64,
        })
    }

    fn read_stamps(&self) -> io::Result<Vec<[i64; 3]>> {
        let stamp = |folder| {
            let it = rustix::fs::fstat(folder)?;
            Ok([it.st_ctime, it.st_ctime_nsec as i64, it.st_mode.into()])
        };
        self.folders.iter().map(stamp).collect()
    }
}
