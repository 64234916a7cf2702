//! Sorts the files under `--submissions` by whose they are. Two people are never merged.

use super::entries::Entry;
use super::hand_in::{HandIn, HandedFile};
use super::lms::{self, Attempt, Download};
use super::names;
use crate::base::files::{as_text, numbered, shown};
use crate::base::limits::Mib;
use crate::base::text::listed;
use crate::puzzle::Puzzles;
use crate::record::{Author, Lms, Submission};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// Stems of files that a teacher may keep beside the submissions.
const PAPERWORK: [&str; 3] = ["readme", "license", "tilejudge"];
/// What a system adds to its download.
const INDEXES: [&str; 2] = ["index.html", lms::METADATA];
const MAX_RECEIPT: Mib = Mib(1);
const MAX_METADATA: Mib = Mib(1024);

/// Everything that is under `--submissions`.
#[derive(Default)]
pub struct Class {
    /// In natural order of name. No two have the same.
    pub hand_ins: Vec<HandIn>,
    pub warnings: Vec<String>,
}

/// What tells one contestant from another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Owner {
    name: OsString,
    lms_id: Option<String>,
}

/// An entry, with its path split at the part that says whose it is.
struct Placed<'a> {
    entry: &'a Entry,
    /// How many folders come before that part.
    depth: usize,
    top: &'a OsStr,
    top_is_folder: bool,
}

impl Class {
    /// A class, in which each file or folder at the top is a contestant's. `is_packed` lets one
    /// folder wrap them all, which on disk only a download's may.
    /// `canvas_ids` are the user ids on a Canvas gradebook.
    pub fn sort(
        entries: &[Entry],
        is_packed: bool,
        puzzles: &Puzzles,
        canvas_ids: &BTreeSet<String>,
    ) -> Self {
        let unhidden: Vec<_> = entries
            .iter()
            .filter(|one| !one.is_hidden())
            .cloned()
            .collect();
        let wrapping = wrapping_depth(&unhidden, is_packed, puzzles, canvas_ids);
        let place = |entry| Placed::new(entry, wrapping, puzzles);
        let placed: Vec<_> = entries.iter().filter_map(place).collect();
        let tops = placed.iter().filter_map(|one| one.top.to_str()).collect();
        let downloads = lms::read_with_ids(&tops, canvas_ids);

        let mut class = Self::default();
        let mut authors = BTreeMap::new();
        let mut by_owner: BTreeMap<Owner, HandIn> = BTreeMap::new();
        for one in &placed {
            let top = one.top.to_str().unwrap_or_default();
            let download = downloads.get(top);
            if !downloads.is_empty() && INDEXES.contains(&top) {
                if top == lms::METADATA {
                    authors = class.read_metadata(one.entry);
                }
            } else if one.is_paperwork() {
                let file = shown(&one.entry.below);
                class
                    .warnings
                    .push(format!("{file} is taken to be yours, and not a submission"));
            } else {
                let owner = Owner::of(one.top, one.top_is_folder, download);
                let hand_in = by_owner.entry(owner).or_insert_with_key(Owner::hand_in);
                hand_in.add(one, download);
            }
        }
        class.warnings.sort_unstable();
        for hand_in in by_owner.values_mut() {
            let folder = hand_in.submission.lms_id.as_deref().unwrap_or_default();
            if let Some(authors) = authors.remove(folder) {
                hand_in.submission.authors = authors;
            }
            hand_in.refuse_if_unordered(&downloads);
            hand_in.take_authors_names();
        }
        class.hand_ins = name_uniquely(by_owner.into_values().collect());
        class
    }

    /// Nobody is left out for want of the names: they keep their folders'.
    fn read_metadata(&mut self, entry: &Entry) -> BTreeMap<String, Vec<Author>> {
        let text = entry.content.read_text(MAX_METADATA);
        let text = text.map_err(|error| error.to_string());
        text.and_then(|text| lms::authors_by_folder(&text))
            .unwrap_or_else(|error| {
                let file = shown(&entry.below);
                self.warnings
                    .push(format!("cannot read the names in {file}: {error}"));
                BTreeMap::new()
            })
    }
}

impl HandIn {
    /// All of `entries` as the work of one contestant, who is named after the file or folder `top`.
    pub fn of_all(entries: &[Entry], top: &OsStr, is_folder: bool) -> Self {
        let downloads = lms::read_all(&top.to_str().into_iter().collect());
        let download = downloads.values().next();
        let mut hand_in = Owner::of(top, is_folder, download).hand_in();
        if let Some(download) = download {
            hand_in.note(download);
        }
        let files = entries
            .iter()
            .filter(|entry| !entry.is_folder || entry.flaw.is_some());
        hand_in.files = files.map(HandedFile::new).collect();
        hand_in
            .files
            .sort_by(|left, right| left.label.cmp(&right.label));
        hand_in
    }

