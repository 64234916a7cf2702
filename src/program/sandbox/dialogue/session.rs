//! One dialogue, from its start until both sides have ended.
//!
//! Which side ends first in time is a race, so it decides nothing. When the program fails, the
//! interactor is not told until it has read all that was said and waits for more. If it ends before
//! that, it has made up its mind without the failure, and so counts as first.

use super::Side;
use super::party::Party;
use super::wire::Wire;
use crate::base::interrupt;
use crate::program::sandbox::activity::Activity;
use crate::program::sandbox::posix::unseen_overrun;
use crate::program::sandbox::{Breach, Dialogue, Ending, Execution, Failure};
use crate::record::{Speaker, Transcript};
use anyhow::{Context, Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

/// A dialogue is long once it has had so many messages or bytes. Both pipes have room for more, so
/// passing a short one through the grader changes nobody's waits.
const MAX_SHORT_MESSAGES: usize = 2000;
const MAX_SHORT_BYTES: usize = 256 * 1024;
/// The pause between two looks is this part of the dialogue's age, within these bounds.
const PAUSE_DIVISOR: u32 = 4;
const MIN_PAUSE: Duration = Duration::from_millis(2);
const MAX_PAUSE: Duration = Duration::from_millis(20);
/// Where nothing shows that the interactor waits for more, it gets this long to make up its mind.
const TIME_FOR_THE_UNSEEN: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recording {
    /// A long dialogue is cut short.
    WhileShort,
    Whole,
    Off,
}

pub struct Ended {
    pub program: Execution,
    pub interactor: Execution,
    pub transcript: Transcript,
    pub was_cut_short: bool,
    ending: Ending,
}

impl Ended {
    /// Whether either side has used up its time.
    pub fn has_timed_out(&self) -> bool {
        let is_late = |one: &Execution| matches!(one.breach, Some(Breach::Cpu | Breach::Wall));
        self.ending != Ending::Deadlock && (is_late(&self.program) || is_late(&self.interactor))
    }

    pub fn into_execution(self) -> Execution {
        let dialogue = Some(Box::new(Dialogue {
            interactor: Some(self.interactor),
            ending: self.ending,
            transcript: self.transcript,
        }));
        Execution {
            dialogue,
            ..self.program
        }
    }
}

struct Session<'a> {
    program: Party<'a>,
    interactor: Party<'a>,
    to_program: Wire,
    to_interactor: Wire,
    transcript: Transcript,
    ending: Ending,
    messages: usize,
    started: Instant,
}

pub fn hold(
    (program, programs_extras): &mut Side<'_, '_>,
    (interactor, interactors_extras): &mut Side<'_, '_>,
    recording: Recording,
    transcript: Transcript,
    is_content: &dyn Fn(&Execution) -> bool,
) -> Result<Ended, Failure> {
    let limits = [program.spec.limits, interactor.spec.limits];
    let is_confined = interactor.spec.confinement.is_some();
    let wire = |speaker| Wire::new(speaker, recording != Recording::Off, is_confined);
    let (to_program, questions) = wire(Speaker::Judge).context("cannot make a pipe")?;
    let (to_interactor, answers) = wire(Speaker::Program).context("cannot make a pipe")?;
    let interactor = interactor.start(
        [to_interactor.stdin.as_fd(), questions.as_fd()],
        interactors_extras,
    )?;
    let program = program.start([to_program.stdin.as_fd(), answers.as_fd()], programs_extras)?;
    drop((questions, answers));
    let session = Session {
        program: Party::new(program, limits[0]),
        interactor: Party::new(interactor, limits[1]),
        to_program,
        to_interactor,
        transcript,
        ending: Ending::InteractorFirst,
        messages: 0,
        started: Instant::now(),
    };
    Ok(session.run(recording == Recording::WhileShort, is_content)?)
}

