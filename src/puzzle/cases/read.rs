//! Reads a case and tells its puzzle.

use super::{CaseFiles, Location};
use crate::base::compare::Answer;
use crate::base::files::{self, MAX_CASE, shown};
use crate::base::text::{decode, ensure_no_ctrl_z, ensure_plain};
use crate::puzzle::{CheckerError, Input, InputForm, Judgement, Puzzle, Puzzles, Refusal};
use crate::record::{HouseRules, Outcome, PuzzleId, Verdict};
use std::borrow::Cow;
use std::path::Path;

/// A case with its files read.
pub struct Case<'a> {
    pub files: &'a CaseFiles,
    /// `None` if it cannot be told. Then the input is an error too.
    pub puzzle: Option<&'a Puzzle>,
    pub input: Result<Input, InputError>,
    /// `None` if there is no expected file.
    pub answer: Option<Result<Answer, String>>,
    pub warnings: Vec<String>,
}

/// Why a case has no input to give to a program.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    /// The file cannot be read, or its puzzle cannot be told.
    #[error("{0}")]
    Unusable(String),
    /// Its puzzle gives no answer to the file of this name.
    #[error("{}", .1.render(.0))]
    Refused(String, Refusal),
    /// Nothing can be judged on its puzzle.
    #[error("{0}")]
    Failed(String),
}

/// A case that has both of its halves.
pub struct Pair<'a> {
    pub puzzle: &'a Puzzle,
    pub input: Input,
    pub answer: Answer,
    pub house_rules: HouseRules,
}

impl<'a> Case<'a> {
    /// Reads a case. `forced` is the value of `--puzzle`.
    ///
    /// Returns `None` for a case that this leaves out, as its path and its content both say that it
    /// is another's.
    pub fn load(
        files: &'a CaseFiles,
        puzzles: &'a Puzzles,
        forced: Option<&PuzzleId>,
        form: InputForm,
    ) -> Option<Self> {
        let mut case = Self {
            files,
            puzzle: forced
                .or(files.named.as_ref())
                .and_then(|id| puzzles.get(id)),
            input: Err(InputError::Unusable(String::new())),
            answer: None,
            warnings: Vec::new(),
        };
        let options = files.place.as_ref().and_then(|place| place.options.clone());
        let text = match &files.location {
            Location::Files { input, .. } => read(input, &mut case.warnings).map(|file| {
                // A package's inputs are given as they lie, as its own judge would give them.
                let as_saved = file.as_saved.filter(|_| options.is_some());
                as_saved
                    .and_then(|bytes| String::from_utf8(bytes).ok())
                    .unwrap_or(file.text)
            }),
            Location::Orphan(expected) => Err(format!(
                "{} has no input file; add it, or remove this file",
                shown(expected)
            )),
            Location::Broken(message) => Err(message.clone()),
        };
        let by_content = || puzzles.recognise(text.as_ref().ok()?);
        if let (Some(forced), Some(named)) = (forced, &files.named)
            && *forced != PuzzleId::NONE
            && named != forced
            && by_content().is_none_or(|puzzle| puzzle.id != *forced)
        {
            return None;
        }
        case.puzzle = case.puzzle.or_else(by_content);

        let path = || shown(files.location.input().unwrap_or(Path::new("")));
        case.input = match (text, case.puzzle) {
            (Err(message), _) => Err(InputError::Unusable(message)),
            (
                _,
                Some(Puzzle {
                    fault: Some(fault), ..
                }),
            ) => Err(InputError::Failed(fault.clone())),
            (Ok(text), Some(puzzle)) => {
                let input = Input {
                    options,
                    ..Input::new(text)
                };
                puzzle
                    .read_input(input, form)
                    .map_err(|refusal| InputError::Refused(path(), refusal))
            }
            (Ok(text), None) => Err(InputError::Unusable(format!(
                "{}; for any other puzzle, put a puzzle.toml beside its cases, or write the \
                 expected files yourself and run `tilejudge grade --puzzle none` with your \
                 programs",
                puzzles.unrecognised(&path(), &text)
            ))),
        };
        if let Location::Files {
            expected: Some(expected),
            ..
        } = &files.location
        {
            case.answer = Some(read(expected, &mut case.warnings).and_then(|answer| {
                ensure_no_ctrl_z(&answer.text).map_err(|error| error.render(&shown(expected)))?;
                Ok(answer)
            }));
        }
        Some(case)
    }

