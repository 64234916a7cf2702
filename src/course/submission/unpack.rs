//! Opens the archives in one hand-in, within limits, and sets aside what is never read.

use super::hand_in::{HandIn, HandedFile, skipped};
use super::reason::Reason;
use super::{listing, names};
use crate::base::archive::{ArchiveError, Content, Kind, Member, Room, is_archive};
use crate::base::limits::Mib;
use crate::course::lms;
use crate::record::Skipped;
use itertools::Itertools;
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

/// Why none of a hand-in is graded.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("its name leads out of its archive")]
    ClimbsOut,
    #[error("its archive has two different files of this name")]
    TwoOfAName,
    #[error("it is a link in an archive")]
    Link,
    #[error("it is an archive inside {MAX_DEPTH} others")]
    TooDeep,
    #[error("the archives have over {MAX_ENTRIES} entries")]
    TooMany,
    #[error("the archives unpack to over {MAX_SIZE}")]
    TooLarge,
}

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
    /// What further archives may hold.
    room: Room,
}

/// A folder such as `venv`, or a hidden file.
#[derive(Default)]
pub struct Leftover {
    pub name: String,
    /// Its files, if it is too large for programs to get them.
    pub files: Vec<HandedFile>,
}

impl Unpacked {
    /// The error is the file for which none of the hand-in is graded.
    pub fn of(hand_in: &HandIn) -> Result<Self, Skipped> {
        let mut unpacked = Self::default();
        (unpacked.room.entries, unpacked.room.bytes) = (MAX_ENTRIES, MAX_SIZE.bytes());
        let attempts = hand_in.files.iter().map(|file| (file.path(), file.attempt));
        let newest = attempts.into_grouping_map().max();
        let mut taken = BTreeSet::new();
        for (at, mut file) in hand_in.files.iter().cloned().enumerate() {
            if file.attempt < newest[&file.path()] {
                unpacked.replaced.push(file.label);
                continue;
            }
            // Two of one name and of no known date are both kept.
            if !taken.insert(file.path()) {
                file.lead += &format!("{at}/");
            }
            unpacked.add(file, 0)?;
        }
        unpacked.refuse_a_whole_class()?;
        unpacked.take_small_leftovers();
        unpacked.files.sort_by_cached_key(HandedFile::path);
        Ok(unpacked)
    }

    /// `depth` is the number of the hand-in's own archives that the file lies in.
    fn add(&mut self, mut file: HandedFile, depth: usize) -> Result<(), Skipped> {
        let label = file.label.clone();
        let refuse = |why| format!("{why}, so none of this submission is graded");
        let refuse = |why: Refusal| skipped(&label, refuse(why), true);
        let is_too_long =
            file.name.len() > MAX_PATH || file.name.split('/').any(|part| part.len() > MAX_NAME);
        if is_too_long || file.name.contains('\0') {
            file.flaw = Some(Reason::ImpossibleName);
        }
        let leftover = names::leftover_in(&file.name);
        if let Content::Packed(member) = &file.content {
            admit(member, leftover.is_some(), &mut self.room).map_err(refuse)?;
        }
        if let Some(at) = leftover {
            self.set_aside(file, at);
            return Ok(());
        }
        if is_archive(&file.name) && file.flaw.is_none() {
            let listed = (depth < MAX_DEPTH).then(|| file.content.list(self.room));
            match listed.ok_or_else(|| refuse(Refusal::TooDeep))? {
                Ok(members) => return self.add_members(file, members, depth + 1),
                Err(ArchiveError::TooMany) => return Err(refuse(Refusal::TooMany)),
                Err(ArchiveError::TooLarge) => return Err(refuse(Refusal::TooLarge)),
                Err(error) => file.flaw = Some(Reason::BadArchive(error.to_string())),
            }
        }
        self.files.push(file);
        Ok(())
    }

    fn add_members(
        &mut self,
        mut archive: HandedFile,
        members: Vec<Member>,
        depth: usize,
    ) -> Result<(), Skipped> {
        let (count_before, entries) = (self.files.len(), members.len());
        tracing::debug!("opened {}: {entries} entries", archive.label);
        self.originals.push(archive.clone());
        let files = listing::of_members(members);
        // Folders and junk take room too.
        self.room.entries = self.room.entries.saturating_sub(entries - files.len());
        for file in files {
            let file = HandedFile {
                label: format!("{}/{}", archive.label, file.label),
                name: format!("{}/{}", archive.name, file.name),
                content: file.content,
                ..archive.clone()
            };
            self.add(file, depth)?;
        }
        if self.files.len() == count_before {
            archive.flaw = Some(Reason::EmptyArchive);
            self.files.push(archive);
        }
        Ok(())
    }

    /// Adds a file to the leftover that the part `at` of its name is.
    fn set_aside(&mut self, file: HandedFile, at: usize) {
        let parts = file.name.split('/').collect_vec();
        let label = file.label.rsplitn(parts.len() - at, '/').last();
        let label = format!("{}/", label.unwrap_or_default());
        let leftover = self.leftovers.entry(label).or_default();
        parts[at].clone_into(&mut leftover.name);
        let is_link = matches!(&file.content, Content::Packed(member) if member.kind == Kind::Link);
        if file.flaw.is_none() && !is_link {
            leftover.files.push(file);
        }
    }

    fn take_small_leftovers(&mut self) {
        let (mut count, mut bytes) = (0, 0);
        for leftover in (self.leftovers.values_mut()).sorted_by_key(|one| one.files.len()) {
            let sizes = leftover.files.iter().map(|file| file.content.size());
            let with_it = (count + sizes.len(), sizes.fold(bytes, u64::saturating_add));
            if with_it.0 <= MAX_LEFTOVER_FILES && with_it.1 <= MAX_LEFTOVER_SIZE.bytes() {
                (count, bytes) = with_it;
                self.files.append(&mut leftover.files);
            }
        }
    }

    /// A download that lies in a subfolder must not be graded as one contestant.
    fn refuse_a_whole_class(&self) -> Result<(), Skipped> {
        const REASON: &str = "it lies among the work of several students; pass their folder or \
                              archive as --submissions";
        let parts = self.files.iter().flat_map(|file| file.name.split('/'));
        let downloads = lms::downloads(parts, &BTreeSet::new());
        match downloads.values().map(|one| one.id).all_equal() {
            true => Ok(()),
            false => Err(skipped(&self.files[0].label, REASON, true)),
        }
    }
}

/// Takes the room for a packed file. A leftover may be anything, as it is read only if it is small.
fn admit(member: &Member, is_leftover: bool, room: &mut Room) -> Result<(), Refusal> {
    room.entries = room.entries.checked_sub(1).ok_or(Refusal::TooMany)?;
    match member.kind {
        _ if member.climbs_out => return Err(Refusal::ClimbsOut),
        _ if is_leftover => {}
        _ if member.has_rival => return Err(Refusal::TwoOfAName),
        Kind::Link => return Err(Refusal::Link),
        _ => room.bytes = (room.bytes.checked_sub(member.size)).ok_or(Refusal::TooLarge)?,
    }
    Ok(())
}
