//! Runs a program and an interactor side by side, each with its stdout joined to the other's stdin.
//!
//! A dialogue passes through the grader, which records it. That doubles the cost of an exchange, so
//! one that turns out to be long is begun again on pipes that lead straight from one to the other.

mod party;
mod session;
mod wire;

use super::{Execution, Extras, Failure, Launcher};
use crate::record::Transcript;
use session::{Ended, Recording};

/// A launcher, and what its run gets.
type Side<'a, 'e> = (&'a mut Launcher, Extras<'e>);

/// The program's execution, with its dialogue. That is recorded after the `earlier` passes. Once the
/// interactor has ended, the program is stopped unless that `is_content`.
pub fn talk(
    mut program: Side<'_, '_>,
    mut interactor: Side<'_, '_>,
    earlier: &Transcript,
    is_content: &dyn Fn(&Execution) -> bool,
) -> Result<Execution, Failure> {
    (program.1.is_in_dialogue, interactor.1.is_in_dialogue) = (true, true);
    let mut hold = |recording| {
        let transcript = earlier.clone();
        session::hold(
            &mut program,
            &mut interactor,
            recording,
            transcript,
            is_content,
        )
    };
    let first = hold(Recording::WhileShort)?;
    if !first.was_cut_short {
        return Ok(first.into_execution());
    }

    let mut ended = hold(Recording::Off)?;
    ended.transcript = first.transcript;
    (ended.transcript)
        .remark("[The rest was too long to record. This is the start of another run.]");
    // A failure shows at the end. Only a time-out is too dear to repeat for that.
    let has_failed = !ended.program.succeeded() || !is_content(&ended.interactor);
    if has_failed && !ended.has_timed_out() {
        let again = hold(Recording::Whole)?;
        if is_alike(&again, &ended) {
            ended.transcript = again.transcript;
        }
    }
    Ok(ended.into_execution())
}

/// Whether the interactor had the same to say of both.
fn is_alike(
    Ended {
        interactor: one, ..
    }: &Ended,
    Ended {
        interactor: other, ..
    }: &Ended,
) -> bool {
    (one.end, &one.stderr, &one.outbox) == (other.end, &other.stderr, &other.outbox)
}
