//! Finds a contestant's program for each puzzle, and gives each other file a reason.

mod programs;
mod skipped;

use super::entry_point::{Candidate, Contest, Link};
use super::hand_in::HandIn;
use super::project::{File, Project, Start};
use super::unpack::unpack;
use super::{Program, Wanted, names, slips};
use crate::build::Languages;
use crate::record::{Lms, PuzzleId, Skipped, Submission, UnmatchedProgram};
use std::collections::{BTreeMap, BTreeSet};

/// Chooses among the files of any number of hand-ins.
pub struct Chooser<'a> {
    pub languages: &'a Languages,
    pub wanted: &'a Wanted<'a>,
    /// The puzzle of a file whose path names none.
    pub default: Option<&'a PuzzleId>,
}

/// What was made of one hand-in.
pub struct Choice {
    pub submission: Submission,
    pub programs: Vec<Program>,
    /// The files that are for a puzzle without cases.
    pub unmatched: Vec<UnmatchedProgram>,
    /// It has code that is in no program, and is no test or the like.
    pub has_spare_code: bool,
}

/// The choice within one hand-in, while it is being made.
struct Sorting<'a> {
    chooser: &'a Chooser<'a>,
    project: &'a Project<'a>,
    /// `--puzzle` has not overridden what the files' names say.
    heeds_names: bool,
    /// The puzzle that each file's path names, where that counts.
    named: Vec<Option<&'a PuzzleId>>,
    chosen: BTreeMap<&'a PuzzleId, Candidate>,
    /// For each puzzle without a program, the files that each could be it.
    rivals: BTreeMap<&'a PuzzleId, Vec<usize>>,
}

impl Chooser<'_> {
    /// What the report says of a hand-in, and its programs.
    pub fn choose(&self, hand_in: &HandIn) -> Choice {
        let mut choice = Choice {
            submission: Submission {
                hand_in: Some(hand_in.digest()),
                ..hand_in.submission.clone()
            },
            programs: Vec::new(),
            unmatched: Vec::new(),
            has_spare_code: false,
        };
        if let Err(refusal) = self.fill(&mut choice, hand_in) {
            choice.submission.programs.clear();
            choice.programs.clear();
            choice.submission.skipped = vec![refusal];
        }
        choice
    }

    /// The error is why none of the hand-in is graded.
    fn fill(&self, choice: &mut Choice, hand_in: &HandIn) -> Result<(), Skipped> {
        let mut unpacked = unpack(hand_in)?;
        if hand_in.submission.lms == Some(Lms::Canvas) {
            slips::drop_counters(&mut unpacked.files, self.languages);
        }
        let had_txt = slips::drop_txt(&mut unpacked.files, self.languages);
        let refusal = |reason| Skipped {
            file: hand_in.submission.name.to_string(),
            reason,
            needs_attention: true,
        };
        let project = Project::read(&unpacked.files, self.languages).map_err(refusal)?;

        let forced = self.wanted.forced;
        let heeds_names =
            forced != Some(&PuzzleId::NONE) && !(hand_in.is_lone_file && forced.is_some());
        let named = |file: &File<'_>| {
            Some(&self.wanted.puzzles.named_in_path(&file.path)?.id).filter(|_| heeds_names)
        };
        let mut sorting = Sorting {
            chooser: self,
            project: &project,
            heeds_names,
            named: project.files.iter().map(named).collect(),
            chosen: BTreeMap::new(),
            rivals: BTreeMap::new(),
        };
        sorting.decide();
        for (puzzle, candidate) in &sorting.chosen {
            sorting
                .add_program(choice, puzzle, candidate, &unpacked)
                .map_err(refusal)?;
        }
        for at in sorting.used() {
            let label = &project.files[at].handed.label;
            if had_txt.contains(label) {
                choice
                    .submission
                    .notes
                    .push(format!("{label} is read without its .txt"));
            }
        }
        let attempts: BTreeSet<_> = hand_in.files.iter().map(|file| file.attempt).collect();
        if attempts.len() > 1 {
            let note = format!(
                "of {} attempts, the newest files are graded",
                attempts.len()
            );
            choice.submission.notes.push(note);
        }
        sorting.add_skipped(choice, &unpacked);
        Ok(())
    }
}

