//! Finds a contestant's program for each puzzle, and gives each other file a reason.

mod programs;
mod skipped;

use super::entry_point::{Candidate, Contest, Link};
use super::hand_in::{HandIn, HandedFile};
use super::names::{self, Aside};
use super::puzzle_names::{self, is_for_another_exercise, named_by};
use super::unpack::unpack;
use super::{Program, Wanted, slips};
use crate::base::text::listed;
use crate::program::build::Languages;
use crate::program::build::project::Project;
use crate::program::build::syntax::Runnable;
use crate::record::{Lms, PuzzleId, Skipped, Submission, UnmatchedProgram};
use crate::report::out_dir;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Chooses among the files of any number of hand-ins.
pub struct Chooser<'a> {
    pub languages: &'a Languages,
    pub wanted: &'a Wanted<'a>,
    /// The puzzle of a file whose path names none.
    pub default: Option<&'a PuzzleId>,
    /// The path in the hand-in of the file at which its program starts, if the user has said.
    pub entry: Option<&'a Path>,
    /// The real paths of the cases and the puzzles' programs that lie among the hand-ins.
    pub private: BTreeSet<PathBuf>,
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
    /// The hand-in's files, in the project's order.
    handed: &'a [HandedFile],
    /// How many of those are listed. The rest are archives and scripts as they were handed in.
    listed: usize,
    project: &'a Project<'a>,
    /// `--puzzle` has not overridden what the files' names say.
    heeds_names: bool,
    /// The puzzle that each file's path names, where that counts.
    named: Vec<Option<&'a PuzzleId>>,
    /// Whether each file is plainly for an exercise that is not being graded.
    is_for_another: Vec<bool>,
    chosen: BTreeMap<&'a PuzzleId, Chosen>,
    /// The files that may be a puzzle's program and are not graded, each with that and the reason.
    refused: BTreeMap<usize, (&'a PuzzleId, String)>,
    /// The files without code that the programs name.
    data: BTreeSet<usize>,
}

/// The program for one puzzle.
#[derive(Clone)]
struct Chosen {
    candidate: Candidate,
    /// The files that it has beaten, but not beyond doubt.
    rivals: Vec<usize>,
    /// Those of them that were as likely, but for its name.
    close: Vec<usize>,
    /// It does something, or the puzzle has its `main`. Otherwise it may be only a helper.
    is_whole: bool,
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
            slips::drop_counters(&mut unpacked.files, self.languages, self.wanted);
        }
        let had_txt = slips::drop_txt(&mut unpacked.files, self.languages);
        for file in &mut unpacked.files {
            let bare = file.clone();
            file.name_after_interpreter(self.languages);
            unpacked
                .originals
                .extend((bare.name != file.name).then_some(bare));
        }
        self.drop_what_is_not_theirs(&mut unpacked.files, hand_in);
        self.drop_what_is_not_theirs(&mut unpacked.originals, hand_in);
        let handed = [&unpacked.files[..], &unpacked.originals].concat();
        let refusal = |reason| Skipped {
            file: hand_in.submission.name.to_string(),
            reason,
            needs_attention: true,
        };
        let files = handed.iter().map(|file| file.to_file(self.languages));
        let project =
            Project::read(files, self.languages).map_err(|why| refusal(why.to_string()))?;

        let forced = self.wanted.forced;
        let heeds_names =
            forced != Some(&PuzzleId::NONE) && !(hand_in.is_lone_file && forced.is_some());
        let named =
            |file: &HandedFile| named_by(&file.path(), self.wanted.puzzles).filter(|_| heeds_names);
        let named: Vec<_> = handed.iter().map(named).collect();
        let is_for_another = |(file, named): (&HandedFile, &Option<&PuzzleId>)| {
            // A file that has its author's name says nothing of an exercise.
            let is_authors = names::stem(&file.name) == &*hand_in.submission.name;
            heeds_names
                && !is_authors
                && match named {
                    Some(id) => {
                        !self.wanted.ids.contains(id) && puzzle_names::spells_out(&file.path(), id)
                    }
                    None => is_for_another_exercise(&file.name, &self.wanted.ids),
                }
        };
        let mut sorting = Sorting {
            chooser: self,
            handed: &handed,
            listed: unpacked.files.len(),
            project: &project,
            heeds_names,
            is_for_another: handed.iter().zip(&named).map(is_for_another).collect(),
            named,
            chosen: BTreeMap::new(),
            refused: BTreeMap::new(),
            data: BTreeSet::new(),
        };
        sorting.decide(hand_in.submission.lms == Some(Lms::Canvas));
        for (puzzle, chosen) in sorting.chosen.clone() {
            (sorting.add_program(choice, puzzle, &chosen, &unpacked)).map_err(refusal)?;
        }
        for at in sorting.used() {
            let label = &handed[at].label;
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

    /// Takes out the cases, the puzzles' programs and our reports, which have the answers.
    fn drop_what_is_not_theirs(&self, files: &mut Vec<HandedFile>, hand_in: &HandIn) {
        let lists = hand_in
            .files
            .iter()
            .filter_map(|file| file.name.strip_suffix(out_dir::WRITTEN));
        let reports: Vec<_> = lists.filter(|folder| !folder.is_empty()).collect();
        files.retain(|file| !reports.iter().any(|folder| file.name.starts_with(folder)));

        if self.private.is_empty() {
            return;
        }
        let real = |file: &HandedFile| file.location().canonicalize().unwrap_or_default();
        let all: Vec<_> = hand_in.files.iter().map(real).collect();
        files.retain(|file| {
            let (path, is_code) = (real(file), file.is_code(self.languages));
            // Code may lie beside the cases, and an example submission is a hand-in of its own.
            let mut holders = path.ancestors().take(if is_code { 1 } else { usize::MAX });
            !holders.any(|one| {
                self.private.contains(one) && !all.iter().all(|other| other.starts_with(one))
            })
        });
    }
}

