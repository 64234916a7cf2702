//! The one place that decides whether a warm run counts.
//!
//! A warm start must not change a verdict. So whatever is in doubt is run cold, and warm runs are
//! compared with cold ones, ever more rarely. If two differ, no warm result of the program counts:
//! whoever has kept some must ask [`Trust::counts`], and find the others anew.

use crate::base::limits::{Limits, Mib, Millis};
use crate::program::sandbox::{Allowance, End, Execution, Failure, Owner};
use crate::record::{Outcome, Verdict};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tracing::debug;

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

type Run = Result<Execution, Failure>;

/// Warm runs of one sort are counted together, and the first of each sort is compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Exit(i32),
    NotAccepted,
}

impl Sort {
    /// Whether the run of this number, from 1, is compared. All but a plain success could cost a
    /// contestant points, so those are compared more often.
    fn is_compared_at(self, number: usize) -> bool {
        const FIRST_FEW: usize = 8;
        let is_power_of = |base: usize| base.pow(number.ilog(base)) == number;
        match self {
            Self::Exit(0) => is_power_of(16),
            Self::Exit(_) | Self::NotAccepted => number <= FIRST_FEW || is_power_of(4),
        }
    }
}

/// A program only ever goes down this list.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    /// No cold run has ended well within the limits yet.
    #[default]
    Untried,
    Warm,
    /// Hosts do not last, so the rest runs cold. The warm results stand.
    GivenUp,
    /// A warm run and a cold one have differed, so no warm result counts.
    Withdrawn,
    /// As `Withdrawn`, for a puzzle's own program whose earlier answers have been used.
    Discredited,
    NoHost,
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
    compared: BTreeSet<Sort>,
}

/// What is known of one program's warm starts. Any number of workers may use it at a time.
pub struct Trust {
    owner: Owner,
    most_cold_cpu: Duration,
    tally: Mutex<Tally>,
}

impl Trust {
    /// What a warm run may use of these limits, or `None` if no run under them should be warm.
    pub fn allowance(limits: &Limits) -> Option<Allowance> {
        (limits.time_ms >= MIN_TIME_LIMIT).then(|| Allowance {
            cpu: limits.time_ms.duration() / WARM_TIME_DIVISOR,
            wall: limits.time_ms.duration(),
            memory: Mib(limits.memory_mib.0 / 2).min(MAX_WARM_MEMORY),
            threads: limits.processes / 2,
        })
    }

    pub fn new(limits: &Limits, owner: Owner) -> Self {
        Self {
            owner,
            most_cold_cpu: limits.time_ms.duration() / COLD_TIME_DIVISOR,
            tally: Mutex::default(),
        }
    }

