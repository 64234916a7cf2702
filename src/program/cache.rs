//! Folders that are built once and kept, safely for any number of graders at a time.

use super::BuildError;
use crate::digest::Digest;
use crate::files::{self, FileError, failed};
use std::fs::{self, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Part of the path, so that a change to the layout starts afresh.
const LAYOUT: &str = "v1";

pub struct Cache {
    root: PathBuf,
}

impl Cache {
    pub fn open() -> Result<Self, FileError> {
        let from = |variable, below: &str| {
            std::env::var_os(variable).filter(|value| !value.is_empty()).map(|value| Path::new(&value).join(below))
        };
        let root = from("TILEJUDGE_CACHE", "")
            .or_else(|| from("XDG_CACHE_HOME", "tilejudge"))
            .or_else(|| from("HOME", ".cache/tilejudge"));
        let root = root.unwrap_or_else(|| ".tilejudge-cache".into()).join(LAYOUT);
        let attempt = || {
            fs::create_dir_all(&root)?;
            // It holds contestants' sources.
            set_mode(&root, 0o700)?;
            root.canonicalize()
        };
        Ok(Self { root: attempt().map_err(failed("use the build cache (TILEJUDGE_CACHE moves it) in", &root))? })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder for `key`, which `fill` builds in place unless an earlier call has finished it.
    pub fn entry(
        &self,
        key: Digest,
        fill: impl FnOnce(&Path) -> Result<(), BuildError>,
    ) -> Result<PathBuf, BuildError> {
        let folder = self.root.join(key.to_string());
        let (done, lock_path) = (folder.with_extension("done"), folder.with_extension("lock"));
        let is_done = || done.exists() && folder.is_dir();
        if is_done() {
            return Ok(folder);
        }
        let lock = files::open_lock(&lock_path)?;
        loop {
            match lock.try_lock() {
                Ok(()) => break,
                Err(TryLockError::WouldBlock) if crate::interrupt::requested() => return Err(BuildError::Interrupted),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
                Err(TryLockError::Error(error)) => return Err(failed("lock", &lock_path)(error).into()),
            }
        }
        if !is_done() {
            // What a killed grader left must not count as built.
            let _ = (fs::remove_file(&done), fs::remove_dir_all(&folder));
            fs::create_dir(&folder).and_then(|()| set_mode(&folder, 0o755)).map_err(failed("create", &folder))?;
            fill(&folder).inspect_err(|_| drop(fs::remove_dir_all(&folder)))?;
            fs::write(&done, "").map_err(failed("write", &done))?;
        }
        Ok(folder)
    }
}

/// Writes a file that a program can read whichever user it runs as, and whatever the umask is.
pub fn put(folder: &Path, name: &str, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    let path = folder.join(name);
    fs::write(&path, contents).and_then(|()| set_mode(&path, 0o644)).map_err(failed("write", &path))
}

/// Whether the disk lacks room for a large binary. The folder is one that is about to be removed.
pub fn is_full(folder: &Path) -> bool {
    put(folder, "room", vec![1; 16 << 20]).is_err()
}

/// A contained compiler may be unable to set the mode of what it makes.
pub fn make_executable(path: &Path) -> Result<(), FileError> {
    if path.symlink_metadata().is_ok_and(|metadata| metadata.is_file()) {
        set_mode(path, 0o755).map_err(failed("write", path))
    } else {
        Ok(())
    }
}

#[cfg_attr(not(unix), allow(unused_variables))]
fn set_mode(path: &Path, mode: u32) -> std::io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))?;
    Ok(())
}
