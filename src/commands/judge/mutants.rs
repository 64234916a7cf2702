//! Builds a program's mutants, and tells which of them a case catches.
//!
//! No grade rests on this, so it trades the judge's care for speed: a run is never repeated, and a
//! mutant that takes several times as long as its original is taken to be in an endless loop.

use super::blame::Doubt;
use super::{Judge, options_for, verdict};
use crate::base::limits::Millis;
use crate::program::sandbox::{Execution, Failure};
use crate::program::{
    BuildError, CRASHED, Code, Executable, Mutant, Mutants, Options, Owner, Runner, Source, Start,
    TIMED_OUT,
};
use crate::puzzle::cases::Pair;
use crate::record::Verdict;
use itertools::Itertools;
use rayon::prelude::*;
use std::sync::Arc;

/// Java's compiler takes no larger method, and the others take too long.
const MAX_WOVEN_BYTES: usize = 80_000;
/// How many mutants get a build of their own if the program cannot be woven.
const MAX_UNWOVEN: usize = 30;
/// A mutant gets this time, and so many times what its original takes.
const LEAST_TIME: Millis = Millis(30);
const TIME_FACTOR: u32 = 3;
/// A woven program is not optimised, so it gets this many times the puzzle's limit.
const WOVEN_FACTOR: u32 = 5;

/// A program, and its mutants that compile.
pub struct Family {
    original: Member,
    pub mutants: Vec<(Mutant, Member)>,
}

/// A mutant or its original, ready to run.
pub struct Member {
    build: Arc<Build>,
    /// Its number in a woven build.
    number: Option<usize>,
}

struct Build {
    executable: Executable,
    /// The same with just the time for a small input.
    quick: Runner,
    is_hosted: bool,
}

/// How much time a family gets for one input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// The input takes hardly longer than the smallest case.
    Quick,
    Slow(Millis),
}

/// What one family is built with.
struct Nursery<'a> {
    judge: &'a Judge,
    mutants: &'a Mutants<'a>,
    probe: &'a Pair<'a>,
    options: Options,
    quick_time: Millis,
    /// The original's, on the probe.
    verdict: Verdict,
}

impl Judge {
    /// Builds the mutants of `source`, which ends well on the small case `probe`. Of those outside any
    /// statement, `most_alone` get a build of their own.
    pub fn prepare_family(
        &self,
        source: &Source,
        mutants: &Mutants<'_>,
        probe: &Pair<'_>,
        most_alone: usize,
    ) -> Result<Family, Doubt> {
        let mut options = Options {
            owner: Owner::Mutant,
            ..options_for(probe.puzzle, probe.puzzle.limits)
        };
        options.limits.time_ms.0 = options.limits.time_ms.0.saturating_mul(WOVEN_FACTOR);
        let plain = self
            .builder
            .prepare(Code::Source(source.clone()), options)?;
        let first = self.run_mutant(&plain, &plain.runner, probe, Vec::new(), Start::Cold)?;
        let nursery = Nursery {
            judge: self,
            mutants,
            probe,
            options,
            quick_time: time_after(&first),
            verdict: verdict::verdict(&first, probe, &plain, self.exit_codes).verdict,
        };

        let (woven, mut alone): (Vec<_>, Vec<_>) = mutants
            .list
            .iter()
            .partition(|one| one.woven_size().is_some());
        let size: usize = woven.iter().filter_map(|one| one.woven_size()).sum();
        let batches = woven.par_chunks(woven.len().div_ceil(size / MAX_WOVEN_BYTES + 1).max(1));
        alone.sort_by_key(|one| !one.needs_size);
        alone.truncate(most_alone);
        let (woven, alone) = rayon::join(
            || {
                batches
                    .map(|batch| nursery.woven(batch))
                    .collect::<Result<Vec<_>, _>>()
            },
            || nursery.each_alone(alone),
        );
        let mut members = woven?.into_iter().flatten().collect_vec();
        let Some((_, first)) = members.first() else {
            tracing::debug!("its mutants cannot be woven, so a few are built one by one");
            let step = mutants.list.len().div_ceil(MAX_UNWOVEN).max(1);
            let mutants = nursery.each_alone(mutants.list.iter().step_by(step).collect())?;
            return Ok(Family {
                original: nursery.by_itself(plain),
                mutants,
            });
        };
        let original = first.sibling(0);
        members.extend(alone?);
        Ok(Family {
            original,
            mutants: members,
        })
    }

    /// `None` unless the original passes the case, as then it says nothing of the mutants.
    pub fn pace_for(&self, family: &Family, case: &Pair<'_>) -> Option<Pace> {
        self.pace_with(family, case, &[Verdict::Accepted])
    }

    /// `None` unless the original gets one of these verdicts.
    pub fn pace_with(
        &self,
        family: &Family,
        case: &Pair<'_>,
        verdicts: &[Verdict],
    ) -> Option<Pace> {
        let (original, build) = (&family.original, &family.original.build);
        let passing = |pace| {
            original
                .run(self, case, pace)
                .ok()
                .filter(|one| verdicts.contains(&self.verdict_of(one, original, case)))
        };
        let is_easy = |one: Execution| one.cpu * 2 <= build.quick.limits().time_ms.duration();
        // A host's first run is slow, so it gets a second.
        if (0..=usize::from(build.is_hosted)).any(|_| passing(Pace::Quick).is_some_and(is_easy)) {
            return Some(Pace::Quick);
        }
        Some(Pace::Slow(time_after(&passing(Pace::Slow(
            build.executable.runner.limits().time_ms,
        ))?)))
    }

