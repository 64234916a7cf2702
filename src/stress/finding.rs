//! Turns a failure into a finding: shrinks it, confirms it and diagnoses it.

use super::challenge::{self, Conclusion};
use super::tester::{Halt, Tester};
use super::{FirstFailure, Inputs};
use crate::analysis::{CaseMaker, Reply, reduce, shrink};
use crate::compare::Comparison;
use crate::interrupt;
use crate::judge::behaviour;
use crate::puzzle::{Input, InputForm, Puzzle, Refusal};
use crate::record::{Finding, Outcome};
use crate::submission::Program;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// What shrinking one failure may cost.
const SHRINK_BUDGET: Duration = Duration::from_secs(60);
/// How often the shrunk input is given again. A failure at a limit is slow, and is given once.
const CONFIRMATIONS: usize = 3;

/// The simplest input so far on which the program fails as it did at first.
struct Smallest {
    input: Input,
    outcome: Outcome,
    is_minimal: bool,
}

/// Shrinks a failure and diagnoses it.
pub fn investigate(
    program: &Program,
    tester: &mut Tester<'_>,
    inputs: &Inputs<'_>,
    failure: FirstFailure,
    mode: Comparison,
) -> Result<Finding, Halt> {
    let original_lines = failure.input.text.lines().count();
    let original_bytes = failure.input.text.len();
    tester.record(&failure.input.text, &failure.outcome);
    let mut smallest = Smallest {
        input: failure.input,
        outcome: failure.outcome,
        is_minimal: false,
    };
    let mut not_shrunk = None;
    if tester.puzzle.shrinker.is_some() {
        smallest = shrink_by_rules(tester, smallest)?;
    } else if tester.puzzle.validator.is_some() {
        smallest = shrink_by_validator(tester, smallest)?;
    } else {
        let why = "without a validator, nothing tells whether a smaller input is legal";
        not_shrunk = Some(why.to_owned());
    }
    let Smallest {
        input,
        mut outcome,
        is_minimal,
    } = smallest;

    let has_behaviour = behaviour(&outcome).is_some();
    let mut flaky = false;
    for _ in 0..if has_behaviour { CONFIRMATIONS } else { 1 } {
        let again = tester.judge(&input)?;
        flaky |= again.verdict != outcome.verdict || again.output_digest != outcome.output_digest;
    }
    let mut conclusion = Conclusion::default();
    if has_behaviour && !flaky && tester.puzzle.catalogue.is_some() {
        conclusion = challenge::diagnose(tester, inputs, failure.index, mode)?;
    }

    // A finding always says what was printed, even if that is nothing.
    outcome.actual.get_or_insert_default();
    let example = input.into_example();
    Ok(Finding {
        submission: program.submission.clone(),
        puzzle: program.puzzle.clone(),
        outcome,
        hidden: inputs.may_reveal_hidden(failure.index, &example.input),
        input: example.input,
        expected: example.output,
        mistakes: conclusion
            .mistakes
            .iter()
            .map(|mistake| mistake.id.to_owned())
            .collect(),
        compared: conclusion.compared,
        found_at: failure.index + 1,
        original_lines,
        original_bytes,
        not_shrunk,
        minimal: is_minimal,
        flaky,
        reproduce: None,
    })
}

/// Shrinks with the edits that a built-in puzzle knows.
fn shrink_by_rules(tester: &mut Tester<'_>, mut smallest: Smallest) -> Result<Smallest, Halt> {
    let puzzle = tester.puzzle;
    let Some(start) = puzzle.shrinkable(&smallest.input.text) else {
        return Ok(smallest);
    };
    let mut halt = None;
    let shrunk = shrink(start, |text| {
        if tester.cost > SHRINK_BUDGET {
            return ControlFlow::Break(());
        }
        let Ok(input) = puzzle.read_input(Input::new(text.to_owned()), InputForm::Canonical) else {
            return ControlFlow::Continue(false);
        };
        let outcome = match tester.judge(&input) {
            Ok(outcome) => outcome,
            Err(reason) => {
                halt = Some(reason);
                return ControlFlow::Break(());
            }
        };
        tester.record(text, &outcome);
        let fails_alike = outcome.verdict == smallest.outcome.verdict;
        if fails_alike {
            smallest = Smallest {
                input,
                outcome,
                is_minimal: false,
            };
        }
        ControlFlow::Continue(fails_alike)
    });
    match halt {
        Some(reason) => Err(reason),
        None => Ok(Smallest {
            is_minimal: shrunk.is_minimal,
            ..smallest
        }),
    }
}

/// What became of one candidate.
enum Tried {
    Illegal,
    Judged(Input, Box<Outcome>),
    /// The puzzle's own programs failed on it, in this way.
    Fault(String),
}

/// Shrinks without knowing the grammar. The validator judges each candidate first.
fn shrink_by_validator(tester: &mut Tester<'_>, first: Smallest) -> Result<Smallest, Halt> {
    let mut failures = FxHashMap::default();
    let mut first_fault = None;
    let shrunk = reduce(&first.input.text, rayon::current_num_threads(), |texts| {
        if tester.cost > SHRINK_BUDGET || interrupt::requested() {
            return ControlFlow::Break(());
        }
        let candidates = texts.par_iter().map(|text| Input {
            options: first.input.options.clone(),
            ..Input::new(text.clone())
        });
        let tried: Vec<_> = candidates
            .map(|input| try_candidate(tester, input))
            .collect();
        let mut replies = Vec::new();
        for (tried, puzzles_cost) in tried {
            tester.cost += puzzles_cost;
            replies.push(match tried {
                Tried::Judged(input, outcome) => {
                    tester.record(&input.text, &outcome);
                    if outcome.verdict == first.outcome.verdict {
                        failures.insert(input.text.clone(), (input, *outcome));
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
    let (input, outcome) = failures
        .remove(&shrunk.input)
        .unwrap_or((first.input, first.outcome));
    Ok(Smallest {
        input,
        outcome,
        is_minimal: shrunk.is_minimal,
    })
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
