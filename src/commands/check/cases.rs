//! Tells whether cases are legal and right, and which mistakes they let through.

use crate::base::digest::Digest;
use crate::base::files::FileError;
use crate::puzzle::cases::{Case, CaseFiles, InputError, Pair, Store};
use crate::puzzle::{Example, InputForm, Puzzle, Puzzles};
use crate::record::{Outcome, PuzzleId, Verdict};
use crate::search::{CaseMaker, Survivors};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// How many cases are held in memory at a time.
const BATCH: usize = 1024;

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Legal,
    /// No validator has said whether the input is legal.
    NotValidated,
    /// The input is outside the statement's constraints, but has one clear answer.
    Unusual,
    /// Its puzzle's validator rejects the input.
    Illegal,
    /// The input has no clear answer.
    Refused,
    /// A file is missing, unreadable or wrong.
    Broken,
}

/// What is to be said of one case.
pub struct CheckedCase<'a> {
    pub id: &'a str,
    pub class: Class,
    pub warnings: Vec<String>,
    /// Why it cannot be graded.
    pub error: Option<Box<Outcome>>,
}

/// The mistakes that pass every case of one puzzle.
pub struct Strength<'a> {
    pub puzzle: &'a Puzzle,
    pub survivors: Survivors<'a>,
}

/// What is to be said of some cases.
pub struct Checked<'a> {
    pub cases: Vec<CheckedCase<'a>>,
    /// For each puzzle that has a catalogue and a usable case.
    pub strengths: BTreeMap<&'a PuzzleId, Strength<'a>>,
}

/// Checks each case that `forced`, the value of `--puzzle`, does not leave out.
pub fn check<'a>(
    files: &'a [CaseFiles],
    puzzles: &'a Puzzles,
    forced: Option<&PuzzleId>,
) -> Checked<'a> {
    let mut checked = Checked {
        cases: Vec::new(),
        strengths: BTreeMap::new(),
    };
    let mut first_with_input = FxHashMap::default();
    for batch in files.chunks(BATCH) {
        let inspected: Vec<_> = batch
            .par_iter()
            .filter_map(|files| {
                Case::load(files, puzzles, forced, InputForm::Canonical).map(inspect)
            })
            .collect();
        for (mut case, pair) in inspected {
            if let Some(Pair { puzzle, input, .. }) = &pair {
                checked.add_to_strength(puzzle, &input.text);
                // A package's groups may share an input, under other flags or through a symlink.
                let options = input.options().digest();
                let group = input.options.as_ref().and(case.id.rsplit_once('/'));
                let group = group.map_or("", |(group, _)| group);
                let parts = [
                    puzzle.id.as_str().as_bytes(),
                    group.as_bytes(),
                    options.as_ref(),
                ];
                let first = *first_with_input
                    .entry(Digest::of(parts.into_iter().chain([input.text.as_bytes()])))
                    .or_insert(case.id);
                if first != case.id {
                    case.warnings.push(format!("it is a duplicate of {first}"));
                }
            }
            checked.cases.push(case);
        }
    }
    checked
}

/// What can be said of a case by itself, and the case if it can be graded.
fn inspect(mut case: Case<'_>) -> (CheckedCase<'_>, Option<Pair<'_>>) {
    let class_of_error = match case.input {
        Err(InputError::Refused(_)) => Class::Refused,
        Err(InputError::Illegal(_)) => Class::Illegal,
        _ => Class::Broken,
    };
    let mut checked = CheckedCase {
        id: &case.files.id,
        class: Class::Legal,
        warnings: std::mem::take(&mut case.warnings),
        error: None,
    };
    match case
        .into_pair()
        .and_then(|pair| pair.confirm().map(|()| pair))
        .and_then(|pair| try_expected_file(&pair, &mut checked.warnings).map(|()| pair))
    {
        Ok(pair) => {
            let statement = pair.puzzle.statement.as_ref();
            let unusual =
                statement.map_or(Vec::new(), |statement| statement.unusual(&pair.input.text));
            if statement.is_none() && pair.puzzle.validator.is_none() {
                checked.class = Class::NotValidated;
            }
            checked.warnings.extend(faults_of_line_ends(&pair));
            if !unusual.is_empty() {
                checked.class = Class::Unusual;
                checked.warnings.extend(unusual);
            }
            (checked, Some(pair))
        }
        Err(error) => {
            checked.class = class_of_error;
            checked.error = Some(error);
            (checked, None)
        }
    }
}

/// A package's files go to other judges as they lie, so its format demands plain line ends.
fn faults_of_line_ends(Pair { input, answer, .. }: &Pair<'_>) -> Vec<String> {
    let answer = answer.as_saved.as_deref().unwrap_or(answer.text.as_bytes());
    let files = [("input", input.text.as_bytes()), ("answer", answer)];
    let mut faults = Vec::new();
    for (name, bytes) in files.into_iter().filter(|_| input.options.is_some()) {
        if bytes.contains(&b'\r') {
            faults.push(format!(
                "its {name} has CRLF or CR line ends; save it with LF"
            ));
        }
        if bytes.last().is_some_and(|&last| last != b'\n') {
            faults.push(format!("its {name} does not end with a newline"));
        }
    }
    faults
}

/// Gives a checker the expected file as an output. A package's secret one need not be that, so a
/// rejection is only warned of. The checker's trial is stricter with the others.
fn try_expected_file(pair: &Pair<'_>, warnings: &mut Vec<String>) -> Result<(), Box<Outcome>> {
    let Pair {
        puzzle,
        input,
        answer,
        ..
    } = pair;
    if !puzzle.checker.is_program() || input.solution_output.is_some() {
        return Ok(());
    }
    let checked = puzzle.checker.check(input, answer, answer.text.as_bytes());
    let judgement =
        checked.map_err(|error| Outcome::error(Verdict::JudgeError, error.to_string()))?;
    if !judgement.is_accepted {
        let message = judgement.message.unwrap_or_default();
        warnings.push(format!(
            "the checker does not accept its expected file: {message}"
        ));
    }
    Ok(())
}

impl<'a> Checked<'a> {
    fn add_to_strength(&mut self, puzzle: &'a Puzzle, input: &str) {
        if puzzle.catalogue.is_some() {
            let new = || Strength {
                puzzle,
                survivors: Survivors::new(puzzle.mistakes()),
            };
            self.strengths
                .entry(&puzzle.id)
                .or_insert_with(new)
                .survivors
                .add_case(|| puzzle.sample(input));
        }
    }
}

impl Strength<'_> {
    /// Adds one case for the survivors to `store`, and returns its path. Returns `None` when none
    /// is left.
    pub fn add_next_case(&mut self, store: &mut Store<'_>) -> Result<Option<PathBuf>, FileError> {
        while let Some(case) = self.survivors.next_case(self.puzzle) {
            let example = Example {
                input: case.input,
                output: case.expected,
            };
            if let Some(path) = store.add(self.puzzle, case.mistake.id, &example)? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}
