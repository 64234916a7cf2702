//! Which catalogued mistakes a set of cases lets through, and small cases that catch them.

use crate::analysis::shrink::shrink;
use crate::games::{Fault, Mistake, Problem, Puzzle, Seed, Size};
use std::ops::ControlFlow;

/// Far more inputs than the rarest fault needs.
const SEARCH_LIMIT: usize = 50_000;
/// Above the size of any fair input.
const MAX_INPUT_BYTES: usize = 48 * 1024;
/// How many catching inputs are compared before one is shrunk.
const CANDIDATES: usize = 12;

pub fn catches(problem: &dyn Problem, output: &str, fault: Fault) -> bool {
    !problem.predict(&[fault]).prints(output)
}

/// The faults that pass every case seen so far.
pub struct Survivors {
    puzzle: Puzzle,
    faults: Vec<Fault>,
}

impl Survivors {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            faults: Fault::all(puzzle.rules().catalogue()),
        }
    }

    pub fn face(&mut self, problem: &dyn Problem) {
        let output = problem.output();
        // On an input that is too much for the naive solver, every fault would seem to be caught.
        if !self.faults.is_empty()
            && problem.input().len() <= MAX_INPUT_BYTES
            && problem.predict(&[]).prints(&output)
        {
            self.faults
                .retain(|&fault| !catches(problem, &output, fault));
        }
    }

    /// The mistakes that survive in at least one of their forms.
    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        let catalogue = self.puzzle.rules().catalogue();
        self.faults
            .chunk_by(|left, right| left.mistake == right.mistake)
            .map(|forms| &catalogue[forms[0].mistake])
            .collect()
    }

    /// A small case for the last survivor, which also catches as many others as it can.
    ///
    /// The last comes first because it is the largest value of its mistake, which catches the smaller ones.
    pub fn next_case(&mut self) -> Option<(&'static Mistake, Box<dyn Problem>)> {
        let catalogue = self.puzzle.rules().catalogue();
        let target = *self.faults.last()?;
        let mistake = &catalogue[target.mistake];
        let is_usable =
            |problem: &dyn Problem| mistake.breaks_house_rule() || !problem.needs_house_rule();
        let caught = |problem: &dyn Problem, faults: &[Fault]| {
            let output = problem.output();
            faults
                .iter()
                .copied()
                .filter(|&fault| catches(problem, &output, fault))
                .collect::<Vec<_>>()
        };
        // A case for the house rule is kept to that alone, so that a teacher can drop it and lose nothing else.
        let mut wanted = self.faults.clone();
        wanted.retain(|fault| {
            catalogue[fault.mistake].breaks_house_rule() == mistake.breaks_house_rule()
        });

        let inputs = (0..SEARCH_LIMIT).map(|index| {
            Seed(target.mistake as u64).problem(self.puzzle, index, Size::ramp(index, SEARCH_LIMIT))
        });
        let catching = inputs.filter(|problem| {
            is_usable(&**problem) && catches(&**problem, &problem.output(), target)
        });
        let (best, covered) = catching
            .take(CANDIDATES)
            .map(|problem| (caught(&*problem, &wanted), problem))
            .max_by_key(|(covered, problem)| {
                (
                    covered.len() * 1000 / (problem.input().len() + 400),
                    covered.len(),
                )
            })
            .map(|(covered, problem)| (problem, covered))?;
        let still_covers = |problem: &dyn Problem| {
            let output = problem.output();
            ControlFlow::Continue(
                is_usable(problem)
                    && covered
                        .iter()
                        .rev()
                        .all(|&fault| catches(problem, &output, fault)),
            )
        };
        let case = shrink(best, still_covers).problem;
        let done = caught(&*case, &wanted);
        self.faults.retain(|fault| !done.contains(fault));
        Some((mistake, case))
    }
}
