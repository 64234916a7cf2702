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
    untouched: Vec<i64>,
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
            untouched: Vec::new(),
        };
        scratch.untouched = scratch.state()?;
        Ok(scratch)
    }

    /// Whether the folder is as it was made, so that it can serve the next run.
    pub fn is_untouched(&self) -> bool {
        self.state().is_ok_and(|state| state == self.untouched)
    }

    /// Times alone would miss a change in the clock tick in which the folder was made, so files are
    /// counted too.
    fn state(&self) -> io::Result<Vec<i64>> {
        let files = match &self.on_disk {
            Some(folder) => std::fs::read_dir(folder)?.take(1).count() as i64,
            None => rustix::fs::fstatfs(&self.folders[0])?.f_ffree as i64,
        };
        let mut state = vec![files];
        for folder in &self.folders {
            let found = rustix::fs::fstat(folder)?;
            state.extend([
                found.st_ctime,
                found.st_ctime_nsec as i64,
                found.st_mode.into(),
            ]);
        }
        Ok(state)
    }
}
