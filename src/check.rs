//! Tells whether cases are legal and right, and which mistakes they let through.

use crate::analysis::{CaseMaker, Survivors};
use crate::cases::{Case, CaseFiles, InputError, Pair, Store};
use crate::digest::Digest;
use crate::files::FileError;
use crate::puzzle::{Example, InputForm, Puzzle, Puzzles};
use crate::record::{Outcome, PuzzleId, Verdict};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// How many cases are held in memory at a time.
const BATCH: usize = 1024;

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Legal,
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
    let mut probed = FxHashSet::default();
    for batch in files.chunks(BATCH) {
        let inspected: Vec<_> = batch
            .par_iter()
            .filter_map(|files| {
                Case::load(files, puzzles, forced, InputForm::Canonical).map(inspect)
            })
            .collect();
        for (mut case, pair) in inspected {
            if let Some(pair @ Pair { puzzle, input, .. }) = &pair {
                if probed.insert(&puzzle.id) {
                    try_nonsense(pair, &mut case.warnings);
                }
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

/// Gives a checker the expected file as an output. That need not be one, so a rejection is only
/// warned of.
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

/// Warns of a checker that accepts an output that cannot be right.
fn try_nonsense(pair: &Pair<'_>, warnings: &mut Vec<String>) {
    const NONSENSE: &[u8] = b"this~is~nonsense\n";
    let checker = &pair.puzzle.checker;
    let accepts = || {
        checker
            .check(&pair.input, &pair.answer, NONSENSE)
            .is_ok_and(|judgement| judgement.is_accepted)
    };
    if checker.is_program() && accepts() {
        warnings.push("the checker accepts nonsense as its output".to_owned());
    }
}

/// What one case shows to be doubtful about its checker: that may pass or fail everyone.
pub fn doubts_about_checker(pair: &Pair<'_>) -> Vec<String> {
    let mut warnings = Vec::new();
    // A checker that fails outright gives judge errors, which need no warning.
    let _ = try_expected_file(pair, &mut warnings);
    try_nonsense(pair, &mut warnings);
    warnings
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
