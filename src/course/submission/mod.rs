//! Who handed in what. Every file ends up as a program, or is named with a reason.

mod by_folder;
mod choose;
mod class;
mod describe;
mod discover;
mod entry_point;
mod hand_in;
mod listing;

mod names;
mod puzzle_names;
mod select;
mod slips;
mod unpack;

pub use discover::Search;

use super::lms;
use listing as entries;

use crate::program::build::Code;
use crate::puzzle::Puzzles;
use crate::record::{ProgramFile, PuzzleId, REFERENCE, Submission, Unmatched};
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
    pub warnings: Vec<String>,
    /// `--submissions` was read as one contestant's work.
    pub is_single: bool,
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
            let file = ProgramFile::new(id.clone(), command.to_owned(), None);
            submission.programs.push(file);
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

    /// Notes the puzzles for which there is no program.
    pub fn note_unmatched(&mut self, wanted: &Wanted<'_>) {
        let has_program: BTreeSet<_> = self
            .programs
            .iter()
            .map(|program| &program.puzzle)
            .collect();
        let lacking = wanted.ids.iter().filter(|id| !has_program.contains(*id));
        self.unmatched.puzzles = lacking.map(|&id| id.clone()).collect();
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
