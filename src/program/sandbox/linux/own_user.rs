//! A user id for one launcher alone. It is how root confines files with neither namespaces nor
//! Landlock.
//!
//! Each build in the cache is open to one group of its own, and a program is in the groups of the
//! builds that it may read.

use super::users;
use crate::program::sandbox::{Confinement, Spec};
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// These lie in a range that systemd's conventions leave unused.
const FIRST_USER: u32 = 1_900_000_000;
const FIRST_GROUP: u32 = 1_910_000_000;
const GROUPS: u64 = 200_000_000;
/// Where every user may write.
const SHARED_FOLDERS: [&str; 4] = ["/tmp", "/var/tmp", "/dev/shm", "/run/lock"];

/// The user of one launcher's programs.
pub struct OwnUser {
    id: u32,
    groups: Vec<u32>,
    /// The build that a compiler is making.
    draft: Option<PathBuf>,
}

impl OwnUser {
    /// Takes an id that no other keeper has, and opens to it the folders that `spec` needs.
    pub fn admit(spec: &Spec, scratch: Option<&Path>) -> io::Result<Self> {
        let mut user = Self {
            id: FIRST_USER + std::process::id(),
            groups: Vec::new(),
            draft: spec.working_dir.kept().map(Path::to_owned),
        };
        for build in spec.confinement.iter().flat_map(builds_among) {
            let group = group_of(build)?;
            if build.metadata()?.gid() != group {
                seal(build)?;
            }
            user.groups.push(group);
        }
        for folder in scratch.into_iter().chain(user.draft.as_deref()) {
            fs::set_permissions(folder, Permissions::from_mode(0o700))?;
            for entry in contents(folder) {
                lchown(entry?.0, Some(user.id), Some(user.id))?;
            }
        }
        Ok(user)
    }

    /// Makes this process that user.
    pub fn assume(&self) -> io::Result<()> {
        users::become_user(self.id, &self.groups)
    }

    /// What its programs have left in the folders that all users share.
    pub fn litter(&self) -> impl Iterator<Item = PathBuf> {
        let entries = SHARED_FOLDERS.into_iter().flat_map(fs::read_dir).flatten();
        (entries.flatten())
            .filter(|entry| entry.metadata().is_ok_and(|found| found.uid() == self.id))
            .map(|entry| entry.path())
    }

    /// Leaves nothing that belongs to it. Its processes must have ended.
    pub fn dismiss(&self) -> io::Result<()> {
        let sealed = self.draft.as_deref().map_or(Ok(()), seal);
        for path in self.litter() {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
        sealed
    }
}

fn builds_among(confinement: &Confinement) -> impl Iterator<Item = &PathBuf> {
    let cache = confinement.cache.as_deref();
    (confinement.readable.iter()).filter(move |path| cache.is_some() && path.parent() == cache)
}

fn group_of(build: &Path) -> io::Result<u32> {
    Ok(FIRST_GROUP + (build.metadata()?.ino() % GROUPS) as u32)
}

/// Makes a build root's, and readable by its group alone.
fn seal(build: &Path) -> io::Result<()> {
    for entry in contents(build) {
        let (path, found) = entry?;
        let (group, mode) = match found.is_dir() || found.mode() & 0o100 != 0 {
            _ if path == build => (group_of(build)?, 0o750),
            true => (0, 0o755),
            false => (0, 0o644),
        };
        if !found.is_symlink() {
            fs::set_permissions(&path, Permissions::from_mode(mode))?;
        }
        lchown(&path, Some(0), Some(group))?;
    }
    Ok(())
}

/// All that is in `folder`, and then the folder. A file with a second name is left out, as it may
/// be one from elsewhere.
fn contents(folder: &Path) -> impl Iterator<Item = io::Result<(PathBuf, fs::Metadata)>> {
    let entries = WalkDir::new(folder).contents_first(true).into_iter();
    let described = entries.map(|entry| {
        let entry = entry?;
        Ok((entry.path().to_owned(), entry.path().symlink_metadata()?))
    });
    described
        .filter(|entry| !matches!(entry, Ok((_, found)) if found.is_file() && found.nlink() > 1))
}
