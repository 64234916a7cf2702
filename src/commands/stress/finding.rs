//! Turns a failure into a finding: shrinks it, confirms it and diagnoses it.

use super::halt::Halt;
use super::shrinking::smaller;
use super::tester::{Failure, Tester};
use super::{challenge, repair, slow};
use crate::commands::evidence::{Explained, behaviour};
use crate::record::{Cause, Conclusion, Finding, HouseRules, Verdict};
use std::time::Duration;

/// What shrinking one failure may cost.
const SHRINK_BUDGET: Duration = Duration::from_secs(60);
/// How often the shrunk input is given again. A failure at a limit is slow, and is given once.
const CONFIRMATIONS: usize = 3;

/// `first` is the failure on the input at `index`.
pub fn investigate(
    tester: &mut Tester<'_>,
    mut index: usize,
    first: Failure,
) -> Result<Finding, Halt> {
    let found_at = index + 1;
    let is_slow = first.outcome.verdict == Verdict::TimeLimit && !first.outcome.deadlock;
    let mut conclusion = Conclusion::default();
    let mut shrunk = if is_slow {
        let study = slow::study(tester, index, first)?;
        (index, conclusion.causes) = (study.index, vec![study.cause]);
        study.shrunk
    } else {
        tester.record(&first.input, &first.outcome);
        smaller(tester, index, first, SHRINK_BUDGET, |_| true)?
    };
    let original = &shrunk.steps[0].input.text;
    let (original_lines, original_bytes) = (original.lines().count(), original.len());
    let Failure { input, outcome } = shrunk.steps.remove(shrunk.steps.len() - 1);

    let mut outcome = tester.in_fresh_process(&input, outcome)?;
    let has_behaviour = behaviour(&outcome).is_some();
    let mut flaky = false;
    if !is_slow {
        for _ in 0..if has_behaviour { CONFIRMATIONS } else { 1 } {
            flaky |= !tester.judge(&input)?.is_like(&outcome);
        }
    }
    let mut house_rule = false;
    if has_behaviour && !flaky {
        let mistakes = challenge::examine(tester, index, &input.text)?;
        let mut explained = Explained::new(tester.puzzle, mistakes, &tester.seen);
        house_rule = explained.names_house_rule()
            && tester.house_rules == HouseRules::Judge
            && tester.lenient().judge(&input)?.verdict == Verdict::Accepted;
        if house_rule {
            explained.keep_house_rules();
        }
        let own = tester
            .seen
            .iter()
            .rposition(|seen| seen.subject.input == input.text);
        conclusion = explained.conclusion(|places| Cause {
            elsewhere: own.is_some_and(|own| !places.contains(&own)),
            ..Cause::default()
        });
    }

    let (judge, program) = (tester.stress.judge, tester.program);
    if judge.can_inspect(&program.code) {
        let inspection = judge.inspect(&program.code, &tester.case(&input), outcome.verdict)?;
        outcome.inspection = Some(inspection.into());
        outcome.adopt_location();
    }
    let mut fixes = Vec::new();
    if outcome.verdict == Verdict::WrongAnswer && !flaky && !house_rule {
        let failed = shrunk.steps.iter().rev().map(|step| &step.input);
        fixes = repair::fixes(
            tester,
            &Vec::from_iter([&input].into_iter().chain(failed)),
            &outcome,
        )?;
    }
    let fix = (fixes.len() == 1).then(|| fixes.remove(0));
    outcome.location = (fix.as_ref())
        .map(|fix| fix.location.clone().into())
        .or(outcome.location);
    // A finding always says what was printed, even if that is nothing.
    if outcome.transcript.is_none() {
        outcome.actual.get_or_insert_default();
    }
    Ok(Finding {
        submission: program.submission.clone(),
        puzzle: program.puzzle.clone(),
        outcome,
        hidden: tester.inputs.may_reveal_hidden(index, &input.text),
        input: input.text,
        expected: input.solution_output.unwrap_or_default(),
        conclusion,
        confirmed: tester.inputs.is_vouched(index),
        fix,
        fixes,
        house_rule,
        found_at,
        original_lines,
        original_bytes,
        not_shrunk: shrunk.not_shrunk.map(str::to_owned),
        minimal: shrunk.is_minimal,
        flaky,
        reproduce: None,
    })
}
