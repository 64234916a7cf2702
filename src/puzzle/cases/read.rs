//! Reads a case and tells its puzzle.

use super::{CaseFiles, Location};
use crate::base::compare::Answer;
use crate::base::files::{self, FileError, MAX_CASE, shown};
use crate::base::text::{Diagnostic, decode, ensure_no_ctrl_z, ensure_plain};
use crate::puzzle::{CheckerError, Input, InputForm, Judgement, Puzzle, Puzzles, Refusal};
use crate::record::{HouseRules, Outcome, PuzzleId, Verdict};
use std::borrow::Cow;
use std::path::Path;

/// A case with its files read.
pub struct Case<'a> {
    pub files: &'a CaseFiles,
    /// `None` if it cannot be told. Then the input is an error too.
    pub puzzle: Option<&'a Puzzle>,
    pub input: Result<Input, CaseError>,
    /// `None` if there is no expected file.
    pub answer: Option<Result<Answer, CaseError>>,
    pub warnings: Vec<String>,
}

/// Why a half of a case cannot be used. A `String` that comes first is the file's name.
#[derive(Debug, thiserror::Error)]
pub enum CaseError {
    #[error(transparent)]
    Unreadable(#[from] FileError),
    #[error("{}", .1.render(.0))]
    NotText(String, Diagnostic),
    #[error("{0} has no input file; add it, or remove this file")]
    NoInput(String),
    #[error("{}", .1.render(.0))]
    Refused(String, Refusal),
    #[error(
        "{doubt}; for any other puzzle, put a puzzle.toml beside its cases, or write the expected \
         files yourself and run `tilejudge grade --puzzle none` with your programs"
    )]
    UnknownPuzzle { doubt: String },
    #[error("{reason}")]
    Broken { reason: String },
    #[error("{fault}")]
    FaultyPuzzle { fault: String },
}

/// A case that has both of its halves.
pub struct Pair<'a> {
    pub puzzle: &'a Puzzle,
    pub input: Input,
    pub answer: Answer,
    pub house_rules: HouseRules,
}

impl<'a> Case<'a> {
    /// Reads a case, unless its path and its content both say that it is not the `chosen` puzzle's.
    pub fn load(
        files: &'a CaseFiles,
        puzzles: &'a Puzzles,
        chosen: Option<&PuzzleId>,
        form: InputForm,
    ) -> Option<Self> {
        let mut warnings = Vec::new();
        let text = match &files.location {
            Location::Files { input, .. } => read(input, &mut warnings).map(|file| {
                // A package's inputs are given as they lie, as its own judge would give them.
                let as_saved = file.as_saved.filter(|_| files.options.is_some());
                let as_saved = as_saved.and_then(|bytes| String::from_utf8(bytes).ok());
                as_saved.unwrap_or(file.text)
            }),
            Location::Orphan(expected) => Err(CaseError::NoInput(shown(expected))),
            Location::Broken(reason) => Err(CaseError::Broken {
                reason: reason.clone(),
            }),
        };
        let by_content = || puzzles.recognise(text.as_ref().ok()?);
        if let (Some(chosen), Some(named)) = (chosen, &files.named)
            && ![named, &PuzzleId::NONE].contains(&chosen)
            && by_content().is_none_or(|puzzle| puzzle.id != *chosen)
        {
            return None;
        }
        let id = chosen.or(files.named.as_ref());
        let puzzle = id.and_then(|id| puzzles.get(id)).or_else(by_content);
        let answer = files.location.expected().map(|path| {
            let answer = read(path, &mut warnings)?;
            ensure_no_ctrl_z(&answer.text).map_err(|why| CaseError::NotText(shown(path), why))?;
            Ok(answer)
        });
        let input = text.and_then(|text| {
            let Some(puzzle) = puzzle else {
                let doubt = puzzles.unrecognised(&input_name(files), &text);
                return Err(CaseError::UnknownPuzzle { doubt });
            };
            if let Some(fault) = puzzle.fault.clone() {
                return Err(CaseError::FaultyPuzzle { fault });
            }
            let mut input = Input::new(text);
            input.options = files.options.clone();
            if let (Some(_), Some(Ok(Answer { text, .. }))) = (&puzzle.interactor, &answer) {
                input.solution_output = Some(text.clone());
            }
            let refused = |refusal| CaseError::Refused(input_name(files), refusal);
            puzzle.read_input(input, form).map_err(refused)
        });
        Some(Self {
            files,
            puzzle,
            input,
            answer,
            warnings,
        })
    }

