//! A program that runs out of time: what its time grows with, and an input that it is far too slow
//! for.
//!
//! Shrinking under the real limit would be costly, and would end at the limit's very edge. So the
//! input is shrunk under a low limit, and then held to one that is higher than the real one.

use super::shrinking::{Bounds, Failure, Shrunk, smaller};
use super::tester::{Halt, Tester};
use super::{FirstFailure, Inputs};
use crate::base::limits::{Limits, Millis};
use crate::commands::judge::{Judge, Prepared};
use crate::course::submission::Program;
use crate::program::execute::Executor;
use crate::puzzle::{Input, Puzzle};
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

/// What is known of one slow program.
pub struct Study<'a> {
    judge: &'a Judge,
    inputs: &'a Inputs<'a>,
    /// The program under the low limit, and under the high one.
    hurried: Box<dyn Executor>,
    patient: Box<dyn Executor>,
    low: Millis,
    timings: Vec<Timing>,
    growth: Option<Growth>,
    /// An input is known to take longer than the high limit.
    is_well_over: bool,
}

impl<'a> Study<'a> {
    /// Times the program on a range of inputs. `None` if it cannot be built again.
    pub fn new(
        program: &Program,
        tester: &Tester<'a>,
        inputs: &'a Inputs<'a>,
    ) -> Result<Option<Self>, Halt> {
        let (judge, puzzle) = (tester.judge, inputs.puzzle);
        let limit = puzzle.limits.time_ms;
        let low = Millis(limit.0 / LOW_LIMIT_DIVISOR)
            .max(MIN_LOW_LIMIT)
            .min(limit);
        let under = |time_ms| {
            let limits = Limits {
                time_ms,
                ..puzzle.limits
            };
            judge
                .prepare_under(&program.code, puzzle, limits)
                .map_err(|_| Halt::Interrupted)
        };
        let (Prepared::Ready(hurried), Prepared::Ready(patient)) =
            (under(low)?, under(Millis(limit.0.saturating_mul(MARGIN)))?)
        else {
            return Ok(None);
        };
        let timings = survey(&Tester::new(judge, &*hurried, puzzle), inputs, low);
        Ok(Some(Self {
            judge,
            inputs,
            hurried,
            patient,
            low,
            growth: Growth::find(&timings),
            timings,
            is_well_over: false,
        }))
    }

    /// A failure that is well over the limit: on the largest input, or else the one that was found.
    pub fn hardest(&mut self, first: FirstFailure) -> Result<FirstFailure, Halt> {
        let count = match self.puzzle().statement {
            Some(_) => CANDIDATES,
            None => SURVEY,
        };
        let sized = |(index, input): (usize, Input)| {
            let merit = (self.size(&input.text)?, Reverse(input.text.len()));
            Some((merit, index, input))
        };
        let largest = self.growth.as_ref().and_then(|_| {
            let candidates = spread(self.inputs, count).filter_map(sized);
            candidates.max_by_key(|(merit, ..)| *merit)
        });
        if let Some(((size, _), index, input)) = largest
            && Some(size) > self.size(&first.failure.input.text)
            && self.is_too_slow(&input)?
        {
            self.is_well_over = true;
            let outcome = first.failure.outcome;
            let failure = Failure { input, outcome };
            return Ok(FirstFailure { index, failure });
        }
        self.is_well_over = self.is_too_slow(&first.failure.input)?;
        Ok(first)
    }

