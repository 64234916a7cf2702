//! One of the two programs in a dialogue, and what it has been seen doing.

use crate::base::limits::Limits;
use crate::program::sandbox::activity::{Activity, Reading};
use crate::program::sandbox::launcher::Running;
use crate::program::sandbox::{Breach, Execution, Failure};
use std::os::fd::BorrowedFd;
use std::time::Duration;

/// How long a wait for input must last to count as endless, while a timer could still end it.
const TIME_FOR_A_TIMER: Duration = Duration::from_secs(1);

pub struct Party<'a> {
    running: Option<Running<'a>>,
    pub ended: Option<Execution>,
    pub limits: Limits,
    /// At the last look.
    pub activity: Activity,
    /// How long it has been in its present wait for input.
    waited: Duration,
    /// None of its threads ran between the last two looks, which both found it waiting for input.
    pub is_still: bool,
    /// The time that counts towards its wall limit.
    pub idle: Duration,
}

impl<'a> Party<'a> {
    pub fn new(running: Running<'a>, limits: Limits) -> Self {
        Self {
            running: Some(running),
            ended: None,
            limits,
            activity: Activity::Busy,
            waited: Duration::ZERO,
            is_still: false,
            idle: Duration::ZERO,
        }
    }

    pub fn end_signal(&self) -> Option<BorrowedFd<'_>> {
        self.running.as_ref().map(Running::end_signal)
    }

    /// Takes a look, `interval` after the last one.
    pub fn observe(&mut self, interval: Duration) -> Result<(), Failure> {
        let Some(running) = &mut self.running else {
            return Ok(());
        };
        let Some(now) = running.look()? else {
            self.ended = self.running.take().map(Running::wait).transpose()?;
            return Ok(());
        };
        match (std::mem::replace(&mut self.activity, now), now) {
            (Activity::Reading(before), Activity::Reading(now)) if before.sleeps == now.sleeps => {
                self.waited += interval;
                self.is_still = before.cpu == now.cpu;
            }
            _ => (self.waited, self.is_still) = (Duration::ZERO, false),
        }
        if let Activity::Idle | Activity::Unknown = now {
            self.idle += interval;
        }
        Ok(())
    }

    /// Makes the next look the first, as input may have come since the last one.
    pub fn forget_activity(&mut self) {
        self.activity = Activity::Busy;
    }

    /// Whether it has waited for input since the look before the last.
    pub fn is_waiting(&self) -> bool {
        self.running.is_some() && !self.waited.is_zero()
    }

    /// Whether nothing but input will make it go on.
    pub fn is_stuck(&self) -> bool {
        let has_timer = matches!(
            self.activity,
            Activity::Reading(Reading {
                has_timer: true,
                ..
            })
        );
        self.is_still && (!has_timer || self.waited >= TIME_FOR_A_TIMER)
    }

    /// Ends it, unless it has ended, and gives it this breach unless it has another.
    pub fn stop(&mut self, breach: Option<Breach>) -> Result<(), Failure> {
        if let Some(running) = self.running.take() {
            let execution = self.ended.insert(running.stop()?);
            execution.breach = execution.breach.or(breach);
        }
        Ok(())
    }
}
