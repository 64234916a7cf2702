//! The contestants of a run, and their programs.

use super::Wanted;
use crate::program::Code;
use crate::puzzle::Puzzles;
use crate::record::{ProgramFile, PuzzleId, REFERENCE, Submission, Unmatched, UnmatchedProgram};
use itertools::Itertools;
use std::collections::HashSet;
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
    pub(super) texts: Texts,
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
        let solved: HashSet<_> = self.programs.iter().map(|one| &one.puzzle).collect();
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
}
