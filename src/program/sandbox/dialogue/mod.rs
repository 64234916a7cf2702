//! Runs a program and an interactor side by side, each with its stdout joined to the other's stdin.
//!
//! A dialogue passes through the grader, which records it. That doubles the cost of an exchange, so
//! one that turns out to be long is begun again on pipes that lead straight from one to the other.

mod parties;
mod session;
mod wires;

use super::{Execution, Extras, Failure, Launcher, Spec, Terms};
use session::{Ended, Recording, hold};

const ONLY_THE_START: &str = "[The rest was too long to record. This is the start of another run.]";

/// A launcher, and what its run gets.
type Side<'a, 'e> = (&'a mut Launcher, Extras<'e>);

/// The program's execution, with its dialogue.
pub fn talk(
    mut program: Side<'_, '_>,
    mut interactor: Side<'_, '_>,
    terms: &Terms<'_>,
) -> Result<Execution, Failure> {
    (program.1.is_in_dialogue, interactor.1.is_in_dialogue) = (true, true);
    let first = hold(&mut program, &mut interactor, Recording::WhileShort, terms)?;
    if !first.was_cut_short {
        return Ok(first.into_execution());
    }

    // In the old sandbox, its process ids could tell the program what it has learnt so far.
    let mut apart = Launcher::new(Spec::clone(&program.0.spec));
    let mut program = (&mut apart, program.1);
    // Waking each other across cores costs both of them many times the CPU time of an exchange.
    #[cfg(target_os = "linux")]
    {
        let core = Some(rustix::thread::sched_getcpu());
        (program.1.core, interactor.1.core) = (core, core);
    }
    let mut ended = hold(&mut program, &mut interactor, Recording::Off, terms)?;
    ended.transcript = first.transcript;
    ended.transcript.remark(ONLY_THE_START);
    // A failure shows at the end. Only a time-out is too dear to repeat for that.
    let has_ended_well = terms.is_endless || (terms.has_ended_well)(&ended.program);
    let has_failed = !has_ended_well || !(terms.is_content)(&ended.interactor);
    if has_failed
        && !ended.has_timed_out()
        && let Ok(again) = hold(&mut program, &mut interactor, Recording::Whole, terms)
        && has_said_the_same(&again, &ended)
    {
        ended.transcript = again.transcript;
    }
    Ok(ended.into_execution())
}

/// Whether the interactor had the same to say of both.
fn has_said_the_same(one: &Ended, other: &Ended) -> bool {
    let (one, other) = (&one.interactor, &other.interactor);
    (one.end, &one.stderr, &one.outbox) == (other.end, &other.stderr, &other.outbox)
}