impl Session<'_> {
    fn run(
        mut self,
        must_be_short: bool,
        is_content: &dyn Fn(&Execution) -> bool,
    ) -> Result<Ended> {
        let mut was_cut_short = false;
        while self.program.ended.is_none() && self.interactor.ended.is_none() {
            was_cut_short = must_be_short && self.is_long();
            if was_cut_short {
                self.program.stop(None)?;
                self.interactor.stop(None)?;
            } else {
                self.step_together()?;
            }
        }
        let was_silent = must_be_short && self.to_program.bytes_read == 0;
        match self.interactor.ended.as_ref().map(is_content) {
            None => self.await_interactor()?,
            Some(true) => self.await_program()?,
            Some(false) => self.program.stop(None)?,
        }
        // How much a program has said since it was rejected is a matter of chance.
        if !self.interactor.ended.as_ref().is_some_and(is_content) {
            self.transcript.retract(self.to_interactor.abandon());
        }
        self.record_last_words()?;
        if self.ending == Ending::Deadlock && was_silent && self.to_program.bytes_read > 0 {
            self.ending = Ending::InteractorHeldBack;
        }

        let mut program = self.program.ended.context("the program's end was lost")?;
        let interactor = self
            .interactor
            .ended
            .context("the interactor's end was lost")?;
        if program.breach == Some(Breach::Wall) && self.program.activity == Activity::Unknown {
            program.breach = Some(unseen_overrun(
                program.cpu,
                interactor.cpu,
                &self.program.limits,
            )?);
        }
        Ok(Ended {
            program,
            interactor,
            transcript: self.transcript,
            was_cut_short,
            ending: self.ending,
        })
    }

    fn is_long(&self) -> bool {
        let bytes = self.to_program.bytes_read + self.to_interactor.bytes_read;
        self.messages > MAX_SHORT_MESSAGES || bytes > MAX_SHORT_BYTES
    }

    fn step_together(&mut self) -> Result<()> {
        let interval = self.step()?;
        if self.program.is_waiting() && self.interactor.is_waiting() {
            self.program.idle += interval;
            if self.program.is_stuck() && self.interactor.is_stuck() {
                self.ending = Ending::Deadlock;
                self.program.stop(Some(Breach::Wall))?;
            }
        }
        // While it is busy it may be exiting, and a program that it rejects need not stumble on that.
        let goes_on = self.interactor.ended.is_none() && self.interactor.activity != Activity::Busy;
        if goes_on && self.to_program.is_closed_by_speaker() {
            self.to_program.close_if_delivered();
        }
        Ok(())
    }

    /// The interactor has accepted the program, which must still end well.
    fn await_program(&mut self) -> Result<()> {
        self.to_interactor.stop_delivering();
        while self.program.ended.is_none() {
            self.to_program.close_if_delivered();
            let interval = self.step()?;
            if self.program.is_waiting() {
                self.program.idle += interval;
            }
        }
        Ok(())
    }

    /// The program has ended.
    fn await_interactor(&mut self) -> Result<()> {
        self.to_program.stop_delivering();
        let ended_well = |one: &Execution| one.succeeded() && one.is_within(&self.program.limits);
        if self.ending != Ending::Deadlock
            && (self.program.ended.as_ref().is_some_and(ended_well) || self.wants_more()?)
        {
            self.ending = Ending::ProgramFirst;
        }
        while self.interactor.ended.is_none() {
            self.to_interactor.close_if_delivered();
            let interval = self.step()?;
            if self.interactor.is_waiting() {
                self.interactor.idle += interval;
            }
        }
        Ok(())
    }

    /// Whether the interactor comes to wait for more than the program has said, or else ends.
    fn wants_more(&mut self) -> Result<bool> {
        let (mut waited, mut unseen) = (Duration::ZERO, Duration::ZERO);
        self.interactor.forget_activity();
        loop {
            let interval = self.step()?;
            waited += interval;
            if self.interactor.ended.is_some() {
                return Ok(false);
            } else if self.to_interactor.is_consumed() {
                if self.interactor.activity == Activity::Unknown {
                    unseen += interval;
                }
                if self.interactor.is_still || unseen > TIME_FOR_THE_UNSEEN {
                    return Ok(true);
                }
            } else if waited > self.program.limits.wall() {
                // A slow interactor could take hours over all that a flood has left.
                self.to_interactor.cut()?;
                return Ok(true);
            }
        }
    }

    /// Relays for a while, looks at both sides and holds them to their wall limits. Gives the time
    /// that this stands for.
    fn step(&mut self) -> Result<Duration> {
        let (began, messages) = (Instant::now(), self.messages);
        let pause = (self.started.elapsed() / PAUSE_DIVISOR).clamp(MIN_PAUSE, MAX_PAUSE);
        while let Some(left) = pause.checked_sub(began.elapsed())
            && self.relay(left)?
        {}
        ensure!(!interrupt::requested(), Failure::Interrupted);
        // A late look means that the machine is busy, or that the grader was suspended.
        let interval = began.elapsed().min(MAX_PAUSE * 2);
        for party in [&mut self.program, &mut self.interactor] {
            if self.messages != messages {
                party.forget_activity();
            }
            party.observe(interval)?;
            if party.idle > party.limits.wall() {
                party.stop(Some(Breach::Wall))?;
            }
        }
        Ok(interval)
    }

    /// Waits at most so long for something to pass on. Tells whether there was some, and no side
    /// has ended.
    fn relay(&mut self, most: Duration) -> Result<bool> {
        let ends = [self.program.end_signal(), self.interactor.end_signal()];
        let [one, other] = ends.map(|end| Some(PollFd::from_borrowed_fd(end?, PollFlags::IN)));
        let awaited = [
            self.to_interactor.awaited(),
            self.to_program.awaited(),
            one,
            other,
        ];
        let [has_answer, has_question, has_ended @ ..] = ready(awaited, most)?;
        for (wire, is_ready) in [
            (&mut self.to_interactor, has_answer),
            (&mut self.to_program, has_question),
        ] {
            if is_ready {
                wire.advance(&mut self.transcript)?;
                self.messages += 1;
            }
        }
        Ok((has_answer || has_question) && !has_ended.contains(&true))
    }

    /// Both have ended, but what they said last may still be in the pipes.
    fn record_last_words(&mut self) -> Result<()> {
        /// More than a pipe holds. A process that has got away could write for ever.
        const MAX_READS: usize = 32;
        self.to_program.stop_delivering();
        self.to_interactor.stop_delivering();
        for _ in 0..MAX_READS {
            if !self.relay(Duration::ZERO)? {
                break;
            }
        }
        Ok(())
    }
}

/// Waits for at most `most`, and tells which are ready.
fn ready<const N: usize>(awaited: [Option<PollFd<'_>>; N], most: Duration) -> Result<[bool; N]> {
    let is_there = awaited.each_ref().map(Option::is_some);
    let mut polled = Vec::from_iter(awaited.into_iter().flatten());
    match poll(&mut polled, Some(&Timespec::try_from(most)?)) {
        Err(Errno::INTR) => return Ok([false; N]),
        result => result?,
    };
    let mut events = polled.iter().map(|one| !one.revents().is_empty());
    Ok(is_there.map(|is_there| is_there && events.next() == Some(true)))
}