    pub fn puzzle_id(&self) -> PuzzleId {
        self.puzzle.map_or(PuzzleId::UNKNOWN, |one| one.id.clone())
    }

    /// Both halves, or the error that stands in for every result on the case.
    pub fn into_pair(self) -> Result<Pair<'a>, Box<Outcome>> {
        let input = self.input?;
        // A package's format demands the file, so there a missing one is a loss.
        let needs_no_file = |puzzle: &Puzzle| {
            let is_own = puzzle.interactor.is_some() && puzzle.options.is_none();
            is_own && (!puzzle.expects_output() || puzzle.can_solve())
        };
        let in_its_place = self
            .puzzle
            .is_some_and(needs_no_file)
            .then(|| input.expected().to_owned().into());
        let (Some(puzzle), Some(answer)) = (self.puzzle, self.answer.transpose()?.or(in_its_place))
        else {
            let mut reason = format!("{} has no expected file; add it", input_name(self.files));
            if input.solution_output.is_some() {
                reason += ", or let `tilejudge bless` write it";
            }
            return Err(CaseError::Broken { reason }.into());
        };
        let house_rules = puzzle.house_rules;
        Ok(Pair {
            puzzle,
            input,
            answer,
            house_rules,
        })
    }
}

impl From<CaseError> for Box<Outcome> {
    fn from(error: CaseError) -> Self {
        let verdict = match error {
            CaseError::FaultyPuzzle { .. } | CaseError::Refused(_, Refusal::Failed(_)) => {
                Verdict::JudgeError
            }
            _ => Verdict::CaseError,
        };
        Box::new(Outcome::error(verdict, error.to_string()))
    }
}

impl From<CheckerError> for Box<Outcome> {
    fn from(error: CheckerError) -> Self {
        Box::new(Outcome::error(Verdict::JudgeError, error.to_string()))
    }
}

impl<'a> Pair<'a> {
    /// The case that expects the solution's output for `input`.
    pub fn solved(puzzle: &'a Puzzle, input: Input) -> Self {
        let (answer, house_rules) = (input.expected().to_owned().into(), puzzle.house_rules);
        Self {
            puzzle,
            input,
            answer,
            house_rules,
        }
    }

    /// What the puzzle's checker makes of an output.
    pub fn check(&self, output: &str) -> Result<Judgement, CheckerError> {
        let checker = &self.puzzle.checker;
        checker.check(&self.input, &self.answer, output.as_bytes())
    }

    /// Fails with a case error if the puzzle's own solution would not pass the case.
    pub fn confirm(&self) -> Result<(), Box<Outcome>> {
        let output = self.input.solution_output.as_deref();
        let judgement = output.map(|output| self.check(output)).transpose()?;
        let Some(Judgement { message, diff, .. }) = judgement.filter(|one| !one.is_accepted) else {
            return Ok(());
        };
        let message = contradiction(&message.unwrap_or_default());
        Err(Box::new(Outcome {
            diff: diff.map(Into::into),
            ..Outcome::error(Verdict::CaseError, message)
        }))
    }
}

/// What to say of an expected file, given the checker's `message` on the solution's output.
pub fn contradiction(message: &str) -> String {
    format!(
        "the puzzle's solution contradicts the expected file: {message}; \
         correct the file, or run `tilejudge bless --force`"
    )
}

fn input_name(files: &CaseFiles) -> String {
    files.location.input().map(shown).unwrap_or_default()
}

fn read(path: &Path, warnings: &mut Vec<String>) -> Result<Answer, CaseError> {
    let not_text = |why| CaseError::NotText(shown(path), why);
    let bytes = files::read(path, MAX_CASE)?;
    let decoded = decode(&bytes).map_err(not_text)?;
    ensure_plain(&decoded.text, &bytes).map_err(not_text)?;
    warnings.extend(decoded.warning(|| shown(path)));
    // Decoding borrows what it need not change.
    let is_as_saved = matches!(decoded.text, Cow::Borrowed(text) if text.len() == bytes.len());
    let text = decoded.text.into_owned();
    let as_saved = (!is_as_saved).then_some(bytes);
    Ok(Answer { text, as_saved })
}
