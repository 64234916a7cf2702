//! An archive as a temporary folder, whose files messages name as if they lay in the archive.

use super::archive::{ArchiveError, Content, Kind, Member, Room};
use super::limits::Mib;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

const MAX_ENTRIES: usize = 100_000;
const MAX_SIZE: Mib = Mib(4096);

/// Each folder that stands for an archive, and that archive as the user typed it.
static ORIGINS: RwLock<Vec<(PathBuf, PathBuf)>> = RwLock::new(Vec::new());

#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    #[error(transparent)]
    Unlisted(#[from] ArchiveError),
    #[error("it has over {MAX_SIZE}; unpack it yourself")]
    TooLarge,
    #[error("{0:?} leads out of it")]
    LeadsOut(String),
    #[error("it has two different files named {0:?}")]
    Ambiguous(String),
    #[error("it cannot be unpacked ({0})")]
    Failed(#[from] io::Error),
}

/// An archive that has been listed.
pub struct Packed {
    path: PathBuf,
    members: Vec<Member>,
}

/// The folder is removed when this is dropped.
pub struct Unpacked {
    /// What the archive holds, or its one folder if that is all.
    pub root: PathBuf,
    _folder: tempfile::TempDir,
}

impl Packed {
    pub fn open(path: &Path) -> Result<Self, UnpackError> {
        let room = Room {
            entries: MAX_ENTRIES,
            bytes: MAX_SIZE.bytes(),
        };
        let mut members = Content::OnDisk(path.to_owned()).list(room)?;
        members.retain(|one| !one.name.is_empty() && !one.name.starts_with("__MACOSX"));
        let path = path.to_owned();
        Ok(Self { path, members })
    }

    /// Whether it has a file of this name, at any depth.
    pub fn has(&self, name: &str) -> bool {
        self.members
            .iter()
            .any(|one| Path::new(&one.name).ends_with(name))
    }

    pub fn unpack(&self) -> Result<Unpacked, UnpackError> {
        if let Some(member) = self.members.iter().find(|one| one.climbs_out) {
            return Err(UnpackError::LeadsOut(member.name.clone()));
        } else if let Some(member) = self.members.iter().find(|one| one.has_rival) {
            return Err(UnpackError::Ambiguous(member.name.clone()));
        } else if self
            .members
            .iter()
            .map(|one| one.size)
            .fold(0, u64::saturating_add)
            > MAX_SIZE.bytes()
        {
            return Err(UnpackError::TooLarge);
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("tilejudge-").tempdir()?;
        // The stem of `...zip` is no folder's name.
        let name = self
            .path
            .file_stem()
            .and_then(|stem| Path::new(stem).file_name());
        let mut root = folder
            .path()
            .canonicalize()?
            .join(name.unwrap_or("puzzle".as_ref()));
        self.write(&root)?;
        let tops = fs::read_dir(&root)?.map(|entry| Ok(entry?.path()));
        if let [only] = &tops.collect::<io::Result<Vec<_>>>()?[..]
            && only.is_dir()
        {
            root.clone_from(only);
        }
        let mut origins = ORIGINS.write().unwrap_or_else(PoisonError::into_inner);
        origins.push((root.clone(), self.path.clone()));
        Ok(Unpacked {
            root,
            _folder: folder,
        })
    }

    /// Symlinks come last, so that nothing is written through one.
    fn write(&self, top: &Path) -> Result<(), UnpackError> {
        for member in &self.members {
            let path = top.join(&member.name);
            fs::create_dir_all(path.parent().unwrap_or(top))?;
            match member.kind {
                Kind::File => member.copy_to(&mut File::create_new(path)?)?,
                Kind::Folder => fs::create_dir_all(path)?,
                Kind::Link => {}
            }
        }
        let links = || self.members.iter().filter(|one| one.kind == Kind::Link);
        #[cfg(unix)]
        for link in links() {
            let target = String::from_utf8_lossy(&link.read(Mib(1))?).into_owned();
            std::os::unix::fs::symlink(target, top.join(&link.name))?;
        }
        let stays_inside = |link: &&Member| {
            top.join(&link.name)
                .canonicalize()
                .is_ok_and(|real| real.starts_with(top))
        };
        match links().find(|link| !stays_inside(link)) {
            Some(link) => Err(UnpackError::LeadsOut(link.name.clone())),
            None => Ok(()),
        }
    }
}

/// For a path in an unpacked folder: that folder, and its archive.
pub fn origin(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let origins = ORIGINS.read().unwrap_or_else(PoisonError::into_inner);
    origins
        .iter()
        .find(|(root, _)| path.starts_with(root))
        .cloned()
}

/// Such a path as the user would write it.
pub fn as_typed(path: &Path) -> Option<PathBuf> {
    let (root, mut typed) = origin(path)?;
    typed.extend(path.strip_prefix(root).ok()?);
    Some(typed)
}
