//! Finds a contestant's program for each puzzle, and gives each other file a reason.

mod programs;
mod skipped;

use super::hand_in::{HandIn, HandedFile, skipped};
use super::private::Private;
use super::puzzle_names::{is_for_another_exercise, named_by, spells_out};
use super::reason::Reason;
use super::roster::Contestant;
use super::unpack::Unpacked;
use super::{Search, names, slips};
use crate::base::text::runs_of;
use crate::program::project::Project;
use crate::record::{Lms, PuzzleId, Skipped};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use tracing::debug;

/// Chooses among the files of any number of hand-ins.
pub struct Chooser<'a> {
    search: &'a Search<'a>,
    private: Private,
    /// The puzzle of a file whose path names none.
    default: Option<&'a PuzzleId>,
    /// `--submissions` names one source file.
    is_lone_file: bool,
    /// `--puzzle` does not override what the files' names say.
    heeds_names: bool,
}

/// The choice within one hand-in, while it is being made. Files are referred to by their place.
struct Choice<'a> {
    chooser: &'a Chooser<'a>,
    unpacked: &'a Unpacked,
    /// The unpacked files and then their originals, as the project has them.
    handed: Vec<&'a HandedFile>,
    project: &'a Project<'a>,
    is_from_canvas: bool,
    /// The puzzle that each file's path names, where that counts.
    named: Vec<Option<&'a PuzzleId>>,
    /// Whether each file is plainly for an exercise that is not being graded.
    is_for_another: Vec<bool>,
    /// The file at which each puzzle's program starts.
    entries: BTreeMap<&'a PuzzleId, usize>,
    /// The files that are in any program.
    used: BTreeSet<usize>,
    /// The files that may be a puzzle's program and are not graded, each with that and the reason.
    refused: BTreeMap<usize, (&'a PuzzleId, Reason)>,
}

impl<'a> Chooser<'a> {
    pub fn new(search: &'a Search<'a>, is_lone_file: bool) -> Self {
        let (wanted, forced) = (search.wanted, search.wanted.forced);
        let named = wanted.puzzles.named_in_path(&search.root.to_string_lossy());
        let only = wanted.ids.iter().copied().exactly_one().ok();
        Self {
            search,
            private: Private::of(search),
            default: forced.or(named.map(|puzzle| &puzzle.id)).or(only),
            is_lone_file,
            heeds_names: forced.is_none_or(|id| *id != PuzzleId::NONE && !is_lone_file),
        }
    }

    /// What the report says of a hand-in, and its programs.
    pub fn choose(&self, hand_in: &HandIn) -> Contestant {
        let (name, lms) = (&hand_in.submission.name, hand_in.submission.lms);
        let source = lms.map_or("its place".to_owned(), |lms| {
            format!("its name from {lms:?}")
        });
        for HandedFile { label, .. } in &hand_in.files {
            debug!("{label} belongs to {name:?}, by {source}");
        }
        let mut contestant = Contestant::default();
        contestant.submission.clone_from(&hand_in.submission);
        if let Err(refusal) = self.fill(&mut contestant, hand_in) {
            contestant.submission.programs.clear();
            contestant.programs.clear();
            contestant.submission.skipped = vec![refusal];
        }
        contestant.submission.hand_in = Some(hand_in.digest());
        for Skipped { file, reason, .. } in &contestant.submission.skipped {
            debug!("{file} is in no program: {reason}");
        }
        contestant
    }

    /// The error is why none of the hand-in is graded.
    fn fill(&self, contestant: &mut Contestant, hand_in: &HandIn) -> Result<(), Skipped> {
        let (languages, wanted) = (self.search.languages, self.search.wanted);
        let name = &*hand_in.submission.name;
        let is_from_canvas = hand_in.submission.lms == Some(Lms::Canvas);
        let mut unpacked = Unpacked::of(hand_in)?;
        let (files, originals) = (&mut unpacked.files, &mut unpacked.originals);
        if is_from_canvas {
            slips::drop_counters(files, languages, wanted);
        }
        slips::drop_txt(files, languages);
        originals.extend(slips::name_scripts(files, languages));
        self.private.take_out(files, hand_in, languages);
        self.private.take_out(originals, hand_in, languages);
        let handed = Vec::from_iter(unpacked.files.iter().chain(&unpacked.originals));
        let files = handed.iter().map(|file| file.to_file(languages));
        let refuse = |why| skipped(name, why, true);
        let project = Project::read(files, languages).map_err(refuse)?;

        let (named, is_for_another) = handed.iter().map(|file| self.named_by(file, name)).unzip();
        let mut choice = Choice {
            chooser: self,
            unpacked: &unpacked,
            handed,
            project: &project,
            is_from_canvas,
            named,
            is_for_another,
            entries: BTreeMap::new(),
            used: BTreeSet::new(),
            refused: BTreeMap::new(),
        };
        choice.add_programs(contestant).map_err(refuse)?;
        choice.add_skipped(contestant);

        let notes = &mut contestant.submission.notes;
        for file in choice.used.iter().map(|&at| choice.handed[at]) {
            if names::is_txt(&file.label) && !names::is_txt(&file.name) {
                notes.push(format!("{} is read without its .txt", file.label));
            }
        }
        if let count @ 2.. = hand_in.files.iter().unique_by(|one| one.attempt).count() {
            notes.push(format!("of {count} attempts, the newest files are graded"));
        }
        Ok(())
    }

    /// The puzzle that a file's path names, and whether it is plainly for one that is not graded.
    fn named_by(&self, file: &HandedFile, author: &str) -> (Option<&'a PuzzleId>, bool) {
        let (wanted, path) = (self.search.wanted, file.path());
        match named_by(&path, wanted.puzzles) {
            _ if !self.heeds_names => (None, false),
            // A file that has its author's name says nothing of an exercise.
            named if names::stem(&file.name) == author => (named, false),
            Some(id) if wanted.ids.contains(&id) => (Some(id), false),
            Some(id) => (Some(id), spells_out(&runs_of(&path), id)),
            None => (None, is_for_another_exercise(&file.name, &wanted.ids)),
        }
    }
}

impl Choice<'_> {
    /// The files that the report accounts for.
    fn listed(&self) -> std::ops::Range<usize> {
        0..self.unpacked.files.len()
    }

    /// Whether a file looks like code, even if it cannot be graded.
    fn is_code(&self, at: usize) -> bool {
        self.handed[at].is_code(self.chooser.search.languages)
    }

    fn has_source(&self, at: usize) -> bool {
        self.project.files[at].source.is_some()
    }

    fn labels(&self, files: impl IntoIterator<Item = usize>) -> Vec<String> {
        let label = |at: usize| self.handed[at].label.clone();
        files.into_iter().map(label).collect()
    }
}
