//! Lists what is under `--submissions`: a folder, or an archive.

use super::names;
use crate::base::archive::{Content, Kind, Member, Room};
use crate::base::files::{FileError, failed, shown};
use std::io;
use std::path::{Path, PathBuf};

/// What a whole class's archive may hold.
const ROOM: Room = Room {
    entries: 1_000_000,
    bytes: 16 << 30,
};

/// A file or folder below the root.
#[derive(Clone)]
pub struct Entry {
    pub below: PathBuf,
    pub content: Content,
    pub is_folder: bool,
    /// Why it cannot be read.
    pub flaw: Option<String>,
}

impl Entry {
    /// Whether it or a folder above it is hidden.
    pub fn is_hidden(&self) -> bool {
        (self.below.iter()).any(|part| names::is_hidden(&part.to_string_lossy()))
    }

    /// A file that is graded by itself.
    pub fn of_file(path: &Path) -> Self {
        Self {
            below: path.file_name().unwrap_or_default().into(),
            content: Content::OnDisk(path.to_owned()),
            is_folder: false,
            flaw: None,
        }
    }
}

/// Whether an archive's entry is passed over without a word. One that climbs out never is.
pub fn is_junk(member: &Member) -> bool {
    let is_junk = member.name.is_empty() || member.name.split('/').any(names::is_junk);
    is_junk && !(member.climbs_out && member.kind != Kind::Folder)
}

/// The entries of the archive at `path`.
pub fn of_archive(path: &Path) -> Result<Vec<Entry>, FileError> {
    let listed = Content::OnDisk(path.to_owned()).list(ROOM);
    let members = listed.map_err(|error| failed("use", path)(io::Error::other(error)))?;
    let entry = |member: Member| Entry {
        below: member.name.clone().into(),
        is_folder: member.kind == Kind::Folder,
        content: Content::Packed(member),
        flaw: None,
    };
    let members = members.into_iter().filter(|member| !is_junk(member));
    Ok(members.map(entry).collect())
}

/// The entries of a folder, at any depth. The folder `out` is no part of it.
pub fn of_folder(root: &Path, out: &Path) -> Result<Vec<Entry>, FileError> {
    std::fs::read_dir(root).map_err(failed("read", root))?;
    // The final `.` lets the root itself be a symlink.
    let start = root.join(".");
    let out = out.canonicalize().ok();
    let is_junk = |entry: &walkdir::DirEntry| {
        let is_out =
            out.is_some() && entry.file_type().is_dir() && entry.path().canonicalize().ok() == out;
        is_out || names::is_junk(&shown(entry.file_name().as_ref()))
    };
    let steps = walkdir::WalkDir::new(&start).min_depth(1).into_iter();
    let mut entries = Vec::new();
    for step in steps.filter_entry(|entry| entry.depth() == 0 || !is_junk(entry)) {
        let path = match &step {
            Ok(entry) => entry.path(),
            Err(error) => error.path().unwrap_or(root),
        };
        let flaw = match &step {
            Ok(entry) if entry.path_is_symlink() => {
                Some("it is a symlink, which is not followed".to_owned())
            }
            Ok(_) => None,
            Err(error) => match error.io_error() {
                Some(cause) => Some(cause.to_string()),
                None => Some(error.to_string()),
            },
        };
        let below = path.strip_prefix(&start).unwrap_or(path);
        if flaw.is_none()
            && path
                .read_dir()
                .is_ok_and(|mut inside| inside.next().is_none())
        {
            entries.push(Entry {
                below: below.join(Member::keeping(".").name),
                content: Content::Packed(Member::keeping(".")),
                is_folder: false,
                flaw: None,
            });
        }
        entries.push(Entry {
            below: below.to_owned(),
            content: Content::OnDisk(root.join(below)),
            is_folder: step
                .as_ref()
                .map_or(true, |entry| entry.file_type().is_dir()),
            flaw,
        });
    }
    Ok(entries)
}
