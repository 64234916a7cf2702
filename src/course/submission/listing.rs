//! Lists the files in a folder or an archive.

use super::hand_in::HandedFile;
use super::names;
use super::reason::Reason;
use crate::base::archive::{Content, Kind, Member, Room};
use crate::base::files::{FileError, as_text, failed, shown};
use itertools::Itertools;
use std::collections::HashSet;
use std::io;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// What a whole class's archive may hold.
const ROOM: Room = Room {
    entries: 1_000_000,
    bytes: 16 << 30,
};

/// The files in the class's archive at `path`.
pub fn of_archive(path: &Path) -> Result<Vec<HandedFile>, FileError> {
    let members = Content::OnDisk(path.to_owned()).list(ROOM);
    let members = members.map_err(|error| failed("use", path)(io::Error::other(error)))?;
    tracing::debug!("opened {}: {} entries", shown(path), members.len());
    Ok(of_members(members))
}

/// The files among an archive's entries. One that climbs out of it is never passed over.
pub fn of_members(members: Vec<Member>) -> Vec<HandedFile> {
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for member in members {
        let name = member.name.clone();
        let is_junk = name.is_empty() || name.split('/').any(names::is_junk);
        match member.kind {
            Kind::Folder => folders.extend((!is_junk).then_some(name)),
            _ if is_junk && !member.climbs_out => {}
            _ => files.push(HandedFile::new(name, Content::Packed(member))),
        }
    }
    in_order(files, &folders)
}

/// The one file at `root`, or those of that folder at any depth. The folder `out` is no part of it.
pub fn of_path(root: &Path, out: &Path) -> Result<Vec<HandedFile>, FileError> {
    if !root.metadata().map_err(failed("read", root))?.is_dir() {
        let name = as_text(root.file_name().unwrap_or_default().as_ref()).into_owned();
        return Ok(vec![HandedFile::new(name, Content::OnDisk(root.into()))]);
    }
    root.read_dir().map_err(failed("read", root))?;
    // The final `.` lets the root itself be a symlink.
    let start = root.join(".");
    let out = out.canonicalize().ok();
    let is_junk = |entry: &DirEntry| {
        let is_out =
            out.is_some() && entry.file_type().is_dir() && entry.path().canonicalize().ok() == out;
        is_out || names::is_junk(&shown(entry.file_name().as_ref()))
    };
    let file_at = |path: &Path, flaw| {
        let below = path.strip_prefix(&start).unwrap_or(path);
        let name = below.iter().map(|part| as_text(part.as_ref())).join("/");
        let content = Content::OnDisk(root.join(below));
        let file = HandedFile::new(name, content);
        HandedFile { flaw, ..file }
    };
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    let steps = WalkDir::new(&start).min_depth(1).into_iter();
    for step in steps.filter_entry(|entry| entry.depth() == 0 || !is_junk(entry)) {
        match step {
            Ok(one) if one.file_type().is_dir() => folders.push(file_at(one.path(), None).name),
            Ok(one) if one.path_is_symlink() => {
                files.push(file_at(one.path(), Some(Reason::Symlink)))
            }
            Ok(one) => files.push(file_at(one.path(), None)),
            // One file stands for all that a folder has and does not show.
            Err(error) => {
                let all = error.path().unwrap_or(root).join("*");
                files.push(file_at(&all, error.io_error().map(Reason::unreadable)));
            }
        }
    }
    Ok(in_order(files, &folders))
}

/// Sorts the files, and adds a hidden one for each empty folder. That may be a contestant's, or a
/// place that a program writes to.
fn in_order(mut files: Vec<HandedFile>, folders: &[String]) -> Vec<HandedFile> {
    let paths = files.iter().map(|file| &file.name).chain(folders);
    let filled: HashSet<_> = paths.map(|path| names::folder(path)).collect();
    let empty = (folders.iter()).filter(|name| !filled.contains(name.as_str()));
    let stand_in = |folder| HandedFile::new(format!("{folder}/.folder"), Content::Empty);
    files.extend(empty.map(stand_in).collect_vec());
    files.sort_by(|left, right| left.label.cmp(&right.label));
    files
}
