//! Sorts the files under `--submissions` by whose they are. Two people are never merged.

use super::Wanted;
use super::lms::{self, Download};
use crate::files::{FileError, failed, shown};
use crate::puzzle::Puzzles;
use crate::record::PuzzleId;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// Stems of files that a teacher may keep beside the submissions.
const PAPERWORK: [&str; 3] = ["readme", "license", "tilejudge"];
const JUNK: [&str; 2] = ["__MACOSX", "__pycache__"];

/// Everything that is under `--submissions`.
#[derive(Default)]
pub struct Class {
    /// In natural order of name.
    pub hand_ins: Vec<HandIn>,
    /// The teacher's own files, which belong to nobody.
    pub paperwork: Vec<String>,
}

/// All that one contestant handed in.
pub struct HandIn {
    /// No other hand-in has the same.
    pub name: String,
    pub lms_id: Option<String>,
    pub files: Vec<HandedFile>,
}

/// One file of a hand-in.
pub struct HandedFile {
    pub path: PathBuf,
    /// The path below `--submissions`.
    pub label: String,
    /// The puzzle that its path names.
    pub named: Option<PuzzleId>,
    /// Its stem, or a folder that it lies in, is that puzzle's name and no more.
    pub is_titled: bool,
    /// Why it cannot be a program, whatever its name.
    pub flaw: Option<String>,
}

/// What tells one contestant from another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Owner {
    name: OsString,
    lms_id: Option<String>,
}

/// A file or folder below the root.
struct Entry {
    below: PathBuf,
    /// The part of the path that says whose it is.
    top: OsString,
    top_is_folder: bool,
    is_folder: bool,
    flaw: Option<String>,
}

impl Class {
    /// One source file. `--puzzle` overrides its name.
    pub fn of_file(path: &Path, wanted: &Wanted<'_>) -> Self {
        let name = path.file_name().unwrap_or_default();
        let named = wanted.puzzles.named_in(&name.to_string_lossy());
        let file = HandedFile {
            path: path.to_owned(),
            label: shown(name.as_ref()),
            is_titled: true,
            named: named
                .filter(|_| wanted.forced.is_none())
                .map(|puzzle| puzzle.id.clone()),
            flaw: None,
        };
        Self {
            hand_ins: name_uniquely(BTreeMap::from([(Owner::of_lone(name, false), vec![file])])),
            paperwork: Vec::new(),
        }
    }

    /// Every file in a folder, whoever it belongs to. The folder `out` is no part of it.
    pub fn all_files(
        root: &Path,
        out: &Path,
        puzzles: &Puzzles,
    ) -> Result<Vec<HandedFile>, FileError> {
        let mut files = Vec::new();
        for entry in walk(root, out, &|_| false)? {
            if !entry.is_folder || entry.flaw.is_some() {
                files.push(entry.to_file(root, None, puzzles));
            }
        }
        files.sort_by(|left, right| alphanumeric_sort::compare_str(&left.label, &right.label));
        Ok(files)
    }

    /// A folder of contestants, or one contestant's own. The folder `out` is no part of it.
    pub fn of_folder(root: &Path, out: &Path, puzzles: &Puzzles) -> Result<Self, FileError> {
        let (paperwork, entries): (Vec<_>, Vec<_>) =
            walk(root, out, &|name| is_puzzle_name(name, puzzles))?
                .into_iter()
                .partition(Entry::is_paperwork);
        let mut paperwork: Vec<_> = paperwork.iter().map(|entry| shown(&entry.below)).collect();
        paperwork.sort_unstable();

        let tops = entries.iter().filter_map(|entry| entry.top.to_str());
        let downloads = lms::read_all(&tops.collect());
        let mut by_owner: BTreeMap<Owner, Vec<HandedFile>> = BTreeMap::new();
        for entry in &entries {
            let top = entry.top.to_str();
            let download = top.and_then(|top| downloads.get(top)).copied();
            let files = by_owner
                .entry(Owner::of(&entry.top, entry.top_is_folder, download))
                .or_default();
            if !entry.is_folder || entry.flaw.is_some() {
                files.push(entry.to_file(root, download, puzzles));
            }
        }

        for files in by_owner.values_mut() {
            refuse_if_a_whole_class(files);
        }

        // A folder of nothing but `boggle.py` and its like is one contestant's own.
        let is_puzzle = |owner: &Owner| is_puzzle_name(&owner.name, puzzles);
        if !by_owner.is_empty() && by_owner.keys().all(is_puzzle) {
            let folder = root.canonicalize().map_err(failed("read", root))?;
            let owner = Owner::of_lone(folder.file_name().unwrap_or_default(), true);
            by_owner = BTreeMap::from([(owner, by_owner.into_values().flatten().collect())]);
        }
        Ok(Self {
            hand_ins: name_uniquely(by_owner),
            paperwork,
        })
    }
}

