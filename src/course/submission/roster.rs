//! The contestants of a run, and their programs.

use super::Wanted;
use crate::base::digest::Digest;
use crate::base::text::{best_fits, clip, listed, name_key, nearest};
use crate::program::Code;
use crate::puzzle::Puzzles;
use crate::record::{
    Identical, ProgramFile, PuzzleId, REFERENCE, Run, SourceText, Submission, Unmatched,
    UnmatchedProgram,
};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::path::Path;
use std::sync::Arc;

/// The contestants and their programs.
#[derive(Default)]
pub struct Roster {
    pub submissions: Vec<Submission>,
    /// In the order of `submissions`.
    pub programs: Vec<Program>,
    pub warnings: Vec<String>,
    /// `--submissions` was read as one contestant's work.
    pub is_single: bool,
    pub unmatched: Unmatched,
}

/// One contestant's program for one puzzle.
pub struct Program {
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    pub code: Code,
    texts: Texts,
}

/// The path below `--submissions` and the text of each file of a program, as it was handed in. That
/// at which it starts comes first.
type Texts = Vec<(String, String)>;

/// One contestant's part of a roster.
#[derive(Default)]
pub(super) struct Contestant {
    pub submission: Submission,
    pub programs: Vec<Program>,
    /// The files that are for a puzzle without cases.
    pub unmatched: Vec<UnmatchedProgram>,
    /// They have code that is in no program, and is no test or the like.
    pub has_spare_code: bool,
}

/// A name that picks nobody, or several.
#[derive(Debug, thiserror::Error)]
pub enum UnknownName {
    #[error("no contestant is named {0}; the nearest is {1}")]
    Near(String, String),
    #[error("no contestant is named {0}; there are {1}")]
    Nobody(String, String),
    #[error("{0} could be any of {1}; give the whole name")]
    Several(String, String),
}

impl Contestant {
    pub fn named(name: &str) -> Self {
        let mut contestant = Self::default();
        contestant.submission.name = name.into();
        contestant
    }

    pub fn add_program(&mut self, file: ProgramFile, code: Code, texts: Texts) {
        self.programs.push(Program {
            submission: self.submission.name.clone(),
            puzzle: file.puzzle.clone(),
            code,
            texts,
        });
        self.submission.programs.push(file);
    }
}

impl Roster {
    pub(super) fn of(contestants: impl IntoIterator<Item = Contestant>) -> Self {
        let mut roster = Self::default();
        for one in contestants {
            roster.submissions.push(one.submission);
            roster.programs.extend(one.programs);
            roster.unmatched.programs.extend(one.unmatched);
        }
        roster
    }

    /// The built-in solvers, as one contestant who needs no program.
    pub fn of_reference() -> Self {
        Self::of([Contestant::named(REFERENCE)])
    }

    /// The user's own command. Unless it names a puzzle, it is given every case.
    pub fn of_command(command: &str, wanted: &Wanted<'_>) -> Self {
        let words = shlex::split(command).unwrap_or_default();
        let script = words.iter().rfind(|word| Path::new(word).is_file());
        let stem =
            (script.or(words.first())).and_then(|word| Path::new(word).file_stem()?.to_str());
        let mut author = Contestant::named(stem.unwrap_or("command"));

        let named = (words.iter().rev()).find_map(|word| wanted.puzzles.named_in_path(word));
        let named = (named.map(|puzzle| &puzzle.id)).filter(|id| wanted.ids.contains(id));
        let only = wanted.forced.or(named);
        for id in only.map_or(wanted.ids.clone(), |id| vec![id]) {
            let file = ProgramFile::new(id.clone(), command.to_owned(), None);
            author.add_program(file, Code::Command(command.to_owned()), Vec::new());
        }
        Self::of([author])
    }

    /// Notes the puzzles for which there is no program.
    pub fn note_unmatched(&mut self, wanted: &Wanted<'_>) {
        let solved: FxHashSet<_> = self.programs.iter().map(|one| &one.puzzle).collect();
        let lacking = wanted.ids.iter().filter(|id| !solved.contains(*id));
        self.unmatched.puzzles = lacking.map(|&id| id.clone()).collect();
    }

    /// Groups of contestants whose names differ only in letter case or by a puzzle's name.
    ///
    /// Each may be one person, who then gets a 0 in each row. They are not merged on a guess.
    pub fn near_namesakes(&self, puzzles: &Puzzles) -> Vec<Vec<&str>> {
        let core = |name: &&str| {
            let ids = puzzles.named().iter().map(|puzzle| puzzle.id.as_str());
            let core = ids.fold(name.to_lowercase(), |name, id| name.replace(id, ""));
            core.replace(|c: char| !c.is_alphanumeric(), "")
        };
        let names = self.submissions.iter().map(|one| &*one.name);
        let groups = names.into_group_map_by(core).into_values();
        groups.filter(|names| names.len() > 1).sorted().collect()
    }

