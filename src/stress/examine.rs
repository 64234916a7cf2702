//! Chooses further inputs that test a diagnosis before it is given.

use super::Campaign;
use super::inquiry::{Halt, Inquiry};
use crate::analysis::diagnose::{Diagnoser, Theory};
use crate::games::{Mistake, Problem};
use std::time::Duration;

/// What the further runs for one diagnosis may cost.
const BUDGET: Duration = Duration::from_secs(60);
/// Full-sized inputs that every theory must fit, whatever it predicts.
const SURVEY: usize = 100;
/// Inputs on which a theory predicts a failure, for each round.
const PREDICTED_FAILURES: usize = 24;
/// Inputs on which theories disagree, for each round.
const DECIDERS: usize = 8;
/// How many inputs are generated in search of those.
const SEARCH: usize = 3000;
const ROUNDS: usize = 5;
/// The most inputs from before the first failure that are compared.
const EARLIER: usize = 2000;

/// The mistakes to name, and how many outputs were compared. The input at `failed_at` was the first to fail.
pub fn diagnose(
    campaign: Campaign,
    inquiry: &mut Inquiry<'_>,
    failed_at: usize,
) -> Result<(Vec<&'static Mistake>, usize), Halt> {
    let (puzzle, budget) = (inquiry.puzzle, inquiry.cost + BUDGET);
    let diagnoser = Diagnoser {
        puzzle,
        mode: inquiry.judge.settings.compare,
    };
    let mut fresh = (campaign.runs..).map(|index| campaign.input(puzzle, index));
    inquiry.ask_all(fresh.by_ref().take(SURVEY), budget)?;
    (0..failed_at.min(EARLIER))
        .for_each(|index| inquiry.note_passed(campaign.input(puzzle, index)));

    // A theory is only accepted once it has survived inputs that were chosen to refute it.
    let mut theories = diagnoser.theories(&inquiry.observations());
    for _ in 0..ROUNDS {
        if theories.is_empty() || inquiry.cost >= budget {
            break;
        }
        let challenges = challenges(&diagnoser, &theories, fresh.by_ref().take(SEARCH));
        inquiry.ask_all(challenges.into_iter(), budget)?;
        let seen = inquiry.observations();
        let tested = std::mem::replace(&mut theories, diagnoser.theories(&seen));
        let named = diagnoser.conclude(&theories, &seen);
        if !named.is_empty() && theories.iter().all(|theory| tested.contains(theory)) {
            return Ok((named, seen.len()));
        }
    }
    Ok((Vec::new(), inquiry.observations().len()))
}

/// Inputs on which the theories disagree, and inputs on which each fault of the first makes a difference.
fn challenges(
    diagnoser: &Diagnoser,
    theories: &[Theory],
    inputs: impl Iterator<Item = Box<dyn Problem>>,
) -> Vec<Box<dyn Problem>> {
    let (first, rivals) = (&theories[0], &theories[1..theories.len().min(12)]);
    let mut deciders = if rivals.is_empty() { 0 } else { DECIDERS };
    let mut wanted = vec![PREDICTED_FAILURES / first.len(); first.len()];
    let mut chosen = Vec::new();
    for problem in inputs {
        let predicted = problem.predict(first);
        let matters =
            |at: usize| problem.predict(&[&first[..at], &first[at + 1..]].concat()) != predicted;
        if deciders > 0
            && rivals
                .iter()
                .any(|rival| problem.predict(rival) != predicted)
        {
            deciders -= 1;
        } else if (predicted.overran || diagnoser.fails(&*problem, &predicted))
            && let Some(at) = (0..first.len()).find(|&at| wanted[at] > 0 && matters(at))
        {
            wanted[at] -= 1;
        } else {
            continue;
        }
        chosen.push(problem);
        if deciders == 0 && wanted.iter().all(|&left| left == 0) {
            break;
        }
    }
    chosen
}
