//! Opens the archives in one hand-in, within limits, and sets aside what is never read.

use super::entries;
use super::hand_in::{HandIn, HandedFile};
use super::lms::{self, Attempt};
use super::names;
use crate::base::archive::{ArchiveError, Content, Kind, Member, Room, is_archive};
use crate::base::limits::Mib;
use crate::base::text::printable_line;
use crate::record::Skipped;
use std::collections::{BTreeMap, BTreeSet};

/// What one hand-in's archives may hold together, and how many may lie one inside the other.
const MAX_ENTRIES: usize = 50_000;
const MAX_SIZE: Mib = Mib(256);
const MAX_DEPTH: usize = 3;
/// What the leftovers that programs get may have together.
const MAX_LEFTOVER_FILES: usize = 100;
const MAX_LEFTOVER_SIZE: Mib = Mib(8);
/// In bytes. File systems take no longer name, and little more in a path.
const MAX_NAME: usize = 255;
const MAX_PATH: usize = 2000;

/// A hand-in's files, with each archive replaced by what it holds.
#[derive(Default)]
pub struct Unpacked {
    /// In order of path.
    pub files: Vec<HandedFile>,
    /// The folders that no program is sought in, by their labels.
    pub leftovers: BTreeMap<String, Leftover>,
    /// The archives that were opened and the scripts that were renamed. A program may read them.
    pub originals: Vec<HandedFile>,
    /// The labels of the files that a later attempt has replaced.
    pub replaced: Vec<String>,
}

/// A folder such as `venv`, or a hidden file.
#[derive(Default)]
pub struct Leftover {
    pub name: String,
    /// Its files, if it is too large for programs to get them.
    pub files: Vec<HandedFile>,
}

struct Unpacker {
    unpacked: Unpacked,
    room: Room,
}

/// Unpacks a hand-in. The error is the file for which none of the hand-in is graded.
pub fn unpack(hand_in: &HandIn) -> Result<Unpacked, Skipped> {
    let mut unpacker = Unpacker {
        unpacked: Unpacked::default(),
        room: Room {
            entries: MAX_ENTRIES,
            bytes: MAX_SIZE.bytes(),
        },
    };
    let (files, replaced) = newest_of_each_name(&hand_in.files);
    for file in files {
        unpacker.add(file, 0)?;
    }
    let mut unpacked = unpacker.unpacked;
    refuse_if_a_whole_class(&unpacked.files)?;
    let mut leftovers: Vec<_> = unpacked.leftovers.values_mut().collect();
    leftovers.sort_by_key(|one| one.files.len());
    let (mut count, mut bytes) = (0, 0);
    for Leftover { files, .. } in leftovers {
        let size = files
            .iter()
            .fold(0, |sum, file| file.content.size().saturating_add(sum));
        if count + files.len() <= MAX_LEFTOVER_FILES && size <= MAX_LEFTOVER_SIZE.bytes() - bytes {
            (count, bytes) = (count + files.len(), bytes + size);
            unpacked.files.append(files);
        }
    }
    unpacked.files.sort_by_cached_key(HandedFile::path);
    Ok(Unpacked {
        replaced,
        ..unpacked
    })
}

fn refusal(file: &HandedFile, reason: impl std::fmt::Display) -> Skipped {
    Skipped {
        file: file.label.clone(),
        reason: format!("{reason}, so none of this submission is graded"),
        needs_attention: true,
    }
}

impl Unpacker {
    /// `depth` is the number of the hand-in's own archives that the file lies in.
    fn add(&mut self, mut file: HandedFile, depth: usize) -> Result<(), Skipped> {
        if let Content::Packed(member) = &file.content {
            if member.climbs_out {
                return Err(refusal(&file, "its name leads out of its archive"));
            }
            let left = self.room.entries.checked_sub(1);
            self.room.entries = left.ok_or_else(|| too_many(&file))?;
        }
        let is_too_long =
            file.name.len() > MAX_PATH || file.name.split('/').any(|part| part.len() > MAX_NAME);
        if is_too_long || file.name.contains('\0') {
            file.flaw = Some("no file can have its name".to_owned());
        }
        if let Some(at) = names::leftover_in(&file.name) {
            self.set_aside(file, at);
            return Ok(());
        }
        if let Content::Packed(member) = &file.content {
            if member.has_rival {
                return Err(refusal(
                    &file,
                    "its archive has two different files of this name",
                ));
            }
            if member.kind == Kind::Link {
                return Err(refusal(&file, "it is a link in an archive"));
            }
            let left = self.room.bytes.checked_sub(member.size);
            self.room.bytes = left.ok_or_else(|| too_large(&file))?;
        }
        if is_archive(&file.name) && file.flaw.is_none() {
            if depth == MAX_DEPTH {
                return Err(refusal(
                    &file,
                    format_args!("archives lie over {MAX_DEPTH} deep"),
                ));
            }
            match file.content.list(self.room) {
                Ok(members) => return self.add_members(&file, members, depth + 1),
                Err(ArchiveError::TooMany) => return Err(too_many(&file)),
                Err(ArchiveError::TooLarge) => return Err(too_large(&file)),
                Err(error) => file.flaw = Some(format!("it is an archive, but {error}")),
            }
        }
        self.unpacked.files.push(file);
        Ok(())
    }

