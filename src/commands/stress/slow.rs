//! A program that runs out of time: what its time grows with, and an input that it is far too slow
//! for.
//!
//! Shrinking under the real limit would be costly, and would end at the limit's very edge. So the
//! input is shrunk under a low limit, and then held to one that is higher than the real one.

use super::halt::{Halt, ready};
use super::shrinking::{Shrunk, smaller};
use super::tester::{Failure, Tester};
use crate::base::limits::Millis;
use crate::puzzle::Input;
use crate::record::{Cause, Verdict};
use crate::search::{Growth, Measure, Timing};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::time::Duration;

/// A finding takes more than this many times the limit, so that it fails on a faster machine too.
const MARGIN: u32 = 2;
/// The low limit is this part of the real one, but leaves any language the time to start.
const LOW_LIMIT_DIVISOR: u32 = 8;
const MIN_LOW_LIMIT: Millis = Millis(200);
/// How many inputs are timed, from all over the run.
const SURVEY: usize = 32;
/// How many inputs are looked through for the largest, unless a program has to make each.
const CANDIDATES: usize = 1000;
/// What shrinking may cost, in executions that reach the low limit.
const SHRINK_BUDGET: u32 = 60;
/// How many of the steps of shrinking are held to the high limit.
const MAX_CHECKS: usize = 5;

/// What was found out about a slow program.
pub struct Study {
    /// That of the input that was shrunk, which may be a harder one than failed first.
    pub index: usize,
    pub shrunk: Shrunk,
    pub cause: Cause,
}

/// `failure` is the time-out on the input at `index`.
pub fn study(tester: &Tester<'_>, mut index: usize, mut failure: Failure) -> Result<Study, Halt> {
    let (puzzle, code) = (tester.puzzle, &tester.program.code);
    let limit = puzzle.limits.time_ms;
    let low = Millis(limit.0 / LOW_LIMIT_DIVISOR).clamp(MIN_LOW_LIMIT.min(limit), limit);
    let under = |time_ms| ready(tester.stress.judge.prepare_timed(code, puzzle, time_ms)?);
    let (hurried, patient) = (under(low)?, under(Millis(limit.0.saturating_mul(MARGIN)))?);
    let (mut hurried, patient) = (tester.with(&*hurried), tester.with(&*patient));
    let is_too_slow =
        |input: &_| Ok::<_, Halt>(patient.judge(input)?.verdict == Verdict::TimeLimit);

    let timings = survey(&hurried, low);
    let growth = Growth::find(&timings);
    let mut evidence = in_words(growth.as_ref(), &timings, low);
    // The measure that the time grows with, if there is one.
    let place = growth.map(|growth| growth.place);
    let size = |input: &str| place.and_then(|place| Some(puzzle.measures(input)?[place].value));

    let is_built_in = puzzle.game.is_some();
    let largest = tester
        .inputs
        .spread(if is_built_in { CANDIDATES } else { SURVEY })
        .take_while(|_| place.is_some())
        .max_by_key(|(_, input)| (size(&input.text), Reverse(input.text.len())));
    let is_well_over = match largest {
        Some((at, input))
            if size(&input.text) > size(&failure.input.text) && is_too_slow(&input)? =>
        {
            (index, failure.input) = (at, input);
            true
        }
        _ => is_too_slow(&failure.input)?,
    };
    let shrunk = if is_well_over {
        evidence += &format!(" On this input it needs over {MARGIN} times the limit.");
        let (least, budget) = (size(&failure.input.text), low.duration() * SHRINK_BUDGET);
        let mut shrunk = smaller(&mut hurried, index, failure, budget, |input| {
            size(input) >= least
        })?;
        let last = last_too_slow(&shrunk.steps, is_too_slow)?;
        shrunk.steps.truncate(last + 1);
        shrunk.steps[last].outcome = tester.judge(&shrunk.steps[last].input)?;
        shrunk
    } else {
        let why = "it is only a little over the limit, and may pass on a faster machine";
        Shrunk::not_at_all(failure, why)
    };
    let cause = Cause {
        rule: None,
        summary: "the program is too slow".to_owned(),
        evidence: Some(evidence),
        ..Cause::default()
    };
    Ok(Study {
        index,
        shrunk,
        cause,
    })
}

/// The time on each of some inputs. One that is stopped has the `low` limit.
fn survey(hurried: &Tester<'_>, low: Millis) -> Vec<Timing> {
    let time = |(_, input): &(usize, Input)| {
        let outcome = hurried.judge(input).ok()?;
        let time = match outcome.verdict {
            Verdict::TimeLimit => low.duration(),
            _ => outcome.time_ms?.duration(),
        };
        let measures = hurried.puzzle.measures(&input.text)?;
        Some(Timing { measures, time })
    };
    let chosen = Vec::from_iter(hurried.inputs.spread(SURVEY));
    chosen.par_iter().filter_map(time).collect()
}

/// The first step is too slow. This seeks the last that is, by halving, and starts at the end.
fn last_too_slow(
    steps: &[Failure],
    is_too_slow: impl Fn(&Input) -> Result<bool, Halt>,
) -> Result<usize, Halt> {
    let (mut over, mut under, mut next) = (0, steps.len(), steps.len() - 1);
    for _ in 0..MAX_CHECKS {
        match next == over || is_too_slow(&steps[next].input)? {
            true => over = next,
            false => under = next,
        }
        next = (over + under) / 2;
    }
    Ok(over)
}

fn in_words(growth: Option<&Growth>, timings: &[Timing], low: Millis) -> String {
    let Some(&Growth { small, large, .. }) = growth else {
        let slow = timings.iter().filter(|one| one.time >= low.duration());
        let (slow, all) = (slow.count(), timings.len());
        return format!(
            "It takes over {low} on {slow} of {all} inputs of all sizes. No size explains that, so \
             look for a loop that does not end, or for work that does not depend on the input."
        );
    };
    let said = |(Measure { value, .. }, time): (Measure, Duration)| match time >= low.duration() {
        true => format!("over {low} where that is {value}"),
        false => format!("{} where that is {value}", Millis::from(time)),
    };
    let (name, small, large) = (small.0.name, said(small), said(large));
    format!("Its time grows with {name}: it takes {small}, and {large}.")
}