    /// That of any program without a host. It is never withdrawn.
    pub fn none() -> &'static Self {
        static NONE: LazyLock<Trust> = LazyLock::new(|| {
            let trust = Trust::new(&Limits::DEFAULT, Owner::Contestant);
            trust.advance(State::NoHost);
            trust
        });
        &NONE
    }

    /// The execution that counts for one input: `warm`'s if it can be relied on, or else `cold`'s.
    pub fn execute(&self, warm: impl FnOnce() -> Run, cold: impl Fn() -> Run) -> Run {
        let state = self.tally().state;
        match state {
            State::Untried => return cold().inspect(|fresh| self.try_host(warm, fresh)),
            State::Warm => {}
            State::Discredited => return Err(Failure::DiffersWhenWarm),
            State::GivenUp | State::Withdrawn | State::NoHost => return cold(),
        }
        let Some((sort, execution)) = self.usable(warm()) else {
            return cold();
        };
        if !self.is_due(sort) {
            self.tally().was_relied_on = true;
            return Ok(execution);
        }
        debug!("running it again cold, to compare the two");
        let fresh = cold()?;
        self.compare(sort, &execution, &fresh);
        // A contestant's warm results are found anew, but a puzzle's answers cannot be taken back.
        // So that is a failure, unless the program differs between cold runs too.
        let is_final = self.owner == Owner::Puzzle && self.tally().was_relied_on;
        if !is_final || are_alike(&execution, &fresh) {
            return Ok(fresh);
        }
        debug!("running it again cold, to see whether it is random");
        for _ in 0..REPEATS {
            if !are_alike(&fresh, &cold()?) {
                return Ok(fresh);
            }
        }
        self.advance(State::Discredited);
        Err(Failure::DiffersWhenWarm)
    }

    /// The cold execution that replaces `judged`, if that is a warm one which was not accepted and
    /// is due to be compared.
    pub fn recheck<E>(
        &self,
        judged: &Execution,
        verdict: Verdict,
        cold: impl FnOnce() -> Result<Execution, E>,
    ) -> Result<Option<Execution>, E> {
        if !judged.is_warm || verdict == Verdict::Accepted || !self.is_due(Sort::NotAccepted) {
            return Ok(None);
        }
        debug!("running it again cold, as the warm run was not accepted");
        let fresh = cold()?;
        self.compare(Sort::NotAccepted, judged, &fresh);
        Ok(Some(fresh))
    }

    /// The outcome of a fresh process in place of `outcome`, for what must be certain.
    pub fn confirm<E>(
        &self,
        outcome: &Outcome,
        cold: impl FnOnce() -> Result<Outcome, E>,
    ) -> Result<Outcome, E> {
        if !outcome.warm {
            return Ok(outcome.clone());
        }
        debug!("running it again cold, to confirm what the warm run showed");
        let fresh = cold()?;
        if !fresh.is_like(outcome) {
            self.withdraw();
        }
        Ok(fresh)
    }

    /// From now on the program runs cold, and its warm results must be found anew.
    pub fn withdraw(&self) {
        debug!("a warm run has differed from a cold one, so none of this program's counts");
        self.advance(State::Withdrawn);
    }

    pub fn is_withdrawn(&self) -> bool {
        self.tally().state == State::Withdrawn
    }

    /// Whether an outcome that the program has had still stands.
    pub fn counts(&self, outcome: &Outcome) -> bool {
        !outcome.warm || !self.is_withdrawn()
    }

    /// Whether it has had warm runs that count.
    pub fn has_served(&self) -> bool {
        !self.is_withdrawn() && !self.tally().compared.is_empty()
    }

    /// The first warm run, on an input whose cold run is known.
    fn try_host(&self, warm: impl FnOnce() -> Run, cold: &Execution) {
        if !self.is_well_within_limits(cold) {
            return;
        }
        debug!("running it again warm, to compare the two");
        self.advance(State::Warm);
        if let Some((sort, execution)) = self.usable(warm()) {
            self.count(sort);
            self.compare(sort, &execution, cold);
        }
    }

    /// Notes how the host fared, and gives the warm run if it may count.
    fn usable(&self, warm: Run) -> Option<(Sort, Execution)> {
        let mut tally = self.tally();
        let execution = warm.inspect_err(|why| {
            debug!("only a cold run counts here, as the warm one was given up: {why}");
            tally.lost_hosts += 1;
            if tally.lost_hosts >= MAX_LOST_HOSTS + tally.runs / RUNS_FOR_A_HOST {
                tally.state = tally.state.max(State::GivenUp);
            }
        });
        let execution = execution.ok()?;
        tally.runs += 1;
        let sort = self.sort_of(&execution);
        if sort.is_none() {
            debug!(
                "only a cold run counts here, as the warm one {}",
                execution.end
            );
        }
        Some((sort?, execution))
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
            self.tally().compared.insert(sort);
        } else {
            self.withdraw();
        }
    }

    /// Counts a run, and gives its number among those of its sort.
    fn count(&self, sort: Sort) -> usize {
        let mut tally = self.tally();
        *tally
            .by_sort
            .entry(sort)
            .and_modify(|count| *count += 1)
            .or_insert(1)
    }

    /// Counts a run. None of a sort goes unchecked until one has been compared.
    fn is_due(&self, sort: Sort) -> bool {
        sort.is_compared_at(self.count(sort)) || !self.tally().compared.contains(&sort)
    }

    fn advance(&self, state: State) {
        let mut tally = self.tally();
        tally.state = tally.state.max(state);
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn are_alike(one: &Execution, other: &Execution) -> bool {
    one.end == other.end && one.stdout == other.stdout && one.outbox == other.outbox
}
