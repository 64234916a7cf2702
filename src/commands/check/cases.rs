//! Tells whether cases are legal and right, and which mistakes they let through.

use crate::base::digest::Digest;
use crate::base::files::FileError;
use crate::puzzle::cases::{Case, CaseError, Pair, Store};
use crate::puzzle::{Input, InputForm, Loaded, Puzzle, Refusal};
use crate::record::{Outcome, PuzzleId};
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

pub struct CheckedCase<'a> {
    pub id: &'a str,
    pub class: Class,
    pub warnings: Vec<String>,
    pub error: Option<Box<Outcome>>,
}

/// The mistakes that pass every case of one puzzle.
pub struct Strength<'a> {
    pub puzzle: &'a Puzzle,
    pub survivors: Survivors<'a>,
}

#[derive(Default)]
pub struct Checked<'a> {
    pub cases: Vec<CheckedCase<'a>>,
    /// For each built-in puzzle that has a usable case.
    pub strengths: BTreeMap<&'a PuzzleId, Strength<'a>>,
}

/// Checks each case that `--puzzle` does not leave out.
pub fn check(loaded: &Loaded) -> Checked<'_> {
    let (puzzles, chosen) = (&loaded.puzzles, loaded.chosen.as_ref());
    let load = |files| Case::load(files, puzzles, chosen, InputForm::Canonical);
    let mut checked = Checked::default();
    let mut first_with_input = FxHashMap::default();
    for batch in loaded.cases.chunks(BATCH) {
        let inspected: Vec<_> = batch.par_iter().filter_map(load).map(inspect).collect();
        for (mut case, pair) in inspected {
            if let Some(pair) = &pair {
                checked.add_to_strength(pair.puzzle, &pair.input.text);
                let key = key_of_input(case.id, pair);
                let first = *first_with_input.entry(key).or_insert(case.id);
                if first != case.id {
                    case.warnings.push(format!("it is a duplicate of {first}"));
                }
            }
            checked.cases.push(case);
        }
    }
    checked
}

/// The same for duplicates. A package's groups may share an input, as may cases with other flags.
fn key_of_input(id: &str, Pair { puzzle, input, .. }: &Pair<'_>) -> Digest {
    let group = input.options.as_ref().and(id.rsplit_once('/'));
    let texts = [puzzle.id.as_str(), group.unwrap_or_default().0, &input.text];
    Digest::of([Digest::of(texts), input.options().digest()])
}

/// What can be said of a case by itself, and the case if it can be graded.
fn inspect(mut case: Case<'_>) -> (CheckedCase<'_>, Option<Pair<'_>>) {
    let mut checked = CheckedCase {
        id: &case.files.id,
        class: match case.input {
            Err(CaseError::Refused(_, Refusal::Unclear(_))) => Class::Refused,
            Err(CaseError::Refused(_, Refusal::Illegal(_))) => Class::Illegal,
            _ => Class::Broken,
        },
        warnings: std::mem::take(&mut case.warnings),
        error: None,
    };
    let pair = checked.classify(case);
    let pair = pair.map_err(|error| checked.error = Some(error)).ok();
    (checked, pair)
}

impl CheckedCase<'_> {
    fn classify<'c>(&mut self, case: Case<'c>) -> Result<Pair<'c>, Box<Outcome>> {
        let pair = case.into_pair()?;
        pair.confirm()?;
        let (puzzle, input, answer) = (pair.puzzle, &pair.input, &pair.answer);
        // A package's secret answer need not be an output, so a rejection is only warned of here.
        if puzzle.checker.is_program() && input.solution_output.is_none() {
            let judgement = pair.check(&answer.text)?;
            if !judgement.is_accepted {
                let message = judgement.message.unwrap_or_default();
                let warning = format!("the checker does not accept its expected file: {message}");
                self.warnings.push(warning);
            }
        }
        // A package's files go to other judges as they lie, so its format demands plain line ends.
        if input.options.is_some() {
            self.check_line_ends("input", input.text.as_bytes());
            let as_saved = answer.as_saved.as_deref();
            self.check_line_ends("answer", as_saved.unwrap_or(answer.text.as_bytes()));
        }
        let unusual = puzzle.unusual(&input.text);
        self.class = match (&puzzle.game, &puzzle.validator) {
            (None, None) => Class::NotValidated,
            _ if unusual.is_empty() => Class::Legal,
            _ => Class::Unusual,
        };
        self.warnings.extend(unusual);
        Ok(pair)
    }

    fn check_line_ends(&mut self, file: &str, bytes: &[u8]) {
        let mut warn = |fault| self.warnings.push(format!("its {file} {fault}"));
        if bytes.contains(&b'\r') {
            warn("has CRLF or CR line ends; save it with LF");
        }
        if bytes.last().is_some_and(|&last| last != b'\n') {
            warn("does not end with a newline");
        }
    }
}

impl<'a> Checked<'a> {
    fn add_to_strength(&mut self, puzzle: &'a Puzzle, input: &str) {
        if puzzle.game.is_some() {
            let strength = self.strengths.entry(&puzzle.id).or_insert_with(|| {
                let survivors = Survivors::new(puzzle.mistakes());
                Strength { puzzle, survivors }
            });
            strength.survivors.add_case(|| puzzle.sample(input));
        }
    }
}

impl Strength<'_> {
    /// Adds one case for the survivors to `store`, and gives its path, unless none is left.
    pub fn add_next_case(&mut self, store: &mut Store<'_>) -> Result<Option<PathBuf>, FileError> {
        while let Some(case) = self.survivors.next_case(self.puzzle) {
            let input = Input::solved(case.input, case.expected);
            let added = store.add(self.puzzle, case.mistake.id, &input)?;
            if added.is_some() {
                return Ok(added);
            }
        }
        Ok(None)
    }
}