impl Owner {
    fn of(top: &OsStr, is_folder: bool, download: Option<Download<'_>>) -> Self {
        match download {
            Some(download) => Self {
                name: download.name.into(),
                lms_id: Some(download.id.to_owned()),
            },
            None if is_folder => Self {
                name: top.to_owned(),
                lms_id: None,
            },
            None => Self {
                name: Path::new(top).file_stem().unwrap_or_default().to_owned(),
                lms_id: None,
            },
        }
    }

    /// For a file or folder that is graded by itself.
    fn of_lone(top: &OsStr, is_folder: bool) -> Self {
        let download = lms::read_all(&top.to_str().into_iter().collect())
            .into_values()
            .next();
        Self::of(top, is_folder, download)
    }
}

impl Entry {
    fn is_paperwork(&self) -> bool {
        let stem = Path::new(&self.top).file_stem().unwrap_or_default();
        !self.top_is_folder
            && self.flaw.is_none()
            && PAPERWORK.iter().any(|name| stem.eq_ignore_ascii_case(name))
    }

    fn to_file(
        &self,
        root: &Path,
        download: Option<Download<'_>>,
        puzzles: &Puzzles,
    ) -> HandedFile {
        let mut naming = self.below.to_string_lossy().into_owned();
        // A student's name says nothing of the puzzle.
        if let Some(download) = download {
            naming = naming.replacen(&*self.top.to_string_lossy(), download.file, 1);
        }
        let mut stems = Path::new(&naming)
            .iter()
            .filter_map(|part| Path::new(part).file_stem());
        HandedFile {
            is_titled: stems.any(|stem| is_puzzle_name(stem, puzzles)),
            path: root.join(&self.below),
            label: shown(&self.below),
            named: puzzles
                .named_in_path(&naming)
                .map(|puzzle| puzzle.id.clone()),
            flaw: self.flaw.clone(),
        }
    }
}

/// A download that was unpacked into a subfolder must not be graded as one contestant.
fn refuse_if_a_whole_class(files: &mut [HandedFile]) {
    let parts = files
        .iter()
        .flat_map(|file| file.label.split(std::path::is_separator))
        .collect();
    let students: BTreeSet<_> = lms::read_all(&parts)
        .into_values()
        .map(|download| download.id)
        .collect();
    if students.len() > 1 {
        let flaw =
            "its folder holds the work of several students; pass that folder as --submissions";
        for file in files {
            file.flaw = Some(flaw.to_owned());
        }
    }
}

fn is_puzzle_name(name: &OsStr, puzzles: &Puzzles) -> bool {
    !puzzles.called(&name.to_string_lossy()).is_empty()
}

fn walk(
    root: &Path,
    out: &Path,
    is_puzzle: &dyn Fn(&OsStr) -> bool,
) -> Result<Vec<Entry>, FileError> {
    std::fs::read_dir(root).map_err(failed("read", root))?;
    // The final `.` lets the root itself be a symlink.
    let start = root.join(".");
    let out = out.canonicalize().ok();
    let is_junk = |entry: &walkdir::DirEntry| {
        let is_out =
            out.is_some() && entry.file_type().is_dir() && entry.path().canonicalize().ok() == out;
        is_out || entry.is_hidden() || JUNK.iter().any(|junk| entry.file_name() == *junk)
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
        let is_folder = step
            .as_ref()
            .map_or(true, |entry| entry.file_type().is_dir());
        let below = path.strip_prefix(&start).unwrap_or(path);

        let mut parts = below.iter().peekable();
        // A top folder that is named after a puzzle holds contestants, and is not one.
        let is_sound_folder = is_folder && flaw.is_none();
        parts.next_if(|first| is_puzzle(first) && (is_sound_folder || below.iter().count() > 1));
        let Some(top) = parts.next() else { continue };
        let top_is_folder = is_folder || parts.next().is_some();
        entries.push(Entry {
            below: below.to_owned(),
            top: top.to_owned(),
            top_is_folder,
            is_folder,
            flaw,
        });
    }
    Ok(entries)
}

/// Namesakes get their LMS id, or failing that a number, after their name.
fn name_uniquely(by_owner: BTreeMap<Owner, Vec<HandedFile>>) -> Vec<HandIn> {
    let mut bearers: BTreeMap<OsString, usize> = BTreeMap::new();
    for owner in by_owner.keys() {
        *bearers.entry(owner.name.clone()).or_default() += 1;
    }
    let mut taken = BTreeSet::new();
    let mut hand_ins = Vec::new();
    for (Owner { name, lms_id }, mut files) in by_owner {
        let mut wanted = crate::files::as_text(name.as_ref()).into_owned();
        if let Some(id) = lms_id.as_ref().filter(|_| bearers[&name] > 1) {
            wanted = format!("{wanted} ({id})");
        }
        let name = crate::files::numbered(&wanted)
            .find(|name| taken.insert(name.clone()))
            .unwrap_or_default();
        files.sort_by(|left, right| left.label.cmp(&right.label));
        hand_ins.push(HandIn {
            name,
            lms_id,
            files,
        });
    }
    hand_ins.sort_by(|left, right| alphanumeric_sort::compare_str(&left.name, &right.name));
    hand_ins
}
