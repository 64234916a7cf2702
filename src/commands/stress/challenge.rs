//! Chooses further inputs that test a diagnosis before it is given.

use super::Inputs;
use super::tester::{Halt, Tester};
use crate::base::compare::Comparison;
use crate::commands::diagnosis::observations;
use crate::puzzle::{Example, Input, InputForm};
use crate::record::Outcome;
use crate::search::{Behaviour, CaseMaker, Diagnoser, Mistake, Sample, Theory};
use std::time::Duration;

/// What the further executions for one diagnosis may cost.
const BUDGET: Duration = Duration::from_secs(60);
/// Full-sized inputs that every theory must fit, whatever it predicts.
const SURVEY: usize = 100;
/// Inputs on which a theory predicts a failure, for each round.
const PREDICTED_FAILURES: usize = 24;
/// Inputs on which theories disagree, for each round.
const DECIDERS: usize = 8;
/// How many theories those are sought for.
const MAX_THEORIES: usize = 12;
/// How many inputs are generated in search of both kinds.
const SEARCH: usize = 3000;
const ROUNDS: usize = 5;
/// The most inputs from before the first failure that are compared.
const EARLIER: usize = 2000;
/// Inputs for a puzzle without a catalogue, of whose programs only habits can be told.
const SHORT_SURVEY: usize = 24;
/// Where no mistake is named, up to this many more inputs are tried, until so many have failed.
const MORE_SURVEYS: usize = 3;
const ENOUGH_FAILURES: usize = 20;
/// How many failing inputs are then varied, besides the shrunk one.
const VARIED: usize = 4;

/// Gives a program the inputs that its diagnosis rests on, and returns the mistakes to name.
///
/// Its first failure was on the input at `failed_at`, and has shrunk to `shrunk`.
pub fn examine<'a>(
    tester: &mut Tester<'a>,
    inputs: &Inputs<'_>,
    failed_at: usize,
    shrunk: &str,
    mode: Comparison,
) -> Result<Vec<&'a Mistake>, Halt> {
    let budget = tester.cost + BUDGET;
    let get = |index| {
        let input = inputs.get(index).ok().flatten()?;
        (!inputs.may_reveal_hidden(index, &input.text)).then_some(input)
    };
    if tester.puzzle.catalogue.is_none() {
        let step = inputs.runs.div_ceil(SHORT_SURVEY).max(1);
        let survey = (0..inputs.runs).step_by(step).filter_map(get);
        return match tester.test_all(survey, budget) {
            Err(Halt::Interrupted) => Err(Halt::Interrupted),
            // The finding stands, whatever the puzzle's own programs make of other inputs.
            Ok(()) | Err(Halt::Unjudged(_)) => Ok(Vec::new()),
        };
    }

    let mut fresh = (inputs.runs..).filter_map(get);
    let surveyed_from = tester.seen.len();
    tester.test_all(fresh.by_ref().take(SURVEY), budget)?;
    for input in (0..failed_at.min(EARLIER)).filter_map(get) {
        tester.observe(&input, &Outcome::default());
    }
    let mistakes = name_mistakes(tester, &mut fresh, mode, budget)?;
    if !mistakes.is_empty() {
        return Ok(mistakes);
    }

    let failed = |tester: &Tester<'_>| -> Vec<String> {
        let surveyed = tester.seen[surveyed_from..].iter();
        let failed = surveyed.filter(|seen| seen.behaviour != Behaviour::Right);
        failed.map(|seen| seen.subject.input.clone()).collect()
    };
    for _ in 0..MORE_SURVEYS {
        if failed(tester).len() < ENOUGH_FAILURES {
            tester.test_all(fresh.by_ref().take(SURVEY), budget)?;
        }
    }
    let mut varied = vec![shrunk.to_owned()];
    varied.extend(get(failed_at).map(|input| input.text));
    varied.extend(failed(tester).into_iter().take(VARIED - 1));
    vary(tester, &varied, budget)?;
    Ok(Vec::new())
}

/// Tries the inputs that differ from each of `failures` in one thing. That parts what a failure
/// needs from what it only happens to have.
fn vary(tester: &mut Tester<'_>, failures: &[String], budget: Duration) -> Result<(), Halt> {
    let puzzle = tester.puzzle;
    let Some(shrinker) = &puzzle.shrinker else {
        return Ok(());
    };
    let mut texts: Vec<_> = (failures.iter())
        .flat_map(|input| shrinker.variations(input))
        .filter(|text| !failures.contains(text))
        .collect();
    texts.sort_unstable();
    texts.dedup();
    let solve = |text| {
        puzzle
            .read_input(Input::new(text), InputForm::Canonical)
            .ok()
    };
    tester.test_all(texts.into_iter().filter_map(solve), budget)
}

/// A theory is only accepted once it has survived inputs that were chosen to refute it.
fn name_mistakes<'a>(
    tester: &mut Tester<'a>,
    fresh: &mut impl Iterator<Item = Input>,
    mode: Comparison,
    budget: Duration,
) -> Result<Vec<&'a Mistake>, Halt> {
    let puzzle = tester.puzzle;
    let diagnoser = Diagnoser {
        catalogue: puzzle.mistakes(),
        mode,
    };
    let mut theories = diagnoser.theories(&observations(&tester.seen));
    for _ in 0..ROUNDS {
        if theories.is_empty() || tester.cost >= budget {
            break;
        }
        let samples = fresh
            .by_ref()
            .take(SEARCH)
            .filter_map(|input| puzzle.sample(&input.text));
        let challenges = challenges(&diagnoser, &theories, samples);
        tester.test_all(challenges.into_iter().map(Into::into), budget)?;

        let seen = observations(&tester.seen);
        let surviving = diagnoser.theories(&seen);
        let mistakes = diagnoser.conclude(&surviving, &seen);
        if !mistakes.is_empty() && surviving.iter().all(|theory| theories.contains(theory)) {
            return Ok(mistakes);
        }
        theories = surviving;
    }
    Ok(Vec::new())
}

/// Inputs on which the theories disagree, and inputs on which each variant of the first makes a
/// difference.
fn challenges(
    diagnoser: &Diagnoser<'_>,
    theories: &[Theory],
    samples: impl Iterator<Item = Sample>,
) -> Vec<Example> {
    let first = &theories[0];
    let rivals = &theories[1..theories.len().min(MAX_THEORIES)];
    let mut deciders_wanted = if rivals.is_empty() { 0 } else { DECIDERS };
    let mut failures_wanted = vec![PREDICTED_FAILURES / first.len(); first.len()];
    let mut chosen = Vec::new();
    for sample in samples {
        let predicted = sample.model.predict(first);
        let differs = |theory: &Theory| sample.model.predict(theory) != predicted;
        let without = |at: usize| [&first[..at], &first[at + 1..]].concat();
        if deciders_wanted > 0 && rivals.iter().any(differs) {
            deciders_wanted -= 1;
        } else if (predicted.overran || sample.rejects(&predicted, diagnoser.mode))
            && let Some(at) =
                (0..first.len()).find(|&at| failures_wanted[at] > 0 && differs(&without(at)))
        {
            failures_wanted[at] -= 1;
        } else {
            continue;
        }
        chosen.push(Example {
            input: sample.input,
            output: sample.expected,
        });
        if deciders_wanted == 0 && failures_wanted.iter().all(|&left| left == 0) {
            break;
        }
    }
    chosen
}
