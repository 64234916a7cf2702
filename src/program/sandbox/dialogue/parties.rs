//! The two programs in a dialogue: what each is seen doing, and who is charged for a wait.

use crate::base::limits::Limits;
use crate::program::sandbox::activity::Activity;
use crate::program::sandbox::launcher::Running;
use crate::program::sandbox::{Breach, Execution, Failure};
use std::os::fd::BorrowedFd;
use std::time::Duration;

/// How long a program's wait for input must last to count as endless, while a timer could end it.
const TIME_FOR_A_TIMER: Duration = Duration::from_secs(1);

pub struct Party<'a> {
    running: Option<Running<'a>>,
    pub ended: Option<Execution>,
    pub limits: Limits,
    /// At the last look.
    pub activity: Activity,
    /// The last two looks found it in one and the same wait for input.
    is_waiting: bool,
    /// What is more, none of its threads ran between them.
    pub is_still: bool,
    /// The time that counts towards its wall limit.
    idle: Duration,
}

pub struct Parties<'a> {
    pub program: Party<'a>,
    pub interactor: Party<'a>,
    /// How long both have waited for input, with nothing said.
    standoff: Duration,
}

/// What is known of the bytes between two looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Traffic {
    Some,
    None,
    /// They do not pass through the grader.
    Unseen,
}

impl<'a> Party<'a> {
    pub fn new(running: Running<'a>, limits: Limits) -> Self {
        Self {
            running: Some(running),
            ended: None,
            limits,
            activity: Activity::Busy,
            is_waiting: false,
            is_still: false,
            idle: Duration::ZERO,
        }
    }

    pub fn end_signal(&self) -> Option<BorrowedFd<'_>> {
        self.running.as_ref().map(Running::end_signal)
    }

    /// Ends it, unless it has ended, and gives it this breach unless it has another.
    pub fn stop(&mut self, breach: Option<Breach>) -> Result<(), Failure> {
        if let Some(running) = self.running.take() {
            let execution = self.ended.insert(running.stop()?);
            execution.breach = execution.breach.or(breach);
        }
        Ok(())
    }

    fn look(&mut self, traffic: Traffic) -> Result<(), Failure> {
        (self.is_waiting, self.is_still) = (false, false);
        let Some(now) = self.running.as_mut().map_or(Ok(None), Running::look)? else {
            if let Some(running) = self.running.take() {
                self.ended = Some(running.wait()?);
            }
            return Ok(());
        };
        let before = std::mem::replace(&mut self.activity, now);
        if let (Activity::Reading(before), Activity::Reading(now)) = (before, now) {
            self.is_waiting = traffic != Traffic::Some && before.sleeps == now.sleeps;
            self.is_still = self.is_waiting && before.cpu == now.cpu;
        }
        Ok(())
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() && self.activity == Activity::Busy
    }

    fn is_reading(&self) -> bool {
        self.running.is_some() && matches!(self.activity, Activity::Reading(_))
    }

    fn has_timer(&self) -> bool {
        matches!(self.activity, Activity::Reading(reading) if reading.has_timer)
    }

    /// Whether it does nothing, and not because it waits for `other`.
    fn is_dawdling(&self, other: &Self) -> bool {
        let awaits_other = other.is_busy() || (self.is_reading() && other.running.is_some());
        !self.is_busy() && !awaits_other
    }
}

impl<'a> Parties<'a> {
    pub fn new(program: Party<'a>, interactor: Party<'a>) -> Self {
        Self {
            program,
            interactor,
            standoff: Duration::ZERO,
        }
    }

    /// Takes a look at each, `interval` after the last one, and holds each to its wall limit.
    pub fn observe(&mut self, interval: Duration, traffic: Traffic) -> Result<(), Failure> {
        let (program, interactor) = (&mut self.program, &mut self.interactor);
        program.look(traffic)?;
        interactor.look(traffic)?;
        let is_quiet = traffic == Traffic::None || program.is_waiting || interactor.is_waiting;
        let is_standoff = is_quiet && program.is_reading() && interactor.is_reading();
        self.standoff = match is_quiet {
            true => self.standoff + interval * u32::from(is_standoff),
            false => Duration::ZERO,
        };
        // If only its own timer can end a standoff, the program is as good as asleep.
        let sleeps = is_standoff && program.has_timer() && !interactor.has_timer();
        let are_dawdling = [
            sleeps || program.is_dawdling(interactor),
            interactor.is_dawdling(program),
        ];
        for (party, is_dawdling) in [program, interactor].into_iter().zip(are_dawdling) {
            party.idle += interval * u32::from(is_dawdling);
            if party.idle > party.limits.wall() {
                party.stop(Some(Breach::Wall))?;
            }
        }
        Ok(())
    }

    /// Whether both wait for input, and neither is going to say anything.
    pub fn are_stuck(&self) -> bool {
        let (program, interactor) = (&self.program, &self.interactor);
        let patience = match (program.has_timer(), interactor.has_timer()) {
            (false, false) => return program.is_still && interactor.is_still,
            (true, false) => TIME_FOR_A_TIMER,
            // The interactor's delay must never be charged to the program.
            (_, true) => program.limits.wall(),
        };
        program.is_reading() && interactor.is_reading() && self.standoff >= patience
    }
}
