//! Chooses further inputs that test a diagnosis before it is given.

use super::halt::Halt;
use super::tester::Tester;
use crate::base::compare::Comparison;
use crate::commands::evidence::{Seen, observations};
use crate::puzzle::{Input, InputForm};
use crate::record::Outcome;
use crate::search::{Behaviour, CaseMaker, Diagnoser, Mistake, Sample, Theory};
use itertools::Itertools;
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
/// Inputs for a puzzle that is not built in, of whose programs only habits can be told.
const SHORT_SURVEY: usize = 24;
/// Where no mistake is named, up to this many more surveys are made, until so many inputs fail.
const MORE_SURVEYS: usize = 3;
const ENOUGH_FAILURES: usize = 20;
/// How many of those are then varied, besides the first failure and the shrunk one.
const VARIED: usize = 3;

/// Gives a program the inputs that its diagnosis rests on, and returns the mistakes to name.
///
/// Its first failure was on the input at `failed_at`, and has shrunk to `shrunk`.
pub fn examine<'a>(
    tester: &mut Tester<'a>,
    failed_at: usize,
    shrunk: &str,
) -> Result<Vec<&'a Mistake>, Halt> {
    let (puzzle, inputs, budget) = (tester.puzzle, tester.inputs, tester.cost + BUDGET);
    if puzzle.interactor.is_some() {
        return Ok(Vec::new());
    } else if puzzle.game.is_none() {
        return match survey(tester, budget) {
            Err(Halt::Interrupted) => Err(Halt::Interrupted),
            // The finding stands, whatever the puzzle's own programs make of other inputs.
            _ => Ok(Vec::new()),
        };
    }

    let mut fresh = (inputs.runs..).filter_map(|index| inputs.open(index));
    let surveyed_from = tester.seen.len();
    tester.test_all(fresh.by_ref().take(SURVEY), budget)?;
    for input in (0..failed_at.min(EARLIER)).filter_map(|index| inputs.open(index)) {
        tester.observe(&input, &Outcome::default(), true);
    }
    let mistakes = name_mistakes(tester, &mut fresh, budget)?;
    if !mistakes.is_empty() {
        return Ok(mistakes);
    }

    let failed = |tester: &Tester<'_>| {
        let surveyed = tester.seen[surveyed_from..].iter();
        let failed = surveyed.filter(|seen| seen.behaviour != Behaviour::Right);
        failed.map(|seen| seen.subject.input.clone()).collect_vec()
    };
    for _ in 0..MORE_SURVEYS {
        if failed(tester).len() < ENOUGH_FAILURES {
            tester.test_all(fresh.by_ref().take(SURVEY), budget)?;
        }
    }
    // Inputs that differ from a failure in one thing part what it needs from what it only has.
    let mut failures = vec![shrunk.to_owned()];
    failures.extend(inputs.open(failed_at).map(|input| input.text));
    failures.extend(failed(tester).into_iter().take(VARIED));
    let varied = failures.iter().flat_map(|input| puzzle.variations(input));
    let new = varied
        .sorted()
        .dedup()
        .filter(|one| !failures.contains(one));
    let solved = new.map(|text| puzzle.read_input(Input::new(text), InputForm::Canonical));
    tester.test_all(solved.flatten(), budget)?;
    Ok(Vec::new())
}

/// Tries some cases and some other inputs. What it prints for a hidden one is not kept, so that can
/// refute a habit, but is never quoted.
fn survey(tester: &mut Tester<'_>, budget: Duration) -> Result<(), Halt> {
    let (open, hidden): (Vec<_>, Vec<_>) = tester
        .inputs
        .survey(SHORT_SURVEY)
        .partition(|(_, is_open)| *is_open);
    tester.test_all(open.into_iter().map(|(input, _)| input), budget)?;
    let first_hidden = tester.seen.len();
    let tested = tester.test_all(hidden.into_iter().map(|(input, _)| input), budget);
    tester.seen[first_hidden..]
        .iter_mut()
        .for_each(Seen::forget_output);
    tested
}

/// A theory is only accepted once it has survived inputs that were chosen to refute it.
fn name_mistakes<'a>(
    tester: &mut Tester<'a>,
    fresh: &mut impl Iterator<Item = Input>,
    budget: Duration,
) -> Result<Vec<&'a Mistake>, Halt> {
    let (puzzle, catalogue) = (tester.puzzle, tester.puzzle.mistakes());
    let mode = (puzzle.checker.comparison()).unwrap_or(tester.stress.settings.compare);
    let diagnoser = Diagnoser { catalogue, mode };
    let mut theories = diagnoser.theories(&observations(&tester.seen));
    for _ in 0..ROUNDS {
        if theories.is_empty() || tester.cost >= budget {
            break;
        }
        let inputs = fresh.by_ref().take(SEARCH);
        let samples = inputs.filter_map(|input| puzzle.sample(&input.text));
        tester.test_all(challenges(&theories, mode, samples).into_iter(), budget)?;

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
    theories: &[Theory],
    mode: Comparison,
    samples: impl Iterator<Item = Sample>,
) -> Vec<Input> {
    let first = &theories[0];
    let rivals = &theories[1..theories.len().min(MAX_THEORIES)];
    let mut deciders_wanted = if rivals.is_empty() { 0 } else { DECIDERS };
    let mut failures_wanted = vec![PREDICTED_FAILURES / first.len(); first.len()];
    let mut chosen = Vec::new();
    for sample in samples {
        let predicted = sample.model.predict(first);
        let differs = |theory: &Theory| sample.model.predict(theory) != predicted;
        let matters = |at: usize| differs(&[&first[..at], &first[at + 1..]].concat());
        if deciders_wanted > 0 && rivals.iter().any(differs) {
            deciders_wanted -= 1;
        } else if (predicted.overran || sample.rejects(&predicted, mode))
            && let Some(at) = (0..first.len()).find(|&at| failures_wanted[at] > 0 && matters(at))
        {
            failures_wanted[at] -= 1;
        } else {
            continue;
        }
        chosen.push(Input::solved(sample.input, sample.expected));
        if deciders_wanted == 0 && failures_wanted.iter().all(|&left| left == 0) {
            break;
        }
    }
    chosen
}