impl<'a> Sorting<'a> {
    fn decide(&mut self, is_from_canvas: bool) {
        let files = &self.project.files;
        let is_picked = |at: usize| match self.chooser.entry {
            Some(entry) => Path::new(&self.handed[at].name) == entry,
            None => files[at].aside != Some(Aside::Leftover),
        };
        let units = (0..files.len()).filter(|&at| files[at].is_unit() && is_picked(at));
        let units: Vec<_> = units.collect();
        // A lone file may have its author's name, which is no slip.
        let seeks_slips = self.heeds_names && (self.chooser.default.is_none() || units.len() > 1);
        let mut pools: BTreeMap<&PuzzleId, Vec<Candidate>> = BTreeMap::new();
        for at in units {
            let gathered = self.project.gather(at);
            let reads_stdin = self.project.reads_stdin(&gathered);
            for (puzzle, link) in self.puzzles_of(&gathered, seeks_slips) {
                let files = gathered.clone();
                pools.entry(puzzle).or_default().push(Candidate {
                    link,
                    files,
                    reads_stdin,
                    attempt: self.handed[at].attempt,
                });
            }
        }
        for (puzzle, pool) in pools {
            self.hold_contest(puzzle, pool, is_from_canvas);
        }
        // A helper that has a puzzle's name in its own is no program for that puzzle.
        let all = self.chosen.clone();
        self.chosen.retain(|_, Chosen { candidate, .. }| {
            let mut used = all.values().flat_map(|other| &other.candidate.files[1..]);
            files[candidate.entry()].runnable() == Runnable::Yes
                || used.all(|&at| at != candidate.entry())
        });
    }

