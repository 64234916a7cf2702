//! Sorts the files under `--submissions` by whose they are. Two people are never merged.

use super::hand_in::{HandIn, HandedFile};
use super::reason::Reason;
use super::{Search, names};
use crate::base::files::numbered;
use crate::base::limits::Mib;
use crate::base::text::listed;
use crate::course::lms::{self, Download, Kind};
use crate::puzzle::Puzzles;
use crate::record::{Author, Submission};
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use tracing::debug;

/// Stems of files that a teacher may keep beside the submissions.
const PAPERWORK: [&str; 3] = ["readme", "license", "tilejudge"];
const MAX_RECEIPT: Mib = Mib(1);
const MAX_METADATA: Mib = Mib(1024);

/// A file, with its path split at the part that says whose it is.
struct Placed<'a> {
    file: &'a HandedFile,
    /// The folders before that part, each with its `/`.
    lead: &'a str,
    top: &'a str,
    /// The path after it, if it is a folder.
    inside: Option<&'a str>,
}

impl Search<'_> {
    /// The hand-ins, in natural order of name. Each file or folder at the top is a contestant's.
    /// `is_packed` lets one folder wrap them all, which on disk only a download's may.
    pub(super) fn hand_ins(
        &self,
        files: &[HandedFile],
        is_packed: bool,
        warnings: &mut Vec<String>,
    ) -> Vec<HandIn> {
        let wrapping = wrapping_depth(files, is_packed, self);
        let place = |file| Placed::new(file, wrapping, self.wanted.puzzles);
        let placed = files.iter().filter_map(place).collect_vec();
        let downloads = lms::downloads(placed.iter().map(|one| one.top), self.canvas_ids);

        let mut authors = BTreeMap::new();
        let mut by_owner = BTreeMap::<_, Vec<_>>::new();
        for one in &placed {
            let (label, download) = (&one.file.label, downloads.get(one.top));
            if !downloads.is_empty() && lms::INDEXES.contains(&one.top) {
                debug!("{label} is the download's own index");
                // Nobody is left out for want of the names: they keep their folders'.
                match one.authors() {
                    Ok(found) => authors.extend(found),
                    Err(error) => {
                        warnings.push(format!("cannot read the names in {label}: {error}"))
                    }
                }
            } else if one.is_paperwork() {
                warnings.push(format!(
                    "{label} is taken to be yours, and not a submission"
                ));
            } else {
                let owner = owner(one.top, one.inside.is_some(), download);
                by_owner.entry(owner).or_default().push((one, download));
            }
        }
        let hand_ins = by_owner.into_iter().map(|((name, id), own)| {
            HandIn::of_placed(name, &own, authors.remove(id).unwrap_or_default())
        });
        name_uniquely(hand_ins.collect())
    }
}

impl HandIn {
    /// All of `files` as the work of one contestant, who is named after the file or folder `top`.
    pub fn of_all(files: Vec<HandedFile>, top: &str, is_folder: bool) -> Self {
        let downloads = lms::downloads([top], &BTreeSet::new());
        let (name, _) = owner(top, is_folder, downloads.get(top));
        let submission = submission(name, &downloads.values().collect_vec(), Vec::new());
        Self { submission, files }
    }

    /// `authors` are those that the download's index lists.
    fn of_placed(
        name: &str,
        own: &[(&Placed<'_>, Option<&Download<'_>>)],
        mut authors: Vec<Author>,
    ) -> Self {
        let downloads = own.iter().filter_map(|one| one.1).collect_vec();
        let (mut files, mut receipts) = (Vec::new(), Vec::new());
        for &(placed, download) in own {
            match download.map(|download| download.kind) {
                Some(Kind::Receipt) => receipts.push(placed.to_file(download)),
                _ => files.push(placed.to_file(download)),
            }
        }
        let read = |file: &HandedFile| file.content.read_text(MAX_RECEIPT).ok();
        let newest = receipts.last().and_then(read).unwrap_or_default();
        authors.extend(lms::author_in_receipt(&newest));
        // A receipt stands for the hand-in only where there is nothing else.
        if files.iter().all(|file| file.flaw.is_some()) {
            files.append(&mut receipts);
        }
        // Of several attempts, none is graded unless it is known which is the last.
        let dates = BTreeSet::from_iter(downloads.iter().map(|one| one.date));
        if dates.len() > 1 && downloads.iter().any(|one| one.attempt == 0) {
            let dates = listed(dates.iter().map(|date| format!("\"{date}\"")));
            for file in &mut files {
                (file.attempt, file.flaw) = (0, Some(Reason::UnorderedAttempts(dates.clone())));
            }
        }
        let submission = submission(name, &downloads, authors);
        Self { submission, files }
    }
}

/// The name and the id that tell one contestant from another.
fn owner<'a>(top: &'a str, is_folder: bool, download: Option<&Download<'a>>) -> (&'a str, &'a str) {
    match download {
        Some(download) => (download.name, download.id),
        None if is_folder => (top, ""),
        None => (without_extensions(top), ""),
    }
}

/// `ada`, of `ada.py`, `ada.py.txt` and `ada.tar.gz`. `ada.lee.txt` keeps her surname.
fn without_extensions(name: &str) -> &str {
    let stem = names::stem(name);
    match stem.rsplit_once('.') {
        Some((rest, "tar" | "cpp" | "java")) => rest,
        Some((rest, inner)) if names::is_txt(name) && inner.len() <= 2 => rest,
        _ => stem,
    }
}

