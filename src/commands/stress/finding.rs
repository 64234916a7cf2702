//! Turns a failure into a finding: shrinks it, confirms it and diagnoses it.

use super::shrinking::{Bounds, Failure, Shrunk, smaller};
use super::tester::{Halt, Tester};
use super::{FirstFailure, Inputs, challenge, slow};
use crate::base::compare::Comparison;
use crate::commands::diagnosis::{Explained, behaviour};
use crate::course::submission::Program;
use crate::puzzle::Input;
use crate::record::{Conclusion, Finding, HouseRules, Verdict};
use std::time::Duration;

/// What shrinking one failure may cost.
const SHRINK_BUDGET: Duration = Duration::from_secs(60);
/// How often the shrunk input is given again. A failure at a limit is slow, and is given once.
const CONFIRMATIONS: usize = 3;

/// Shrinks a failure and diagnoses it.
pub fn investigate(
    program: &Program,
    tester: &mut Tester<'_>,
    inputs: &Inputs<'_>,
    mut first: FirstFailure,
    mode: Comparison,
) -> Result<Finding, Halt> {
    let mut conclusion = Conclusion::default();
    let mut slowness = None;
    let found_at = first.index + 1;
    if first.failure.outcome.verdict == Verdict::TimeLimit {
        slowness = slow::Study::new(program, tester, inputs)?;
    }
    if let Some(study) = &mut slowness {
        first = study.hardest(first)?;
    }
    let FirstFailure { index, failure } = first;
    let original_lines = failure.input.text.lines().count();
    let original_bytes = failure.input.text.len();
    let Shrunk {
        failure: Failure { input, outcome },
        is_minimal,
        not_shrunk,
        ..
    } = match &slowness {
        Some(study) => study.shrink(tester, failure)?,
        None => {
            tester.charge(&failure.outcome);
            tester.observe(&failure.input, &failure.outcome);
            let bounds = Bounds {
                budget: SHRINK_BUDGET,
                admits: &|_| true,
            };
            smaller(tester, failure, &bounds)?
        }
    };

    let mut outcome = tester.in_fresh_process(&input, outcome)?;
    let has_behaviour = behaviour(&outcome).is_some();
    let mut flaky = false;
    if let Some(study) = &slowness {
        conclusion.causes.push(study.cause());
    } else {
        for _ in 0..if has_behaviour { CONFIRMATIONS } else { 1 } {
            flaky |= !tester.judge(&input)?.is_like(&outcome);
        }
    }
    let mut house_rule = false;
    if has_behaviour && !flaky {
        let mistakes = challenge::examine(tester, inputs, index, &input.text, mode)?;
        let mut explained = Explained::new(tester.puzzle, mistakes, &tester.seen);
        house_rule = explained.names_house_rule() && is_right_but_for_house_rules(tester, &input)?;
        if house_rule {
            explained.keep_house_rules();
        }
        conclusion = explained.conclusion(|_| false);
    }

    if tester.judge.can_inspect(&program.code) {
        let inspection = (tester.judge)
            .inspect(&program.code, tester.puzzle, &input, outcome.verdict)
            .map_err(|_| Halt::Interrupted)?;
        outcome.inspection = Some(inspection.into());
        outcome.adopt_location();
    }

    // A finding always says what was printed, even if that is nothing.
    outcome.actual.get_or_insert_default();
    let example = input.into_example();
    Ok(Finding {
        submission: program.submission.clone(),
        puzzle: program.puzzle.clone(),
        outcome,
        hidden: inputs.may_reveal_hidden(index, &example.input),
        input: example.input,
        expected: example.output,
        conclusion,
        house_rule,
        found_at,
        original_lines,
        original_bytes,
        not_shrunk,
        minimal: is_minimal,
        flaky,
        reproduce: None,
    })
}

fn is_right_but_for_house_rules(tester: &Tester<'_>, input: &Input) -> Result<bool, Halt> {
    Ok(tester.house_rules == HouseRules::Judge
        && tester.lenient().judge(input)?.verdict == Verdict::Accepted)
}