impl<'a> Sorting<'a> {
    fn decide(&mut self) {
        let files = &self.project.files;
        let units: Vec<_> = (0..files.len()).filter(|&at| files[at].is_unit()).collect();
        // A lone file may have its author's name, which is no slip.
        let seeks_slips = self.heeds_names && (self.chooser.default.is_none() || units.len() > 1);
        let mut pools: BTreeMap<&PuzzleId, Vec<Candidate>> = BTreeMap::new();
        for at in units {
            let gathered = self.project.gather(at);
            for (puzzle, link) in self.puzzles_of(&gathered, seeks_slips) {
                let files = gathered.clone();
                pools
                    .entry(puzzle)
                    .or_default()
                    .push(Candidate { link, files });
            }
        }
        for (puzzle, pool) in pools {
            let contest = Contest {
                project: self.project,
                puzzle,
            };
            let mut left = contest.narrow(pool);
            let mut rivals: Vec<_> = left.iter().map(Candidate::entry).collect();
            // `boggle.hs` cannot be graded, but it shows that `gen.py` may not be the program.
            if left.iter().all(|one| one.link != Link::Named) {
                let is_unusable = |&at: &usize| files[at].source.is_err() && self.is_code(at);
                rivals.extend(
                    (0..files.len())
                        .filter(is_unusable)
                        .filter(|&at| self.named[at] == Some(puzzle)),
                );
            }
            if rivals.len() == 1 {
                self.chosen.insert(puzzle, left.remove(0));
            } else {
                rivals.sort_unstable();
                self.rivals.insert(puzzle, rivals);
            }
        }
        // A helper that has a puzzle's name in its own is no program for that puzzle.
        let all = self.chosen.clone();
        self.chosen.retain(|_, one| {
            let is_helper = all
                .values()
                .any(|other| other.files[1..].contains(&one.entry()));
            files[one.entry()].start() == Start::Yes || !is_helper
        });
    }

    /// The puzzles being graded whose program the `gathered` files could be.
    fn puzzles_of(&self, gathered: &[usize], seeks_slips: bool) -> Vec<(&'a PuzzleId, Link)> {
        let Chooser {
            wanted, default, ..
        } = self.chooser;
        let misspelt = |at: usize| {
            slips::misspelt_in(&self.project.files[at].path, wanted.puzzles).filter(|_| seeks_slips)
        };
        let of_used: BTreeSet<_> = gathered
            .iter()
            .filter_map(|&at| self.named[at].or_else(|| misspelt(at)))
            .collect();
        let mut puzzles = match (self.named[gathered[0]], misspelt(gathered[0])) {
            (Some(named), _) => vec![(named, Link::Named)],
            (None, Some(meant)) => vec![(meant, Link::Misspelt)],
            (None, None)
                if of_used.is_empty()
                    && let Some(id) = self.built_into(gathered[0]) =>
            {
                vec![(id, Link::Built)]
            }
            (None, None) if of_used.is_empty() => {
                Vec::from_iter(default.map(|id| (id, Link::Default)))
            }
            (None, None) => {
                let link = if of_used.len() == 1 {
                    Link::Named
                } else {
                    Link::Shared
                };
                of_used.into_iter().map(|id| (id, link)).collect()
            }
        };
        puzzles.retain(|(puzzle, _)| wanted.ids.contains(puzzle));
        puzzles
    }

    /// The one puzzle that the build files name beside the file at `at`, if a program can start there.
    fn built_into(&self, at: usize) -> Option<&'a PuzzleId> {
        let lines = self.project.build_lines_about(at).into_iter();
        let named = lines.filter_map(|line| self.chooser.wanted.puzzles.named_in(line));
        let mut ids: BTreeSet<_> = named.map(|puzzle| &puzzle.id).collect();
        let can_start = self.heeds_names && self.project.files[at].start() == Start::Yes;
        ids.pop_first().filter(|_| can_start && ids.is_empty())
    }

    fn is_code(&self, at: usize) -> bool {
        self.project.files[at]
            .handed
            .is_code(self.chooser.languages)
    }

    fn label(&self, at: usize) -> String {
        self.project.files[at].handed.label.clone()
    }

    /// The files that are in any program.
    fn used(&self) -> BTreeSet<usize> {
        let mut used = BTreeSet::new();
        for candidate in self.chosen.values() {
            used.extend(&candidate.files);
            used.extend(self.project.data_of(&candidate.files));
        }
        used
    }

    /// The code that is in no program, and is neither a copy of what is, nor a test or the like.
    fn spare_code(&self) -> Vec<usize> {
        let (files, mut used) = (&self.project.files, self.used());
        // What a program for a puzzle without cases uses is accounted for too.
        for (at, named) in self.named.iter().enumerate() {
            let is_unwanted =
                named.is_some_and(|puzzle| !self.chooser.wanted.ids.contains(&puzzle));
            if is_unwanted && files[at].is_unit() {
                used.extend(&self.project.gather(at)[1..]);
            }
        }
        let is_spare = |&at: &usize| {
            let file = &files[at];
            let is_copy = file.source.is_ok()
                && used
                    .iter()
                    .any(|&one| files[one].text().trim() == file.text().trim());
            let is_code =
                file.source.is_ok() || (self.is_code(at) && !names::is_any_archive(&file.path));
            is_code
                && !used.contains(&at)
                && !is_copy
                && file.aside.is_none()
                && !file.path.ends_with("__init__.py")
        };
        (0..files.len()).filter(is_spare).collect()
    }
}
