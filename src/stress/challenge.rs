//! Chooses further inputs that test a diagnosis before it is given.

use super::Inputs;
use super::tester::{Halt, Tester};
use crate::analysis::{Behaviour, CaseMaker, Diagnoser, Mistake, Sample, Theory};
use crate::compare::Comparison;
use crate::puzzle::Example;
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

/// The mistakes to name, if any.
#[derive(Default)]
pub struct Conclusion<'a> {
    pub mistakes: Vec<&'a Mistake>,
    /// How many outputs were compared.
    pub compared: usize,
}

/// Diagnoses a program whose first failure was on the input at `failed_at`.
pub fn diagnose<'a>(
    tester: &mut Tester<'a>,
    inputs: &Inputs<'_>,
    failed_at: usize,
    mode: Comparison,
) -> Result<Conclusion<'a>, Halt> {
    let puzzle = tester.puzzle;
    let diagnoser = Diagnoser {
        catalogue: puzzle.mistakes(),
        mode,
    };
    let budget = tester.cost + BUDGET;
    let get = |index| inputs.get(index).ok().flatten();
    let mut fresh = (inputs.runs..).map_while(get);
    tester.test_all(fresh.by_ref().take(SURVEY), budget)?;
    for input in (0..failed_at.min(EARLIER)).filter_map(get) {
        tester.observe(&input.text, Behaviour::Right);
    }

    // A theory is only accepted once it has survived inputs that were chosen to refute it.
    let mut theories = diagnoser.theories(&tester.observations());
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

        let seen = tester.observations();
        let surviving = diagnoser.theories(&seen);
        let mistakes = diagnoser.conclude(&surviving, &seen);
        if !mistakes.is_empty() && surviving.iter().all(|theory| theories.contains(theory)) {
            return Ok(Conclusion {
                mistakes,
                compared: seen.len(),
            });
        }
        theories = surviving;
    }
    Ok(Conclusion {
        mistakes: Vec::new(),
        compared: tester.observations().len(),
    })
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
        } else if (predicted.overran || diagnoser.fails(&sample, &predicted))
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