    /// The id of its puzzle, or `unknown`.
    pub fn puzzle_id(&self) -> PuzzleId {
        self.puzzle
            .map_or(PuzzleId::UNKNOWN, |puzzle| puzzle.id.clone())
    }

    /// Both halves, or the case error that stands in for every result on the case.
    pub fn into_pair(self) -> Result<Pair<'a>, Box<Outcome>> {
        let message = match (self.puzzle, self.input, self.answer) {
            (Some(puzzle), Ok(input), Some(Ok(answer))) => {
                return Ok(Pair {
                    puzzle,
                    input,
                    answer,
                    house_rules: puzzle.house_rules,
                });
            }
            (
                _,
                Err(error @ (InputError::Failed(_) | InputError::Refused(_, Refusal::Failed(_)))),
                _,
            ) => {
                return Err(Box::new(Outcome::error(
                    Verdict::JudgeError,
                    error.to_string(),
                )));
            }
            (_, Err(error), _) => error.to_string(),
            (_, _, Some(Err(message))) => message,
            (_, Ok(input), _) => {
                let path = shown(self.files.location.input().unwrap_or(Path::new("")));
                let remedy = if input.solution_output.is_some() {
                    ", or let `tilejudge bless` write it"
                } else {
                    ""
                };
                format!("{path} has no expected file; add it{remedy}")
            }
        };
        Err(Box::new(Outcome::error(Verdict::CaseError, message)))
    }
}

impl Pair<'_> {
    /// What the puzzle's checker makes of an output.
    pub fn check(&self, output: &str) -> Result<Judgement, CheckerError> {
        let checker = &self.puzzle.checker;
        checker.check(&self.input, &self.answer, output.as_bytes())
    }

    /// Fails with a case error if the puzzle's own solution would not pass the case.
    pub fn confirm(&self) -> Result<(), Box<Outcome>> {
        let Some(output) = &self.input.solution_output else {
            return Ok(());
        };
        let checker = &self.puzzle.checker;
        let error = match checker.check(&self.input, &self.answer, output.as_bytes()) {
            Ok(judgement) if judgement.is_accepted => return Ok(()),
            Ok(Judgement { message, diff, .. }) => Outcome {
                diff: diff.map(Into::into),
                ..Outcome::error(
                    Verdict::CaseError,
                    contradiction(&message.unwrap_or_default()),
                )
            },
            Err(error) => Outcome::error(Verdict::JudgeError, error.to_string()),
        };
        Err(Box::new(error))
    }
}

/// What to say of an expected file, given the checker's `message` on the reference solver's output.
pub fn contradiction(message: &str) -> String {
    format!(
        "the reference solver contradicts the expected file: {message}; \
         correct the file, or run `tilejudge bless --force`"
    )
}

fn read(path: &Path, warnings: &mut Vec<String>) -> Result<Answer, String> {
    let bytes = files::read(path, MAX_CASE).map_err(|error| error.to_string())?;
    let decoded = decode(&bytes).map_err(|error| error.render(&shown(path)))?;
    ensure_plain(&decoded.text, &bytes).map_err(|error| error.render(&shown(path)))?;
    warnings.extend(decoded.encoding.warning(|| shown(path)));
    // Decoding borrows what it need not change.
    let is_as_saved = matches!(decoded.text, Cow::Borrowed(text) if text.len() == bytes.len());
    let text = decoded.text.into_owned();
    let as_saved = (!is_as_saved).then_some(bytes);
    Ok(Answer { text, as_saved })
}
