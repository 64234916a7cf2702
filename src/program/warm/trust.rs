//! When a warm run counts, when it is compared with a cold one, and when warm starts are given up.

use super::Owner;
use crate::base::limits::{Limits, Mib, Millis};
use crate::program::sandbox::{Allowance, End, Execution, Failure};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Under a lower limit, what a warm start saves could decide a verdict.
const MIN_TIME_LIMIT: Millis = Millis(1000);
/// The parts of the time limit that a warm run may take, and a cold one that it is compared with.
const WARM_TIME_DIVISOR: u32 = 8;
const COLD_TIME_DIVISOR: u32 = 4;
/// At the usual memory limit, this is less than Node's stack, so a warm run does not fill that.
const MAX_WARM_MEMORY: Mib = Mib(192);
/// Warm starts are given up once this many hosts are lost, and one more for each so many runs.
const MAX_LOST_HOSTS: usize = 2;
const RUNS_FOR_A_HOST: usize = 4;

/// How often a puzzle's own program must repeat its cold answer to be taken for not random.
const REPEATS: usize = 4;

/// Warm runs of one sort are counted together, and the first of each sort is compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Exit(i32),
    Failure,
}

impl Sort {
    /// Whether the run of this number, from 1, is compared. All but a plain success could cost a
    /// contestant points, so those are compared more often.
    fn is_compared_at(self, number: usize) -> bool {
        const FIRST_FEW: usize = 8;
        let is_power_of = |base: usize| base.pow(number.ilog(base)) == number;
        match self {
            Self::Exit(0) => is_power_of(16),
            Self::Exit(_) | Self::Failure => number <= FIRST_FEW || is_power_of(4),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    /// No cold run has ended well within the limits yet.
    #[default]
    Untried,
    Warm,
    /// Hosts do not last, so the rest runs cold. The warm results stand.
    GivenUp,
    /// A warm run and a cold one have differed, so no warm result counts.
    Broken,
    /// As `Broken`, for a puzzle's own program whose earlier answers have been used.
    Discredited,
}

#[derive(Default)]
struct Tally {
    state: State,
    runs: usize,
    /// Whether a warm run has counted without a comparison.
    was_relied_on: bool,
    lost_hosts: usize,
    by_sort: BTreeMap<Sort, usize>,
    /// The sorts for which a comparison has been finished.
    compared: Vec<Sort>,
}

/// What is known of one program's warm starts. Any number of workers may use it at a time.
pub struct Trust {
    owner: Owner,
    pub(super) allowance: Allowance,
    most_cold_cpu: Duration,
    tally: Mutex<Tally>,
}

impl Trust {
    /// `None` if no run under these limits should be warm.
    pub(super) fn new(limits: &Limits, owner: Owner) -> Option<Self> {
        let time = limits.time_ms.duration();
        (limits.time_ms >= MIN_TIME_LIMIT).then(|| Self {
            owner,
            allowance: Allowance {
                cpu: time / WARM_TIME_DIVISOR,
                wall: time,
                memory: Mib(limits.memory_mib.0 / 2).min(MAX_WARM_MEMORY),
                threads: limits.processes / 2,
            },
            most_cold_cpu: time / COLD_TIME_DIVISOR,
            tally: Mutex::default(),
        })
    }

    /// The execution that counts for one input: `warm`'s if it can be relied on, or else `cold`'s.
    pub(super) fn execute(
        &self,
        warm: impl FnOnce() -> Result<Execution, Failure>,
        cold: impl Fn() -> Result<Execution, Failure>,
    ) -> Result<Execution, Failure> {
        let state = self.tally().state;
        if state == State::Discredited {
            return Err(discredited());
        }
        if state == State::Untried {
            let fresh = cold()?;
            if self.is_well_within_limits(&fresh) {
                self.try_host(warm, &fresh);
            }
            return Ok(fresh);
        }
        if state != State::Warm {
            return cold();
        }
        let Some((sort, execution)) = self.counted(warm()) else {
            return cold();
        };
        if !self.tally().is_due(sort) {
            self.tally().was_relied_on = true;
            return Ok(execution);
        }
        let fresh = cold()?;
        self.compare(sort, &execution, &fresh);
        if self.owner == Owner::Puzzle && !are_alike(&execution, &fresh) {
            self.check_earlier_answers(&fresh, cold)?;
        }
        Ok(fresh)
    }

    /// A contestant's warm results are found anew, but a puzzle's answers cannot be taken back. So
    /// this fails, unless the program differs between cold runs too.
    fn check_earlier_answers(
        &self,
        fresh: &Execution,
        cold: impl Fn() -> Result<Execution, Failure>,
    ) -> Result<(), Failure> {
        if !self.tally().was_relied_on {
            return Ok(());
        }
        for _ in 0..REPEATS {
            if !are_alike(fresh, &cold()?) {
                return Ok(());
            }
        }
        self.tally().state = State::Discredited;
        Err(discredited())
    }

    /// The first warm run, on an input whose cold run is known.
    fn try_host(&self, warm: impl FnOnce() -> Result<Execution, Failure>, cold: &Execution) {
        self.tally().change(State::Untried, State::Warm);
        if let Some((sort, execution)) = self.counted(warm()) {
            self.tally().count(sort);
            self.compare(sort, &execution, cold);
        }
    }

    /// Notes how the host fared, and gives the warm run if it may count.
    fn counted(&self, warm: Result<Execution, Failure>) -> Option<(Sort, Execution)> {
        let Ok(execution) = warm else {
            self.tally().lose_host();
            return None;
        };
        self.tally().runs += 1;
        Some((self.sort_of(&execution)?, execution))
    }

    /// Counts a warm run that was not accepted, and tells whether to compare it with a cold one.
    pub fn is_failure_due(&self) -> bool {
        self.tally().is_due(Sort::Failure)
    }

    /// Compares such a run with the cold one.
    pub fn compare_failure(&self, warm: &Execution, cold: &Execution) {
        self.compare(Sort::Failure, warm, cold);
    }

    /// From now on the program runs cold, and its warm results must be found anew.
    pub fn withdraw(&self) {
        let mut tally = self.tally();
        if tally.state != State::Discredited {
            tally.state = State::Broken;
        }
    }

    /// Whether that has happened.
    pub fn is_withdrawn(&self) -> bool {
        self.tally().state == State::Broken
    }

    /// Whether it has had warm runs that count.
    pub fn has_served(&self) -> bool {
        let tally = self.tally();
        tally.state != State::Broken && !tally.compared.is_empty()
    }

    /// `None` for a crash. A puzzle's own program answers with its exit code.
    fn sort_of(&self, execution: &Execution) -> Option<Sort> {
        match execution.end {
            _ if execution.breach.is_some() => None,
            End::Exited(code) if code == 0 || self.owner == Owner::Puzzle => Some(Sort::Exit(code)),
            End::Exited(_) | End::Signalled(_) => None,
        }
    }

    fn is_well_within_limits(&self, cold: &Execution) -> bool {
        self.sort_of(cold).is_some() && cold.cpu <= self.most_cold_cpu
    }

    fn compare(&self, sort: Sort, warm: &Execution, cold: &Execution) {
        if are_alike(warm, cold) && self.is_well_within_limits(cold) {
            self.tally().compared.push(sort);
        } else {
            self.withdraw();
        }
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn are_alike(one: &Execution, other: &Execution) -> bool {
    one.end == other.end && one.stdout == other.stdout && one.outbox == other.outbox
}

fn discredited() -> Failure {
    let advice = "it answers differently when it is started warm, so its earlier answers are in \
                  doubt too; grade again with --cold, and without --resume";
    Failure::Machine(advice.to_owned())
}

impl Tally {
    fn change(&mut self, from: State, to: State) {
        if self.state == from {
            self.state = to;
        }
    }

    fn lose_host(&mut self) {
        self.lost_hosts += 1;
        if self.lost_hosts >= MAX_LOST_HOSTS + self.runs / RUNS_FOR_A_HOST {
            self.change(State::Warm, State::GivenUp);
        }
    }

    /// Counts a run, and gives its number among those of its sort.
    fn count(&mut self, sort: Sort) -> usize {
        let count = self.by_sort.entry(sort).or_default();
        *count += 1;
        *count
    }

    /// Counts a run. None of a sort goes unchecked until one has been compared.
    fn is_due(&mut self, sort: Sort) -> bool {
        sort.is_compared_at(self.count(sort)) || !self.compared.contains(&sort)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    type Made = Result<Execution, Failure>;

    fn warm(output: &str) -> Made {
        Ok(Execution {
            is_warm: true,
            ..Execution::that_printed(output)
        })
    }

    fn cold(milliseconds: u64) -> Made {
        Ok(Execution {
            cpu: Duration::from_millis(milliseconds),
            ..Execution::that_printed("7")
        })
    }

    fn trust_of(owner: Owner) -> Trust {
        Trust::new(&Limits::DEFAULT, owner).unwrap()
    }

    /// The numbers, from 1, of those of 40 inputs whose cold run counts.
    fn cold_inputs(
        trust: &Trust,
        warm: impl Fn(usize) -> Made,
        cold: impl Fn(usize) -> Made,
    ) -> Vec<usize> {
        let counts = |&at: &usize| trust.execute(|| warm(at), || cold(at)).unwrap();
        (1..=40).filter(|at| !counts(at).is_warm).collect()
    }

    #[test]
    fn ever_fewer_warm_runs_are_compared() {
        let trust = trust_of(Owner::Contestant);
        assert_eq!(cold_inputs(&trust, |_| warm("7"), |_| cold(9)), [1, 16]);
        assert!(!trust.is_withdrawn());
    }

    #[test]
    fn another_output_or_a_slow_cold_run_ends_the_trust() {
        for (output, milliseconds) in [("8", 9), ("7", 501)] {
            let trust = trust_of(Owner::Contestant);
            let colds = cold_inputs(
                &trust,
                |at| warm(if at == 16 { output } else { "7" }),
                |at| cold(if at == 16 { milliseconds } else { 9 }),
            );
            assert_eq!(colds, [vec![1], (16..=40).collect()].concat());
            assert!(trust.is_withdrawn());
        }
    }

    #[test]
    fn no_host_is_started_for_a_slow_program_or_a_third_time_in_vain() {
        for (milliseconds, most_hosts) in [(501, 0), (9, 2)] {
            let (trust, hosts) = (trust_of(Owner::Contestant), Cell::new(0));
            let declines = |_| {
                hosts.set(hosts.get() + 1);
                Err(Failure::Sandbox("no".to_owned()))
            };
            assert_eq!(
                cold_inputs(&trust, declines, |_| cold(milliseconds)).len(),
                40
            );
            assert_eq!((hosts.get(), trust.is_withdrawn()), (most_hosts, false));
        }
    }

    #[test]
    fn an_exit_code_is_a_contestants_crash_and_a_validators_answer() {
        let exit = |made: Made, at: usize| {
            let end = End::Exited(if (5..15).contains(&at) { 43 } else { 0 });
            made.map(|execution| Execution { end, ..execution })
        };
        let colds = |owner| {
            let trust = trust_of(owner);
            cold_inputs(&trust, |at| exit(warm("7"), at), |at| exit(cold(9), at))
        };
        let exits = |last: usize| [vec![1], (5..=last).collect(), vec![26]].concat();
        assert_eq!(colds(Owner::Contestant), exits(14));
        assert_eq!(colds(Owner::Puzzle), exits(12));
    }

    #[test]
    fn a_puzzles_program_that_differs_only_when_warm_answers_no_more() {
        for (is_random, answers) in [(false, 15), (true, 40)] {
            let (trust, colds) = (trust_of(Owner::Puzzle), Cell::new(0));
            let cold = || {
                colds.set(colds.get() + 1);
                let output = if is_random && colds.get() == 4 {
                    "9"
                } else {
                    "7"
                };
                Ok(Execution::that_printed(output))
            };
            let run = |at| trust.execute(|| warm(if at == 16 { "8" } else { "7" }), cold);
            assert_eq!((1..=40).flat_map(run).count(), answers);
        }
    }

    #[test]
    fn every_failure_is_due_until_one_has_been_compared() {
        let trust = trust_of(Owner::Contestant);
        assert!((1..=10).all(|_| trust.is_failure_due()));
        trust.compare_failure(&warm("7").unwrap(), &cold(9).unwrap());
        let due: Vec<_> = (11..=70).filter(|_| trust.is_failure_due()).collect();
        assert_eq!(due, [16, 64]);
    }
}