    /// It is a judge error where the mutant could not be run, or the checker fails on its output.
    pub fn judge_mutant(&self, member: &Member, case: &Pair<'_>, pace: Pace) -> Verdict {
        let judged = member
            .run(self, case, pace)
            .map(|execution| self.verdict_of(&execution, member, case));
        judged.unwrap_or(Verdict::JudgeError)
    }

    fn run_mutant(
        &self,
        executable: &Executable,
        runner: &Runner,
        case: &Pair<'_>,
        args: Vec<String>,
        start: Start,
    ) -> Result<Execution, Failure> {
        let _shared = runner.launchers.exclusive.read();
        self.run(executable, runner, case, args, start)
    }

    fn verdict_of(&self, execution: &Execution, member: &Member, case: &Pair<'_>) -> Verdict {
        let has_said = |sign: &str| {
            member.number.is_some() && execution.stderr.trim_ascii_end().ends_with(sign.as_bytes())
        };
        if has_said(CRASHED) {
            Verdict::RuntimeError
        } else if has_said(TIMED_OUT) {
            Verdict::TimeLimit
        } else if execution.dialogue.is_none()
            && execution.succeeded()
            && execution.stdout == case.input.expected().as_bytes()
        {
            // This spares the checker most of its runs.
            Verdict::Accepted
        } else {
            verdict::verdict(execution, case, &member.build.executable, self.exit_codes).verdict
        }
    }
}

impl Nursery<'_> {
    fn woven(&self, batch: &[&Mutant]) -> Result<Vec<(Mutant, Member)>, Doubt> {
        let (batch, options) = (
            batch.iter().copied().cloned().collect(),
            Options {
                warm: self.probe.puzzle.interactor.is_none(),
                ..self.options
            },
        );
        let mut members = Vec::new();
        for (woven, executable) in self
            .judge
            .builder
            .prepare_woven(self.mutants, batch, options)?
        {
            let (runner, patient) = (&executable.runner, executable.runner.limits().time_ms);
            let is_hosted = (self.judge)
                .run_mutant(
                    &executable,
                    runner,
                    self.probe,
                    arguments(patient, 0),
                    Start::Hosted,
                )
                .is_ok_and(|one| one.is_warm);
            let build = Build {
                quick: runner.limited_to(self.quick_time),
                executable,
                is_hosted,
            };
            let original = Member {
                build: build.into(),
                number: Some(0),
            };
            // Weaving changes a few programs, such as those that look at their arguments.
            if self
                .judge
                .judge_mutant(&original, self.probe, Pace::Slow(patient))
                == self.verdict
            {
                members.extend(
                    woven
                        .mutants
                        .into_iter()
                        .zip((1..).map(|number| original.sibling(number))),
                );
            }
        }
        Ok(members)
    }

    fn each_alone(&self, mutants: Vec<&Mutant>) -> Result<Vec<(Mutant, Member)>, Doubt> {
        let build = |mutant: &Mutant| match self
            .judge
            .builder
            .prepare(Code::Source(self.mutants.alone(mutant)), self.options)
        {
            Err(BuildError::Rejected(_)) => None,
            built => Some(built.map(|executable| (mutant.clone(), self.by_itself(executable)))),
        };
        Ok(mutants
            .into_par_iter()
            .filter_map(build)
            .collect::<Result<_, _>>()?)
    }

    fn by_itself(&self, executable: Executable) -> Member {
        let build = Build {
            quick: executable.runner.limited_to(self.quick_time),
            executable,
            is_hosted: false,
        };
        Member {
            build: build.into(),
            number: None,
        }
    }
}

impl Member {
    /// Another of its woven build.
    fn sibling(&self, number: usize) -> Self {
        Self {
            build: self.build.clone(),
            number: Some(number),
        }
    }

    fn run(&self, judge: &Judge, case: &Pair<'_>, pace: Pace) -> Result<Execution, Failure> {
        let Build {
            executable,
            quick,
            is_hosted,
        } = &*self.build;
        let cold = match pace {
            Pace::Quick => quick,
            Pace::Slow(time) => &quick.limited_to(time),
        };
        // Some woven programs go by the clock, which also runs while they wait for an interactor.
        let timed_by = if case.puzzle.interactor.is_some() {
            &executable.runner
        } else {
            cold
        };
        let args = self.number.map_or(Vec::new(), |number| {
            arguments(timed_by.limits().time_ms, number)
        });
        if *is_hosted
            && pace == Pace::Quick
            && let Ok(execution) = judge.run_mutant(
                executable,
                &executable.runner,
                case,
                args.clone(),
                Start::Hosted,
            )
        {
            return Ok(execution);
        }
        judge.run_mutant(executable, cold, case, args, Start::Cold)
    }
}

/// The time for a mutant, where its original has run so.
fn time_after(original: &Execution) -> Millis {
    Millis::from(LEAST_TIME.duration() + original.cpu * TIME_FACTOR)
}

/// What makes a woven program be one mutant, for at most `time`.
fn arguments(time: Millis, number: usize) -> Vec<String> {
    vec![time.0.to_string(), number.to_string()]
}
