//! One dialogue, from its start until both sides have ended.
//!
//! Which side ends first in time is a race, so it decides nothing. When the program fails, the
//! interactor is not told until it has read all that was said and waits for more. If it ends before
//! that, it has made up its mind without the failure, and so counts as first.

use super::Side;
use super::parties::{Parties, Party, Traffic};
use super::wires::{Wire, Wires};
use crate::base::interrupt;
use crate::program::sandbox::activity::Activity;
use crate::program::sandbox::posix::unseen_overrun;
use crate::program::sandbox::{Breach, Dialogue, Ending, Execution, Failure, Terms};
use crate::record::{Speaker, Transcript};
use anyhow::{Context, Result, ensure};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

/// A dialogue is long once the interactor has sent so many messages or bytes. The program's do not
/// count, as it could then have itself started again at will.
const MAX_SHORT_MESSAGES: usize = 1000;
const MAX_SHORT_BYTES: usize = 256 * 1024;
/// The pause between two looks is this part of the dialogue's age, within these bounds.
const PAUSE_DIVISOR: u32 = 4;
const MIN_PAUSE: Duration = Duration::from_millis(2);
const MAX_PAUSE: Duration = Duration::from_millis(20);
/// Where it is not plain that the interactor waits for more, it gets this long to make up its mind.
const TIME_TO_DECIDE: Duration = Duration::from_millis(250);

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
        !self.ending.is_deadlock() && (is_late(&self.program) || is_late(&self.interactor))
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
    parties: Parties<'a>,
    wires: Wires,
    terms: &'a Terms<'a>,
    started: Instant,
}

pub fn hold(
    (program, programs_extras): &mut Side<'_, '_>,
    (interactor, interactors_extras): &mut Side<'_, '_>,
    recording: Recording,
    terms: &Terms<'_>,
) -> Result<Ended, Failure> {
    let limits = [program.spec.limits, interactor.spec.limits];
    let is_confined = interactor.spec.confinement.is_some();
    let wire = |speaker| Wire::new(speaker, recording != Recording::Off, is_confined);
    let (to_program, questions) = wire(Speaker::Judge).context("cannot make a pipe")?;
    let (to_interactor, answers) = wire(Speaker::Program).context("cannot make a pipe")?;
    let streams = [to_interactor.stdin.as_fd(), questions.as_fd()];
    let interactor = Party::new(interactor.start(streams, interactors_extras)?, limits[1]);
    let streams = [to_program.stdin.as_fd(), answers.as_fd()];
    let program = Party::new(program.start(streams, programs_extras)?, limits[0]);
    drop((questions, answers));
    let mut session = Session {
        parties: Parties::new(program, interactor),
        wires: Wires {
            to_program,
            to_interactor,
            transcript: terms.earlier.clone(),
        },
        terms,
        started: Instant::now(),
    };
    let ending = session.run(recording == Recording::WhileShort)?;
    Ok(session.finish(ending)?)
}

