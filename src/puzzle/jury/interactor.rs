//! A program that gets the case in place of the contestant's, and talks to that.

use super::reply::{ANSWER, Convention, FEEDBACK, INPUT, NEXT_PASS, OUTPUT};
use super::{Fault, JuryError, JuryProgram, KATTIS_ACCEPTS};
use crate::base::digest::Digest;
use crate::base::text::decode;
use crate::program::sandbox::{Dialogue, End, Ending, Execution, Extras, Failure, Terms};
use crate::program::{Runner, Start};
use crate::puzzle::manifest::{PassRules, Protocol};
use crate::puzzle::{Input, Judgement};
use crate::record::{Speaker, Transcript};
use std::collections::BTreeMap;

/// An interactor, or the checker of a puzzle that has several passes.
pub struct Interactor {
    pub program: JuryProgram,
    pub convention: Convention,
    pub passes: PassRules,
    /// What it writes to testlib's output file is then judged as a program's output is.
    pub has_output: bool,
    /// Programs read turn after turn, and so are stopped when it ends.
    pub is_endless: bool,
    /// A right program is known to get through, so a deadlock is not the interactor's doing.
    pub is_proven: bool,
}

/// The program under test, on one case.
pub struct Contender<'a> {
    pub runner: &'a Runner,
    pub extras: Extras<'a>,
    /// Any exit code is a good end.
    pub ignores_exit_code: bool,
    pub input: &'a Input,
    pub answer: &'a str,
}

/// All that one pass leaves to the next. The contender gets no more than `input`.
#[derive(Default)]
struct Carried {
    input: Vec<u8>,
    feedback: BTreeMap<String, Vec<u8>>,
    transcript: Transcript,
}

impl Contender<'_> {
    fn has_ended_well(&self, execution: &Execution) -> bool {
        let is_ignored = self.ignores_exit_code && matches!(execution.end, End::Exited(_));
        execution.is_within(&self.runner.limits()) && (execution.succeeded() || is_ignored)
    }
}

impl Interactor {
    /// The contender's execution in its last pass, with the highest time and memory of any. The
    /// caller holds the launchers' lock.
    pub fn run(&self, contender: &Contender<'_>) -> Result<Execution, Failure> {
        let mut carried = Carried {
            input: contender.input.text.clone().into(),
            ..Carried::default()
        };
        let mut execution = self.run_pass(contender, &carried, Start::Cold)?;
        for _ in 1..self.passes.most {
            let Some(next) = carry_on(&mut execution, contender) else {
                break;
            };
            carried = next;
            let (cpu, peak) = (execution.cpu, execution.peak);
            execution = self.run_pass(contender, &carried, Start::Apart)?;
            (execution.cpu, execution.peak) = (execution.cpu.max(cpu), execution.peak.max(peak));
        }
        Ok(execution)
    }

    fn run_pass(
        &self,
        contender: &Contender<'_>,
        carried: &Carried,
        start: Start,
    ) -> Result<Execution, Failure> {
        let in_feedback = |name: &str| format!("{FEEDBACK}/{name}");
        let kept = Vec::from_iter(
            carried
                .feedback
                .iter()
                .map(|(name, bytes)| (in_feedback(name), bytes)),
        );
        let case = [
            (INPUT, &carried.input[..]),
            (ANSWER, contender.answer.as_bytes()),
        ];
        let kept = kept.iter().map(|(name, bytes)| (&**name, &bytes[..]));
        let extras = Extras {
            args: (self.convention).args(&self.program, contender.input, &in_feedback(OUTPUT)),
            files: case.into_iter().chain(kept).collect(),
            outbox: Some(FEEDBACK),
            ..Extras::default()
        };
        match self.passes.are_interactive {
            true => self.talk(contender, carried, start, &extras),
            false => self.take_turns(contender, carried, start, extras),
        }
    }

    fn talk(
        &self,
        contender: &Contender<'_>,
        carried: &Carried,
        start: Start,
        extras: &Extras<'_>,
    ) -> Result<Execution, Failure> {
        let is_content = |reply: &Execution| {
            let judged = || (self.convention).judgement(&self.program, reply, contender.input);
            asks_for_a_pass(reply)
                || judged().is_ok_and(|one| one.is_accepted || one.credit.is_some())
        };
        let (runner, own) = (contender.runner, (&self.program.executable.runner, extras));
        let terms = Terms {
            earlier: &carried.transcript,
            has_ended_well: &|execution| contender.has_ended_well(execution),
            is_content: &is_content,
            is_endless: self.is_endless,
        };
        let mut execution = runner.talk(&contender.extras, start, own, &terms)?;
        let dialogue = execution.dialogue.as_deref();
        let reply = dialogue.and_then(|one| one.interactor.as_ref());
        if let Some(output) = reply
            .and_then(|one| one.outbox.get(OUTPUT))
            .filter(|_| self.has_output)
        {
            execution.stdout = output.clone();
        }
        // Whatever the program has done since it was rejected is a matter of chance. An endless one
        // that is accepted must still have kept to its limits.
        let is_first = dialogue.is_some_and(|one| one.ending == Ending::InteractorFirst);
        if is_first && !reply.is_some_and(is_content) {
            (execution.end, execution.breach) = (End::Exited(0), None);
            execution.cpu = execution.cpu.min(runner.limits().time_ms.duration());
        } else if is_first && self.is_endless {
            execution.end = End::Exited(0);
        }
        Ok(execution)
    }

