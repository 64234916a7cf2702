//! Turns a failure into a finding: shrinks it, confirms it and diagnoses it.

use super::challenge::{self, Conclusion};
use super::tester::{Halt, Tester};
use super::{FirstFailure, Inputs};
use crate::analysis::{CaseMaker, shrink};
use crate::compare::Comparison;
use crate::judge::behaviour;
use crate::puzzle::Example;
use crate::record::{Finding, Outcome};
use crate::submission::Program;
use std::ops::ControlFlow;
use std::time::Duration;

/// What shrinking one failure may cost.
const SHRINK_BUDGET: Duration = Duration::from_secs(60);
/// How often the shrunk input is given again. A failure at a limit is slow, and is given once.
const CONFIRMATIONS: usize = 3;

/// The simplest input so far on which the program fails as it did at first.
struct Smallest {
    example: Example,
    outcome: Outcome,
    is_minimal: bool,
}

/// Shrinks a failure and diagnoses it.
pub fn investigate(
    program: &Program,
    tester: &mut Tester<'_>,
    inputs: Inputs<'_>,
    failure: FirstFailure,
    mode: Comparison,
) -> Result<Finding, Halt> {
    let original = inputs.get(failure.index);
    let original_lines = original.input.lines().count();
    tester.record(&original.input, &failure.outcome);
    let Smallest {
        example,
        mut outcome,
        is_minimal,
    } = shrink_failure(tester, original, failure.outcome)?;

    let has_behaviour = behaviour(&outcome).is_some();
    let mut flaky = false;
    for _ in 0..if has_behaviour { CONFIRMATIONS } else { 1 } {
        let again = tester.judge(&example)?;
        flaky |= again.verdict != outcome.verdict || again.output_digest != outcome.output_digest;
    }
    let mut conclusion = Conclusion::default();
    if has_behaviour && !flaky && tester.puzzle.catalogue.is_some() {
        conclusion = challenge::diagnose(tester, inputs, failure.index, mode)?;
    }

    // A finding always says what was printed, even if that is nothing.
    outcome.actual.get_or_insert_default();
    Ok(Finding {
        submission: program.submission.clone(),
        puzzle: program.puzzle.clone(),
        outcome,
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
        original_bytes: 0,
        not_shrunk: None,
        minimal: is_minimal,
        flaky,
        reproduce: None,
    })
}

fn shrink_failure(
    tester: &mut Tester<'_>,
    example: Example,
    outcome: Outcome,
) -> Result<Smallest, Halt> {
    let puzzle = tester.puzzle;
    let mut smallest = Smallest {
        example,
        outcome,
        is_minimal: false,
    };
    let (Some(start), Some(solution)) =
        (puzzle.shrinkable(&smallest.example.input), &puzzle.solution)
    else {
        return Ok(smallest);
    };
    let mut halt = None;
    let shrunk = shrink(start, |input| {
        if tester.cost > SHRINK_BUDGET {
            return ControlFlow::Break(());
        }
        let Ok(example) = solution.solve(input) else {
            return ControlFlow::Continue(false);
        };
        let outcome = match tester.judge(&example) {
            Ok(outcome) => outcome,
            Err(reason) => {
                halt = Some(reason);
                return ControlFlow::Break(());
            }
        };
        tester.record(input, &outcome);
        let fails_alike = outcome.verdict == smallest.outcome.verdict;
        if fails_alike {
            smallest = Smallest {
                example,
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
