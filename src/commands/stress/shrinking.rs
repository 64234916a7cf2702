//! Shrinks a failing input by running the program on each candidate.

use super::halt::Halt;
use super::tester::{Failure, Tester};
use crate::base::interrupt;
use crate::base::text::printable;
use crate::search::{ByShape, CaseMaker, Edits, Neighbours, Reply, Shrinker};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// What shrinking came to.
pub struct Shrunk {
    /// The failure as it was found, and then each simpler one.
    pub steps: Vec<Failure>,
    pub is_minimal: bool,
    /// Why the input was not shrunk at all.
    pub not_shrunk: Option<&'static str>,
}

impl Shrunk {
    pub fn not_at_all(failure: Failure, why: &'static str) -> Self {
        Self {
            steps: vec![failure],
            is_minimal: false,
            not_shrunk: Some(why),
        }
    }
}

/// Shrinks the failure on the input at `index` for as long as its verdict stays the same, and the tester's cost is within
/// `budget`. Only inputs that it `admits` are tried.
pub fn smaller(
    tester: &mut Tester<'_>,
    index: usize,
    first: Failure,
    budget: Duration,
    admits: impl Fn(&str) -> bool + Sync,
) -> Result<Shrunk, Halt> {
    const NO_VALIDATOR: &str =
        "without a validator, nothing tells whether a smaller input is legal";
    let (inputs, source) = (tester.inputs, &tester.inputs.source);
    // A smaller input than a case would only be a proposal.
    let can_shrink = source.can_shrink() && inputs.is_vouched(index) == source.vouches();
    let (start, kind) = (
        first.input.clone(),
        (first.outcome.verdict, first.outcome.deadlock),
    );
    // Most candidates that are guessed lead nowhere, so it pays to run some ahead of their turn.
    let (edits, width): (&mut dyn Edits, _) = match tester.puzzle.shrinkable(&start.text) {
        Some(input) => (&mut Neighbours::of(input), 1),
        None if can_shrink => (&mut ByShape, rayon::current_num_threads()),
        None => return Ok(Shrunk::not_at_all(first, NO_VALIDATOR)),
    };
    // The time of the validator and the solution counts towards the budget too.
    let try_one = |tester: &Tester<'_>, text: &str| {
        let began = Instant::now();
        let legal = match admits(text) {
            true => source.solved_if_legal(start.with_text(text), "a shrunk input"),
            false => Ok(None),
        };
        let cost = began.elapsed();
        let judged = |input| tester.judge(&input).map(|outcome| (input, outcome));
        let legal = legal.map_err(Halt::from);
        (cost, legal.and_then(|input| input.map(judged).transpose()))
    };

    let (mut steps, mut ahead) = (vec![first], FxHashMap::default());
    let (mut first_fault, mut halt) = (None, None);
    let end = Shrinker::run(&start.text, edits, width, &mut |text, next| {
        if tester.cost > budget || interrupt::requested() {
            return ControlFlow::Break(());
        }
        if !ahead.contains_key(text) {
            let mut due = FxHashSet::from_iter([&[text], next].concat());
            due.retain(|text| !ahead.contains_key(*text));
            let tried = due.into_par_iter();
            ahead.par_extend(tried.map(|text| (text.to_owned(), try_one(tester, text))));
        }
        let (cost, tried) = ahead.remove(text).unwrap_or((Duration::ZERO, Ok(None)));
        tester.cost += cost;
        ControlFlow::Continue(match tried {
            Ok(Some((input, outcome))) => {
                tester.record_step(&input, &outcome);
                if (outcome.verdict, outcome.deadlock) != kind {
                    return ControlFlow::Continue(Reply::Passes);
                }
                steps.push(Failure { input, outcome });
                Reply::Fails
            }
            Ok(None) => Reply::Illegal,
            Err(Halt::Puzzle(fault)) => {
                first_fault.get_or_insert(fault);
                Reply::Illegal
            }
            Err(other) => {
                halt = Some(other);
                return ControlFlow::Break(());
            }
        })
    });
    if let Some(halt) = halt.or(interrupt::requested().then_some(Halt::Interrupted)) {
        return Err(halt);
    }
    if let Some(fault) = first_fault {
        let warning = format!("the puzzle is at fault, and not the program: {fault}");
        tester.stress.progress.warn(&printable(&warning));
    }
    let sound = steps
        .iter()
        .skip(1)
        .rposition(|step| inputs.may_be_held_against(index, &step.input));
    let kept = sound.map_or(1, |last| last + 2);
    let is_minimal = end.is_minimal && kept == steps.len();
    steps.truncate(kept);
    Ok(Shrunk {
        steps,
        is_minimal,
        not_shrunk: None,
    })
}