    /// The contender runs on the pass's input, and then the checker on its output.
    fn take_turns(
        &self,
        contender: &Contender<'_>,
        carried: &Carried,
        start: Start,
        extras: Extras<'_>,
    ) -> Result<Execution, Failure> {
        let mut execution =
            (contender.runner).run(&carried.input, contender.extras.clone(), start)?;
        let (mut transcript, output) = (
            carried.transcript.clone(),
            std::mem::take(&mut execution.stdout),
        );
        transcript.add(Speaker::Judge, &carried.input);
        transcript.add(Speaker::Program, &output);
        let check = || (self.program.executable.runner).run(&output, extras, Start::Warm);
        execution.dialogue = Some(Box::new(Dialogue {
            interactor: contender
                .has_ended_well(&execution)
                .then(check)
                .transpose()?,
            ending: Ending::ProgramFirst,
            transcript,
        }));
        Ok(execution)
    }

    /// What it makes of a dialogue that `run` has given. Its own failure comes before the program's.
    pub fn judgement(
        &self,
        dialogue: &Dialogue,
        input: &Input,
        answer: &str,
    ) -> Result<Judgement, JuryError> {
        let Some(reply) = &dialogue.interactor else {
            return Ok(Judgement::default());
        };
        if let (
            Ending::Deadlock {
                interactor_held_back: true,
            },
            false,
        ) = (dialogue.ending, self.is_proven)
        {
            return Err(self.program.error(Fault::HeldBack, reply));
        }
        let mut judgement = (self.convention).judgement(&self.program, reply, input)?;
        // It may leave it to a checker to reject a wrong answer.
        let has_written = reply
            .outbox
            .get(OUTPUT)
            .is_some_and(|output| !output.trim_ascii().is_empty());
        let is_testlib = self.convention.protocol == Protocol::Testlib;
        if is_testlib && has_written && !self.has_output && !answer.trim().is_empty() {
            return Err(Fault::UnjudgedOutput.of(&self.program.title, ""));
        }
        if !judgement.is_accepted {
            judgement.digest = Some(Digest::of(&judgement.message));
        }
        Ok(judgement)
    }

    /// Runs the solution, which must be accepted. Gives what is expected of any other program: its
    /// output where that is judged, and else `answer` as it is.
    pub fn solve(
        &self,
        solution: &JuryProgram,
        input: &Input,
        answer: &str,
    ) -> Result<String, JuryError> {
        let contender = Contender {
            runner: &solution.executable.runner,
            extras: input.extras(),
            ignores_exit_code: !solution.executable.has_exit_code,
            input,
            answer,
        };
        let execution = solution.persist(|| self.run(&contender))?;
        let none = Dialogue::default();
        let dialogue = execution.dialogue.as_deref().unwrap_or(&none);
        let judgement = self.judgement(dialogue, input, answer)?;
        let fault = match execution.breach {
            _ if dialogue.ending.is_deadlock() => Fault::Deadlock,
            Some(breach) => Fault::Stopped(breach),
            None if !contender.has_ended_well(&execution) => Fault::Ended(execution.end),
            // Where points are given, even the best program may fall short of all.
            None if !judgement.is_accepted && judgement.credit.is_none() => {
                let message = judgement.message.unwrap_or_default();
                match input.options.is_some() && answer.is_empty() {
                    true => Fault::NotAcceptedWithoutAnswer(message),
                    false => Fault::NotAccepted(message),
                }
            }
            None if !self.has_output => return Ok(answer.to_owned()),
            None => match decode(&execution.stdout) {
                Ok(output) => return Ok(output.text.into_owned()),
                Err(why) => return Err(Fault::NotText(why).of(&self.program.title, "")),
            },
        };
        Err(solution.error(fault, &execution))
    }
}

fn asks_for_a_pass(reply: &Execution) -> bool {
    reply.breach.is_none()
        && reply.end == End::Exited(KATTIS_ACCEPTS)
        && reply.outbox.contains_key(NEXT_PASS)
}

/// What the next pass gets, if there is to be one.
fn carry_on(execution: &mut Execution, contender: &Contender<'_>) -> Option<Carried> {
    let has_ended_well = contender.has_ended_well(execution);
    let dialogue = execution.dialogue.as_mut()?;
    let mut feedback = dialogue
        .interactor
        .take_if(|reply| asks_for_a_pass(reply))?
        .outbox;
    let input = feedback.remove(NEXT_PASS).filter(|_| has_ended_well)?;
    let mut transcript = std::mem::take(&mut dialogue.transcript);
    transcript.next_pass();
    Some(Carried {
        input,
        feedback,
        transcript,
    })
}