    fn add(&mut self, placed: &Placed<'_>, download: Option<&Download<'_>>) {
        if let Some(download) = download {
            self.note(download);
        }
        if placed.entry.is_folder && placed.entry.flaw.is_none() {
            return;
        }
        let mut file = placed.to_file(download);
        if let Some(download) = download.filter(|download| download.is_typed) {
            if download.lms == Lms::Blackboard
                && let Ok(receipt) = file.content.read_text(MAX_RECEIPT)
            {
                self.submission.authors = Vec::from_iter(lms::author_in_receipt(&receipt));
                "receipt.txt".clone_into(&mut file.name);
            }
            file.flaw =
                Some("it holds what was typed into a form, and is no source file".to_owned());
        }
        self.files.push(file);
    }

    fn note(&mut self, download: &Download<'_>) {
        let submission = &mut self.submission;
        submission.lms = Some(download.lms);
        submission.late |= download.is_late;
        let is_newest = self
            .files
            .iter()
            .all(|file| file.attempt < download.attempt);
        if download.feedback_file.is_some() && (is_newest || submission.feedback_file.is_none()) {
            submission.feedback_file.clone_from(&download.feedback_file);
        }
    }

    /// Of several attempts, none is graded unless it is known which is the last.
    fn refuse_if_unordered(&mut self, downloads: &BTreeMap<&str, Download<'_>>) {
        let id = self.submission.lms_id.as_deref();
        let own = (downloads.values()).filter(|one| !one.date.is_empty() && Some(one.id) == id);
        let dates = BTreeMap::from_iter(own.map(|one| (one.date, one.attempt)));
        if dates.len() > 1 && dates.values().any(|&date| date == Attempt::default()) {
            let dates = listed(dates.keys().map(|date| format!("\"{date}\"")));
            let flaw =
                format!("it is unclear which of the attempts of {dates} is the last; keep one");
            for file in &mut self.files {
                (file.attempt, file.flaw) = (Attempt::default(), Some(flaw.clone()));
            }
        }
    }

    /// Names a hand-in after the authors that its download lists.
    fn take_authors_names(&mut self) {
        let submission = &mut self.submission;
        let names = submission.authors.iter().map(|author| author.name.as_str());
        let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
        if !names.is_empty() {
            submission.name = names.join(" & ").into();
        }
        let ids = submission
            .authors
            .iter()
            .filter_map(|author| author.id.as_deref());
        let ids: Vec<_> = ids.collect();
        if !ids.is_empty() {
            submission.lms_id = Some(ids.join(" & "));
        }
        // A receipt stands for the hand-in only where there is nothing else.
        if submission.lms == Some(Lms::Blackboard)
            && self.files.iter().any(|file| file.flaw.is_none())
        {
            self.files
                .retain(|file| file.flaw.is_none() || file.name != "receipt.txt");
        }
    }
}

impl Owner {
    fn of(top: &OsStr, is_folder: bool, download: Option<&Download<'_>>) -> Self {
        let name = match download {
            Some(download) => download.name.as_ref(),
            None if is_folder => top,
            None => without_extensions(top),
        };
        Self {
            name: name.to_owned(),
            lms_id: (download.map(|download| download.id.to_owned())).filter(|id| !id.is_empty()),
        }
    }

    fn hand_in(&self) -> HandIn {
        HandIn {
            submission: Submission {
                name: as_text(self.name.as_ref()).into(),
                lms_id: self.lms_id.clone(),
                ..Submission::default()
            },
            files: Vec::new(),
            is_lone_file: false,
        }
    }
}

/// `ada`, of `ada.py`, `ada.py.txt` and `ada.tar.gz`. `ada.lee.txt` keeps her surname.
fn without_extensions(name: &OsStr) -> &OsStr {
    const MAX_INNER_BYTES: usize = 2;
    const LONG_INNER: [&str; 3] = ["tar", "cpp", "java"];
    let stem = Path::new(Path::new(name).file_stem().unwrap_or_default());
    let outer = Path::new(name).extension().unwrap_or_default();
    let is_extension = |inner: &OsStr| {
        LONG_INNER.iter().any(|long| inner == *long)
            || (outer.eq_ignore_ascii_case("txt") && inner.len() <= MAX_INNER_BYTES)
    };
    match stem.extension() {
        Some(inner) if is_extension(inner) => stem.file_stem().unwrap_or_default(),
        _ => stem.as_os_str(),
    }
}

