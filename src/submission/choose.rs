//! Finds a contestant's program for each puzzle. No file is chosen by a guess, and each other file gets a reason.

use super::hand_in::{HandIn, HandedFile};
use super::{Program, Wanted};
use crate::build::{Code, Languages, Source};
use crate::files;
use crate::limits::Mib;
use crate::record::{ProgramFile, PuzzleId, Skipped, Submission};
use crate::text::listed;
use std::collections::BTreeMap;

const MAX_SOURCE: Mib = Mib(4);
/// Extensions of code that is no program by itself.
const HEADERS: [&str; 4] = ["h", "hh", "hpp", "hxx"];
const NOTES: [&str; 3] = ["md", "txt", "pdf"];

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
            let reason = format!("it is for {puzzle}, which is not being graded");
            return Err(PassedOver {
                file,
                reason,
                may_be_program: false,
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

    /// The one candidate that is named for the puzzle, or else the only one. The others go to `passed_over`.
    fn only_one<'f>(
        &self,
        puzzle: &PuzzleId,
        candidates: Vec<Candidate<'f>>,
        hand_in: &HandIn,
        passed_over: &mut Vec<PassedOver<'f>>,
    ) -> Option<Candidate<'f>> {
        let is_named = |candidate: &Candidate<'_>| self.named(candidate.file) == Some(puzzle);
        let any_is_named = candidates.iter().any(is_named);
        let (mut best, others): (Vec<_>, Vec<_>) = candidates
            .into_iter()
            .partition(|candidate| is_named(candidate) == any_is_named);
        let labels = listed(best.iter().map(|candidate| &candidate.file.label));
        for Candidate { file, .. } in others {
            passed_over.push(PassedOver {
                file,
                reason: format!("{labels} is used in its place"),
                may_be_program: false,
            });
        }
        if best.len() == 1 {
            return best.pop();
        }
        let mut reason =
            format!("it is unclear which of {labels} is the program for {puzzle}; keep one");
        if hand_in.lms_id.is_some() {
            reason += ", or if they are different people's, give each a folder";
        }
        for Candidate { file, .. } in best {
            passed_over.push(PassedOver {
                file,
                reason: reason.clone(),
                may_be_program: true,
            });
        }
        None
    }

    /// Whether a file could be the program for a puzzle that has none.
    fn could_fill_a_gap(
        &self,
        file: &HandedFile,
        chosen: &BTreeMap<&PuzzleId, Candidate<'_>>,
    ) -> bool {
        let has_gap = chosen.len() < self.wanted.ids.len();
        let names_a_gap = self
            .named(file)
            .is_some_and(|puzzle| !chosen.contains_key(&puzzle));
        let is_notes = !chosen.is_empty() && NOTES.contains(&extension(file).as_str());
        has_gap && (names_a_gap || !is_notes)
    }

    /// Whether a file is code that the program for `puzzle` could need.
    fn could_belong_to(&self, puzzle: &PuzzleId, file: &HandedFile) -> bool {
        let extension = extension(file);
        let is_code = self.languages.for_extension(&extension).is_some()
            || HEADERS.contains(&extension.as_str());
        is_code && self.named(file).is_none_or(|named| named == puzzle)
    }

    fn read(&self, file: &HandedFile) -> Result<Source, String> {
        if let Some(flaw) = &file.flaw {
            return Err(flaw.clone());
        }
        let extension = extension(file);
        let language =
            self.languages
                .for_extension(&extension)
                .ok_or_else(|| match extension.as_str() {
                    "" => "it has no extension to tell its language by".to_owned(),
                    "zip" | "gz" | "tgz" | "7z" | "rar" => "it is an archive; unpack it".to_owned(),
                    _ => format!(
                        "no language has the extension .{extension}; tilejudge.toml can add one"
                    ),
                })?;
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

fn extension(file: &HandedFile) -> String {
    file.path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
