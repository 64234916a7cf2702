//! Makes a failing input smaller, by the puzzle's own edits or by its validator.

use super::tester::{Halt, Tester};
use crate::base::interrupt;
use crate::puzzle::{Input, InputForm, Puzzle, Refusal};
use crate::record::Outcome;
use crate::search::{CaseMaker, Reply, reduce, shrink};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// An input, and how the program fails on it.
pub struct Failure {
    pub input: Input,
    pub outcome: Outcome,
}

/// What shrinking came to.
pub struct Shrunk {
    /// The simplest input on which the program fails as it did at first.
    pub failure: Failure,
    /// The inputs on the way there, from the first.
    pub earlier: Vec<Input>,
    pub is_minimal: bool,
    /// Why the input was not shrunk at all.
    pub not_shrunk: Option<String>,
}

/// How far shrinking may go.
pub struct Bounds<'a> {
    /// It stops when the tester's cost is over this.
    pub budget: Duration,
    /// Whether a smaller input is worth trying.
    pub admits: &'a (dyn Fn(&str) -> bool + Sync),
}

impl Shrunk {
    /// A failure as it was found.
    pub fn new(failure: Failure) -> Self {
        Self {
            failure,
            earlier: Vec::new(),
            is_minimal: false,
            not_shrunk: None,
        }
    }

    fn step_to(&mut self, failure: Failure) {
        let last = std::mem::replace(&mut self.failure, failure);
        self.earlier.push(last.input);
    }
}

/// Shrinks a failure for as long as its verdict stays the same.
pub fn smaller(
    tester: &mut Tester<'_>,
    first: Failure,
    bounds: &Bounds<'_>,
) -> Result<Shrunk, Halt> {
    let mut shrunk = Shrunk::new(first);
    if tester.puzzle.shrinker.is_some() {
        by_rules(tester, &mut shrunk, bounds)?;
    } else if tester.puzzle.validator.is_some() {
        by_validator(tester, &mut shrunk, bounds)?;
    } else {
        let why = "without a validator, nothing tells whether a smaller input is legal";
        shrunk.not_shrunk = Some(why.to_owned());
    }
    Ok(shrunk)
}

/// Shrinks with the edits that a built-in puzzle knows.
fn by_rules(tester: &mut Tester<'_>, shrunk: &mut Shrunk, bounds: &Bounds<'_>) -> Result<(), Halt> {
    let puzzle = tester.puzzle;
    let Some(start) = puzzle.shrinkable(&shrunk.failure.input.text) else {
        return Ok(());
    };
    let mut halt = None;
    let end = shrink(start, |text| {
        if tester.cost > bounds.budget {
            return ControlFlow::Break(());
        }
        let solved = puzzle.read_input(Input::new(text.to_owned()), InputForm::Canonical);
        let Some(input) = solved.ok().filter(|_| (bounds.admits)(text)) else {
            return ControlFlow::Continue(false);
        };
        let outcome = match tester.judge(&input) {
            Ok(outcome) => outcome,
            Err(reason) => {
                halt = Some(reason);
                return ControlFlow::Break(());
            }
        };
        tester.record_step(&input, &outcome);
        let fails_alike = outcome.verdict == shrunk.failure.outcome.verdict;
        if fails_alike {
            shrunk.step_to(Failure { input, outcome });
        }
        ControlFlow::Continue(fails_alike)
    });
    shrunk.is_minimal = end.is_minimal;
    halt.map_or(Ok(()), Err)
}

/// What became of one candidate.
enum Tried {
    Illegal,
    Judged(Input, Box<Outcome>),
    /// The puzzle's own programs failed on it, in this way.
    Fault(String),
}

/// Shrinks without knowing the grammar. The validator judges each candidate first.
fn by_validator(
    tester: &mut Tester<'_>,
    shrunk: &mut Shrunk,
    bounds: &Bounds<'_>,
) -> Result<(), Halt> {
    let first = &shrunk.failure;
    let mut failures = FxHashMap::default();
    let mut first_fault = None;
    let end = reduce(&first.input.text, rayon::current_num_threads(), |texts| {
        if tester.cost > bounds.budget || interrupt::requested() {
            return ControlFlow::Break(());
        }
        let candidates = texts.par_iter().map(|text| Input {
            options: first.input.options.clone(),
            ..Input::new(text.clone())
        });
        let tried: Vec<_> = candidates
            .map(|input| match (bounds.admits)(&input.text) {
                true => try_candidate(tester, input),
                false => (Tried::Illegal, Duration::ZERO),
            })
            .collect();
        let mut replies = Vec::new();
        for (tried, puzzles_cost) in tried {
            tester.cost += puzzles_cost;
            replies.push(match tried {
                Tried::Judged(input, outcome) => {
                    tester.record_step(&input, &outcome);
                    if outcome.verdict == first.outcome.verdict {
                        let outcome = *outcome;
                        failures.insert(input.text.clone(), Failure { input, outcome });
                        Reply::Fails
                    } else {
                        Reply::Passes
                    }
                }
                Tried::Illegal => Reply::Illegal,
                Tried::Fault(fault) => {
                    first_fault.get_or_insert(fault);
                    Reply::Illegal
                }
            });
        }
        ControlFlow::Continue(replies)
    });
    if interrupt::requested() {
        return Err(Halt::Interrupted);
    }
    tester.puzzles_fault = first_fault;
    shrunk.is_minimal = end.is_minimal;
    let last = failures.remove(&end.input);
    let mut steps: Vec<_> = failures.into_values().collect();
    steps.sort_by_cached_key(|step| Reverse((step.input.text.len(), step.input.text.clone())));
    if let Some(last) = last {
        steps.into_iter().for_each(|step| shrunk.step_to(step));
        shrunk.step_to(last);
    }
    Ok(())
}

/// Also gives the time that the validator and the solution took.
fn try_candidate(tester: &Tester<'_>, input: Input) -> (Tried, Duration) {
    let quote = Puzzle::quote(&input.text);
    let start = Instant::now();
    let solved = tester.puzzle.read_input(input, InputForm::Canonical);
    let cost = start.elapsed();
    let tried = match solved {
        Err(Refusal::Illegal(_)) => Tried::Illegal,
        Err(fault) => Tried::Fault(format!("{}\n{quote}", fault.render("a shrunk input"))),
        Ok(input) => match tester.judge(&input) {
            Ok(outcome) => Tried::Judged(input, outcome.into()),
            Err(Halt::Unjudged(message)) => {
                Tried::Fault(message.as_deref().unwrap_or_default().into())
            }
            Err(Halt::Interrupted) => Tried::Illegal,
        },
    };
    (tried, cost)
}
