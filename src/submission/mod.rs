//! Who handed in what. Every file ends up as a program, or is named with a reason.

mod by_folder;
mod choose;
mod describe;
mod hand_in;
mod lms;

use crate::build::{Code, Languages};
use crate::files::{FileError, failed};
use crate::puzzle::Puzzles;
use crate::record::{ProgramFile, PuzzleId, REFERENCE, Submission, Unmatched, UnmatchedProgram};
use choose::Chooser;
use hand_in::Class;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

/// One contestant's program for one puzzle.
pub struct Program {
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    pub code: Code,
    /// Its code as it was handed in, with the file at which it starts first.
    pub listings: Vec<Listing>,
}

/// The text of one file of a program.
pub struct Listing {
    /// The path below `--submissions`.
    pub file: String,
    pub text: String,
}

/// The puzzles that programs are sought for.
pub struct Wanted<'a> {
    /// All that a name could point to.
    pub puzzles: &'a Puzzles,
    /// The value of `--puzzle`.
    pub forced: Option<&'a PuzzleId>,
    /// The puzzles that there are inputs for.
    pub ids: Vec<&'a PuzzleId>,
}

/// The contestants and their programs.
#[derive(Default)]
pub struct Roster {
    pub submissions: Vec<Submission>,
    /// In the order of `submissions`.
    pub programs: Vec<Program>,
    /// The teacher's own files, which belong to nobody.
    pub paperwork: Vec<String>,
    pub unmatched: Unmatched,
}

impl Roster {
    /// The built-in solvers, as one contestant who needs no program.
    pub fn of_reference() -> Self {
        Self {
            submissions: vec![Submission {
                name: REFERENCE.into(),
                ..Submission::default()
            }],
            ..Self::default()
        }
    }

    /// The user's own command. Unless it names a puzzle, it is given every case.
    pub fn of_command(command: &str, wanted: &Wanted<'_>) -> Self {
        let words = shlex::split(command).unwrap_or_default();
        let script = words
            .iter()
            .rfind(|word| Path::new(word).is_file())
            .or(words.first());
        let stem = script.and_then(|word| Path::new(word).file_stem()?.to_str());
        let mut submission = Submission {
            name: stem.unwrap_or("command").into(),
            ..Submission::default()
        };

        let named = words
            .iter()
            .rev()
            .find_map(|word| wanted.puzzles.named_in_path(word));
        let named = named
            .map(|puzzle| &puzzle.id)
            .filter(|id| wanted.ids.contains(id));
        let ids = match wanted.forced.or(named) {
            Some(id) => vec![id],
            None => wanted.ids.clone(),
        };
        let mut programs = Vec::new();
        for id in ids {
            let file = command.to_owned();
            submission.programs.push(ProgramFile {
                puzzle: id.clone(),
                file,
                language: None,
                companions: Vec::new(),
            });
            let code = Code::Command(command.to_owned());
            programs.push(Program {
                submission: submission.name.clone(),
                puzzle: id.clone(),
                code,
                listings: Vec::new(),
            });
        }
        Self {
            submissions: vec![submission],
            programs,
            ..Self::default()
        }
    }

    /// Reads the value of `--submissions`: one source file, or a folder, which may hold `out`.
    pub fn discover(
        root: &Path,
        out: &Path,
        languages: &Languages,
        wanted: &Wanted<'_>,
    ) -> Result<Self, FileError> {
        let class = if root.metadata().map_err(failed("read", root))?.is_dir() {
            Class::of_folder(root, out, wanted.puzzles)?
        } else {
            Class::of_file(root, wanted)
        };
        let only_one = match wanted.ids[..] {
            [only] => Some(only),
            _ => None,
        };
        let named_by_root = wanted
            .puzzles
            .named_in_path(&root.to_string_lossy())
            .map(|puzzle| &puzzle.id);
        let chooser = Chooser {
            languages,
            wanted,
            default: wanted.forced.or(named_by_root).or(only_one),
        };

        let mut roster = Self {
            paperwork: class.paperwork,
            ..Self::default()
        };
        for hand_in in &class.hand_ins {
            let (submission, programs) = chooser.choose(hand_in);
            roster.submissions.push(submission);
            roster.programs.extend(programs);
        }
        Ok(roster)
    }

    /// Notes the puzzles for which there is no program, and the programs that were set aside as
    /// their puzzle has no cases.
    pub fn note_unmatched(&mut self, wanted: &Wanted<'_>) {
        let has_program: BTreeSet<_> = self
            .programs
            .iter()
            .map(|program| &program.puzzle)
            .collect();
        let lacking = wanted.ids.iter().filter(|id| !has_program.contains(*id));
        self.unmatched.puzzles = lacking.map(|&id| id.clone()).collect();
        for file in self
            .submissions
            .iter()
            .flat_map(|submission| &submission.skipped)
        {
            if file.reason.ends_with(choose::NOT_BEING_GRADED) {
                self.unmatched.programs.push(UnmatchedProgram {
                    file: file.file.clone(),
                    reason: file.reason.clone(),
                });
            }
        }
    }

    /// Groups of contestants whose names differ only in letter case or by a puzzle's name.
    ///
    /// Each may be one person, who then gets a 0 in each row. They are not merged on a guess.
    pub fn near_namesakes(&self, puzzles: &Puzzles) -> Vec<Vec<&str>> {
        let mut by_core: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for submission in &self.submissions {
            let mut core = submission.name.to_lowercase();
            for puzzle in puzzles.named() {
                core = core.replace(puzzle.id.as_str(), "");
            }
            core.retain(char::is_alphanumeric);
            by_core.entry(core).or_default().push(&submission.name);
        }
        by_core
            .into_values()
            .filter(|names| names.len() > 1)
            .collect()
    }
}