impl Session<'_> {
    /// Goes on until both have ended. There is no ending if that `must_be_short`, and is not.
    fn run(&mut self, must_be_short: bool) -> Result<Option<Ending>> {
        loop {
            self.step()?;
            let (parties, wires) = (&mut self.parties, &mut self.wires);
            let is_long = wires.to_program.reads > MAX_SHORT_MESSAGES
                || wires.to_program.bytes_read > MAX_SHORT_BYTES;
            if parties.interactor.ended.is_some() {
                return self.after_the_interactor().map(Some);
            } else if parties.program.ended.is_some() {
                return self.after_the_program().map(Some);
            } else if must_be_short && is_long {
                parties.program.stop(None)?;
                parties.interactor.stop(None)?;
                return Ok(None);
            } else if parties.are_stuck()
                && wires.to_program.is_delivered()
                && wires.to_interactor.is_delivered()
            {
                return self.after_a_deadlock().map(Some);
            } else if wires.to_program.is_closed_by_speaker() && !parties.interactor.is_busy() {
                // A busy one may be exiting, and a program that it rejects need not stumble on that.
                wires.to_program.close_if_delivered();
            }
        }
    }

    /// A program that it has accepted must still end well, unless it is endless.
    fn after_the_interactor(&mut self) -> Result<Ending> {
        let is_content =
            (self.parties.interactor.ended.as_ref()).is_some_and(self.terms.is_content);
        if is_content && !self.terms.is_endless {
            self.wires.stop_answers()?;
            while self.parties.program.ended.is_none() {
                self.wires.to_program.close_if_delivered();
                self.step()?;
            }
        }
        self.parties.program.stop(None)?;
        Ok(Ending::InteractorFirst)
    }

    fn after_the_program(&mut self) -> Result<Ending> {
        self.wires.to_program.stop_delivering()?;
        let has_ended_well =
            (self.parties.program.ended.as_ref()).is_some_and(self.terms.has_ended_well);
        if !has_ended_well && !self.wants_more()? {
            return Ok(Ending::InteractorFirst);
        }
        self.dismiss_interactor()?;
        Ok(Ending::ProgramFirst)
    }

    fn after_a_deadlock(&mut self) -> Result<Ending> {
        self.parties.program.stop(Some(Breach::Wall))?;
        let (transcript, heard) = (
            self.wires.transcript.clone(),
            self.wires.to_program.bytes_read,
        );
        self.wires.to_program.stop_delivering()?;
        self.dismiss_interactor()?;
        self.wires.drain()?;
        // The program has heard none of what came since.
        let has_said_more = self.wires.to_program.bytes_read > heard;
        let interactor_held_back = has_said_more && !transcript.awaits_programs_newline();
        self.wires.transcript = transcript;
        Ok(Ending::Deadlock {
            interactor_held_back,
        })
    }

    /// Whether the interactor comes to wait for more than the program has said, or else ends.
    fn wants_more(&mut self) -> Result<bool> {
        let (mut waited, mut undecided) = (Duration::ZERO, Duration::ZERO);
        loop {
            let interval = self.step()?;
            waited += interval;
            let interactor = &self.parties.interactor;
            if interactor.ended.is_some() {
                return Ok(false);
            } else if self.wires.to_interactor.is_consumed() {
                if let Activity::Unknown | Activity::Reading(_) = interactor.activity {
                    undecided += interval;
                }
                if interactor.is_still || undecided > TIME_TO_DECIDE {
                    return Ok(true);
                }
            } else if waited > self.parties.program.limits.wall() {
                // A slow interactor could take hours over all that a flood has left.
                self.wires.to_interactor.cut()?;
                return Ok(true);
            }
        }
    }

    /// Shows the interactor the end of its input, and waits for its end.
    fn dismiss_interactor(&mut self) -> Result<()> {
        while self.parties.interactor.ended.is_none() {
            self.wires.to_interactor.close_if_delivered();
            self.step()?;
        }
        Ok(())
    }

    /// Relays for a while, and then looks at both sides. Gives the time that this stands for.
    fn step(&mut self) -> Result<Duration> {
        let began = Instant::now();
        let pause = (self.started.elapsed() / PAUSE_DIVISOR).clamp(MIN_PAUSE, MAX_PAUSE);
        let mut traffic = match self.wires.to_program.is_relayed {
            true => Traffic::None,
            false => Traffic::Unseen,
        };
        loop {
            let ends = [&self.parties.program, &self.parties.interactor].map(Party::end_signal);
            let left = pause.saturating_sub(began.elapsed());
            let woken = self.wires.relay(ends.into_iter().flatten(), left)?;
            if woken.by_traffic {
                traffic = Traffic::Some;
            }
            if !woken.by_traffic || woken.by_signal || left.is_zero() {
                break;
            }
        }
        ensure!(!interrupt::requested(), Failure::Interrupted);
        // A late look means that the machine is busy, or that the grader was suspended.
        let interval = began.elapsed().min(MAX_PAUSE * 2);
        self.parties.observe(interval, traffic)?;
        Ok(interval)
    }

    fn finish(mut self, ending: Option<Ending>) -> Result<Ended> {
        self.wires.drain()?;

        let Party {
            ended,
            activity,
            limits,
            ..
        } = self.parties.program;
        let mut program = ended.context("the program's end was lost")?;
        let interactor = self
            .parties
            .interactor
            .ended
            .context("the interactor's end was lost")?;
        if program.breach == Some(Breach::Wall) && !ending.is_some_and(Ending::is_deadlock) {
            let is_cramped =
                self.wires.to_program.is_cramped || self.wires.to_interactor.is_cramped;
            ensure!(!is_cramped, Failure::SmallPipes);
            if activity == Activity::Unknown {
                program.breach = Some(unseen_overrun(program.cpu, interactor.cpu, &limits)?);
            }
        }
        Ok(Ended {
            program,
            interactor,
            transcript: self.wires.transcript,
            was_cut_short: ending.is_none(),
            ending: ending.unwrap_or_default(),
        })
    }
}