    /// Shrinks what [`Self::hardest`] gave. The outcome is `tester`'s, under the real limit.
    pub fn shrink(&self, tester: &Tester<'_>, failure: Failure) -> Result<Shrunk, Halt> {
        if !self.is_well_over {
            let why = "it is only a little over the limit, and may pass on a faster machine";
            return Ok(Shrunk {
                not_shrunk: Some(why.to_owned()),
                ..Shrunk::new(failure)
            });
        }
        let size = self.size(&failure.input.text);
        let bounds = Bounds {
            budget: self.low.duration() * SHRINK_BUDGET,
            admits: &|input| self.size(input) >= size,
        };
        let mut hurried = Tester::new(self.judge, &*self.hurried, self.puzzle());
        let mut shrunk = smaller(&mut hurried, failure, &bounds)?;

        // The first step is well over the limit. This seeks the last that is, starting at the end.
        let mut steps = std::mem::take(&mut shrunk.earlier);
        steps.push(shrunk.failure.input);
        let (mut over, mut under) = (0, steps.len());
        let mut next = steps.len() - 1;
        for _ in 0..MAX_CHECKS {
            if next == over {
                break;
            }
            match self.is_too_slow(&steps[next])? {
                true => over = next,
                false => under = next,
            }
            next = (over + under) / 2;
        }
        let input = steps.swap_remove(over);
        let outcome = tester.judge(&input)?;
        Ok(Shrunk {
            failure: Failure { input, outcome },
            ..shrunk
        })
    }

    /// What was found out, in words.
    pub fn cause(&self) -> Cause {
        let took = |time: Duration| match time >= self.low.duration() {
            true => format!("over {}", self.low),
            false => Millis::from(time).to_string(),
        };
        let said = |(measure, time): (Measure, Duration)| {
            format!("{} where that is {}", took(time), measure.value)
        };
        let is_slow = |timing: &&Timing| timing.time >= self.low.duration();
        let (slow, all) = (
            self.timings.iter().filter(is_slow).count(),
            self.timings.len(),
        );
        let mut evidence = match &self.growth {
            Some(Growth { small, large, .. }) => format!(
                "Its time grows with {}: it takes {}, and {}.",
                small.0.name,
                said(*small),
                said(*large)
            ),
            None => format!(
                "It takes over {} on {slow} of {all} inputs of all sizes. No size explains that, so \
                 look for a loop that does not end, or for work that does not depend on the input.",
                self.low
            ),
        };
        if self.is_well_over {
            evidence += &format!(" On this input it needs over {MARGIN} times the limit.");
        }
        Cause {
            rule: None,
            summary: "the program is too slow".to_owned(),
            evidence: Some(evidence),
            hidden: false,
        }
    }

    fn puzzle(&self) -> &'a Puzzle {
        self.inputs.puzzle
    }

    /// The measure that the time grows with, if there is one.
    fn size(&self, input: &str) -> Option<usize> {
        let place = self.growth.as_ref()?.place;
        Some(self.puzzle().measures(input)?[place].value)
    }

    fn is_too_slow(&self, input: &Input) -> Result<bool, Halt> {
        let patient = Tester::new(self.judge, &*self.patient, self.puzzle());
        Ok(patient.judge(input)?.verdict == Verdict::TimeLimit)
    }
}

/// At most `count` inputs, evenly spread over the run. None gives a hidden case away.
fn spread<'a>(inputs: &'a Inputs<'_>, count: usize) -> impl Iterator<Item = (usize, Input)> + 'a {
    let indexes = (0..inputs.runs).step_by(inputs.runs.div_ceil(count).max(1));
    let drawn = indexes.filter_map(|index| Some((index, inputs.get(index).ok()??)));
    drawn.filter(|(index, input)| !inputs.may_reveal_hidden(*index, &input.text))
}

/// The time on each of some inputs. One that is stopped has the `low` limit.
fn survey(hurried: &Tester<'_>, inputs: &Inputs<'_>, low: Millis) -> Vec<Timing> {
    let time = |(_, input): &(usize, Input)| {
        let outcome = hurried.judge(input).ok()?;
        let time = match outcome.verdict {
            Verdict::TimeLimit => low,
            _ => outcome.time_ms?,
        };
        Some(Timing {
            measures: inputs.puzzle.measures(&input.text)?,
            time: time.duration(),
        })
    };
    let chosen: Vec<_> = spread(inputs, SURVEY).collect();
    chosen.par_iter().filter_map(time).collect()
}