/// A contestant, with what the names of their downloaded files say. The names and the ids of
/// `authors` go before those.
fn submission(name: &str, downloads: &[&Download<'_>], authors: Vec<Author>) -> Submission {
    let with_feedback = downloads.iter().filter(|one| one.feedback_file.is_some());
    let newest = with_feedback.min_by_key(|one| Reverse(one.attempt));
    let names = authors.iter().map(|one| &one.name);
    let names = names.filter(|name| !name.is_empty()).join(" & ");
    let ids = authors.iter().filter_map(|one| one.id.as_ref()).join(" & ");
    let id = downloads.first().map_or("", |one| one.id).to_owned();
    Submission {
        name: if names.is_empty() { name } else { &names }.into(),
        lms: downloads.first().map(|one| one.lms),
        lms_id: [ids, id].into_iter().find(|id| !id.is_empty()),
        late: downloads.iter().any(|one| one.is_late),
        feedback_file: newest.and_then(|one| one.feedback_file.clone()),
        authors,
        ..Submission::default()
    }
}

impl<'a> Placed<'a> {
    /// `None` for a hidden file, unless it is a part of a hand-in.
    fn new(file: &'a HandedFile, wrapping: usize, puzzles: &Puzzles) -> Option<Self> {
        let parts = file.name.split('/').collect_vec();
        // A top folder that is named after a puzzle holds contestants, and is not one.
        let is_of_puzzle = parts.len() > wrapping + 1 && is_puzzle_name(parts[wrapping], puzzles);
        let start = parts.get(..=wrapping + usize::from(is_of_puzzle))?;
        let (top, above) = start.split_last()?;
        let (lead, own) = (file.name).split_at(above.iter().map(|name| name.len() + 1).sum());
        let is_hidden = start.iter().any(|part| names::is_hidden(part));
        (!is_hidden).then_some(Self {
            file,
            lead,
            top,
            inside: own.split_once('/').map(|(_, inside)| inside),
        })
    }

    fn is_paperwork(&self) -> bool {
        let stem = names::stem(self.top).to_lowercase();
        self.inside.is_none() && self.file.flaw.is_none() && PAPERWORK.contains(&&*stem)
    }

    /// Who handed in each folder, if this index says so.
    fn authors(&self) -> io::Result<BTreeMap<String, Vec<Author>>> {
        if self.top != lms::METADATA {
            return Ok(BTreeMap::new());
        }
        let text = self.file.content.read_text(MAX_METADATA)?;
        lms::authors_by_folder(&text).map_err(io::Error::other)
    }

    /// The file under the name that its author gave it.
    fn to_file(&self, download: Option<&Download<'_>>) -> HandedFile {
        let mut file = self.file.clone();
        (file.lead, file.name) = match (download, self.inside) {
            // A student's name says nothing of the puzzle.
            (Some(download), inside) => {
                let parts = [download.file, inside.unwrap_or_default()];
                (self.lead.into(), parts.join("/").trim_matches('/').into())
            }
            (None, Some(inside)) => (format!("{}{}/", self.lead, self.top), inside.into()),
            (None, None) => (self.lead.into(), self.top.into()),
        };
        file.attempt = download.map_or(0, |download| download.attempt);
        if download.is_some_and(|download| download.kind != Kind::Uploaded) {
            file.flaw = Some(Reason::Typed);
        }
        file
    }
}

/// Whether a file or folder has just a puzzle's name.
pub fn is_puzzle_name(name: &str, puzzles: &Puzzles) -> bool {
    !puzzles.called(name).is_empty()
}

/// How many folders, one inside the other, hold everything.
fn wrapping_depth(files: &[HandedFile], is_packed: bool, search: &Search<'_>) -> usize {
    let mut paths = Vec::from_iter(files.iter().map(|file| file.name.split('/').collect_vec()));
    let mut depth = 0;
    loop {
        paths.retain(|parts| !names::is_hidden(parts[depth]));
        let tops = paths.iter().map(|parts| parts[depth]);
        if !lms::downloads(tops.clone(), search.canvas_ids).is_empty() {
            return depth;
        }
        let is_wrapper =
            |top| !is_puzzle_name(top, search.wanted.puzzles) && !names::is_source_folder(top);
        let are_folders = paths.iter().all(|parts| parts.len() > depth + 1);
        if !are_folders || !tops.dedup().exactly_one().is_ok_and(is_wrapper) {
            return if is_packed { depth } else { 0 };
        }
        depth += 1;
    }
}

/// Namesakes get their id, or failing that a number, after their name.
fn name_uniquely(mut hand_ins: Vec<HandIn>) -> Vec<HandIn> {
    let bearers = hand_ins.iter().counts_by(|one| one.submission.name.clone());
    let mut taken = BTreeSet::new();
    for HandIn { submission, .. } in &mut hand_ins {
        let name = &submission.name;
        let wanted = match submission.lms_id.as_ref().filter(|_| bearers[name] > 1) {
            Some(id) => format!("{name} ({id})"),
            None => name.to_string(),
        };
        let free = numbered(&wanted).find(|name| taken.insert(name.clone()));
        submission.name = free.unwrap_or_default().into();
    }
    hand_ins.sort_by(|left, right| {
        alphanumeric_sort::compare_str(&left.submission.name, &right.submission.name)
    });
    hand_ins
}
