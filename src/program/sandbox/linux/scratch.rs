//! Tells whether a run has touched the folders that it may write to.

use rustix::fs::{Mode, OFlags};
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

/// The writable folders of one launcher, and how they were before its first run.
pub struct Scratch {
    /// The one folder, where it is not on a file system of its own.
    on_disk: Option<PathBuf>,
    folders: Vec<OwnedFd>,
    files_when_empty: u64,
    stamps: Vec<i64>,
}

impl Scratch {
    /// Folders that share one file system, which holds nothing else.
    pub fn mounted(folders: &[&Path]) -> io::Result<Self> {
        Self::open(folders, None)
    }

    /// An empty folder.
    pub fn on_disk(folder: &Path) -> io::Result<Self> {
        Self::open(&[folder], Some(folder.to_owned()))
    }

    fn open(folders: &[&Path], on_disk: Option<PathBuf>) -> io::Result<Self> {
        let open = |folder: &&Path| {
            rustix::fs::open(*folder, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
        };
        let folders = folders.iter().map(open).collect::<Result<_, _>>()?;
        let mut scratch = Self {
            on_disk,
            folders,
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
        self.files()
            .is_ok_and(|files| files == self.files_when_empty)
    }

    /// A number that changes with the number of files.
    fn files(&self) -> io::Result<u64> {
        Ok(match &self.on_disk {
            Some(folder) => std::fs::read_dir(folder)?.take(1).count() as u64,
            None => rustix::fs::fstatfs(&self.folders[0])?.f_ffree,
        })
    }

    fn read_stamps(&self) -> io::Result<Vec<i64>> {
        let mut stamps = Vec::new();
        for folder in &self.folders {
            let found = rustix::fs::fstat(folder)?;
            stamps.extend([
                found.st_ctime,
                found.st_ctime_nsec as i64,
                found.st_mode.into(),
            ]);
        }
        Ok(stamps)
    }
}