    fn hold_contest(&mut self, id: &'a PuzzleId, mut pool: Vec<Candidate>, is_from_canvas: bool) {
        let (files, Some(puzzle)) = (&self.project.files, self.chooser.wanted.puzzles.get(id))
        else {
            return;
        };
        // A file with another exercise's number is tried only where it is the one program there is.
        let is_for_it = |one: &Candidate| !self.is_for_another[one.entry()];
        let reads = |one: &&Candidate| one.reads_stdin && files[one.entry()].aside.is_none();
        if pool.iter().filter(reads).any(is_for_it) || pool.iter().filter(reads).count() > 1 {
            pool.retain(is_for_it);
        }
        let contest = Contest {
            project: self.project,
            puzzle,
        };
        let mut left = contest.narrow(pool.clone());
        if left.len() > 1 {
            left.retain(is_for_it);
        }
        // With the puzzle's own `main`, the compiler gets all of them alike.
        if left
            .iter()
            .all(|one| self.project.is_compiled(one.entry()) && contest.has_driver(one))
        {
            left.truncate(1);
        }
        let mut rivals: Vec<_> = left.iter().map(Candidate::entry).collect();
        // `boggle.hs` cannot be graded, but it shows that `gen.py` may not be the program.
        if left.iter().all(|one| one.link != Link::Named) {
            let is_unusable = |&at: &usize| files[at].source.is_err() && self.is_code(at);
            rivals.extend(
                (0..self.listed)
                    .filter(is_unusable)
                    .filter(|&at| self.named[at] == Some(id)),
            );
        }
        let reason = match (&left[..], rivals.len()) {
            ([winner], 1) if contest.is_allowed(winner) => {
                pool.retain(|other| contest.leaves_doubt(winner, other));
                let rivals = pool.iter().map(Candidate::entry).collect();
                pool.retain(|other| contest.was_close(winner, other));
                let close = pool.iter().map(Candidate::entry).collect();
                let is_whole = winner.reads_stdin
                    || contest.has_driver(winner)
                    || files[winner.entry()].runnable() == Runnable::Yes;
                self.chosen.insert(
                    id,
                    Chosen {
                        candidate: left.remove(0),
                        rivals,
                        close,
                        is_whole,
                    },
                );
                return;
            }
            ([only], 1) => {
                let allowed = puzzle.source_rules.languages.as_deref().unwrap_or_default();
                let language = files[only.entry()].language();
                format!(
                    "it is in {language}, and {id} must be solved in {}",
                    allowed.join(" or ")
                )
            }
            _ => {
                rivals.sort_unstable();
                let labels = listed(rivals.iter().map(|&at| self.label(at)));
                let advice = match is_from_canvas {
                    true => ", or if they are different people's, give each a folder",
                    false => "",
                };
                format!("it is unclear which of {labels} is the program for {id}; keep one{advice}")
            }
        };
        self.refused
            .extend(rivals.into_iter().map(|at| (at, (id, reason.clone()))));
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
            _ if self.is_for_another[gathered[0]] => {
                Vec::from_iter(default.map(|id| (id, Link::Default)))
            }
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
        let named = lines.filter_map(|line| self.chooser.wanted.puzzles.named_in(&line));
        let mut ids: BTreeSet<_> = named.map(|puzzle| &puzzle.id).collect();
        let can_start = self.heeds_names && self.project.files[at].runnable() == Runnable::Yes;
        ids.pop_first().filter(|_| can_start && ids.is_empty())
    }

    fn is_code(&self, at: usize) -> bool {
        self.handed[at].is_code(self.chooser.languages)
    }

    fn label(&self, at: usize) -> String {
        self.handed[at].label.clone()
    }

    /// The files that are in any program.
    fn used(&self) -> BTreeSet<usize> {
        let code = self.chosen.values().flat_map(|one| &one.candidate.files);
        code.chain(&self.data).copied().collect()
    }

    /// The code that is in no program, and is neither a copy of what is, nor a test or the like.
    fn spare_code(&self) -> Vec<usize> {
        let (files, mut used) = (&self.project.files, self.used());
        // What a program for a puzzle without cases uses is accounted for too.
        for at in (0..files.len()).filter(|&at| self.is_for_another[at] && files[at].is_unit()) {
            used.extend(&self.project.gather(at)[1..]);
        }
        let is_spare = |&at: &usize| {
            let file = &files[at];
            let is_copy = file.source.is_ok()
                && used.iter().any(|&one| {
                    files[one].text().trim() == file.text().trim()
                        && names::file_name(&files[one].path) == names::file_name(&file.path)
                });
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
