//! Inputs in the format that a puzzle's cases have, as wide as its validator allows.

use super::Bulk;
use crate::base::random::{Choices, Random};
use crate::commands::check::validators::accepts_junk;
use crate::puzzle::cases::CaseFiles;
use crate::puzzle::{CaseOptions, Input, Puzzle};
use crate::search::{Format, Scale, mutate};
use itertools::Itertools;
use rand::RngExt;
use std::sync::{Arc, OnceLock};

/// The greatest count in most inputs of the usual bulk, and in a few.
const USUAL_COUNT: usize = 24;
const HIGH_COUNT: usize = 100;
/// What the counts of a large input are filled to, as far as they can be.
const LARGE_COUNT: usize = 3000;
const LARGEST_COUNT: usize = 1_000_000;
/// A larger case is mutated only if all are.
const MAX_MUTATED_BYTES: usize = 64 * 1024;
/// From this attempt on, the format is given up for mutating a case.
const ATTEMPTS_IN_FORMAT: usize = 3;

pub struct Learnt<'a> {
    puzzle: &'a Puzzle,
    /// The puzzle has a validator that guards something.
    pub is_validated: bool,
    options: Option<Arc<CaseOptions>>,
    pub format: Option<Format>,
    /// Asking the validator for these bounds takes seconds.
    with_largest_sizes: OnceLock<Format>,
}

impl<'a> Learnt<'a> {
    /// The new inputs are validated and checked as `model` is.
    pub fn new(
        puzzle: &'a Puzzle,
        cases: &[(&CaseFiles, Input)],
        model: Option<&CaseFiles>,
    ) -> Self {
        let of_model = model.and_then(|case| case.options.clone());
        let mut learnt = Self {
            puzzle,
            is_validated: puzzle.validator.is_some() && !accepts_junk(puzzle),
            options: of_model
                .filter(|one| one.args.is_empty() && one.files.is_empty())
                .or(puzzle.options.clone()),
            format: None,
            with_largest_sizes: OnceLock::new(),
        };
        let texts = originals(cases)
            .into_iter()
            .map(|(_, input)| &*input.text)
            .collect_vec();
        let readings = Format::readings(&texts, &numbers_in_solution(puzzle));
        learnt.format = match learnt.is_validated {
            true => Format::widened(readings, &|text| learnt.is_legal(text)),
            false => readings.into_iter().next().map(Format::with_more_things),
        };
        tracing::debug!(
            "{}: its inputs have the format {:?}",
            puzzle.id,
            learnt.format
        );
        learnt
    }

    /// A text that may well be legal. `attempt` is how many have not been.
    pub fn draw(
        &self,
        cases: &[(&CaseFiles, Input)],
        bulk: Bulk,
        attempt: usize,
        random: &mut Random,
    ) -> Option<Input> {
        let Bulk::Usual(size) = bulk else {
            let scale = Scale::Filled(if bulk == Bulk::Large {
                LARGE_COUNT
            } else {
                LARGEST_COUNT
            });
            return self
                .largest()?
                .draw(scale, random)
                .map(|text| self.input(text));
        };
        // A changed case keeps what the format has missed, but only a validator can judge it.
        if self.is_validated && (attempt >= ATTEMPTS_IN_FORMAT || random.random_ratio(1, 10)) {
            return mutated(cases, random);
        }
        let most = size.cap(2, USUAL_COUNT);
        let scale = match random.random_range(0..16) {
            0 => Scale::UpTo(size.cap(2, HIGH_COUNT)),
            1..=3 => Scale::Filled(most),
            4..=6 => Scale::UpTo(most),
            7..=11 => Scale::UpTo((most / 2).max(2)),
            _ => Scale::UpTo((most / 4).max(2)),
        };
        let format = self.format.as_ref()?;
        let text = format.draw(scale, random)?;
        let needs_repair = self.is_validated && attempt > 0 && !self.is_legal(&text);
        Some(self.input(if needs_repair {
            format.repaired(&text, &|text| self.is_legal(text))?
        } else {
            text
        }))
    }

    fn largest(&self) -> Option<&Format> {
        let format = self.format.as_ref()?;
        let widen = || format.with_largest_sizes(&|text| self.is_legal(text));
        Some(if self.is_validated {
            self.with_largest_sizes.get_or_init(widen)
        } else {
            format
        })
    }

    pub fn input(&self, text: String) -> Input {
        Input {
            options: self.options.clone(),
            ..Input::new(text)
        }
    }

    fn is_legal(&self, text: &str) -> bool {
        self.puzzle.validate(&self.input(text.to_owned())).is_ok()
    }
}

/// The cases that tilejudge has not made, unless it made all. So a second run draws the same inputs.
fn originals<'c>(cases: &'c [(&CaseFiles, Input)]) -> Vec<&'c (&'c CaseFiles, Input)> {
    let own = cases
        .iter()
        .filter(|(files, _)| !files.is_strong() && !files.is_generated())
        .collect_vec();
    if own.is_empty() {
        cases.iter().collect()
    } else {
        own
    }
}

fn mutated(cases: &[(&CaseFiles, Input)], random: &mut Random) -> Option<Input> {
    let mut cases = originals(cases);
    // What is made of a hidden case may give that away.
    if cases.iter().any(|(files, _)| !files.is_hidden()) {
        cases.retain(|(files, _)| !files.is_hidden());
    }
    let small = cases.partition_point(|(_, input)| input.text.len() <= MAX_MUTATED_BYTES);
    let (_, case) = cases[random.random_range(0..small.max(1))];
    let text = mutate(
        &case.text,
        &mut Choices::new(&random.random::<[u8; 1024]>()),
    );
    (text != case.text).then(|| case.with_text(text))
}

/// A solution that mentions 100 may well act differently from there on.
fn numbers_in_solution(puzzle: &Puzzle) -> Vec<i64> {
    let texts = puzzle
        .solution
        .iter()
        .filter_map(|one| one.source())
        .map(|source| &source.text);
    let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    words
        .filter_map(|word| word.parse().ok())
        .filter(|&number| number > 2)
        .unique()
        .collect()
}