    fn add_members(
        &mut self,
        archive: &HandedFile,
        members: Vec<Member>,
        depth: usize,
    ) -> Result<(), Skipped> {
        let count_before = self.unpacked.files.len();
        self.unpacked.originals.push(archive.clone());
        for member in members {
            if member.kind == Kind::Folder || entries::is_junk(&member) {
                self.room.entries = self.room.entries.saturating_sub(1);
                continue;
            }
            let file = HandedFile {
                label: format!("{}/{}", archive.label, printable_line(&member.name)),
                name: format!("{}/{}", archive.name, member.name),
                content: Content::Packed(member),
                ..archive.clone()
            };
            self.add(file, depth)?;
        }
        if self.unpacked.files.len() == count_before {
            self.unpacked.files.push(HandedFile {
                flaw: Some("it is an archive with nothing to grade in it".to_owned()),
                ..archive.clone()
            });
        }
        Ok(())
    }

    /// Adds a file to the leftover that the part `at` of its name is.
    fn set_aside(&mut self, file: HandedFile, at: usize) {
        let parts: Vec<_> = file.name.split('/').collect();
        let label = file.label.rsplitn(parts.len() - at, '/').last();
        let leftovers = self
            .unpacked
            .leftovers
            .entry(format!("{}/", label.unwrap_or_default()));
        let leftover = leftovers.or_default();
        parts[at].clone_into(&mut leftover.name);
        let is_link = matches!(&file.content, Content::Packed(member) if member.kind == Kind::Link);
        if file.flaw.is_none() && !is_link {
            leftover.files.push(file);
        }
    }
}

fn too_many(file: &HandedFile) -> Skipped {
    refusal(
        file,
        format_args!("the archives have over {MAX_ENTRIES} entries"),
    )
}

fn too_large(file: &HandedFile) -> Skipped {
    refusal(file, format_args!("the archives unpack to over {MAX_SIZE}"))
}

/// The files that count, and the labels of those that a later attempt has replaced.
fn newest_of_each_name(all: &[HandedFile]) -> (Vec<HandedFile>, Vec<String>) {
    let mut newest: BTreeMap<String, Attempt> = BTreeMap::new();
    for file in all {
        let attempt = newest.entry(file.path()).or_default();
        *attempt = file.attempt.max(*attempt);
    }
    let (mut files, mut replaced) = (Vec::new(), Vec::new());
    let mut taken = BTreeSet::new();
    for mut file in all.iter().cloned() {
        if file.attempt < newest[&file.path()] {
            replaced.push(file.label);
            continue;
        }
        // Two of one name and of no known date are both kept.
        if !taken.insert(file.path()) {
            file.lead += &format!("{}/", files.len());
        }
        files.push(file);
    }
    (files, replaced)
}

/// A download that lies in a subfolder must not be graded as one contestant.
fn refuse_if_a_whole_class(files: &[HandedFile]) -> Result<(), Skipped> {
    let parts = files.iter().flat_map(|file| file.name.split('/')).collect();
    let downloads = lms::read_all(&parts);
    let students: BTreeSet<_> = downloads.values().map(|download| download.id).collect();
    match files.first() {
        Some(file) if students.len() > 1 => Err(Skipped {
            file: file.label.clone(),
            reason: "it lies among the work of several students; pass their folder or archive as \
                     --submissions"
                .to_owned(),
            needs_attention: true,
        }),
        _ => Ok(()),
    }
}
