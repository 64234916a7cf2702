//! Finds a contestant's program for each puzzle. No file is chosen by a guess, and each other file
//! gets a reason.

use super::hand_in::{HandIn, HandedFile};
use super::{Program, Wanted};
use crate::build::{Code, Languages, MAX_SOURCE, Source, is_header};
use crate::files::{self, extension};
use crate::record::{ProgramFile, PuzzleId, Skipped, Submission};
use crate::text::listed;
use std::collections::BTreeMap;

/// Extensions of common languages that are not built in.
const OTHER_CODE: &str = "clj d dart fs groovy hs ipynb jl m ml pas r scala swift vb";
const ARCHIVES: [&str; 5] = ["zip", "gz", "tgz", "7z", "rar"];
const NOTES: [&str; 3] = ["md", "txt", "pdf"];

/// How the reason ends for a file whose puzzle has no cases.
pub const NOT_BEING_GRADED: &str = "which is not being graded";

/// Chooses among the files of any number of hand-ins.
pub struct Chooser<'a> {
    pub languages: &'a Languages,
    pub wanted: &'a Wanted<'a>,
    /// The puzzle of a file whose path names none.
    pub default: Option<&'a PuzzleId>,
}

/// A source that could be the program for a puzzle.
struct Candidate<'a> {
    file: &'a HandedFile,
    source: Source,
}

/// A file that is not graded.
struct PassedOver<'a> {
    file: &'a HandedFile,
    reason: String,
    /// It may be a program that the contestant would otherwise lack.
    may_be_program: bool,
}

