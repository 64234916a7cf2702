//! Who handed in what. Every file ends up as a program, or is named with a reason.

mod choose;
mod hand_in;
mod lms;

use crate::build::{Code, Languages};
use crate::files::{FileError, failed};
use crate::games::{Puzzle, Subject};
use crate::record::{ProgramFile, Submission};
use choose::Chooser;
use hand_in::Class;
use std::path::Path;
use std::sync::Arc;

/// One contestant's program for one puzzle.
pub struct Program {
    pub submission: Arc<str>,
    pub subject: Subject,
    pub code: Code,
}

/// The puzzles that programs are sought for.
pub struct Wanted {
    /// The value of `--puzzle`.
    pub forced: Option<Subject>,
    /// The puzzles that there are inputs for.
    pub subjects: Vec<Subject>,
}

/// The contestants and their programs.
#[derive(Default)]
pub struct Roster {
    pub submissions: Vec<Submission>,
    /// In the order of `submissions`.
    pub programs: Vec<Program>,
    /// The teacher's own files, which belong to nobody.
    pub paperwork: Vec<String>,
}

impl Roster {
    /// The user's own command. Unless it names a puzzle, it is given every case.
    pub fn of_command(command: &str, wanted: &Wanted) -> Self {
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
            .find_map(|word| Puzzle::named_in_path(word))
            .map(Subject::Known);
        let subjects = match wanted
            .forced
            .or(named.filter(|named| wanted.subjects.contains(named)))
        {
            Some(subject) => vec![subject],
            None => wanted.subjects.clone(),
        };
        let mut programs = Vec::new();
        for subject in subjects {
            let file = command.to_owned();
            submission.programs.push(ProgramFile {
                puzzle: subject,
                file,
                language: None,
                companions: Vec::new(),
            });
            programs.push(Program {
                submission: submission.name.clone(),
                subject,
                code: Code::Command(command.into()),
            });
        }
        Self {
            submissions: vec![submission],
            programs,
            paperwork: Vec::new(),
        }
    }

    /// Reads the value of `--submissions`: one source file, or a folder.
    pub fn discover(
        root: &Path,
        languages: &Languages,
        wanted: &Wanted,
    ) -> Result<Self, FileError> {
        let class = if root.metadata().map_err(failed("read", root))?.is_dir() {
            Class::of_folder(root)?
        } else {
            Class::of_file(root, wanted.forced.is_none())
        };
        let only_subject = match wanted.subjects[..] {
            [only] => Some(only),
            _ => None,
        };
        let named_by_root = Puzzle::named_in_path(&root.to_string_lossy()).map(Subject::Known);
        let chooser = Chooser {
            languages,
            wanted,
            default: wanted.forced.or(named_by_root).or(only_subject),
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
}