impl<'a> Placed<'a> {
    /// `None` for a folder that holds contestants.
    fn new(entry: &'a Entry, wrapping: usize, puzzles: &Puzzles) -> Option<Self> {
        let parts: Vec<_> = entry.below.iter().collect();
        let is_folder = |depth: usize| entry.is_folder || parts.len() > depth + 1;
        // A top folder that is named after a puzzle holds contestants, and is not one.
        let is_of_puzzle = is_puzzle_name(parts.get(wrapping)?, puzzles)
            && (parts.len() > wrapping + 1 || (entry.is_folder && entry.flaw.is_none()));
        let depth = wrapping + usize::from(is_of_puzzle);
        // What is hidden inside a hand-in is a part of it.
        let is_hidden = |part: &&OsStr| names::is_hidden(&part.to_string_lossy());
        parts
            .iter()
            .take(depth + 1)
            .all(|part| !is_hidden(part))
            .then_some(())?;
        Some(Self {
            entry,
            depth,
            top: parts.get(depth)?,
            top_is_folder: is_folder(depth),
        })
    }

    fn is_paperwork(&self) -> bool {
        let stem = Path::new(self.top).file_stem().unwrap_or_default();
        !self.top_is_folder
            && self.entry.flaw.is_none()
            && PAPERWORK.iter().any(|name| stem.eq_ignore_ascii_case(name))
    }

    fn to_file(&self, download: Option<&Download<'_>>) -> HandedFile {
        let mut file = HandedFile::new(self.entry);
        let mut parts: Vec<_> = file.name.split('/').collect();
        let mut own_from = self.depth;
        match download {
            // A student's name says nothing of the puzzle.
            Some(download) => {
                file.attempt = download.attempt;
                parts[self.depth] = download.file;
            }
            None if parts.len() > self.depth + 1 => own_from += 1,
            None => {}
        }
        let (lead, own) = parts.split_at(own_from);
        let lead = lead.iter().map(|folder| format!("{folder}/")).collect();
        let name = own.join("/").trim_start_matches('/').to_owned();
        HandedFile { lead, name, ..file }
    }
}

/// Whether a file or folder has just a puzzle's name.
pub fn is_puzzle_name(name: &OsStr, puzzles: &Puzzles) -> bool {
    !puzzles.called(&name.to_string_lossy()).is_empty()
}

/// How many folders, one inside the other, hold everything.
fn wrapping_depth(
    entries: &[Entry],
    is_packed: bool,
    puzzles: &Puzzles,
    canvas_ids: &BTreeSet<String>,
) -> usize {
    let mut wrapping = 0;
    for depth in 0.. {
        let tops = entries
            .iter()
            .filter_map(|entry| entry.below.iter().nth(depth));
        let tops: BTreeSet<_> = tops.collect();
        let names = tops.iter().filter_map(|top| top.to_str()).collect();
        if !lms::read_with_ids(&names, canvas_ids).is_empty() {
            return depth;
        }
        if is_packed {
            wrapping = depth;
        }
        let mut ends_here = entries
            .iter()
            .filter(|entry| entry.below.iter().count() == depth + 1);
        let is_wrapper = |top: &&OsStr| {
            !is_puzzle_name(top, puzzles) && !names::is_source_folder(&top.to_string_lossy())
        };
        if tops.len() != 1 || !tops.iter().all(is_wrapper) || ends_here.any(|one| !one.is_folder) {
            break;
        }
    }
    wrapping
}

/// Namesakes get their id, or failing that a number, after their name.
fn name_uniquely(mut hand_ins: Vec<HandIn>) -> Vec<HandIn> {
    let mut bearers = BTreeMap::new();
    for hand_in in &hand_ins {
        *bearers.entry(hand_in.submission.name.clone()).or_insert(0) += 1;
    }
    let mut taken = BTreeSet::new();
    for HandIn {
        submission, files, ..
    } in &mut hand_ins
    {
        let name = &submission.name;
        let wanted = match submission.lms_id.as_ref().filter(|_| bearers[name] > 1) {
            Some(id) => format!("{name} ({id})"),
            None => name.to_string(),
        };
        let free = numbered(&wanted).find(|name| taken.insert(name.clone()));
        submission.name = free.unwrap_or_default().into();
        files.sort_by(|left, right| left.label.cmp(&right.label));
    }
    hand_ins.sort_by(|left, right| {
        alphanumeric_sort::compare_str(&left.submission.name, &right.submission.name)
    });
    hand_ins
}