impl Chooser<'_> {
    /// What the report says of a hand-in, and its programs.
    pub fn choose(&self, hand_in: &HandIn) -> (Submission, Vec<Program>) {
        let mut passed_over = Vec::new();
        let mut candidates: BTreeMap<&PuzzleId, Vec<Candidate<'_>>> = BTreeMap::new();
        for file in &hand_in.files {
            match self.consider(file) {
                Ok((puzzle, candidate)) => candidates.entry(puzzle).or_default().push(candidate),
                Err(passed) => passed_over.push(passed),
            }
        }
        let mut chosen = BTreeMap::new();
        for (puzzle, candidates) in candidates {
            if let Some(only) = self.only_one(puzzle, candidates, hand_in, &mut passed_over) {
                chosen.insert(puzzle, only);
            }
        }

        let mut submission = Submission {
            name: hand_in.name.as_str().into(),
            lms_id: hand_in.lms_id.clone(),
            ..Submission::default()
        };
        for passed in &passed_over {
            submission.skipped.push(Skipped {
                file: passed.file.label.clone(),
                reason: passed.reason.clone(),
                needs_attention: passed.may_be_program
                    && self.could_fill_a_gap(passed.file, &chosen),
            });
        }
        let mut programs = Vec::new();
        for (puzzle, Candidate { file, source }) in chosen {
            let others = passed_over.iter().map(|passed| passed.file);
            let companions = others.filter(|other| self.could_belong_to(puzzle, other));
            submission.programs.push(ProgramFile {
                puzzle: puzzle.clone(),
                file: file.label.clone(),
                language: Some(source.language.clone()),
                companions: companions.map(|other| other.label.clone()).collect(),
            });
            programs.push(Program {
                submission: submission.name.clone(),
                puzzle: puzzle.clone(),
                listings: vec![super::Listing {
                    file: file.label.clone(),
                    text: source.text.clone(),
                }],
                code: Code::Source(source),
            });
        }
        (submission, programs)
    }

    /// The puzzle that a file's own path names, where that counts.
    fn named<'f>(&self, file: &'f HandedFile) -> Option<&'f PuzzleId> {
        file.named
            .as_ref()
            .filter(|_| self.wanted.forced != Some(&PuzzleId::NONE))
    }

    fn consider<'f>(
        &'f self,
        file: &'f HandedFile,
    ) -> Result<(&'f PuzzleId, Candidate<'f>), PassedOver<'f>> {
        let puzzle = self.named(file).or(self.default);
        if let Some(puzzle) = puzzle.filter(|puzzle| !self.wanted.ids.contains(puzzle)) {
            let reason = format!("it is for {puzzle}, {NOT_BEING_GRADED}");
            return Err(PassedOver {
                file,
                reason,
                // A handle such as `scrabblefan` names a puzzle by accident.
                may_be_program: !file.is_titled,
            });
        }
        let unusable = |reason| PassedOver {
            file,
            reason,
            may_be_program: true,
        };
        let source = self.read(file).map_err(unusable)?;
        match puzzle {
            Some(puzzle) => Ok((puzzle, Candidate { file, source })),
            None => Err(unusable(format!(
                "its path names none of {}; rename it, or pass --puzzle",
                self.wanted.puzzles.names()
            ))),
        }
    }

    /// The one candidate that is plainly the program, if there is one. The others go to
    /// `passed_over`.
    fn only_one<'f>(
        &self,
        puzzle: &PuzzleId,
        mut candidates: Vec<Candidate<'f>>,
        hand_in: &HandIn,
        passed_over: &mut Vec<PassedOver<'f>>,
    ) -> Option<Candidate<'f>> {
        let mut rivals: Vec<_> = candidates.iter().map(|candidate| candidate.file).collect();
        // `boggle.hs` cannot be graded, but it shows that `gen.py` may not be the program.
        let unusable = passed_over.iter().map(|passed| passed.file);
        rivals
            .extend(unusable.filter(|file| self.named(file) == Some(puzzle) && self.is_code(file)));

        let is_plain = |candidate: &Candidate<'_>| {
            let mut others = rivals
                .iter()
                .filter(|rival| rival.label != candidate.file.label);
            others.all(|other| self.outranks(candidate.file, other, puzzle))
        };
        if let Some(at) = candidates.iter().position(is_plain) {
            let chosen = candidates.remove(at);
            for Candidate { file, .. } in candidates {
                let reason = format!("{} is graded as the whole program", chosen.file.label);
                passed_over.push(PassedOver {
                    file,
                    reason,
                    may_be_program: false,
                });
            }
            return Some(chosen);
        }

        let labels = listed(rivals.iter().map(|file| &file.label));
        let mut reason =
            format!("it is unclear which of {labels} is the program for {puzzle}; keep one");
        if hand_in.lms_id.is_some() {
            reason += ", or if they are different people's, give each a folder";
        }
        for Candidate { file, .. } in candidates {
            passed_over.push(PassedOver {
                file,
                reason: reason.clone(),
                may_be_program: true,
            });
        }
        None
    }

    /// Whether `file` has just the puzzle's name, and `other` neither mentions it nor lies nearer
    /// the top.
    fn outranks(&self, file: &HandedFile, other: &HandedFile, puzzle: &PuzzleId) -> bool {
        let depth = |file: &HandedFile| file.path.components().count();
        let is_for_puzzle = self.named(file) == Some(puzzle) && file.is_titled;
        let is_packed_copy = has_extension(other, &ARCHIVES);
        is_for_puzzle
            && (is_packed_copy || (self.named(other).is_none() && depth(other) >= depth(file)))
    }

    /// Whether a file could be the program for a puzzle that has none.
    fn could_fill_a_gap(
        &self,
        file: &HandedFile,
        chosen: &BTreeMap<&PuzzleId, Candidate<'_>>,
    ) -> bool {
        let has_gap = chosen.len() < self.wanted.ids.len();
        let names_a_gap = self.named(file).is_some_and(|puzzle| {
            self.wanted.ids.contains(&puzzle) && !chosen.contains_key(&puzzle)
        });
        // An editor may have put `.txt` after the real extension.
        let hidden_extension = extension(&file.path.with_extension(""));
        let is_notes = !chosen.is_empty()
            && has_extension(file, &NOTES)
            && self.languages.for_extension(&hidden_extension).is_none();
        has_gap && (names_a_gap || !is_notes)
    }

    /// Whether a file is code that the program for `puzzle` could need, or that could be the real
    /// one.
    fn could_belong_to(&self, puzzle: &PuzzleId, file: &HandedFile) -> bool {
        let is_part =
            is_header(&file.path) || (self.is_code(file) && !has_extension(file, &ARCHIVES));
        is_part && self.named(file).is_none_or(|named| named == puzzle)
    }

    /// Whether a file is code in any language, or an archive that may hold some.
    pub fn is_code(&self, file: &HandedFile) -> bool {
        let extension = extension(&file.path);
        self.languages.for_extension(&extension).is_some()
            || OTHER_CODE
                .split(' ')
                .chain(ARCHIVES)
                .any(|other| other == extension)
    }

    /// The source in a file, or why it has none.
    pub fn read(&self, file: &HandedFile) -> Result<Source, String> {
        if let Some(flaw) = &file.flaw {
            return Err(flaw.clone());
        }
        let extension = extension(&file.path);
        let Some(language) = self.languages.for_extension(&extension) else {
            return Err(if extension.is_empty() {
                "it has no extension to tell its language by".to_owned()
            } else if has_extension(file, &ARCHIVES) {
                "it is an archive; unpack it".to_owned()
            } else {
                format!("no language has the extension .{extension}; tilejudge.toml can add one")
            });
        };
        let bytes = files::read(&file.path, MAX_SOURCE).map_err(|error| error.cause.to_string())?;
        Source::decode(
            file.path.clone(),
            language,
            extension,
            bytes,
            self.languages,
        )
        .map_err(|error| error.to_string())
    }
}

fn has_extension(file: &HandedFile, extensions: &[&str]) -> bool {
    extensions.contains(&extension(&file.path).as_str())
}