    /// The contestant who has this name or id, or else this name in another spelling.
    pub fn find(&self, typed: &str) -> Result<Arc<str>, UnknownName> {
        let found = best_fits(&self.submissions, |one| {
            let (name, id) = (&*one.name, one.lms_id.as_deref());
            [
                name == typed,
                id == Some(typed),
                name_key(name) == name_key(typed),
            ]
        });
        let names = || self.submissions.iter().map(|one| &*one.name);
        let holds_it = |name: &&str| name_key(name).contains(&name_key(typed));
        let near = || nearest(typed, names()).or_else(|| names().find(holds_it));
        let several = listed(found.iter().map(|one| &one.name));
        match found[..] {
            [only] => Ok(only.name.clone()),
            [] if let Some(near) = near() => Err(UnknownName::Near(typed.into(), near.into())),
            [] => Err(UnknownName::Nobody(typed.into(), listed(names()))),
            _ => Err(UnknownName::Several(typed.into(), several)),
        }
    }

    /// Leaves out everyone else.
    pub fn keep_only(&mut self, names: &[Arc<str>]) {
        self.submissions.retain(|one| names.contains(&one.name));
        self.programs.retain(|one| names.contains(&one.submission));
    }

    /// Gives a contestant the programs of `other` in place of their own for the same puzzles.
    /// `puzzles` is how many are being graded.
    pub fn replace_work(&mut self, name: &Arc<str>, other: Self, puzzles: usize) {
        let Some(own) = self.submissions.iter_mut().find(|one| one.name == *name) else {
            return;
        };
        for file in other.submissions.into_iter().flat_map(|one| one.programs) {
            own.programs.retain(|old| old.puzzle != file.puzzle);
            own.programs.push(file);
        }
        own.programs.sort_by_key(|file| file.puzzle.clone());
        for file in &mut own.skipped {
            file.needs_attention &= own.programs.len() < puzzles;
        }
        for mut program in other.programs {
            program.submission = name.clone();
            (self.programs).retain(|old| old.submission != *name || old.puzzle != program.puzzle);
            self.programs.push(program);
        }
        let place = |name: &Arc<str>| self.submissions.iter().position(|one| one.name == *name);
        (self.programs).sort_by_cached_key(|one| (place(&one.submission), one.puzzle.clone()));
    }

    /// Adds the contestants to a run that has its results, and the sources that those are of.
    pub fn describe_in(&self, run: &mut Run) {
        run.unmatched.clone_from(&self.unmatched);
        run.submissions.clone_from(&self.submissions);
        if self.programs.is_empty() {
            return;
        }
        // In a repository, one author's programs are meant to be alike. It is at hand anyway, so
        // only what a failure shows is kept of it.
        let by_folder = run.settings.by_folder;
        if !by_folder {
            run.identical = self.identical();
        }
        let of_results = run.results.iter();
        let of_results = of_results.map(|one| (&one.submission, &one.puzzle, one.outcome.verdict));
        let of_trials = run.trials.iter();
        let of_trials = of_trials.map(|one| (&one.submission, &one.puzzle, one.verdict));
        let kept: FxHashSet<_> = of_results
            .chain(of_trials)
            .filter(|(_, _, verdict)| !by_folder || verdict.is_failure())
            .map(|(submission, puzzle, _)| (submission, puzzle))
            .collect();
        let is_kept = |one: &&Program| kept.contains(&(&one.submission, &one.puzzle));
        let programs = self.programs.iter().filter(is_kept);
        run.sources = programs.flat_map(Program::source_texts).collect();
        run.sort_sources();
    }

    /// In the order of the puzzles, and then of each set's first contestant.
    fn identical(&self) -> Vec<Identical> {
        let keyed =
            self.programs.iter().enumerate().filter_map(|(at, one)| {
                Some(((&one.puzzle, one.digest_without_whitespace()?), at))
            });
        let sets = keyed.into_group_map().into_iter();
        let name = |at: usize| self.programs[at].submission.clone();
        (sets.filter(|(_, places)| places.len() > 1))
            .sorted_by_key(|((puzzle, _), places)| (*puzzle, places[0]))
            .map(|((puzzle, _), places)| Identical {
                puzzle: puzzle.clone(),
                submissions: places.into_iter().map(name).collect(),
            })
            .collect()
    }
}

impl Program {
    /// There is none for a program without any code.
    fn digest_without_whitespace(&self) -> Option<Digest> {
        let texts = (self.texts.iter()).map(|(_, text)| text.replace(char::is_whitespace, ""));
        let texts = texts.filter(|text| !text.is_empty()).sorted();
        (texts.len() > 0).then(|| Digest::of(texts))
    }

    fn source_texts(&self) -> impl Iterator<Item = SourceText> {
        let mut room = SourceText::MAX_CHARS;
        self.texts.iter().map(move |(file, text)| {
            let text = clip(text, room).into_owned();
            room = room.saturating_sub(text.chars().count());
            SourceText {
                submission: self.submission.clone(),
                puzzle: self.puzzle.clone(),
                file: file.clone(),
                text,
            }
        })
    }
}
